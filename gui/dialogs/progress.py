"""Slow work that the user waits for: off the GUI thread, with progress and a way out."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from engine.text import tr
from gui.background import call_if_alive
from gui.controller import SessionController
from gui.dialogs.base import Dialog
from gui.widgets.controls import button
from gui.widgets.layout import column, label, row

DELAY_MS = 300  # quicker work shows no dialog at all

ProgressCallback = Callable[[float], None]


def run_with_progress(
    parent: QWidget,
    controller: SessionController,
    title: str,
    job: Callable[[ProgressCallback], Any],
    then: Callable[[Any], object],
    otherwise: Callable[[BaseException], object] | None = None,
) -> None:
    """The job is given a function to report its progress to, from 0 to 1."""
    dialog = ProgressDialog(parent.window(), controller, title)
    job_state = dialog.job_state

    def progress(share: float) -> None:
        if job_state.cancelled or controller.background.closing:
            raise CancelledError
        job_state.share = share

    def end(callback: Callable[[Any], object], outcome: object) -> None:
        if not job_state.cancelled:
            call_if_alive(dialog.done, QDialog.DialogCode.Accepted.value)
            call_if_alive(callback, outcome)

    controller.background.run(
        job_state,
        lambda: job(progress),
        lambda outcome: end(then, outcome),
        lambda error: end(otherwise or controller.failed.emit, error),
    )


class _JobState:
    """Plain values, shared with the job's thread."""

    share = 0.0
    cancelled = False


class ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, controller: SessionController, title: str) -> None:
        super().__init__(parent, controller, "FitScope", QSize(360, 0))
        self.job_state = _JobState()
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
        self.job_state.cancelled = not result
        self._timer.stop()
        super().done(result)
        self.deleteLater()  # even if it was never shown

    def _show_progress(self) -> None:
        self._timer.setInterval(50)
        self._bar.setRange(0, 1000 if self.job_state.share else 0)
        self._bar.setValue(round(1000 * self.job_state.share))
        if not self.isVisible():
            self.open()
