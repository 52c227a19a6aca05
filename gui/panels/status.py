"""The status line: where training has got to, and how fast it goes."""

import time

from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link
from gui.widgets.layout import Readout, row
from gui.widgets.live import Live


class StatusLine(Live):
    hurried_rest = 0.1

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.counters = Readout(theme.colors.muted, size=12, width=400)
        self.notice = Readout(theme.colors.muted, size=12, right=True)
        layout = row(self.counters, self.notice)
        layout.setContentsMargins(12, 0, 12, 2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._since: tuple[float, int] | None = None
        self._speed = ""

    def measure(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        parts = [
            tr("Epoch {epoch:,}", epoch=state.epoch + 1),
            tr(
                "batch {batch} of {batches:,}",
                batch=_padded(
                    -(-state.cursor // snapshot.batch_size) + 1, snapshot.batches_per_epoch
                ),
                batches=snapshot.batches_per_epoch,
            ),
            tr("{count:update|updates}", count=state.update),
            self._speed_of(snapshot),
        ]
        if snapshot.search is not None:
            parts = [tr("Auto fit: {share:.0%}", share=snapshot.search)]
        self.counters.display("  ·  ".join(filter(None, parts)) if snapshot.has_data else "")
        notice = str(snapshot.notice or "")
        if snapshot.state.update < snapshot.last_update and not notice:
            notice = tr("Rewound. Training on from here replaces what came after.")
        elif snapshot.has_data and not snapshot.trained and not snapshot.busy:
            notice = notice or tr("Press Space to train")
        self.notice.display(notice, notice)

    def _speed_of(self, snapshot: Snapshot) -> str:
        now, update = time.perf_counter(), snapshot.state.update
        if not snapshot.training or not self._since or update < self._since[1]:
            self._since, self._speed = (now, update) if snapshot.training else None, ""
        elif now - self._since[0] > 1 and update > self._since[1]:
            rate = (update - self._since[1]) / (now - self._since[0])
            self._since = now, update
            self._speed = tr("{rate:,.0f} updates/s", rate=float(f"{rate:.2g}"))
        return self._speed


def _padded(value: int, largest: int) -> str:
    """With spaces as wide as digits, so that what follows keeps still."""
    return f"{value:,}".rjust(len(f"{largest:,}"), "\u2007")
