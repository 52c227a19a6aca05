"""Adding a computed column: from a typed formula, or with one click from the usual ones."""

from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from engine.data.computed import ROW, related
from engine.data.dataset import Dataset
from engine.data.expressions import FormulaError, quoted
from engine.session import data_edits
from engine.session.session import Session
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.widgets.controls import button, describe
from gui.widgets.layout import ElidedLabel, column, label, row


class _Shortcut(NamedTuple):
    text: str
    name: str  # {0} and {1} are columns, here and in the formula
    formula: str
    columns: int


class ColumnEditor(QFrame):
    added = Signal(int)  # the new column's position

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "pill")
        hint = tr("Compute a new column from the others, such as a square or a logarithm")
        self.opener = button(tr("Add a column"), hint, self._toggle)
        self.opener.setCheckable(True)
        self.name = describe(QLineEdit(), tr("Name"), tr("Without a name, its formula names it"))
        self.name.setPlaceholderText(tr("Name"))
        self.name.setMaximumWidth(theme.px(120))
        how = tr(
            "Arithmetic on columns, with functions such as log, exp, sqrt and sin. A name that is "
            "not a plain word goes in `backticks`, and row is the row's number."
        )
        self.formula = describe(QLineEdit(), tr("Formula"), how)
        self.formula.textEdited.connect(lambda: self._complain(""))
        self.add = button(
            tr("Add"), tr("Add the column to the table (Enter)"), self._add_typed, "primary"
        )
        for entry in (self.name, self.formula):
            entry.returnPressed.connect(self._add_typed)
        self.error = label(role="error", wrap=True)
        self.error.setFont(theme.font(12))
        self._shortcuts = (
            _Shortcut("x²", "{0}^2", "{0}^2", 1),
            _Shortcut("x₁·x₂", "{0}*{1}", "{0}*{1}", 2),
            _Shortcut("sin x", "sin({0})", "sin({0})", 1),
            _Shortcut("log x", "log({0})", "log({0})", 1),
            _Shortcut(tr("Row number"), tr("Row number"), ROW, 0),
        )
        self._offered: list[tuple[str, str]] = []  # each shortcut's name and formula
        self.offers = [
            button(one.text, "", partial(self._add_offered, i), "link")
            for i, one in enumerate(self._shortcuts)
        ]
        self._subject = ElidedLabel(theme.colors.muted, size=12, right=True)
        offers = row(label(tr("Or add an input:"), "muted"), *self.offers, self._subject, gap=4)
        typed = row(self.name, label("="), self.formula, self.add, gap=6)
        self.setLayout(column(typed, self.error, offers, gap=4, margin=6))
        self.dismiss()

    def offer(self, dataset: Dataset, selected: list[int]) -> None:
        """Make the shortcuts those of the selected columns, or else of the first inputs."""
        table, settings = dataset.table, dataset.settings
        usable = (
            i
            for i in dict.fromkeys((*selected, *settings.inputs))
            if table.columns[i].kind == "number" and not related(table, i, settings.targets)
        )
        columns = list(islice(usable, 2))
        titles = [table.title(i) for i in columns]
        self._offered = []
        for offer, one in zip(self.offers, self._shortcuts, strict=True):
            known = [*titles, "x₁", "x₂"]
            name, formula = one.name.format(*known), one.formula.format(*map(quoted, known))
            if len(titles) < one.columns:
                why = tr("Select {count:column|columns} of numbers first", count=one.columns)
            elif name.casefold() in table.namesakes:
                why = tr("The table already has this column")
            elif one.text == "log x" and np.nanmin(table.columns[columns[0]].values) <= 0:
                why = tr("A logarithm needs values above zero. “Log scale” does not.")
            else:
                why = ""
            offer.setEnabled(not why)
            describe(offer, one.text, why or tr("Add {name} as an input", name=name))
            self._offered.append((name, formula))
        meanings = zip(("x", "x₂"), titles, strict=False)
        self._subject.display(
            ", ".join(f"{symbol} = {title}" for symbol, title in meanings),
            tr("Select other columns to use those"),
        )
        self.formula.setPlaceholderText(f"1/{quoted(titles[0])}" if titles else ROW)

    def dismiss(self) -> None:
        self.opener.setChecked(False)
        self.name.clear()
        self.formula.clear()
        self._complain("")
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.window().setFocus()
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _toggle(self) -> None:
        self.setVisible(self.opener.isChecked())
        (self.formula if self.isVisible() else self.window()).setFocus()

    def _add_typed(self) -> None:
        formula = self.formula.text()
        self._add(self.name.text().strip() or formula or ROW, formula, as_input=False)

    def _add_offered(self, index: int) -> None:
        self._add(*self._offered[index], as_input=True)

    def _add(self, name: str, formula: str, *, as_input: bool) -> None:
        def add(session: Session) -> UserError | None:
            try:
                data_edits.add_column(session, name, formula, as_input=as_input)
            except UserError as error:
                return error
            return None

        self._controller.ask(add, self._conclude)

    def _conclude(self, error: UserError | None) -> None:
        if not error:
            self.window().setFocus()
            self.dismiss()
            self.added.emit(len(self._controller.snapshot.source.table.columns) - 1)
            return
        self._complain(str(error))
        if isinstance(error, FormulaError) and self.formula.text():
            start, end = error.span
            self.formula.setFocus()
            self.formula.setSelection(start, end - start)

    def _complain(self, text: str) -> None:
        self.error.setText(text)
        self.error.setVisible(bool(text))
        self.formula.setAccessibleDescription(text)
