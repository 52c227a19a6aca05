"""The graph as equations: in text with every digit, in LaTeX, and in brief for the screen."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..data.encoding import Encoding
from ..data.expressions import Call, Node
from ..models.fitted import FittedModel
from ..models.graph import Compute, Dense, Graph, Operation, Scale, Softmax, Unscale
from ..models.model import Model
from ..text import UserError, number, one_line, tr
from .languages import LONG, TEXT, Language, Names, in_steps, latex_language, used_symbols
from .metadata import (
    Feature,
    features_of,
    output_extents,
    stepping,
    training_range,
    trial_points,
    typical_margins,
)

MAX_TEXT_TERMS, MAX_LATEX_TERMS = 50_000, 5000
BRIEF_TERMS, BRIEF_LINES = 12, 24
TOLERANCE = 1e-4  # of each output's range, for LaTeX's rounding
LATEX_LINE, LATEX_NODES = 92, 28  # printed characters, roughly; and an expression that fits
LATEX_ESCAPES = str.maketrans(
    {letter: "\\" + letter for letter in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
    | {"`": r"\texttt{\char96}", "-": "-{}", "±": r"$\pm$", "[": "{[}"}
)


class Paragraph(NamedTuple):
    """Some symbols, and how they are worked out."""

    symbols: list[str]
    nodes: list[Node]  # one for each symbol, or else what the operation is given
    operation: Dense | Softmax | None = None
    depth: int = 0  # of a layer


class Equations:
    """A graph as paragraphs, each of which uses only those before it."""

    def __init__(
        self,
        graph: Graph,
        inputs: list[str],
        outputs: list[str],
        name: Callable[[str], str],
        is_short: Callable[[Node], bool],
        longest: int = LONG,
    ) -> None:
        """`name` makes a new symbol. A layer's input gets one unless it `is_short`."""
        self.inputs, self.outputs = inputs, outputs
        self.parameters: dict[str, str] = {}  # the symbol of each
        self.paragraphs: list[Paragraph] = []
        self._name, self._is_short, self._longest, self._depth = name, is_short, longest, 0
        values: list[Node] = [*inputs]
        operations = graph.operations[1:]
        for i, operation in enumerate(operations, 1):
            is_hidden = any(isinstance(one, Dense) for one in operations[i:])
            values = self._add(operation, values, is_hidden, i == len(operations))
        if values != outputs:
            self.paragraphs.append(Paragraph(outputs, values))

    def _add(
        self, operation: Operation, values: list[Node], is_hidden: bool, is_last: bool
    ) -> list[Node]:
        match operation:
            case Scale() | Unscale():
                return self._compute(operation.as_compute(), values)
            case Compute():
                return self._compute(operation, values)
            case Dense():
                self._depth += 1
                stem = f"h{self._depth}_" if is_hidden else "z"
                count = len(operation.biases)
                symbols = self.outputs if is_last else self._numbered(stem, count)
                values = self._named(values, "u")
                self.paragraphs.append(Paragraph(symbols, values, operation, self._depth))
                return [*symbols]
            case Softmax():
                self.paragraphs.append(Paragraph(self.outputs, self._named(values, "z"), operation))
                return [*self.outputs]
        return values

    def _numbered(self, stem: str, count: int) -> list[str]:
        return [self._name(f"{stem}{i + 1}") for i in range(count)]

    def _define(self, pairs: list[tuple[str, Node]]) -> None:
        if pairs:
            self.paragraphs.append(Paragraph([one for one, _ in pairs], [one for _, one in pairs]))

    def _named(self, values: list[Node], stem: str) -> list[Node]:
        long = [i for i, v in enumerate(values) if not (isinstance(v, str) or self._is_short(v))]
        symbols = {i: self._name(f"{stem}{i + 1}") for i in long}
        self._define([(symbols[i], values[i]) for i in long])
        return [symbols.get(i, value) for i, value in enumerate(values)]

    def _compute(self, compute: Compute, values: list[Node]) -> list[Node]:
        known: dict[str, Node] = {key: values[place] for key, place in compute.inputs.items()}
        symbols = {key: self._name(key) for key in compute.parameters}
        self.parameters |= symbols
        self._define([(symbols[key], float(value)) for key, value in compute.parameters.items()])
        if compute.parameters:  # a formula keeps its shape, so what it is given is named first
            used = [key for key in used_symbols(compute) if isinstance(known.get(key), Call)]
            given = {key: self._name(key) for key in used}
            self._define([(symbol, known[key]) for key, symbol in given.items()])
            symbols |= given
        steps, trees = in_steps(
            compute, known | symbols, lambda n: self._name(f"v{n}"), self._longest
        )
        self._define(steps)
        return [values[i] for i in compute.kept] + trees


def _is_shift(node: Node) -> bool:
    match node:
        case Call("-", (str(), float())):
            return True
    return False


def _in_symbols(graph: Graph, encoding: Encoding, *, narrow: bool) -> Equations:
    """The inputs are x1, x2, …, unless a formula has its own names for them."""
    wanted = [f"x{i + 1}" for i in range(encoding.features + len(encoding.indicators))]
    places = list(range(len(wanted)))
    for operation in graph.operations[1:]:
        if not isinstance(operation, Compute):
            break
        for symbol in used_symbols(operation):
            if operation.inputs.get(symbol, len(places)) < len(places):
                wanted[places[operation.inputs[symbol]]] = symbol
        places = [places[i] for i in operation.kept if i < len(places)]
    names = Names("pi", "inf", "nan", *(("top", "total") if encoding.classes else ()))
    outputs = [names.new(f"y{i + 1}") for i in range(encoding.outputs)]
    inputs = [names.new(one) for one in wanted]
    if narrow:
        return Equations(graph, inputs, outputs, names.new, lambda _: False, LATEX_NODES)
    return Equations(graph, inputs, outputs, names.new, _is_shift)


def _sum(
    language: Language, times: str, row: Array, bias: float, factors: Callable[[int], str]
) -> list[str]:
    """A neuron's terms behind their signs: the bias first, and without the weights of zero."""
    return [("-" if bias < 0 else "") + language.number(abs(float(bias)))] + [
        f"{'-' if row[j] < 0 else '+'} {language.number(abs(float(row[j])))}{times}{factors(j)}"
        for j in np.flatnonzero(row).tolist()
    ]


def _assignments(language: Language, paragraph: Paragraph, sign: str = "=") -> list[str]:
    pairs = zip(paragraph.symbols, paragraph.nodes, strict=True)
    return [f"{language.symbol(symbol)} {sign} {language.write(node)}" for symbol, node in pairs]


def _folded(model: Model, limit: int) -> Graph:
    count = int(np.count_nonzero(model.theta))
    if count > limit:
        raise UserError(
            "The formula would have {count:,} terms, and the limit is {limit:,}. "
            "Export the model as Python, C or ONNX instead.",
            count=count,
            limit=limit,
        )
    return model.graph().folded(origins=True)


def _title(result: FittedModel) -> str:
    return tr("The function that FitScope found in {name}", name=result.summary.origin.name)


def _legend(equations: Equations, result: FittedModel) -> list[list[tuple[str, str, str]]]:
    """The symbol, name and meaning of each input, of each output, and of renamed parameters."""
    encoding = result.model.encoding
    features = features_of(encoding)
    inputs = [(one.name, _meaning(one)) for one in features] + [
        (tr("{name} is missing", name=features[i].name), tr("1 if so, else 0"))
        for i in encoding.indicators
    ]
    outputs = [(label, tr("the probability of this class")) for label in encoding.classes]
    if len(outputs) == 2 and encoding.threshold != 0.5:
        rule = tr("predicted if this is above {threshold:g}", threshold=encoding.threshold)
        outputs[1] = outputs[1][0], f"{outputs[1][1]}; {rule}"
    within = [
        tr("at typical inputs, nine labels in ten are within {margin}", margin=margin)
        for margin in typical_margins(result)
    ]
    outputs = outputs or [
        (target.title, "; ".join(filter(None, [target.unit, *within[i : i + 1]])))
        for i, target in enumerate(encoding.targets)
    ]
    return [
        [(symbol, *entry) for symbol, entry in zip(equations.inputs, inputs, strict=True)],
        [(symbol, *entry) for symbol, entry in zip(equations.outputs, outputs, strict=True)],
        [(symbol, name, "") for name, symbol in equations.parameters.items() if symbol != name],
    ]


def _meaning(feature: Feature) -> str:
    """What to put in for an input."""
    variable = feature.variable
    if variable.categories:
        parts = [tr("1 if so, else 0")]
    else:
        parts = [tr("seconds since 1970") if variable.kind == "date" else variable.unit]
        parts.append(tr("trained on {range}", range=training_range(variable)))
    parts.append(tr("if missing, use {value}", value=feature.fill))
    parts += [tr("{code:.15g} means missing", code=code) for code in feature.missing_codes]
    return "; ".join(filter(None, parts))


# Text


def write_text(result: FittedModel) -> Iterator[str]:
    graph, encoding = _folded(result.model, MAX_TEXT_TERMS), result.model.encoding
    equations = _in_symbols(graph, encoding, narrow=False)
    legend = [
        [f"{symbol}: {name}" + (f" ({text})" if text else "") for symbol, name, text in entries]
        for entries in _legend(equations, result)
    ]
    functions = [f"{f}(z) = {body}" for f, body in TEXT.definitions(graph.operations).items()]
    about = [*filter(None, [_title(result), stepping(encoding)])]
    comments = (lines for lines in [about, *legend, functions] if lines)
    yield "\n".join("".join(f"# {one_line(line)}\n" for line in lines) for lines in comments)
    for paragraph in equations.paragraphs:
        yield "\n"
        yield from (line + "\n" for line in _text_lines(paragraph))


def _text_lines(paragraph: Paragraph) -> Iterator[str]:
    given = [TEXT.factor(node) for node in paragraph.nodes]
    match paragraph.operation:
        case Dense(w, b, activation):
            for symbol, row, bias in zip(paragraph.symbols, w, b, strict=True):
                z = " ".join(_sum(TEXT, "*", row, bias, given.__getitem__))
                yield f"{symbol} = {z if activation == 'identity' else TEXT.applied(activation, z)}"
        case Softmax():
            yield f"top = max({', '.join(given)})"
            yield f"total = {' + '.join(f'exp({z} - top)' for z in given)}"
            for symbol, z in zip(paragraph.symbols, given, strict=True):
                yield f"{symbol} = exp({z} - top) / total"
        case None:
            yield from _assignments(TEXT, paragraph)


# LaTeX


def write_latex(result: FittedModel) -> Iterator[str]:
    from .templating import fill_in  # the window imports this module as it starts

    model = result.model
    graph = _folded(model, MAX_LATEX_TERMS)
    digits = _digits(model, graph)
    equations = _in_symbols(_rounded(graph, digits), model.encoding, narrow=True)
    language = latex_language(16)
    remark = tr("The numbers are rounded to {digits} significant digits.", digits=digits)
    remark = f"{remark} {stepping(model.encoding)}".strip()
    legend = [
        rf"\item[${language.symbol(symbol)}$] \textbf{{{_escape(name)}}}\quad {_escape(meaning)}"
        for entries in _legend(equations, result)
        for symbol, name, meaning in entries
    ]
    words = "".join([_title(result), remark, *legend])
    return fill_in(
        "formula.tex",
        chinese=re.search("[\u2e80-\u9fff\uff00-\uffef]", words),
        unicode=not words.isascii(),
        title=_escape(_title(result)),
        remark=_escape(remark),
        legend=legend,
        paragraphs=[list(_latex_lines(one, digits)) for one in equations.paragraphs],
    )


def _digits(model: Model, graph: Graph) -> int:
    """The fewest with which the parameters still give the model's predictions."""
    x = trial_points(model.encoding, 100)
    wanted, allowed = model.predict(x), TOLERANCE * output_extents(model.encoding)
    with np.errstate(all="ignore"):
        errors = ((n, np.abs(_rounded(graph, n).apply(x) - wanted)) for n in range(4, 16))
        return next((n for n, error in errors if not (error > allowed).any()), 16)


def _rounded(graph: Graph, digits: int) -> Graph:
    def short(value: float) -> float:
        return float(f"{value:.{digits}g}")

    def rounded(operation: Operation) -> Operation:
        match operation:
            case Dense(w, b, activation):
                return Dense(np.vectorize(short)(w), np.vectorize(short)(b), activation)
            case Compute(parameters=parameters):
                return replace(operation, parameters={k: short(v) for k, v in parameters.items()})
        return operation

    return Graph(tuple(map(rounded, graph.operations)))


def _latex_lines(paragraph: Paragraph, digits: int) -> Iterator[str]:
    """Those of one align environment."""
    language, f = latex_language(digits), f"f_{{{paragraph.depth}}}"
    match paragraph.operation:
        case Dense(w, b, activation):
            if is_bent := activation != "identity":
                yield f"{f}(z) &= {language.applied(activation, 'z')}"
            given = [language.factor(node) for node in paragraph.nodes]
            count = max(LATEX_LINE // (digits + 10), 2)
            for symbol, row, bias in zip(paragraph.symbols, w, b, strict=True):
                terms = _sum(language, r"\,", row, bias, given.__getitem__)
                lines = (" ".join(terms[i : i + count]) for i in range(0, len(terms), count))
                z = " \\\\\n    &\\qquad {} ".join(lines)
                yield f"{language.symbol(symbol)} &= {f'{f}({z})' if is_bent else z}"
        case Softmax():
            yield r"y_i &= e^{z_i} \Big/ \sum_j e^{z_j}"
        case None:
            yield from _assignments(replace(language, number=_exact_latex), paragraph, "&=")


def _exact_latex(value: float) -> str:
    shortest = next(n for n in range(1, 18) if float(f"{value:.{n}g}") == value)
    return latex_language(max(shortest, 12)).number(value)


def _escape(text: str) -> str:
    return one_line(text).translate(LATEX_ESCAPES)


# In brief


def brief_formula(model: Model) -> list[str]:
    """In the data's units, the outputs first. What is left out is marked by an ellipsis."""
    lines = list(islice(_brief_lines(model), BRIEF_LINES + 1))
    return [*lines[:BRIEF_LINES], "…"] if len(lines) > BRIEF_LINES else lines


def _brief_lines(model: Model) -> Iterator[str]:
    encoding, graph = model.encoding, model.graph().folded(origins=True)
    names = encoding.feature_names
    names += [f"[{tr('{name} is missing', name=names[i])}]" for i in encoding.indicators]
    outputs = [f"z[{label}]" for label in encoding.classes] or encoding.output_names
    if encoding.classes:
        yield "p = softmax(z)"
        graph = Graph(graph.operations[:-1])
    # Names go in last, so that a hyphen in one stays a hyphen.
    words = [*names, *outputs]
    marks = [f"\0{i}\0" for i in range(len(words))]
    paragraphs = Equations(graph, marks[: len(names)], marks[len(names) :], str, bool).paragraphs
    language = replace(TEXT, forms={**TEXT.forms, "*": "{0:2}·{1:3}"}, number=_brief_number)
    layers = [one for one in paragraphs if isinstance(one.operation, Dense)]
    if len(layers) == 2 and len(layers[0].nodes) <= 2:  # few enough to read as one line
        hidden, plain = layers[0], language
        inner = dict(zip(hidden.symbols[:BRIEF_TERMS], _brief_values(plain, hidden), strict=False))
        language = replace(plain, symbol=lambda symbol: inner.get(symbol, symbol))
        paragraphs = [one for one in paragraphs if one is not hidden]
    for paragraph in paragraphs[::-1]:
        for symbol, value in zip(
            paragraph.symbols, _brief_values(language, paragraph), strict=True
        ):
            line = f"{symbol} = {value}".replace("-", "−")
            yield re.sub("\0(\\d+)\0", lambda found: words[int(found[1])], line)


def _brief_values(language: Language, paragraph: Paragraph) -> Iterator[str]:
    if not isinstance(dense := paragraph.operation, Dense):
        yield from map(language.write, paragraph.nodes)
        return
    rounded = replace(language, number=partial(number, digits=4))
    for row, bias in zip(dense.weights, dense.biases, strict=True):
        terms = _sum(
            rounded, "·", row[:BRIEF_TERMS], bias, lambda j: language.factor(paragraph.nodes[j])
        )
        z = " ".join(terms) + (" + …" if len(row) > BRIEF_TERMS else "")
        yield z if dense.activation == "identity" else language.applied(dense.activation, z)


def _brief_number(value: float) -> str:
    """A round one, such as an origin, keeps its digits."""
    return number(value, 15 if float(f"{value:.13g}") == value else 4)
