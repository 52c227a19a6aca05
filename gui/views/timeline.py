"""A plot of losses against updates, with a playhead that can be dragged back in time."""

import math

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent

from engine.text import tr
from gui import theme
from gui.widgets.axis import Ruler
from gui.widgets.dots import Dots
from gui.widgets.marks import Area, Line
from gui.widgets.plot import Plot


class Timeline(Plot):
    scrubbed = Signal(int)  # an update

    def __init__(self) -> None:
        super().__init__(tr("The loss at each update"), movable=False)
        colors = theme.colors
        self.updates = self.losses = Ruler()
        self._covered: object = None
        self.y_axis.setWidth(theme.px(56))
        self._future = self.add(Area(theme.faded(colors.card, 0.7)), 4)
        self._playhead = self.add(Line(colors.accent, 1.5), 6)
        self._knob = self.add(Dots(colors.accent, 10), 7)

    def cover(self, last_update: float, low: float, high: float, *, log: bool) -> None:
        """Ranges grow in round steps, so that the axes keep still most of the time."""
        end = _round_up(max(last_update, 20))
        low, high = _round_decades(low, high) if log else _round_from_zero(low, high)
        if (end, log, low, high) == self._covered:
            return
        self._covered = end, log, low, high
        self.updates = self.span("x", "", 0, end)
        self.set_home("x", -0.01, 1.0)
        self.losses = self.span_decades(low, high) if log else self.span("y", "", low, high)

    def show_present(self, update: int, *, paused: bool, rewound: bool) -> None:
        """The playhead shows while training rests, and what was rewound is veiled."""
        now = float(self.updates.place(update))
        bottom, top = self.box.viewRange()[1]
        for mark in (self._playhead, self._knob, self._future):
            mark.clear()
        if paused:
            self._playhead.set([now, now], [bottom, top])
            self._knob.set([now], [bottom + (top - bottom) * 0.06])
        if rewound:
            self._future.set([now, 2, 2, now], [bottom, bottom, top, top])

    def update_at(self, point: QPoint) -> int:
        return max(0, round(self.updates.value(self.place_of(point).x())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.scrubbed.emit(self.update_at(event.position().toPoint()))
        else:
            super().mouseMoveEvent(event)


def _round_decades(low: float, high: float) -> tuple[float, float]:
    """As powers of ten, in halves: at least one apart, and about sixteen at the most."""
    top = math.ceil(2 * math.log10(high) + 0.2) / 2
    bottom = math.floor(2 * math.log10(max(low, 10 ** (top - 16))) - 0.3) / 2
    return min(bottom, top - 1), top


def _round_from_zero(low: float, high: float) -> tuple[float, float]:
    return -_round_up(-low) if low < 0 else 0, _round_up(high) if high > 0 else 0


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * step for step in (1, 1.5, 2, 3, 5, 7, 10, 15) if power * step >= value)
