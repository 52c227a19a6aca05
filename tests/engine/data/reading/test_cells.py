"""Numbers, dates and labels are read in their usual spellings, or doubted."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from engine.data.reading import OPTIONS, ReadOptions, name_controls, read, read_table
from engine.text import UserError, without_quotes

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
        (["1.5 kg", "2 kg", "3 kg", "400 g"], [1.5, 2, 3, 0.4], "kg"),
        (["1.5K", "2M", "7"], [1500, 2e6, 7], ""),
        (["1.5D+02", "+.5", "3.", "7*", "2-"], [150, 0.5, 3, 7, -2], ""),
        (["1e-30", "1e30", "1000000000.25"], [1e-30, 1e30, 1000000000.25], ""),
        (["1", "NA", "n/a", "-", "...", "", "NULL", "2"], [1, *[nan] * 6, 2], ""),
        (["900", "1K", "1.1K"], [900, 1000, 1100], ""),
        (["500", "800", "12K", "45K"], [500, 800, 12e3, 45e3], ""),
        (["10m", "470m", "1.2", "8.4"], [0.01, 0.47, 1.2, 8.4], ""),
        (["500", "12k", "900k", "1.2m"], [500, 12e3, 9e5, 1.2e6], ""),
        (["100p", "4.7n", "2u"], [1e-10, 4.7e-9, 2e-6], ""),
        (["$5K", "$1.2M", "$3bn", "$800"], [5e3, 1.2e6, 3e9, 800], "$"),
        (["55k", "60k"], [55e3, 60e3], ""),
        (["9500", "1.2万", "3亿"], [9500, 12e3, 3e8], ""),
        (["295", "300K", "310K"], [295, 300, 310], "K"),
        (["1.75", "1.8m", "1.9m"], [1.75, 1.8, 1.9], "m"),
        (["10 mV", "20 mV", "1.5 V", "7 µV"], [0.01, 0.02, 1.5, 7e-6], "V"),
        (["470 Ω", "4.7 kΩ", "1 MΩ"], [470, 4700, 1e6], "Ω"),
        (["100 nF", "220 nF", "1 µF"], [100, 220, 1000], "nF"),
        (["800 m", "1.5 km"], [800, 1500], "m"),
        (["45m", "2h", "30 s"], [2700, 7200, 30], "s"),
        (["1 kg", "2 kg", "3 kg", "4 V"], [1, 2, 3, nan], "kg"),
        (["<0.05", "0.2", "0.7", "> 2.5", "≤0.1"], [0.05, 0.2, 0.7, 2.5, 0.1], ""),
        (["<0.5"] * 20 + ["0.7", "1.2"], [0.5] * 20 + [0.7, 1.2], ""),
        ([" $-   ", "$ 10.00", "$ (4.00)"], [0, 10, -4], "$"),
        (["- €", "3,50 €"], [0, 3.5], "€"),
        (["5100p", "5200", "5300e", "5400 p", "5500bp"], [5100, 5200, 5300, 5400, 5500], ""),
        (["0 days 03:00:00", "1 days 00:00:01", "-1 days +23:00:00"], [10800, 86401, -3600], "s"),
        (["23:00:00", "1 day, 2:00:00", "2.03:00:00"], [82800, 93600, 183600], "s"),
        (["03:20.5", "00:59.25"], [200.5, 59.25], "s"),
        (["-01:40:00", "102:00:00"], [-6000, 367200], "s"),
        (["1h 30m", "45m", "2 min 5 s", "PT1H0.5S"], [5400, 2700, 125, 3600.5], "s"),
        (["25:00", "59:59", "1:13:45"], [1500, 3599, 4425], "s"),
        (["13:05", "13:05:30", "13:06"], [47100, 47130, 47160], "s"),
        (["23:00", "23:30", "00:00", "00:30"], [82800, 84600, 86400, 88200], "s"),
        (["00:30", "00:00", "23:30", "23:00"], [88200, 86400, 84600, 82800], "s"),
        (["08:00", "12:00", "17:00", "08:00"], [28800, 43200, 61200, 28800], "s"),
        (["1.5 million", "2 billion", "900"], [1.5e6, 2e9, 900], ""),
        (["10 nM", "20 nM", "1 µM", "1 M"], [10, 20, 1000, 1e9], "nM"),
        (["512 KiB", "1.5 MiB", "2 MiB"], [0.5, 1.5, 2], "MiB"),
        (["3 d", "12 h"], [259200, 43200], "s"),
        (["2 s", "3 s"], [2, 3], "s"),
        (["5100E", "5200", "5300 r", "5400s", "5500"], [5100, 5200, 5300, 5400, 5500], ""),
        (["1,2 Mio.", "950 Tsd."], [1.2e6, 95e4], ""),
        (["1.2 KHz", "950 Hz"], [1200, 950], "Hz"),
        (["5 ppb", "1.2 ppm", "800 ppb"], [5, 1200, 800], "ppb"),
        (["12 mg/dL", "95 mg/dL", "1.2 g/L"], [12, 95, 120], "mg/dL"),
        (["1013 hPa", "990 hPa", "1.5 bar"], [1013, 990, 1500], "hPa"),
        ([" -   ", " 1,234.50 ", " (12.00)", "-"], [0, 1234.5, -12, nan], ""),
        (["CHF 12.-", "CHF 3.50"], [12, 3.5], "CHF"),
        (["<LOD", "0.5", "BDL", "0.7", "ND (0.1)"], [nan, 0.5, nan, 0.7, nan], ""),
        (["0.05 U", "0.5", "0.7 J", "1.2(R)", "3[12]", "4 ± 0.5"], [0.05, 0.5, 0.7, 1.2, 3, 4], ""),
        (["1:02.35", "58.91", "59.5"], [62.35, 58.91, 59.5], "s"),
        (["59:58.0", "59:59.0", "00:00.0", "00:01.0"], [3598, 3599, 3600, 3601], "s"),
        (["12:00:01:500", "12:00:02:000"], [43201.5, 43202], "s"),
        (["1m30.5s", "850ms"], [90.5, 0.85], "s"),
        (["下午 1:30:00", "2:00 p. m."], [48600, 50400], "s"),
        (["1h30", "9:5:3"], [5400, 32703], "s"),
        (["0:30", "13:00:01.5", "1:00 PM"], [1800, 46801.5, 46800], "s"),
    ],
)
def test_numbers(cells, values, unit):
    column = column_of(cells)
    assert (column.kind, column.unit) == ("number", unit)
    np.testing.assert_allclose(column.values, values, rtol=3e-16)


@pytest.mark.parametrize(
    "cell",
    [
        "2021-03-14 15:09", "2021-03-14T15:09:00Z", "2021-03-14T17:09:00.000+02:00",
        "2021/3/14 15:09:00", "14.03.2021 15:09", "3/14/2021 3:09 PM", "3/14/21 03:09:00 pm",
        "14-Mar-2021 15:09", "March 14, 2021 15:09", "Sun, 14 Mar 2021 15:09:00 GMT",
        "2021年3月14日 15:09", "20210314:1509", "20210314T150900", "2021-03-14 15:09:00,000",
        "2021/3/14 下午 03:09:00", "2021. 3. 14. 오후 3:09", "14/03/2021 03:09:00 p. m.",
        "Sun Mar 14 15:09:00 2021", "15:09:00 14/03/2021", "2021-03-14 15:09:00:000",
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
        (["25:00", "31:12"], ",", "time_format", {"h:mm": 90000, "mm:ss": 1500}),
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
    months = [f"01/{month:02}/{year}" for year in (49, 50) for month in range(1, 13)]
    assert column_of(months).values[1] == seconds(1949, 2, 1)


def named(name, cells, **options):
    reading = read(
        f"{name},y\n" + "".join(f"{cell},1.5\n" for cell in cells), ReadOptions(**options)
    )
    assert not reading.doubts
    return reading.table.columns[0]


def seconds(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("name", "first", "time"),
    [("lap (mm:ss)", 200, "duration"), ("pace", 200, "duration"), ("start", 12000, "clock"),
     ("duration (h:mm)", 12000, "duration")],
)  # fmt: skip
def test_the_name_says_whether_minutes_come_first(name, first, time):
    column = named(name, ["3:20", "3:27"])
    assert (column.values[0], column.notation.time) == (first, time)


def test_a_log_within_one_day_is_in_no_doubt():
    column = named("t", ["11/05/19 02:00 PM", "11/05/19 03:30 PM", "11/05/19 05:00 PM"])
    assert column.values.tolist() == [seconds(2019, 11, 5, 14) + 5400 * i for i in range(3)]


def test_a_clock_beside_dates_starts_again():
    rows = [f"2020-01-0{1 + hour // 24},{hour % 24}:00" for hour in range(20, 30)]
    assert read("day,time\n" + "\n".join(rows)).table.columns[1].values[-1] == 5 * 3600


@pytest.mark.parametrize(
    "years",
    [range(1930, 2000), range(1985, 2024), range(1900, 2020), [1960, 1935, 1948, 1971, 1952]],
)
def test_two_digit_years_do_not_jump(years):
    column = named("day", [f"25/12/{year % 100:02}" for year in years])
    assert column.values.tolist() == [seconds(year, 12, 25) for year in years]


@pytest.mark.parametrize("form", ["%m/%d/%y %I:%M %p", "%d/%m/%y %H:%M", "%d/%m/%Y %H:%M"])
def test_the_run_of_a_log_gives_the_order_of_its_dates(form):
    moments = [datetime(2019, 11, 5, 14) + timedelta(minutes=90 * i) for i in range(20)]
    assert named("t", [one.strftime(form) for one in moments]).values[0] == seconds(2019, 11, 5, 14)


@pytest.mark.parametrize(
    ("name", "first", "step", "is_date"),
    [
        ("Date", 43831, 40, True), ("time", 43831, 0.25, True), ("timestamp", 1577836800, 60, True),
        ("createdAt", 1577836800000, 500, True), ("time_ns", 1577836800 * 10**9, 10**9 + 1, True),
        ("MESS_DATUM", 2020010100, 1, True), ("date", 202001, 1, True), ("code", 202001, 1, False),
        ("price", 43831, 1, False), ("time (s)", 43831, 1, False), ("time", 43831, 500, False),
        ("time_ns", 1577836800, 60, False), ("bytes", 1577836800, 60, False),
    ],
)  # fmt: skip
def test_numbers_in_a_column_named_as_a_time(name, first, step, is_date):
    cells = [first + step * i for i in range(9)]
    column = named(name, cells)
    assert column.values[0] == (seconds(2020, 1, 1) if is_date else first)
    assert (column.kind == "date", column.cell(0)) == (is_date, str(first))
    assert named(name, cells, time_format="numbers").kind != "date"


def test_notes_can_be_had_without_the_cells():
    rows = [f"{i},{i}.5,Zed" for i in range(20)] + ["Zoe,1,zed", "1,Zak,Zed", "1,<77.7,Zed"]
    notes = read("x,y,k\n" + "\n".join([*rows, f"{'7' * 20},1,Zed"])).table.notes
    assert all(cell in " ".join(map(str, notes)) for cell in ("Zoe", "Zak", "zed", "77.7", "7777"))
    for given in notes, map(str, notes):
        text = " ".join(str(without_quotes(note)) for note in given)
        assert "z" not in text.lower() and "77" not in text and "line 23" in text


def test_messages_name_a_flag_or_a_control():
    message = reading_of(["1,234", "2,345"]).doubts[0].message
    assert "--decimal comma or --decimal point" in str(message)
    name_controls()
    try:
        assert "Decimal mark" in str(message) and "--" not in str(message)
    finally:
        name_controls(False)


def test_mixed_date_orders_are_doubted():
    assert reading_of(["13/01/2020", "14/01/2020", "01/15/2020"]).doubts


def test_faults_among_numbers_are_counted_with_their_lines():
    reading = reading_of([*range(20), "ERR", "inf", "1e999", "0.5?", 7])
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
        (["Yes", "Yes", "yes", "YES.", "Ｙｅｓ", "No", "No", "no"], "category", ("No", "Yes")),
        (["true", "true", "T", "1", "yes", "false", "false", "0"], "category", ("false", "true")),
        (["New York", "New York", "new  york", "Rome"], "category", ("New York", "Rome")),
        (["a", "A", "b", "B"] * 3, "category", ("A", "B", "a", "b")),
        (["AA", "Aa", "aa"] * 3, "category", ("AA", "Aa", "aa")),
        (["A", "B"] * 9 + ["a"], "category", ("A", "B")),
        (["T", "F", "N"] * 3, "category", ("F", "N", "T")),
        (["<=50K", ">50K"] * 9, "category", ("<=50K", ">50K")),
        (["1", "2", ">2"] * 9, "category", ("1", "2", ">2")),
        (["1b", "2b", "3d"] * 9, "category", ("1b", "2b", "3d")),
        (["3G", "4G", "5G"] * 2, "category", ("3G", "4G", "5G")),
        (["2D", "3D"] * 2, "category", ("2D", "3D")),
        (["Type A", "Type A", "TypeA", "B"], "category", ("B", "Type A")),
        (["u", "v", "#REF!", "u"], "category", ("u", "v")),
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
