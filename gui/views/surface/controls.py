"""The strip of controls above the surface: which plane, which rows, and how it is shown."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QToolButton, QWidget

from engine.analysis.surface.planes import is_line, is_whole
from engine.analysis.surface.trajectory import PlaneKind
from engine.models.formula import Formula
from engine.models.model import Model
from engine.models.network import Network, as_network
from engine.session import edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.widgets.controls import (
    ARROWS,
    CheckBox,
    ComboBox,
    LineEdit,
    button,
    describe,
    escape_mnemonics,
    icon_button,
    tooltip,
)
from gui.widgets.layout import row

LISTED = 24  # parameters of each layer in the menu


class SurfaceControls(QWidget):
    changed = Signal()
    reset_requested = Signal()

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._model: Model | None = None
        self._scaled = False
        self.plane = ComboBox(tr("Plane"), tr("What the two axes stand for"))
        self.pickers = [
            ParameterPicker(name, controller.snapshot.model)
            for name in (tr("Parameter across"), tr("Parameter upwards"))
        ]
        self.rows = ComboBox(
            tr("Rows"),
            tr(
                "Each batch has a surface of its own. An update goes down that one, which is why "
                "the path wanders on the surface of all the rows."
            ),
            [(False, tr("All rows")), (True, tr("This batch"))],
        )
        self.show_3d = CheckBox(
            tr("3D"), tr("Show the loss as height. Drag the surface to turn it.")
        )
        self.race: QPushButton = button(tr("Race"), "", self.changed.emit)
        self.race.setCheckable(True)
        self.equal_scales = describe(
            QToolButton(),
            tr("Equal scales"),
            tr(
                "Equal scales: a step of training is as long in every direction, so the gradient "
                "stands square to the contours."
            ),
        )
        self.equal_scales.setText("1:1")
        self.equal_scales.setCheckable(True)
        self.equal_scales.clicked.connect(self.reset_requested)
        self.to_line = button(
            tr("Switch to a line"),
            tr(
                "Remove the hidden layers. That leaves y = b + wx, whose whole surface can be seen."
            ),
            lambda: controller.do(edits.remove_hidden_layers),
            "soft",
        )
        if theme.scale > 1:  # large type leaves no room
            self.to_line.setText(tr("Line"))
        self.reset_view = icon_button(
            "corners-out", tr("Show the whole path"), self.reset_requested.emit
        )
        self.plane.chosen.connect(self._choose_plane)
        for control in (self.plane, self.rows, self.show_3d):
            control.chosen.connect(self.changed)
        for index, picker in enumerate(self.pickers):
            picker.chosen.connect(lambda value, index=index: self._pick(index, value))
        what = self.plane, *self.pickers, self.rows, self.to_line
        how = self.reset_view, self.equal_scales, self.show_3d, self.race
        self.setLayout(row(*what, None, *how, gap=4))
        self.setContentsMargins(8, 0, 8, 0)

    def choose_plane(self, plane: str, pair: tuple[int, int]) -> None:
        """What does not suit the model gives way to the first of its kind."""
        self.plane.display(plane)
        known = {one for one in pair if 0 <= one < self.pickers[0].model.function.parameters}
        for picker, index in zip(self.pickers, pair if len(known) == 2 else (0, 1), strict=True):
            picker.display(index)

    def options(self) -> dict[str, Any]:
        across, up = (picker.index for picker in self.pickers)
        return {
            "plane": self.plane.value or "",
            "across": across,
            "up": up,
            "batch": self.rows.value,
            "show_3d": self.show_3d.isChecked(),
            "race": self.race.isChecked(),
            "equal_scales": self.equal_scales.isChecked(),
        }

    @property
    def plane_kind(self) -> PlaneKind:
        across, up = (picker.index for picker in self.pickers)
        return (across, up) if self.plane.value == "pair" else self.plane.value

    @property
    def titles(self) -> tuple[str, str]:
        """Of the two axes."""
        if self.plane_kind == "line":
            return "w", "b"
        if self.plane_kind == "path":
            return tr("along the path"), tr("across the path")
        names = (picker.to_text(picker.index) for picker in self.pickers)
        across, up = (tr("{name}, scaled", name=name) if self._scaled else name for name in names)
        return across, up

    def update_options(self, snapshot: Snapshot) -> None:
        """List what this model allows."""
        model, old = snapshot.model, self._model
        if old is None or model.encoding is not old.encoding or model.function != old.function:
            self._model, self._scaled = model, snapshot.dataset.settings.scale
            self.plane.set_options(self._planes(model))
            self.plane.setVisible(self.plane.count() > 1)
            self.race.setToolTip(tooltip(_about_race(model)))
            same = old is not None and _names(model) and _names(model) == _names(old)
            for index, picker in enumerate(self.pickers):
                picker.model = model
                picker.display(picker.index if same else index)
        if self.equal_scales.isChecked() and self._sheared:
            self.plane.display("pair")
        function = model.function
        for picker in self.pickers:
            picker.setVisible(self.plane.value == "pair" and not is_whole(function))
        simple = isinstance(function, Network) and function.inputs == function.outputs == 1
        self.to_line.setVisible(self.plane.value == "path" and simple)

    @property
    def _sheared(self) -> bool:
        """Scaling mixes w into b, so no scales in the data's units could show a right angle."""
        return self.plane.value == "line" and self._scaled

    def _choose_plane(self) -> None:
        if self._sheared:
            self.equal_scales.setChecked(False)

    def _planes(self, model: Model) -> list[tuple[str, str]]:
        if is_line(model.function):
            line, scaled = ("line", tr("w and b")), ("pair", tr("w and b, scaled"))
            return [line, scaled] if self._scaled else [line]
        path, pair = ("path", tr("Plane of the path")), ("pair", tr("Two parameters"))
        if is_whole(model.function):
            return [pair]
        return [pair, path] if _names(model) else [path, pair]

    def _pick(self, which: int, index: int) -> None:
        """Choosing the other axis's parameter swaps the two."""
        picker, other = self.pickers[which], self.pickers[1 - which]
        if index == other.index:
            other.display(picker.index)
        picker.display(index)
        self.changed.emit()


def _names(model: Model) -> tuple[str, ...]:
    """Of a formula's parameters."""
    return model.function.names if isinstance(model.function, Formula) else ()


def _about_race(model: Model) -> str:
    if _names(model):
        return tr(
            "Set every optimiser off from here, each at its usual rate. Your own run stays as it "
            "is. Press Reset first, for a poor start."
        )
    return tr(
        "Set every optimiser off from here, at your rate and batch size. Your own run "
        "stays as it is. Without L2, AdamW takes the same path as Adam."
    )


class ParameterPicker(LineEdit):
    """Type a name, step through θ with Up and Down, or choose from the menu."""

    def __init__(self, name: str, model: Model) -> None:
        super().__init__(name, "")
        self.model, self.index = model, 0
        self.opener = self.addAction(
            theme.icon("caret-down"), QLineEdit.ActionPosition.TrailingPosition
        )
        self.opener.setText(tr("List the parameters"))
        self.opener.triggered.connect(self._list)

    def display(self, value: int) -> None:
        self.index = value = min(value, self.model.function.parameters - 1)
        super().display(value)
        how = tr("Type the name of another, such as w1[3,2] or b1[3], or press Up or Down.")
        if _names(self.model):
            how = tr("Type the name of another, or press Up or Down.")
        self.setToolTip(tooltip(f"{self._description(value)}\n{how}"))

    def to_text(self, value: int) -> str:
        return self.model.function.parameter_name(value, self.model.encoding)

    def parse(self, text: str) -> int:
        return self.model.function.parameter_index(text, self.model.encoding)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(92), super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        _, up = ARROWS.get(event.key(), (0, 0))
        if up:
            self.setModified(False)
            self.chosen.emit((self.index - up) % self.model.function.parameters)
        else:
            super().keyPressEvent(event)

    def _description(self, index: int) -> str:
        return self.model.function.parameter_description(index, self.model.encoding)

    def _list(self) -> None:
        menu, function, start = QMenu(self), self.model.function, 0
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layered = isinstance(function, Network) and function.layers
        sizes = (
            [a * b for a, b in as_network(function).shapes] if layered else [function.parameters]
        )
        for depth, size in enumerate(sizes, 1):
            title = tr("Layer {number}", number=depth) if depth < len(sizes) else tr("Output")
            part = menu.addMenu(title) if layered else menu
            for index in range(start, start + min(size, LISTED)):
                text = escape_mnemonics(f"{self.to_text(index)}\t{self._description(index)}")
                part.addAction(text, partial(self.chosen.emit, index))
            if (more := size - LISTED) > 0:
                part.addAction(tr("Type a name for the other {count:,}", count=more), self._edit)
            start += size
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _edit(self) -> None:
        self.setFocus()
        self.selectAll()
