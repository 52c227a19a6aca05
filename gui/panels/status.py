"""The status line: where training has got to, how fast it goes, and what the user must be told."""

import time

from PySide6.QtGui import QResizeEvent

from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.widgets.layout import ElidedLabel, row
from gui.widgets.snapshot_widget import SnapshotWidget
from gui.widgets.toast import Toast

HEIGHT, COUNTERS_WIDTH = 26, 400


class StatusLine(SnapshotWidget):
    full_speed_interval = 0.1

    def __init__(self, controller: SessionController, toast: Toast) -> None:
        super().__init__(controller)
        self.counters = ElidedLabel(theme.colors.muted, size=12, width=COUNTERS_WIDTH)
        self.notice = ElidedLabel(theme.colors.muted, size=12, right=True)
        self._toast = toast
        layout = row(self.counters, self.notice, toast)
        layout.setContentsMargins(theme.GAP, 2, theme.GAP, 0)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        toast.toggled.connect(self._make_room)
        self._make_room()
        self._since: tuple[float, int] | None = None
        self._speed = ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """A message takes the place of the last one, then of the counters, then further lines."""
        toast, width = self._toast, self.width() - 2 * theme.GAP
        shown = not toast.isHidden()
        self.notice.setHidden(shown)
        self.counters.setHidden(
            shown and toast.wanted_width() > width - theme.px(COUNTERS_WIDTH + 8)
        )
        wraps = shown and toast.wanted_width() > width
        self.setFixedHeight(max(theme.px(HEIGHT), toast.heightForWidth(width) + 4 if wraps else 0))

    def compute(self, snapshot: Snapshot) -> None:
        self.counters.display(self._progress_of(snapshot) if snapshot.has_data else "")
        notice = _status_text(snapshot)
        self.notice.display(notice, notice)

    def _progress_of(self, snapshot: Snapshot) -> str:
        state, batches, speed = snapshot.state, snapshot.batches_per_epoch, self._speed_of(snapshot)
        if snapshot.search is not None:
            return tr("Auto fit: {share:.0%}", share=snapshot.search)
        if snapshot.sweep and snapshot.sweep.share is not None:
            return f"{snapshot.sweep.verdict}  ·  {snapshot.sweep.share:.0%}"
        if snapshot.automatic:
            return tr("Found by auto fit")
        epoch, batch = snapshot.epoch_and_batch
        parts = [
            tr("Epoch {epoch:,}", epoch=epoch),
            tr("batch {batch} of {batches:,}", batch=_padded(batch, batches), batches=batches),
            tr("{count:update|updates}", count=state.update),
            speed,
        ]
        return "  ·  ".join(filter(None, parts))

    def _speed_of(self, snapshot: Snapshot) -> str:
        now, update = time.perf_counter(), snapshot.state.update
        if not snapshot.training or not self._since or update < self._since[1]:
            self._since, self._speed = (now, update) if snapshot.training else None, ""
        elif now - self._since[0] > 1 and update > self._since[1]:
            rate = (update - self._since[1]) / (now - self._since[0])
            self._since = now, update
            self._speed = tr("{rate:,.0f} updates/s", rate=float(f"{rate:.2g}"))
        return self._speed


def _status_text(snapshot: Snapshot) -> str:
    if snapshot.verdict:
        return str(snapshot.verdict)
    if snapshot.state.update < snapshot.last_update:
        return tr("Rewound. Training on from here replaces what came after.")
    if snapshot.has_data and not snapshot.trained and not snapshot.busy:
        return tr("Press Space to train")
    return ""


def _padded(value: int, largest: int) -> str:
    """With spaces as wide as digits, so that what follows keeps still."""
    return f"{value:,}".rjust(len(f"{largest:,}"), "\u2007")
