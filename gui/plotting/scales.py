"""Which columns are drawn on a log axis. The choice holds in every plot of the window."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.analysis.ticks import spans_decades
from engine.arrays import Array, Rows, sample
from engine.data.dataset import Dataset
from engine.data.encoding import Variable, places
from gui.controller import SessionController
from gui.plotting.axis import AxisTransform, axis_title
from gui.plotting.plot import Plot

SAMPLE = 2000  # training rows that decide whether a column spans decades


class AxisScales(QObject):
    """It belongs to the controller, so it outlives a change of theme. A new table starts afresh."""

    changed = Signal()

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.revision = 0
        self._controller, self._table_key = controller, controller.snapshot.table_key
        self._chosen: dict[str, bool] = {}

    @classmethod
    def of(cls, controller: SessionController) -> "AxisScales":
        return controller.findChild(cls) or cls(controller)

    @property
    def chosen(self) -> dict[str, bool]:
        """Whether the user wants a log axis, by name."""
        if (key := self._controller.snapshot.table_key) is not self._table_key:
            self._table_key, self._chosen = key, {}
        return self._chosen

    def choose(self, name: str, log: bool) -> None:
        self.choose_all(self.chosen | {name: log})

    def choose_all(self, chosen: dict[str, bool]) -> None:
        if chosen != self.chosen:
            self._chosen = dict(chosen)
            self.revision += 1
            self.changed.emit()

    def transform(self, dataset: Dataset, variable: Variable, rows: Rows) -> AxisTransform:
        """Over the variable's training range, and its values in these rows."""
        column = _column(dataset, variable)
        values = np.r_[variable.low, variable.high, column[rows]]
        values = values[np.isfinite(values)]
        if variable.kind == "number" and self._is_log(dataset, variable, column):
            return AxisTransform.logarithmic(values)
        dated = variable.kind == "date"
        return AxisTransform.over(values.min(), values.max(), "date" if dated else "number")

    def switch(self, variable: Variable, present: AxisTransform) -> Callable[[], None] | None:
        """What a click on the variable's axis does."""
        if variable.kind != "number":
            return None
        return partial(self.choose, _name(variable), present.scale != "log")

    def set_axis(
        self, plot: Plot, side: str, dataset: Dataset, variable: Variable, rows: Rows
    ) -> AxisTransform:
        transform = self.transform(dataset, variable, rows)
        switch = self.switch(variable, transform)
        return plot.set_transform(side, axis_title(variable), transform, switch)

    def _is_log(self, dataset: Dataset, variable: Variable, column: Array) -> bool:
        if _name(variable) in self.chosen:
            return self.chosen[_name(variable)]
        return learnt_on_log_scale(dataset, variable) or spans_decades(
            column[sample(dataset.train, SAMPLE)]
        )


def learnt_on_log_scale(dataset: Dataset, variable: Variable) -> bool:
    """Without its data, only the model's scalings tell."""
    encoding = dataset.encoding
    if len(dataset.train):
        return variable.position(dataset.table) in dataset.settings.log
    widths = dict(zip(encoding.input_names, encoding.input_scaling.linear_width, strict=False))
    widths |= zip(encoding.output_names, encoding.target_scaling.linear_width, strict=False)
    return bool(widths.get(variable.title))


def _name(variable: Variable) -> str:
    """The same for a column at every lag."""
    return f"{variable.name}:{variable.occurrence}"


def _column(dataset: Dataset, variable: Variable) -> Array:
    encoding = dataset.encoding
    if variable in encoding.targets:
        return dataset.y[:, encoding.targets.index(variable)]
    return dataset.x[:, places(encoding.inputs)[encoding.inputs.index(variable)].start]
