"""The controls that show the reader's guesses, and let the user overrule them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QRadioButton, QWidget

from engine.data.reading import Doubt
from engine.data.reading.options import Option
from engine.text import tr
from gui.widgets.controls import Choice, Entry, describe
from gui.widgets.layout import column, label, row

_OTHER = object()  # the entry of a list that opens a box to type in


class Guess(QWidget):
    """One option: a list, a box to type in, or a list with a box for what it lacks."""

    chosen = Signal(object)  # None asks the reader to guess again

    def __init__(self, option: Option) -> None:
        super().__init__()
        self._option = option
        name, hint = str(option.label), str(option.help)
        describe(self, name, hint)
        self.list, self.entry = Choice(name, hint), _Typed(option)
        self.list.chosen.connect(self._choose)
        self.entry.chosen.connect(self.chosen)
        self.setLayout(column(self.list, self.entry, gap=4))

    def display(self, value: Any, sheets: Sequence[str]) -> None:
        option = self._option
        listed: dict[Any, object] = {one.value: one.label for one in option.choices}
        if option.field == "sheet":
            listed = {sheet: sheet for sheet in sheets}
        other = {_OTHER: tr("Other…")} if option.choices and option.parser else {}
        typed = not listed or (value is not None and value not in listed)
        self.list.offer(({None: tr("Automatic")} | listed | other).items())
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


class _Typed(Entry):
    def __init__(self, option: Option) -> None:
        super().__init__(str(option.label), str(option.help))
        self._option = option

    def spell(self, value: Any) -> str:
        return "" if value is None else self._option.spell(value)

    def parse(self, text: str) -> Any:
        return self._option.parse(text) if text else None


class Question(QFrame):
    """A doubt in plain words. It stays once answered, so that the answers can be compared."""

    chosen = Signal(object)

    def __init__(self, doubt: Doubt) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self.text = label(_question(doubt), wrap=True)
        self.answers: dict[str, QRadioButton] = {}
        for choice in doubt.choices:
            name = str(choice.label)
            answer = describe(QRadioButton(name), name, tr("Read the whole file this way"))
            answer.clicked.connect(lambda _=False, value=choice.value: self.chosen.emit(value))
            self.answers[choice.value] = answer
        layout = row(self.text, *self.answers.values(), gap=16, margin=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def display(self, value: Any) -> None:
        if value in self.answers:
            self.answers[value].setChecked(True)


def _question(doubt: Doubt) -> str:
    """The doubt's own message is for the command line: it names the flags that settle it."""
    example = doubt.message.values
    if doubt.field == "decimal":
        return tr("On line {line}, {column} holds “{value}”. Which is the decimal mark?", **example)
    return tr("On line {line}, {column} holds “{value}”. In which order are the dates?", **example)
