import itertools
import json
import math

import numpy as np
import pytest
from scipy import optimize

import engine
from engine.analysis.explanations import explain
from engine.analysis.inspection import typical_point
from engine.analysis.roots import roots, scan
from engine.analysis.search_space import SearchSpace
from engine.cli import main
from engine.models.prediction import predict_row
from tests.made import table_of

A, B, C, NOISE = np.random.default_rng(0).uniform(-1, 1, (4, 400))
KIND = ["p", "q"] * 200


def network(**columns):
    return engine.train(table_of(**columns), layers="8:tanh", optimizer="lm", epochs=40)


def at(fitted, *values):
    return fitted.predict(np.array([values], float))[0, 0]


@pytest.fixture(scope="module")
def hill():
    return network(a=A, b=B, y=5 - (A - 0.3) ** 2 - 2 * (B + 0.2) ** 2 + A * B + NOISE / 30)


@pytest.fixture(scope="module")
def ridge():
    """b follows a, so the corner where y is highest is unlike any row."""
    b = A + B / 10
    table = table_of(a=A, b=b, c=C, y=3 * A - 2 * b + C + NOISE / 50)
    return engine.train(table, layers="none", optimizer="lm")


@pytest.mark.parametrize(
    "f, value, low, high, expected",
    [
        (np.sin, 0, 0, 200, np.pi * np.arange(64)),
        (lambda x: np.sin(np.log(x)), 0, 1e-9, 1e9, np.exp(np.pi * np.arange(-6, 7))),
        (lambda x: np.log10(x) ** 2, 49, 0, 1e3, [1e-7]),
        (lambda x: (x - 0.31234) ** 2, 0, -5, 5, [0.31234]),
        (lambda x: (x - 3.1234) ** 2, 1e-12, -5, 5, [3.123399, 3.123401]),
        (np.tan, 1, 0, 5, [np.pi / 4, 5 * np.pi / 4]),
        (lambda x: np.sqrt(x - 1.2345), 1e-4, 0, 5, [1.23450001]),
        (lambda x: np.sign(x - 0.123), 0.5, -1, 1, []),
        (lambda x: np.exp(-x), 0, 0, 600, []),
        (lambda x: (x - 1.7e9) ** 3, 8, 1.7e9 - 50, 1.7e9 + 70, [1.7e9 + 2]),
        (lambda x: x, 5, 0, 5, [5]),
    ],
)
def test_every_root_is_found_and_nothing_else(f, value, low, high, expected):
    with np.errstate(all="ignore"):
        found = roots(f, value, *scan(f, low, high))
    assert found == pytest.approx(expected, rel=1e-9, abs=1e-16)


def test_roots_and_their_ranges_agree_with_scipy(hill):
    found = engine.solve(hill, 4.8, fixed={"b": "-0.1"}).solutions
    for one, ends in zip(found, [(-1, 0.25), (0.25, 1)], strict=True):
        root = optimize.brentq(lambda a: at(hill, a, -0.1) - 4.8, *ends)
        assert one.inputs == pytest.approx({"a": root, "b": -0.1}, abs=1e-9)
        assert one.interval[0] < 4.8 < one.interval[1]

        def bound(a, side):
            return hill.bounds(np.array([[a, -0.1]]))[side][0, 0] - 4.8

        edges = sorted(optimize.brentq(bound, *ends, args=(side,)) for side in (0, 1))
        assert one.input_range == pytest.approx(edges, abs=1e-9)


def test_optima_agree_with_scipy(hill):
    box = [(one.low, one.high) for one in hill.model.encoding.inputs]
    top = optimize.differential_evolution(lambda x: -at(hill, *x), box, seed=0, tol=1e-10)
    found = engine.solve(hill, maximize=True)
    assert list(found.inputs.values()) == pytest.approx(top.x, abs=1e-4)
    assert found.inputs == engine.solve(hill, maximize=True).inputs
    lowest = min(at(hill, *corner) for corner in itertools.product(*box))
    assert engine.solve(hill, minimize=True, anywhere=True).prediction == pytest.approx(lowest)
    narrowed = engine.solve(hill, maximize=True, fixed={"b": 0}, within={"a": (None, "-0.5")})
    assert narrowed.inputs == {"a": -0.5, "b": 0}


def test_an_optimum_stays_near_the_data(ridge):
    space = SearchSpace(ridge, {}, {})

    def room(x):
        u = space.coordinates(x[None])[0]
        return min(1 - space.distance(u), 2.5 - space.deviations(u))

    box = [(one.low, one.high) for one in ridge.model.encoding.inputs]
    tries = [
        optimize.minimize(
            lambda x: -at(ridge, *x), x, bounds=box, constraints={"type": "ineq", "fun": room}
        )
        for x in ridge.dataset.x[:20]
    ]
    found = engine.solve(ridge, maximize=True)
    assert found.prediction == pytest.approx(max(-one.fun for one in tries if one.success), 0.02)
    assert abs(found.inputs["a"] - found.inputs["b"]) < 0.3 and not found.solutions[0].flags
    assert "Further from the training rows" in str(found.notes[0])
    anywhere = engine.solve(ridge, maximize=True, anywhere=True)
    assert anywhere.prediction > 5.5 and "unlike" in str(anywhere.solutions[0].flags[0])


def test_an_optimum_of_many_inputs_is_like_the_best_rows():
    x = np.random.default_rng(0).normal(size=(40, 400))
    y = x.sum(axis=0)
    table = table_of(**{f"x{i}": one for i, one in enumerate(x)}, y=y)
    found = engine.solve(engine.train(table, layers="none", optimizer="lm"), maximize=True)
    assert np.quantile(y, 0.95) < found.prediction < 1.5 * y.max()


def test_several_free_inputs_give_the_solution_nearest_the_data(ridge):
    found, distance = engine.solve(ridge, 1.2), ridge.summary.novelty.distance
    assert found.prediction == pytest.approx(1.2, abs=1e-9)
    others = np.column_stack([A, A + B / 10, np.zeros(len(A))])
    others[:, 2] = (1.2 - ridge.predict(others)[:, 0]) / (at(ridge, 0, 0, 1) - at(ridge, 0, 0, 0))
    others = others[np.abs(others[:, 2]) < 0.99]
    assert distance(found.solutions[0].point[None])[0] <= distance(others).min() + 0.01
    assert engine.solve(ridge, 5.9).prediction == pytest.approx(5.9)  # only far from the data


def test_no_solution_says_what_the_model_reaches_and_limits_can_be_widened(ridge):
    with pytest.raises(engine.UserError, match=r"only goes from -6\.\d+ to 6\.\d+"):
        engine.solve(ridge, 9)
    with pytest.raises(engine.UserError, match=r"only goes from -0\.9\d+ to (0\.9|1\.0)"):
        engine.solve(ridge, 9, fixed={"a": 0, "b": 0})
    (one,) = engine.solve(ridge, 9, fixed={"a": 0, "b": 0}, within={"c": (0, 1e6)}).solutions
    assert one.inputs["c"] == pytest.approx(9, 0.01) and "outside" in str(one.flags[0])


def test_each_category_is_solved_and_a_switch_is_never_half_on():
    on = (B > 0) * 1.0
    table = table_of(a=A, kind=KIND, on=on, y=A + np.arange(400) % 2 * 5 + on / 2)
    fitted = engine.train(table, layers="none", optimizer="lm")
    found = engine.solve(fitted, 0.25)
    assert [one.inputs for one in found.solutions] == [
        {"a": pytest.approx(a), "kind": "p", "on": on} for a, on in ((0.25, 0), (-0.25, 1))
    ]
    assert "kind = q" in str(found.notes[0])
    assert engine.solve(fitted, maximize=True).prediction == pytest.approx(6.5, abs=0.05)


def test_many_categories_are_searched():
    first, second = np.random.default_rng(1).integers(16, size=(2, 400))
    names = {"u": [f"u{i}" for i in first], "v": [f"v{i}" for i in second]}
    table = table_of(a=A, **names, y=A + first - second)
    fitted = engine.train(table, layers="none", optimizer="lm")
    best = engine.solve(fitted, maximize=True).inputs
    assert (best["u"], best["v"]) == ("u15", "v0")
    assert engine.solve(fitted, 13.5).prediction == pytest.approx(13.5)


def test_a_class_is_solved_by_its_probability():
    table = table_of(a=A, y=["yes" if one > 0 else "no" for one in A + NOISE])
    fitted = engine.train(table, layers="none", epochs=50)
    for name, column in ((None, 1), ("no", 0)):
        found = engine.solve(fitted, "70%", target=name)
        assert fitted.predict(found.solutions[0].point[None])[0, column] == pytest.approx(0.7)
    with pytest.raises(engine.UserError, match="between 0 and 1"):
        engine.solve(fitted, 70)


def test_several_targets_need_a_choice():
    table = table_of(a=A, y=2 * A, z=4 * A)
    fitted = engine.train(table, target="y,z", layers="none", optimizer="lm")
    with pytest.raises(engine.UserError, match="y, z"):
        engine.solve(fitted, 1)
    assert engine.solve(fitted, 1, target="z").inputs["a"] == pytest.approx(0.25)


def test_the_command_finds_a_thermistors_resistance(tmp_path, capsys):
    def celsius(ohms):
        log = np.log(ohms)
        return 1 / (1.129148e-3 + 2.34125e-4 * log + 8.76741e-8 * log**3) - 273.15

    ohms, model = np.geomspace(340, 336_000, 400), tmp_path / "model.json"
    table = table_of(R=ohms, T=celsius(ohms) + NOISE / 30)
    engine.save(engine.train(table, curve="steinhart-hart"), model)
    assert main(["solve", str(model), "--value", "100", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    truth = optimize.brentq(lambda r: celsius(r) - 100, 340, 1e4)
    assert found["inputs"]["R"] == pytest.approx(truth, 1e-3)
    assert found["prediction"] == pytest.approx(100)
    assert found["input_range"]["R"][0] < truth < found["input_range"]["R"][1]


@pytest.mark.parametrize(
    "line, status, words",
    [
        ("--value -5e-1 --set a=0,b=0", 0, "c allowed by it"),
        ("--maximize --within a=-1:0 c=:0.5", 0, "0.5"),
        ("--maximize --set d=1", 2, "a, b, c"),
        ("--maximize --set a", 2, "NAME=VALUE"),
        ("--maximize --set a=1 a=2", 2, "twice"),
        ("--maximize --set a=", 2, "needs a number"),
        ("--maximize --set a=1 --within a=0:1", 2, "both"),
        ("--maximize --within a=1", 2, "not a range"),
        ("--maximize --within a=1:0", 2, "backwards"),
        ("--value x", 2, "not a number"),
        ("--value 1 --set a=0 b=0 c=0", 2, "nothing to solve"),
        ("--maximize --minimize", 2, "not allowed"),
    ],
)
def test_the_commands_options(ridge, tmp_path, capsys, line, status, words):
    engine.save(ridge, tmp_path / "model.json")
    assert main(["solve", str(tmp_path / "model.json"), *line.split()]) == status
    assert words in capsys.readouterr()[bool(status)]


def test_the_strongest_concrete_is_a_plausible_mix(public_data):
    table = engine.read(public_data / "tables" / "concrete.csv")
    fitted = engine.train(table, layers="32:relu,16:relu", epochs=60)
    mix = engine.solve(fitted, maximize=True).solutions[0]
    masses = fitted.dataset.x[:, :7].sum(axis=1)  # of a cubic metre
    assert masses.min() < mix.point[:7].sum() < masses.max() and 75 < mix.prediction < 100


def test_contributions_are_the_shapley_values():
    fitted = network(a=A, b=B, kind=KIND, y=A * B + np.arange(400) % 2 * A)
    start, point = typical_point(fitted.model.encoding), np.array([0.8, -0.6, 0.0])
    point[2] = 1 - start[2]
    expected = np.zeros(3)
    for order in itertools.permutations(range(3)):
        now = start.copy()
        for i in order:
            before = at(fitted, *now[:2], 1 - now[2], now[2])
            now[i] = point[i]
            expected[i] += (at(fitted, *now[:2], 1 - now[2], now[2]) - before) / math.factorial(3)
    explanation = explain(fitted.model, point)
    assert explanation.exact and explanation.contributions[:, 0] == pytest.approx(expected)
    assert not explain(fitted.model, start).contributions.any()


def test_sampled_contributions_add_up_and_are_near_the_exact_ones(monkeypatch):
    x = np.random.default_rng(0).normal(size=(14, 400))
    table = table_of(**{f"x{i}": one for i, one in enumerate(x)}, y=x[:3].prod(0) + x.sum(0))
    model, point = engine.train(table, layers="16:tanh", epochs=50).model, 1.5 * x[:, 0]
    sampled = explain(model, point)
    total = sampled.baseline + sampled.contributions.sum(axis=0)
    assert not sampled.exact and total == pytest.approx(model.predict(point[None])[0])
    monkeypatch.setattr("engine.analysis.explanations.EXACT", 14)
    assert sampled.contributions == pytest.approx(explain(model, point).contributions, abs=0.03)


def test_predictions_flag_unusual_rows_and_count_the_labels_held(ridge):
    a, b, y = [0.9, 0.9, 5.0], [0.9, -0.9, 5.0], [0.9, 0.0, 5.0]
    prediction = engine.predict(ridge, table_of(a=a, b=b, c=[0, 0, 0], y=y))
    assert [(flag.rows.tolist(), str(flag.reason)[:8]) for flag in prediction.flags] == [
        ([False, False, True], "a, b out"),
        ([False, True, False], "a combin"),
    ]
    assert "held 2 of 3 labels" in str(prediction.notes[-1])
    assert "unlike" in str(predict_row(ridge, {"a": "0.9", "b": "-0.9", "c": "0"}).flags[0].reason)


def test_an_undefined_row_gets_no_prediction_and_the_reason():
    table = table_of(x=A + 2, y=np.log(A + 2))
    formula = engine.train(table, function="k*log(x)")
    for text in ("-1", "0"):
        prediction = predict_row(formula, {"x": text})
        (flag,) = prediction.flags
        assert np.isnan(prediction.values).all() and "formula is undefined" in str(flag.reason)
    computed = engine.train(table, columns={"ln": "log(x)"}, layers="4:tanh", epochs=5)
    prediction = engine.predict(computed, table_of(x=[2, 0, -1]))
    (flag,) = prediction.flags
    assert np.isnan(prediction.values[:, 0]).tolist() == flag.rows.tolist() == [False, True, True]
    assert "ln is undefined" in str(flag.reason)
