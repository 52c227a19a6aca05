"""The docs' commands and code are run, and their links followed."""

import re
import runpy
import shlex
import sys
import types
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.cli import main
from engine.cli.arguments import parser

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def sensor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    volts = np.random.default_rng(0).uniform(0, 3, 150)
    days = np.arange("2024-01-01", "2025-01-01", dtype="M8[D]")
    rows = [
        f"{i},{days[i]},{'ns'[i % 2]},{v:.3f},{20 + 9 * np.tanh(v):.2f}"
        for i, v in enumerate(volts)
    ]
    Path("sensor.csv").write_text("\n".join(["id,date,site,volts,temperature", *rows]))


def test_the_commands_run(sensor):
    (block,) = blocks(ROOT / "docs" / "command-line.md", "sh")
    for line in block.splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert Path("submission.csv").read_text().startswith("id,temperature\n")


def test_the_python_runs(sensor, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "fitscope", types.SimpleNamespace(engine=engine))
    Path("example.py").write_text(blocks(ROOT / "docs" / "python.md", "python")[0])
    runpy.run_path("example.py")
    assert float(capsys.readouterr().out.split()[0]) < 0.5


def test_every_option_is_in_the_manual():
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    (commands,) = [one.choices for one in parser()._actions if one.choices]
    flags = {
        one.option_strings[0] for c in commands.values() for one in c._actions if one.option_strings
    }
    assert [flag for flag in flags - {"-h"} if flag not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
