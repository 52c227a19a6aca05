import os
import subprocess
import sys
import tomllib
from pathlib import Path

from engine.export import FORMATS
from gui.views import VIEWS

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join(("fitscope", *path.parent.relative_to(ROOT).parts))
        for top in ("engine", "gui", "resources")
        for path in (ROOT / top).rglob("*.py")
        if path.parent.name != "packaging"
    }
    assert found | {"fitscope"} == set(listed["packages"])


def run_python(*arguments, folder):
    """In a process of its own, since it makes the application object."""
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, encoding="utf-8", cwd=folder, env=env
    )


def test_the_self_test_passes_and_leaves_nothing(tmp_path):
    done = run_python(ROOT / "main.py", "--self-test", folder=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert ", ".join(FORMATS) in done.stdout and ", ".join(VIEWS) in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_the_self_test_fails_without_a_library(tmp_path):
    code = "import sys, main; sys.modules['jinja2'] = None; sys.exit(main.main())"
    done = run_python("-c", code, "--self-test", folder=tmp_path)
    assert done.returncode == 1 and "jinja2" in done.stdout and "passed" not in done.stdout


def test_a_command_runs_without_a_console(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n2,4\n3,6\n")
    code = "import sys, main; sys.stdout = sys.stderr = None; sys.exit(main.main())"
    assert run_python("-c", code, "inspect", "a.csv", folder=tmp_path).returncode == 0


DROP_ON_THE_ICON = """
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from gui import preferences, self_test

preferences.folder = lambda: Path("preferences").resolve()
test = self_test.WindowTest()
try:
    test.window.commands.export.trigger()
    test.qt.sendEvent(test.qt, QFileOpenEvent(str(Path("a b.csv").resolve())))
    test.wait()
    assert "a b.csv" not in test.window.windowTitle()
    test.qt.activeModalWidget().reject()
    test.wait(lambda: "a b.csv" in test.window.windowTitle())
finally:
    test.window.shut_down()
"""


def test_a_file_dropped_on_the_icon_opens_once_no_dialog_is_in_the_way(tmp_path):
    (tmp_path / "a b.csv").write_text("x,y\n" + "".join(f"{x / 7},{x * x}\n" for x in range(50)))
    done = run_python("-c", DROP_ON_THE_ICON, folder=tmp_path)
    assert done.returncode == 0, done.stderr
