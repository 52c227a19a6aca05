import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.cli import main

ROOT = Path(__file__).parents[3]


@pytest.fixture
def fitscope(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder that holds data.csv, and returns its status and two outputs."""
    monkeypatch.chdir(tmp_path)
    x, noise = np.random.default_rng(0).normal(size=(2, 150))
    rows = [
        f"{i:04},{a},{'ns'[i % 2]},{a * a + i % 2 + e / 20}"
        for i, (a, e) in enumerate(zip(x, noise, strict=True))
    ]
    Path("data.csv").write_text("\n".join(["id,x,site,y", *rows]))

    def run(line, *more):
        return main([*map(str, line.split()), *map(str, more)]), *capsys.readouterr()

    return run


def rows_of(path):
    return list(csv.reader(Path(path).read_text("utf-8").splitlines()))


def test_inspect(fitscope):
    report = json.loads(fitscope("inspect data.csv --json")[1])
    assert report["rows"] == 150
    assert [(c["name"], c["kind"], c["count"]) for c in report["columns"]][2] == (
        "site",
        "category",
        150,
    )
    assert report["columns"][0]["mean"] == 74.5
    assert "150 rows" in fitscope("inspect data.csv")[1]


def test_train_predict_and_export_agree(fitscope):
    status, out, err = fitscope("train data.csv --layers 12:tanh --epochs 300 --out m.json --json")
    report = json.loads(out)
    assert (status, report["task"], report["parameters"]) == (0, "regression", 61)
    assert report["validation"]["r2"] > 0.95 and report["updates"] == 4 * report["epochs"]
    assert "“id” is left out" in err
    fitscope("predict m.json data.csv --out p.csv")
    fitscope("export m.json m.npz")
    header, *rows = rows_of("p.csv")
    assert header == ["id", "x", "site", "y", "y_predicted", "y_lower", "y_upper"]
    assert rows[7][0] == "0007"
    weights = np.load("m.npz")
    for _, x, site, _, predicted, *_ in rows:
        hidden = np.tanh(weights["W1"] @ [float(x), site == "n", site == "s"] + weights["b1"])
        assert (weights["W2"] @ hidden + weights["b2"])[0] == pytest.approx(float(predicted))


def test_a_second_file_is_matched_by_name_and_flagged(fitscope):
    fitscope("train data.csv --epochs 50 --out m.json")
    Path("new.csv").write_text("site,note,x\nn,=1+1,0.5\nmars,@home,0.5\ns,c,99\ns,d,\n")
    _, _, err = fitscope("predict m.json new.csv --out p.csv --keep note --name guess")
    rows = rows_of("p.csv")
    assert [row[0] for row in rows] == ["note", "'=1+1", "'@home", "c", "d"]
    assert rows[0] == ["note", "guess"]
    assert "(line 3): a category of site unseen" in err
    assert "(line 4): x outside the training range" in err
    assert "(line 5): x missing" in err
    typed = fitscope("predict m.json --row x=0.5 site=n --flags")[1].splitlines()[1]
    assert float(typed.split(",")[2]) == pytest.approx(float(rows[1][1]))


def test_classes_and_several_targets(fitscope):
    report = json.loads(fitscope("train data.csv --target site --out m.json --json")[1])
    assert report["validation"]["accuracy"] > 0.9
    assert fitscope("predict m.json data.csv --keep id")[1].startswith(
        "id,site_predicted,p_n,p_s\n"
    )
    fitscope("train data.csv --target x,y --epochs 5 --validation 0 --out m.json")
    assert fitscope("predict m.json data.csv --keep id")[1].startswith(
        "id,x_predicted,y_predicted\n"
    )


def test_a_series_forecasts_the_row_without_a_target(fitscope):
    days = [
        f"{np.datetime64('2024-01-01') + np.timedelta64(day, 'D')},{[5, 9, 7][day % 3]}"
        for day in range(90)
    ]
    Path("s.csv").write_text("\n".join(["date,y", "2024-03-31,", *days[::-1]]))
    fitscope("train s.csv --lags 3 --out m.json")
    fitscope("predict m.json s.csv --out p.csv")
    rows = rows_of("p.csv")
    assert float(rows[1][2]) == pytest.approx(5, abs=0.05)
    assert [row[2] for row in rows[-3:]] == ["", "", ""]


def test_a_model_trains_further(fitscope):
    first = json.loads(fitscope("train data.csv --epochs 3 --out a.json --json")[1])
    same = json.loads(fitscope("train data.csv --start a.json --epochs 0 --out b.json --json")[1])
    more = json.loads(fitscope("train data.csv --start a.json --epochs 99 --out b.json --json")[1])
    assert same["validation"] == first["validation"]
    assert more["validation"]["rmse"] < first["validation"]["rmse"] / 2


def test_fit(fitscope):
    report = json.loads(fitscope("fit data.csv --seconds 2 --validation 0 --out m.json --json")[1])
    assert report["validation"] is None and report["train"]["r2"] > 0.95
    fitscope("export m.json report.html")
    fitscope("export m.json train.py --format torch")
    page = Path("report.html").read_text("utf-8")
    assert "Auto fit" in page and "Learning rate" not in page
    assert "--no-from-trained" in Path("train.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train missing.csv --out m.json", "Cannot read missing.csv: "),
        ("train empty.csv --out m.json", "no rows"),
        ("train data.csv --out nowhere/m.json", "Cannot write"),
        ("train data.csv --out data.csv", "overwritten"),
        ("train data.csv --out m.json --target z", "no column named “z”"),
        ("train data.csv --out m.json --layers 8:swish", "not an activation"),
        ("train data.csv --out m.json --layers lots", "does not describe layers"),
        ("train data.csv --out m.json --layers 99999:relu", "between 1 and 4,096"),
        ("train data.csv --out m.json --learning-rate nan", "learning rate"),
        ("train data.csv --out m.json --loss cross-entropy", "does not suit"),
        ("train data.csv --out m.json --validation 1", "held-out fraction"),
        ("train data.csv --out m.json --batch-size 0", "--batch-size"),
        ("train data.csv --out m.json --formula log(prediction-99)", "not a finite number"),
        ("train data.csv", "--out"),
        ("train data.csv --out m.fitscope", "End the name in .json"),
        ("train data.csv --out m.json --loss mae --formula label-prediction", "not both"),
        ("train data.csv --out m.json --target site --stop-at-rmse 1", "no RMSE"),
        ("fit data.csv --out m.onnx", "End the name in .json"),
        ("train data.csv --out m.json --group site --split last", "one way to hold rows out"),
        ("predict data.csv data.csv --out m.json", "data.csv"),
    ],
)
def test_bad_input_gives_one_message_and_no_file(fitscope, line, words):
    Path("empty.csv").touch()
    status, out, err = fitscope(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert words in err
    assert sorted(path.name for path in Path().iterdir()) == ["data.csv", "empty.csv"]


def test_a_network_too_large_for_memory_is_refused(fitscope, monkeypatch):
    import psutil

    small = psutil.virtual_memory()._replace(available=10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: small)
    status, _, err = fitscope("train data.csv --out m.json --layers 4096,4096,4096")
    assert status == 2 and "GB of memory" in err


def test_divergence_exits_with_one(fitscope):
    status, _, err = fitscope("train data.csv --optimizer sgd --learning-rate 99 --out m.json")
    assert status == 1 and "smaller rate" in err
    assert not Path("m.json").exists()


def test_commands_never_import_qt(fitscope):
    command = [
        sys.executable,
        "-X",
        "importtime",
        ROOT / "main.py",
        "train",
        "data.csv",
        "--out",
        "m",
    ]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"numpy" in imports and b"PySide6" not in imports


def test_every_public_table_trains(fitscope, public_data):
    for path in sorted(public_data.glob("[nt]*/*")):
        if path.suffix != ".json":
            assert fitscope("train --epochs 2 --out m.json", path)[0] == 0, path


def test_a_week_of_previous_days_beats_one(fitscope, public_data):
    path = public_data / "tables" / "cta_daily_ridership.csv"
    one, week = (
        json.loads(fitscope(f"train --lags {n} --out m.json --json", path)[1])["validation"]
        for n in (1, 7)
    )
    assert one["rows"] == week["rows"] and week["rmse"] < 0.7 * one["rmse"]


def write_table(name, header, rows):
    Path(name).write_text("\n".join([header, *rows]), "utf-8")


def answers(output):
    return [float(row[-1]) for row in list(csv.reader(output.splitlines()))[1:]]


@pytest.mark.parametrize(
    ("labels", "later", "expected"),
    [
        (["01", "02", "A"], ["02", "01", "2"], [1, 0, 1]),
        (["1.0", "2.50", "more"], ["2.50", "1.0"], [1, 0]),
        (["1", "01", "A"], ["01", "1"], [1, 0]),
        (["1", "2", "3"], ["2.0", "03", "x", "y", "z"], [1, 2, 1, 1, 1]),
    ],
)
def test_categories_that_look_like_numbers_are_found(fitscope, labels, later, expected):
    write_table("a.csv", "c,y", [f"{labels[i % 3]},{i % 3}" for i in range(90)])
    write_table("b.csv", "c,note", [f"{label},n" for label in later])
    fitscope("train a.csv --categorical c --layers none --optimizer lm --validation 0 --out m.json")
    assert answers(fitscope("predict m.json b.csv --name y")[1]) == pytest.approx(
        expected, abs=1e-6
    )


def test_a_number_that_could_be_either_of_two_labels_is_flagged(fitscope):
    write_table("a.csv", "v,y", [f"{['1.1', '1.10', 'beta'][i % 3]},{i % 3}" for i in range(90)])
    write_table("b.csv", "v,note", ["1.10,n", "1.100,n"])
    fitscope("train a.csv --epochs 1 --out m.json")
    assert "1 row (line 3): a category of v unseen" in fitscope("predict m.json b.csv")[2]


def test_a_target_named_as_categorical_is_classified(fitscope):
    write_table("a.csv", "x,y", [f"{i / 7},{10 * (i // 30)}" for i in range(90)])
    report = json.loads(fitscope("train a.csv --categorical y --out m.json --json")[1])
    assert report["task"] == "classification"
    assert fitscope("predict m.json --row x=12.5")[1].splitlines()[1].startswith("12.5,20,")


def test_another_unit_is_refused(fitscope):
    write_table("a.csv", "mass,y", [f"{i + 10} kg,{2 * i}" for i in range(40)])
    write_table("b.csv", "mass,note", ["20 lb,n", "30 lb,n"])
    fitscope("train a.csv --epochs 1 --out m.json")
    assert "trained on numbers in kg" in fitscope("predict m.json b.csv")[2]
    assert fitscope("predict m.json a.csv")[0] == 0


def test_training_further_keeps_the_missing_values_and_the_split(fitscope):
    rows = [f"{i / 7},{-200 if i % 9 == 0 else i}" for i in range(90)]
    write_table("a.csv", "x,y", rows)
    write_table("b.csv", "x,y", rows[1:])
    line = "train a.csv --missing=-200 --last-line 80 --epochs 9 --out m.json --json"
    first = json.loads(fitscope(line)[1])
    _, out, err = fitscope("train a.csv --start m.json --epochs 0 --out n.json --json")
    assert json.loads(out)["validation"] == first["validation"] and "flatter" not in err
    _, _, err = fitscope("train b.csv --start m.json --epochs 0 --out n.json")
    assert "no target: 9 rows" in err and "flatter" in err


def test_a_series_with_gaps_says_so(fitscope):
    days = [
        f"{np.datetime64('2024-01-01') + np.timedelta64(day, 'D')},{day % 7}" for day in range(90)
    ]
    write_table("whole.csv", "date,y", days)
    write_table("gaps.csv", "date,y", days[:30] + days[40:])
    assert "Bridged" not in fitscope("train whole.csv --lags 2 --epochs 1 --out m.json")[2]
    assert (
        "10 steps without a value" in fitscope("train gaps.csv --lags 2 --epochs 1 --out m.json")[2]
    )


def test_a_typed_label_may_hold_an_equals_sign(fitscope):
    write_table("a.csv", "pay,y", [f"{['<=50K', 'more'][i % 2]},{i % 2}" for i in range(40)])
    fitscope("train a.csv --task regression --layers none --optimizer lm --out m.json")
    assert answers(fitscope("predict m.json --name y --row pay=<=50K")[1]) == pytest.approx([0])


def test_a_renamed_copy_of_the_data_is_not_overwritten(fitscope):
    fitscope("train data.csv --epochs 1 --out m.json")
    Path("data.csv").rename("old.csv")
    assert "overwritten" in fitscope("export m.json old.csv")[2]


def test_printed_predictions_are_utf8_on_any_console(fitscope):
    write_table("a.csv", "x,y", [f"{i / 7},{'冷热'[i // 20]}" for i in range(40)])
    fitscope("train a.csv --epochs 1 --out m.json")
    command = [sys.executable, ROOT / "main.py", "predict", "m.json", "a.csv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "p_热" in subprocess.run(command, capture_output=True, env=environment).stdout.decode()


def test_a_closed_pipe_ends_without_a_traceback(fitscope):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, ROOT / "main.py", "inspect", "data.csv"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode in (2, 141) and b"Error" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always Unicode")
def test_a_file_name_that_is_not_utf8_can_be_reported(fitscope):
    path = Path("data.csv").rename(os.fsdecode(b"caf\xe9.csv"))
    fitscope("train --epochs 1 --out m.json", path)
    assert json.loads(Path("m.json").read_bytes())["summary"]["origin"]["name"] == "caf\ufffd.csv"


def test_printed_predictions_that_are_cut_short_are_an_error(fitscope):
    resource = pytest.importorskip("resource")
    fitscope("train data.csv --epochs 1 --out m.json")
    with Path("p.csv").open("wb") as output:
        done = subprocess.run(
            [sys.executable, "-uB", ROOT / "main.py", "predict", "m.json", "data.csv"],
            stdout=output,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
