"""The filled cells of an xlsx or ods sheet, each spelt as it is shown but with every digit.

The fast libraries drop the formats that make 0.12 a percentage, and allocate the whole rectangle
out to the farthest cell. So the cells of xlsx and ods are picked from the XML, a block at a time.
"""

import html
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, pairwise
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import polars as pl

from ...text import UserError
from ..table import DAY
from .quantities import AMBIGUOUS, distinct
from .times import SERIAL_1970, duration_seconds
from .vocabulary import COMPOUND_UNIT, ERROR

_BLOCK = 1 << 22
_MAX_PART = 20_000_000  # bytes of XML that are held at once
_ADDRESS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
SCHEMA: dict[str, Any] = {"row": pl.Int64, "column": pl.Int64, "text": pl.String, "error": bool}
# The number formats that a workbook names only by their number, those of East Asia included.
BUILT_IN = {
    **dict.fromkeys((9, 10), "%"),
    **dict.fromkeys((*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)), "d"),
    **dict.fromkeys((*range(18, 22), *range(32, 36), 45, 47), "h"),
    46: "[h]",
}


@dataclass(frozen=True)
class SheetCells:
    cells: pl.DataFrame  # row and column from 0, text (null if a formula has no value), error
    merged: list[tuple[int, int, int, int]]  # top, left, bottom, right


Sheets = Iterator[tuple[str, bool, Callable[[], SheetCells]]]  # name, whether visible, loader


def meaning_of(code: str) -> str:
    """What a number format makes of a number: a time, a percentage, or a space and a unit."""
    unit = re.match(rf'[^;"]*[0#l](?:\\? )?" ?(?!%)({COMPOUND_UNIT})"(?:;|$)', code)
    code = re.sub(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', "", code.lower())
    signs = {"duration": r"\[", "date": "[yd]|mmm", "clock": "[hs]", "percent": "%"}
    return next(
        (meaning for meaning, sign in signs.items() if re.search(sign, code)),
        f" {unit[1]}" if unit else "",
    )


def spelt(numbers: pl.Series, meanings: pl.Series, from_1904: bool = False) -> pl.Series:
    """Numbers as the text that the reader takes to mean what their formats mean."""
    x = pl.col("x")
    epoch = SERIAL_1970 - 1462 if from_1904 else SERIAL_1970
    moment = ((x - epoch) * DAY * 1000).round().cast(pl.Int64, strict=False)
    date = moment.cast(pl.Datetime("ms")).dt.to_string("%Y-%m-%d %H:%M:%S%.f")
    date = date.str.strip_suffix(" 00:00:00")
    length = (x.abs() * DAY * 1000).round().cast(pl.Int64, strict=False)
    time = pl.concat_str(
        pl.when(x < 0).then(pl.lit("-")).otherwise(pl.lit("")),
        (length // 3_600_000).cast(pl.String).str.zfill(2),
        (length % 3_600_000).cast(pl.Datetime("ms")).dt.to_string(":%M:%S%.f"),
    )
    spellings = {
        "percent": _digits((x * 100).round_sig_figs(15)) + "%",
        "duration": time,
        "clock": pl.when(x > 10_000).then(date).otherwise(time),
        "date": pl.when(x < 1).then(time).when(x < 3e6).then(date).otherwise(_digits(x)),
    }
    frame = pl.DataFrame({"x": numbers})
    texts = frame.select(_digits(x)).to_series()
    for meaning in filter(None, meanings.unique()):
        rows = (meanings == meaning).arg_true()
        texts.scatter(
            rows, frame[rows].select(spellings.get(meaning, _digits(x) + meaning)).to_series()
        )
    return texts


def _digits(x: pl.Expr) -> pl.Expr:
    """A zero is added so that the point of 1.234 cannot be taken to mark thousands."""
    text = x.cast(pl.String).str.strip_suffix(".0")
    return pl.when(text.str.contains(AMBIGUOUS)).then(text + "0").otherwise(text)


def _blocks(archive: ZipFile, part: str, tag: str) -> Iterator[str]:
    """The XML of a part, in pieces that end where an element with this tag does."""
    with archive.open(part) as file:
        rest = b""
        while chunk := file.read(_BLOCK):
            rest += chunk
            if last := re.match(rf"(?s).*</(?:\w+:)?{tag}>".encode(), rest):
                yield last[0].decode()
                rest = rest[last.end() :]
            if len(rest) > _MAX_PART:
                raise ValueError("an element that never ends")
        yield rest.decode()


def _elements(xml: str, tag: str) -> pl.Series:
    """What follows each opening of the tag, up to the next."""
    if first := re.search(rf"<(\w+:)?{tag}[\s>/]", xml):
        opening = f"<{first[1] or ''}{tag}"
        pieces = pl.Series([xml[first.start() :]]).str.split(opening).explode().slice(1)
        return pieces.filter(pieces.str.contains(r"^[\s>/]"))
    return pl.Series(dtype=pl.String)


def _attribute(elements: pl.Series, name: str, value: str = "[^\"']*") -> pl.Series:
    return elements.str.extract(rf"""^[^>]*?\s{name}=["']({value})""")


def _plain(markup: pl.Series) -> pl.Series:
    """The words within tags, on one line."""
    text = markup.str.replace_all("<[^>]*>", "")
    escaped = text.filter(text.str.contains("&", literal=True)).unique()
    if len(escaped):
        text = text.replace(escaped, [html.unescape(one) for one in escaped])
    return text.str.replace_all(r"\s*(?:[\r\n]|_x000[AD]_)+\s*", " ")


def _rich_text(markup: pl.Series) -> pl.Series:
    bare = markup.str.replace_all(r"(?s)<(?:\w+:)?rPh\b.*?rPh>", "")  # hints at pronunciation
    return _plain(bare.str.extract_all(r"<(?:\w+:)?t(?:\s[^>]*)?>[^<]*").list.join(""))


def _tree(archive: ZipFile, part: str) -> ElementTree.Element:
    if archive.getinfo(part).file_size > _MAX_PART:
        raise ValueError("too large for an index or a list of styles")
    return ElementTree.fromstring(archive.read(part))


def _targets(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that a part refers to, by the id and by the type of each relationship."""
    folder, name = posixpath.split(part)
    return {
        key: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
        for link in _tree(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
        for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
    }


def xlsx_sheets(archive: ZipFile) -> Sheets:
    index = _targets(archive, "")["officeDocument"]
    book, parts = _tree(archive, index), _targets(archive, index)
    is_set = {key for one in book for key, value in one.items() if value in ("1", "true")}
    meanings = [""]
    if parts.get("styles") in archive.namelist():
        styles = _tree(archive, parts["styles"])
        own = styles.iterfind("{*}numFmts/*")
        codes = BUILT_IN | {int(one.attrib["numFmtId"]): one.attrib["formatCode"] for one in own}
        used = (int(one.get("numFmtId", 0)) for one in styles.iterfind("{*}cellXfs/*"))
        meanings = [meaning_of(codes.get(number, "")) for number in used] or meanings

    @cache
    def strings() -> pl.Series:
        blocks = _blocks(archive, parts["sharedStrings"], "si")
        return pl.concat(_rich_text(_elements(xml, "si")) for xml in blocks)

    def load(part: str) -> SheetCells:
        frames, merged, row = [], [], -1
        for xml in _blocks(archive, part, "row"):
            if len(cells := _xlsx_cells(xml, row)):
                row = cells["row"][-1]
                frames.append(_xlsx_texts(cells, strings, meanings, "date1904" in is_set))
            if "mergeCell" in xml:
                corners = _attribute(_elements(xml, "mergeCell"), "ref").str.split_exact(":", 1)
                ends = (place for one in corners.struct.unnest() for place in _places(one))
                merged += [one for one in zip(*ends, strict=True) if None not in one]
        cells = pl.concat(frames) if frames else pl.DataFrame(schema=SCHEMA | {"zero": bool})
        # Programs that cannot calculate store 0 for every formula, and ask for a calculation.
        if "fullCalcOnLoad" in is_set and cells["zero"].all():
            cells = cells.with_columns(text=pl.when(pl.col("zero").is_null()).then("text"))
        return SheetCells(cells.drop("zero"), merged)

    for sheet in book.iterfind("{*}sheets/*"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        visible = sheet.get("state", "visible") == "visible"
        yield sheet.attrib["name"], visible, partial(load, parts[link])


def _places(addresses: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The rows and the columns, from 0, of addresses such as B7."""
    letters = addresses.str.strip_chars_end("0123456789")
    rows = addresses.str.slice(letters.str.len_bytes()).cast(pl.Int64) - 1
    columns = {
        word: sum((ord(letter) - 64) * 26**i for i, letter in enumerate(word[::-1])) - 1
        for word in letters.drop_nulls().unique()
    }
    return rows, letters.replace_strict(columns, default=None, return_dtype=pl.Int64)


def _xlsx_cells(xml: str, previous_row: int) -> pl.DataFrame:
    """The `row`, `column` and `xml` of each cell."""
    cells = _elements(xml, "c")
    usual = cells.str.starts_with(' r="').all()  # cutting is several times faster than matching
    addresses = _between(cells, '"', '"') if usual else _attribute(cells, "r")
    if not addresses.has_nulls():
        return pl.DataFrame(
            dict(zip(("row", "column"), _places(addresses), strict=True)) | {"xml": cells}
        )
    places, row = [], previous_row  # a cell or a row without an address follows the one before
    given = iter(_places(addresses)[1])
    for line in _elements(xml, "row"):
        number = re.match(r"""[^>]*?\sr=["'](\d+)""", line)
        row, column = int(number[1]) - 1 if number else row + 1, -1
        for _ in re.finditer(r"<(?:\w+:)?c[\s>/]", line):
            column = next(given) or column + 1
            places.append((row, column))
    return pl.DataFrame(places, ["row", "column"], orient="row").with_columns(xml=cells)


def _between(texts: pl.Series, before: str, after: str) -> pl.Series:
    return texts.str.splitn(before, 2).struct[1].str.splitn(after, 2).struct[0]


def _xlsx_texts(
    cells: pl.DataFrame, strings: Callable[[], pl.Series], meanings: list[str], from_1904: bool
) -> pl.DataFrame:
    xml = cells["xml"]
    # The attributes after the address repeat from cell to cell, so each set is parsed once.
    tags = xml.str.splitn(">", 2).struct[0].str.strip_prefix(' r="').str.strip_chars_start(_ADDRESS)
    forms, which = distinct(tags)
    styles = _attribute(forms, "s").cast(pl.Int64).fill_null(0).clip(0, len(meanings) - 1)
    types = _attribute(forms, "t").fill_null("n").gather(which)
    values = _between(xml, "v>", "<")
    if (spaced := xml.str.contains("v xml:space", literal=True)).any():
        values = _between(xml, 'preserve">', "<").zip_with(spaced, values)
    numbers = values.cast(pl.Float64, strict=False)
    shown = pl.Series(meanings).gather(styles).gather(which)
    texts = spelt(numbers, shown, from_1904)
    for kind in set(types.unique()) - {"n"}:
        rows = (types == kind).arg_true()
        if kind == "s":
            found = strings().gather(numbers[rows].cast(pl.Int64))
        elif kind == "b":
            found = values[rows].replace({"0": "FALSE", "1": "TRUE"})
        else:
            found = _rich_text(xml[rows]) if kind == "inlineStr" else _plain(values[rows])
        texts.scatter(rows, found)
    formula = xml.str.contains(r"<(?:\w+:)?f[\s>/]")
    lacking = formula & texts.is_null() & (types != "str")
    zero = (numbers == 0).set(~formula, None)
    cells = cells.select("row", "column", text=texts, error=types == "e", zero=zero)
    return cells.filter(lacking | (texts != "").fill_null(False))


def ods_sheets(archive: ZipFile) -> Sheets:
    """All sheets lie in one part, in which a cell's place follows from those before it."""
    blocks = _blocks(archive, "content.xml", "table:table-row")
    styles = next(blocks)
    hidden = re.findall(r'style:name="([^"]*)"[^>]*>\s*<[^>]*table:display="false"', styles)
    elements = pl.concat(map(_ods_elements, chain([styles], blocks)))
    starts = elements["xml"].str.contains(r"^table\s").arg_true().to_list()
    for start, end in pairwise([*starts, len(elements)]):
        tag = dict(re.findall(r'table:([\w-]+)="([^"]*)"', elements["xml"][start]))
        load = partial(_ods_cells, elements[start + 1 : end])
        yield html.unescape(tag["name"]), tag.get("style-name") not in hidden, load


def _ods_elements(xml: str) -> pl.DataFrame:
    """The sheets, rows and cells, in order. Each has a plain `number`, or else its `xml`."""
    pieces = pl.Series([xml]).str.split("<table:").explode().slice(1)
    is_plain = pieces.str.contains("[0-9]</text:p>") & ~pieces.str.contains("-repeated|-spanned")
    lead = '"float" office:value="'
    starts = pieces.str.find(lead, literal=True).set(~is_plain, None) + len(lead)
    numbers = pieces.str.slice(starts, 40).str.splitn('"', 2).struct[0]
    return pl.DataFrame({"xml": pieces.set(numbers.is_not_null(), None), "number": numbers})


def _ods_parsed(pieces: pl.Series) -> pl.DataFrame:
    def has(text: str) -> pl.Series:
        return pieces.str.contains(text, literal=True)

    def value(name: str) -> pl.Series:
        rows = has(f'{name}="').arg_true()
        return pieces.clear(len(pieces)).scatter(rows, _between(pieces[rows], f'{name}="', '"'))

    meanings = " " + pieces.str.extract(rf"\d\s({COMPOUND_UNIT})</text:p>")
    meanings = meanings.set(meanings.eq_missing(" %"), None).set(has('"percentage"'), "percent")
    meanings = meanings.set(has("time-value="), "duration")
    days = pl.Series(duration_seconds(value("time-value")) / DAY, nan_to_null=True)
    numbers = value("office:value").cast(pl.Float64, strict=False).fill_null(days)
    error = has('calcext:value-type="error"')
    shown = error | pieces.str.contains("<text:p>(?:TRUE|FALSE)<")
    texts = value("date-value").str.replace("T", " ")
    texts = texts.fill_null(spelt(numbers, meanings).set(shown, None))
    texts = texts.fill_null(value("office:boolean-value").str.to_uppercase())
    rows = texts.is_null().arg_true()
    words = pieces[rows].str.replace_all(r"(?s)<office:annotation[ >].*?</office:annotation>", "")
    words = words.str.extract(r"(?s)(<text:p\b.*</text:p>)")
    words = words.str.replace_all(r"</text:p>\s*|<text:(?:s|tab|line-break)\b[^>]*>", " ")
    texts.scatter(rows, _plain(words).str.strip_chars_end())
    is_cell = pieces.str.contains(r"^(?:covered-)?table-cell[\s>/]")
    counts = {"repeats": "-repeated", "down": "rows-spanned", "across": "columns-spanned"}
    return pl.DataFrame(
        {
            "is_row": pieces.str.contains(r"^table-row[\s>/]"),
            "is_cell": is_cell,
            **{key: value(name).cast(pl.Int64).fill_null(1) for key, name in counts.items()},
            "text": texts,
            "error": error | texts.str.contains(f"^(?:{ERROR})$").fill_null(False),
            "filled": is_cell & (texts != "").fill_null(has(":formula=") & ~has("value-type=")),
        }
    )


def _ods_cells(elements: pl.DataFrame) -> SheetCells:
    (forms, which), numbers = distinct(elements["xml"]), pl.lit(elements["number"])
    elements = _ods_parsed(forms.fill_null("table-cell>"))[which].with_columns(
        text=pl.coalesce(_digits(numbers), "text"), filled=numbers.is_not_null() | pl.col("filled")
    )
    is_row, repeats = pl.col("is_row"), pl.col("repeats")
    height, width = pl.when(is_row).then(repeats), repeats * ~is_row
    cells = (
        elements.filter(is_row | pl.col("is_cell"))
        .with_columns(
            row=(height.cum_sum() - height).forward_fill(),
            rows=height.forward_fill(),
            column=width.cum_sum() - width - pl.when(is_row).then(width.cum_sum()).forward_fill(),
        )
        .filter("filled")
    )
    count = cells.select((pl.col("rows").cast(pl.Float64) * repeats).sum()).item()
    if count > 1_000_000 + 100 * len(cells):
        raise UserError("The sheet repeats a few cells {count:,.0f} times.", count=count)
    row, column, down, across = pl.col("row"), pl.col("column"), pl.col("down"), pl.col("across")
    spans = cells.filter(down * across > 1)
    merged = spans.select(row, column, bottom=row + down - 1, right=column + across - 1).rows()
    for place, size in ("row", "rows"), ("column", "repeats"):
        if (cells[size] > 1).any():
            ranges = pl.int_ranges(place, pl.col(place) + pl.col(size))
            cells = cells.with_columns(ranges).explode(place)
    return SheetCells(cells.select(*SCHEMA), merged)
