"""The network diagram: its weights as edges to read and to drag, and what each neuron computes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip

from engine.arrays import sample
from engine.models.activations import ACTIVATIONS
from engine.models.metrics import affordable_rows
from engine.models.network import Network
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.panels.diagram import painting
from gui.panels.diagram.layout import BOTTOM, DiagramLayout
from gui.panels.diagram.painting import DiagramData, NeuronIndex
from gui.panels.diagram.readout import Readout
from gui.plotting.network import Highlight, figure, paint_counts, paint_edges
from gui.widgets.controls import ARROWS, ENTER, tooltip
from gui.widgets.snapshot_widget import SnapshotWidget

PER_PIXEL, PER_KEY = 0.01, 0.1  # of the usual size of a layer's weights
NUDGES: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


@dataclass
class Gesture:
    """A drag, or a key that is held down."""

    start: float
    unit: float
    y: float | None = None  # where the mouse was pressed
    moved: float = 0  # in units


class NetworkDiagram(SnapshotWidget):
    """The mouse or the keyboard chooses a parameter: an edge's weight, or a node's bias."""

    arranged = Signal()  # there is a new layout
    full_speed_interval = 0.25

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.readout = Readout(controller)
        self._data: DiagramData | None = None
        self._hovered: NeuronIndex | None = None  # here or in another view
        self._played: Highlight | None = None
        self._gesture: Gesture | None = None
        self._cursor = 0  # the keyboard's parameter
        self._by_keyboard = False  # whether typing began there
        self.diagram_layout = DiagramLayout(Network(1, (), 1), ([""], [""]), self.size())
        self._arrange()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(theme.px(76))  # it gives way to advice, or a low window would grow
        self.setAccessibleName(tr("Diagram of the network"))
        self.readout.value.left.connect(self._end_typing, Qt.ConnectionType.QueuedConnection)
        controller.neuron_hovered.connect(self._highlight)
        controller.highlighted.connect(self._play)

    def applies(self, snapshot: Snapshot) -> bool:
        return isinstance(snapshot.model.function, Network)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        self._rows = dataset.x[sample(dataset.train, affordable_rows(snapshot.model, 1e8, 200))]
        self._thumbnail_inputs = painting.thumbnail_inputs(dataset.encoding)
        self._data, self._cursor = None, 0
        self._end_gesture()
        self._arrange()
        self.redraw_interval = max(0.06, 0.015 * len(self.diagram_layout.network.layers))
        self._choose(0 if self.hasFocus() else None)

    def compute(self, snapshot: Snapshot) -> Callable[[], DiagramData]:
        self.readout.display(snapshot, self.readout.index)
        return partial(painting.diagram_data, snapshot, self._rows, self._thumbnail_inputs)

    def draw(self, data: DiagramData) -> None:
        self._data = data
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (data := self._data):
            return
        layout, (chosen, crossed) = self.diagram_layout, self._emphasis()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            paint_edges(painter, layout, data.theta, chosen, crossed)
            painting.paint_neurons(painter, layout, data, self._neuron_of(chosen))
            painting.paint_names(painter, layout)
            painting.paint_gradients(painter, layout, data.gradients if layout.has_bars else [])
            paint_counts(painter, layout)
            if layout.network.sizes == (1, 1) and self.snapshot.model.encoding.is_plain:
                painting.paint_line(painter, layout, *self.snapshot.model.raw_theta())

    # The mouse

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (gesture := self._gesture) and gesture.y is not None:
            pixels = gesture.y - event.position().y()
            if gesture.moved or abs(pixels) > 3:  # less is a click
                self._move(gesture, round(pixels) * PER_PIXEL)
        elif not self.readout.value.hasFocus():
            self._point_at(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.readout.value.clearFocus()
        self._point_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and self.readout.editable:
            self._gesture = Gesture(*self.readout.grip(), event.position().y())
            self.controller.parameter_chosen.emit(self.readout.index)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._end_gesture()
        if not self.rect().contains(event.position().toPoint()):
            self._let_go()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        self._begin_typing()

    def leaveEvent(self, event: QEvent) -> None:
        self._let_go()

    def hideEvent(self, event: QEvent) -> None:
        self._end_gesture()
        self._choose(None)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        below = self.readout.mapToGlobal(self.readout.rect().bottomLeft())  # so as to cover neither
        QToolTip.showText(below, tooltip(self._about(event.pos().toPointF())), self)
        return True

    # The keyboard

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._choose(self._cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_gesture()
        if QApplication.focusWidget() is not self.readout.value:
            self._choose(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layout = event.key(), self.diagram_layout
        if self.readout.index is None:
            self._choose(self._cursor)
        self._cursor = self.readout.index or 0
        if key in ARROWS:
            self._end_gesture()
            self._cursor = layout.moved(self._cursor, *ARROWS[key], [*map(len, layout.shown)])
            self._choose(self._cursor)
            self.controller.parameter_chosen.emit(self._cursor)
        elif key in NUDGES and self.readout.editable:
            gesture = self._gesture = self._gesture or Gesture(*self.readout.grip())
            self._move(gesture, gesture.moved + NUDGES[key] * PER_KEY)
        elif key in ENTER:
            self._begin_typing()
        elif key == Qt.Key.Key_Space and self.readout.editable and not event.isAutoRepeat():
            self.controller.set_training(not self.controller.training)
        elif key == Qt.Key.Key_Escape:
            self.window().setFocus()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and self._gesture and self._gesture.y is None:
            self._end_gesture()

    def _end_typing(self) -> None:
        """The keyboard goes back to where it came from."""
        if self._by_keyboard and self.window().hasFocus():
            self.setFocus()
        self._by_keyboard = False
        if not self.underMouse():
            self._let_go()
        elif not (self.hasFocus() or self._gesture or self.readout.value.hasFocus()):
            self._point_at(QPointF(self.mapFromGlobal(QCursor.pos())))

    # What is chosen

    def _point_at(self, point: QPointF) -> None:
        index = self.diagram_layout.parameter_at(point) if self._data else None
        self._choose(self._cursor if index is None and self.hasFocus() else index)
        draggable = index is not None and self.readout.editable
        self.setCursor(Qt.CursorShape.SizeVerCursor if draggable else Qt.CursorShape.ArrowCursor)

    def _let_go(self) -> None:
        if not (self._gesture or self.readout.value.hasFocus()):
            self._choose(self._cursor if self.hasFocus() else None)

    def _choose(self, index: int | None) -> None:
        self.readout.display(self.snapshot, index)
        if index is not None:
            model = self.snapshot.model
            self.setAccessibleDescription(
                model.function.parameter_description(index, model.encoding)
            )
        if (neuron := self._neuron_of(index)) != self._hovered:
            self.controller.neuron_hovered.emit(neuron)
        self.update()

    def _neuron_of(self, index: int | None) -> NeuronIndex | None:
        network = self.diagram_layout.network
        if index is None or not network.is_bias(index):
            return None
        layer, neuron, _ = network.locate(index)
        return (layer, neuron) if layer < len(network.layers) else None

    def _emphasis(self) -> tuple[int | None, int | None]:
        """The parameter that stands out, and the layer that backpropagation is crossing."""
        layout, hovered = self.diagram_layout, self._hovered
        if self.readout.index is not None:
            return self.readout.index, None
        if hovered and hovered[0] < len(layout.network.layers):
            if hovered[1] in layout.shown[hovered[0] + 1]:
                return layout.network.index_of(*hovered), None
        elif self._played and self._played.network == layout.network:
            return self._played.parameter, self._played.layer
        return None, None

    def _highlight(self, neuron: NeuronIndex | None) -> None:
        self._hovered = neuron
        self.update()

    def _play(self, highlight: Highlight | None) -> None:
        if highlight != self._played:
            self._played = highlight
            self.update()

    def _move(self, gesture: Gesture, moved: float) -> None:
        gesture.moved = moved
        self.readout.set_value(gesture.start + moved * gesture.unit)

    def _end_gesture(self) -> None:
        if self._gesture:
            self._gesture = None
            self.readout.end_gesture()

    def _begin_typing(self) -> None:
        if self.readout.editable:
            self._by_keyboard = self.hasFocus()
            self.readout.value.setFocus()
            self.readout.value.selectAll()

    def _arrange(self) -> None:
        function, encoding = self.snapshot.model.function, self.snapshot.model.encoding
        if not isinstance(function, Network):
            return
        names = encoding.input_names, encoding.output_names
        self.diagram_layout = DiagramLayout(function, names, self.size())
        self.setMinimumWidth(self.diagram_layout.min_width)
        self.arranged.emit()

    # Tooltips

    def _about(self, point: QPointF) -> str:
        layout, data, model = self.diagram_layout, self._data, self.snapshot.model
        layer = int(np.searchsorted(layout.columns, point.x())) - 1
        if data and (index := layout.parameter_at(point)) is not None:
            lines = [model.function.parameter_description(index, model.encoding)]
            if (neuron := self._neuron_of(index)) and data.is_stuck(*neuron):
                lines += self._why_stuck(neuron[0])
            if self.readout.editable:
                lines.append(tr("Drag up or down to change it, or double-click to type."))
            return "\n".join(lines)
        if not 0 <= layer < len(layout.columns) - 1:
            side = 0 if layer < 0 else -1
            return layout.names[side][int(np.abs(layout.nodes[side][:, 1] - point.y()).argmin())]
        on_bars = layout.has_bars and point.y() > self.height() - theme.px(BOTTOM)
        if data and data.gradients and on_bars:
            return tr(
                "The size of layer {layer}'s gradient, on a log scale: {size}. Step has more, "
                "under Layers.",
                layer=layer + 1,
                size=figure(data.gradients[layer], 2),
            )
        keys = tr(
            "Once Tab has reached the diagram, the arrows choose an edge or a neuron, + and − "
            "change it, and Enter lets you type."
        )
        edges = tr("Violet edges are positive weights and orange ones negative. Bolder is larger.")
        return f"{edges}\n{keys}"

    def _why_stuck(self, layer: int) -> list[str]:
        if ACTIVATIONS[self.diagram_layout.network.layers[layer].activation].bounded:
            why = [tr("Saturated: every row lands where it is flat, so it has stopped learning.")]
        else:
            why = [tr("Dead: it is off for every row, so it has stopped learning.")]
        if len(self._rows) < len(self.snapshot.dataset.train):
            why.append(tr("Judged on a sample of {count:row|rows}.", count=len(self._rows)))
        return why
