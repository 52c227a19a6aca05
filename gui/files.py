"""Opening tables, examples, models and projects."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.data.examples import default_example
from engine.data.reading import Reading, ReadOptions, read
from engine.data.table import Column
from engine.session import lesson_edits, opening
from engine.session.project import DataSource, Project
from engine.session.session import Session
from engine.storage.files import stamp_of
from engine.storage.project_file import SUFFIX, is_project, load_project
from engine.storage.recovery import RecoveryCopy
from engine.text import UserError, tr
from gui import preferences
from gui.autosave import Autosave
from gui.controller import Notice, SessionController
from gui.dialogs.file_dialogs import ask_to_open
from gui.dialogs.progress import run_with_progress
from gui.saving import Saving, last_display


class Files(QObject):
    project_opened = Signal(object, object)  # the Project, and its Display or None
    recovered = Signal(object)  # the Display of the unsaved work, or None

    def __init__(self, window: QWidget, controller: SessionController, autosave: Autosave) -> None:
        super().__init__(window)
        self._origins: WeakKeyDictionary[Column, Path | str] = WeakKeyDictionary()  # by table_key
        self._window, self._controller, self._autosave = window, controller, autosave
        self.keeps_lesson = False  # it is being written, so other data is for its next step
        self.saving = Saving(window, controller, autosave)

    def choose(self) -> None:
        if path := ask_to_open(self._window, tr("Open"), ".json", SUFFIX):
            self.open(path)

    def open(self, path: Path) -> None:
        def opened(document: object) -> None:
            preferences.remember(path)
            if isinstance(document, Project):
                self.project_opened.emit(document, last_display(path, stamp) or document.display)

        stamp = stamp_of(path)
        title = tr("Opening {name}", name=path.name)
        if is_project(path):
            adopt = partial(opening.open_document, path=path, stamp=stamp)
            self._load(title, lambda _: load_project(path), adopt, opened)
        elif path.suffix.lower() == ".json":
            from engine.storage.model_file import load_model

            self._load(title, lambda _: load_model(path), opening.open_model, opened)
        else:
            self.read(path)

    def paste(self) -> None:
        if text := QApplication.clipboard().text():
            self.read(text)
        else:
            self._controller.failed.emit(
                UserError("The clipboard holds no text. Copy some cells first.")
            )

    def read(self, origin: Path | str) -> None:
        """The import dialog comes up only if the reading is in doubt."""
        name = origin.name if isinstance(origin, Path) else tr("the pasted cells")

        def was_read(reading: Reading) -> None:
            if reading.doubts:
                self.review(origin, reading=reading)
            else:
                self._use(origin, reading)

        run_with_progress(
            self._window,
            self._controller,
            tr("Opening {name}", name=name),
            lambda progress: read(origin, progress=progress),
            was_read,
            partial(self._on_error, origin),
        )

    @property
    def can_review(self) -> bool:
        """Whether the open table was read here, from a file or from pasted text."""
        return self._controller.snapshot.table_key in self._origins

    def review(self, origin: Path | str | None = None, reading: Reading | None = None) -> None:
        """Show how a file is read, and let the user correct it. By default, the open one."""
        from gui.dialogs.importing import ImportDialog

        source = self._controller.snapshot.source
        options = ReadOptions() if origin else source.table.read_options or ReadOptions()
        if origin := origin or self._origins.get(self._controller.snapshot.table_key):
            dialog = ImportDialog(self._window, self._controller, origin, options, reading)
            dialog.confirmed.connect(partial(self._use, origin))
            dialog.open()

    def open_example(self, key: str) -> None:
        self._replace_data(
            lambda s: opening.open_document(
                s, *opening.new_project(opening.example(default_example(key)))
            )
        )

    def draw(self) -> None:
        from gui.dialogs.drawing import DrawingDialog

        dialog = DrawingDialog(self._window, self._controller)
        dialog.confirmed.connect(lambda work: self._replace_data(partial(_open_unsaved, work=work)))
        dialog.open()

    def recover(self, copy: RecoveryCopy) -> None:
        def opened(project: Project) -> None:
            self.recovered.emit(project.display)
            self._autosave.take_over(copy)
            self._controller.notified.emit(
                Notice(tr("Your unsaved work on {name} is back.", name=copy.title))
            )

        title = tr("Opening {name}", name=copy.title)
        self._load(title, lambda _: load_project(copy.path), _open_unsaved, opened)

    def review_unsaved(self) -> None:
        from gui.dialogs.recovery import RecoveryDialog

        RecoveryDialog(self._window, self._controller, self._autosave.recovery, self.recover).open()

    def replace(
        self, command: Callable[[Session], object], then: Callable[[Any], object] | None = None
    ) -> None:
        """Open other work, once what is open is safe. Undo brings that back."""
        self.saving.before_opening(partial(self._controller.ask, command, then))

    def _replace_data(
        self, command: Callable[[Session], object], then: Callable[[Any], object] | None = None
    ) -> None:
        if self.keeps_lesson:
            self._controller.ask(partial(lesson_edits.keeping_lesson, open_data=command), then)
        else:
            self.replace(command, then)

    def _load(
        self,
        title: str,
        job: Callable[[Any], Any],
        adopt: Callable[[Session, Any], object],
        then: Callable[[Any], object],
    ) -> None:
        def loaded(document: Any) -> None:
            self.replace(lambda session: adopt(session, document), lambda _: then(document))

        run_with_progress(self._window, self._controller, title, job, loaded)

    def _use(self, origin: Path | str, reading: Reading) -> None:
        def opened(error: UserError | None) -> None:
            if error:
                self._on_error(origin, error)
                return
            if isinstance(origin, Path):
                preferences.remember(origin)
            if lost := sum(cells.count for cells in reading.unusable):
                text = tr("{count:cell|cells} could not be read, and count as missing.", count=lost)
                self._controller.notified.emit(
                    Notice(text, tr("Show"), partial(self.review, origin, reading))
                )

        def adopt(session: Session) -> UserError | None:
            try:
                opening.open_table(session, DataSource(reading.table))
            except UserError as error:
                return error
            return None

        self._origins[reading.table.columns[0]] = origin
        self._replace_data(adopt, opened)

    def _on_error(self, origin: Path | str, error: BaseException) -> None:
        """Perhaps the file was only misread: offer to look at that."""
        if isinstance(error, UserError) and (isinstance(origin, str) or origin.is_file()):
            review = partial(self.review, origin)
            self._controller.warned.emit(Notice(str(error), tr("Import options…"), review))
        else:
            self._controller.failed.emit(error)


def _open_unsaved(session: Session, work: Project) -> None:
    """Work that is in no file, and so must be kept like an unsaved change."""
    opening.open_document(session, work)
    session.modified = True
