"""The formula as it would stand in a book."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.models.formula import Formula
from engine.text import tr
from gui import theme
from gui.widgets.controls import describe
from gui.widgets.typesetting import Box, Typesetter

SIZES = 17, 15, 13  # it takes the largest at which it is no more than a few lines
LINES, MARGIN = 3.4, 4


class Equation(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.box = Box(0)
        self._shown: tuple[Formula, str] | None = None
        hint = tr("The function. Its coloured symbols are the parameters that the fit finds.")
        describe(self, tr("The formula, typeset"), hint)

    def display(self, formula: Formula, target: str) -> None:
        self._shown = formula, target
        self.setAccessibleDescription(formula.title)
        self._typeset()

    def resizeEvent(self, event: QEvent) -> None:
        self._typeset()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(self.width() / 2, MARGIN)
            painter.scale(self._shrinking, self._shrinking)
            self.box.paint(painter, -round(self.box.width / 2), round(self.box.ascent))

    @property
    def _shrinking(self) -> float:
        """For a term that is too wide even in the smallest type."""
        return min(1.0, self.width() / (self.box.width + 2))

    def _typeset(self) -> None:
        if not self._shown:
            return
        formula, target = self._shown
        parameters = {one.name for one in formula.unknowns}
        for size in map(theme.px, SIZES):
            typesetter = Typesetter(size, parameters)
            self.box = typesetter.equation(target, formula.expression.tree, self.width())
            if self.box.width <= self.width() and self.box.height <= LINES * theme.px(SIZES[0]):
                break
        self.setFixedHeight(round(self.box.height * self._shrinking) + 2 * MARGIN)
        self.update()
