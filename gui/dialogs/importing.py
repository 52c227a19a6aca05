"""The import dialog: how a file is read, shown live, with every guess open to correction."""

import dataclasses
import threading
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.data.reading import OPTIONS, Reading, ReadOptions, read
from engine.data.table import Column
from engine.text import UserError, tr
from gui import theme
from gui.dialogs.base import Dialog, Notes
from gui.dialogs.guesses import Guess, Question
from gui.dialogs.raw_lines import RawLines
from gui.dialogs.waiting import Cancelled
from gui.link import Link
from gui.widgets.cells import KINDS, Cells, ColumnSheet, Role
from gui.widgets.controls import button, describe
from gui.widgets.layout import Form, card, column, frame, heading, label, row, scrolling

LAYOUT = ("encoding", "separator", "header_line", "units_line", "first_line", "last_line")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


class ImportDialog(Dialog):
    confirmed = Signal(object)  # the Reading

    def __init__(
        self,
        parent: QWidget,
        link: Link,
        origin: Path | str,
        options: ReadOptions,
        reading: Reading | None = None,
    ) -> None:
        """`reading` is what the options give, if the caller has it already."""
        name = origin.name if isinstance(origin, Path) else tr("the pasted cells")
        super().__init__(parent, link, tr("Import {name}", name=name), QSize(1060, 640))
        self.reading: Reading | None = None  # None while it is being read, or cannot be
        self._origin, self._options = origin, options
        self._from_workbook = isinstance(origin, Path) and origin.suffix.lower() in WORKBOOKS
        self._corrected: set[str] = set()
        self._sheets: tuple[str, ...] = ()
        self._outdated = threading.Event()  # tells the reader under way to give up
        self.questions: dict[str, Question] = {}
        self._asking = column()
        self.summary = label(role="muted")
        self._bar = describe(QProgressBar(textVisible=False, maximum=0), tr("Reading"))
        self._bar.setFixedWidth(theme.px(96))
        self.confirm = button(
            tr("Use this table"), tr("Go on with what is shown (Enter)"), self._confirm, "primary"
        )
        body = row(self._build_guesses(), self._build_preview(), gap=12)
        footer = self.footer(frame(row(self.summary, self._bar, None)), self.confirm)
        layout = column(self._asking, body, footer, gap=12, margin=16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocus()
        self._show_guesses(options)
        if reading:
            self._show(reading)
        else:
            self._read()

    def _build_guesses(self) -> QWidget:
        self.guesses = {field: Guess(option) for field, option in OPTIONS.items()}
        for field, guess in self.guesses.items():
            guess.chosen.connect(partial(self._correct, field))
        self._form = Form(*self.guesses.values())
        self.again = button(tr("Guess again"), tr("Forget every correction"), self._forget)
        guesses = scrolling(frame(column(self._form, row(None, self.again), None)))
        guesses.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        made = card(heading(tr("How it is read")), guesses)
        made.setFixedWidth(theme.px(320))
        return made

    def _build_preview(self) -> QWidget:
        self.cells, self.lines = Cells(tr("The table as read"), _WithKinds()), RawLines()
        self.notes = Notes()
        self._file = frame(column(heading(tr("The file")), self.lines))
        layout = column(heading(tr("The table")), self.problem, margin=12)
        layout.addWidget(self.cells, 5)
        layout.addWidget(self.notes)
        layout.addWidget(self._file, 4)
        return frame(layout, "card")

    def done(self, result: int) -> None:
        self._outdated.set()
        super().done(result)

    def _confirm(self) -> None:
        self.accept()
        self.confirmed.emit(self.reading)

    def _correct(self, field: str, value: Any) -> None:
        """What was guessed from the old value is guessed afresh."""
        if field == "sheet":
            self._options, self._corrected = ReadOptions(missing=self._options.missing), set()
            while self.questions:
                self.questions.popitem()[1].deleteLater()
        later = LAYOUT[LAYOUT.index(field) + 1 :] if field in LAYOUT else ()
        stale = dict.fromkeys(set(later) - self._corrected)
        self._options = replace(self._options, **stale, **{field: value})
        self._corrected.add(field)
        self._read()

    def _forget(self) -> None:
        self._options, self._corrected = ReadOptions(), set()
        self._read()

    def _read(self) -> None:
        self._outdated.set()
        self._outdated = outdated = threading.Event()
        origin, options, background = self._origin, self._options, self.link.background

        def progress(_: float) -> None:
            if outdated.is_set() or background.closing:
                raise Cancelled

        def job() -> tuple[threading.Event, Reading | UserError | None]:
            try:
                return outdated, read(origin, options, progress=progress)
            except UserError as error:
                return outdated, error
            except Cancelled:
                return outdated, None

        self.reading = None
        self.confirm.setEnabled(False)
        self.summary.setText(tr("Reading…"))
        self._bar.show()
        background.run(id(self), job, self._receive, self._refuse)

    def _receive(self, answer: tuple[threading.Event, Reading | UserError | None]) -> None:
        outdated, outcome = answer
        if outdated.is_set() or outcome is None:
            return
        if isinstance(outcome, UserError):
            self._refuse(outcome)
        else:
            self._show(outcome)

    def _refuse(self, error: BaseException) -> None:
        """The lines of the file stay, since they show what the options should be."""
        self.complain(error)
        self._bar.hide()
        self.summary.setText(tr("The file cannot be read this way."))
        self.cells.display((), self.cells.sheet.lines[:0])
        self.notes.display(())
        self._file.setVisible(self.lines.sheet.shape[0] > 0)
        self._show_guesses(self._options)

    def _show(self, reading: Reading) -> None:
        self.reading, self._sheets, table = reading, reading.sheets, reading.table
        self.complain(None)
        self._bar.hide()
        self.confirm.setEnabled(True)
        self.summary.setText(_summary(reading))
        self.cells.display([_as_understood(one) for one in table.columns], table.lines)
        self.notes.display(table.notes)
        self.lines.display(reading)
        self._file.setVisible(bool(reading.preview))
        for doubt in reading.doubts:
            if doubt.field not in self.questions:
                self.questions[doubt.field] = question = Question(doubt)
                question.chosen.connect(partial(self._correct, doubt.field))
                self._asking.addWidget(question)
        self._show_guesses(reading.options)

    def _show_guesses(self, options: ReadOptions) -> None:
        """A reading leaves empty the options that do not apply to its file."""
        for field, guess in self.guesses.items():
            value = getattr(options, field)
            guess.display(value, self._sheets)
            possible = not self.reading and (field != "sheet" or self._from_workbook)
            self._form.setRowVisible(guess, value is not None or possible or field == "date_order")
        for field, question in self.questions.items():
            question.display(getattr(options, field))


class _WithKinds(ColumnSheet):
    def heading(self, column: int) -> dict[int, Any]:
        shown = super().heading(column)
        kind = KINDS[self.columns[column].kind]
        return shown | {Role.DisplayRole: f"{shown[Role.DisplayRole]}\n{kind}"}


def _as_understood(column: Column) -> Column:
    """A date in its file's spelling would not show which of its parts was taken for the day."""
    return dataclasses.replace(column, spellings=None) if column.kind == "date" else column


def _summary(reading: Reading) -> str:
    table, lost = reading.table, sum(cells.count for cells in reading.unusable)
    parts = [
        tr("{count:row|rows}", count=table.rows),
        tr("{count:column|columns}", count=len(table.columns)),
    ]
    if lost:
        parts.append(tr("{count:unusable cell|unusable cells}", count=lost))
    return "  ·  ".join(parts)
