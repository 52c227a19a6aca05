"""Uses an installed FitScope: the library, every export, and the window with its resources."""

import os
import subprocess
import sys
from pathlib import Path

from fitscope import engine
from fitscope.engine.export import FORMATS
from fitscope.main import main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

Path("data.csv").write_text("x,y\n" + "".join(f"{x / 7},{x * x}\n" for x in range(50)))
engine.save(engine.train(engine.read("data.csv"), epochs=5), "model.json")
command = Path(sys.executable).with_name("fitscope")
for key in FORMATS:
    subprocess.run([command, "export", "model.json", f"out-{key}", "--format", key], check=True)


def visit_every_view() -> None:
    """Runs in the window's own event loop. An error would leave a dialog open."""
    from gui.views import VIEWS

    window = next(one for one in QApplication.topLevelWidgets() if one.inherits("QMainWindow"))
    for key in VIEWS:
        window.controller.view_requested.emit(key)
    assert "文件" in window.menus.file.title() and not QApplication.activeModalWidget()
    print("The installed package runs.")
    window.close()


def exec_briefly(_: QApplication) -> int:
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    QTimer.singleShot(1000, visit_every_view)
    return run_event_loop()


run_event_loop, QApplication.exec = QApplication.exec, exec_briefly
sys.argv[1:] = ["--lesson", "1", "--language", "zh_CN"]
sys.exit(main())
