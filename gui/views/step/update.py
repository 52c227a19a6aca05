"""The next update in numbers: from the batch's errors to the new parameters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout

from engine.analysis.step import Update, next_update, penalties
from engine.export.formulas import brief_formula
from engine.session.edits import change_parameters, use_blackboard
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from engine.training.losses import LOSSES
from engine.training.optimizers import OPTIMIZERS
from gui import theme
from gui.controller import SessionController
from gui.views.base import View
from gui.views.step.tables import (
    DIGITS,
    BatchTableModel,
    ParameterTable,
    ParameterTableModel,
    StepTable,
)
from gui.widgets.controls import button, describe
from gui.widgets.layout import ElidedLabel, column, frame, label, row

TYPE_SIZE, SMALLEST_TYPE = 12, 11  # pixels; only the first grows in a presentation


class UpdatePage(View):
    threaded = True
    redraw_interval, full_speed_interval = 0.2, 1.0  # nobody reads numbers faster

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.shown: Update | None = None
        self.formula = _formula_box()  # beside the switch of pages
        self.batch = StepTable(tr("The rows of the next batch"), BatchTableModel())
        self.parameters = ParameterTable(
            tr("The parameters and their next step"), ParameterTableModel()
        )
        self.loss, self.rule = ElidedLabel(size=12), ElidedLabel(size=12, right=True)
        self._titles = [ElidedLabel(theme.colors.muted, size=12, bold=True) for _ in range(2)]
        self.note = label(role="small", wrap=True)
        self.blackboard = button(
            tr("Blackboard setting"),
            tr("Keep the function, switch scaling off, and use plain gradient descent on 4 rows"),
            partial(controller.do, use_blackboard),
        )
        remark = row(self.note, self.blackboard, margin=4, grow=self.note)
        remark.setContentsMargins(8, 3, 3, 3)
        self._remark = frame(remark, "note")
        self.set_content(self._layout())
        self._fit_tables(theme.px(TYPE_SIZE))
        self.parameters.typed.connect(self._set)
        self.parameters.editing.connect(self._pause)

    def _layout(self) -> QVBoxLayout:
        self._tables = row(
            column(self._titles[0], self.batch, gap=2),
            column(self._titles[1], self.parameters, gap=2),
        )
        self._captions = row(self.loss, self.rule)
        return column(self._tables, self._captions, self._remark, gap=4, grow=self._tables)

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Update, list[str]]]:
        return lambda: (
            next_update(snapshot.dataset, snapshot.state),
            brief_formula(snapshot.model),
        )

    def draw(self, result: tuple[Update, list[str]]) -> None:
        update, lines = result
        same = self.shown and self.shown.state.function == update.state.function
        self.shown = update
        self._show_formula("\n".join(lines))
        self.batch.display(update)
        self.parameters.display(update)
        self._fit_tables(self.batch.font().pixelSize() if same else theme.px(TYPE_SIZE))
        self._describe(update)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tables(theme.px(TYPE_SIZE))

    def _fit_tables(self, largest: int) -> None:
        """The type shrinks until every column of the calculation is in view."""
        tables = self.batch, self.parameters
        for pixels in range(largest, SMALLEST_TYPE - 1, -1):
            for index, table in enumerate(tables):
                if pixels != table.font().pixelSize():
                    table.set_type_size(pixels)
                self._tables.setStretch(index, table.wanted_width)
            if sum(table.wanted_width for table in tables) <= self.width():
                return

    def _describe(self, update: Update) -> None:
        training = update.state.training
        self._titles[0].display(_batch_title(update))
        title = tr("Update {number:,}: new θ = θ − step", number=update.state.update + 1)
        self._titles[1].display(title)
        formula = (
            tr("mean of {formula}", formula=training.formula)
            if training.loss == "custom"
            else LOSSES[training.loss].formula
        )
        loss = tr(
            "Loss {value} = {formula}", value=number(update.batch.loss, DIGITS), formula=formula
        )
        self.loss.display(loss, loss)
        rule = str(OPTIMIZERS[training.optimizer].formula)
        rule += "" if update.rate is None else f",  α = {number(update.rate, DIGITS)}"
        self.rule.display(rule, rule)
        for index, text in enumerate((loss, rule)):
            self._captions.setStretch(index, len(text))
        remarks = _remarks(update)
        self.note.setText(" ".join(remarks))
        self._remark.setVisible(bool(remarks))
        scaled = update.dataset.settings.scale or _has_units(update)
        self.blackboard.setVisible(scaled or training.optimizer != "sgd")

    def _show_formula(self, text: str) -> None:
        box = self.formula
        if text != box.toPlainText():
            scrolled = box.verticalScrollBar().value()
            box.setPlainText(text)
            box.verticalScrollBar().setValue(scrolled)
            lines = 1 if "\n" not in text and self.snapshot.model.function.parameters < 5 else 2
            box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 14)

    def _pause(self) -> None:
        if self.controller.training:
            self.controller.set_training(False)

    def _set(self, index: int, value: float) -> None:
        if self.shown:
            function = self.shown.state.function
            values = {index: value / function.unit[index]}
            edit = partial(change_parameters, function=function, values=values, scaled=True)
            self.controller.ask(edit, otherwise=self.parameters.refuse)
            self.controller.do(Session.end_gesture)


def _formula_box() -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True)
    hint = tr("The function with its present numbers, rounded, in the data's units")
    describe(box, tr("Formula"), hint)
    box.setFont(theme.font(13))
    box.document().setDocumentMargin(1)
    box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return box


def _batch_title(update: Update) -> str:
    size, listed = update.batch.size, len(update.batch.rows)
    if listed < size:
        return tr("Next batch: the first {listed} of {size:,} rows", listed=listed, size=size)
    return tr("Next batch: {size:row|rows}", size=size)


def _has_units(update: Update) -> bool:
    return bool((update.state.function.unit != 1).any())


def _remarks(update: Update) -> list[str]:
    """Whatever would make a calculation by hand come out differently."""
    training, scaled = update.state.training, update.dataset.settings.scale
    optimizer, remarks = OPTIMIZERS[training.optimizer], []
    if update.diverges:
        remarks.append(tr("This step overshoots so far that training will stop."))
    elif update.taken_back:
        remarks.append(tr("Training ends with this step, and then returns to its best weights."))
    if scaled:
        remarks.append(
            tr("Scaling is on: the tables show standardised numbers, as the network sees them.")
        )
    elif training.optimizer != "sgd":
        remarks.append(tr("With {name}, the step is not simply α·g.", name=optimizer.name))
    elif _has_units(update):
        remarks.append(tr("Each parameter has a rate to suit its size, so the step is not α·g."))
    encoding = update.dataset.encoding
    if any(encoding.input_scaling.linear_width + encoding.target_scaling.linear_width):
        remarks.append(tr("A column on a log scale is shown on that scale."))
    if scaled and training.loss == "custom":
        remarks.append(tr("Your loss is worked out in the data's units."))
    if terms := penalties(update.state, 0):
        remarks.append(tr("For a weight, g includes {terms}.", terms=" + ".join(terms)))
    if update.batch.dropout:
        remarks.append(tr("Each row is predicted without the neurons that it drops."))
    return remarks
