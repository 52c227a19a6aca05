"""The fit view: the function over the data, in whichever plot suits the inputs."""

from pkgutil import resolve_name
from typing import Any

from PySide6.QtWidgets import QStackedLayout

from engine.session.snapshot import Snapshot
from gui.controller import SessionController
from gui.views.base import View
from gui.views.fit.base import FitPlot, plot_kind

PLOTS = {  # module:class of each kind, imported and built when first shown
    "curve": "curve:CurvePlot",
    "plane": "plane:HeatmapPlot",
    "series": "series:SeriesPlot",
    "many": "many_inputs:ManyInputsPlot",
}


class FitView(View):
    needs_data = False

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self._plots: dict[str, FitPlot] = {}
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
        if (kind := plot_kind(snapshot)) not in self._plots:
            self._plots[kind] = resolve_name(f"{__name__}.{PLOTS[kind]}")(self.controller)
            self._stack.addWidget(self._plots[kind])
        self.current = self._plots[kind]
        self._stack.setCurrentWidget(self.current)
