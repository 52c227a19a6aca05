"""The step view: the next update, one row's backpropagation, and the size of each layer's part."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.views.base import View
from gui.views.step.backpropagation import BackpropagationPage
from gui.views.step.layers import LayersPage
from gui.views.step.update import UpdatePage
from gui.widgets.layout import PageSwitch, column, frame, row, stacked

PAGES = "update", "backpropagation", "layers"


class StepView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.numbers = UpdatePage(controller)
        self.backpropagation = BackpropagationPage(controller)
        self.layers = LayersPage(controller)
        self.switch = PageSwitch(
            (tr("Update"), tr("From the batch's errors to the new parameters")),
            (tr("Backpropagation"), tr("How one row's error becomes a gradient for each weight")),
            (tr("Layers"), tr("How large the gradient and the activations are in each layer")),
            role="segment",
        )
        for segment in self.switch.buttons.buttons():
            segment.setFont(theme.font(11, bold=True))
        pill = frame(row(self.switch, margin=2), "pill")
        pill.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._shown = stacked(self.numbers, self.backpropagation, self.layers)
        self._tools = self.numbers.formula, self.backpropagation.tools, self.layers.tools
        top = row(pill, *self._tools)
        top.setAlignment(pill, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        layout = column(top, self._shown, gap=4, grow=self._shown)
        layout.setContentsMargins(4, 0, 4, 0)
        self.set_content(layout)
        self.switch.chosen.connect(self._turn_to)
        self.numbers.batch.activated.connect(lambda index: self._follow(index.row()))
        self._turn_to(0)

    def configure(
        self, *, page: str = "update", row: int = 1, weight: str = "", stage: int = -1
    ) -> None:
        """`row` is a place in the next batch, from 1, and `weight` a name such as w1[3,2].
        `stage` counts from 0, the inputs, or back from −1, the chain rule."""
        self.backpropagation.configure(row=row, weight=weight, stage=stage)
        self._turn_to(PAGES.index(page) if page in PAGES else 0)

    def options(self) -> dict[str, Any]:
        return {"page": PAGES[self._shown.currentIndex()], **self.backpropagation.options()}

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        if snapshot.search is None:
            return None
        words = tr("Auto fit is trying many models at once, so there is no single next step.")
        return Notice(words, tr("Stop auto fit"), lambda: self.controller.set_training(False))

    def _turn_to(self, page: int) -> None:
        for index, tools in sorted(enumerate(self._tools), key=lambda one: one[0] == page):
            tools.setVisible(index == page)  # the shown one last, as two would not fit
        self.switch.display(page)
        self._shown.setCurrentIndex(page)

    def _follow(self, place: int) -> None:
        self.configure(page="backpropagation", row=place + 1, weight=self.options()["weight"])
