"""The numbers of the chosen piece, to read and to type."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.data.encoding import Encoding
from engine.network.activations import ACTIVATIONS
from engine.network.network import Network
from engine.text import tr
from gui import theme
from gui.widgets.controls import Choice, Number
from gui.widgets.layout import Form, Readout, column, label


class Fields(QWidget):
    typed = Signal(str, float)  # a key of `numbers`, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.piece = Choice(tr("Piece"), tr("The piece to change. You can also click its curve."))
        self.numbers = {
            "w": Number("w", tr("The weight sets the slope. Or drag the diamond.")),
            "b": Number("b", tr("The bias shifts the piece sideways. Or drag the circle.")),
            "c": Number("c", tr("c sets the height of the piece. Or drag the square.")),
            "constant": Number(
                tr("Constant"), tr("Added to the pieces, it lifts their sum. Or drag its line.")
            ),
        }
        *own, constant = self.numbers.values()
        self._formula = Readout(theme.colors.muted, size=12)
        self._form = Form(*own, width=12)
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
            self.piece.offer(enumerate(encoding.feature_names))
            self._formula.display("w·x", tr("Without a hidden layer, each input gives a piece."))
            return
        self.piece.offer((i, tr("Piece {number}", number=i + 1)) for i in range(layers[-1].size))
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
