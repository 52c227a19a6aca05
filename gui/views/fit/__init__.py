"""The fit view: the function over the data, in whichever plot suits the inputs."""

from typing import Any

from PySide6.QtWidgets import QStackedLayout

from engine.session.snapshot import Snapshot
from gui.controller import SessionController
from gui.views.base import View
from gui.views.fit.base import FitPlot, plot_kind
from gui.views.fit.curve import CurvePlot
from gui.views.fit.many_inputs import ManyInputsPlot
from gui.views.fit.plane import HeatmapPlot
from gui.views.fit.series import SeriesPlot

PLOT_TYPES: tuple[type[FitPlot], ...] = CurvePlot, HeatmapPlot, SeriesPlot, ManyInputsPlot


class FitView(View):
    needs_data = False

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._plots: dict[type[FitPlot], FitPlot] = {}
        self._stack = QStackedLayout()
        self.set_content(self._stack)

    def configure(self, *, target: int = 0, series: int = 0, marks: tuple[float, ...] = ()) -> None:
        self.prepare(self.controller.snapshot)
        self.current.configure({"target": target, "series": series, "marks": marks})
        self.current.refresh()

    def options(self) -> dict[str, Any]:
        self.prepare(self.controller.snapshot)
        return self.current.options()

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        plot_type = next(one for one in PLOT_TYPES if one.kind == plot_kind(snapshot))
        if plot_type not in self._plots:
            self._plots[plot_type] = plot_type(self.controller)
            self._stack.addWidget(self._plots[plot_type])
        self.current = self._plots[plot_type]
        self._stack.setCurrentWidget(self.current)
