"""Formulas, computed columns, weights and cross-validation, from the command line."""

import json
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest

from engine import api
from engine.cli import main
from engine.session import data_edits, opening
from engine.session.project import DataSource
from engine.session.session import Session
from engine.storage.project_file import load_project, save_project

RANDOM = np.random.default_rng(0)
T = np.linspace(0.5, 40, 60)
SD = 0.2 + T / 20
Y = 50 * np.exp(-0.1 * T) + 3 + SD * RANDOM.standard_normal(60)


@pytest.fixture
def fitscope(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.savetxt("d.csv", np.c_[T, SD, Y], delimiter=",", header="t,sd,y", comments="")
    Path("new.csv").write_text("t\n2\n30\n")

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line else out + err

    return run


@pytest.mark.parametrize("weighted", [False, True])
def test_a_formula_agrees_with_scipy(fitscope, weighted):
    from scipy.optimize import curve_fit

    def decay(t, a, k, c):
        return a * np.exp(-k * t) + c

    values, covariance = curve_fit(decay, T, Y, (50, 0.1, 3), SD if weighted else None)
    sigma = "--sigma sd" if weighted else ""
    got = fitscope(f"train d.csv --function 'a*exp(-k*t) + c' {sigma} --out m.json --json")
    found = [got["coefficients"][name] for name in "akc"]
    assert [one["value"] for one in found] == pytest.approx(values, rel=1e-5)
    errors = np.sqrt(covariance.diagonal())
    assert [one["standard_error"] for one in found] == pytest.approx(errors, rel=1e-3)
    assert (got["function"], got["train"]["rows"]) == ("a*exp(-k*t) + c", 60)
    assert got["validation"] == got["cross_validation"] and got["validation"]["rows"] == 60
    assert "y_lower" in fitscope("predict m.json new.csv")
    fitscope("export m.json report.html")
    page = Path("report.html").read_text("utf-8")
    assert "Standard error" in page and "RMSE, held out" not in page


def test_parameters_can_be_fixed_bounded_and_started(fitscope):
    options = "--fix c=0 --bounds k=:0.05 --initial a=1,k=0.01 --validation 0"
    got = fitscope(f"train d.csv --function 'a*exp(-k*t) + c' {options} --out m.json --json")
    a, k, c = (got["coefficients"][name]["value"] for name in "akc")
    basis = np.exp(-0.05 * T)
    assert (a, k, c) == pytest.approx((basis @ Y / (basis @ basis), 0.05, 0), rel=1e-5)
    assert got["validation"] is None


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--function 'a*exp(-k*t'", "("),
        ("--function 'a*log(t - 5)'", "line 2"),
        ("--curve nothing", "decay"),
        ("--fix c=0", "either a function"),
        ("--curve decay --layers 3:tanh", "not both"),
        ("--curve decay --inputs t --bounds k=1", "cannot read"),
        ("--column 'u=log(t - 5)'", "line 2"),
        ("--column 't=2*sd'", "already has"),
        ("--column 'u=2*y' --inputs u", "from the target"),
    ],
)
def test_bad_options_are_refused(fitscope, options, words):
    assert words in fitscope(f"train d.csv {options} --out m.json", 2)
    assert not Path("m.json").exists()


def test_any_network_can_be_cross_validated(fitscope):
    got = fitscope("train d.csv --layers none --optimizer lm --folds 60 --out m.json --json")
    x = np.c_[T, np.ones(60)]
    hat = x @ np.linalg.pinv(x)
    left_out = (Y - hat @ Y) / (1 - hat.diagonal())
    assert got["cross_validation"]["rmse"] == pytest.approx(np.sqrt(np.mean(left_out**2)))
    assert got["validation"]["rows"] == 12


def test_a_computed_input_is_carried_into_predictions_and_exports(fitscope):
    columns = "--column 'u=t/10' --column 'v=exp(-u)' --inputs v --validation 0"
    fitscope(f"train d.csv {columns} --layers none --optimizer lm --out m.json")
    wanted = np.polyval(np.polyfit(np.exp(-T / 10), Y, 1), np.exp(-np.array([2, 30]) / 10))
    model = api.load("m.json")
    assert api.predict(model, api.read("new.csv")).values[:, 0] == pytest.approx(wanted)
    assert f"{wanted[0]:.4f}"[:-1] in fitscope("predict m.json --row t=2")
    fitscope("export m.json exported.py")
    assert runpy.run_path("exported.py")["predict"]([[2], [30]])[:, 0] == pytest.approx(wanted)
    further = fitscope("train d.csv --start m.json --out n.json --json")
    assert further["train"]["rmse"] == pytest.approx(model.summary.scores.train.rmse)


def test_a_computed_target_and_the_row_number(fitscope):
    columns = "--column 'twice=2*t' --column n=row --target twice --inputs n --validation 0"
    fitscope(f"train d.csv {columns} --layers none --optimizer lm --out m.json")
    prediction = api.predict(api.load("m.json"), api.read("d.csv"))
    assert prediction.values[:, 0] == pytest.approx(2 * T) and prediction.score.rmse < 1e-9


def test_a_named_curve_takes_a_computed_x(fitscope):
    got = fitscope(
        "train d.csv --column 'u=exp(-t/10)' --inputs u --curve line --out m.json --json"
    )
    values = sorted(one["value"] for one in got["coefficients"].values())
    assert values == pytest.approx(sorted(np.polyfit(np.exp(-T / 10), Y, 1)))


def test_a_project_keeps_its_computed_columns_and_undo_takes_one_away(fitscope):
    session = Session(*opening.new_project(DataSource(api.read("d.csv"))))
    data_edits.add_column(session, "t²", "t^2", as_input=True)
    save_project(session.project(), Path("p.fitscope"))
    again = Session(load_project(Path("p.fitscope")))
    assert again.dataset.encoding.input_names == ["t", "t²"]
    assert again.source.table.columns[-1].formula == "t^2"
    session.undo()
    assert len(session.source.table.columns) == 3
