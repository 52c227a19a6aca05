"""The data card: what to predict, from what, and which rows to hold out."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.data.dataset import Dataset
from engine.data.examples import ExampleSettings
from engine.data.roles import suggest_data, target_is_guess, time_column
from engine.data.table import Table, moment, spell
from engine.models.network import Network
from engine.session import data_edits, opening
from engine.session.snapshot import Snapshot
from engine.text import Message, tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.panels.inputs import ComputedInputs, InputList
from gui.widgets.controls import (
    CheckBox,
    ComboBox,
    LineEdit,
    NoticeButton,
    NumberEdit,
    Slider,
    bind,
)
from gui.widgets.layout import (
    Collapsible,
    ElidedLabel,
    FormLayout,
    card,
    column,
    frame,
    heading,
    label,
    row,
)
from gui.widgets.snapshot_widget import SnapshotWidget

UNDOABLE_NOTES = 2
EXAMPLE_FIELDS = ("formula", "low", "high", "noise", "rows")  # of a Recipe, each with its control
ROW_COUNTS = (20, 30, 50, 100, 150, 240, 400, 600, 730, 1000, 2000, 5000, 10_000, 100_000)
NOISE_LEVELS = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.35, 0.5, 0.75, 1)


class DataPanel(SnapshotWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.name = ElidedLabel(size=15, bold=True)
        self.summary = label(role="small", wrap=True)
        self.example = ExampleControls(controller)
        self.target = ComboBox(tr("Predict"), tr("The column that the function should give"))
        self.inputs, self.computed = InputList(controller), ComputedInputs(controller)
        self.validation = NumberEdit(
            tr("Hold out"),
            tr("Rows kept out of training, to show how the function does on data it has not seen"),
            percent=True,
        )
        self._build_more()
        self._form = FormLayout(self.target, self.lags, self.validation)
        name = label(self.inputs.accessibleName(), "muted")
        name.setToolTip(self.inputs.toolTip())
        caption = frame(row(name, None, self.computed.handle, gap=0))
        caption.setMinimumWidth(theme.px(68))
        caption.setFixedHeight(theme.px(26))
        self._form.insertRow(1, caption, self.inputs)
        self.invitation = label(
            tr("A guess. Is this the column to predict?"), "invitation", wrap=True
        )
        self.reason = label(role="small", wrap=True)
        self._form.insertRow(2, self.computed)
        self._form.insertRow(1, self.invitation)
        self._table_key: object = None
        self._guess: tuple[int, ...] = ()  # the target, until the user has had a say in it
        self.undoable = [_UndoableNote() for _ in range(UNDOABLE_NOTES)]
        self._notes = label(role="small", wrap=True)
        self._notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notes = Collapsible(
            "", tr("What was skipped, assumed or left out"), column(self._notes)
        )
        self.more = Collapsible(
            tr("More"), tr("Series, classes, the split and scaling"), self._more
        )
        title = column(heading(tr("Data")), self.name, self.summary, gap=0)
        folds = column(*self.undoable, self.notes, self.more, gap=0)
        self.setLayout(column(card(title, self.example, self._form, self.reason, folds)))
        self.target.chosen.connect(self._choose_targets)
        self._series = False
        self.computed.handle.toggled.connect(self._show_computed)
        self.more.handle.toggled.connect(self._show_lags)
        bind(self.validation, self.controller, data_edits.change_data, "validation")

    def _build_more(self) -> None:
        self.task = ComboBox(
            tr("As"),
            tr("Regression gives a number; classification gives one of some classes"),
            [("regression", tr("A number")), ("classification", tr("A class"))],
        )
        self.lags = NumberEdit(
            tr("Previous rows"),
            tr("For a series: predict each row from so many rows before it, in order of date"),
            whole=True,
            zero=tr("none"),
        )
        self.split = ComboBox(tr("Held out"), tr("Hold out what the model will meet in use"))
        self.group = ComboBox(tr("Groups of"), tr("Rows with the same value here stay on one side"))
        self.after = _DateEdit(tr("After"), tr("Rows later than this date are held out"))
        self.scale = CheckBox(
            tr("Scale the data"),
            tr(
                "Train on columns of mean 0 and spread 1, which is much easier. Switch it off to "
                "check a step by hand. Results are in the data's own units either way."
            ),
        )
        self._more = FormLayout(self.task, self.split, self.group, self.after, self.scale)
        bind(self.lags, self.controller, data_edits.choose_lags, "lags")
        self.split.chosen.connect(lambda split: self.controller.do(data_edits.choose_split, split))
        for name in ("task", "group", "after", "scale"):
            bind(getattr(self, name), self.controller, data_edits.change_data, name)

    def _show_computed(self) -> None:
        opened = self.computed.handle.isChecked()
        self._form.setRowVisible(self.computed, opened and bool(self.computed.offers))

    def _show_lags(self) -> None:
        """For a table without dates, it is one of the things under More."""
        self._form.setRowVisible(self.lags, self._series or self.more.handle.isChecked())

    def _choose_targets(self, targets: tuple[int, ...]) -> None:
        self._guess = ()
        self.refresh()
        if targets != self.snapshot.dataset.settings.targets:
            self.controller.do(data_edits.choose_targets, targets)

    def _take_guess(self, answer: tuple[object, tuple[int, ...]]) -> None:
        if answer[0] is self._table_key:
            self._guess = answer[1]
            self.refresh()

    def compute(self, snapshot: Snapshot) -> None:
        """Training on the guess, too, is an answer."""
        if snapshot.trained or snapshot.runs or snapshot.dataset.settings.targets != self._guess:
            self._guess = ()
        if self.invitation.isHidden() == bool(self._guess):
            self._form.setRowVisible(self.invitation, bool(self._guess))

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, self.controller.refusals, type(snapshot.state.function)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        table, settings = dataset.table, dataset.settings
        if (key := snapshot.table_key) is not self._table_key:
            self._table_key, self._guess = key, ()
            if snapshot.has_data and not snapshot.source.example:
                self.controller.background.run(
                    (id(self), "guess"), lambda: (key, _guessed_targets(table)), self._take_guess
                )
        self.name.display(snapshot.source.title, str(table.path or snapshot.source.title))
        self.summary.setText(_summary(snapshot))
        self.example.display(snapshot.source.example)
        usable = [i for i, c in enumerate(table.columns) if c.kind not in ("empty", "text")]
        choices: list[tuple[int, ...]] = [(i,) for i in usable if table.columns[i].kind != "date"]
        if settings.targets not in choices:
            choices.append(settings.targets)
        self.target.set_options((one, ", ".join(map(table.title, one))) for one in choices)
        self.target.display(settings.targets)
        network = isinstance(snapshot.state.function, Network)  # a formula computes its own
        self.computed.display(dataset, wanted=network and snapshot.has_data and not settings.lags)
        self._show_computed()
        self.inputs.display(dataset, self.computed.offers)
        self.validation.display(settings.validation)
        usual = {"auto": tr("Automatic"), "random": tr("Random rows")}
        splits = {} if settings.lags else usual
        splits |= {"last": tr("The last rows"), "group": tr("Whole groups")}
        dated = snapshot.has_data and time_column(table) is not None
        if dated:
            splits["after"] = tr("After a date")
        self.split.set_options(splits.items())
        self.group.set_options((i, table.title(i)) for i in range(len(table.columns)))
        for name in ("task", "lags", "split", "group", "after", "scale"):
            getattr(self, name).display(getattr(settings, name))
        self._more.setRowVisible(self.group, settings.split == "group")
        self._more.setRowVisible(self.after, settings.split == "after")
        self._series = dated or bool(settings.lags)
        self._show_lags()
        self.validation.setEnabled(settings.split != "after" and snapshot.has_data)
        for control in (self.target, self.inputs, self.lags, self.more):
            control.setEnabled(snapshot.has_data)
        explained = len(dataset.held) > 0 and dataset.splitter.kind != "random"
        self.reason.setText(tr("{reason}.", reason=dataset.splitter.reason))
        self.reason.setVisible(explained)
        self._show_notes(dataset)

    def _show_notes(self, dataset: Dataset) -> None:
        """Those that can be undone stand above the fold. The split's reason has its own place."""
        undoable = {one: undo for one in dataset.notes if (undo := self._undo_of(one, dataset))}
        above = list(undoable)[:UNDOABLE_NOTES]
        for place, note in zip_longest(self.undoable, above):
            place.display(undoable.get(note))
        others = (
            one for one in dataset.notes if dataset.splitter.reason not in one.values.values()
        )
        notes = [*dataset.table.notes, *(one for one in others if one not in above)]
        self._notes.setText("\n".join(f"• {note}" for note in notes[:60]))
        self.notes.retitle(tr("{count:note|notes}", count=len(notes)))
        self.notes.setVisible(bool(notes))

    def _undo_of(self, note: Message, dataset: Dataset) -> Notice | None:
        do, table, settings = self.controller.do, dataset.table, dataset.settings
        if "code" in note.values:
            columns = [
                i for i, _ in settings.missing_codes if table.title(i) == note.values["name"]
            ]
            undo = partial(do, data_edits.count_codes_as_values, columns)
            return Notice(str(note), tr("Count as a number"), undo)
        if note.template.startswith("Left out as far"):
            undo = partial(do, data_edits.exclude_rows, settings.outliers, excluded=False)
            return Notice(str(note), tr("Count them again"), undo)
        return None


class _UndoableNote(QWidget):
    """Something that was decided about the data, and the click that takes it back."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(role="small", wrap=True)
        self.undo = NoticeButton("link")
        self.undo.setFont(theme.font(11))
        self.setLayout(column(self.text, row(None, self.undo), gap=0))

    def display(self, notice: Notice | None) -> None:
        self.setVisible(notice is not None)
        if notice:
            self.text.setText(notice.text)
            self.undo.display(
                notice, tr("Use these cells as they are written. This can be undone.")
            )


def _guessed_targets(table: Table) -> tuple[int, ...]:
    return suggest_data(table).targets if target_is_guess(table) else ()


class _DateEdit(LineEdit):
    def to_text(self, value: float | None) -> str:
        return "" if value is None else spell(value, "date")

    def parse(self, text: str) -> float:
        return moment(text)


def _summary(snapshot: Snapshot) -> str:
    dataset = snapshot.dataset
    if not snapshot.has_data:
        return tr("A model without its data. Open a file with its columns to train it further.")
    if not len(dataset.held):
        return tr("{rows:row|rows}, none held out", rows=len(dataset.train))
    counts = {"train": len(dataset.train), "held": len(dataset.held)}
    if dataset.splitter.kind == "random":
        return tr("{train:,} rows train, {held:,} held out at random", **counts)
    return tr("{train:,} rows train, {held:,} held out", **counts)


class ExampleControls(QWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self.formula = LineEdit("y =", tr("A function of x, such as sin(2*x) + x^2/4"))
        self.low = NumberEdit(tr("x from, to"), tr("The smallest x"))
        self.high = NumberEdit(tr("The largest x"), "")
        self.noise = Slider(
            tr("Noise"), tr("How far the points scatter about the true function"), NOISE_LEVELS
        )
        self.rows = Slider(tr("Rows"), tr("How many points there are"), ROW_COUNTS)
        self._form = FormLayout(self.formula)
        self._range = row(self.low, self.high, gap=4)
        self._form.add(self.low, self._range)
        self._form.add(self.noise)
        self._form.add(self.rows)
        self.setLayout(self._form)
        for name in EXAMPLE_FIELDS:
            bind(getattr(self, name), controller, opening.change_example, name)

    def display(self, example: ExampleSettings | None) -> None:
        self.setVisible(example is not None)
        if example:
            self._form.setRowVisible(self.formula, example.name == "formula")
            self._form.setRowVisible(self._range, example.name == "formula")
            for name in EXAMPLE_FIELDS:
                getattr(self, name).display(getattr(example, name))
