"""A plot whose points can be hovered and picked."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QToolTip

from gui import theme
from gui.plotting.items import ScatterItem
from gui.plotting.plot import Plot

REACH = 10  # pixels, within which a click is on a point


class PointsPlot(Plot):
    picked = Signal(object)  # the key of the point that was clicked

    def __init__(self, name: str) -> None:
        super().__init__(name, movable=False)
        self.places: dict[Any, tuple[float, float]] = {}
        self.describe: Callable[[Any], list[str]] = lambda _: []
        self._rings = self.add(ScatterItem(theme.colors.foreground, 14, hollow=True), 5)
        self.clicked.connect(self._pick)
        self.hovered.connect(self._hover)

    def mark(self, keys: Sequence[Any], marks: ScatterItem | None = None) -> None:
        """With rings, unless other marks are given."""
        places = [self.places[key] for key in keys if key in self.places]
        (self._rings if marks is None else marks).set(*np.reshape(places, (-1, 2)).T)

    def _key_at(self, point: QPoint | None) -> Any:
        if point is None or not self.places:
            return None
        away = {
            key: (self.map_to_widget(*place) - point).manhattanLength()
            for key, place in self.places.items()
        }
        nearest = min(away, key=away.__getitem__)
        return nearest if away[nearest] <= theme.px(REACH) else None

    def _pick(self, point: QPoint) -> None:
        if key := self._key_at(point):
            self.picked.emit(key)

    def _hover(self, point: QPoint | None) -> None:
        if point is not None and (key := self._key_at(point)):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.show_tooltip(point, self.describe(key))
        else:
            self.unsetCursor()
            QToolTip.hideText()
