import random

import numpy as np
import pytest

from engine.data.derivatives import SLOPES, Tape
from engine.data.expressions import (
    FUNCTIONS,
    OPERATORS,
    Call,
    Expression,
    FormulaError,
    as_text,
    evaluate,
    symbols,
)
from engine.text import UserError

X = np.array([0.5, 2.0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^2 + 2*x", -(X**2) + 2 * X),
        ("max(x, 1) − sin(π×x)", np.maximum(X, 1) - np.sin(np.pi * X)),
        ("（x＋1）²", (X + 1) ** 2),
        ("3", [3, 3]),
        ("9^9^9^9", [np.inf, np.inf]),
    ],
)
def test_arithmetic(text, expected):
    assert Expression(text, "x")(x=X) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("", "2x", "y", "x.real", "x[0]", "'a'*9", "sin", "x(2)", "sin(x, x)", "sin(x=1)", "1j"),
        *("lambda: 1", "[x for x in x]", "x if x else 1", "x < 1", "abs(*x)", "x\0", "x+" * 500),
        *("(" * 190 + "x", "-" * 390 + "x"),
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(UserError):
        Expression(text, "x")


def test_random_text_gives_numbers_or_a_refusal():
    pieces = [*"xx10(()) +-*/^%,.e", "2.5", "1e400", "pi", "sin(", "max(", "log(", "True", "None"]
    dice, accepted = random.Random(0), 0
    for _ in range(5000):
        try:
            formula = Expression("".join(dice.choices(pieces, k=dice.randint(1, 8))), "x")
        except UserError:
            continue
        assert formula(x=X).astype(float).shape == X.shape
        accepted += 1
    assert accepted > 200


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("arctan(x) + LOG2(x) + pow(x, 3)", np.arctan(X) + np.log2(X) + X**3),
        ("asin(x/3) - arccos(x/3) + ceil(x)", np.arcsin(X / 3) - np.arccos(X / 3) + np.ceil(X)),
        ("atanh(x/3) + acosh(x + 1)", np.arctanh(X / 3) + np.arccosh(X + 1)),
        ("2**-x*3 + x⁻² - 2^x^2 + 1e-1", 2**-X * 3 + X**-2 - 2 ** (X**2) + 0.1),
        ("8/x/2 - 1 - e", 8 / X / 2 - 1 - np.e),
    ],
)
def test_usual_spellings(text, expected):
    assert Expression(text, "x")(x=X) == pytest.approx(expected)


def test_names_need_not_be_pythons():
    columns = "温度", "Flow (l/s)", "µ", "a`b"
    text = "y = lambda*温度 + `Flow (l/s)`/μ + `a``b`*e^E + e*min"
    expression = Expression(text, *columns, unknowns=True)
    assert expression.target == "y"
    assert list(symbols(expression.tree)) == ["lambda", *columns, "E", "e", "min"]
    assert list(symbols(Expression("e^2", "e").tree)) == ["e"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("a*(x + 1", "("),
        ("a*x) + 1", ")"),
        ("a*expp(x)", "expp"),
        ("2 x", "x"),
        ("a + * x", "*"),
        ("a*x; 1", ";"),
        ("a*`flow`", "`flow`"),
        ("log(y) = a*x", "log(y) ="),
        ("x*1e999", "1e999"),
    ],
)
def test_an_error_points_at_its_place(text, place):
    with pytest.raises(FormulaError) as caught:
        Expression(text, "x", unknowns=True)
    assert text[slice(*caught.value.span)] == place
    assert f"»{place}«" in str(caught.value)


def test_functions_that_are_written_out_cannot_grow_without_end():
    with pytest.raises(UserError, match="too many terms"):
        Expression("asin(" * 40 + "x" + ")" * 40, "x")


def random_tree(dice, depth):
    if not depth:
        return dice.choice(["a", "a b", 2.0, 1e-30, np.pi])
    name = dice.choice([*OPERATORS, "max", "exp"])
    count = 1 if name in ("neg", "exp") else 2
    return Call(name, tuple(random_tree(dice, dice.randrange(depth)) for _ in range(count)))


def test_printing_gives_the_tree_back():
    dice = random.Random(0)
    for tree in (random_tree(dice, 5) for _ in range(500)):
        assert Expression(as_text(tree), "a", "a b").tree == tree
    assert as_text(Expression("((a)*exp(-(a)*2))+1", "a").tree) == "a*exp(-a*2) + 1"


@pytest.mark.parametrize("name", [*OPERATORS, *FUNCTIONS])
def test_derivatives_match_differences(name):
    arguments = Expression("a*b", "a", "b").tree, Expression("a + b/4", "a", "b").tree
    tree = Call(name, arguments[: len(SLOPES[name])])
    tape, at = Tape(tree), {"a": np.array([0.3, 1.1, 2.3]), "b": np.array([0.7, 2.0, 1.6])}
    slopes = tape.backward(tape.forward(at), "ab", np.empty((2, 3)))
    for symbol, slope in zip("ab", slopes, strict=True):
        up, down = (evaluate(tree, at | {symbol: at[symbol] + h}) for h in (1e-6, -1e-6))
        assert slope == pytest.approx((up - down) / 2e-6, rel=1e-6, abs=1e-8)


def test_a_derivative_takes_its_limit_at_zero_and_in_a_tail():
    tape = Tape(Expression("x^b + b*x + 1/(1 + exp(b*x))", "x", "b").tree)
    with np.errstate(all="ignore"):
        results = tape.forward({"x": np.array([0.0, 1.0]), "b": 900.0})
        assert tape.backward(results, "b", np.empty((1, 2))).tolist() == [[0, 1]]
