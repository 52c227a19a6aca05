"""A training run as an animated GIF: recorded from a session and views of its own, and previewed.

From a script, once there is a QApplication with a theme:

    Path("run.gif").write_bytes(record_gif(Session(work)))
"""

import io
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PIL import Image
from PySide6.QtCore import QBuffer, QCoreApplication, QEventLoop, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage, QMovie, QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QWidget

from engine.arrays import Array
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.dialogs.pictures import render_image
from gui.views.fit import FitView
from gui.views.loss import LossView
from gui.widgets.controls import describe
from gui.widgets.layout import ElidedLabel, column, row

SIZE = QSize(704, 524)
FRAMES = 60
FRAME_MS, LAST_FRAME_MS = 80, 2500
EXACT, BLENDED = 32, 96  # colours of the palette: the commonest as they are, and all others


class GifPreview(QWidget):
    """Records while it is shown. Hiding it cancels."""

    ready = Signal()  # `content` is there
    failed = Signal(object)

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self.content = b""
        self.recorder: GifRecorder | None = None
        self._controller = controller
        self._label = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.progress = describe(QProgressBar(textVisible=False), tr("Replaying the run"))
        self._file, self._movie = QBuffer(self), QMovie(self)
        self._movie.frameChanged.connect(self._show_movie)
        self.setLayout(column(self._label, self.progress))

    def showEvent(self, event: QShowEvent) -> None:
        if self.content:
            self._movie.start()
        else:
            self.progress.setValue(0)
            self._controller.ask(_session_copier, self._copy_session)

    def hideEvent(self, event: QHideEvent) -> None:
        self._movie.stop()
        if self.recorder and not event.spontaneous():
            self.recorder.stop()
            self.recorder = None

    def _copy_session(self, job: Callable[[], Session]) -> None:
        self._controller.background.run(id(self), job, self._record, self._fail)

    def _record(self, session: Session) -> None:
        if self.recorder or not self.isVisible():
            return
        try:
            self.recorder = GifRecorder(session)
        except UserError as error:
            self._fail(error)
        else:
            self.recorder.frame_captured.connect(self._show_captured)
            self.recorder.finished.connect(self._play)
            self.recorder.failed.connect(self._fail)

    def _fail(self, error: BaseException) -> None:
        if self.isVisible():
            self.failed.emit(error)

    def _show_captured(self, frame: QImage, share: float) -> None:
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
        room = self._label.size().boundedTo(frame.size())
        smooth = Qt.TransformationMode.SmoothTransformation
        fitted = frame.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        self._label.setPixmap(QPixmap.fromImage(fitted))


def _session_copier(session: Session) -> Callable[[], Session]:
    """A job, for any thread, that opens the same work in a session of its own."""
    return partial(Session, session.document(), session.dataset)


class GifRecorder(QObject):
    """Captures a frame whenever the views have caught up. The session becomes its own."""

    frame_captured = Signal(QImage, float)  # a frame, and how far it is through the GIF, up to 1
    finished = Signal(object)  # the bytes of the GIF
    failed = Signal(object)

    def __init__(self, session: Session, size: QSize = SIZE, frames: int = FRAMES) -> None:
        super().__init__()
        self._updates = frame_updates(session.snapshot(), frames)
        self._frames: list[QImage] = []
        self._controller = SessionController(session)
        self._controller.failed.connect(self._fail)
        self.views = _OffscreenViews(self._controller, size * theme.scale)
        self._timer = QTimer(self, interval=4)
        self._timer.timeout.connect(self._capture)
        self._timer.start()
        self._controller.do(Session.rewind, self._updates[0])
        application = QCoreApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self.stop)

    def stop(self) -> None:
        if not self._controller.background.closing:
            self._timer.stop()
            self._controller.close()
            self.views.deleteLater()
            self._frames = []

    def _capture(self) -> None:
        controller, frames = self._controller, self._frames
        if not controller.settled or controller.snapshot.busy or not controller.background.idle:
            return
        frames.append(self.views.picture())
        if len(frames) < len(self._updates):
            controller.do(Session.rewind, self._updates[len(frames)])
        else:
            self._timer.stop()
            controller.background.run("encode", lambda: encode_gif(frames), self._finish)
        self.frame_captured.emit(frames[-1], len(frames) / len(self._updates))

    def _finish(self, content: bytes) -> None:
        self.stop()
        self.finished.emit(content)

    def _fail(self, error: BaseException) -> None:
        self.stop()
        self.failed.emit(error)


class _OffscreenViews(QWidget):
    """Laid out and kept up to date like any window, but never on the screen."""

    def __init__(self, controller: SessionController, size: QSize) -> None:
        super().__init__()
        self._controller = controller
        title = ElidedLabel(bold=True)
        title.display(controller.snapshot.source.title)
        self.counter = ElidedLabel(theme.colors.muted, right=True)
        layout = column(row(title, self.counter, margin=4), gap=4)
        layout.addWidget(FitView(controller), 7)
        layout.addWidget(LossView(controller), 3)
        self.setLayout(layout)
        self.setStyleSheet(theme.style_sheet())
        self.setFixedSize(size)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.show()

    def picture(self) -> QImage:
        snapshot = self._controller.snapshot
        (epoch, _), update = snapshot.epoch_and_batch, snapshot.state.update
        self.counter.display(tr("Epoch {epoch:,} · update {update:,}", epoch=epoch, update=update))
        return render_image(self, 1)


def record_gif(session: Session, size: QSize = SIZE, frames: int = FRAMES) -> bytes:
    """The whole GIF, for a caller that can wait."""
    recorder, loop = GifRecorder(session, size, frames), QEventLoop()
    outcome: list[bytes | BaseException] = []
    for signal in (recorder.finished, recorder.failed):
        signal.connect(outcome.append)
        signal.connect(loop.quit)
    loop.exec()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


def frame_updates(snapshot: Snapshot, count: int) -> list[int]:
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


def encode_gif(frames: Sequence[QImage]) -> bytes:
    """One palette and no dithering, so that only what moves is stored again.

    Pillow's own mapping to a palette is approximate, and would turn a white page grey.
    """
    codes = [_codes(frame) for frame in frames]
    palette = _palette(np.concatenate(codes[:: max(1, len(codes) // 6)]))
    seen, nearest = np.zeros(2**24, bool), np.zeros(2**24, np.uint8)
    for frame in codes:
        seen[frame] = True
    present = np.flatnonzero(seen)
    for part in np.array_split(present, 1 + len(present) // 2**14):
        nearest[part] = ((palette**2).sum(axis=1) - 2 * _rgb(part) @ palette.T).argmin(axis=1)
    images = [Image.fromarray(nearest[frame]) for frame in codes]
    for image in images:
        image.putpalette(palette.astype(np.uint8).tobytes())
    first, *rest = images
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _codes(frame: QImage) -> Array:
    """Each pixel as 0xRRGGBB: (rows, columns)."""
    return np.frombuffer(frame.constBits(), np.uint32).reshape(frame.height(), -1) & 0xFFFFFF


def _rgb(codes: Array) -> Array:
    return np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]).astype(float)


def _palette(codes: Array) -> Array:
    """(colours, 3). Blending ignores how common a colour is, so a thin line keeps its own."""
    distinct, counts = np.unique(codes, return_counts=True)
    colors = _rgb(distinct)
    strip = Image.fromarray(colors[None].astype(np.uint8))
    blended = strip.quantize(BLENDED, Image.Quantize.FASTOCTREE).getpalette()
    return np.vstack([colors[np.argsort(-counts)[:EXACT]], np.reshape(blended or [], (-1, 3))])
