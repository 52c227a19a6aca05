"""What the two tables of the step view hold."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from engine.analysis.naming import parameter_description, parameter_name
from engine.analysis.step import Update
from engine.arrays import Array
from engine.text import number, tr
from gui import theme
from gui.widgets.cells import RIGHT, Index, Role, Sheet, line_margin
from gui.widgets.controls import tip

DIGITS = 5


class Field(NamedTuple):
    title: str
    hint: str
    values: Array  # numbers, or the names of classes


class UpdateSheet(Sheet):
    """Rounded numbers. Their tooltips, and copies of them, have every digit."""

    update: Update
    alike = False  # whether the numbers of a column share their units, and so their decimals

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[Field] = []
        self._cells: dict[tuple[int, int], dict[int, Any]] = {}  # Qt asks for each one seven times

    def fields_of(self, update: Update) -> list[Field]:
        raise NotImplementedError

    def display(self, update: Update) -> None:
        """Unlike `renew`, it leaves a cell alone that is being typed into."""
        self.update, self.fields, self._cells = update, self.fields_of(update), {}
        shape = len(self.fields[0].values), len(self.fields)
        if shape != self.shape:
            self.reshape(*shape)

    def cell(self, row: int, column: int) -> dict[int, Any]:
        if (row, column) not in self._cells:
            values = self.fields[column].values
            text = _spell(values[row], values if self.alike else values[row])
            self._cells[row, column] = {
                Role.DisplayRole: text,
                Role.ToolTipRole: tip(self.copied(row, column)),
                Role.TextAlignmentRole: RIGHT,
            }
        return self._cells[row, column]

    def heading(self, column: int) -> dict[int, Any]:
        title, hint, _ = self.fields[column]
        return {Role.DisplayRole: title, Role.ToolTipRole: tip(hint), Role.TextAlignmentRole: RIGHT}

    def copied(self, row: int, column: int) -> str:
        value = self.fields[column].values[row]
        return str(value) if isinstance(value, str) or np.isfinite(value) else "–"


class BatchSheet(UpdateSheet):
    alike = True

    def fields_of(self, update: Update) -> list[Field]:
        """One input comes first. More would push the errors out of sight, so they come last."""
        batch, encoding = update.batch, update.dataset.encoding
        names = encoding.feature_names
        inputs = [Field(name, name, x) for name, x in zip(names, batch.x.T, strict=True)]
        outcome = _class_fields(update) if encoding.classes else _number_fields(update)
        outcome.append(Field(tr("Loss"), tr("The batch's loss is the mean of these"), batch.losses))
        return inputs + outcome if len(inputs) == 1 else outcome + inputs

    def margin(self, row: int) -> dict[int, Any]:
        return line_margin(int(self.update.dataset.table.lines[self.update.batch.rows[row]]))


class ParameterSheet(UpdateSheet):
    def fields_of(self, update: Update) -> list[Field]:
        slope = tr("The gradient: how fast the batch's loss rises as this parameter grows")
        return [
            Field("θ", tr("The parameters now. Click one to type another value."), update.theta),
            Field("g", slope, update.g),
            Field(tr("step"), tr("What the optimiser makes of the gradient"), update.step),
            Field(tr("new θ"), tr("θ − step. Press Right to make this update."), update.new_theta),
        ]

    def cell(self, row: int, column: int) -> dict[int, Any]:
        cell = super().cell(row, column)
        if column == 0 and Role.EditRole not in cell:
            cell[Role.EditRole] = float(self.update.theta[row])
            cell[Role.ForegroundRole] = QColor(theme.colors.accent)
            cell[Role.BackgroundRole] = theme.faded(theme.colors.accent, 0.07)
        return cell

    def margin(self, row: int) -> dict[int, Any]:
        whose = self.update.state.network, self.update.dataset.encoding, row
        name = parameter_name(*whose)
        return {
            Role.DisplayRole: name if len(name) < 16 else f"{name[:6]}…{name[-7:]}",
            Role.ToolTipRole: tip(parameter_description(*whose)),
        }

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsEditable


def _spell(value: float | str, among: Array) -> str:
    if isinstance(value, str):
        return str(value)
    size, decimals = np.abs(among).max(), 4 if theme.scale == 1 else 3  # large type needs room
    if 10.0 ** (1 - decimals) <= size < 100:
        text = f"{value:z.{decimals}f}"
    elif value and size < 1:
        text = np.format_float_scientific(value, 1, unique=False, exp_digits=1)
    else:
        text = number(value, DIGITS)
    return text.replace("-", "−")


def _number_fields(update: Update) -> list[Field]:
    batch, targets = update.batch, update.dataset.encoding.targets
    fields = []
    for target, label, prediction in zip(targets, batch.labels.T, batch.predictions.T, strict=True):
        whose = f" ({target.title})" if len(targets) > 1 else ""
        fields += [
            Field(tr("Label") + whose, tr("The right answer, from the data"), label),
            Field(tr("Prediction") + whose, tr("What the function answers"), prediction),
            Field(tr("Error") + whose, tr("Prediction − label"), prediction - label),
        ]
    return fields


def _class_fields(update: Update) -> list[Field]:
    batch, classes = update.batch, np.array(update.dataset.encoding.classes)
    chance = (batch.predictions * batch.labels).sum(axis=1)
    return [
        Field(tr("Label"), tr("The right answer, from the data"), classes[batch.labels.argmax(1)]),
        Field(tr("Prediction"), tr("The likeliest class"), classes[batch.predictions.argmax(1)]),
        Field(tr("p(label)"), tr("The probability that the function gives the label"), chance),
    ]
