"""Under the diagram, one parameter's value and gradient, and the changing of that value.

The value is as trained, like θ in the step view: on scaled data, if scaling is on.
"""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.step import next_update
from engine.arrays import Array
from engine.models.network import as_network
from engine.session.edits import change_parameters
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.network import figure
from gui.widgets.controls import NumberEdit
from gui.widgets.layout import ElidedLabel, column, row

DIGITS = 5


class ParameterEdit(NumberEdit):
    left = Signal()  # by the keyboard's focus

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def to_text(self, value: float) -> str:
        return figure(value, DIGITS).replace(",", "")


class Readout(QWidget):
    occupied = Signal(int)  # whether there is a parameter to show

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self.index: int | None = None  # a place in θ
        self._controller, self._snapshot = controller, controller.snapshot
        self._requested: Snapshot | None = None
        self._g: Array | None = None  # of the next batch
        self._raw: Array | None = None  # θ in the data's units
        self._wanted: tuple[int, float] | None = None  # of those that wait, the last wins
        self._last: tuple[int, float] | None = None  # which a snapshot may not show yet
        self._sending = self._ended = False
        self.name = ElidedLabel(size=12, bold=True, right=True)
        self.value = ParameterEdit("θ", tr("Type a value, and press Enter"), role="bare")
        self.value.setFont(theme.font(12))
        self.value.setFixedSize(theme.px(76), theme.px(18))
        self.gradient = ElidedLabel(size=12, width=96)
        self.remark = ElidedLabel(theme.colors.muted, size=10)
        self.remark.side = Qt.AlignmentFlag.AlignHCenter
        self.setLayout(column(row(self.name, self.value, self.gradient, gap=2), self.remark, gap=0))
        self.value.chosen.connect(self._type)

    @property
    def editable(self) -> bool:
        snapshot = self._snapshot
        return self.index is not None and snapshot.has_data and snapshot.search is None

    def display(self, snapshot: Snapshot, index: int | None) -> None:
        if index is None or snapshot.model.function != self._snapshot.model.function:
            self._g = self._raw = self._requested = None
        if index != self.index:
            self.value.setModified(False)
            self.value.revert()
        self.index, self._snapshot = index, snapshot
        self.occupied.emit(index is not None)
        if index is not None and snapshot is not self._requested:
            self._requested = snapshot
            self._controller.background.run(id(self), partial(_measure, snapshot), self._receive)
        self._show()

    def grip(self) -> tuple[float, float]:
        """The value, and a power of ten of the size that such values have in its layer."""
        assert self.index is not None
        model, network = self._snapshot.model, as_network(self._snapshot.model.function)
        matrix = network.matrices(model.theta)[network.locate(self.index)[0]]
        alike = matrix[:, -1] if network.is_bias(self.index) else matrix[:, :-1]
        least = 1 if self._snapshot.dataset.settings.scale else 0
        unit = 10.0 ** round(math.log10(max(float(np.abs(alike).max()), least) or 1))
        if self._last and self._last[0] == self.index and not self._controller.settled:
            return self._last[1], unit
        return float(model.theta[self.index]), unit

    def set_value(self, value: float) -> None:
        """Calls are one step of undo, until `end_gesture`."""
        if self.index is not None:
            self._wanted = self._last = self.index, value
            self._send()

    def end_gesture(self) -> None:
        self._ended = True
        self._send()

    def _send(self) -> None:
        if self._wanted and (self._ended or not self._sending):
            values, function = dict([self._wanted]), self._snapshot.model.function
            self._wanted, self._sending = None, True
            edit = partial(change_parameters, function=function, values=values, scaled=True)
            self._controller.ask(edit, self._sent, self._refuse)
        if self._ended:
            self._ended = False
            self._controller.do(Session.end_gesture)

    def _sent(self, _: object) -> None:
        self._sending = False
        self._send()

    def _refuse(self, error: BaseException) -> None:
        self._sending, self._wanted = False, None

    def _type(self, value: float) -> None:
        self.set_value(value)
        self.end_gesture()

    def _receive(self, answer: tuple[Snapshot, Array | None, Array]) -> None:
        if self.index is not None and answer[0].model.function == self._snapshot.model.function:
            _, self._g, self._raw = answer
            self._show()

    def _show(self) -> None:
        if (index := self.index) is None:
            return
        model, scaled = self._snapshot.model, self._snapshot.dataset.settings.scale
        name = model.function.parameter_name(index, model.encoding)
        self.name.display(f"{name} =")
        self.value.display(float(model.theta[index]))
        self.value.setReadOnly(not self.editable)
        slope = "" if self._g is None else f"g = {figure(float(self._g[index]), DIGITS)}"
        self.gradient.display(slope)
        network = as_network(model.function)
        is_outer = network.locate(index)[0] in (0, len(network.layers))
        if scaled and is_outer and self._raw is not None:
            raw = figure(float(self._raw[index]), DIGITS)
            self.remark.display(tr("Scaled, as in Step. In the data's units: {value}", value=raw))
        else:
            self.remark.display(model.function.parameter_description(index, model.encoding))


def _measure(snapshot: Snapshot) -> tuple[Snapshot, Array | None, Array]:
    stepping = snapshot.has_data and snapshot.search is None
    g = next_update(snapshot.dataset, snapshot.state).g if stepping else None
    return snapshot, g, snapshot.model.raw_theta()
