"""The model's card: a network or a formula, with the switch between them."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from engine.models.formula import Formula
from engine.session import formula_edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.panels.network import NetworkPanel
from gui.widgets.controls import describe
from gui.widgets.layout import card, column, frame, row
from gui.widgets.snapshot_widget import SnapshotWidget

if TYPE_CHECKING:
    from gui.panels.formula import FormulaPanel


class ModelCard(SnapshotWidget):
    """It shows whichever the model is. But the formula's side can be opened over a network, which
    stays the model until a formula has been chosen."""

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.network = NetworkPanel(controller)
        self.formula: FormulaPanel | None = None  # built when it is first shown
        self.to_network = _segment(
            tr("Network"), tr("Layers of neurons, which can take any shape that the data has")
        )
        self.to_formula = _segment(
            tr("Formula"),
            tr("A curve that you choose or type, with a few parameters that mean something"),
        )
        self.to_network.clicked.connect(self._choose_network)
        self.to_formula.clicked.connect(lambda: self._show_side(formula=True))
        switch = frame(row(self.to_network, self.to_formula, gap=0, margin=2), "pill")
        switch.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._top = row(switch, None, self.network.tools, gap=4)
        self._sides = column(self.network)
        self.setLayout(column(card(self._top, self._sides)))

    def picture_source(self) -> tuple[str, QWidget]:
        if self.formula and isinstance(self.snapshot.model.function, Formula):
            return "formula", self.formula.equation
        return "network", self.network.diagram

    def cache_key(self, snapshot: Snapshot) -> object:
        return type(snapshot.model.function), snapshot.source.table, snapshot.search is None

    def prepare(self, snapshot: Snapshot) -> None:
        self._show_side(formula=isinstance(snapshot.model.function, Formula))
        for segment in (self.to_network, self.to_formula):
            segment.setEnabled(snapshot.has_data)

    def _choose_network(self) -> None:
        if self.formula:
            self.formula.cancel()
        is_formula = isinstance(self.snapshot.model.function, Formula)
        self._show_side(formula=is_formula)
        if is_formula:
            self.controller.do(formula_edits.use_network)

    def _show_side(self, *, formula: bool) -> None:
        if formula and not self.formula:
            from gui.panels.formula import FormulaPanel

            self.formula = FormulaPanel(self.controller)
            self._sides.addWidget(self.formula)
            self._top.addWidget(self.formula.tools)
        hidden, shown = (self.network, self.formula) if formula else (self.formula, self.network)
        for side in (hidden, shown):  # in this order, as both at once would not fit
            if side:
                side.setVisible(side is shown)
                side.tools.setVisible(side is shown)
        self.to_network.setChecked(not formula)
        self.to_formula.setChecked(formula)


def _segment(name: str, hint: str) -> QToolButton:
    made = describe(QToolButton(), name, hint, "segment")
    made.setText(name)
    made.setCheckable(True)
    made.setFont(theme.font(11, bold=True))
    return made
