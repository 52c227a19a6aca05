"""The network's side of the model card: the diagram, with each layer's controls above it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from engine.models.activations import ACTIVATIONS
from engine.models.network import MAX_LAYERS, Layer, Network, as_network
from engine.session import edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.panels.diagram import LAYER_WIDTH, NetworkDiagram
from gui.plotting.items import stroke
from gui.widgets.controls import NumberEdit, bind, describe, icon_button, tooltip
from gui.widgets.layout import column, frame, label, row, scroll_area
from gui.widgets.snapshot_widget import SnapshotWidget

MAX_WIDTH = 380  # pixels that a deep network may take from the plots, before it scrolls


class NetworkPanel(SnapshotWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.remove = icon_button(
            "minus-bold", tr("Remove the last layer"), partial(controller.do, edits.remove_layer)
        )
        self.add = icon_button(
            "plus-bold",
            tr("Add a layer"),
            partial(controller.do, edits.add_layer),
            tr("Add a hidden layer. What has been learnt is kept."),
        )
        self.layer_count = label()
        self.parameters = label(role="small")
        self.parameters.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.parameters.setToolTip(tooltip(tr("The unknowns that training looks for: all of θ")))
        self.diagram = NetworkDiagram(controller)
        self.diagram.arranged.connect(self._place_controls)
        self.layers: list[LayerControls] = []
        self._area = area = scroll_area(self.diagram)
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setMinimumHeight(theme.px(90))  # it gives way to advice, or a low window would grow
        self.layer_count.setFont(theme.font(12))
        self.tools = frame(row(self.remove, self.layer_count, self.add, gap=2))  # beside the switch
        self.setLayout(column(area, self.parameters))

    def applies(self, snapshot: Snapshot) -> bool:
        return isinstance(snapshot.model.function, Network)

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.model.function, snapshot.has_data, self.controller.refusals

    def prepare(self, snapshot: Snapshot) -> None:
        network = as_network(snapshot.model.function)
        count = len(network.layers)
        self.layer_count.setText(tr("{count:hidden layer|hidden layers}", count=count))
        self.parameters.setText(tr("{count:parameter|parameters}", count=network.parameters))
        self.remove.setEnabled(count > 0 and snapshot.has_data)
        self.add.setEnabled(count < MAX_LAYERS and snapshot.has_data)
        while len(self.layers) < count:
            self.layers.append(LayerControls(self.controller, len(self.layers), self.diagram))
        for index, controls in enumerate(self.layers):
            controls.setVisible(index < count)
            controls.setEnabled(snapshot.has_data)
        for controls, layer in zip(self.layers, network.layers, strict=False):
            controls.display(layer)
        self._place_controls()

    def _place_controls(self) -> None:
        self._area.setMinimumWidth(min(self.diagram.minimumWidth(), MAX_WIDTH))
        for controls, x in zip(
            self.layers, self.diagram.diagram_layout.columns[1:-1], strict=False
        ):
            controls.fit(round(min(self.diagram.diagram_layout.step, theme.px(140))))
            controls.move(round(x - controls.width() / 2), 0)


class LayerControls(QWidget):
    def __init__(self, controller: SessionController, index: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._index, self._name = controller, index, ""
        self.fewer = icon_button(
            "minus-bold",
            tr("Remove a neuron"),
            partial(controller.do, edits.add_neurons, index, -1),
            tr("Remove the neuron that the others can best stand in for"),
        )
        self.more = icon_button(
            "plus-bold",
            tr("Add a neuron"),
            partial(controller.do, edits.add_neurons, index, 1),
            tr("Add a neuron. The function stays as it is until training goes on."),
        )
        for one in (self.fewer, self.more):
            one.setAutoRepeat(True)
            one.setIconSize(QSize(theme.px(12), theme.px(12)))
            one.setFixedSize(theme.px(16), theme.px(20))
        self.count = NumberEdit(
            tr("Neurons"),
            tr("The neurons in this layer. Type any number."),
            whole=True,
            role="bare",
        )
        self.count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.count.setFont(theme.font(12))
        bind(self.count, controller, partial(edits.resize_layer, index=index), "size")
        self.activation = describe(QToolButton(), tr("Activation"), "", "tight")
        self.activation.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.activation.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.activation.setFont(theme.font(11))
        self.activation.setMenu(menu := QMenu(self))
        menu.setToolTipsVisible(True)
        menu.aboutToShow.connect(self._fill_menu)
        counter = row(
            None, frame(row(self.fewer, self.count, self.more, gap=0), "pill"), None, gap=0
        )
        self.setLayout(column(counter, row(None, self.activation, None, gap=0), gap=0))
        self.setFixedSize(theme.px(LAYER_WIDTH), theme.px(46))

    def display(self, layer: Layer) -> None:
        activation = ACTIVATIONS[layer.activation]
        self.count.display(layer.size)
        self.count.setFixedWidth(theme.px(max(24, 7 * len(str(layer.size)) + 6)))
        self.fewer.setEnabled(layer.size > 1)
        self._name = str(activation.name)
        self.activation.setIcon(curve_icon(layer.activation))
        hint = tr("The activation: the bend that each neuron of this layer makes")
        self.activation.setToolTip(tooltip(f"{hint}\n{activation.name}: {activation.formula}"))

    def fit(self, width: int) -> None:
        self.setFixedWidth(width)
        metrics, room = self.activation.fontMetrics(), width - theme.px(28)
        self.activation.setText(metrics.elidedText(self._name, Qt.TextElideMode.ElideRight, room))

    def _fill_menu(self) -> None:
        menu, do = self.activation.menu(), self._controller.do
        menu.clear()
        for key, activation in ACTIVATIONS.items():
            choose = partial(do, edits.set_activation, self._index, key)
            action = menu.addAction(curve_icon(key), str(activation.name), choose)
            action.setToolTip(tooltip(activation.formula))
        menu.addSeparator()
        remove = partial(do, edits.remove_layer, self._index)
        menu.addAction(theme.icon("trash"), tr("Remove this layer"), remove)


def curve_icon(activation: str) -> QIcon:
    z = np.linspace(-4.5, 4.5, 40)
    a = ACTIVATIONS[activation](z)
    pixels = np.column_stack([np.linspace(2, 46, len(z)), 40 - 32 * (a - a.min()) / np.ptp(a)])
    thumbnail = QPixmap(48, 48)
    thumbnail.fill(Qt.GlobalColor.transparent)
    with QPainter(thumbnail) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stroke(painter, pixels, theme.colors.accent, 4.5 / theme.scale)
    return QIcon(thumbnail)
