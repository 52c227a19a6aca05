"""Numbers, dates and labels are read in their usual spellings, or doubted."""

from datetime import UTC, datetime

import numpy as np
import pytest

from engine.data.reading import OPTIONS, ReadOptions, read, read_table
from engine.text import UserError

nan = np.nan


def reading_of(cells, separator="\t", **options):
    rows = [f'{i}{separator}"{cell}"\n' for i, cell in enumerate(cells)]
    return read(f"n{separator}v\n" + "".join(rows), ReadOptions(**options))


def column_of(cells, separator="\t", **options):
    reading = reading_of(cells, separator, **options)
    assert not reading.doubts
    return reading.table.columns[1]


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,234.5", "2,000", "7"], [1234.5, 2000, 7], ""),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7], ""),
        (["1 234,5", "1\xa0000\xa0000", "1'200"], [1234.5, 1e6, 1200], ""),
        (["12,34,567", "1,000"], [1234567, 1000], ""),
        (["1.234", "2.345"], [1.234, 2.345], ""),
        (["0,123", "2,345"], [0.123, 2.345], ""),
        (["$1,200", "-$3", "($40)"], [1200, -3, -40], "$"),
        (["3,5 €", "4 €"], [3.5, 4], "€"),
        (["12%", "−0.5 %"], [12, -0.5], "%"),
        (["1.5 kg", "2 kg", "3 kg", "400 g"], [1.5, 2, 3, nan], "kg"),
        (["1.5K", "2M", "7"], [1500, 2e6, 7], ""),
        (["1.5D+02", "+.5", "3.", "7*", "2-"], [150, 0.5, 3, 7, -2], ""),
        (["1e-30", "1e30", "1000000000.25"], [1e-30, 1e30, 1000000000.25], ""),
        (["1", "NA", "n/a", "-", "...", "", "NULL", "2"], [1, *[nan] * 6, 2], ""),
        (["0:30", "13:00:01.5", "1:00 PM"], [1800, 46801.5, 46800], "s"),
    ],
)
def test_numbers(cells, values, unit):
    column = column_of(cells)
    assert (column.kind, column.unit) == ("number", unit)
    np.testing.assert_array_equal(column.values, values)


@pytest.mark.parametrize(
    "cell",
    [
        "2021-03-14 15:09", "2021-03-14T15:09:00Z", "2021-03-14T17:09:00.000+02:00",
        "2021/3/14 15:09:00", "14.03.2021 15:09", "3/14/2021 3:09 PM", "3/14/21 03:09:00 pm",
        "14-Mar-2021 15:09", "March 14, 2021 15:09", "Sun, 14 Mar 2021 15:09:00 GMT",
        "2021年3月14日 15:09", "20210314:1509", "20210314T150900", "2021-03-14 15:09:00,000",
    ],
)  # fmt: skip
def test_moments_are_read_and_keep_their_spelling(cell):
    column = column_of([cell, cell])
    assert column.kind == "date"
    assert column.values[0] == datetime(2021, 3, 14, 15, 9, tzinfo=UTC).timestamp()
    assert column.cell(0) == cell


@pytest.mark.parametrize(
    "cell", ["1968-04", "1968M04", "1968-Q2", "Apr 1968", "Apr-68", "19680401", "1968-03-31 24:00"]
)
def test_days_and_periods(cell):
    column = column_of([cell, cell])
    assert column.values[1] == datetime(1968, 4, 1, tzinfo=UTC).timestamp()
    assert column.cell(1) == cell


@pytest.mark.parametrize(
    ("cells", "separator", "field", "readings"),
    [
        (["1,234", "2,345"], "\t", "decimal", {",": 1.234, ".": 1234}),
        (["1.234", "2.345"], ";", "decimal", {".": 1.234, ",": 1234}),
        (["01/02/1970", "03/04/1970"], ",", "date_order", {"dmy": 31 * 86400, "mdy": 86400}),
    ],
)
def test_a_doubt_names_its_cell_and_is_settled_by_its_option(cells, separator, field, readings):
    (doubt,) = reading_of(cells, separator).doubts
    assert doubt.field == field
    assert all(part in str(doubt.message) for part in ("line 2", cells[0], OPTIONS[field].flag))
    assert [choice.value for choice in doubt.choices] == list(readings)
    for value, first in readings.items():
        assert column_of(cells, separator, **{field: value}).values[0] == first


def test_read_table_refuses_a_doubt(tmp_path):
    (path := tmp_path / "t.csv").write_text("day,v\n03/04/2020,1\n05/06/2020,2\n")
    with pytest.raises(UserError, match="--date-order"):
        read_table(path)


def test_other_cells_settle_a_doubt():
    assert read("a;b\n1.234;0,5\n2.345;1,5\n").table.columns[0].values[0] == 1234
    assert column_of(["01/02/1970", "01/13/1970"]).values[0] == 86400
    months = [f"01/{month:02}/{year}" for year in (1970, 1971) for month in range(1, 13)]
    assert column_of(months).values[1] == 31 * 86400


def test_mixed_date_orders_are_doubted():
    assert reading_of(["13/01/2020", "14/01/2020", "01/15/2020"]).doubts


def test_faults_among_numbers_are_counted_with_their_lines():
    reading = reading_of([*range(20), "ERR", "inf", "1e999", "<0.5", 7])
    assert reading.table.columns[1].count == 21
    (unusable,) = reading.unusable
    assert (unusable.column, unusable.count, unusable.examples[0]) == (1, 4, (22, "ERR"))
    assert "“ERR” on line 22" in str(reading.table.notes[-1])


def test_further_missing_values():
    column = column_of(["1,5", "-200,0", "-200", "gone"], missing=("-200", "gone"))
    np.testing.assert_array_equal(column.values, [1.5, nan, nan, nan])


@pytest.mark.parametrize(
    ("cells", "kind", "labels"),
    [
        (["é ", "e\u0301", "b", "NA", "None"], "category", ("None", "b", "é")),
        (["EU", "NA", "AS", "EU"], "category", ("AS", "EU", "NA")),
        (["1", "2", "3+"] * 9, "category", ("1", "2", "3+")),
        (["c1", "a2", "b3"], "text", ("a2", "b3", "c1")),
        (["", "NA"], "empty", ()),
    ],
)
def test_labels(cells, kind, labels):
    column = column_of(cells)
    assert (column.kind, column.labels) == (kind, labels)


@pytest.mark.parametrize(
    "cells",
    [["00123", "45"], ["9007199254740993", "9007199254740992"], ["5", "1" * 20], ["1" * 40] * 2],
)
def test_ids_come_back_as_they_were_spelt(cells):
    column = column_of(cells, ",")
    assert [column.cell(0), column.cell(1)] == cells


def test_rounding_is_told():
    assert "too long" in str(reading_of(["5", "1" * 20]).table.notes[-1])


def test_options_parse_what_they_spell():
    assert tuple(OPTIONS) == ReadOptions.__struct_fields__
    for option in OPTIONS.values():
        for choice in option.choices:
            assert option.parse(option.spell(choice.value)) == choice.value
    assert OPTIONS["missing"].parse("-200, x") == ("-200", "x")
    for field in ("header_line", "decimal", "separator"):
        with pytest.raises(UserError):
            OPTIONS[field].parse("-12")
