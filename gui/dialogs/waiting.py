"""Slow work that the user waits for: off the GUI thread, with progress and a way out."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from engine.text import tr
from gui.background import call_if_alive
from gui.dialogs.base import Dialog
from gui.link import Link
from gui.widgets.controls import button
from gui.widgets.layout import column, label, row

DELAY_MS = 300  # quicker work shows no dialog at all

Progress = Callable[[float], None]


class Cancelled(Exception):
    """Raised inside a job, by its progress callback."""


def wait_for(
    parent: QWidget,
    link: Link,
    title: str,
    job: Callable[[Progress], Any],
    then: Callable[[Any], object],
    otherwise: Callable[[BaseException], object] | None = None,
) -> None:
    """The job is given a function to report its progress to, from 0 to 1."""
    dialog = WaitingDialog(parent.window(), link, title)
    watch = dialog.watch

    def progress(share: float) -> None:
        if watch.cancelled or link.background.closing:
            raise Cancelled
        watch.share = share

    def end(callback: Callable[[Any], object], outcome: object) -> None:
        if not watch.cancelled:
            call_if_alive(dialog.done, QDialog.DialogCode.Accepted.value)
            call_if_alive(callback, outcome)

    link.background.run(
        watch,
        lambda: job(progress),
        lambda outcome: end(then, outcome),
        lambda error: end(otherwise or link.failed.emit, error),
    )


class _Watch:
    """Plain values, shared with the job's thread."""

    share = 0.0
    cancelled = False


class WaitingDialog(Dialog):
    def __init__(self, parent: QWidget, link: Link, title: str) -> None:
        super().__init__(parent, link, "FitScope", QSize(360, 0))
        self.watch = _Watch()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(title)
        self.cancel = button(tr("Cancel"), "", self.reject)
        self.setLayout(
            column(label(title, wrap=True), self._bar, row(None, self.cancel), gap=12, margin=16)
        )
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._show_progress)
        self._timer.start(DELAY_MS)

    def done(self, result: int) -> None:
        self.watch.cancelled = not result
        self._timer.stop()
        super().done(result)
        self.deleteLater()  # even if it was never shown

    def _show_progress(self) -> None:
        self._timer.setInterval(50)
        self._bar.setRange(0, 1000 if self.watch.share else 0)
        self._bar.setValue(round(1000 * self.watch.share))
        if not self.isVisible():
            self.open()
