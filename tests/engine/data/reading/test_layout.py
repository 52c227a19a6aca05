"""The table is found in files of many kinds, with no options."""

import pytest

from engine.data.reading import ReadOptions, read
from engine.text import UserError

XY = "x|y / 1|2.5 / 2|3.5 / 3|7"
BODY = "1,2.5\n2,3.5\n3,7\n"
UNNAMED = XY.replace("x|y", "column1|column2")
STUDY = """Reference set 12
Data (lines 20 to 22)

Data:     1 Response (y)
          2 Predictors

        Start 1   Start 2    Parameter   Deviation
  b1 =    2         2.5      2.59E+00    1.9E-02
  b2 =    0.1       0.5      5.61E-09    6.1E-09
  b3 =   -0.01     -0.05    -5.77E-02    3.9E-03

    B0   -0.26   0.23
    B1    1.00   0.42

Residual Sum of Squares:   3.79E+00
Number of Observations:    3

Data:   y        x1      x2
      15.00E0    1E0    180E0
      17.50E0    2E0    225E0
       .500E0    4E0    250E0
"""

# The text of a file, and its table with " / " between the rows.
FILES = {
    "title": ("Run 4\n\nx,y\n" + BODY, XY),
    "padded title and footer": ("Run 4,\n,\nx,y\n" + BODY + ",\nSource: lab,\n", XY),
    "footer that touches": ("x,y\n" + BODY + "End of file\n", XY),
    "settings as wide as the table": (
        "Model,A7\nPoints,3\nRate,1e3\nGain,2\nMode,DC\nx,y\n" + BODY,
        XY,
    ),
    "many settings": (
        "".join(f"Gain {c},{ord(c)}\n" for c in "abcdefghijklmnop") + "\nx,y\n" + BODY,
        XY,
    ),
    "settings and no header": ("Points,6\nRate,1e3\n" + BODY * 2, UNNAMED + XY[3:]),
    "long preamble": ("# a remark, and more\n" * 900 + "x,y\n" + BODY, XY),
    "hint to Excel": ("sep=;\nx;y\n1;2,5\n2;3,5\n3;7\n", XY),
    "commented header": ("# made today\n# x y\n1 2.5\n2 3.5\n3 7\n", XY),
    "commented header with commas": ("# x,y\n" + BODY, XY),
    "comment under the header": ("x,y\n# first, a test, then more\n" + BODY, XY),
    "comments among the data": ("x,y\n1,2.5\n# 5,6\n2,3.5\npaused\n3,7\n", XY),
    "blank lines": ("\n\nx,y\n\n1,2.5\n\n2,3.5\n,\n3,7\n\n", XY),
    "header again": ("x,y\n1,2.5\n\nx,y\n2,3.5\nx,y\n3,7\n", XY),
    "total": ("x,y\n" + BODY + "Total,13\n", XY),
    "subtotal": ("x,y\n1,2.5\n2,3.5\nSubtotal,6\n3,7\n", XY),
    "total of named rows": ("k,v\na,1\nb,2\nTotal,3\n", "k|v / a|1 / b|2"),
    "second table": ("x,y\n" + BODY + "\nlow,high\n8,9\n", XY),
    "trailing separators": ("x,y\n1,2.5,\n2,3.5,\n3,7,\n", XY),
    "margins": (",,,\n,x,y,\n,1,2.5,\n,2,3.5,\n,3,7,\n", XY),
    "old Mac line ends": (("x,y\n" + BODY).replace("\n", "\r"), XY),
    "ruled": (" x    y\n---  ---\n 1   2.5\n 2   3.5\n 3   7\n", XY),
    "Markdown": ("| x | y |\n|---|---|\n| 1 | 2.5 |\n| 2 | 3.5 |\n| 3 | 7 |\n", XY),
    "spaces and decimal commas": ("x y\n1 2,5\n2 3,5\n3 7\n", XY),
    "no header": (BODY, UNNAMED),
    "no header, counting": ("1,2,3\n4,5,6\n", "column1|column2|column3 / 1|2|3 / 4|5|6"),
    "no header, from zero": (
        "0,1\n0.1,0.9\n0.2,0.8\n",
        "column1|column2 / 0|1 / 0.1|0.9 / 0.2|0.8",
    ),
    "no header, labels": ("a,1\nb,2\n", "column1|column2 / a|1 / b|2"),
    "no header, first value missing": ("1,?\n2,3\n4,5\n", "column1|column2 / 1| / 2|3 / 4|5"),
    "one row": ("x,y\n1,2\n", "x|y / 1|2"),
    "two whole numbers": ("10 200\n20 400\n", "column1|column2 / 10|200 / 20|400"),
    "one column": ("height\n1.5\n2\n", "height / 1.5 / 2"),
    "one column, two words": ("body mass\n1.5\n2\n", "body mass / 1.5 / 2"),
    "one column, decimal commas": ("h\n1,5\n2,25\n", "h / 1.5 / 2.25"),
    "one column of names": ("name\nAda King\nAlan Turing\n", "name / Ada King / Alan Turing"),
    "one column, one fault": ("h\n1\n2\noops\n4\n5\n", "h / 1 / 2 /  / 4 / 5"),
    "only text": ("Pets\nkind,coat\ncat,long\ndog,\n", "kind|coat / cat|long / dog|"),
    "only text, no header": ("a,x\nb,x\na,y\n", "column1|column2 / a|x / b|x / a|y"),
    "numbers within text": (
        "who,at\nA,12 High St 5\nB,3 Low St 7\n",
        "who|at / A|12 High St 5 / B|3 Low St 7",
    ),
    "years as names": ("land,2019,2020\nA,1.5,2\nB,3,4\n", "land|2019|2020 / A|1.5|2 / B|3|4"),
    "counts as names": ("0,1,2\n0.5,0.1,0.7\n0.2,0.9,0.4\n", "0|1|2 / 0.5|0.1|0.7 / 0.2|0.9|0.4"),
    "wavelengths as names": (
        "400,410,420,k\n.5,.1,.2,a\n.2,.9,.3,b\n",
        "400|410|420|k / 0.5|0.1|0.2|a / 0.2|0.9|0.3|b",
    ),
    "dates as names": (
        "land,1/22/20,1/23/20\nA,1,2\nB,3,4\n",
        "land|1/22/20|1/23/20 / A|1|2 / B|3|4",
    ),
    "row names": ('"x" "y"\n"a" 1 2\n"b" 3 4\n', "column1|x|y / a|1|2 / b|3|4"),
    "one name for an index and a value": (",y\n0,2.5\n1,3\n", "column1|y / 0|2.5 / 1|3"),
    "repeated names": ("a,a\n1,2\n3,5\n", "a|a / 1|2 / 3|5"),
    "names with units": ("t (s) U (V)\n1 2\n3 5\n", "t (s)|U (V) / 1|2 / 3|5"),
    "aligned phrases": (
        "home town   size\nNew York     8.5\nRome         2.8\nSan Jose     1\n",
        "home town|size / New York|8.5 / Rome|2.8 / San Jose|1",
    ),
    "aligned with a hole": (
        "  a    b    c\n1.5  2.5  3.5\n4.5       6.5\n7.5  8.5  9.5\n1.5  1.5  1.5\n",
        "a|b|c / 1.5|2.5|3.5 / 4.5||6.5 / 7.5|8.5|9.5 / 1.5|1.5|1.5",
    ),
    "rows without values at both ends": ("k,v\na,\nb,1\nc,2\nd,NA\n", "k|v / a| / b|1 / c|2 / d|"),
    "faults at both ends": (
        "t,v\n1,bad\n2,1\n3,2\n4,3\n5,bad\n",
        "t|v / 1| / 2|1 / 3|2 / 4|3 / 5|",
    ),
    "an empty target": ("x,y\n1,\n2,\n", "x|y / 1| / 2|"),
    "short rows": ("a,b,c\n1,2\n3,4,5\n6,7,8\n9\n", "a|b|c / 1|2| / 3|4|5 / 6|7|8 / 9||"),
    "an overfull row": ("x,y\n1,2.5\n9,1,000\n2,3.5\n3,7\n", XY),
    "quotes": ('k,v\n"a,""b""",1\n"c\nd",2\n5" e,3\n', 'k|v / a,"b"|1 / c\nd|2 / 5" e|3'),
    "spaces before quotes": ('k, v\n1, "a, b"\n2, "c"\n', "k|v / 1|a, b / 2|c"),
    "a number among words": (
        "p,q\nyes,no\nno,no\nyes,3\nno,a\nyes,no\n",
        "p|q / yes|no / no|no / yes|3 / no|a / yes|no",
    ),
    "sizes": (
        "size,n\nS,1\nM,2\n10,3\n12,4\n14,5\nXL,7\n",
        "size|n / S|1 / M|2 / 10|3 / 12|4 / 14|5 / XL|7",
    ),
    "a fault in the first row": ("k,c,v\nA,u,oops\nB,w,1\nC,u,2\n", "k|c|v / A|u| / B|w|1 / C|u|2"),
    "flags": (
        "geo,age\t2019\t2020\nAT,1\t: c\t3.4 p\nBE,1\t2.2 e\t2\n",
        "geo,age|2019|2020 / AT,1||3.4 / BE,1|2.2|2",
    ),
    "two lines of names": (
        "land,2020,,2021,\n,m1,f1,m2,f2\nA,1,2,3,5\nB,2,3,4,9\n",
        "land|2020 m1|2020 f1|2021 m2|2021 f2 / A|1|2|3|5 / B|2|3|4|9",
    ),
    "groups of names": (
        "Time,Inlet,,Outlet,\n,T,p,T,p\n0,1,2,3,5\n1,2,3,4,9\n",
        "Time|Inlet T|Inlet p|Outlet T|Outlet p / 0|1|2|3|5 / 1|2|3|4|9",
    ),
    "groups of names, repeated": (
        "Rig 4\n,In,In,Out,Out\nt,lo,hi,lo,hi\n0,1,2,3,5\n1,2,3,4,9\n",
        "t|In lo|In hi|Out lo|Out hi / 0|1|2|3|5 / 1|2|3|4|9",
    ),
    "a padded setting above the names": ("By,Ann,,\na,b,c,d\n1,2,3,5\n", "a|b|c|d / 1|2|3|5"),
    "widths and types": ("x\ty\n16N\t1S\n" + BODY.replace(",", "\t"), XY),
    "only widths and numbers": ("x,y\n16N,8N\n" + BODY, XY),
    "names of types": ("x,y\nint,float\n" + BODY, XY),
    "forces": ("a,b\n16N,8N\n17N,9N\n", "a|b / 16|8 / 17|9"),
    "a blank corner and a number": (",0\n" + BODY, XY.replace("x|y", "column1|0")),
    "a number and a blank": ("532,\n" + BODY, XY.replace("x|y", "532|column2")),
    "no header, a hole in the first row": ("2,\n" + BODY, UNNAMED.replace(" / ", " / 2| / ", 1)),
    "ARFF": (
        "% by Ann\n@RELATION r\n@ATTRIBUTE 'a b' REAL\n@ATTRIBUTE k {u,'v, w'}\n\n@DATA\n% rows\n"
        "1.5,u\n?,'v, w'\n3,u\n",
        "a b|k / 1.5|u / |v, w / 3|u",
    ),
    "a second table that touches": ("x,y\n" + BODY + "u,v\n8,9\n7,9\n6,9\n", XY),
    "letters that could be suffixes": (
        "c,k\n2,n\n3,m\nx,n\ny,n\nz,n\n",
        "c|k / 2|n / 3|m / x|n / y|n / z|n",
    ),
    "tables of years": (
        "land,2019,2020\nA,1.5,2\nB,3,4\n\nTable 2\nland,2019,2020\nA,7.5,8\nB,9,9\n",
        "land|2019|2020 / A|1.5|2 / B|3|4",
    ),
    "tables with titles": ("Run 1\nx,y\n" + BODY + "Run 2\nx,y\n" + BODY * 2, XY),
    "the same header, and a new start": (("x,y\n" + BODY) * 2, XY),
    "a second header in a comment": ("x,y\n" + BODY + "# u,v\n8,9\n2,9\n", XY),
    "blocks under comments": ("# x y\n1 2.5\n2 3.5\n3 7\n\n# u v\n80 9\n20 9\n", XY),
    "a comment with a word for each column": ("# x y\n1 2.5\n2 3.5\n# valve open\n3 7\n", XY),
    "tables side by side": ("x,y,,x,y\n1,2.5,,5,6\n2,3.5,,7,8\n3,7,,8,9\n", XY),
    "a lower table beside": ("x,y,,,\n1,2.5,,,\n2,3.5,,u,v\n3,7,,8,9\n", XY),
    "settings beside the table": ("x,y,,gain,2\n1,2.5,,,\n2,3.5,,,\n3,7,,,\n", XY),
    "a blank column within a table": (
        "a,b,,c,d\n1,2,,3,5\n2,3,,4,9\n",
        "a|b|column3|c|d / 1|2||3|5 / 2|3||4|9",
    ),
    "tabs, and spaces within cells": ("k\tv\n1 red\t2\n2 blue\t3\n", "k|v / 1 red|2 / 2 blue|3"),
    "a logger's banner again": (
        "Start 10:00\nx,y\n1,2.5\n2,3.5\nStart 11:30\nx,y\n3,7\n",
        XY,
    ),
    "settings under the table": (
        "\tx\ty\n"
        + "".join(f"\t{row}\n" for row in BODY.replace(",", "\t").split("\n")[:3])
        + "GAIN\tQUANT\t100\nRANGE\tQUANT\t11\n",
        XY,
    ),
    "a mean with a longer name": ("k,v\na,1\nb,2\nMean error (%),3\n", "k|v / a|1 / b|2"),
    "aligned with tabs": ("x\ty\n1\t\t2.5\n2\t\t3.5\n3\t\t7\n", XY),
    "several predictors": (STUDY, "y|x1|x2 / 15|1|180 / 17.5|2|225 / 0.5|4|250"),
}

UNITS = {
    "plain": ("t,U\ns,mV\n1,2\n3,5\n", ["t", "U"], ["s", "mV"]),
    "bracketed": (
        "Scope 3\nTime;A\n(ms);(furlong)\n\n1;2\n3;5\n",
        ["Time", "A"],
        ["ms", "furlong"],
    ),
    "aligned": ("  yr   rain\n        mm\n2001   12.5\n2002   13.5\n", ["yr", "rain"], ["", "mm"]),
    "with settings beside them": (
        "X,CH1,Start,Step,\nSequence,Volt,-6e-3,1e-5\n0,0.2,\n1,0.4,\n",
        ["X", "CH1", "Start", "Step"],
        ["Sequence", "Volt", "-6e-3", "1e-5"],
    ),
    "above a further line": (
        '"T5","site","CR1","77"\n'
        '"TS","N","Batt","Air"\n"TS","RN","Volts","Deg C"\n"","","Min","Avg"\n'
        '"2020-01-01 00:00:00",0,12.5,3\n"2020-01-01 01:00:00",1,"NAN",4\n',
        ["TS", "N", "Batt", "Air"],
        ["TS", "RN", "Volts", "Deg C"],
    ),
    "none": ("Operator,Ann\nmass,height\n1,2\n3,5\n", ["mass", "height"], ["", ""]),
}


def spelt(table):
    rows = [[column.cell(row) for column in table.columns] for row in range(table.rows)]
    return " / ".join("|".join(row) for row in [[column.name for column in table.columns], *rows])


@pytest.mark.parametrize(("text", "expected"), FILES.values(), ids=FILES)
def test_the_table_is_found_and_found_again_with_the_resolved_options(text, expected):
    reading = read(text)
    assert spelt(reading.table) == expected
    assert not reading.doubts
    assert spelt(read(text, reading.options).table) == expected


@pytest.mark.parametrize(("text", "names", "units"), UNITS.values(), ids=UNITS)
def test_units_are_kept(text, names, units):
    table = read(text).table
    assert [column.name for column in table.columns] == names
    assert [column.unit for column in table.columns] == units
    assert table.rows == 2


@pytest.mark.parametrize("between", ["", "\n", "\nSweep two\n"])
@pytest.mark.parametrize("lengths", [(12, 12, 12), (800, 300, 40), (40_000, 30_000, 900)])
@pytest.mark.parametrize("last_names", ["p,q", "p,q,r"])
def test_tables_are_never_joined_and_each_can_be_chosen(between, lengths, last_names):
    headers = ["x,y", "rpm,torque", last_names]
    text = between.join(
        f"{names}\n" + "".join(f"{i}{f',{i % 7}.5' * names.count(',')}\n" for i in range(rows))
        for names, rows in zip(headers, lengths, strict=True)
    )
    for number in None, 2, 3:
        reading, index = read(text, ReadOptions(table=number)), (number or 1) - 1
        for found in reading, read(text, reading.options):
            assert ",".join(column.name for column in found.table.columns) == headers[index]
            assert (found.table.rows, len(found.tables)) == (lengths[index], 3)
    with pytest.raises(UserError, match="3 tables"):
        read(text, ReadOptions(table=4))


@pytest.mark.parametrize("rows", [12, 3000])
@pytest.mark.parametrize("header", ["t,v\n", "\nt,v\n", "# t,v\n"])
def test_a_header_again_begins_a_table_only_if_the_rows_start_again(header, rows):
    def tables(*starts):
        runs = ("".join(f"{start + i},{i % 7}.5\n" for i in range(rows)) for start in starts)
        reading = read(header + header.join(runs))
        return len(reading.tables), reading.table.rows

    assert tables(0, 0.5, 0) == (3, rows)
    assert tables(0, rows, 2 * rows + 5) == (1, 3 * rows)


@pytest.mark.parametrize(
    ("part", "between", "rows"),
    [
        ("day,month,v|{i},{k},{x}", "", 24),
        (",a,v|{i},{x},{i}", "", 24),  # as pandas appends
        ("a,v|{x},{i}", "", 24),
        ("a,v|{x},{i}", "\n", 12),
    ],
)
def test_parts_under_one_header(part, between, rows):
    header, row = part.split("|")
    parts = ([row.format(i=i, k=k, x=(i + 5 * k) ** 2 % 13) for i in range(12)] for k in (1, 2))
    assert read(between.join("\n".join([header, *one, ""]) for one in parts)).table.rows == rows


@pytest.mark.parametrize("rows", [8, 2000])
def test_tables_side_by_side_can_each_be_chosen(rows):
    body = (f"{i},{i}.5" if i < rows else "," for i in range(2 * rows))
    text = "Run A,,,Run B,\nt,v,,n,w\n" + "".join(f"{a},,{i},7\n" for i, a in enumerate(body))
    for options, names, count in [
        ({}, "tv", rows),
        ({"table": 2}, "nw", 2 * rows),
        ({"column_range": "4-5"}, "nw", 2 * rows),
    ]:
        reading = read(text, ReadOptions(**options))
        for table in reading.table, read(text, reading.options).table:
            assert ("".join(column.name for column in table.columns), table.rows) == (names, count)
    assert len(read(text, ReadOptions(column_range="1-5")).table.columns) == 5


def test_a_second_table_of_named_rows_in_a_long_file():
    rows = "".join(f"r{i},{i}.5\n" for i in range(2000))
    assert read(f"k,v\n{rows}\nname,score\n{rows}").table.rows == 2000


def test_faults_and_restarts_do_not_end_a_long_table():
    a, b, c, d = ("".join(f"{1500 * k + i},{i}.5,7\n" for i in range(1500)) for k in range(4))
    text = f"t,a,b\n{a}offline\n{b}2999,ERR,ERR\n{c}\nt,a,b\n{d}"
    assert read(text).table.rows == 6001


def test_every_line_is_accounted_for():
    reading = read("Title\nx,y\ns,m\n1,2\n\n# pause\n3,4\n5,6,7\n8,9\nSource: lab\n")
    assert reading.table.lines.tolist() == [4, 7, 9]
    assert [(one.first, one.last) for one in reading.skipped] == [(n, n) for n in (1, 5, 6, 8, 10)]
    assert "Skipped 1 line (8): more cells" in " ".join(map(str, reading.table.notes))
    assert reading.preview[:2] == ("Title", "x,y")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("7,3\n1,2\n", {"header_line": 1}, "7|3 / 1|2"),
        ("a,b\nc,d\n", {"header_line": 0}, "column1|column2 / a|b / c|d"),
        ("x,y\n0,0\n" + BODY + "9,9\n", {"first_line": 3, "last_line": 5}, XY),
        ("x,y\nfoo,bar\n" + BODY, {"units_line": 2}, XY),
        ("x,y\nfoo,bar\n" + BODY, {"header_line": 1}, XY),
        ("x,y\n" + BODY + "\na,b\n" + "8,9\n" * 9, {"header_line": 1}, XY),
        ("x:y\n" + BODY.replace(",", ":"), {"separator": ":"}, XY),
        ("h\n1,5\n2,5\n", {"separator": ",", "header_line": 0}, "column1|column2 / 1|5 / 2|5"),
    ],
)
def test_options_override_the_guesses(text, options, expected):
    assert spelt(read(text, ReadOptions(**options)).table) == expected


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "no rows"),
        (" \n,,\n", {}, "no rows"),
        ("x,y\n", {}, "no rows"),
        ('[{"x": 1}, {"x": 2}]', {}, "not a table"),
        (BODY, {"header_line": 9}, "Line 9"),
        (BODY, {"header_line": 2, "first_line": 1}, "above"),
    ],
)
def test_what_holds_no_table_is_refused(text, options, cause):
    with pytest.raises(UserError) as refusal:
        read(text, ReadOptions(**options))
    assert cause in str(refusal.value)
