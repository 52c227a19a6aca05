"""The import dialog: how a file is read, shown live, with every guess open to correction."""

import dataclasses
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QRadioButton, QWidget

from engine.data.reading import OPTIONS, Doubt, Reading, ReadOptions, read
from engine.data.reading.options import Option
from engine.data.table import Column, title
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.dialogs.base import Dialog, NotesBox, code_font
from gui.widgets.controls import ComboBox, LineEdit, button, describe, tooltip
from gui.widgets.layout import (
    LEFT,
    FormLayout,
    card,
    column,
    frame,
    heading,
    label,
    row,
    scroll_area,
)
from gui.widgets.tables import KINDS, ColumnsModel, ColumnsTable, GridView, Role, TableModel

LINES = ("header_line", "header_rows", "units_line", "first_line", "last_line")
LAYOUT = ("encoding", "separator", "table", *LINES)
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_OTHER = object()  # the entry of a list that opens a box to type in


class ImportDialog(Dialog):
    confirmed = Signal(object)  # the Reading

    def __init__(
        self,
        parent: QWidget,
        controller: SessionController,
        origin: Path | str,
        options: ReadOptions,
        reading: Reading | None = None,
        reader: Callable[..., Reading] = read,
    ) -> None:
        """`reading` is what the options give, if the caller has it already."""
        name = origin.name if isinstance(origin, Path) else tr("the pasted cells")
        super().__init__(parent, controller, tr("Import {name}", name=name), QSize(1060, 640))
        self.reading: Reading | None = None  # None while it is being read, or cannot be
        self._origin, self._options, self._reader = origin, options, reader
        self._from_workbook = isinstance(origin, Path) and origin.suffix.lower() in WORKBOOKS
        self._overridden: set[str] = set()
        self._found: dict[str, dict[Any, str]] = {}  # the sheets and the tables to choose among
        self._outdated = threading.Event()  # tells the reader under way to give up
        self.prompts: dict[str, AmbiguityPrompt] = {}
        self._prompt_layout = column()
        self.summary = label(role="muted")
        self._bar = describe(QProgressBar(textVisible=False, maximum=0), tr("Reading"))
        self._bar.setFixedWidth(theme.px(96))
        self.confirm = button(
            tr("Use this table"), tr("Go on with what is shown (Enter)"), self._confirm, "primary"
        )
        body = row(self._build_options(), self._build_preview(), gap=12)
        footer = self.footer(frame(row(self.summary, self._bar, None)), self.confirm)
        self.setLayout(column(self._prompt_layout, body, footer, gap=12, margin=16, grow=body))
        self.setFocus()
        self._show_options(options)
        if reading:
            self._show(reading)
        else:
            self._read()

    def _build_options(self) -> QWidget:
        self.option_editors = {field: ReadOptionEditor(option) for field, option in OPTIONS.items()}
        for field, editor in self.option_editors.items():
            editor.chosen.connect(partial(self._override, field))
        self._form = FormLayout(*self.option_editors.values())
        self.again = button(tr("Guess again"), tr("Forget every correction"), self._reset_options)
        editors = scroll_area(frame(column(self._form, row(None, self.again), None)))
        editors.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        made = card(heading(tr("How it is read")), editors)
        made.setFixedWidth(theme.px(320))
        return made

    def _build_preview(self) -> QWidget:
        self.cells = ColumnsTable(tr("The table as read"), _PreviewModel())
        self.lines = RawLinesTable()
        self.notes = NotesBox()
        self._file = frame(column(heading(tr("The file")), self.lines))
        layout = column(heading(tr("The table")), self.error_label, margin=12)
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

    def _override(self, field: str, value: Any) -> None:
        """What was guessed from the old value is guessed afresh."""
        if field == "sheet":
            self._options, self._overridden = ReadOptions(missing=self._options.missing), set()
            while self.prompts:
                self.prompts.popitem()[1].deleteLater()
        if field == "table":
            self._overridden -= set(LINES)
        later = LAYOUT[LAYOUT.index(field) + 1 :] if field in LAYOUT else ()
        stale = dict.fromkeys(set(later) - self._overridden)
        self._options = replace(self._options, **stale, **{field: value})
        self._overridden.add(field)
        self._read()

    def _reset_options(self) -> None:
        self._options, self._overridden = ReadOptions(), set()
        self._read()

    def _read(self) -> None:
        self._outdated.set()
        self._outdated = outdated = threading.Event()
        origin, options, background = self._origin, self._options, self.controller.background

        def progress(_: float) -> None:
            if outdated.is_set() or background.closing:
                raise CancelledError

        def job() -> tuple[threading.Event, Reading | UserError | None]:
            try:
                return outdated, self._reader(origin, options, progress=progress)
            except UserError as error:
                return outdated, error
            except CancelledError:
                return outdated, None

        self.reading = None
        self.confirm.setEnabled(False)
        self.summary.setText(tr("Reading…"))
        self._bar.show()
        background.run(id(self), job, self._receive, self._on_error)

    def _receive(self, answer: tuple[threading.Event, Reading | UserError | None]) -> None:
        outdated, outcome = answer
        if outdated.is_set() or outcome is None:
            return
        if isinstance(outcome, UserError):
            self._on_error(outcome)
        else:
            self._show(outcome)

    def _on_error(self, error: BaseException) -> None:
        """The lines of the file stay, since they show what the options should be."""
        self.show_error(error)
        self._bar.hide()
        self.summary.setText(tr("The file cannot be read this way."))
        self.cells.display((), self.cells.table_model.lines[:0])
        self.notes.display(())
        self._file.setVisible(self.lines.table_model.shape[0] > 0)
        self._show_options(self._options)

    def _show(self, reading: Reading) -> None:
        self.reading, table = reading, reading.table
        self._found["sheet"] = {sheet: sheet for sheet in reading.sheets}
        if reading.tables:
            spans = [tr("Lines {first:,} to {last:,}", first=a, last=b) for a, b in reading.tables]
            self._found["table"] = {  # tables side by side have the same lines
                i + 1: title(span, spans[:i].count(span)) for i, span in enumerate(spans)
            }
        self.show_error(None)
        self._bar.hide()
        self.confirm.setEnabled(True)
        self.summary.setText(_summary(reading))
        self.cells.display([_with_iso_dates(one) for one in table.columns], table.lines)
        self.notes.display(table.notes)
        self.lines.display(reading)
        self._file.setVisible(bool(reading.preview))
        for doubt in reading.doubts:
            if doubt.field not in self.prompts:
                self.prompts[doubt.field] = prompt = AmbiguityPrompt(doubt)
                prompt.chosen.connect(partial(self._override, doubt.field))
                self._prompt_layout.addWidget(prompt)
        self._show_options(reading.options)

    def _show_options(self, options: ReadOptions) -> None:
        """A reading leaves empty the options that do not apply to its file."""
        for field, editor in self.option_editors.items():
            value = getattr(options, field)
            editor.display(value, self._found.get(field, {}))
            possible = not self.reading and (field != "sheet" or self._from_workbook)
            applies = value is not None or possible or field == "date_order"
            if field == "table":
                applies = len(self._found.get(field, {})) > 1
            elif field == "column_range" and self.reading:
                applies = bool(self.reading.preview)
            elif field == "time_format" and self.reading:
                applies |= any(column.notation.time for column in self.reading.table.columns)
            self._form.setRowVisible(editor, applies)
        for field, prompt in self.prompts.items():
            prompt.display(getattr(options, field))


class _PreviewModel(ColumnsModel):
    def column_header(self, column: int) -> dict[int, Any]:
        shown = super().column_header(column)
        kind = KINDS[self.columns[column].kind]
        return shown | {Role.DisplayRole: f"{shown[Role.DisplayRole]}\n{kind}"}


def _with_iso_dates(column: Column) -> Column:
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


class ReadOptionEditor(QWidget):
    """One option: a list, a box to type in, or a list with a box for what it lacks."""

    chosen = Signal(object)  # None asks the reader to guess again

    def __init__(self, option: Option) -> None:
        super().__init__()
        self._option = option
        name, hint = str(option.label), str(option.help)
        describe(self, name, hint)
        self.list, self.entry = ComboBox(name, hint), _ReadOptionEdit(option)
        self.list.chosen.connect(self._choose)
        self.entry.chosen.connect(self.chosen)
        self.setLayout(column(self.list, self.entry, gap=4))

    def display(self, value: Any, found: Mapping[Any, str]) -> None:
        """`found` is what this file offers, such as its sheets."""
        option = self._option
        listed: dict[Any, object] = {one.value: one.label for one in option.choices}
        listed |= found
        other = {_OTHER: tr("Other…")} if option.choices and option.parser else {}
        typed = not listed or (value is not None and value not in listed)
        self.list.set_options(({None: tr("Automatic")} | listed | other).items())
        self.list.display(_OTHER if typed else value)
        self.list.setVisible(bool(listed))
        self.entry.display(value if typed else None)
        self.entry.setVisible(typed)

    def _choose(self, value: object) -> None:
        if value is _OTHER:
            self.entry.show()
            self.entry.setFocus()
        else:
            self.chosen.emit(value)


class _ReadOptionEdit(LineEdit):
    def __init__(self, option: Option) -> None:
        super().__init__(str(option.label), str(option.help))
        self._option = option

    def to_text(self, value: Any) -> str:
        return "" if value is None else self._option.spell(value)

    def parse(self, text: str) -> Any:
        return self._option.parse(text) if text else None


class AmbiguityPrompt(QFrame):
    """A doubt in plain words. It stays once answered, so that the answers can be compared."""

    chosen = Signal(object)

    def __init__(self, doubt: Doubt) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self.text = label(str(doubt.question), wrap=True)
        self.answers: dict[str, QRadioButton] = {}
        for choice in doubt.choices:
            name = str(choice.label)
            answer = describe(QRadioButton(name), name, tr("Read the whole file this way"))
            answer.clicked.connect(lambda _=False, value=choice.value: self.chosen.emit(value))
            self.answers[choice.value] = answer
        self.setLayout(row(self.text, *self.answers.values(), gap=16, margin=12, grow=self.text))

    def display(self, value: Any) -> None:
        if value in self.answers:
            self.answers[value].setChecked(True)


class RawLinesTable(GridView):
    table_model: "_RawLinesModel"

    def __init__(self) -> None:
        super().__init__(tr("The lines of the file"), _RawLinesModel())
        self._start = 0
        self.verticalHeader().show()
        self.horizontalHeader().hide()

    def display(self, reading: Reading) -> None:
        table_model, texts = self.table_model, reading.preview
        table_model.texts = [text.replace("\t", " → ") for text in texts]
        table_model.uses = _line_roles(reading)
        table_model.reshape(len(texts), 2)
        self.resizeColumnsToContents()
        self.setColumnWidth(0, self.columnWidth(0) + theme.px(16))
        self._start = max((reading.options.header_line or reading.options.first_line or 0) - 3, 0)
        self._scroll()

    def showEvent(self, event: QShowEvent) -> None:
        self._scroll()

    def _scroll(self) -> None:
        """To where the table begins, with a line or two of what comes before it."""
        self.scrollTo(self.table_model.index(self._start, 0), GridView.ScrollHint.PositionAtTop)


class _RawLinesModel(TableModel):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.uses: dict[int, tuple[str, str]] = {}
        self._font = code_font()

    def cell(self, row: int, column: int) -> dict[int, Any]:
        use, color = self.uses.get(row + 1, (tr("Data"), ""))
        shown: dict[int, Any] = {
            Role.DisplayRole: self.texts[row] if column else use,
            Role.FontRole: self._font if column else None,
            Role.ToolTipRole: tooltip(use),
            Role.TextAlignmentRole: LEFT,
        }
        if color:
            shown[Role.BackgroundRole] = theme.with_alpha(color, 0.08)
        if not column:
            shown[Role.ForegroundRole] = QColor(color or theme.colors.muted)
        return shown

    def column_header(self, column: int) -> dict[int, Any]:
        return {}

    def row_header(self, row: int) -> dict[int, Any]:
        return {Role.DisplayRole: str(row + 1)}


def _line_roles(reading: Reading) -> dict[int, tuple[str, str]]:
    """Words and a colour for each line in the preview that is not data."""
    colors, options = theme.colors, reading.options
    uses = {
        line: (tr("Skipped: {reason}", reason=skipped.reason), colors.negative)
        for skipped in reading.skipped
        for line in range(skipped.first, min(skipped.last, len(reading.preview)) + 1)
    }
    for above in range(min(options.header_rows or 1, len(reading.preview))):
        uses[(options.header_line or 0) - above] = tr("Names"), colors.accent
    uses[options.units_line or 0] = tr("Units"), colors.accent
    return uses
