"""Expressions that users type. They can do arithmetic on arrays, and nothing else."""

import ast
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..arrays import Array
from ..text import UserError

MAX_LENGTH = 400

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
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Pow: "^"}
_SPELLINGS = str.maketrans({"^": "**", "²": "**2", "³": "**3", "−": "-", "×": "*", "·": "*"})


class Call(NamedTuple):
    name: str  # one of OPERATORS or FUNCTIONS
    arguments: "tuple[Node, ...]"


Node: TypeAlias = float | str | Call  # a number, a symbol, or an operation on other nodes


class Expression:
    """A checked tree over the named variables."""

    def __init__(self, text: str, *variables: str) -> None:
        self.tree = _convert(_parse(text), variables)

    def __call__(self, **values: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.broadcast_arrays(evaluate(self.tree, values), *values.values())[0]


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


def _parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise UserError("A formula can be at most {limit} characters long.", limit=MAX_LENGTH)
    plain = unicodedata.normalize("NFKC", text.translate(_SPELLINGS)).strip()
    try:
        tree = ast.parse(plain, mode="eval").body
    except (SyntaxError, ValueError, MemoryError) as error:
        raise UserError(
            "This is not a whole formula. Check the brackets, and write products as 2*x."
        ) from error
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > MAX_LENGTH // 2:
        raise UserError("This formula has too many terms.")
    return tree


def _convert(node: ast.expr, variables: tuple[str, ...]) -> Node:
    """Python's tree as our own, which can hold only arithmetic."""

    def call(name: str, *arguments: ast.expr) -> Call:
        return Call(name, tuple(_convert(one, variables) for one in arguments))

    match node:
        case ast.Constant(value=int() | float() as value):
            # As a float, 9^9^9 overflows at once. A Decimal takes a long integer to infinity.
            return float(Decimal(value))
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            return call(_SIGNS[type(sign)], left, right)
        case ast.UnaryOp(ast.USub(), operand):
            return call("neg", operand)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _convert(operand, variables)
        case ast.Name(name) if name in variables:
            return name
        case ast.Name(name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.Name(name) | ast.Call(ast.Name(name), keywords=[]) if name in FUNCTIONS:
            arguments, wanted = getattr(node, "args", []), getattr(FUNCTIONS[name], "nin", 1)
            if len(arguments) != wanted:
                raise UserError(
                    "{name} needs {count:value|values} in brackets.", name=name, count=wanted
                )
            return call(name, *arguments)
        case ast.Call(ast.Name(name)) if name in (*variables, *CONSTANTS):
            raise UserError("{name} is not a function. Write products with *.", name=name)
        case ast.Name(name) | ast.Call(ast.Name(name), keywords=[]):
            raise UserError(
                "“{name}” is not known. A formula can use {variables}, pi, e and {functions}.",
                name=name,
                variables=", ".join(variables),
                functions=", ".join(FUNCTIONS),
            )
    raise UserError("A formula can only do arithmetic: + − * / ^ and functions.")
