import random

import numpy as np
import pytest

from engine.data.expressions import Expression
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
