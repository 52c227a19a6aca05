"""The function as a constant plus one piece for each neuron, to look at and to fit by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.analysis.inspection import grid_values
from engine.analysis.pieces import Pieces, Section
from engine.data.encoding import Encoding
from engine.models.activations import ACTIVATIONS
from engine.models.network import Network, as_network
from engine.session.data_edits import change_data
from engine.session.edits import change_parameters
from engine.session.formula_edits import use_network
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.views.base import View
from gui.views.pieces.plot import PieceDragger, PiecesPlot
from gui.widgets.controls import ComboBox, NumberEdit
from gui.widgets.layout import ElidedLabel, FormLayout, column, label, row

CURVE_POINTS = 200


class PiecesView(View):
    needs_data = False

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.inputs = ComboBox(
            tr("Input shown"), tr("The input that varies. The others stay at their typical values.")
        )
        self.outputs = ComboBox(tr("Output shown"), tr("Which target or class to take apart"))
        self.fields = PieceEditor()
        self.canvas = PiecesPlot(controller, lambda point: self.dragger.start_drag(point))
        self.dragger = PieceDragger(controller, self.canvas)
        self.legend = self.canvas.legend
        strip = self.legend.beside(self.inputs, self.outputs)
        body = row(self.canvas.plot, self.fields, gap=0)
        body.setStretch(0, 1)
        self.set_content(column(strip, body, gap=0))
        self.inputs.chosen.connect(self.refresh)
        self.outputs.chosen.connect(self.refresh)
        self.fields.piece.chosen.connect(self._select)
        self.fields.typed.connect(self._set)
        self.dragger.picked.connect(self._select)
        controller.neuron_hovered.connect(self._highlight)

    def configure(self, *, piece: int = 1, along: int = 0, output: int = 0) -> None:
        snapshot = self.controller.snapshot
        self._update_options(snapshot)
        self.inputs.display(along)
        self.outputs.display(output)
        self.refresh()
        if isinstance(network := snapshot.model.function, Network):
            self._select(min(max(piece, 1), network.sizes[-2]) - 1)

    def options(self) -> dict[str, Any]:
        piece = self.canvas.selected + 1
        return {"piece": piece, "along": self.inputs.value or 0, "output": self.outputs.value or 0}

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        do, data, model = self.controller.do, snapshot.dataset.settings, snapshot.model
        if not isinstance(model.function, Network):
            words = tr("Pieces takes a network apart, neuron by neuron. A formula has no neurons.")
            notice = Notice(words, tr("Switch to a network"), partial(do, use_network))
        elif any(model.encoding.target_scaling.linear_width):
            words = tr("The target is on a log scale, so the pieces multiply and do not add up.")
            log = tuple(i for i in data.log if i not in data.targets)
            notice = Notice(words, tr("Use a plain scale"), partial(do, change_data, log=log))
        else:
            return None
        return notice if snapshot.has_data else Notice(notice.text)

    def cache_key(self, snapshot: Snapshot) -> object:
        self._update_options(snapshot)
        return super().cache_key(snapshot), self.inputs.value, self.outputs.value

    def prepare(self, snapshot: Snapshot) -> None:
        encoding, network = snapshot.dataset.encoding, as_network(snapshot.model.function)
        values = grid_values(encoding.inputs[self.inputs.value], CURVE_POINTS)
        self._section = Section.along(encoding, self.inputs.value, values)
        self.canvas.prepare(snapshot.dataset, self.inputs.value, self.outputs.value)
        self.fields.prepare(network, encoding)
        kept = min(self.canvas.selected, network.sizes[-2] - 1)
        self._select(kept if network.layers else self._section.feature or 0)

    def compute(self, snapshot: Snapshot) -> Callable[[], Pieces]:
        return partial(Pieces, snapshot.model, self._section, self.outputs.value)

    def draw(self, pieces: Pieces) -> None:
        self.canvas.pieces = pieces
        self._redraw()

    def _update_options(self, snapshot: Snapshot) -> None:
        if snapshot.dataset.encoding is self.canvas.encoding:
            return
        encoding = snapshot.dataset.encoding
        inputs = list(enumerate(encoding.inputs))
        numeric = [(i, one) for i, one in inputs if not one.categories]
        self.inputs.set_options(
            (i, tr("Along {name}", name=one.title)) for i, one in numeric or inputs
        )
        self.outputs.set_options(
            enumerate(encoding.classes or [one.title for one in encoding.targets])
        )
        self.inputs.setVisible(len(inputs) > 1)
        self.outputs.setVisible(encoding.outputs > 1)

    def _redraw(self) -> None:
        if pieces := self.canvas.pieces:
            self.canvas.draw()
            unknowns = pieces.unknowns(self.canvas.selected)
            self.fields.display({name: pieces.theta[at] for name, at in unknowns.items()})

    def _select(self, piece: int) -> None:
        self.canvas.selected = piece
        self.fields.piece.display(piece)
        self._redraw()

    def _highlight(self, neuron: tuple[int, int] | None) -> None:
        last = len(pieces.network.layers) - 1 if (pieces := self.canvas.pieces) else None
        self.canvas.hovered = neuron[1] if neuron and neuron[0] == last else None
        if self.isVisible():
            self._redraw()

    def _set(self, name: str, value: float) -> None:
        if pieces := self.canvas.pieces:
            place = pieces.unknowns(self.canvas.selected)[name]
            edit = partial(change_parameters, function=pieces.network, values={place: value})
            self.controller.ask(edit, otherwise=self.fields.numbers[name].refuse)
            self.controller.do(Session.end_gesture)


class PieceEditor(QWidget):
    typed = Signal(str, float)  # a key of `numbers`, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.piece = ComboBox(tr("Piece"), tr("The piece to change. You can also click its curve."))
        self.numbers = {
            "w": NumberEdit("w", tr("The weight sets the slope. Or drag the diamond.")),
            "b": NumberEdit("b", tr("The bias shifts the piece sideways. Or drag the circle.")),
            "c": NumberEdit("c", tr("c sets the height of the piece. Or drag the square.")),
            "constant": NumberEdit(
                tr("Constant"), tr("Added to the pieces, it lifts their sum. Or drag its line.")
            ),
        }
        *own, constant = self.numbers.values()
        self._formula = ElidedLabel(theme.colors.muted, size=12)
        self._form = FormLayout(*own, width=12)
        self._form.setVerticalSpacing(4)
        name = label(constant.accessibleName(), "muted")
        layout = column(self.piece, self._formula, self._form, name, constant, None, gap=4)
        layout.setContentsMargins(0, 4, 4, 0)
        self.setLayout(layout)
        self.setFixedWidth(theme.px(116))
        for key, number in self.numbers.items():
            number.chosen.connect(partial(self.typed.emit, key))

    def prepare(self, network: Network, encoding: Encoding) -> None:
        layers = network.layers
        if not layers:
            self.piece.set_options(enumerate(encoding.input_names))
            self._formula.display("w·x", tr("Without a hidden layer, each input gives a piece."))
            return
        self.piece.set_options(
            (i, tr("Piece {number}", number=i + 1)) for i in range(layers[-1].size)
        )
        z = "…" if layers[1:] else "b + w·x" if network.inputs == 1 else "b + w·x + …"
        self._formula.display(f"c·f({z})", f"f(z) = {ACTIVATIONS[layers[-1].activation].formula}")

    def display(self, values: dict[str, float]) -> None:
        for key, number in self.numbers.items():
            if key in values:
                number.display(_rounded(values[key]))
            if number.isHidden() == (key in values):
                self._form.setRowVisible(number, key in values)


def _rounded(value: float) -> float:
    """Five digits, or all that a field shows where a large offset may lie in the first ones."""
    return value if abs(value) > 1000 else float(f"{value:.5g}")
