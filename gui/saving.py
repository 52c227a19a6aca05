"""Saving a project, and seeing to it that no work is left or replaced without its owner's word."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.session.project import Display, Location, Project
from engine.session.session import Session
from engine.storage.files import stamp_of
from engine.storage.project_file import SUFFIX, save_project
from engine.text import UserError, tr
from gui import preferences
from gui.autosave import Autosave
from gui.controller import SessionController
from gui.dialogs.base import ask, notify_saved
from gui.dialogs.file_dialogs import ask_to_save

Button = QMessageBox.StandardButton
Continuation = Callable[[], object]


class Saving(QObject):
    def __init__(self, window: QWidget, controller: SessionController, autosave: Autosave) -> None:
        super().__init__(window)
        self._window, self._controller, self._autosave = window, controller, autosave
        self._writing = False

    def save(self, *, rename: bool = False, then: Continuation = lambda: None) -> None:
        snapshot = self._controller.snapshot
        path, stamp = snapshot.location.path, snapshot.location.stamp
        if rename or path is None:
            name = (path or Path(snapshot.source.table.name)).stem + SUFFIX
            title, kind = tr("Save the project"), tr("FitScope project")
            if chosen := ask_to_save(self._window, title, name, kind):
                self._write(chosen, then)
        elif self._writing or stamp_of(path) in (stamp, None):
            self._write(path, then)
        else:
            text = tr(
                "{name} has changed since it was opened here, perhaps in another window. "
                "Saving over it would lose those changes.",
                name=path.name,
            )
            answers: dict[str | Button, Continuation] = {
                tr("Save as…"): partial(self.save, rename=True, then=then),
                tr("Replace it"): partial(self._write, path, then),
            }
            ask(self._window, text, answers)

    def before_opening(self, then: Continuation) -> None:
        """Go on once the open work is in its project or a recovery copy, or has been given up."""
        if not self._asks_about_project(then):
            self._autosave.keep(lambda _: then(), partial(self._ask_about_copy, then))

    def may_close(self, then: Continuation) -> bool:
        """The same, at once. If the user has to be asked, it is false, and `then` may follow."""
        if self._asks_about_project(then):
            return False
        try:
            self._controller.wait_for(
                partial(self._autosave.job, display=self._autosave.display())
            )()
        except UserError as error:
            self._ask_about_copy(then, error)
            return False
        return True

    def _asks_about_project(self, then: Continuation) -> bool:
        location, modified = self._controller.wait_for(lambda s: (s.location, s.modified))
        if location.path:
            _remember_display(location, self._autosave.display())
        if location.path and modified:
            self._ask(tr("Save the changes to {name}?", name=location.path.name), then)
        return bool(location.path and modified)

    def _ask_about_copy(self, then: Continuation, error: BaseException) -> None:
        text = tr(
            "Your work on {name} is not saved, and no copy of it could be kept. {cause}",
            name=self._controller.snapshot.source.title,
            cause=error,
        )
        self._ask(text, then)

    def _ask(self, text: str, then: Continuation) -> None:
        def discard(session: Session) -> None:
            session.pause()
            self._autosave.recovery.discard(session.location.key, session.revision)

        answers: dict[str | Button, Continuation] = {
            Button.Save: partial(self.save, then=then),
            Button.Discard: lambda: self._controller.ask(discard, lambda _: then()),
        }
        ask(self._window, text, answers)

    def _write(self, path: Path, then: Continuation) -> None:
        controller, display = self._controller, self._autosave.display()

        def write(project: Project, key: int, revision: int) -> tuple[Location, int]:
            save_project(replace(project, display=display), path)
            self._autosave.recovery.discard(key, revision)
            return Location(key, path, stamp_of(path)), revision

        def written(answer: tuple[Location, int]) -> None:
            preferences.remember(path)
            preferences.put("offered", time.time())  # older unsaved work is no longer the latest
            notify_saved(controller, path)
            controller.ask(lambda session: session.saved(*answer), finish)

        def finish(_: object) -> None:
            self._writing = False
            then()

        def failed(error: BaseException) -> None:
            self._writing = False
            controller.failed.emit(error)

        def start(job: Callable[[], tuple[Location, int]]) -> None:
            self._writing = True
            controller.background.run(("save", path), job, written, failed)

        controller.ask(lambda s: partial(write, s.project(), s.location.key, s.revision), start)


def last_display(path: Path, stamp: tuple[int, ...] | None) -> Display | None:
    """How this very file was shown when it was last left here, since a look is not worth a save."""
    return _displays().get(f"{path.resolve()} {stamp}")


def _remember_display(location: Location, display: Display) -> None:
    key = f"{location.path and location.path.resolve()} {location.stamp}"
    others = [one for one in _displays().items() if one[0] != key]
    newest = dict([(key, display), *others][: preferences.MAX_RECENT])
    preferences.put("displays", json.dumps(msgspec.to_builtins(newest)))


def _displays() -> dict[str, Display]:
    with suppress(ValueError, msgspec.ValidationError):
        return msgspec.convert(json.loads(preferences.get("displays", "")), dict[str, Display])
    return {}
