"""Formulas that users type. They can do arithmetic on arrays, and nothing else."""

import ast
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from .arrays import Array
from .text import UserError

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
    "cosh": np.cosh,
    "tanh": np.tanh,
    "floor": np.floor,
    "min": np.minimum,
    "max": np.maximum,
    "relu": lambda z: np.maximum(z, 0.0),
    "sigmoid": lambda z: 0.5 + 0.5 * np.tanh(z / 2),
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_SPELLINGS = str.maketrans({"^": "**", "²": "**2", "³": "**3", "−": "-", "×": "*", "·": "*"})


class Formula:
    """A checked expression over the named variables."""

    def __init__(self, text: str, *variables: str) -> None:
        from simpleeval import SimpleEval

        self.tree = _parse(text)
        for node in ast.walk(self.tree):
            _check(node, variables)
        _check_calls(self.tree)
        self._evaluator = partial(SimpleEval, _OPERATORS, FUNCTIONS)

    def __call__(self, **values: Array) -> Array:
        with np.errstate(all="ignore"):
            result = self._evaluator(CONSTANTS | values).eval("", self.tree)
        return np.broadcast_arrays(result, *values.values())[0]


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


def _check(node: ast.AST, variables: tuple[str, ...]) -> None:
    match node:
        case ast.Constant(value=int() | float() as value):
            # As a float, 9^9^9 overflows at once. A Decimal takes a long integer to infinity.
            node.value = float(Decimal(value))
        case ast.Name(id=name) if name not in (*variables, *CONSTANTS, *FUNCTIONS):
            raise UserError(
                "“{name}” is not known. A formula can use {variables}, pi, e and {functions}.",
                name=name,
                variables=", ".join(variables),
                functions=", ".join(FUNCTIONS),
            )
        case ast.Name() | ast.Load() | ast.BinOp() | ast.UnaryOp() | ast.Call(func=ast.Name()):
            pass
        case _ if type(node) not in _OPERATORS:
            raise UserError("A formula can only do arithmetic: + − * / ^ and functions.")


def _check_calls(tree: ast.expr) -> None:
    """Every function is called, with the right count of values, and nothing else is called."""
    counts = {node.func: len(node.args) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Name):
            continue
        if node.id in FUNCTIONS:
            wanted = getattr(FUNCTIONS[node.id], "nin", 1)
            if counts.get(node) != wanted:
                raise UserError(
                    "{name} needs {count:value|values} in brackets.", name=node.id, count=wanted
                )
        elif node in counts:
            raise UserError("{name} is not a function. Write products with *.", name=node.id)
