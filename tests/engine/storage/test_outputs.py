"""An output replaces an earlier output, and never data, a model or a project."""

import codecs
import shutil
from pathlib import Path

import pytest

from engine import api
from engine.cli import main
from engine.session import opening
from engine.session.project import DataSource
from engine.storage.project_file import save_project


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{i},{i / 7},{i * i}\n" for i in range(40))
    Path("log.csv").write_text("id,x,y\n" + rows)
    Path("new.csv").write_text("id,x\n1,0.5\n2,0.7\n")
    assert main(["train", "log.csv", "--epochs=2", "--out=m.json"]) == 0
    save_project(opening.new_project(DataSource(api.read("log.csv")))[0], Path("q.fitscope"))
    with Path("log.csv").open("a") as file:
        file.write("40,6,1600\n")
    for original, copy in (
        ("log.csv", "renamed.csv"),
        ("m.json", "n.json"),
        ("q.fitscope", "lr 0.1"),
    ):
        shutil.copy(original, copy)


@pytest.mark.parametrize("victim", ["log.csv", "renamed.csv", "q.fitscope", "lr 0.1", "n.json"])
@pytest.mark.parametrize("command", ["export m.json --format=csv", "predict m.json new.csv --out"])
def test_work_is_not_overwritten(command, victim, capsys):
    before = Path(victim).read_bytes()
    assert main([*command.split(), victim]) == 2
    assert Path(victim).read_bytes() == before and victim in capsys.readouterr().err


def test_predictions_with_the_header_of_the_data_do_not_replace_it():
    assert main(["predict", "m.json", "new.csv", "--name=y", "--out=log.csv"]) == 2


def test_an_earlier_output_is_replaced():
    Path("out.csv").write_text("anything")
    for command in (
        "predict m.json renamed.csv --out out.csv",
        "export m.json out.csv",
        "predict m.json new.csv --name y --out out.csv",
        "predict m.json new.csv --name y --out out.csv",
        "export m.json n.json",
    ):
        assert main(command.split()) == 0, command


def test_a_project_is_known_without_its_suffix():
    assert main(["predict", "lr 0.1", "new.csv", "--out=out.csv"]) == 0


def test_predictions_with_other_letters_are_marked_for_excel():
    Path("new.csv").write_text("地点,x\n海港,0.5\n北,0.7\n", "utf-8")
    assert main(["predict", "m.json", "new.csv", "--out=out.csv"]) == 0
    assert Path("out.csv").read_bytes().startswith(codecs.BOM_UTF8 + "地点".encode())
