"""The preview of the animated GIF: it shows the frames as they are made, and then plays them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QBuffer, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QMovie, QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QWidget

from engine.session.session import Session
from engine.text import UserError, tr
from gui.dialogs.filming import Filming
from gui.link import Link
from gui.widgets.controls import describe
from gui.widgets.layout import column


class Screening(QWidget):
    """Films while it is shown. Hiding it cancels."""

    ready = Signal()  # `content` is there
    failed = Signal(object)

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.content = b""
        self.filming: Filming | None = None
        self._link = link
        self._screen = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._screen.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.progress = describe(QProgressBar(textVisible=False), tr("Replaying the run"))
        self._file, self._movie = QBuffer(self), QMovie(self)
        self._movie.frameChanged.connect(self._show_movie)
        self.setLayout(column(self._screen, self.progress))

    def showEvent(self, event: QShowEvent) -> None:
        if self.content:
            self._movie.start()
        else:
            self.progress.setValue(0)
            self._link.ask(_twin, self._copy_session)

    def hideEvent(self, event: QHideEvent) -> None:
        self._movie.stop()
        if self.filming and not event.spontaneous():
            self.filming.stop()
            self.filming = None

    def _copy_session(self, job: Callable[[], Session]) -> None:
        self._link.background.run(id(self), job, self._film, self._fail)

    def _film(self, session: Session) -> None:
        if self.filming or not self.isVisible():
            return
        try:
            self.filming = Filming(session)
        except UserError as error:
            self._fail(error)
        else:
            self.filming.shot.connect(self._show_shot)
            self.filming.finished.connect(self._play)
            self.filming.failed.connect(self._fail)

    def _fail(self, error: BaseException) -> None:
        if self.isVisible():
            self.failed.emit(error)

    def _show_shot(self, frame: QImage, share: float) -> None:
        self.progress.setValue(round(95 * share))  # the rest is encoding
        self._show(frame)

    def _play(self, content: bytes) -> None:
        self.content = content
        self.progress.hide()
        self._file.setData(content)
        self._movie.setDevice(self._file)
        self._movie.start()
        self.ready.emit()

    def _show_movie(self) -> None:
        self._show(self._movie.currentImage())

    def _show(self, frame: QImage) -> None:
        room = self._screen.size().boundedTo(frame.size())
        smooth = Qt.TransformationMode.SmoothTransformation
        fitted = frame.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        self._screen.setPixmap(QPixmap.fromImage(fitted))


def _twin(session: Session) -> Callable[[], Session]:
    """A job, for any thread, that opens the same work in a session of its own."""
    return partial(Session, session.document(), session.dataset)
