"""The surface in either of its forms, with the one frame that they share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from engine.analysis.surface.frames import Frame
from engine.analysis.surface.relief import Relief
from gui.views.surface.contours import ContourMap
from gui.views.surface.overlay import Overlay
from gui.views.surface.solid import Solid


class Canvas(QStackedWidget):
    pointed = Signal(object)  # a place
    released = Signal()
    reframed = Signal()  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.map, self.solid = ContourMap(), Solid()
        self.relief: Relief | None = None
        self.home: Frame | None = None
        self.roamed = False
        for form in (self.map, self.solid):
            self.addWidget(form)
            form.pointed.connect(self.pointed)
            form.released.connect(self.released)
        self.map.roamed.connect(self._roam)
        self.solid.zoomed.connect(self.map.zoom)

    def cover(self, home: Frame, titles: tuple[str, str]) -> None:
        """Follow the run, unless the user has chosen a frame or is dragging in this one."""
        if self.home is None or not (home is self.home or self.roamed or self.map.dragging):
            self.home, self.solid.titles = home, titles
            self.map.cover(home, titles)

    def let_go(self) -> None:
        """Take the next frame that is offered."""
        self.home, self.roamed = None, False

    def show_relief(self, relief: Relief | None, *, fleeting: bool = False) -> None:
        self.map.show_relief(relief, numbered=not fleeting)
        if relief is not self.relief:
            self.solid.show_relief(relief, fleeting=fleeting)
        self.relief = relief

    def show_overlay(self, overlay: Overlay | None) -> None:
        self.map.show_overlay(overlay)
        self.solid.show_overlay(overlay)

    def _roam(self) -> None:
        self.roamed = True
        self.reframed.emit()
