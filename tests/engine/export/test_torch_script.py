"""The training script is run, and compared with FitScope's own training."""

import csv
import runpy
import sys
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs

import engine
from engine.data.examples import default_example, generate
from engine.data.reading import read
from engine.data.table import spell
from engine.export import FORMATS, export, preview, script_reader
from engine.models.fitted import Stage
from engine.models.initializers import INITIALIZATIONS
from engine.models.model import Model
from engine.settings import FULL_BATCH, DataSettings, TrainingSettings
from engine.storage.model_file import model_from_bytes
from engine.text import UserError
from engine.training.optimizers import OPTIMIZERS
from engine.training.state import State, initial_state
from engine.training.trainer import Trainer
from tests.engine.export.cases import (
    assert_agrees,
    case,
    decay_columns,
    every_case,
    formula_model,
    library,
    probes,
    trained,
)

READER = f"fitscope.{script_reader.__name__}"
FORMULA = "max(0.9*(label - prediction), 0) + ln(cosh(prediction - label)) * sqrt(2 + sin(pi))^2"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a result's script as a program, and return its names and its final network."""
    torch = library("torch")
    torch.set_num_threads(1)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, READER, None)

    def run(result, *arguments):
        export(result, tmp_path / "train.py", "torch")
        monkeypatch.setattr(sys, "argv", ["train.py", "--save", "weights.pt", *arguments])
        script = runpy.run_path("train.py", run_name="__main__")
        network = script["build_network"]()
        network.load_state_dict(torch.load("weights.pt"))
        return lambda x: script["predict"](network, x)

    return run


@pytest.fixture
def installed(run, monkeypatch):
    """The script finds FitScope."""
    monkeypatch.setitem(sys.modules, READER, script_reader)


def from_file(path, data, layers=((6, "tanh"),), training=None, updates=12):
    reading = read(path)
    return trained(reading.table, data, layers, training, updates)


def saved(table):
    cells = ([spell(v, c.kind, c.labels) for v in c.values.tolist()] for c in table.columns)
    with Path("data.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([range(len(table.columns)), *zip(*cells, strict=True)])
    return "data.csv"


def reopened(result):
    return model_from_bytes(FORMATS["json"].render(result))


def exported(result):
    """All that the two files hold, as text."""
    paths = export(result, Path("train.py"), "torch")
    arrays = np.load(paths[1], allow_pickle=False)
    return paths[0].read_text("utf-8") + str({key: one.tolist() for key, one in arrays.items()})


def submission():
    with Path("submission.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def curve(folder, cell="{:.4f}"):
    x = np.random.default_rng(1).uniform(-3, 3, 100)
    lines = [f"{cell.format(one)},{np.sin(2 * one) + 5:.4f}\n" for one in x]
    (folder / "curve.csv").write_text("x,y\n" + "".join(lines))
    return folder / "curve.csv"


def assert_same_steps(run, result, *arguments, epochs=5):
    """With all rows in one batch, nothing is left to chance."""
    model, training = result.model, result.summary.training
    trainer = Trainer(result.dataset, State(model.function, training, model.theta))
    trainer.advance(epochs)
    after = replace(result, model=Model(model.function, trainer.theta, model.encoding))
    predict = run(reopened(result), *arguments, "--from-trained", "--epochs", str(epochs))
    x = probes(result, gaps=False)
    assert np.abs(after.model.predict(x) - model.predict(x)).max() > 1e-3
    assert_agrees(after, x, predict(x), 1e-4)


def full_batch(**settings):
    return TrainingSettings(batch_size=FULL_BATCH, epochs=5, keep_best=False, **settings)


@every_case
def test_it_starts_from_the_trained_weights(name, run):
    result = case(name)
    x = probes(result)[:-1]
    predict = run(result, saved(result.dataset.table), "--from-trained", "--epochs", "0")
    assert_agrees(result, x, predict(x), 1e-4)


@pytest.mark.parametrize(
    "settings",
    [{"optimizer": key, "l2": 0.1} for key, one in OPTIMIZERS.items() if not one.second_order]
    + [{"loss": key, "optimizer": "sgd"} for key in ("half-mse", "mae", "huber")]
    + [{"loss": "custom", "formula": FORMULA, "optimizer": "sgd"}, {"schedule": "cosine"}]
    + [{"loss": "custom", "formula": "(y_pred - 2*y_true)^2", "optimizer": "sgd"}]
    + [{"optimizer": key, "l1": 0.05, "l2": 0.1} for key in ("sgd", "adamw")],
    ids=str,
)
def test_it_takes_the_same_steps(settings, run, tmp_path):
    data = DataSettings((1,), (0,), excluded=(3, 4, 50))
    assert_same_steps(
        run, from_file(curve(tmp_path), data, training=full_batch(**settings), updates=2)
    )


def test_it_repeats_a_series_with_dates_categories_and_gaps(run, tmp_path):
    random, lines = np.random.default_rng(2), ["exported by a logger", "when;load;mode;state"]
    for day in range(90, 0, -1):
        load = random.choice(
            [f"{random.normal():.3f}".replace(".", ","), "", "-200"], p=[0.8, 0.1, 0.1]
        )
        when = date(2024, 1, 1) + timedelta(day)
        mode, state = random.choice(["é", "b", "NA"]), random.choice(["on", "off"])
        lines.append(f"{when:%d.%m.%Y};{load};{mode};{state}")
    (tmp_path / "log.csv").write_text("\n".join([*lines, lines[-1]]), "utf-8")
    data = DataSettings((3,), (0, 1, 2), "classification", lags=2, missing_codes=((1, -200),))
    training = full_batch(loss="cross-entropy", optimizer="sgd", learning_rate=0.1)
    assert_same_steps(run, from_file(tmp_path / "log.csv", data, training=training, updates=2))


@pytest.mark.parametrize(
    "settings", [{"epochs": 150, "patience": 50}, {"optimizer": "lm", "epochs": 20}]
)
def test_it_learns_from_a_random_start(settings, run, tmp_path):
    training = TrainingSettings(learning_rate=0.03, **settings)
    result = from_file(curve(tmp_path), DataSettings((1,), (0,)), [(12, "tanh")], training, 1)
    x, y = result.dataset.x, result.dataset.y
    assert np.std(run(reopened(result))(x) - y) < 0.2 * y.std()


def test_it_stops_at_the_target_error(run, tmp_path):
    training = TrainingSettings(stop_at_rmse=0.5)
    result = from_file(curve(tmp_path), DataSettings((1,), (0,), validation=0), training=training)
    error = run(result, "--from-trained")(result.dataset.x) - result.dataset.y
    assert 0.4 < np.sqrt(np.mean(error**2)) <= 0.5


@pytest.mark.parametrize("cell", ["{:.2f} kg", '"1,00{:.0f}.5"'])
def test_cells_that_are_not_plain_are_read_by_fitscope(cell, run, tmp_path, monkeypatch):
    path = curve(tmp_path, cell)
    path.write_text(path.read_text().replace("00-", "01"))
    result = from_file(path, DataSettings((1,), (0,)), training=full_batch(), updates=2)
    with pytest.raises(SystemExit, match="take FitScope"):
        run(result)
    monkeypatch.setitem(sys.modules, READER, script_reader)
    assert_same_steps(run, result)


def test_a_computed_target_is_worked_out_by_fitscope(run, installed, tmp_path):
    table = engine.read(curve(tmp_path))
    column = {"twice": f"2 * `{table.title(1)}` + row"}
    result = engine.train(table, columns=column, target="twice", inputs=[table.title(0)], epochs=2)
    assert np.isfinite(run(result)([[0.5]])).all()  # it runs only on the same numbers


def test_other_data_is_refused(run, tmp_path):
    result = from_file(curve(tmp_path), DataSettings((1,), (0,)))
    curve(tmp_path, "{:.3f}")
    with pytest.raises(SystemExit, match="not the"):
        run(result)


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ({"weights": 2}, {}),
        ({"sigma": 2}, {"loss": "huber"}),
        ({"sigma": 2, "log": (0, 1)}, {"loss": "custom", "formula": FORMULA}),
        ({"weights": 2, "task": "classification", "targets": (3,)}, {"loss": "cross-entropy"}),
    ],
    ids=str,
)
def test_it_weighs_the_rows(data, settings, run, tmp_path):
    x, w = np.random.default_rng(3).uniform(0.2, 3, (2, 100))
    lines = [f"{a:.3f},{a**2:.3f},{b:.3f},{'uv'[int(a > b)]}" for a, b in zip(x, w, strict=True)]
    (tmp_path / "w.csv").write_text("\n".join(["x,y,w,kind", *lines]))
    data = DataSettings(**{"targets": (1,), "inputs": (0,)} | data)
    training = full_batch(optimizer="sgd", **settings)
    assert_same_steps(run, from_file(tmp_path / "w.csv", data, training=training, updates=2))


def test_it_trains_a_formula_within_its_bounds(run):
    columns, limits = decay_columns(np.random.default_rng(0)), {"a": (0, 1.03)}
    result = formula_model(
        columns, "a*exp(-k*t) + c*d", full_batch(), 1, bounds=limits, fixed={"d": 0.5}
    )
    assert_same_steps(run, result, saved(result.dataset.table))


def test_it_fits_a_formula_that_has_no_slope_in_one_row(run):
    t, y = decay_columns(np.random.default_rng(0))
    columns = replace(t, values=np.r_[0, t.values[1:]]), replace(y, values=5 - y.values)
    result = formula_model(columns, "a/(1 + (k/t)^2) + c", TrainingSettings(optimizer="lm"), 30)
    x = probes(result, gaps=False)
    assert_agrees(result, x, run(result, saved(result.dataset.table), "--epochs", "9")(x), 1e-2)


def test_only_a_generated_example_goes_with_the_script(run, tmp_path):
    table = generate(default_example("surface"))
    result = trained(table, DataSettings((2,), (0,)), [(3, "tanh")])
    x, text = probes(result), exported(result)
    assert_agrees(result, x, run(result, "--from-trained", "--epochs", "0")(x), 1e-4)
    assert [str(column.values[5]) in text for column in table.columns] == [True, False, True]
    for own in replace(table, digest="0" * 64), replace(table, name="Drawn points"):
        text = exported(trained(own, DataSettings((2,), (0,)), []))
        assert str(table.columns[0].values[5]) not in text


def test_settings_that_did_not_make_the_model_are_not_said_to_have():
    result = case("linear")
    assert "not how the model was made" not in preview(result, "torch")
    earlier = Stage(0, "none", TrainingSettings(learning_rate=0.5))
    summary = structs.replace(result.summary, stages=(earlier, *result.summary.stages))
    assert "not how the model was made" in preview(replace(result, summary=summary), "torch")


def test_it_bridges_the_blanks_of_several_series(run, tmp_path):
    random, lines = np.random.default_rng(3), ["sensor,date,kind,y"]
    for day in range(70):
        for sensor in "AB":
            y = random.choice([f"{5 * (day % 7) + random.normal():.3f}", ""], p=[0.9, 0.1])
            when, kind = date(2024, 1, 1) + timedelta(day), "rest" if day % 7 > 4 else "work"
            lines += [f"{sensor},{when},{kind},{y}"] * (random.random() < 0.95)
    (tmp_path / "log.csv").write_text("\n".join(lines))
    data = DataSettings((3,), (2,), lags=3, known=(2,), excluded=(50,))
    training = full_batch(optimizer="sgd", learning_rate=0.1)
    assert_same_steps(run, from_file(tmp_path / "log.csv", data, training=training, updates=2))


AS_TRAINED = "--from-trained", "--epochs", "0"


def test_the_homework_is_short_and_gives_a_submission(run, public_data):
    data, test = (public_data / "tables" / f"covid.{part}.csv" for part in ("train", "test"))
    result = reopened(engine.train(engine.read(data), epochs=8, dropout=0.05))
    run(result, str(data), *AS_TRAINED, "--predict", str(test))
    header, *rows = submission()
    assert header == ["id", "tested_positive"] and [row[0] for row in rows[:2]] == ["0", "1"]
    wanted = engine.predict(result, engine.read(test)).values
    np.testing.assert_allclose(np.array(rows, float)[:, 1:], wanted, atol=1e-4)
    text = Path("train.py").read_text("utf-8")
    assert text.count("\n") <= 150 + 3  # for dropout
    assert "fitscope" not in text and "2701" not in text


@pytest.mark.parametrize("time", ["days", "workdays", "months", "steps", "none"])
@pytest.mark.parametrize(
    ("task", "inputs", "skipped"),
    [("regression", (), 4), ("regression", "load", 0), ("class", (), 4)],
)
def test_it_steps_several_series_on_through_a_test_file(time, task, inputs, skipped, run, tmp_path):
    days, random = np.datetime64("2024-01-01") + np.arange(120), np.random.default_rng(0)
    times = {"days": days, "workdays": days[np.is_busday(days)], "steps": np.arange(70) / 2}
    times |= {"months": np.datetime64("2000-01") + np.arange(70), "none": [""] * 70}
    header, lines = "t,sensor,load,y", []
    for step, when in enumerate(times[time][:70]):
        for sensor in "AB":
            y = np.sin(step) + random.normal() / 3
            cell = f"{y:.3f}" if task == "regression" else "up" if y > 0 else "down"
            lines.append(f"{when},{sensor},{random.normal():.3f},{cell if step < 62 else ''}")
    later = lines[120:] if time == "none" else lines[: 127 + skipped : -1] + lines[120:128]
    for name, rows in ("data", lines[:120]), ("test", later), ("both", lines[:120] + later):
        Path(f"{name}.csv").write_text("\n".join([header, *rows]))
    result = engine.train(engine.read("data.csv"), target="y", inputs=inputs, lags=3, epochs=9)
    run(reopened(result), *AS_TRAINED, "--predict", "test.csv")
    cells = [row[-1] for row in submission()[1:]]
    wanted = engine.predict(result, engine.read("both.csv")).values[120:, 0]
    if task == "regression":
        np.testing.assert_allclose(np.array(cells, float), wanted, atol=1e-4)
    else:
        assert cells == wanted.tolist()


def test_a_test_file_is_matched_by_names_that_may_repeat(run, tmp_path):
    a, b = np.random.default_rng(0).normal(size=(2, 60))
    lines = [
        f"{u - 2 * v:.3f},{u:.3f},{v:.3f},{'pq'[int(u > 0)]}" for u, v in zip(a, b, strict=True)
    ]
    (tmp_path / "d.csv").write_text("\n".join(["=y,n,n,kind", *lines]))
    rows = ["note,kind,n,n,ID", "a,p,1,2,007", 'b,q,NA,-1,"=1+1"', "c,new,0.5,,-3"]
    (tmp_path / "test.csv").write_text("\n".join(rows))
    result = from_file(tmp_path / "d.csv", DataSettings((0,), (1, 2, 3)))
    run(reopened(result), *AS_TRAINED, "--predict", "test.csv")
    ids, values = zip(*submission(), strict=True)
    assert ids == ("ID", "007", "'=1+1", "-3") and values[0] == "'=y"
    wanted = engine.predict(result, engine.read(tmp_path / "test.csv")).values[:, 0]
    np.testing.assert_allclose(np.array(values[1:], float), wanted, atol=1e-4)


@pytest.mark.parametrize("name", ["threshold", "classes", "hostile"])
def test_it_submits_the_classes_that_fitscope_predicts(name, run):
    result = case(name)
    run(result, path := saved(result.dataset.table), *AS_TRAINED, "--predict", path)
    wanted = engine.predict(result, result.dataset.table).values[:, 0]
    assert [row[-1].removeprefix("'") for row in submission()[1:]] == wanted.tolist()


def test_a_test_file_has_the_meaning_of_the_first(run, installed, tmp_path):
    result = from_file(curve(tmp_path, "{:.2f} kg"), DataSettings((1,), (0,)))
    (tmp_path / "test.csv").write_text("id,x\n01,1500 g\n02,-2 kg\n")
    run(result, *AS_TRAINED, "--predict", "test.csv")
    _, *rows = submission()
    assert [row[0] for row in rows] == ["01", "02"]
    assert_agrees(result, np.array([[1.5], [-2]]), [row[1:] for row in rows], 1e-4)


@pytest.mark.parametrize(
    ("content", "out", "words"),
    [
        ("z\n1", "submission.csv", "lacks the run's column 0"),
        ('x\n"$1,200"', "submission.csv", "1,200"),
        ("x\n1", "test.csv", "overwrite"),
        ("x\n1", "curve.csv", "overwrite"),
    ],
)
def test_a_wrong_submission_is_not_written(content, out, words, run, tmp_path):
    result = from_file(curve(tmp_path), DataSettings((1,), (0,)))
    Path("test.csv").write_text(content)
    before = {path: path.read_bytes() for path in tmp_path.glob("*.csv")}
    with pytest.raises(SystemExit, match=words):
        run(result, *AS_TRAINED, "--predict", "test.csv", "--out", out)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.csv")} == before


def test_dropout_costs_the_same_in_training_and_is_off_in_predictions(run, tmp_path):
    def error(predict):
        return np.std(predict(result.dataset.x) - result.dataset.y)

    errors = []
    for dropout in 0, 0.6:
        training = TrainingSettings(learning_rate=0.03, epochs=120, dropout=dropout)
        result = from_file(curve(tmp_path), DataSettings((1,), (0,)), [(16, "tanh")], training, 999)
        errors.append((error(result.predict), error(run(result))))
    (_, plain), (own, dropped) = errors
    assert dropped > 2 * plain and dropped == pytest.approx(own, rel=0.25)
    x = probes(result)
    assert_agrees(result, x, run(result, *AS_TRAINED)(x), 1e-4)


@pytest.mark.parametrize("rule", [rule for rule in INITIALIZATIONS if rule != "auto"])
def test_it_starts_by_the_same_rule(rule, run, tmp_path):
    training, layers = TrainingSettings(initialization=rule), [(90, "tanh"), (30, "tanh")]
    result = from_file(curve(tmp_path), DataSettings((1,), (0,)), layers, training, 1)
    run(result, "--epochs", "0")
    state = library("torch").load("weights.pt")
    own = initial_state(result.dataset, result.model.function, training).theta[180 : 180 + 91 * 30]
    assert float(state["2.weight"].std()) == pytest.approx(own.std(), rel=0.08)
    assert not state["2.bias"].any()


@pytest.mark.parametrize("blocked", ["train.py", "train.weights.npz"])
def test_both_files_are_written_or_neither(blocked, tmp_path):
    data = curve(tmp_path)
    result, (other,) = (
        from_file(data, DataSettings((1,), (0,))),
        {"train.py", "train.weights.npz"} - {blocked},
    )
    (tmp_path / other).write_text("earlier")
    (tmp_path / blocked).mkdir()
    with pytest.raises(UserError, match="not a file"):
        export(result, tmp_path / "train.py", "torch")
    (tmp_path / blocked).rmdir()
    data.rename(tmp_path / blocked)
    with pytest.raises(UserError, match="holds the model's data"):
        export(result, tmp_path / "train.py", "torch")
    assert (tmp_path / other).read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2
