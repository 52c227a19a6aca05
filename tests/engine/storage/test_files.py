import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.storage.files import refuse_overwriting, remove_file, replacing, require_writable
from engine.text import UserError


def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "模型.json").write_text("old")
    with pytest.raises(UserError, match="No space left"), replacing(path) as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("模型.json", "old")]


def test_a_rehearsal_writes_nothing_and_names_the_cause(tmp_path):
    require_writable(tmp_path / "new.json")
    assert not list(tmp_path.iterdir())
    with pytest.raises(UserError, match=os.strerror(errno.ENOENT)):
        require_writable(tmp_path / "missing" / "new.json")
    with pytest.raises(UserError, match="not a file"):
        require_writable(tmp_path)


def test_an_input_is_recognised_under_another_name(tmp_path):
    (data := tmp_path / "data.csv").write_text("1")
    (link := tmp_path / "link.csv").hardlink_to(data)
    with pytest.raises(UserError, match="overwritten"):
        refuse_overwriting(link, None, data)


def test_a_path_that_cannot_even_be_looked_at_is_refused(tmp_path):
    path = tmp_path / ("n" * 300) / "model.json"
    refuse_overwriting(path, path)
    with pytest.raises(UserError, match="Cannot write"):
        require_writable(path)


KILLED = """
import os, pathlib, sys
from engine.storage.files import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    os._exit(1)
"""


def test_the_draft_of_a_killed_writer_goes_but_that_of_a_living_one_stays(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "a"], cwd=Path(__file__).parents[3])
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "b"), replacing(tmp_path / "c"):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b", "c"]


def write_new(path):
    with replacing(path) as file:
        file.write(b"new")


@pytest.mark.skipif(os.name != "nt", reason="elsewhere an open file can be replaced")
def test_a_file_that_stays_open_elsewhere_is_named_as_the_cause(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with path.open(), pytest.raises(UserError, match="open in another program"):
        write_new(path)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("change", "left"), [(write_new, ["new"]), (remove_file, [])])
def test_a_file_that_is_open_for_a_moment_is_waited_for(tmp_path, monkeypatch, change, left):
    (path := tmp_path / "a.csv").write_text("old")
    with path.open() as scanner:
        monkeypatch.setattr("time.sleep", lambda _: scanner.close())
        change(path)
    assert [one.read_text() for one in tmp_path.iterdir()] == left
