"""A training run as an animated GIF, replayed in a session and in views of its own.

From a script, once there is a QApplication with a theme:

    Path("run.gif").write_bytes(film(Session(work)))
"""

import numpy as np
from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError, tr
from gui import theme
from gui.dialogs import rendering
from gui.dialogs.gif import gif
from gui.link import Link
from gui.views.fit import FitView
from gui.views.loss import LossView
from gui.widgets.layout import Readout, column, row

SIZE = QSize(704, 524)
FRAMES = 60


class Filming(QObject):
    """Takes a frame whenever the views have caught up. The session becomes its own."""

    shot = Signal(QImage, float)  # a frame, and how far it is through the film, up to 1
    finished = Signal(object)  # the bytes of the GIF
    failed = Signal(object)

    def __init__(self, session: Session, size: QSize = SIZE, frames: int = FRAMES) -> None:
        super().__init__()
        self._moments = moments(session.snapshot(), frames)
        self._frames: list[QImage] = []
        self._link = Link(session)
        self._link.failed.connect(self._fail)
        self._stage = _Stage(self._link, size * theme.scale)
        self._timer = QTimer(self, interval=4)
        self._timer.timeout.connect(self._shoot)
        self._timer.start()
        self._link.do(Session.rewind, self._moments[0])
        application = QCoreApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self.stop)

    def stop(self) -> None:
        if not self._link.background.closing:
            self._timer.stop()
            self._link.close()
            self._stage.deleteLater()
            self._frames = []

    def _shoot(self) -> None:
        link, frames = self._link, self._frames
        if not link.settled or link.snapshot.busy or not link.background.idle:
            return
        frames.append(self._stage.picture())
        if len(frames) < len(self._moments):
            link.do(Session.rewind, self._moments[len(frames)])
        else:
            self._timer.stop()
            link.background.run("encode", lambda: gif(frames), self._finish)
        self.shot.emit(frames[-1], len(frames) / len(self._moments))

    def _finish(self, content: bytes) -> None:
        self.stop()
        self.finished.emit(content)

    def _fail(self, error: BaseException) -> None:
        self.stop()
        self.failed.emit(error)


class _Stage(QWidget):
    """Laid out and kept up to date like any window, but never on the screen."""

    def __init__(self, link: Link, size: QSize) -> None:
        super().__init__()
        self._link = link
        title = Readout(bold=True)
        title.display(link.snapshot.source.title)
        self._counter = Readout(theme.colors.muted, right=True)
        layout = column(row(title, self._counter, margin=4), gap=4)
        layout.addWidget(FitView(link), 7)
        layout.addWidget(LossView(link), 3)
        self.setLayout(layout)
        self.setFixedSize(size)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.show()

    def picture(self) -> QImage:
        state = self._link.snapshot.state
        self._counter.display(
            tr("Epoch {epoch:,} · update {update:,}", epoch=state.epoch + 1, update=state.update)
        )
        return rendering.image(self, 1)


def film(session: Session, size: QSize = SIZE, frames: int = FRAMES) -> bytes:
    """The whole GIF, for a caller that can wait."""
    filming, loop = Filming(session, size, frames), QEventLoop()
    outcome: list[bytes | BaseException] = []
    for signal in (filming.finished, filming.failed):
        signal.connect(outcome.append)
        signal.connect(loop.quit)
    loop.exec()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


def moments(snapshot: Snapshot, count: int) -> list[int]:
    """The updates to show, closer together near the start, where most happens.

    A checkpoint stands in for a moment soon after it, which would have to be replayed.
    """
    kept = np.array([one.state.update for one in snapshot.checkpoints], int)
    last = snapshot.state.update
    if not len(kept) or kept[0] >= last:
        raise UserError(
            "There is no training to show yet. Train the network, and then come back. "
            "The automatic fit's search cannot be replayed."
        )
    wanted = np.unique(kept[0] + (last - kept[0]) * np.linspace(0, 1, count) ** 2.5 // 1)
    before = kept[np.searchsorted(kept, wanted, "right") - 1]
    near = (wanted - before < np.diff(wanted, prepend=0) / 2) & (wanted < last)
    return np.where(near, before, wanted).astype(int).tolist()
