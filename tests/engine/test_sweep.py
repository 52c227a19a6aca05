import json

import numpy as np
import psutil
import pytest

from engine import api
from engine.analysis.cross_validation import folds_of
from engine.analysis.sweep import Ranking, Sweep
from engine.api import sweeps
from engine.cli import main
from engine.models.metrics import score
from engine.text import UserError
from engine.training import side_by_side
from tests.made import table_of, wavy


def assert_as_alone(table, vary, **options):
    result = api.sweep(table, vary, **options)
    for run in result.runs:
        if run.diverged:
            with pytest.raises(api.Diverged):
                api.train(table, **options | run.settings)
            continue
        alone, own = api.train(table, **options | run.settings), run.fitted
        assert own.model.theta == pytest.approx(alone.model.theta, abs=1e-3)
        assert (own.summary.updates, str(own.verdict)) == (
            alone.summary.updates,
            str(alone.verdict),
        )
        assert own.summary.training == alone.summary.training
        assert own.curves.batches == pytest.approx(alone.curves.batches, rel=5e-3)
        assert own.curves.points == pytest.approx(alone.curves.points, rel=5e-3, nan_ok=True)
        if "folds" in options:
            assert run.cross_validation.error == pytest.approx(
                alone.summary.estimate.score.error, rel=2e-3
            )
    return result


@pytest.mark.parametrize(
    "vary",
    [
        {"learning_rate": [0.003, 0.02], "l2": [0, 0.01], "schedule": ["constant", "cosine"]},
        {"l1": [0, 0.001], "dropout": [0, 0.2]},
        {"batch_size": [7, "full"], "seed": [1, 2]},
        {"optimizer": ["momentum", "adamw", "lm"], "initialization": ["auto", "xavier"]},
        {"loss": ["half-mse", "huber"], "epochs": [3, 12]},
        {"formula": ["(label-prediction)^2/900"], "seed": [0, 1]},
        {"layers": ["none", "3:tanh,3:gelu"], "keep_best": [True, False]},
    ],
    ids=lambda vary: "-".join(vary),
)
def test_each_run_and_its_folds_are_as_if_trained_alone(vary):
    fixed = {"epochs": 12, "layers": "5:tanh"}
    assert_as_alone(wavy(170), vary, folds=3, **{k: v for k, v in fixed.items() if k not in vary})


def test_runs_stop_by_the_same_rules_as_alone():
    vary = {"learning_rate": [0.01, 0.2, 30], "stop_at_rmse": [0, 22]}
    result = assert_as_alone(wavy(170), vary, optimizer="sgd", patience=3, epochs=40, folds=2)
    verdicts = " ".join(str(run.fitted.verdict) for run in result.runs)
    for words in "Finished 40", "target error", "not improved", "weights, from epoch", "diverged":
        assert words in verdicts
    assert not result.best.diverged


def test_classes_and_weighted_rows_on_several_threads(monkeypatch):
    monkeypatch.setattr(side_by_side, "THREAD_WORK", 1)
    a, b, w = np.random.default_rng(0).random((3, 170))
    table = table_of(a=a, b=b, w=w, kind=["in" if one else "out" for one in a + b > 1])
    assert_as_alone(table, {"seed": range(4)}, weights="w", epochs=8, folds=3)


def test_formulas_are_ranked_by_cross_validation():
    x = np.linspace(0, 4, 30)
    table = table_of(x=x, y=3 * np.exp(-x) + np.random.default_rng(0).normal(0, 0.02, 30))
    result = api.sweep(table, {"function": ["a*x + b", "a*exp(-k*x)"]})
    assert result.best is result.runs[1] and not result.ranking.level
    assert result.best.fitted.summary.scores.validation.rmse == pytest.approx(0.02, rel=0.4)


def test_a_formula_that_hardly_trains_does_not_keep_what_it_knew_of_every_row():
    options = {"function": "p*a^3 + q*a^2 + r*a + s*b + t", "epochs": 2, "learning_rate": 1e-9}
    runs = api.sweep(table := wavy(20), {"optimizer": ["lm", "adam"]}, **options).runs
    a, b, y = (column.values for column in table.columns)
    x, errors = np.column_stack([(a - 50) ** 3, (a - 50) ** 2, a, b, a**0]), []
    for fold in folds_of(runs[0].fitted.dataset, 5):
        errors += [
            *(x[fold.test] @ np.linalg.lstsq(x[fold.train], y[fold.train])[0] - y[fold.test])
        ]
    for run in runs:
        assert run.cross_validation.rmse == pytest.approx(np.sqrt(np.mean(np.square(errors))), 1e-3)


def test_the_luck_of_the_best_is_allowed_for():
    """All the runs have an RMSE of 1 on fresh rows, so the best only looks better."""
    random, label = np.random.default_rng(0), np.zeros((120, 1))
    rankings = [
        Ranking(
            {
                i: score(random.normal(size=(120, 1)), label, "regression", parts=True)
                for i in range(16)
            }
        )
        for _ in range(10)
    ]
    assert np.mean([one.score.rmse for one in rankings]) < 0.9
    assert np.mean([one.expected for one in rankings]) == pytest.approx(1, abs=0.04)
    assert "partly lucky" in str(rankings[0].verdict)


@pytest.fixture
def command(tmp_path, capsys):
    file = tmp_path / "data.csv"
    columns = np.transpose([column.values for column in wavy().columns])
    np.savetxt(file, columns, delimiter=",", header="a,b,y", comments="")

    def command(line, name="sweep"):
        return main([name, str(file), "--epochs", "5", *line.split()]), *capsys.readouterr()

    return command


def test_the_command_lists_the_runs_and_saves_the_best(command, tmp_path):
    line = f"--vary learning-rate=0.1,1e-4 --vary layers=4-3:tanh,none --out {tmp_path}/best.json"
    status, out, _ = command(f"{line} --json --folds 2")
    runs, best = (json.loads(out)[key] for key in ("runs", "best"))
    assert status == 0 and [run["layers"] for run in runs] == ["4:relu,3:tanh", "none"] * 2
    assert runs[3]["settings"] == {"learning_rate": 1e-4, "layers": "none"}
    assert best == np.argmin([run["cross_validation"]["rmse"] for run in runs])
    assert api.load(tmp_path / "best.json").summary.scores.train.rmse == runs[best]["train"]["rmse"]
    assert (
        json.loads(command(f"--json --out {tmp_path}/a.json", "train")[1]).keys() < runs[0].keys()
    )
    assert len(command(line)[1].splitlines()) == 5


@pytest.mark.skipif(not sweeps.CAN_FORK, reason="only Linux shares a sweep among processes")
@pytest.mark.parametrize("options", [{"layers": "3:tanh"}, {"function": "k*a + c"}], ids=str)
def test_processes_give_the_same_runs_and_none_is_left(monkeypatch, options):
    monkeypatch.setattr(sweeps, "cores", lambda: 3)
    vary = {"optimizer": ["lm", "adam"], "epochs": [2, 4]}
    one, many = (api.sweep(wavy(), vary, folds=2, processes=p, **options) for p in (False, True))
    assert [run.fitted.curves is None for run in many.runs].count(True) == 2
    for own, theirs in zip(one.runs, many.runs, strict=True):
        assert own.fitted.model.theta == pytest.approx(theirs.fitted.model.theta, abs=1e-4)
        assert own.cross_validation.rmse == pytest.approx(theirs.cross_validation.rmse, rel=1e-4)
        assert theirs.fitted.summary.margins == pytest.approx(own.fitted.summary.margins, rel=1e-2)
    children = psutil.Process().children()
    with pytest.raises(ZeroDivisionError):
        api.sweep(wavy(), {"seed": [0, 1]}, epochs=10**8, processes=True, progress=lambda _: 1 / 0)
    assert psutil.Process().children() == children


def test_the_shape_is_varied_by_its_parts(command):
    out = command("--layers 4,3 --vary depth=1,3 --vary width=2 --vary activation=sine --json")[1]
    assert [run["layers"] for run in json.loads(out)["runs"]] == ["2:sine", "2:sine,2:sine,2:sine"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--vary colour=1,2", "not a setting"),
        ("--vary l2", "SETTING=A,B"),
        ("--vary l2=", "some values"),
        ("--vary l2=0,much", "cannot be “much”"),
        ("--vary l2=0,nan", "must be between"),
        ("--vary l2=0,1 --l2 3", "both given and varied"),
        ("--vary l2=0,1 --folds 0", "number of folds"),
        ("--vary optimizer=adam,best", "not an optimiser"),
        ("--vary learning-rate=1,2 --optimizer lm", "no effect"),
        ("--vary width=2,3 --layers none", "no effect"),
        ("--vary width=2,3 --function k*a", "layers or a formula"),
        ("--vary l2=1,2,3,4,5,6,7,8,9,10,11 --folds 1000", "Try fewer values"),
    ],
)
def test_bad_input_is_refused_in_words(command, line, words):
    status, out, error = command(line)
    assert (status, out) == (2, "") and words in error


def test_a_huge_sweep_is_refused_before_it_is_listed():
    with pytest.raises(UserError, match="1,000,000,000 runs"):
        Sweep(dict.fromkeys(("seed", "epochs", "patience"), tuple(range(1000))))
