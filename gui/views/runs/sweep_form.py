"""The controls of a sweep: one or two settings, their values, and the button that starts it."""

import math
from collections.abc import Iterable
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from engine.analysis.sweep import FORMULAS, SETTINGS, Sweep, applies, split_values, typed
from engine.models.activations import ACTIVATIONS
from engine.models.initializers import INITIALIZATIONS
from engine.session.runs import TITLES
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import Message, UserError, tr
from engine.training.optimizers import OPTIMIZERS
from gui import theme
from gui.controller import SessionController
from gui.widgets.controls import CheckBox, ComboBox, LineEdit, button, describe
from gui.widgets.layout import label

FOLDS = 5
NAMES = TITLES | {
    "width": Message("Neurons"),
    "depth": Message("Depth"),
    "activation": Message("Activation"),
    "layers": Message("Layers"),
}
# Each setting that is offered, with five values to try. A second setting takes every other one.
SUGGESTED: dict[str, tuple[Any, ...]] = {
    "learning_rate": (),  # around the present one
    "l2": (0, 1e-4, 0.001, 0.01, 0.1),
    "l1": (0, 1e-5, 1e-4, 0.001, 0.01),
    "dropout": (0, 0.1, 0.2, 0.3, 0.5),
    "width": (4, 8, 16, 32, 64),
    "depth": (1, 2, 3, 4, 5),
    "activation": ("relu", "gelu", "tanh", "softplus", "sigmoid"),
    "layers": ("none", "8", "32", "16,16", "64,32"),
    "batch_size": (8, 16, 32, 64, 128),
    "optimizer": ("sgd", "momentum", "rmsprop", "adamw", "adam"),
    "schedule": ("constant", "cosine"),
    "loss": ("mse", "mae", "huber"),
    "initialization": ("auto", "xavier", "he", "small", "zeros"),
    "epochs": (3, 10, 30, 100, 300),
    "seed": (0, 1, 2, 3, 4),
}
WORDS: dict[str, Any] = {
    "activation": ACTIVATIONS,
    "optimizer": OPTIMIZERS,
    "initialization": INITIALIZATIONS,
}


class ValuesEdit(LineEdit):
    setting = ""
    suggestion = ""  # the text that was last put in for the user

    def to_text(self, value: tuple[Any, ...]) -> str:
        return ", ".join(spelt(self.setting, one) for one in value)

    def parse(self, text: str) -> tuple[Any, ...]:
        return tuple(typed(self.setting, one) for one in split_values(self.setting, text))


class SweepForm(QWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self._wanted = False  # cross-validation, as the user left it
        self._shown: object = None
        self.settings = (
            ComboBox(tr("Vary"), tr("The setting that differs from run to run")),
            ComboBox(tr("and"), tr("A second setting: every combination of the two is trained")),
        )
        self.settings[1].setAccessibleName(tr("Second setting"))
        self.values = ValuesEdit(tr("Values"), ""), ValuesEdit(tr("Second values"), "")
        self.folds = CheckBox(
            tr("Cross-validate"),
            tr(
                "Score each run in five folds of all the rows. That takes longer, and is surer "
                "than one set of held-out rows"
            ),
        )
        self.folds.chosen.connect(lambda wanted: setattr(self, "_wanted", wanted))
        self.start = button(tr("Start"), "", self._start_or_stop, "soft")
        self.start.setMinimumWidth(theme.px(124))
        grid = QGridLayout(self)
        grid.setContentsMargins(theme.GAP, 4, 0, 4)
        grid.setHorizontalSpacing(theme.GAP)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(2, 1)
        for i, (words, last) in enumerate(((tr("Vary"), self.folds), (tr("and"), self.start))):
            parts = label(words, "muted"), self.settings[i], self.values[i], last
            for place, part in enumerate(parts):
                grid.addWidget(part, i, place)
            self.settings[i].setFixedWidth(theme.px(124))
            self.settings[i].chosen.connect(lambda _: self._offer(controller.snapshot))
            self.values[i].chosen.connect(self.values[i].display)
            self.values[i].textChanged.connect(self._count)
            self.values[i].returnPressed.connect(self._start)
        order = self.settings[0], self.values[0], self.settings[1], self.values[1], self.folds
        for first, second in zip(order, (*order[1:], self.start), strict=True):
            self.setTabOrder(first, second)

    def display(self, snapshot: Snapshot) -> None:
        if (shown := (snapshot.settings, snapshot.dataset, snapshot.sweeping)) != self._shown:
            self._shown = shown
            self._offer(snapshot)

    def adopt(self, sweep: Sweep) -> None:
        """Show a sweep that was started, here or elsewhere."""
        self._wanted = self._wanted or bool(sweep.folds and self.folds.isEnabled())
        names = [*sweep.vary, ""][:2]
        self._offer(self._controller.snapshot, names)
        for entry, name in zip(self.values, names, strict=True):
            if name and name == entry.setting:
                entry.display(sweep.values(name))
                entry.suggestion = ""

    def _offer(self, snapshot: Snapshot, names: list[str] | None = None) -> None:
        """The settings that apply. Each has its suggested values until the user gives others."""
        state, classes = snapshot.state, bool(snapshot.dataset.encoding.classes)
        offered = [
            name
            for name in SUGGESTED
            if applies(name, state.function, state.training) and not (classes and name == "loss")
        ]
        names = names or [choice.value for choice in self.settings]
        for i, (choice, entry) in enumerate(zip(self.settings, self.values, strict=True)):
            own = [name for name in offered if not (i and name == self.settings[0].value)]
            choice.set_options([("", tr("nothing else"))] * i + [(one, NAMES[one]) for one in own])
            choice.display(names[i])
            if entry.setting != choice.value or entry.text() == entry.suggestion:
                entry.setting = name = choice.value
                values = _suggested(name, snapshot)
                entry.display(values[::2] if i and len(values) > 3 else values)
                entry.revert()
                entry.suggestion = entry.text()
                hint = tr("The values to try, with commas between. Enter starts the sweep")
                words = tr("Choose from {choices}.", choices=", ".join(WORDS.get(name, ())))
                describe(
                    entry, entry.accessibleName(), f"{hint}\n{words}" if name in WORDS else hint
                )
            entry.setEnabled(bool(choice.value))
        held = len(snapshot.dataset.held) > 0
        self.folds.setEnabled(held)
        self.folds.display(self._wanted or not held)
        self._count()

    def _count(self) -> None:
        counts = (len(split_values(one.setting, one.text())) for one in self.values if one.setting)
        sweeping = self._controller.snapshot.sweeping
        text = tr("Stop") if sweeping else tr("Start {count:run|runs}", count=math.prod(counts))
        hint = (
            tr("End the sweep, and keep its runs as they stand")
            if sweeping
            else tr("Train them all at once, each from its seed. The rest is as in the present run")
        )
        self.start.setText(text)
        describe(self.start, text, hint)

    def _start_or_stop(self) -> None:
        if self._controller.snapshot.sweeping:
            self._controller.set_training(False)
        else:
            self._start()

    def _start(self) -> None:
        entries = [entry for entry in self.values if entry.setting]
        for entry in entries:  # one that cannot be read says so itself
            entry.setModified(True)
            entry.editingFinished.emit()
        if any(entry.refusal for entry in entries):
            return
        try:
            vary = {entry.setting: entry.parse(entry.text()) for entry in entries}
            self._controller.do(Session.sweep, Sweep(vary, FOLDS * self.folds.isChecked()))
        except UserError as error:
            self._controller.failed.emit(error)


def plottable(names: Iterable[str]) -> tuple[str, ...]:
    """The first two settings that scores can be plotted against."""
    known = (NAMES.keys() & SETTINGS.keys()) - FORMULAS.keys()
    return tuple(name for name in dict.fromkeys(names) if name in known)[:2]


def spelt(name: str, value: Any) -> str:
    """As it is typed."""
    if name == "batch_size" and not value:
        return "full"
    if name == "layers":
        return value.replace(",", "-").replace(":relu", "")
    return f"{value:g}" if isinstance(value, float) else str(value)


def _suggested(name: str, snapshot: Snapshot) -> tuple[Any, ...]:
    if name == "learning_rate":  # on the steps 0.001, 0.003, 0.01
        middle = round(2 * math.log10(snapshot.state.training.learning_rate))
        return tuple(float(f"{10 ** (step / 2):.0e}") for step in range(middle - 2, middle + 3))
    return SUGGESTED.get(name, ())
