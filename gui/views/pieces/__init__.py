"""The function as a constant plus one piece for each neuron, to look at and to fit by hand."""

from collections.abc import Callable
from functools import partial

from engine.analysis.pieces import Pieces, Section
from engine.analysis.slices import stations
from engine.session.by_hand import change_parameters
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link
from gui.views.base import View
from gui.views.pieces.canvas import Canvas
from gui.views.pieces.fields import Fields
from gui.views.pieces.hand import Hand
from gui.widgets.controls import Choice
from gui.widgets.layout import column, row
from gui.widgets.legend import Legend

STATIONS = 200


class PiecesView(View):
    needs_data = False

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.legend = Legend()
        self.inputs = Choice(
            tr("Input shown"), tr("The input that varies. The others stay at their typical values.")
        )
        self.outputs = Choice(tr("Output shown"), tr("Which target or class to take apart"))
        self.fields = Fields()
        self.canvas = Canvas(link, lambda point: self.hand.take(point))
        self.hand = Hand(link, self.canvas)
        strip = self.legend.beside(self.inputs, self.outputs)
        body = row(self.canvas.plot, self.fields, gap=0)
        body.setStretch(0, 1)
        self.set_content(column(strip, body, gap=0))
        self.inputs.chosen.connect(self.refresh)
        self.outputs.chosen.connect(self.refresh)
        self.fields.piece.chosen.connect(self._select)
        self.fields.typed.connect(self._set)
        self.hand.picked.connect(self._select)
        link.neuron_lit.connect(self._light)

    def configure(self, *, piece: int) -> None:
        """Choose a piece, counting from 1."""
        self._select(min(piece, self.snapshot.model.network.sizes[-2]) - 1)

    def subject(self, snapshot: Snapshot) -> object:
        self._offer_choices(snapshot)
        return super().subject(snapshot), self.inputs.value, self.outputs.value

    def prepare(self, snapshot: Snapshot) -> None:
        encoding, network = snapshot.dataset.encoding, snapshot.model.network
        values = stations(encoding.inputs[self.inputs.value], STATIONS)
        self._section = Section.along(encoding, self.inputs.value, values)
        self.canvas.prepare(snapshot.dataset, self.inputs.value, self.outputs.value)
        self.fields.prepare(network, encoding)
        kept = min(self.canvas.selected, network.sizes[-2] - 1)
        self._select(kept if network.layers else self._section.feature or 0)

    def measure(self, snapshot: Snapshot) -> Callable[[], Pieces]:
        return partial(Pieces, snapshot.model, self._section, self.outputs.value)

    def draw(self, pieces: Pieces) -> None:
        self.canvas.pieces = pieces
        self._redraw()

    def _offer_choices(self, snapshot: Snapshot) -> None:
        if snapshot.dataset.encoding is self.canvas.encoding:
            return
        encoding = snapshot.dataset.encoding
        inputs = list(enumerate(encoding.inputs))
        numeric = [(i, one) for i, one in inputs if not one.categories]
        self.inputs.offer((i, tr("Along {name}", name=one.title)) for i, one in numeric or inputs)
        self.outputs.offer(enumerate(encoding.classes or [one.title for one in encoding.targets]))
        self.inputs.setVisible(len(inputs) > 1)
        self.outputs.setVisible(encoding.outputs > 1)

    def _redraw(self) -> None:
        if pieces := self.canvas.pieces:
            self.canvas.draw()
            self.legend.display(*self.canvas.keys())
            unknowns = pieces.unknowns(self.canvas.selected)
            self.fields.display({name: pieces.theta[at] for name, at in unknowns.items()})

    def _select(self, piece: int) -> None:
        self.canvas.selected = piece
        self.fields.piece.display(piece)
        self._redraw()

    def _light(self, neuron: tuple[int, int] | None) -> None:
        last = len(self.snapshot.model.network.layers) - 1
        self.canvas.lit = neuron[1] if neuron and neuron[0] == last else None
        if self.isVisible():
            self._redraw()

    def _set(self, name: str, value: float) -> None:
        if pieces := self.canvas.pieces:
            place = pieces.unknowns(self.canvas.selected)[name]
            self.link.do(change_parameters, pieces.network, {place: value})
            self.link.do(Session.end_gesture)
