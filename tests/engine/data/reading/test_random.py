"""Random dialects read back as they were written, and random damage gives a table or a refusal."""

import csv
import io
import random
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import polars as pl
import pytest

from engine.data.reading import ReadOptions, read
from engine.text import UserError

NAMES = ["time", "Größe", "speed", "load (kN)", "price, net", "温度", "x1", "y", "depth"]
LABELS = ["red", "dark blue", "a,b", 'the "best"', "x;y", "naïve"]
DATES = ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y %H:%M", "%d/%m/%Y", "%d %b %Y", "%Y-%m-%dT%H:%M:%S"]
SCRAPS = [
    *(bytes([byte]) for byte in b'",;\t \n\r\0#.-e%\xff'),
    *(b"\n\n", b"1e999", b"9" * 30, b"31/02/2020", b"0000-00-00", b"NA", b"12:61", b"\xef\xbb\xbf"),
    *(b"\xd9\xa3", b"\xef\xbc\x93", b"(5)", b"$", b"2020-01-01T00:00+99"),
]


def random_column(rng, rows, comma, kind):
    """The values of a column, and their cells."""
    if kind == "label":
        labels = rng.choices(LABELS, k=rows)
        return labels, labels
    if kind == "date":
        days = [datetime(2019, 5, 13) + timedelta(3 * row) for row in range(rows)]
        form = rng.choice(DATES)
        seconds = [(day - datetime(1970, 1, 1)).total_seconds() for day in days]
        return seconds, [day.strftime(form) for day in days]
    form = rng.choice([".0f", ".2f", ",.2f", ".6e", ".17g"])
    cells = [format(rng.gauss(0, 10 ** rng.randint(0, 6)), form) for _ in range(rows)]
    values = [float(cell.replace(",", "")) for cell in cells]
    if comma:
        cells = [cell.translate(str.maketrans(",.", ".,")) for cell in cells]
    dress, missing = rng.choice(["{}", "{}", "{}%", "{} €"]), rng.choice(["", "NA", "?", "---"])
    cells = [dress.format(cell) for cell in cells]
    if kind == "gappy":
        for row in rng.sample(range(rows), rows // 4):
            values[row], cells[row] = np.nan, missing
    return values, cells


def random_file(rng):
    """The bytes of a file, its names (or None) and its columns' values."""
    rows, comma = rng.choice([3, 8, 40, 800]), rng.random() < 0.4
    kinds = ["number", *rng.choices(["number", "gappy", "label", "date"], k=rng.randint(1, 5))]
    rng.shuffle(kinds)
    values, cells = zip(*(random_column(rng, rows, comma, kind) for kind in kinds), strict=True)
    names = rng.choices(NAMES, k=len(kinds)) if rng.random() < 0.8 else None
    text, end = io.StringIO(), rng.choice(["\n", "\r\n", "\r"])
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=quoting, lineterminator=end)
    trailing = [""] * rng.choice([0, 0, 1])
    text.write(rng.choice(["", "", f"Results of run 7{end}{end}", f"# logger: A7{end}"]))
    writer.writerows(
        [*row, *trailing] for row in ([names] if names else []) + list(zip(*cells, strict=True))
    )
    text.write(rng.choice(["", "", end, f"{end}Source: the lab (2020){end}"]))
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), names, values


@pytest.mark.parametrize("seed", range(150))
def test_a_random_dialect_reads_back(tmp_path, seed):
    data, names, values = random_file(random.Random(seed))
    (path := tmp_path / "t.csv").write_bytes(data)
    reading = read(path)
    assert not reading.doubts and not reading.unusable
    for table in reading.table, read(path, reading.options).table:
        assert [c.name for c in table.columns] == (
            names or [f"column{i + 1}" for i in range(len(values))]
        )
        for column, expected in zip(table.columns, values, strict=True):
            found = (
                [column.cell(row) for row in range(table.rows)] if column.labels else column.values
            )
            np.testing.assert_array_equal(found, expected)


def container(rng):
    file = io.BytesIO()
    if rng.random() < 0.5:
        pl.DataFrame({"x": [1.5, 2], "k": ["a", "b"]}).write_parquet(file)
    else:
        book = openpyxl.Workbook()
        book.active.append([1, "a"])
        book.save(file)
    return file.getvalue()


def damage(rng, data):
    data = bytearray(data[: rng.choice([20, 100, 600, 6000])])
    for _ in range(rng.choice([0, 1, 3, 30])):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 9])] = rng.choice(SCRAPS)
    return data


@pytest.mark.parametrize("seed", range(300))
def test_a_damaged_file_gives_a_table_or_a_refusal(tmp_path, seed):
    rng = random.Random(seed)
    whole = container(rng) if seed % 15 == 0 else random_file(rng)[0]
    (path := tmp_path / "t.csv").write_bytes(damage(rng, whole))
    lines = ("header_line", "units_line", "first_line", "last_line")
    options = {field: rng.randint(0, 5) for field in lines if rng.random() < 0.1}
    separator = rng.choice([None, None, None, ",", " ", "  ", "."])
    try:
        table = read(path, ReadOptions(separator=separator, **options)).table
    except UserError as refusal:
        assert str(refusal).endswith(".")
        return
    assert table.rows and table.columns and all(map(str, table.notes))
    for column in table.columns:
        assert column.values.shape == (table.rows,) and not np.isinf(column.values).any()
        assert all(isinstance(column.cell(row), str) for row in range(table.rows))
