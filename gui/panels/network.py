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
from gui.panels.diagram import NetworkDiagram
from gui.panels.diagram.layout import LAYER_WIDTH
from gui.plotting.items import stroke
from gui.widgets.controls import NumberEdit, bind, describe, icon_button, tooltip
from gui.widgets.layout import column, frame, label, row, stacked
from gui.widgets.snapshot_widget import SnapshotWidget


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
        self.layer_count.setFont(theme.font(12))
        self.tools = frame(row(self.remove, self.layer_count, self.add, gap=2))  # beside the switch
        footer = stacked(self.parameters, self.diagram.readout)
        footer.setFixedHeight(self.diagram.readout.sizeHint().height())
        self.diagram.readout.occupied.connect(footer.setCurrentIndex)
        self.setLayout(column(self.diagram, footer, gap=0))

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
        layout = self.diagram.diagram_layout
        step = layout.step if len(layout.network.layers) > 1 else max(layout.step, theme.px(90))
        for controls, x in zip(self.layers, layout.columns[1:-1], strict=False):
            controls.fit(round(min(step, theme.px(140))))
            controls.move(min(round(x - controls.width() / 2), layout.width - controls.width()), 0)


class LayerControls(QWidget):
    """In a narrow column there are only the count, to type into, and the activation's curve."""

    def __init__(self, controller: SessionController, index: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._index, self._layer = controller, index, Layer(1, "tanh")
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
        bind(self.count, controller, partial(edits.resize_layer, index=index), "size")
        self.activation = describe(QToolButton(), tr("Activation"), "", "tight")
        self.activation.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.activation.setFont(theme.font(11))
        self.activation.setMenu(menu := QMenu(self))
        self.for_all = QMenu(tr("Activation of all layers"), self)
        menu.aboutToShow.connect(self._fill_menu)
        counter = row(
            None, frame(row(self.fewer, self.count, self.more, gap=0), "pill"), None, gap=0
        )
        self.setLayout(column(counter, row(None, self.activation, None, gap=0), gap=0))
        self.setFixedSize(theme.px(LAYER_WIDTH), theme.px(46))

    def display(self, layer: Layer) -> None:
        activation = ACTIVATIONS[layer.activation]
        self.count.display(layer.size)
        self.fewer.setEnabled(layer.size > 1)
        self._layer = layer
        self.activation.setIcon(curve_icon(layer.activation))
        hint = tr("The activation: the bend that each neuron of this layer makes")
        self.activation.setToolTip(tooltip(f"{hint}\n{activation.name}: {activation.formula}"))

    def fit(self, width: int) -> None:
        px, digits, style = theme.px, len(str(self._layer.size)), Qt.ToolButtonStyle
        wide = width >= px(LAYER_WIDTH)
        self.setFixedWidth(width)
        self.fewer.setVisible(wide)
        self.more.setVisible(wide)
        room = px(max(24, 7 * digits + 6)) if wide else min(width - 1, px(36))
        self.count.setFixedSize(room, px(20))
        size = int(min(max((room - 6) / 0.6 / digits, 7), px(12)))
        if (sheet := f"QLineEdit {{ font-size: {size}px; }}") != self.count.styleSheet():
            self.count.setStyleSheet(sheet)
        name, metrics = ACTIVATIONS[self._layer.activation].name, self.activation.fontMetrics()
        self.activation.setText(
            metrics.elidedText(str(name), Qt.TextElideMode.ElideRight, width - px(28))
        )
        self.activation.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if wide else style.ToolButtonIconOnly
        )
        self.activation.setMaximumWidth(width)

    def _fill_menu(self) -> None:
        menu, do, size = self.activation.menu(), self._controller.do, self._layer.size
        for one, index in ((menu, self._index), (self.for_all, None)):
            one.clear()
            one.setToolTipsVisible(True)
            for key, activation in ACTIVATIONS.items():
                choose = partial(do, edits.set_activation, index, key)
                action = one.addAction(curve_icon(key), str(activation.name), choose)
                action.setToolTip(tooltip(activation.formula))
        menu.addSeparator()
        if len(as_network(self._controller.snapshot.model.function).layers) > 1:
            menu.addMenu(self.for_all)
            resize = partial(do, edits.resize_layer, None, size)
            menu.addAction(tr("Give all layers {count:neuron|neurons}", count=size), resize)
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
