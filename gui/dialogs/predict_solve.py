"""Solving for the inputs, live, as the goal and the limits are typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.analysis.inspection import typical_point
from engine.analysis.solving import Output, Solutions, solve
from engine.data.encoding import Variable
from engine.models.fitted import FittedModel
from engine.text import Message, UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.dialogs.input_grid import InputGrid
from gui.dialogs.solutions import Curves, SolutionsCard, curves_through
from gui.plotting.axis import format_value
from gui.widgets.controls import CheckBox, ComboBox, describe
from gui.widgets.layout import card, column, frame, heading, row


class SolvePage(QWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self._fitted: FittedModel | None = None
        self._asked = 0  # counts the questions, of which only the last is answered
        self.controls: dict[str, list[Any]] = {}  # by title, built when first shown
        self.target = ComboBox(tr("What to solve for"), tr("A target, or a class's probability"))
        goals = {"value": tr("equal to"), "maximize": tr("highest"), "minimize": tr("lowest")}
        hint = tr("Find the inputs that give a value, or the highest or the lowest output")
        self.goal = ComboBox(tr("Goal"), hint, goals.items())
        self.value = describe(QLineEdit(), tr("Value to reach"), tr("The output that you want"))
        self.near = CheckBox(
            tr("Near the data"),
            tr("Keep to combinations like the training rows. Elsewhere the model only guesses."),
            True,
        )
        self.near.hide()
        captions = tr("Set to"), tr("Lower limit"), tr("Upper limit")
        self.inputs = InputGrid(self._build, (4, 3, 3, 3), captions)
        self.answer = SolutionsCard()
        self.target.chosen.connect(self._suggest_value)
        for signal in (self.goal.chosen, self.value.textEdited, self.near.chosen):
            signal.connect(self._solve)
        goal = row(self.target, self.goal, self.value, self.near)
        for place, stretch in enumerate((5, 3, 4, 4)):
            goal.setStretch(place, stretch)
        question = frame(column(card(heading(tr("Goal")), goal), card(self.inputs), gap=12))
        question.setFixedWidth(theme.px(450))
        self.setLayout(row(question, self.answer, gap=12))

    def begin(self, fitted: FittedModel) -> None:
        self._fitted, encoding = fitted, fitted.model.encoding
        names = encoding.output_names
        self.target.set_options((name, Output(fitted, name).variable.title) for name in names)
        self.target.display(names[len(encoding.classes) == 2])
        self.inputs.display(encoding.inputs)
        self._suggest_value()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._asked:
            self._suggest_value()
        self.value.setFocus()
        self.value.selectAll()

    def _build(self, variable: Variable) -> list[QWidget]:
        title = variable.title
        if variable.categories:
            options = [("", tr("(each)")), *((one, one) for one in variable.categories)]
            choice = ComboBox(title, tr("Solve for each category, or for one"), options)
            choice.chosen.connect(self._solve)
            self.controls[title] = [choice]
            return [choice]
        limit = tr("Left empty, it is the end of the training range.")
        entries = [
            describe(QLineEdit(), title, tr("Hold it at a value. Left empty, it is solved for.")),
            describe(QLineEdit(), tr("Lowest {name}", name=title), limit),
            describe(QLineEdit(), tr("Highest {name}", name=title), limit),
        ]
        ends = (format_value(variable, end) for end in (variable.low, variable.high))
        for entry, text in zip(entries, (tr("free"), *ends), strict=True):
            entry.setPlaceholderText(text)
            entry.textEdited.connect(self._solve)
        self.controls[title] = entries
        return [*entries]

    def _suggest_value(self) -> None:
        """One that the model reaches, so that the page opens on an answer."""
        if self._fitted and self.isVisible():
            output, encoding = Output(self._fitted, self.target.value), self._fitted.model.encoding
            value = 0.5 if encoding.classes else output.at(typical_point(encoding)[None])[0]
            self.value.setText(format_value(output.variable, value) if value == value else "")
            self._solve()

    def _solve(self) -> None:
        if not self._fitted:
            return
        goal, fixed, within = self.goal.value, {}, {}
        for title, (first, *limits) in self.controls.items():
            ends = tuple(one.text().strip() or None for one in limits)
            if text := first.text().strip() if limits else first.value:
                fixed[title] = text
            elif any(ends):
                within[title] = ends
            for one in limits:
                one.setEnabled(not text)
        self.value.setVisible(goal == "value")
        self.near.setVisible(goal != "value")
        question: dict[str, Any] = {
            goal: self.value.text() if goal == "value" else True,
            "target": self.target.value,
            "fixed": fixed,
            "within": within,
            "anywhere": not self.near.isChecked(),
        }
        self._asked += 1
        self.answer.wait()
        job = partial(_answer, self._asked, goal, partial(solve, self._fitted, **question))
        self._controller.background.run(id(self), job, self._show)

    def _show(self, answer: tuple[int, tuple[Solutions, Curves] | UserError]) -> None:
        asked, found = answer
        if asked == self._asked and isinstance(found, UserError):
            self.answer.refuse(found)
        elif asked == self._asked and isinstance(found, tuple):
            self.answer.display(*found)


def _answer(
    asked: int, goal: str, job: Callable[[], Solutions]
) -> tuple[int, tuple[Solutions, Curves] | UserError]:
    try:
        found = job()
    except UserError as error:
        return asked, error
    found = replace(found, notes=(*found.notes, *_best_measured(found, goal)))
    return asked, (found, curves_through(found))


def _best_measured(found: Solutions, goal: str) -> list[Message]:
    """The best row within the limits, beside which the model's optimum can be judged."""
    dataset, space, target = found.output.fitted.dataset, found.space, found.output.variable
    if goal == "value" or not dataset or space.encoding.classes or space.encoding.lags:
        return []
    table, rows = dataset.table, dataset.used
    for variable, low, high in zip(space.encoding.inputs, space.low, space.high, strict=True):
        values = variable.values(table)[rows] if len(rows) else np.empty(0)
        rows = rows[(low <= values) & (values <= high)]
    if not len(rows):
        return []
    labels = target.values(table)[rows]
    best = labels.argmax() if goal == "maximize" else labels.argmin()
    words = {"value": format_value(target, labels[best]), "line": int(table.lines[rows[best]])}
    return [Message("The best measured within these limits is {value}, on line {line}.", **words)]
