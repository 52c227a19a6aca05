"""The picture of the network: its weights as edges, and in each neuron what it computes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from engine.analysis.scores import affordable
from engine.data.dataset import sample
from engine.network.activations import ACTIVATIONS
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link
from gui.panels.diagram.painting import paint_edges, paint_line, paint_names, paint_neurons
from gui.panels.diagram.plan import Plan
from gui.panels.diagram.sketch import Neuron, Sketch, probe_for, sketch_of
from gui.widgets.controls import tip
from gui.widgets.live import Live


class Diagram(Live):
    arranged = Signal()  # there is a new plan
    rest, hurried_rest = 0.06, 0.25

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._sketch: Sketch | None = None
        self._lit: Neuron | None = None
        self._arrange()
        self.setMouseTracking(True)
        self.setAccessibleName(tr("Diagram of the network"))
        link.neuron_lit.connect(self._light)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        self._sketch, self._lit = None, None
        self._rows = dataset.x[sample(dataset.train, affordable(snapshot.model, 1e8, 200))]
        self._probe = probe_for(dataset.encoding)
        self._arrange()

    def measure(self, snapshot: Snapshot) -> Callable[[], Sketch]:
        return partial(sketch_of, snapshot.model, self._rows, self._probe)

    def draw(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (sketch := self._sketch):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            paint_edges(painter, self.plan, sketch, self._lit)
            paint_neurons(painter, self.plan, sketch, self._lit)
            paint_names(painter, self.plan)
            if self.plan.sizes == (1, 1):
                paint_line(painter, self.plan, *self.snapshot.model.raw_theta())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (neuron := self.plan.neuron_at(event.position())) != self._lit:
            self.link.neuron_lit.emit(neuron)

    def leaveEvent(self, event: QEvent) -> None:
        self.link.neuron_lit.emit(None)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        neuron = self.plan.neuron_at(event.pos().toPointF())
        edges = tr("Violet edges are positive weights and orange ones negative. Bolder is larger.")
        QToolTip.showText(event.globalPos(), tip(self._about(*neuron) if neuron else edges), self)
        return True

    def _arrange(self) -> None:
        model = self.snapshot.model
        outputs = model.encoding.classes or [target.title for target in model.encoding.targets]
        self.plan = Plan(model.network.sizes, (model.encoding.feature_names, outputs), self.size())
        self.setMinimumWidth(self.plan.least_width)
        self.arranged.emit()

    def _light(self, neuron: Neuron | None) -> None:
        self._lit = neuron
        self.update()

    def _about(self, layer: int, neuron: int) -> str:
        name = tr("Neuron {neuron} of layer {layer}", neuron=neuron + 1, layer=layer + 1)
        if not (self._sketch and self._sketch.is_stuck(layer, neuron)):
            return name
        if ACTIVATIONS[self.snapshot.model.network.layers[layer].activation].bounded:
            why = tr("Saturated: every row lands where it is flat, so it has stopped learning.")
        else:
            why = tr("Dead: it is off for every row, so it has stopped learning.")
        return f"{name}\n{why}"
