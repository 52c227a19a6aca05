"""The dialog that puts the model to use. Each of its pages has a file of its own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QTabBar, QWidget

from engine.models.fitted import FittedModel
from engine.session.session import Session
from engine.text import tr
from gui.controller import SessionController
from gui.dialogs.base import Dialog, model_caption
from gui.dialogs.predict_file import PredictFilePage
from gui.dialogs.predict_forecast import ForecastPage
from gui.dialogs.predict_row import PredictRowPage
from gui.dialogs.predict_solve import SolvePage
from gui.widgets.controls import describe, tooltip
from gui.widgets.layout import column, label, stacked


class PredictDialog(Dialog):
    def __init__(self, parent: QWidget, controller: SessionController) -> None:
        super().__init__(parent, controller, tr("Predict"), QSize(980, 620))
        self.file, self.row = PredictFilePage(self), PredictRowPage(controller)
        self.solve, self.forecast = SolvePage(controller), ForecastPage(self)
        pages = (
            (self.file, tr("A file"), tr("Predict each row of a file, or of pasted cells")),
            (self.row, tr("One row"), tr("Type the inputs, and see what moves the prediction")),
            (self.solve, tr("Solve"), tr("Find the inputs that give the output you want")),
            (self.forecast, tr("Forecast"), tr("Go on from the latest values of a series")),
        )
        self.tabs = describe(QTabBar(expanding=False), tr("What to predict"))
        for i, (_, name, hint) in enumerate(pages):
            self.tabs.addTab(name)
            self.tabs.setTabToolTip(i, tooltip(f"{hint} (Ctrl+{i + 1})"))
            QShortcut(f"Ctrl+{i + 1}", self).activated.connect(
                partial(self.tabs.setCurrentIndex, i)
            )
        self._pages = [page for page, *_ in pages]
        self._stack = stacked(*self._pages)
        snapshot = controller.snapshot
        self._trained, self._caption = snapshot.trained, model_caption(snapshot)
        self.remark = label(role="muted", wrap=True)
        self.warning = label(
            tr("These answers mean nothing yet. Close this, and press Train or Auto fit first."),
            "error",
            wrap=True,
        )
        footer = self.footer(self.remark, self.forecast.save, self.file.save)
        self.forecast.save.hide()
        self.forecast.found.connect(self._adopt)
        parts = self.tabs, self.warning, self.error_label, self._stack, footer
        layout = column(*parts, gap=12, margin=16)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._show_page)
        self._show_remarks()
        controller.ask(Session.exporter, self._score)

    def _score(self, job: Callable[[], FittedModel]) -> None:
        self.controller.background.run(id(self), job, self._begin, self.show_error)

    def _begin(self, fitted: FittedModel) -> None:
        for page in self._pages:
            page.begin(fitted)

    def _adopt(self, fitted: FittedModel) -> None:
        self._trained, self._caption = True, model_caption(self.controller.snapshot)
        self._show_remarks()
        self._begin(fitted)

    def _show_remarks(self) -> None:
        """A forecast finds a model of its own, so it needs no training."""
        untrained, forecasting = not self._trained, self._stack.currentWidget() is self.forecast
        self.warning.setVisible(untrained and not forecasting)
        self.remark.setText("" if untrained and forecasting else self._caption)

    def _show_page(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self.file.save.setVisible(index == 0)
        self.forecast.save.setVisible(self._pages[index] is self.forecast)
        self._show_remarks()
        self.show_error(None)
