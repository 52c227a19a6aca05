"""Predicting each row of a file or of pasted cells, and choosing what to save."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStackedLayout,
    QWidget,
)

from engine.data.reading import Reading, ReadOptions
from engine.data.roles import why_unused
from engine.data.table import Column, Table
from engine.export.predictions import output_columns, write_csv
from engine.models.fitted import FittedModel
from engine.models.prediction import Prediction, predict
from engine.models.rereading import read_for
from engine.text import UserError, tr
from gui import theme
from gui.dialogs.base import Dialog, NotesBox
from gui.dialogs.file_dialogs import ask_to_open, ask_to_save
from gui.dialogs.importing import ImportDialog
from gui.dialogs.progress import run_with_progress
from gui.widgets.controls import CheckBox, button, describe, escape_mnemonics, tooltip
from gui.widgets.layout import card, column, frame, heading, label, row
from gui.widgets.tables import MEASURED_COLUMNS, ColumnsTable

CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PredictFilePage(QWidget):
    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self._dialog, self._controller = dialog, dialog.controller
        self._result: FittedModel | None = None
        self._origin: Path | str = Path()  # a file, or pasted text
        self._options = ReadOptions()
        self._reading: Reading | None = None
        self._prediction: Prediction | None = None
        self._identifier: list[int] = []  # the column that names the rows, if there is one
        self._columns: list[Column] = []  # of the output
        self._targets = ""  # their names, with commas between
        self._asked = 0  # counts the outputs asked for, of which only the last is shown
        hint = tr("A table with the model's input columns, in any order")
        self.choose = button(tr("Choose a file…"), hint, self._choose, "primary")
        self.another = button(tr("Another file…"), hint, self._choose)
        hint = tr("Predict cells copied from a spreadsheet, with their headings (Ctrl+V)")
        self.paste = button(tr("Paste cells"), hint, self._paste)
        self.paste_again = button(tr("Paste cells"), hint, self._paste)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        self.review = button(
            tr("Import options…"), tr("See and correct how the file is read"), self._review
        )
        self.save = button(
            tr("Save predictions…"), tr("Write this table as a CSV file"), self._save, "primary"
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._build_start_page())
        self._pages.addWidget(frame(row(self._build_output(), self._build_preview(), gap=12)))
        for waiting in (self.choose, self.paste, self.save):
            waiting.setEnabled(False)

    def begin(self, result: FittedModel) -> None:
        self._result, self._reader = result, partial(read_for, result, keep_text=True)
        self.choose.setEnabled(True)
        self.paste.setEnabled(True)
        self.choose.setDefault(True)

    def _build_start_page(self) -> QWidget:
        words = tr("Each row of the file gets a prediction. Its columns are matched by name.")
        ways = row(self.choose, self.paste)
        lines = label(tr("Predict another file"), "title"), label(words, "muted"), ways
        return card(None, *(row(None, one, None) for one in lines), None)

    def _build_output(self) -> QWidget:
        self.bare = button(
            tr("Only the predictions"),
            tr("Keep only what names the rows, and use the target's own name, as for a submission"),
            self._keep_only_predictions,
            "soft",
        )
        self.kept_columns = ColumnChecklist()
        self.name = describe(
            QLineEdit(),
            tr("Name of the predicted column"),
            tr("Its heading in the saved file. For several targets, put commas between the names."),
        )
        self.extras = CheckBox(tr("90% intervals"), tr("Add columns that say how sure it is"), True)
        self.flags = CheckBox(
            tr("A column of flags"), tr("Say in each row why it deserves less trust, if it does")
        )
        changes = (
            self.kept_columns.chosen,
            self.name.textEdited,
            self.extras.chosen,
            self.flags.chosen,
        )
        for signal in changes:
            signal.connect(self._update_output)
        naming = column(label(self.name.accessibleName(), "muted"), self.name, gap=4)
        self._output = card(
            heading(tr("Output")), self.bare, self.kept_columns, naming, self.extras, self.flags
        )
        self._output.setFixedWidth(theme.px(280))
        return self._output

    def _build_preview(self) -> QWidget:
        self._title = label(role="title", wrap=True)
        self.cells, self.notes = ColumnsTable(tr("The predictions")), NotesBox()
        top = row(self._title, self.review, self.paste_again, self.another)
        top.setStretch(0, 1)
        return card(top, self.cells, self.notes)

    # From a file to its predictions

    def _choose(self) -> None:
        if path := ask_to_open(self, tr("Predict a file")):
            self._read(path, path.name)

    def _paste(self) -> None:
        if not (text := QApplication.clipboard().text()):
            error = UserError("The clipboard holds no text. Copy some cells first.")
            self._dialog.show_error(error)
        elif self._result:
            self._read(text, tr("Pasted cells"))

    def _read(self, origin: Path | str, name: str) -> None:
        self._origin, self._reading, self._options = origin, None, ReadOptions()
        reader = self._reader
        self._title.setText(name)
        self._pages.setCurrentIndex(1)
        self.save.setDefault(True)
        self._clear()
        run_with_progress(
            self,
            self._controller,
            tr("Opening {name}", name=name),
            lambda progress: reader(origin, progress=progress),
            self._was_read,
            self._dialog.show_error,
        )

    def _was_read(self, reading: Reading) -> None:
        if reading.doubts:
            self._dialog.show_error(
                UserError("The file can be read in two ways. See Import options.")
            )
            self._review(reading)
        else:
            self._use(reading)

    def _review(self, doubtful: Reading | None = None) -> None:
        reading = doubtful or self._reading
        dialog = ImportDialog(
            self._dialog, self._controller, self._origin, self._options, reading, self._reader
        )
        dialog.confirmed.connect(self._use)
        dialog.open()

    def _use(self, reading: Reading) -> None:
        self._reading, self._options = reading, reading.options
        self._predict()

    def _clear(self) -> None:
        self._prediction, self._asked = None, self._asked + 1
        self._dialog.show_error(None)
        self._output.setEnabled(False)
        self.save.setEnabled(False)
        self.cells.display((), np.zeros(0, int))
        self.notes.display(())

    def _predict(self) -> None:
        if self._result and self._reading:
            self._clear()
            job = partial(_predicted, self._result, self._reading.table)
            self._controller.background.run(
                id(self), job, self._show_prediction, self._dialog.show_error
            )

    def _show_prediction(self, answer: tuple[Prediction, list[int]]) -> None:
        prediction, table = answer[0], answer[0].table
        if not (self._result and self._reading and self._reading.table is table):
            return
        self._prediction, self._identifier = answer
        encoding = self._result.model.encoding
        self._targets = ",".join(target.name for target in encoding.targets)
        header = ",".join([*(table.columns[i].name for i in self._identifier), self._targets])
        self.bare.setText(escape_mnemonics(tr("Only {columns}", columns=header)))
        self.kept_columns.set_table(table)
        self.name.setPlaceholderText(",".join(one.name for one in prediction.answers))
        if encoding.classes:
            self.extras.setText(tr("Class probabilities"))
            self.extras.setAccessibleName(self.extras.text())
        if not prediction.extras:
            self.extras.display(False)
            self.extras.setEnabled(False)
            self.extras.setToolTip(
                tooltip(tr("Too few rows are held out to work out an interval."))
            )
        self.notes.display([*prediction.notes, *table.notes])
        self._output.setEnabled(True)
        self._update_output()

    # From the predictions to the output

    def _keep_only_predictions(self) -> None:
        self.kept_columns.display(self._identifier)
        self.name.setText(self._targets)
        self.extras.display(False)
        self.flags.display(False)
        self._update_output()

    def _update_output(self) -> None:
        prediction, keep, name = (
            self._prediction,
            self.kept_columns.positions,
            self.name.text().strip(),
        )
        if prediction is None:
            return
        extras, flags = self.extras.isChecked(), self.flags.isChecked()
        self._asked = asked = self._asked + 1
        self.save.setEnabled(False)
        self._controller.background.run(
            (id(self), "output"),
            lambda: (asked, output_columns(prediction, keep, name, extras=extras, flags=flags)),
            self._show,
            self._dialog.show_error,
        )

    def _show(self, answer: tuple[int, list[Column]]) -> None:
        if answer[0] != self._asked or self._prediction is None:
            return
        self._columns = answer[1]
        self._dialog.show_error(None)
        self.cells.display(self._columns, self._prediction.table.lines)
        self._scroll_to(range(len(self.kept_columns.positions), len(self._columns)))
        self.save.setEnabled(True)

    def _scroll_to(self, added: range) -> None:
        """The new columns come last, perhaps after a hundred others."""
        cells, header = self.cells, self.cells.horizontalHeader()
        for i in added[:MEASURED_COLUMNS]:
            cells.setColumnWidth(i, max(cells.columnWidth(i), header.sectionSizeHint(i)))
        cells.updateGeometries()
        for i in (added[-1], added[0]):
            cells.scrollTo(cells.table_model.index(0, i))

    def _save(self) -> None:
        source, result, columns = self._origin, self._result, self._columns
        name = f"{source.stem}_predicted.csv" if isinstance(source, Path) else "predicted.csv"
        path = ask_to_save(self, tr("Save the predictions"), name, tr("CSV file"), [".txt"])
        if path and result and self._reading:
            self._dialog.write(path, partial(write_csv, columns, path, result, self._reading.table))


def _predicted(result: FittedModel, table: Table) -> tuple[Prediction, list[int]]:
    """With the position of the first column that is no input and differs in every row."""
    inputs = {variable.position(table) for variable in result.model.encoding.inputs}
    unused = (i for i, one in enumerate(table.columns) if i not in inputs and why_unused(one))
    naming = [i for i in unused if len(np.unique(table.columns[i].values)) == table.rows]
    return predict(result, table), naming[:1]


class ColumnChecklist(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._items: list[QListWidgetItem] = []
        name = tr("Columns to keep")
        self.list = describe(QListWidget(), name, tr("They are written before the predictions"))
        self.list.itemChanged.connect(self.chosen)
        self.all = button(tr("All"), tr("Keep every column"), partial(self._tick_all, True))
        self.none = button(tr("None"), tr("Keep no column"), partial(self._tick_all, False))
        top = row(label(name, "muted"), None, self.all, self.none, gap=4)
        self.setLayout(column(top, self.list, gap=4))

    @property
    def positions(self) -> list[int]:
        return [i for i, item in enumerate(self._items) if item.checkState() == CHECKED]

    def set_table(self, table: Table) -> None:
        """The ticks stay for another file with the same columns."""
        titles = [table.title(i) for i in range(len(table.columns))]
        if titles != [item.text() for item in self._items]:
            self.list.clear()
            self._items = [QListWidgetItem(title, self.list) for title in titles]
            self.display(range(len(titles)))

    def display(self, positions: Collection[int]) -> None:
        with QSignalBlocker(self.list):
            for position, item in enumerate(self._items):
                item.setCheckState(CHECKED if position in positions else UNCHECKED)

    def _tick_all(self, ticked: bool) -> None:
        self.display(range(len(self._items)) if ticked else ())
        self.chosen.emit()
