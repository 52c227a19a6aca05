"""Making data by drawing its points."""

import math

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.arrays import Array
from engine.data.table import Column, Table
from engine.session import opening
from engine.session.project import DataSource
from engine.settings import DataSettings
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.dialogs.base import Dialog
from gui.plotting.items import ScatterItem
from gui.plotting.plot import DragPlot
from gui.widgets.controls import CheckBox, NumberEdit, button
from gui.widgets.layout import column, frame, label, row

SIDE = 10.0  # both axes run from 0 to this
SPACING, ERASER = 10, 16  # pixels between the points of a stroke, and around the eraser


class DrawingDialog(Dialog):
    confirmed = Signal(object)  # the Project

    def __init__(self, parent: QWidget, controller: SessionController) -> None:
        super().__init__(parent, controller, tr("Draw points"), QSize(720, 540))
        self.points: Array = np.empty((0, 2))
        self._earlier: list[Array] = []
        self._last = QPointF()
        self._make_canvas()
        self.erase = CheckBox(tr("Erase"), tr("Remove the points that you click or drag over"))
        self.undo = button(tr("Undo"), tr("Take back the last stroke (Ctrl+Z)"), self._undo)
        self.undo.setShortcut("Ctrl+Z")
        self.clear = button(tr("Clear"), tr("Remove all the points"), self._clear)
        self.coordinates = [
            NumberEdit(name, tr("Type a point instead of drawing it")) for name in "xy"
        ]
        self.add = button(tr("Add"), tr("Add the point that you typed"), self._add_typed)
        self.use = button(
            tr("Use these points"), tr("Open the points as data"), self._use, "primary"
        )
        self._count = label(role="muted")
        tools = row(self.erase, self.undo, self.clear, None)
        for field in self.coordinates:
            field.display(SIDE / 2)
            field.setFixedWidth(theme.px(60))
            tools.addLayout(row(label(field.accessibleName(), "muted"), field, gap=4))
        tools.addWidget(self.add)
        hint = label(tr("Click to add a point, or drag to draw a row of them."))
        paper = frame(column(self.plot, margin=8), "card")
        footer = self.footer(self._count, self.use)
        self.setLayout(column(hint, tools, paper, self.error_label, footer, margin=16))
        self._show(self.points)

    def _make_canvas(self) -> None:
        self.plot = DragPlot(tr("The points that you have drawn"), self._press, movable=False)
        for side in "xy":
            self.plot.set_axis(side, side, 0, SIDE)
            self.plot.set_default_range(side, -0.02, 1.02)
        self.plot.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.plot.dragged.connect(self._drag)
        self._dots = self.plot.add(ScatterItem(theme.colors.train, 8))

    def _press(self, pixel: QPoint) -> bool:
        self._earlier.append(self.points)
        self._mark(QPointF(pixel))
        return True

    def _drag(self, pixel: QPoint) -> None:
        """Points come evenly along the way, however fast the mouse moves."""
        way = QPointF(pixel) - self._last
        length = math.hypot(way.x(), way.y())
        for _ in range(int(length // SPACING)):
            self._mark(self._last + way * (SPACING / length))

    def _mark(self, pixel: QPointF) -> None:
        self._last, position = pixel, np.array(self.plot.map_to_plot(pixel.toPoint()).toTuple())
        if self.erase.isChecked():
            offsets = (self.points / SIDE - position) / self.plot.view_box.viewPixelSize()
            self._show(self.points[np.hypot(*offsets.T) > ERASER])
        elif (abs(position - 0.5) <= 0.52).all():
            self._show(np.vstack([self.points, (position * SIDE).round(3)]))

    def _add_typed(self) -> None:
        try:
            point = [field.parse(field.text()) for field in self.coordinates]
        except ValueError:
            point = [math.nan]
        if not all(0 <= value <= SIDE for value in point):
            self.show_error(UserError("x and y must be between 0 and {limit:g}.", limit=SIDE))
            return
        self._earlier.append(self.points)
        self._show(np.vstack([self.points, point]))

    def _clear(self) -> None:
        self._earlier.append(self.points)
        self._show(self.points[:0])

    def _undo(self) -> None:
        self._show(self._earlier.pop())

    def _show(self, points: Array) -> None:
        self.points = points
        self.show_error(None)
        self._dots.set(*(points / SIDE).T)
        self._count.setText(tr("{count:point|points}", count=len(points)))
        self.undo.setEnabled(bool(self._earlier))
        self.clear.setEnabled(len(points) > 0)
        self.use.setEnabled(len(points) > 1)

    def _use(self) -> None:
        x, y = self.points.T.copy()
        table = Table.of(tr("Drawn points"), Column("x", "number", x), Column("y", "number", y))
        try:
            work, _ = opening.new_project(
                DataSource(table), DataSettings(targets=(1,), inputs=(0,))
            )
        except UserError as error:
            self.show_error(error)
        else:
            self.confirmed.emit(work)
            self.accept()
