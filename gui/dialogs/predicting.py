"""The dialog that puts the model to use, on another file or on one typed row."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QTabBar, QWidget

from engine.result import Result
from engine.session.session import Session
from engine.text import tr
from gui.dialogs.base import Dialog, which_model
from gui.dialogs.predicted_file import PredictedFile
from gui.dialogs.typed_row import TypedRow
from gui.link import Link
from gui.widgets.controls import describe
from gui.widgets.layout import column, label, pages


class PredictDialog(Dialog):
    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent, link, tr("Predict"), QSize(980, 620))
        self.tabs = describe(
            QTabBar(expanding=False), tr("What to predict"), tr("A whole file, or one typed row")
        )
        self.tabs.addTab(tr("A file"))
        self.tabs.addTab(tr("One row"))
        self.file, self.row = PredictedFile(self), TypedRow(link)
        self._pages = pages(self.file, self.row)
        self.remark = label(which_model(link.snapshot), "muted", wrap=True)
        footer = self.footer(self.remark, self.file.save)
        layout = column(self.tabs, self.problem, self._pages, footer, gap=12, margin=16)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._turn)
        link.ask(Session.exporter, self._score)

    def _score(self, job: Callable[[], Result]) -> None:
        self.link.background.run(id(self), job, self._begin, self.complain)

    def _begin(self, result: Result) -> None:
        self.file.begin(result)
        self.row.begin(result)

    def _turn(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self.file.save.setVisible(index == 0)
        self.problem.setVisible(index == 0 and bool(self.problem.text()))
