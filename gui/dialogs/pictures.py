"""The menu that copies or saves a picture of a view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from engine.text import tr
from gui.dialogs import rendering
from gui.dialogs.base import save_file, stem, write_bytes
from gui.dialogs.paths import ask_to_save
from gui.link import Link, Offer

Subject = Callable[[], tuple[str, QWidget]]  # a word for the file's name, and what to picture


class PictureMenu(QMenu):
    def __init__(self, owner: QWidget, link: Link, title: str, subject: Subject) -> None:
        super().__init__(title, owner)
        self._owner, self._link, self._subject = owner, link, subject
        self._kinds = {".png": tr("PNG image"), ".svg": tr("SVG drawing")}
        self.addAction(tr("Copy the picture"), self._copy)
        self.addAction(tr("Save as PNG…"), partial(self._save, ".png"))
        self.addAction(tr("Save as SVG…"), partial(self._save, ".svg"))

    def _copy(self) -> None:
        QApplication.clipboard().setImage(rendering.image(self._subject()[1]))
        self._link.told.emit(Offer(tr("The picture is on the clipboard.")))

    def _save(self, suffix: str) -> None:
        word, widget = self._subject()
        name = f"{stem(self._link.snapshot)}-{word}{suffix}"
        path = ask_to_save(self._owner, tr("Save the picture"), name, self._kinds[suffix])
        if path is None:
            return
        if path.suffix.lower() in self._kinds:
            suffix = path.suffix.lower()
        if suffix == ".svg":
            save_file(self._link, path, partial(write_bytes, path, rendering.svg(widget, word)))
        else:
            image = rendering.image(widget)
            save_file(self._link, path, lambda: write_bytes(path, rendering.png(image)))
