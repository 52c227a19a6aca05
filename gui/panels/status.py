"""The status line: where training has got to, and how fast it goes."""

import time

from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.widgets.layout import ElidedLabel, row
from gui.widgets.snapshot_widget import SnapshotWidget


class StatusLine(SnapshotWidget):
    full_speed_interval = 0.1

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.counters = ElidedLabel(theme.colors.muted, size=12, width=400)
        self.notice = ElidedLabel(theme.colors.muted, size=12, right=True)
        layout = row(self.counters, self.notice)
        layout.setContentsMargins(12, 0, 12, 2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._since: tuple[float, int] | None = None
        self._speed = ""

    def compute(self, snapshot: Snapshot) -> None:
        self.counters.display(self._progress_of(snapshot) if snapshot.has_data else "")
        notice = _status_text(snapshot)
        self.notice.display(notice, notice)

    def _progress_of(self, snapshot: Snapshot) -> str:
        state, batches, speed = snapshot.state, snapshot.batches_per_epoch, self._speed_of(snapshot)
        if snapshot.search is not None:
            return tr("Auto fit: {share:.0%}", share=snapshot.search)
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
