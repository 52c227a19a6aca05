"""Expressions that users type. They can do arithmetic on arrays, and nothing else."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..arrays import Array
from ..text import Message, UserError, first_few, one_line

MAX_LENGTH, MAX_TOKENS, MAX_DEPTH = 1000, 400, 50

CONSTANTS = {"pi": np.pi, "π": np.pi, "e": np.e}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "sign": np.sign,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "ln": np.log,
    "log10": np.log10,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "atan": np.arctan,
    "sinh": np.sinh,
    "asinh": np.arcsinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "floor": np.floor,
    "min": np.minimum,
    "max": np.maximum,
    "relu": lambda z: np.maximum(z, 0.0),
    "sigmoid": lambda z: 0.5 + 0.5 * np.tanh(z / 2),
}
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "%": np.mod,
    "^": np.power,
    "neg": np.negative,
}


class Call(NamedTuple):
    name: str  # one of OPERATORS or FUNCTIONS
    arguments: "tuple[Node, ...]"


Node: TypeAlias = float | str | Call  # a number, a symbol, or an operation on other nodes
TextSpan: TypeAlias = tuple[int, int]  # a slice of the typed text


class FormulaError(UserError):
    """A fault at one place in the typed text, which the message shows as »this«."""

    def __init__(self, problem: Message, text: str, span: TextSpan) -> None:
        start, end = self.span = span
        self.problem = problem
        before = "…" * (start > 30) + text[max(start - 30, 0) : start]
        after = text[end : end + 30] + "…" * (len(text) > end + 30)
        place = one_line(f"{before}»{text[start:end]}«{after}")
        message = Message("{problem} Here: {place}", problem=problem, place=place)
        super().__init__(message.template, **message.values)


class Expression:
    """A checked tree over the named variables.

    With `unknowns`, any other name is a symbol too, and `y =` may stand in front.
    """

    def __init__(self, text: str, *variables: str, unknowns: bool = False) -> None:
        parser = _Parser(text, variables, unknowns)
        self.text, self.target = text, parser.target() if unknowns else ""
        self.tree = parser.whole()
        self._spans = parser.spans

    def __call__(self, /, **values: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.broadcast_arrays(evaluate(self.tree, values), *values.values())[0]

    def error(self, problem: Message, node: Node) -> FormulaError:
        """One that points at the first place where this part of the tree was typed."""
        return FormulaError(problem, self.text, self._spans.get(node, (0, len(self.text))))


def evaluate(node: Node, values: Mapping[str, Any]) -> Any:
    if isinstance(node, Call):
        operation = OPERATORS.get(node.name) or FUNCTIONS[node.name]
        return operation(*(evaluate(one, values) for one in node.arguments))
    return values[node] if isinstance(node, str) else node


def symbols(node: Node) -> Iterator[str]:
    """From left to right, each as often as it occurs."""
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from symbols(argument)
    elif isinstance(node, str):
        yield node


def parts(node: Node) -> Iterator[Call]:
    """Every operation, each after those that it contains."""
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from parts(argument)
        yield node


def substitute(node: Node, nodes: Mapping[str, Node]) -> Node:
    if isinstance(node, Call):
        return Call(node.name, tuple(substitute(one, nodes) for one in node.arguments))
    return nodes.get(node, node) if isinstance(node, str) else node


def plain_name(name: str) -> str:
    """One spelling for names that look alike, such as the two µ, or x₁ and x1."""
    return unicodedata.normalize("NFKC", name.strip())


def quoted(name: str) -> str:
    """A name as it has to be typed."""
    is_word = name.isidentifier() and re.fullmatch(_NAME, name)
    return name if is_word else "`" + name.replace("`", "``") + "`"


def as_text(node: Node, level: int = 0) -> str:
    """Text that parses to the same tree. It is bracketed if it binds more loosely than `level`."""
    if isinstance(node, str):
        return quoted(node)
    if not isinstance(node, Call):
        text = "pi" if node == math.pi else repr(float(node)).removesuffix(".0")
        own = _LEVELS["neg"] if node < 0 else level
    elif node.name not in _LEVELS:
        return f"{node.name}({', '.join(map(as_text, node.arguments))})"
    elif (own := _LEVELS[node.name]) == _LEVELS["neg"]:
        text = "-" + as_text(node.arguments[0], own)
    else:
        left, right = node.arguments
        sign, power = f" {node.name} " if own == 1 else node.name, node.name == "^"
        text = as_text(left, own + power) + sign + as_text(right, own + (not power))
    return f"({text})" if own < level else text


_LEVELS = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "neg": 3, "^": 4}
_SYNONYMS = {"arctan": "atan", "arcsinh": "asinh", "lg": "log10", "fabs": "abs", "pow": "^"}
_SYNONYMS |= {"power": "^", "mod": "%", "minimum": "min", "maximum": "max", "expit": "sigmoid"}
_DEFINED = {  # in terms of the others
    "log2": "log(x)/log(2)",
    "log1p": "log(1 + x)",
    "expm1": "exp(x) - 1",
    "ceil": "-floor(-x)",
    "asin": "atan(x/sqrt(1 - x^2))",
    "acos": "pi/2 - asin(x)",
    "atanh": "log((1 + x)/(1 - x))/2",
    "acosh": "log(x + sqrt(x^2 - 1))",
}
_SYNONYMS |= {"arc" + name[1:]: name for name in _DEFINED if name[0] == "a"}
_ALSO_WORDS = ("min", "max", "floor")  # functions that make good names for parameters too

# Letter for letter, so that places in the text stay as they are.
_SPELLINGS = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_SPELLINGS |= str.maketrans("−–×·⋅∗÷", "--****/")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NAME = rf"(?:[A-Za-z0-9_]|[^\x00-\x7f\s⁻{_RAISED}·])+"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|(?P<quoted>`(?:[^`]|``)+`)"
    rf"|(?P<raised>⁻?[{_RAISED}]+)|(?P<name>{_NAME})|(?P<sign>\*\*|\S)"
)


class _Token(NamedTuple):
    kind: str  # a group of _TOKEN, "end", or the sign itself
    text: str
    span: TextSpan


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text.translate(_SPELLINGS)):
        kind, word, (start, end) = str(found.lastgroup), found[0], found.span()
        if kind == "quoted":
            yield _Token(kind, text[start + 1 : end - 1].replace("``", "`"), (start, end))
        elif kind == "raised":
            yield _Token("^", "^", (start, end))
            yield _Token("number", plain_name(word).translate(_SPELLINGS), (start, end))
        elif kind == "number" or plain_name(word).isidentifier():
            yield _Token(kind, plain_name(word), (start, end))
        elif word in ("**", *"+-*/%^(),="):
            yield _Token(word.replace("**", "^"), word, (start, end))
        elif word == "`":
            raise FormulaError(Message("This backtick is never closed."), text, (start, end))
        else:
            problem = Message(
                "A formula can only do arithmetic: + − * / ^ and functions. "
                "A name with other signs in it goes in `backticks`."
            )
            raise FormulaError(problem, text, (start, end))
    yield _Token("end", "", (len(text), len(text)))


class _Parser:
    """By precedence climbing. Python's own parser would refuse `lambda`, and respell µ."""

    def __init__(self, text: str, variables: Iterable[str], unknowns: bool) -> None:
        if len(text) > MAX_LENGTH:
            raise UserError("A formula can be at most {limit} characters long.", limit=MAX_LENGTH)
        self.spans: dict[Node, TextSpan] = {}
        self._text, self._unknowns, self._tokens = text, unknowns, list(_tokens(text))
        if len(self._tokens) > MAX_TOKENS:
            raise UserError("This formula has too many terms.")
        self._names = list(variables)
        self._variables = {key: name for name in self._names for key in (plain_name(name), name)}
        self._place = self._depth = 0

    def target(self) -> str:
        """The name in a leading `y =` or `f(x) =`, if there is one."""
        kinds, first = [token.kind for token in self._tokens], self._tokens[0]
        if "=" not in kinds:
            return ""
        self._place = kinds.index("=") + 1
        shape = " ".join(kinds[: self._place]).replace("quoted", "name")
        is_call = self._place > 2 and _function(first.text)
        if is_call or not re.fullmatch(r"name (\( name (, name )*\) )?=", shape):
            problem = Message("Only the name of the column to predict can stand before =.")
            raise FormulaError(problem, self._text, (0, self._tokens[self._place - 1].span[1]))
        name = self._variables.get(first.text, first.text)
        self.spans[name] = first.span
        return name

    def whole(self) -> Node:
        tree = self._expression(0)
        if self._next.kind != "end":
            raise self._unexpected()
        return tree

    @property
    def _next(self) -> _Token:
        return self._tokens[self._place]

    def _take(self) -> _Token:
        self._place += 1
        return self._tokens[self._place - 1]

    def _error(self, problem: Message, token: _Token) -> FormulaError:
        return FormulaError(problem, self._text, token.span)

    def _unexpected(self) -> FormulaError:
        """For what follows a value, where an operator should."""
        if self._next.kind == ")":
            return self._error(Message("This bracket was never opened."), self._next)
        if self._next.kind in ",=":
            return self._error(Message("This sign does not belong here."), self._next)
        problem = Message(
            "An operator is missing. Write products as 2*x, and a name with spaces in `backticks`."
        )
        return self._error(problem, self._next)

    def _expression(self, level: int) -> Node:
        """As much as binds more tightly than `level`."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._error(Message("This formula is nested too deeply."), self._next)
        start = self._next.span[0]
        node = self._value()
        while True:
            self.spans.setdefault(node, (start, self._tokens[self._place - 1].span[1]))
            if (own := _LEVELS.get(self._next.kind, 0)) <= level:
                self._depth -= 1
                return node
            sign = self._take().kind
            node = Call(sign, (node, self._expression(own - (sign == "^"))))

    def _value(self) -> Node:
        token = self._take()
        if token.kind == "number":
            if math.isinf(float(token.text)):
                raise self._error(Message("This number is too large."), token)
            return float(token.text)
        if token.kind in ("+", "-"):
            operand = self._expression(_LEVELS["neg"])
            return Call("neg", (operand,)) if token.kind == "-" else operand
        if token.kind == "(":
            inner = self._expression(0)
            self._close(token)
            return inner
        if token.kind == "name" and self._next.kind == "(":
            return self._call(token)
        if token.kind in ("name", "quoted"):
            return self._symbol(token)
        raise self._error(Message("A number or a name is missing."), token)

    def _close(self, opening: _Token) -> None:
        if self._next.kind == "end":
            raise self._error(Message("This bracket is never closed."), opening)
        if self._next.kind != ")":
            raise self._unexpected()
        self._take()

    def _call(self, token: _Token) -> Node:
        if not (name := _function(token.text)):
            problem = Message(
                "“{name}” is not a function. Write products with *, or choose from {functions}.",
                name=token.text,
                functions=", ".join([*FUNCTIONS, *_DEFINED]),
            )
            raise self._error(problem, token)
        opening, arguments = self._take(), [self._expression(0)]
        while self._next.kind == ",":
            self._take()
            arguments.append(self._expression(0))
        self._close(opening)
        if len(arguments) != _arity(name):
            raise self._needs_values(token, name)
        if name not in _DEFINED:
            return Call(name, tuple(arguments))
        node = substitute(Expression(_DEFINED[name], "x").tree, {"x": arguments[0]})
        if sum(1 for _ in parts(node)) > MAX_TOKENS // 2:  # nested, they double at each level
            raise UserError("This formula has too many terms.")
        for part in parts(node):
            self.spans.setdefault(part, (token.span[0], self._tokens[self._place - 1].span[1]))
        return node

    def _needs_values(self, token: _Token, name: str) -> FormulaError:
        problem = Message(
            "{name} needs {count:value|values} in brackets.", name=token.text, count=_arity(name)
        )
        return self._error(problem, token)

    def _symbol(self, token: _Token) -> Node:
        name = token.text
        if known := self._variables.get(name) or self._variables.get(plain_name(name)):
            return known
        if token.kind == "name":
            # Among unknowns, e is Euler's number only in e^…, as a to e are usual parameters.
            if name in CONSTANTS and not (
                name == "e" and self._unknowns and self._next.kind != "^"
            ):
                return CONSTANTS[name]
            if name in FUNCTIONS and not (self._unknowns and name in _ALSO_WORDS):
                raise self._needs_values(token, name)
            if self._unknowns:
                return name
        problem = Message(
            "“{name}” is not known. The names here are {names}.",
            name=name,
            names=first_few([quoted(one) for one in self._names], 20),
        )
        raise self._error(problem, token)


def _function(typed: str) -> str:
    """Our name for a function, or nothing."""
    name = _SYNONYMS.get(typed.lower(), typed.lower())
    return name if name in (*FUNCTIONS, *_DEFINED, "^", "%") else ""


def _arity(name: str) -> int:
    return getattr(OPERATORS.get(name) or FUNCTIONS.get(name), "nin", 1)
