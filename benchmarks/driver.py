"""The real app, run from a script."""

from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, QTimer

from gui import app, launch


class Driver(QObject):
    def __init__(self) -> None:
        launch.import_qt()
        self.qt = app.Application()
        super().__init__()
        self.app = app.launch(self.qt, None, None, "en")
        self.window, self.controller = self.app.window, self.app.window.controller
        self.window.resize(1280, 720)

    def wait(self, seconds: float) -> None:
        loop = QEventLoop()
        QTimer.singleShot(int(1000 * seconds), loop.quit)
        loop.exec()

    def settle(self) -> None:
        """Until all that was asked for is done and shown. Training may go on."""
        self.wait(0.05)
        while not self.controller.idle:
            self.wait(0.05)

    def open(self, path: Path) -> None:
        self.window.files.open(path)
        while self.controller.snapshot.source.title != path.name:
            self.wait(0.05)
        self.settle()
