"""The quick way through aligned text gives the cells that the patterns give."""

import random

import pytest

from engine.data.reading import body, read
from engine.data.reading.lines import split, with_tabs
from engine.data.reading.options import GAPS, SPACES


@pytest.mark.parametrize("separator", [SPACES, GAPS])
def test_tabs_stand_where_the_patterns_cut(separator):
    dice, pieces = random.Random(0), [" ", " ", "  ", "\t", "1.5", "温", "a", "\n", "\r\n"]
    block = "".join([*dice.choices(pieces, k=5000), "\n"]).encode()
    quick = [
        line.split("\t") if line else []
        for line in with_tabs(block, separator).decode().splitlines()
    ]
    assert quick == split(block, separator, 1)["cells"].to_list()


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_file_reads_alike_both_ways(monkeypatch, seed):
    dice = random.Random(seed)
    mark, gap = dice.choice(".,"), dice.choice([" ", "  ", " \t"])
    rows = [["x", "site", "y"]]
    rows += [[str(i), dice.choice(["red", "温度"]), f"{i % 7}{mark}25"] for i in range(90)]
    odd = [["5", "", "1"], ["", "red", "1"], ["5", "red"], ["5", "red", "1", "2"], ["#", "a", "b"]]
    for row in dice.sample([*odd, ["NA", "red", "oops"], ["Total", "7"], rows[0], []], 3):
        rows.insert(dice.randrange(10, 90), row)
    text = "".join(gap.join(cell.rjust(7) for cell in row) + "\n" for row in rows)

    def outcome():
        table = read(text).table
        cells = [[one.cell(row) for row in range(table.rows)] for one in table.columns]
        return cells, table.lines.tolist(), list(map(str, table.notes))

    monkeypatch.setattr(body, "BLOCK", 4000)  # so that some blocks are regular, and some are not
    quick = outcome()
    monkeypatch.setattr(body._BlockReader, "_parse", lambda *_: None)
    assert quick == outcome() and len(quick[1]) >= 90
