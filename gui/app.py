"""The application: its look, its language, and the life of its window."""

import gc
import signal
import sys
import time
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from pkgutil import iter_modules

from PySide6.QtCore import QEvent, QLibraryInfo, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.data.examples import ExampleSettings
from engine.data.reading.options import name_controls
from engine.session import opening
from engine.session.session import Session
from engine.text import tr, translate_with
from gui import dialogs, panels, preferences, theme, views
from gui.controller import Notice
from gui.window import MainWindow

MANY_COPIES = 2e9  # bytes
RECENT = 7 * 86_400  # seconds for which unsaved work is offered at the start
NEEDED_LATER = "numpy.ma", "engine.autofit", "engine.api"  # np.unique imports the first


class Application(QApplication):
    """macOS gives no argument for a file that is double-clicked or dropped on the icon."""

    file_requested = Signal(object)  # a Path

    def __init__(self) -> None:
        super().__init__(sys.argv if sys.platform == "darwin" else sys.argv[:1])  # or asked twice

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._request(Path(event.file()))
            return True
        return super().event(event)

    def _request(self, path: Path) -> None:
        """The work must not change under a dialog that is about it."""
        if self.activeModalWidget():
            QTimer.singleShot(100, self, partial(self._request, path))
        else:
            self.file_requested.emit(path)


class App(QObject):
    def __init__(self, qt: QApplication, language: str | None = None) -> None:
        super().__init__()
        self._qt = qt
        self._translators: list[QTranslator] = []
        self._asked_language, self._stored_language = language, preferences.get("language", "")
        self._apply_appearance()
        work, dataset = opening.new_project(opening.example(ExampleSettings()))
        self.window = MainWindow(Session(work, dataset))
        self.window.appearance_changed.connect(self._on_appearance_changed)
        qt.styleHints().colorSchemeChanged.connect(
            self._on_appearance_changed, Qt.ConnectionType.QueuedConnection
        )

    def start(self, file: Path | None = None, lesson: int | None = None) -> None:
        window = self.window
        window.show()
        crashed = window.autosave.after_crash()
        if lesson:
            window.start_lesson(lesson)
        elif file:
            window.files.open(file)
        elif crashed:
            window.files.recover(crashed)
        else:
            self._offer_last_work()

    def _offer_last_work(self) -> None:
        """Only if it is recent and on the user's own data, and only once."""
        window, since = self.window, max(time.time() - RECENT, preferences.get("offered", 0.0))
        copies = window.autosave.recovery.copies()
        last = next((one for one in copies if not one.generated), None)
        if last and last.saved > since:
            preferences.put("offered", time.time())
            text = tr("Last time you were working on {name}.", name=last.title)
            window.controller.notified.emit(
                Notice(text, tr("Go on"), partial(window.files.recover, last))
            )
        elif (size := sum(copy.size for copy in copies)) > MANY_COPIES:
            text = tr("Copies of unsaved work take up {size:,.1f} GB.", size=size / 1e9)
            window.controller.notified.emit(Notice(text, tr("Show"), window.files.review_unsaved))

    def _apply_appearance(self) -> None:
        stored = preferences.get("language", "")
        if stored != self._stored_language:
            self._asked_language, self._stored_language = None, stored
        self._set_language(self._asked_language or stored or preferences.system_language())
        system_dark = self._qt.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = {"dark": True, "light": False}.get(preferences.get("theme", ""), system_dark)
        theme.apply(self._qt, dark=dark, presentation=preferences.get("presentation", False))

    def _on_appearance_changed(self) -> None:
        self.window.rebuild(self._apply_appearance)

    def _set_language(self, language: str) -> None:
        while self._translators:
            self._qt.removeTranslator(self._translators.pop())
        translate_with(str)
        if language == "en":
            return
        standard, own = QTranslator(self), QTranslator(self)
        standard.load(
            f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        )
        own.load(language, str(resources.TRANSLATIONS))
        self._translators = [standard, own]  # the last is asked first
        for translator in self._translators:
            self._qt.installTranslator(translator)
        translate_with(lambda text: own.translate("FitScope", text) or text, language)


def configure(qt: QApplication) -> None:
    name_controls()
    qt.setApplicationName("FitScope")
    qt.setStyle("Fusion")
    qt.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))


def launch(qt: Application, file: Path | None, lesson: int | None, language: str | None) -> App:
    """Show the window, and take charge of what belongs to the whole process."""
    # Left to itself, the cycle collector could destroy a Qt object from the training thread.
    gc.disable()
    configure(qt)
    app = App(qt, language)
    qt.file_requested.connect(app.window.files.open)
    sys.excepthook = lambda _, error, __: app.window.report(error)
    QTimer.singleShot(0, app, gc.freeze)  # what exists by then stays, and need not be searched
    collector = QTimer(app, interval=500)
    collector.timeout.connect(_collect)
    collector.start()
    app.start(file, lesson)
    _import_when_idle(app)
    return app


def run(file: Path | None, lesson: int | None, language: str | None) -> int:
    qt = Application()
    app = launch(qt, file, lesson, language)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, partial(qt.exit, 0)))
    try:
        return qt.exec()
    finally:
        app.window.shut_down()


def _import_when_idle(app: App) -> None:
    """What the first screen does without, a module at a time, so that no click waits for it."""
    found = (iter_modules(one.__path__, f"{one.__name__}.") for one in (views, dialogs, panels))
    names = chain(NEEDED_LATER, (module.name for module in chain(*found)))

    def import_next() -> None:
        if app.window.controller.snapshot.busy:
            return
        if name := next((one for one in names if one not in sys.modules), None):
            import_module(name)
        else:
            timer.stop()

    timer = QTimer(app, interval=30)
    timer.timeout.connect(import_next)
    QTimer.singleShot(300, timer.start)


def _collect() -> None:
    _, young, old = gc.get_count()
    gc.collect(2 if old >= 6 else 1 if young >= 4 else 0)
