"""A model reads another file to the meaning that its own had, by every route."""

import csv
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from engine import api
from engine.cli import main

DAYS = [date(2023, 1, 1) + timedelta(9 * i) for i in range(40)]
CASES = {  # the cells of x and the labels in training; then other cells, and their predictions
    "percent": ([f"{i}%" for i in range(40)], range(40), ["20%", "0.5%"], [20, 0.5]),
    "suffix": (
        [f"{i + 1}.5K" for i in range(39)] + ["2M"],
        [*np.arange(39) + 1.5, 2000],
        ["3K", "500"],
        [3, 0.5],
    ),
    "prefix": ([f"{i / 10} V" for i in range(40)], range(40), ["500 mV", "900 mV"], [5, 9]),
    "boolean": (["true", "false"] * 20, [25, 5] * 20, ["FALSE", "True"], [5, 25]),
    "month first": (
        [f"{d:%m/%d/%Y}" for d in DAYS],
        range(0, 360, 9),
        ["03/05/2023", "11/03/2023"],
        [63, 306],
    ),
    "decimal comma": (
        [f"{i},25" for i in range(40)],
        np.arange(40) + 0.25,
        ["1,500", "2,250"],
        [1.5, 2.25],
    ),
    "minutes": (
        [f"{i}:30.5" for i in range(40)],
        np.arange(40) * 60 + 30.5,
        ["2:10", "3:00"],
        [130, 180],
    ),
}


def fitscope(line):
    return main(line.split())


def write(name, *rows):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def predictions():
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def train_line(cells, labels, name="x"):
    write("first.csv", (name, "y"), *zip(cells, labels, strict=True))
    assert not fitscope("train first.csv --target y --layers none --optimizer lm --out m.json")


@pytest.mark.parametrize("case", CASES)
def test_a_file_and_a_typed_row_mean_what_the_first_file_did(case):
    cells, labels, others, wanted = CASES[case]
    train_line(cells, labels)
    write("new.csv", ("id", "x"), *(("007", cell) for cell in others))
    assert not fitscope("predict m.json new.csv --out out.csv")
    assert [(row["id"], row["x"]) for row in predictions()] == [("007", cell) for cell in others]
    assert [float(row["y_predicted"]) for row in predictions()] == pytest.approx(wanted)
    assert not main(["predict", "m.json", "--row", f"x={others[0]}", "--out", "out.csv"])
    assert float(predictions()[0]["y_predicted"]) == pytest.approx(wanted[0])
    model = api.load("m.json")
    assert api.predict(model, api.read("new.csv", model)).values[:, 0] == pytest.approx(wanted)


def test_a_table_that_was_read_on_its_own_is_read_again():
    train_line(*CASES["prefix"][:2])
    write("new.csv", ("x",), ("500 mV",), ("900 mV",))
    prediction = api.predict(api.load("m.json"), api.read("new.csv"))
    assert prediction.values[:, 0] == pytest.approx([5, 9])


def test_a_workbook_gives_the_predictions_of_its_csv():
    train_line(*CASES["percent"][:2])
    book = openpyxl.Workbook()
    for row in (["x"], [0.2], [0.35]):
        book.active.append(row)
    book.active["A2"].number_format = book.active["A3"].number_format = "0%"
    book.save("new.xlsx")
    assert not fitscope("predict m.json new.xlsx --out out.csv")
    assert [float(row["y_predicted"]) for row in predictions()] == pytest.approx([20, 35])


def test_a_file_that_contradicts_the_model_is_refused(capsys):
    train_line(*CASES["prefix"][:2])
    write("new.csv", ("x",), ("5 kg",), ("9 kg",))
    assert fitscope("predict m.json new.csv --out out.csv") == 2
    assert "kg" in capsys.readouterr().err and not Path("out.csv").exists()


def test_a_file_with_labels_is_scored_and_keeps_its_cells(capsys):
    train_line(*CASES["percent"][:2])
    cells = [("10%", "13.0", "-1,200.50"), ("20%", "16", "-$3"), ("30%", "", "=1+1")]
    write("new.csv", ("x", "y", "note"), *cells)
    assert not fitscope("predict m.json new.csv --out out.csv")
    assert f"2 rows with a label: RMSE {12.5**0.5:.4g}, MAE 3.5" in capsys.readouterr().err
    kept = [(row["x"], row["y"], row["note"]) for row in predictions()]
    assert kept == [*cells[:2], ("30%", "", "'=1+1")]


@pytest.mark.parametrize("format", ["json", "html", "torch"])
def test_no_export_quotes_a_cell(format):
    rows = [(i / 3, i * i) for i in range(40)]
    write("first.csv", ("Patient: Secret Title",), ("x", "y"), *rows, ("Secret Cell", 5), *rows)
    api.save(api.train(api.read("first.csv"), epochs=1), "out", format)
    assert "Secret" not in Path("out").read_text("utf-8")


def test_a_second_file_has_the_encoding_that_the_first_was_given():
    Path("first.csv").write_text("Čas,y\n" + "".join(f"{i},{2 * i}\n" for i in range(40)), "cp852")
    Path("new.csv").write_text("Čas\n3\n", "cp852")
    assert not fitscope(
        "train first.csv --encoding cp852 --layers none --optimizer lm --out m.json"
    )
    assert not fitscope("predict m.json new.csv --out out.csv")
    assert float(predictions()[0]["y_predicted"]) == pytest.approx(6)


def train_named(name):
    train_line([i / 10 for i in range(40)], range(40), name)


@pytest.mark.parametrize(
    ("known", "other", "cell"),
    [
        ("U (V)", "U (mV)", "250"),
        ("U (V)", "U (mV)", "0.25 V"),
        ("R [kOhm]", "R [Ohm]", "250"),
        ("mass_kg", "mass_g", "250"),
        ("t (h)", "t (min)", "15"),
        ("P (MW)", "P (mW)", "250000000"),
    ],
)
def test_a_name_that_ends_in_another_unit_is_converted(known, other, cell):
    train_named(known)
    write("new.csv", (other,), (cell,), (cell,))
    assert not fitscope("predict m.json new.csv --out out.csv")
    row = predictions()[0]
    assert (row[other], row[known]) == (cell, "0.25")
    assert float(row["y_predicted"]) == pytest.approx(2.5, abs=1e-3)
    alone = api.predict(api.load("m.json"), api.read("new.csv"))
    assert alone.values[:, 0] == pytest.approx([2.5, 2.5], abs=1e-3)


@pytest.mark.parametrize("names", [["U (mA)"], ["V (mV)"], ["U (mV)", "U (kV)"]])
def test_another_quantity_or_a_choice_of_units_is_refused(names, capsys):
    train_named("U (V)")
    write("new.csv", names, [250] * len(names), [500] * len(names))
    assert fitscope("predict m.json new.csv --out out.csv") == 2
    assert "U (V)" in capsys.readouterr().err
