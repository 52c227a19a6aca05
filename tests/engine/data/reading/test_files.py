"""Whole files: encodings, workbooks, Parquet, long and wide tables, limits and public data."""

import hashlib
import json
import platform
import subprocess
import sys
from datetime import datetime

import numpy as np
import openpyxl
import polars as pl
import pytest

from engine.data.reading import ReadOptions, body, options, read, read_table
from engine.text import UserError


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Größe", "温度"]),
        ("utf-8-sig", ["Größe", "温度"]),
        ("utf-16", ["Größe", "温度"]),
        ("utf-16-le", ["x", "y"]),
        ("gbk", ["时间", "温度"]),
        ("cp1252", ["t [µs]", "Temp °C"]),
        ("cp1252", ["T °C", "d µm"]),
        ("cp1252", ["°C", "µm"]),
        ("cp1252", ["price £", "qty"]),
        ("cp932", ["時間", "温度"]),
        ("cp932", ["サンプル", "電圧"]),
        ("cp949", ["시간", "온도"]),
        ("cp1251", ["Время", "Температура"]),
        ("cp1250", ["Prędkość", "Ciśnienie"]),
        ("cp1250", ["Měření", "Napětí"]),
        ("big5", ["時間", "溫度"]),
        ("cp1252", ["année", "température"]),
    ],
)
def test_encodings(tmp_path, encoding, names):
    data = "\r\n".join([",".join(names), *(f"{i},{i}.5" for i in range(30))]).encode(encoding)
    (path := tmp_path / "数据 [1].csv").write_bytes(data)
    for given in ReadOptions(), ReadOptions(encoding=encoding):
        table = read_table(path, given)
        assert [column.name for column in table.columns] == names
    assert (table.name, table.rows, table.digest) == (
        path.name,
        30,
        hashlib.sha256(data).hexdigest(),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "zip", "nonsense"])
def test_a_wrong_encoding_is_refused(tmp_path, encoding):
    (path := tmp_path / "t.csv").write_bytes("é,y\n1,2\n".encode("cp1252"))
    with pytest.raises(UserError, match=encoding):
        read(path, ReadOptions(encoding=encoding))


def test_a_workbook_keeps_its_digits_rows_and_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Made in the lab"])
    sheet = book.create_sheet("Data")
    small, ambiguous = [1.23456789012345e-12, 1 / 3], [1.234, 2.345]
    for row in (
        [],
        ["small", "x", "typed\nin", "id", "day"],
        [small[0], ambiguous[0], "1,5", "007", datetime(1970, 1, 2)],
        [small[1], ambiguous[1], "2,5", "008", datetime(1970, 1, 2, 6)],
    ):
        sheet.append(row)
    book.create_sheet("Other").append([1, 5])
    book.save(path := tmp_path / "t.xlsx")

    reading = read(path)
    assert (reading.options.sheet, reading.sheets) == ("Data", ("About", "Data", "Other"))
    assert reading.table.lines.tolist() == [3, 4]
    values = [column.values.tolist() for column in reading.table.columns]
    assert values == [small, ambiguous, [1.5, 2.5], [7, 8], [86400, 108000]]
    assert reading.table.columns[3].cell(0) == "007"
    assert read(path, ReadOptions(sheet="Other")).table.rows == 1
    with pytest.raises(UserError, match="About, Data, Other"):
        read(path, ReadOptions(sheet="Nowhere"))


def test_parquet(tmp_path):
    columns = {"x": [1.234, None], "id": [2**60 + 1, 2**60], "on": [True, True]}
    frame = pl.DataFrame({**columns, "day": [datetime(1970, 1, 2), None]})
    frame.write_parquet(path := tmp_path / "t.parquet")
    x, id_, on, day = read_table(path).columns
    assert (x.cell(0), x.count, id_.cell(0)) == ("1.234", 1, str(2**60 + 1))
    assert (on.kind, day.kind, day.values[0]) == ("category", "date", 86400)


@pytest.mark.parametrize(("kind", "end"), [(pl.Date, 2**31 - 1), (pl.Datetime("us"), 2**63 - 1)])
def test_a_database_s_infinite_date_costs_only_its_cell(tmp_path, kind, end):
    days = pl.Series([end, None, -end, *range(40)]).cast(kind)
    pl.DataFrame({"day": days, "y": range(43)}).write_parquet(path := tmp_path / "t.parquet")
    reading = read(path)
    day = reading.table.columns[0]
    assert (day.kind, day.count, day.values[3], reading.unusable[0].count) == ("date", 40, 0, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_zero_bytes_that_pad_cells_are_no_part_of_them(tmp_path, encoding):
    text = "site,y\n" + "Zürich\0\0,1\0\nZürich,2\nsouth\0,3\n" * 9
    (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
    site, y = read_table(path).columns
    assert set(site.labels) == {"Zürich", "south"} and y.values.tolist() == [1, 2, 3] * 9


def test_what_only_the_middle_of_a_long_file_holds_is_seen(monkeypatch):
    monkeypatch.setattr(body, "BLOCK", 2000)
    rows = [f"{i},{i}.5,a" for i in range(3000)]
    rows[1000], rows[1200], rows[1400] = "1000,oops,a", "", "x,y,k"
    rows[1600], rows[1800], rows[2000] = '1600,1.5,"b\nc"', "1800,1,5,7", f"{2**53 + 1},1,a"
    reading = read("x,y,k\n" + "\n".join(rows))
    x, y, k = reading.table.columns
    assert [one.first for one in reading.skipped] == [1202, 1402, 1803]
    assert reading.unusable[0].examples == ((1002, "oops"),)
    assert (reading.table.lines[-1], y.values[-1], k.labels) == (3002, 2999.5, ("a", "b\nc"))
    assert x.cell(1997) == str(2**53 + 1)


def test_one_cell_in_the_middle_settles_the_decimal_mark():
    rows = ["1\t1.250"] * 3000
    rows[1500] = "1\t2,5"
    assert read("x\ty\n" + "\n".join(rows)).table.columns[1].values[0] == 1250


def test_a_wide_table():
    values = np.random.default_rng(0).normal(size=(4, 5000))
    lines = [[f"c{i}" for i in range(5000)], *values.tolist()]
    table = read("\n".join(",".join(map(str, line)) for line in lines)).table
    np.testing.assert_array_equal(np.column_stack([c.values for c in table.columns]), values)


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"])
def test_limits_are_named(monkeypatch, limit):
    monkeypatch.setattr(options, limit, 3)
    with pytest.raises(UserError, match=r"limit (is|of) 3"):
        read("1,5,2,9\n" * 9)


def test_too_many_categories_are_text():
    table = read("k,v\n" + "".join(f"k{i % 1001},{i}\n" for i in range(4000))).table
    assert table.columns[0].kind == "text"
    assert "1,000" in str(table.notes[-1])


def test_progress_rises_and_can_cancel():
    seen = []
    read("x,y\n1,2\n", progress=seen.append)
    assert seen == sorted(seen) and seen[-1] == 1

    def cancel(done):
        if done > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read("x,y\n1,2\n", progress=cancel)


def test_importing_the_package_leaves_polars_for_later(request):
    code = "import sys, engine.data.reading; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=request.config.rootpath).returncode == 0


def test_an_old_processor_is_refused_in_words(request):
    code = """if True:
        import importlib.util, sys
        folder = importlib.util.find_spec("polars").submodule_search_locations[0]
        path = folder + "/_cpu_check.py"
        spec = importlib.util.spec_from_file_location("polars._cpu_check", path)
        check = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(check)
        check._read_cpu_flags = lambda flags=check._read_cpu_flags(): dict.fromkeys(flags, False)
        from engine.data.reading import read
        read("x,y")
    """
    if platform.machine().lower() not in ("x86_64", "amd64"):
        pytest.skip("only these processors are checked")
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=request.config.rootpath, capture_output=True, text=True
    )
    assert "UserError" in run.stderr and "rtcompat" in run.stderr


def test_files_from_the_wild(public_data):
    for name, expected in json.loads((public_data / "wild/EXPECTED.json").read_bytes()).items():
        table = read_table(public_data / "wild" / name)
        column = table.columns[expected["numeric_index"]]
        assert (table.rows, len(table.columns)) == (expected["rows"], expected["columns"]), name
        assert column.count == expected["numeric_count"], name
        assert np.nansum(column.values) == pytest.approx(expected["numeric_sum"]), name
        for position, title in enumerate(expected["names"] or []):
            assert table.columns[position].name == (title.lstrip("#") or f"column{position + 1}")


def test_reference_sets(public_data):
    for path in (public_data / "nist").glob("*.dat"):
        columns = read_table(path).columns
        assert [column.name for column in columns] in (["y", "x"], ["y", "x1", "x2"])
        values = np.column_stack([column.values for column in columns])
        np.testing.assert_array_equal(values, np.loadtxt(path, skiprows=60))


def test_benchmark_tables(public_data):
    for path in set((public_data / "tables").iterdir()) - set(public_data.glob("*/*.json")):
        reading = read(path)
        lines = len(path.read_text().strip().splitlines())
        assert reading.table.rows == lines - (path.suffix == ".csv"), path.name
        assert not reading.doubts and not reading.unusable, path.name


def test_odd_rows_are_found_where_every_column_has_blanks():
    rows = [
        f"site {i % 3},{'' if i % 5 == 1 else i},{'' if i % 5 == 2 else 0.5}" for i in range(3000)
    ]
    rows[1000], rows[1500], rows[2000] = ",,", "# checked,1,2.5", "site 1,,"
    reading = read("site,x,y\n" + "\n".join(rows))
    assert [one.first for one in reading.skipped] == [1002, 1502] and reading.table.rows == 2998


@pytest.mark.parametrize("form", ["2021-03-14 15:09:{}", "14.03.2021 15:09:{}+00:00"])
def test_one_fraction_of_a_second_in_a_long_column_is_read(form):
    rows = [f"{form.format('07.25' if i == 1501 else '07')},{i}" for i in range(3000)]
    times = read("when,y\n" + "\n".join(rows)).table.columns[0].values
    assert (times[1501], times[1502]) == (1615734547.25, 1615734547)


@pytest.mark.parametrize("distinct", [3, 2000])
def test_labels_are_sorted_however_many_there_are(distinct):
    names = ["", "NA", *(f"é{i}x" for i in range(distinct))]
    cells = np.random.default_rng(0).choice(names, 3000).tolist()
    column = read("k,y\n" + "".join(f"{one},1\n" for one in cells)).table.columns[0]
    assert column.labels == tuple(sorted(set(cells) - {"", "NA"}))
    assert list(map(column.cell, range(3000))) == [one.replace("NA", "") for one in cells]
