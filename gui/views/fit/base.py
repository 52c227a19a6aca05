"""What the plots of the fit view share: a legend, a choice of target, and the bands."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.analysis.coefficients import coefficients
from engine.arrays import Array
from engine.data.encoding import Encoding
from engine.models.coefficients import Coefficients
from engine.models.formula import Formula
from engine.models.intervals import Interval
from engine.models.metrics import affordable_rows
from engine.models.model import Model
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform
from gui.plotting.items import AreaItem
from gui.plotting.legend import Legend, LegendEntry
from gui.plotting.scales import AxisScales
from gui.views.base import TargetComboBox
from gui.views.fit.neuron import Neuron
from gui.widgets.snapshot_widget import SnapshotWidget

MAX_GROUPS = 24
Bounds = tuple[Array, Array] | None  # lower and upper, each shaped like the prediction


def plot_kind(snapshot: Snapshot) -> str:
    encoding = snapshot.dataset.encoding
    if encoding.lags and snapshot.has_data and not encoding.classes:
        return "series"
    if group_input(encoding) is not None:
        return "curve"
    if len(encoding.inputs) > 2 or any(variable.categories for variable in encoding.inputs):
        return "many"
    return "curve" if len(encoding.inputs) == 1 else "plane"


def group_input(encoding: Encoding) -> int | None:
    """Which input is the category, where one number and one category predict a number."""
    counts = [len(variable.categories) for variable in encoding.inputs]
    grouped = len(counts) == 2 and 0 == min(counts) < max(counts) <= MAX_GROUPS
    return counts.index(max(counts)) if grouped and not encoding.classes else None


@dataclass(frozen=True)
class Uncertainty:
    """What the bands are drawn from. Its methods are safe on any thread."""

    interval: Interval | None = None
    coefficients: Coefficients | None = None

    @classmethod
    def of(cls, snapshot: Snapshot, *, confidence: bool) -> "Uncertainty":
        model, function = snapshot.model, snapshot.model.function
        interval = snapshot.interval(affordable_rows(model, 2e8, 20_000))
        if not (confidence and isinstance(function, Formula) and snapshot.has_data):
            return cls(interval)
        loss = snapshot.state.training.loss
        return cls(interval, coefficients(snapshot.dataset, function, model.theta, loss))

    def prediction_bounds(self, model: Model, x: Array, prediction: Array) -> Bounds:
        return self.interval.around(model.encoding, x, prediction) if self.interval else None

    def confidence_bounds(self, model: Model, x: Array) -> Bounds:
        bounds = self.coefficients.confidence_band(model, x) if self.coefficients else None
        if bounds and self.interval:
            for bound in bounds:
                bound[self.interval.too_late(x)] = np.nan
        return bounds


class UncertaintyLoader(QObject):
    """Works a model's uncertainty out once, on another thread, so that the curve never waits."""

    loaded = Signal()

    def __init__(self, parent: "FitPlot") -> None:
        super().__init__(parent)
        self._background, self._confidence = parent.controller.background, parent.kind == "curve"
        self._known = Uncertainty()
        self._asked: Snapshot | None = None

    def get(self, snapshot: Snapshot) -> Uncertainty:
        """There is none while the model moves. After a small change, such as one step, the last
        one stands in until the new one is there, so that the bands do not blink."""
        if snapshot.busy:
            self._known, self._asked = Uncertainty(), None
        elif not self._is_about(snapshot, same_weights=True):
            if not self._is_about(snapshot, same_weights=False):
                self._known = Uncertainty()
            self._asked, confidence = snapshot, self._confidence
            self._background.run(
                id(self),
                lambda: (snapshot, Uncertainty.of(snapshot, confidence=confidence)),
                self._receive,
            )
        return self._known

    def _is_about(self, snapshot: Snapshot, *, same_weights: bool) -> bool:
        asked = self._asked
        if not asked or asked.dataset is not snapshot.dataset:
            return False
        if same_weights:
            same = asked.model.theta is snapshot.model.theta and asked.estimate is snapshot.estimate
            return same and asked.settings == snapshot.settings
        return asked.model.function == snapshot.model.function

    def _receive(self, answer: tuple[Snapshot, Uncertainty]) -> None:
        if answer[0] is self._asked:
            self._known = answer[1]
            self.loaded.emit()


class BandItem(AreaItem):
    def __init__(self, color: str, opacity: float) -> None:
        super().__init__(theme.with_alpha(color, opacity))

    def display(self, x: Array, bounds: Bounds, output: int, up: AxisTransform) -> None:
        """x is in plot coordinates, and the bounds are in the data's units."""
        if bounds:
            self.between(x, *(up.to_plot(bound[:, output]) for bound in bounds))
        else:
            self.clear()


def band_legend(text: str, key: str, bands: list[BandItem]) -> list[LegendEntry]:
    """Bands of several colours share one grey entry."""
    if not any(len(band.points) for band in bands):
        return []
    color = bands[0].color.name() if len(bands) == 1 else theme.colors.muted
    swatch = theme.with_alpha(color, 1.5 * bands[0].color.alphaF())
    return [LegendEntry(text, swatch, "area", key, tuple(bands))]


def interval_legend(bands: list[BandItem]) -> list[LegendEntry]:
    return band_legend(tr("90% interval"), "interval", bands)


class FitPlot(SnapshotWidget):
    kind: str

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.legend = Legend(controller, "fit")
        self.target = 0  # the index of the one that is shown
        self.targets = TargetComboBox()
        self._hovered: tuple[int, int] | None = None
        controller.neuron_hovered.connect(self._hover)
        self.strip = self.legend.beside(self.targets)
        self.scales, self.uncertainty = AxisScales.of(controller), UncertaintyLoader(self)
        for signal in (self.targets.chosen, self.scales.changed, self.uncertainty.loaded):
            signal.connect(self.refresh)

    def configure(self, options: dict[str, Any]) -> None:
        self.targets.update_options(self.controller.snapshot.dataset.encoding)
        self.targets.display(options["target"])

    def options(self) -> dict[str, Any]:
        return {"target": self.targets.value or 0}

    def hovered_neuron(self, model: Model) -> Neuron | None:
        return Neuron.of(model, self._hovered)

    def _hover(self, index: tuple[int, int] | None) -> None:
        if index != self._hovered:
            self._hovered = index
            self.refresh()

    def applies(self, snapshot: Snapshot) -> bool:
        return plot_kind(snapshot) == self.kind

    def cache_key(self, snapshot: Snapshot) -> object:
        self.target = self.targets.update_options(snapshot.dataset.encoding)
        return snapshot.dataset, self.target, self.scales.revision
