"""The strip of controls above the surface: which plane, which rows, and how it is shown."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from engine.analysis.surface.planes import is_line
from engine.analysis.surface.scene import Cut
from engine.model import Model
from engine.session import edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link
from gui.views.surface.picker import ParameterPicker
from gui.widgets.controls import Check, Choice, button, icon_button
from gui.widgets.layout import row


class Controls(QWidget):
    changed = Signal()
    homed = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._model: Model | None = None
        self._scaled = False
        self.plane = Choice(tr("Plane"), tr("What the two axes stand for"))
        self.pickers = [
            ParameterPicker(name, link.snapshot.model)
            for name in (tr("Parameter across"), tr("Parameter upwards"))
        ]
        self.rows = Choice(
            tr("Rows"),
            tr(
                "Each batch has a surface of its own. An update goes down that one, which is why "
                "the path wanders on the surface of all the rows."
            ),
            [(False, tr("All rows")), (True, tr("This batch"))],
        )
        self.solid = Check(tr("3D"), tr("Show the loss as height. Drag the surface to turn it."))
        self.race: QPushButton = button(
            tr("Race"),
            tr(
                "Set every optimiser off from here, at your rate and batch size. Your own run "
                "stays as it is. Without L2, AdamW takes the same path as Adam."
            ),
            self.changed.emit,
        )
        self.race.setCheckable(True)
        self.to_line = button(
            tr("Switch to a line"),
            tr(
                "Remove the hidden layers. That leaves y = b + wx, whose whole surface can be seen."
            ),
            lambda: link.do(edits.remove_hidden_layers),
            "soft",
        )
        self.home = icon_button("corners-out", tr("Show the whole path"), self.homed.emit)
        for control in (self.plane, self.rows, self.solid):
            control.chosen.connect(self.changed)
        for index, picker in enumerate(self.pickers):
            picker.display(index)
            picker.chosen.connect(lambda value, index=index: self._pick(index, value))
        what = self.plane, *self.pickers, self.rows, self.to_line
        self.setLayout(row(*what, None, self.home, self.solid, self.race, gap=4))
        self.setContentsMargins(8, 0, 8, 0)

    @property
    def options(self) -> dict[str, bool]:
        """As `SurfaceView.configure` takes them."""
        solid, race = self.solid.isChecked(), self.race.isChecked()
        return {"solid": solid, "batch": self.rows.value, "race": race}

    @property
    def cut(self) -> Cut:
        across, up = (picker.index for picker in self.pickers)
        return (across, up) if self.plane.value == "pair" else self.plane.value

    @property
    def titles(self) -> tuple[str, str]:
        """Of the two axes."""
        if self.cut == "line":
            return "w", "b"
        if self.cut == "path":
            return tr("along the path"), tr("across the path")
        names = (picker.spell(picker.index) for picker in self.pickers)
        across, up = (tr("{name}, scaled", name=name) if self._scaled else name for name in names)
        return across, up

    def suit(self, snapshot: Snapshot) -> None:
        """Offer what this model allows."""
        model, old = snapshot.model, self._model
        if old is None or model.encoding is not old.encoding or model.network != old.network:
            self._model, self._scaled = model, snapshot.dataset.settings.scale
            self.plane.offer(self._planes(model))
            self.plane.setVisible(self.plane.count() > 1)
            for index, picker in enumerate(self.pickers):
                picker.model = model
                picker.display(index)
        network = model.network
        for picker in self.pickers:
            picker.setVisible(self.plane.value == "pair" and not is_line(network))
        self.to_line.setVisible(
            self.plane.value == "path" and network.inputs == network.outputs == 1
        )

    def _planes(self, model: Model) -> list[tuple[str, str]]:
        if is_line(model.network):
            line, scaled = ("line", tr("w and b")), ("pair", tr("w and b, scaled"))
            return [line, scaled] if self._scaled else [line]
        return [("path", tr("Plane of the path")), ("pair", tr("Two parameters"))]

    def _pick(self, which: int, index: int) -> None:
        """Choosing the other axis's parameter swaps the two."""
        picker, other = self.pickers[which], self.pickers[1 - which]
        if index == other.index:
            other.display(picker.index)
        picker.display(index)
        self.changed.emit()
