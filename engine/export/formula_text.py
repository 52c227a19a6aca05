"""The function as lines of arithmetic with every digit, which most languages take as they are."""

from collections.abc import Iterator

from ..arrays import Array
from ..data.table import spell
from ..models.fitted import FittedModel
from ..models.model import Model
from ..models.network import as_network
from ..text import one_line, tr
from .equations import account_of, accounts_of_outputs, require_terms, signed, terms
from .facts import features_of, shifted_weights
from .spellings import identifier, spellings_in

MAX_TERMS = 50_000


def write(result: FittedModel) -> str:
    model = result.model
    require_terms(model, MAX_TERMS)
    inputs = [(one.name, account_of(one)) for one in features_of(model.encoding)]
    outputs = accounts_of_outputs(model, result.summary.margins)
    functions = [
        f"{name}(z) = {spelling.text}"
        for name, spelling in spellings_in(model).items()
        if name != "tanh"
    ]
    title = tr("The function that FitScope found in {name}", name=result.summary.origin.name)
    legend = [[title], _legend("x", inputs), _legend("y", outputs), functions]
    comments = ([f"# {one_line(line)}" for line in lines] for lines in legend if lines)
    return "\n\n".join("\n".join(lines) for lines in (*comments, *_equations(model))) + "\n"


def _legend(letter: str, entries: list[tuple[str, str]]) -> list[str]:
    return [
        f"{letter}{i}: {name}" + (f" ({account})" if account else "")
        for i, (name, account) in enumerate(entries, 1)
    ]


def _equations(model: Model) -> Iterator[list[str]]:
    """A paragraph for each layer."""
    origins, (*hidden, last) = shifted_weights(model)
    symbols = [_shifted(f"x{j}", origin) for j, origin in enumerate(origins.tolist(), 1)]
    for depth, (layer, (w, b)) in enumerate(
        zip(as_network(model.function).layers, hidden, strict=True), 1
    ):
        sums = _sums(w, b, symbols)
        symbols = [f"h{depth}_{i + 1}" for i in range(layer.size)]
        f = identifier(layer.activation)
        yield [f"{h} = {f}({z})" for h, z in zip(symbols, sums, strict=True)]
    sums = _sums(*last, symbols)
    yield [f"{'z' if model.encoding.classes else 'y'}{i} = {z}" for i, z in enumerate(sums, 1)]
    if model.encoding.classes:
        classes = range(1, len(sums) + 1)
        yield [
            f"top = max({', '.join(f'z{i}' for i in classes)})",
            f"total = {' + '.join(f'exp(z{i} - top)' for i in classes)}",
            *(f"y{i} = exp(z{i} - top) / total" for i in classes),
        ]


def _shifted(symbol: str, origin: float) -> str:
    if not origin:
        return symbol
    return f"({symbol} {signed(-origin, spell(abs(origin), 'number'), first=False)})"


def _sums(w: Array, b: Array, symbols: list[str]) -> list[str]:
    def term(factor: float, symbol: str) -> str:
        return signed(factor, f"{abs(factor)!r}*{symbol}".removesuffix("*"), first=not symbol)

    return [
        " ".join(term(*one) for one in terms(row, bias, symbols))
        for row, bias in zip(w, b, strict=True)
    ]
