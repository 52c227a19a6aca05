"""The quick way through aligned text gives the cells that the patterns give."""

import random

import pytest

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
