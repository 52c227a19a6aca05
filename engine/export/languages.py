"""Expressions written out in each language, and names that are safe in it."""

import keyword
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np

from ..data.expressions import (
    FUNCTIONS,
    Call,
    Expression,
    Node,
    evaluate,
    parts,
    substitute,
    symbols,
)
from ..models.graph import Compute, Dense, Operation

# The activations, and the functions that few languages have, by way of simpler ones.
DEFINITIONS = {
    "sigmoid": "0.5 + 0.5*tanh(z/2)",  # 1 / (1 + e⁻ᶻ) would overflow
    "hard-sigmoid": "min(1, max(0, z/6 + 0.5))",
    "relu": "max(0, z)",
    "leaky-relu": "max(0.01*z, z)",
    "gelu": "z/2 * (1 + tanh(sqrt(2/pi) * (z + 0.044715*z*z*z)))",
    "softplus": "max(0, z) + log(1 + exp(-abs(z)))",
    "sine": "sin(z)",
    "identity": "z",
}
LOOSE, SUM, PRODUCT, SIGN, POWER, ATOM = range(6)  # how tightly an expression holds together
BINDING = {"%": LOOSE, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "neg": SIGN, "^": POWER}
LONG = 48  # nodes of an expression


@dataclass(frozen=True)
class _Operand:
    """In a template, {0:2} is put in brackets unless it binds at least as tightly as 2."""

    text: str
    binding: int
    brackets: str

    def __format__(self, needed: str) -> str:
        return self.brackets.format(self.text) if self.binding < int(needed or 0) else self.text


def decimal(value: float) -> str:
    """Every digit, and no more."""
    return repr(float(value)).removesuffix(".0")


@dataclass(frozen=True)
class Language:
    forms: Mapping[str, str]  # operators, and the functions that `call` does not cover
    call: Callable[[str], str]  # the name of any other function
    constants: Mapping[str, str] = field(default_factory=dict)  # for pi, inf and nan
    number: Callable[[float], str] = decimal
    symbol: Callable[[str], str] = str
    defines: bool = True  # those of DEFINITIONS are called by name; else they are written out
    brackets: str = "({})"
    argument: str = "{}"  # around a function's argument that is only a number

    def write(self, node: Node) -> str:
        return self._operand(_without_overflow(node)).text

    def applied(self, function: str, argument: str) -> str:
        """The function of some code that is written already."""
        return replace(self, symbol=str).write(Call(function, (argument,)))

    def definitions(self, operations: Iterable[Operation | None]) -> dict[str, str]:
        """The name and the body of each function of z that these operations call."""
        names = (one for one in functions_in(operations) if one in DEFINITIONS)
        return {identifier(name): self.write(definition(name)) for name in names}

    def factor(self, node: Node) -> str:
        """Fit to follow a multiplication sign."""
        return format(self._operand(node), str(POWER))

    def _operand(self, node: Node) -> _Operand:
        if isinstance(node, str):
            return _Operand(self.symbol(node), ATOM, self.brackets)
        if not isinstance(node, Call):
            size = abs(float(node))
            text = self.constants.get("pi" if size == math.pi else repr(size)) or self.number(size)
            binding = SIGN if node < 0 else POWER if "^" in text else ATOM
            return _Operand("-" + text if node < 0 else text, binding, self.brackets)
        name = "log" if node.name == "ln" else node.name
        if name in DEFINITIONS and name not in self.forms and not self.defines:
            return self._operand(substitute(definition(name), {"z": node.arguments[0]}))
        operands = [self._operand(one) for one in node.arguments]
        form = self.forms.get(name, "")
        if not re.search(r"{\d:", form):
            return _Operand(self._applied(name, node, operands), ATOM, self.brackets)
        last = operands[-1]
        if last.text.startswith("-") and name in ("+", "-") and last.binding >= PRODUCT:
            form = self.forms["+" if name == "-" else "-"]
            operands[-1] = replace(last, text=last.text[1:])
        elif last.text.startswith("-"):
            operands[-1] = replace(last, binding=LOOSE)
        return _Operand(form.format(*operands), BINDING.get(name, SUM), self.brackets)

    def _applied(self, name: str, node: Call, operands: list[_Operand]) -> str:
        texts = [
            operand.text if any(symbols(one)) else self.argument.format(operand.text)
            for one, operand in zip(node.arguments, operands, strict=True)
        ]
        if name in self.forms:
            return self.forms[name].format(*texts)
        function = identifier(name) if name in DEFINITIONS else self.call(name)
        return function + self.brackets.format(", ".join(texts))


_ARITHMETIC = {
    "+": "{0:1} + {1:2}",
    "-": "{0:1} - {1:2}",
    "*": "{0:2} * {1:3}",
    "/": "{0:2} / {1:3}",
    "%": "{0:5} % {1:5}",
    "neg": "-{0:4}",
}
_TIGHT = _ARITHMETIC | {"*": "{0:2}*{1:3}", "/": "{0:2}/{1:3}", "^": "{0:5}^{1:5}"}
_PYTHON = _ARITHMETIC | {"^": "{0:5} ** {1:5}"}
_NUMPY_NAMES = {"min": "minimum", "max": "maximum", "atan": "arctan", "asinh": "arcsinh"}

TEXT = Language(_TIGHT, str, {"pi": "pi"})
NUMPY = Language(
    _PYTHON,
    lambda name: "np." + _NUMPY_NAMES.get(name, name),
    {"pi": "np.pi", "inf": "np.inf", "nan": "np.nan"},
)
TORCH = Language(
    _PYTHON | {"relu": "torch.relu({})", "sigmoid": "torch.sigmoid({})"},
    lambda name: "torch." + _NUMPY_NAMES.get(name, name),
    {"pi": "math.pi", "inf": "math.inf", "nan": "math.nan"},
    argument="tensor({})",
)
EXCEL = Language(
    {sign: _ARITHMETIC[sign].replace(" ", "") for sign in ("+", "-", "*", "/", "neg")}
    | {"%": "MOD({},{})", "^": "POWER({},{})"}  # its own ^ binds less tightly than a minus sign
    | {"min": "MIN({},{})", "max": "MAX({},{})", "log": "LN({})", "floor": "INT({})"},
    str.upper,
    {"pi": "PI()", "inf": "1E+307", "nan": "NA()"},
    lambda value: decimal(value).upper(),
    defines=False,
)

# C's own fmod, fmin and fmax differ from NumPy's at negative numbers and NaN.
C_HELPERS = {"%": "modulo", "min": "minimum", "max": "maximum", "sign": "sign", "asinh": "arcsinh"}


def c_language(single: bool) -> Language:
    suffix, renamed = "f" if single else "", {"abs": "fabs", "^": "pow"}
    return Language(
        {sign: form for sign, form in _ARITHMETIC.items() if sign != "%"},
        lambda name: C_HELPERS.get(name) or renamed.get(name, name) + suffix,
        {"inf": "INFINITY", "nan": "NAN"},
        _c_float if single else repr,
    )


def _c_float(value: float) -> str:
    with np.errstate(over="ignore"):
        return f"{np.float32(value)!s}f".replace("inff", "INFINITY")


_LATEX_GELU = (
    r"\frac{{{0}}}{{2}} \left(1 + \tanh\left("
    r"\sqrt{{2/\pi}}\,({0} + 0.044715\,{0:5}^3)\right)\right)"
)


def latex_language(digits: int) -> Language:
    known = {"sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "min", "max"}
    renamed = {"log": r"\ln", "log10": r"\log_{10}", "atan": r"\arctan", "sign": _named("sgn")}
    return Language(
        _ARITHMETIC
        | {"*": r"{0:2} \cdot {1:3}", "/": r"\frac{{{0:0}}}{{{1:0}}}", "^": "{0:5}^{{{1:0}}}"}
        | {"%": r"{0:5} \bmod {1:5}", "abs": r"\left|{}\right|", "sqrt": r"\sqrt{{{}}}"}
        | {"floor": r"\left\lfloor {} \right\rfloor", "sigmoid": r"\frac{{1}}{{1 + e^{{-{0:2}}}}}"}
        | {"softplus": r"\ln\left(1 + e^{{{}}}\right)", "gelu": _LATEX_GELU},
        lambda name: "\\" + name if name in known else renamed.get(name) or _named(name),
        {"pi": r"\pi", "inf": r"\infty"},
        partial(_latex_number, digits=digits),
        _latex_symbol,
        defines=False,
        brackets=r"\left({}\right)",
    )


def _named(function: str) -> str:
    return rf"\operatorname{{{function}}}"


def _latex_number(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    if not exponent:
        return mantissa
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}".removeprefix(r"1 \cdot ")


_GREEK = re.compile(
    "alpha|beta|[gG]amma|[dD]elta|epsilon|zeta|eta|[tT]heta|kappa|[lL]ambda|mu|nu|[xX]i|rho"
    "|[sS]igma|tau|[pP]hi|chi|[pP]si|[oO]mega"
)


def _latex_symbol(name: str) -> str:
    """h1_2 → h_{1,2}, and tau → \\tau. A last underscore, which tells two names apart, a prime."""
    stem = re.split(r"[\d_]", name)[0]
    index = name[len(stem) :].strip("_").replace("_", ",")
    text = (
        "\\" + stem if _GREEK.fullmatch(stem) else stem if not stem[1:] else rf"\mathit{{{stem}}}"
    )
    primes = "'" * (len(name) - len(name.rstrip("_")) - (name == "lambda_"))
    text += f"_{{{index}}}" if index else ""
    return f"{{{text}{primes}}}" if primes else text


# Names


def identifier(name: str) -> str:
    """ASCII letters, digits and underscores that start with a letter: τ₁ → tau1."""
    letters = "".join(map(_transliterated, unicodedata.normalize("NFKD", name)))
    text = "_".join(re.findall("[A-Za-z0-9]+", letters))[:40].rstrip("_")
    return text if text[:1].isalpha() else "p" + text


def _transliterated(letter: str) -> str:
    match unicodedata.name(letter, "").replace("LAMDA", "LAMBDA").split():
        case ["GREEK", size, "LETTER", *_, name]:
            return name.lower() if size == "SMALL" else name.title()
    return "" if unicodedata.combining(letter) else letter


class Names:
    """Gives out identifiers that differ from each other, and from all that is reserved."""

    def __init__(self, *reserved: str) -> None:
        functions = (*FUNCTIONS, *map(identifier, DEFINITIONS))
        self._taken = {self.key(name) for name in (*reserved, *keyword.kwlist, *functions)}

    def new(self, wanted: str) -> str:
        name = self.adapted(identifier(wanted))
        while self.key(name) in self._taken:
            name += "_"
        self._taken.add(self.key(name))
        return name

    def adapted(self, name: str) -> str:
        """Changed if the language gives all names of its shape a meaning."""
        return name

    def key(self, name: str) -> str:
        """Equal for names that would be taken for the same, as b1 and b_1 are when typeset."""
        return re.sub(r"(?<=[A-Za-z])_(?=\d)", "", name)


# Trees


@cache
def definition(name: str) -> Node:
    return Expression(DEFINITIONS[name], "z").tree


def used_symbols(compute: Compute) -> list[str]:
    """The inputs that its expressions read, and then the parameters."""
    used = {symbol for tree in compute.expressions for symbol in symbols(tree)}
    return [symbol for symbol in (*compute.inputs, *compute.parameters) if symbol in used]


def functions_in(operations: Iterable[Operation | None]) -> list[str]:
    """Every function and operator that is needed, each after those that define it."""

    def needed(node: Node) -> Iterator[str]:
        for call in parts(node):
            yield from needed(definition(call.name)) if call.name in DEFINITIONS else ()
            yield call.name

    trees: list[Node] = []
    for one in operations:
        trees += one.expressions if isinstance(one, Compute) else ()
        if isinstance(one, Dense) and one.activation != "identity":
            trees.append(Call(one.activation, ("z",)))
    return list(dict.fromkeys(name for tree in trees for name in needed(_without_overflow(tree))))


def in_steps(
    compute: Compute, values: Mapping[str, Node], name: Callable[[int], str], longest: int = LONG
) -> tuple[list[tuple[str, Node]], list[Node]]:
    """With these values for the symbols: named intermediate results, and then the expressions.

    Short expressions stay whole. In long ones, a part that occurs again is worked out once.
    """
    trees = [substitute(tree, values) for tree in compute.expressions]
    if all(_size(tree) <= longest for tree in trees):
        return [], trees
    uses: Counter[Node] = Counter()
    steps: dict[Node, str] = {}

    def count(node: Node) -> None:
        uses[node] += 1
        for argument in node.arguments if isinstance(node, Call) and uses[node] == 1 else ():
            count(argument)

    def shortened(node: Node) -> Node:
        if not isinstance(node, Call):
            return node
        short = Call(node.name, tuple(map(shortened, node.arguments)))
        if _size(short) <= (6 if uses[node] > 1 else longest) or not any(symbols(short)):
            return short
        if short not in steps:
            steps[short] = name(len(steps) + 1)
        return steps[short]

    for tree in trees:
        count(tree)
    remaining = [shortened(tree) for tree in trees]
    return [(symbol, tree) for tree, symbol in steps.items()], remaining


def _size(node: Node) -> int:
    return 1 + sum(len(call.arguments) for call in parts(node))


def _without_overflow(node: Node) -> Node:
    """Arithmetic on plain numbers that a compiler would refuse, such as 1/0, is done beforehand."""
    if not isinstance(node, Call):
        return node
    node = Call(node.name, tuple(map(_without_overflow, node.arguments)))
    if any(symbols(node)):
        return node
    with np.errstate(all="ignore"):
        value = float(evaluate(node, {}))
    return node if abs(value) < 1e15 else value
