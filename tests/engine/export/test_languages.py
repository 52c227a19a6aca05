"""Random expressions keep their meaning when they are written out."""

import math
import random

import numpy as np
import pytest

from engine.data.expressions import FUNCTIONS, OPERATORS, Call, Expression, evaluate, parts
from engine.export.languages import NUMPY, TEXT, Names, in_steps
from engine.models.graph import Compute

VALUES = {"a": np.array([-2.5, -0.3, 0.7, 3.1]), "b": np.array([1.5, -2.0, 3.0, -0.4])}


def random_tree(chance, depth):
    if not depth or chance.random() < 0.1:
        return chance.choice(["a", "b", "a", 2.0, -3.0, 0.5, math.pi])
    name = chance.choice([*OPERATORS, *OPERATORS, "sin", "abs", "min"])
    count = (OPERATORS | FUNCTIONS)[name].nin
    return Call(name, tuple(random_tree(chance, depth - 1) for _ in range(count)))


@pytest.fixture(autouse=True)
def quiet():
    with np.errstate(all="ignore"):
        yield


def test_brackets_and_signs_are_right():
    chance = random.Random(0)
    trees = [random_tree(chance, 4) for _ in range(1000)]
    defined = [t for t in trees if all(np.isfinite(evaluate(p, VALUES)).all() for p in parts(t))]
    assert len(defined) > 400
    for tree in defined:
        wanted, again = evaluate(tree, VALUES), Expression(TEXT.write(tree), "a", "b").tree
        np.testing.assert_allclose(eval(NUMPY.write(tree), VALUES | {"np": np}), wanted, 1e-12)
        np.testing.assert_allclose(evaluate(again, VALUES), wanted, 1e-12)


def test_a_part_that_both_bounds_share_is_worked_out_once():
    spread = 1.0
    for i in range(60):
        spread = Call("+", (spread, Call("max", (Call("-", ("a", i / 20)), 0.0))))
    compute = Compute((), tuple(Call(sign, ("b", spread)) for sign in "-+"), {"a": 0, "b": 1})
    steps, trees = in_steps(compute, {"a": "a", "b": "b"}, "v{}".format)
    lines = [TEXT.write(tree) for tree in (*dict(steps).values(), *trees)]
    assert "".join(lines).count("max") == 60
    assert max(map(len, lines)) < 300
    known = dict(VALUES)
    for name, tree in steps:
        known[name] = evaluate(tree, known)
    wanted = compute.apply(np.column_stack([*VALUES.values()]))
    np.testing.assert_array_equal([evaluate(tree, known) for tree in trees], wanted.T)


def test_names_are_plain_and_distinct():
    names = Names("np")
    wanted = ["τ₁", "tau1", "np", "if", "exp", "温度", "湿度", "1st", "k[a b]", "b1", "b_1", "é"]
    given = "tau1 tau1_ np_ if_ exp_ p p_ p1st k_a_b b1 b_1_ e"
    assert [names.new(one) for one in wanted] == given.split()
