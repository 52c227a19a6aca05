"""A second file, or a typed cell, is read to the meaning that the first file's column had."""

import csv
import random
from datetime import UTC, datetime, time, timedelta
from types import SimpleNamespace

import msgspec
import numpy as np
import openpyxl
import pytest

from engine.data.labels import Labels
from engine.data.reading import ReadOptions, read, read_cell, read_table
from engine.data.table import Notation
from engine.text import UserError

nan = np.nan
US_DATES = ["01.13.2020", "03.20.2020"]
NIGHT = ["22:00", "23:00", "00:00", "01:00", "02:00"]


def text_of(cells, name="v", separator="\t"):
    return f"n{separator}{name}\n" + "".join(f'{i}{separator}"{c}"\n' for i, c in enumerate(cells))


def expectation(column, **changes):
    """What a model keeps of a column."""
    low, high = np.nanmin(column.values), np.nanmax(column.values)
    notation = msgspec.json.decode(msgspec.json.encode(column.notation), type=Notation)
    fields = {"name": column.name, "occurrence": 0, "kind": column.kind, "unit": column.unit}
    fields |= {"categories": column.labels, "low": low, "high": high, "notation": notation}
    return SimpleNamespace(**fields | changes)


def trained_on(cells, name="v", **changes):
    reading = read(text_of(cells, name))
    assert not reading.doubts
    return expectation(reading.table.columns[1], **changes)


def second(cells, expected, **options):
    reading = read(text_of(cells, expected.name), ReadOptions(**options), expected=[expected])
    assert not reading.doubts
    column = reading.table.columns[1]
    if expected.categories:
        return Labels(expected.categories).indices(column, column.values)
    assert column.kind == expected.kind
    return column.values


def day(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


SAME_MEANING = [
    (["50K", "1.05M", "2.00M"], ["250K", "900K"], [25e4, 9e5]),
    (["50000", "2000000"], ["250K", "1.2M"], [25e4, 1.2e6]),
    (["50K", "900K"], ["250K", "1.2M"], [250, 1200]),
    (["500", "12k", "900k", "1.2m"], ["1.1m", "7"], [1.1e6, 7]),
    (["10m", "470m", "8.4"], ["20m"], [0.02]),
    (["10 mV", "8.4 V"], ["250 mV", "2"], [0.25, 2]),
    (["10 mV", "900 mV"], ["0.5 V"], [500]),
    (["0%", "80%"], ["20%", "50"], [20, 50]),
    (["0.1", "0.8"], ["20%"], [0.2]),
    (["10", "80"], ["20%"], [20]),
    (["$5", "$70"], ["12", "USD 3", "$ -"], [12, 3, 0]),
    (["1.234,5", "9.000,5"], ["2.500"], [2500]),
    (["1,5", "9,25"], ["2,500", "3,125"], [2.5, 3.125]),
    (["1,5", "9,25"], ["2.125"], [2.125]),
    (["1,234.5", "9,000.5"], ["2,500"], [2500]),
    (["0.1", "0.9"], ["<0.05"], [0.05]),
    (["0", "1", "1"], ["TRUE", "no"], [1, 0]),
    (US_DATES, ["03.04.2020", "11.02.2020"], [day(2020, 3, 4), day(2020, 11, 2)]),
    (US_DATES, ["2020-03-04"], [day(2020, 3, 4)]),
    (US_DATES, ["43831"], [day(2020, 1, 1)]),
    (US_DATES, ["1577836800"], [day(2020, 1, 1)]),
    ([f"25/12/{year}" for year in range(30, 100)], ["01/02/35"], [day(1935, 2, 1)]),
    (["25:00", "1:13:45"], ["13:05", "1:00:00"], [785, 3600]),
    (["25:00", "1:13:45"], ["90"], [90]),
    (["00:03:20", "00:09:00"], ["4:10", "5 min"], [250, 300]),
    (["09:00", "17:30"], ["13:05", "1:05 PM"], [47100, 47100]),
    (NIGHT, ["00:30", "22:30"], [88200, 81000]),
    (["5 min", "90 min"], ["1:30:00", "2 h"], [90, 120]),
    (["False", "True"] * 2, ["TRUE", "no", "1", "falsch"], [1, 0, 1, 0]),
    (["False", "True"] * 2, ["1", "0"], [1, 0]),
    (["New York", "Rome"] * 2, ["ROME", "new  york.", "Ｒｏｍｅ", "Oslo"], [1, 0, 1, nan]),
    (["a", "A", "b"] * 4, ["a", "A", "B"], [1, 0, nan]),
    (["1", "2", "3+"] * 9, ["2", "1.0"], [1, 0]),
]


@pytest.mark.parametrize(("first", "cells", "values"), SAME_MEANING)
def test_a_second_file_and_a_typed_cell_have_the_same_meaning(first, cells, values):
    expected = trained_on(first)
    np.testing.assert_allclose(second(cells, expected), values)
    np.testing.assert_allclose([read_cell(cell, expected) for cell in cells], values)


@pytest.mark.parametrize(
    ("first", "cells"),
    [
        (US_DATES, ["03.04.2020", "25.03.2020"]),
        (US_DATES, ["", "soon"]),
        (["1 V", "2 V"], ["1 V", "2 kg"]),
        (["$1", "$2"], ["", "3 €"]),
        (["1", "2"], ["", "2020-01-01"]),
        (["1", "2"], ["", "13:05"]),
        (["1", "2"], ["", "many"]),
    ],
)
def test_a_contradiction_names_its_column_and_line(first, cells):
    expected = trained_on(first, "load")
    with pytest.raises(UserError, match="line 3, load"):
        second(cells, expected)
    with pytest.raises(UserError, match="Write it as"):
        read_cell(cells[1], expected)


def test_fractions_are_not_taken_for_percentages():
    with pytest.raises(UserError, match="percentages"):
        second(["0.2", "0.5"], trained_on(["0%", "80%"]))


def test_an_option_overrules_the_model():
    assert second(["25.03.2020"], trained_on(US_DATES), date_order="dmy") == day(2020, 3, 25)


@pytest.mark.parametrize(
    ("cell", "options", "days"),
    [
        ("04/05/2019 14:00", {}, 0),
        ("04/06/2019 14:00", {}, 1),
        ("05/05/2019 14:00", {}, 1),
        ("04/25/2019 14:00", {}, 20),
        ("25/05/2019 14:00", {}, 21),
        ("2019-04-05 14:00", {}, 0),
        ("2019-05-04 14:00", {}, 0),
        ("05.04.2019 14:00", {}, 0),
        ("09/09/2019 14:00", {"date_order": "mdy"}, 157),
    ],
)
def test_dates_keep_their_distance_from_a_day_whose_order_was_assumed(cell, options, days):
    expected = trained_on(["04/05/2019 14:00", "04/05/2019 15:30"])
    assert second([cell], expected, **options) - expected.low == days * 86400


def test_one_day_is_not_assumed_against_a_models_dates():
    cells = ["11/05/2019 14:00", "11/05/2019 15:30"]
    assert second(cells, trained_on(["2019-11-04", "2019-11-05"]))[0] == day(2019, 11, 5, 14)
    assert read(text_of(cells), expected=[trained_on(["2019-01-01", "2019-12-31"])]).doubts


def test_a_date_far_from_an_assumed_day_is_doubted():
    expected = trained_on(["04/05/2019 14:00", "04/05/2019 15:30"])
    for cell in "09/09/2019", "2019-09-09":
        assert read(text_of([cell]), expected=[expected]).doubts


@pytest.mark.parametrize("name", ["mass (kg)", "mass_kg", "mass/kg", "mass in kg"])
def test_a_unit_in_the_name_meets_one_in_the_cells(name):
    assert second(["500 g"], trained_on(["0.2", "0.9"], name)) == 0.5


@pytest.mark.parametrize(
    "text", ["a,b\n1,2\n2,3\n\nu,v\n1,7\n2,8\n", "a,b,,a,v\n1,2,,1,7\n2,3,,2,8\n"]
)
def test_the_table_with_the_columns_of_the_model_is_read(text):
    table = read(text, expected=[trained_on(["0", "9"])]).table
    assert table.columns[-1].values.tolist() == [7, 8]


def test_a_line_of_units_is_converted():
    expected = expectation(read("t,U\ns,V\n1,2\n2,3\n").table.columns[1])
    column = read("t,u\ns,mV\n1,2500\n", expected=[expected]).table.columns[1]
    assert (column.values[0], column.unit) == (2.5, "V")
    with pytest.raises(UserError, match=r"U \(kg\)"):
        read("t,U\ns,kg\n1,2\n", expected=[expected])


def test_columns_that_are_only_copied_raise_no_doubt():
    text = "v\tday\tsum\tfinish\n1\t03/04/2020\t1,234\t25:00\n"
    assert len(read(text).doubts) == 3
    assert not read(text, expected=[trained_on(["1", "2"])]).doubts


@pytest.mark.parametrize(
    ("model", "cells", "values"),
    [
        ({"categories": ("No", "Yes", "yes"), "kind": "category"}, ["yes", "Yes", "No"], [2, 1, 0]),
        ({"categories": ("0.7", "<0.5"), "kind": "category"}, ["<0.5", "0.7"], [1, 0]),
        ({"name": "date"}, ["43831", "43832"], [43831, 43832]),
        ({"name": "lap", "unit": "s"}, ["3:20", "25:00"], [12000, 90000]),
        ({"unit": "s"}, NIGHT, [79200, 82800, 0, 3600, 7200]),
        ({"unit": "K"}, ["900", "1K", "1.1K"], [900, 1, 1.1]),
        ({}, ["1.5K", "2M", "7"], [1500, 2e6, 7]),
        ({}, ["<0.05", "0.2", "5p", "6 p", "7"], [nan, 0.2, nan, 6, 7]),
        ({"unit": "kg"}, ["1 kg", "2 kg", "400 g"], [1, 2, nan]),
        ({}, ["5 kg", "7 kg"], [5, 7]),
        ({"unit": "$"}, ["$ -", "$5"], [nan, 5]),
        ({"high": 0.9}, ["20%"], [0.2]),
        ({"kind": "date"}, ["25/12/49", "25/12/50"], [day(2049, 12, 25), day(1950, 12, 25)]),
    ],
)
def test_a_version_1_model_reads_as_it_was_trained(model, cells, values):
    expected = trained_on(["0", "9"], notation=None, **model)
    expected.name = model.get("name", "v")
    np.testing.assert_allclose(second(cells, expected), values)


def test_a_model_may_know_only_the_lower_line_of_names():
    text = "Time,Inlet,,Outlet,\n,T,p,T,p\n0,1,2,3,5\n"
    expected = trained_on(["0", "9"], "T", occurrence=1, notation=None)
    for reading in read(text, expected=[expected]), read(text, ReadOptions(header_line=2)):
        assert [column.name for column in reading.table.columns] == ["column1", *"TpTp"]


def test_a_version_1_model_knows_neither_merged_cells_nor_declared_names(tmp_path):
    expected = [trained_on(["0", "9"], "column1", notation=None)]
    arff = "@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n3,5\n"
    assert read(arff, expected=expected).table.columns[0].name == "column1"
    book = openpyxl.Workbook()
    for row in ["a", "b"], [1, 2], [None, 5]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(path := tmp_path / "t.xlsx")
    assert read_table(path, expected=expected).columns[0].count == 1


def test_a_few_cells_in_another_unit_are_faults_in_both_files():
    cells = ["1 kg", "2 kg", "3 kg", "4 V"]
    np.testing.assert_array_equal(second(cells, trained_on(cells)), [1, 2, 3, nan])


def test_cells_can_be_kept_as_written():
    rows = [["1,50", "007", "$1.200,00", "YES", "1e3"], ["2,00", "NA", "$ -", "no", "2"]]
    rows += [["3,10", "9", "$5,00", "yes", "3"]]
    table = read("a;b;c;d;e\n" + "\n".join(map(";".join, rows)), keep_text=True).table
    assert [[column.cell(row) for column in table.columns] for row in range(3)] == rows
    assert table.columns[2].values.tolist() == [1200, 0, 5]


def random_cell(rng, kind, comma):
    """A value as a workbook holds it, its format, and its text."""

    def marked(text):
        return text.translate(str.maketrans(",.", ".,")) if comma else text

    n = rng.randrange(1, 99_999)
    moment = datetime(2021, 1, 13) + timedelta(minutes=n)
    return {
        "number": (n / 100, "0.00", marked(f"{n / 100:.2f}")),
        "money": (n * 7 / 10, "#,##0.00", marked(f"{n * 7 / 10:,.2f}")),
        "percent": (n % 1000 / 1000, "0.0%", marked(f"{n % 1000 / 10}%")),
        "date": (moment, "m/d/yy h:mm", f"{moment:%d %b %Y %H:%M}"),
        "clock": (time(n % 24, n % 60), "h:mm", f"{n % 24}:{n % 60:02}"),
        "duration": (timedelta(minutes=n), "[h]:mm:ss", f"{n // 60}:{n % 60:02}:00"),
        "truth": (n % 2 == 0, "General", rng.choice([["no", "yes"], ["False", "True"]])[1 - n % 2]),
        "label": (f"kind {n % 3}", "General", f"kind {n % 3}"),
    }[kind]


@pytest.mark.parametrize("seed", range(40))
def test_a_table_reads_the_same_from_csv_and_from_a_workbook(tmp_path, seed):
    rng = random.Random(seed)
    comma = rng.random() < 0.5
    others = ["money", "percent", "date", "clock", "duration", "truth", "label"]
    names = ["number", *rng.sample(others, rng.randint(1, 7))]
    rows = [[random_cell(rng, kind, comma) for kind in names] for _ in range(rng.choice([25, 90]))]
    book = openpyxl.Workbook()
    book.active.append(names)
    for r, row in enumerate(rows, 2):
        for c, (value, form, _) in enumerate(row, 1):
            book.active.cell(r, c, value).number_format = form
    book.save(workbook := tmp_path / "t.xlsx")
    with (text := tmp_path / "t.csv").open("w", newline="") as file:
        writer = csv.writer(file, delimiter=";" if comma else ",")
        writer.writerows([names, *([cell[2] for cell in row] for row in rows)])

    for first, other in (text, workbook), (workbook, text):
        columns = read_table(first).columns
        expected = [expectation(column) for column in columns]
        for table in read_table(other), read_table(other, expected=expected):
            for ours, theirs in zip(columns, table.columns, strict=True):
                labels = Labels(ours.labels)
                values = labels.indices(theirs, theirs.values) if ours.labels else theirs.values
                np.testing.assert_array_equal(values, ours.values, ours.name)
                assert (theirs.kind, theirs.unit) == (ours.kind, ours.unit)
