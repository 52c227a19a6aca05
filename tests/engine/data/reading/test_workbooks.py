"""A workbook's cells are read as they are shown, and no workbook exhausts the memory."""

import re
import shutil
import struct
import subprocess
import zipfile
from datetime import UTC, datetime, time, timedelta

import numpy as np
import openpyxl
import pytest
import xlsxwriter

from engine.data.reading import read, read_table
from engine.text import UserError


def converted(path, suffix):
    if not (office := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", suffix, "--outdir", "out", path]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path.parent / "out" / f"{path.stem}.{suffix}"


@pytest.fixture(scope="module", params=["as written", "xlsx", "ods", "xls"])
def shown(request, tmp_path_factory):
    """One sheet of many formats, also as LibreOffice saves it."""
    folder = tmp_path_factory.mktemp("books")
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Lot", "Run", None, "Result", None, None, None])
    sheet.append([None, "length", "at", "share", "day", "ok & done", "ratio"])
    for i in range(6):
        lot = None if i % 3 else f"<L{i}>"
        day, ratio = datetime(2020, 1, 1 + i, 6), "#DIV/0!" if i == 2 else 1 / (i + 3)
        sheet.append([lot, timedelta(hours=15 * i), time(i, 30), 0.07 * i, day, i < 2, ratio])
        sheet.cell(i + 3, 4).number_format = "0.0%"
        sheet.cell(i + 3, 7).number_format = '0.0" kg"'
    for cells in "A1:A2", "B1:C1", "D1:G1", "A3:A5", "A6:A8":
        sheet.merge_cells(cells)
    book.create_sheet("Hidden", 0).sheet_state = "hidden"
    for row in range(30):
        book["Hidden"].append([row, row])
    book.active = 1
    book.save(path := folder / "book.xlsx")
    if request.param == "as written":
        return read(path)
    return read(converted(path, request.param))


def test_formats_give_the_meaning(shown):
    _, length, at, share, day, ok, ratio = shown.table.columns
    assert length.values.tolist() == [54000 * i for i in range(6)]
    assert (length.notation.time, at.notation.time, at.values[1]) == ("duration", "clock", 5400)
    assert share.values.tolist() == [0, 7, 14, 21, 28, 35] and share.notation.percent
    assert day.values[0] == datetime(2020, 1, 1, 6, tzinfo=UTC).timestamp()
    assert ok.notation.boolean and [ok.cell(1), ok.cell(2)] == ["TRUE", "FALSE"]
    assert ratio.values[0] == pytest.approx(1 / 3, rel=1e-14) and ratio.unit == "kg"


def test_merged_cells_fill_their_range(shown):
    lot, *others = shown.table.columns
    assert [lot.cell(row) for row in range(6)] == ["<L0>"] * 3 + ["<L3>"] * 3
    assert (lot.name, others[1].name, others[4].name) == ("Lot", "Run at", "Result ok & done")


def test_error_cells_are_reported(shown):
    assert shown.table.columns[-1].count == 5
    assert any("error" in str(note) and "G5" in str(note) for note in shown.table.notes)


def test_each_kind_of_number_in_an_xls_file(tmp_path):
    rows = [[-7 * i, 0.25 * i, -1.07, 1e12 + i, i / 3] for i in range(9)]
    book = openpyxl.Workbook()
    book.active.append([*"abcde", "twice", "word"])
    for i, row in enumerate(rows, 2):
        book.active.append([*row, f"=2*A{i}", f'=IF(A{i}<0,"low","zero")'])
    book.save(tmp_path / "a.xlsx")
    *numbers, twice, word = read_table(converted(tmp_path / "a.xlsx", "xls")).columns
    np.testing.assert_allclose([one.values for one in numbers], np.transpose(rows), rtol=1e-15)
    assert (twice.values[3], word.cell(0), word.cell(1)) == (-42, "zero", "low")


def rows_in(path, *further, **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        for i in range(1, 31):
            sheet.write_row(i, 0, [i, i * i])
        for cell in further:
            sheet.write(*cell)
    return path


def test_formulas_without_a_value_are_reported(tmp_path):
    stored_as_zero = rows_in(tmp_path / "a.xlsx", ("B3", "=A3*A3"), ("B4", "=A4*A4"))
    openpyxl.load_workbook(stored_as_zero).save(stored_as_nothing := tmp_path / "b.xlsx")
    for path in stored_as_zero, stored_as_nothing:
        table = read_table(path)
        assert (table.rows, table.columns[1].count) == (30, 28)
        assert "2 formulas without a value, left empty: B3, B4" in str(table.notes[0])


@pytest.mark.parametrize("cell", ["XFD1048576", "A900000", "XFD5"])
def test_a_stray_cell_is_named_and_skipped(tmp_path, cell):
    table = read_table(rows_in(tmp_path / "a.xlsx", (cell, 7)))
    assert (table.rows, len(table.columns)) == (30, 2) and cell in str(table.notes[0])


def test_scattered_cells_are_refused(tmp_path):
    path = rows_in(tmp_path / "a.xlsx", *((500 * i, 10 * i, 1) for i in range(1, 1000)))
    with pytest.raises(UserError, match="499501"):
        read(path)


def test_inline_text_and_dates_from_1904(tmp_path):
    with xlsxwriter.Workbook(
        path := tmp_path / "a.xlsx", {"constant_memory": True, "date_1904": True}
    ) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["a < b ", "k"])
        sheet.write(1, 0, datetime(1970, 1, 2), book.add_format({"num_format": 14}))
    day = read_table(path).columns[0]
    assert (day.name, day.values[0]) == ("a < b", 86400)


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = change(parts["xl/worksheets/sheet1.xml"])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r' r="\w+"', ""),
        (r"<(/?)(?=\w)", r"<\1x:"),
        (r"<(/?)(?=\w)", r"<\1main:"),
        (r'<c (r="\w+")([^>]*)>', r'<c\2 cm="1" \1>'),
        ("><(?!/v)", ">\n  <"),
        ('"', "'"),
    ],
)
def test_other_writers_spell_the_xml_otherwise(tmp_path, pattern, replacement):
    path = rewritten(rows_in(tmp_path / "a.xlsx"), lambda xml: re.sub(pattern, replacement, xml))
    x, y = read_table(path).columns
    assert (x.name, y.name) == ("x", "y")
    np.testing.assert_array_equal(y.values, np.arange(1, 31) ** 2)


def test_a_workbook_that_unpacks_without_end_is_refused(tmp_path):
    path = rewritten(rows_in(tmp_path / "a.xlsx"), lambda xml: xml + " " * 80_000_000)
    with pytest.raises(UserError, match="unpacks"):
        read(path)


@pytest.mark.parametrize("endless", ["sectors", "directory"])
def test_an_xls_file_whose_links_never_end_is_refused(tmp_path, endless):
    """Sector 0 links the sectors, 1 holds the short ones, 2 links those, and then the directory."""

    def entry(name, kind, links, start=0):
        title = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBx3i36xii4x", title, len(title), kind, *links, start, 512)

    entries = [entry("Root Entry", 5, (-1, -1, 1), 1)]
    for number in range(2, 48):
        links = (number, number if endless == "directory" else -1, -1)
        entries.append(entry("Other", 2, links))
    entries.append(entry("Workbook", 2, (-1, -1, -1)))
    head = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(28, b"\0") + b"\xfe\xff"
    head += struct.pack("<HH10x9i", 9, 6, 1, 3, 0, 4096, 2, 1, -2, 0, 0)
    sectors = struct.pack("<15i", -3, -2, -2, *range(4, 15), -2)
    parts = (part.ljust(512, b"\xff") for part in (head, sectors, b"", bytes(4)))
    (path := tmp_path / "a.xls").write_bytes(b"".join([*parts, *entries]))
    with pytest.raises(UserError, match="damaged") as refusal:
        read(path)
    assert isinstance(refusal.value.__cause__, KeyError)  # a link met twice, not a lack of memory


def test_one_long_text_in_many_cells_is_refused(tmp_path):
    words = "w" * 32_000
    path = rows_in(tmp_path / "a.xlsx", *((i, 2, words) for i in range(20_000)))
    with pytest.raises(UserError, match="unpacks"):
        read(path)


def test_an_ods_cell_that_is_repeated_without_end_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table table:name="A"><table:table-row table:number-rows-repeated="1000000">'
            '<table:table-cell table:number-columns-repeated="16000" office:value-type="float" '
            'office:value="1"/></table:table-row></table:table>',
        )
    with pytest.raises(UserError, match="16,000,000,000"):
        read(path)
