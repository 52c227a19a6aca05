"""Predicting one row, live, as its inputs are typed."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from engine.analysis.inspection import typical_point
from engine.data.encoding import Variable
from engine.data.table import spell
from engine.models.fitted import FittedModel
from engine.models.prediction import Prediction, next_inputs, predict_row
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.axis import axis_title, format_value
from gui.widgets.controls import ComboBox, describe
from gui.widgets.layout import card, column, frame, heading, label, row, scroll_area

MAX_INPUTS = 120  # shown at once: the filter reaches the others
MAX_CLASSES = 10


class PredictRowPage(QWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self._result: FittedModel | None = None
        self._typed: dict[str, str] = {}
        self.controls: dict[str, QLineEdit | ComboBox] = {}  # by title, built when first shown
        self._labels: dict[str, tuple[QLabel, QLabel]] = {}
        self.filter = describe(QLineEdit(), tr("Find an input"), tr("Type part of its name"))
        self.filter.setPlaceholderText(self.filter.accessibleName())
        self.filter.textEdited.connect(self._arrange)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(0)
        for place, stretch in enumerate((3, 2, 3)):
            self._grid.setColumnStretch(place, stretch)
        self._more = label(role="small", wrap=True)
        inputs = scroll_area(frame(column(self._grid, self._more, None)))
        self.answer, self.flags = column(gap=2), label(role="error", wrap=True)
        self.lines: list[QLabel] = []
        answer = card(
            heading(tr("Prediction")), scroll_area(frame(column(self.answer, self.flags, None)))
        )
        answer.setFixedWidth(theme.px(300))
        self._title = heading(tr("Inputs"))
        top = row(self._title, None, self.filter)
        self.setLayout(row(card(top, inputs), answer, gap=12))

    def begin(self, result: FittedModel) -> None:
        encoding = result.model.encoding
        self._result = result
        typical = zip(encoding.inputs, typical_point(encoding).tolist(), strict=True)
        self._typed = {
            variable.title: _default_text(variable, value) for variable, value in typical
        }
        if encoding.lags and result.dataset:
            self._title.setText(tr("The latest values, which predict the next row").upper())
            for one, value in next_inputs(result.dataset).items():
                self._typed[one.title] = spell(value, one.kind, one.categories)
        self.filter.setVisible(len(encoding.inputs) > 12)
        self._arrange()
        self._predict()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not (self._result and self.isVisible()):
            return
        inputs, wanted = self._result.model.encoding.inputs, self.filter.text().casefold()
        found = [i for i, one in enumerate(inputs) if wanted in one.title.casefold()]
        shown = {inputs[i].title: i for i in found[:MAX_INPUTS]}
        for title, place in shown.items():
            if title not in self.controls:
                self._add(inputs[place], place)
        for title, control in self.controls.items():
            for part in (control, *self._labels[title]):
                part.setVisible(title in shown)
        rest = len(inputs) - len(shown)
        words = tr(
            "{count:more input is|more inputs are} out of sight, and still used.", count=rest
        )
        self._more.setText(words if rest else "")

    def _add(self, variable: Variable, place: int) -> None:
        title, control = variable.title, self._control(variable)
        ends = {
            "low": format_value(variable, variable.low),
            "high": format_value(variable, variable.high),
        }
        span = "" if variable.categories else tr("trained on {low} to {high}", **ends)
        name, hint = label(axis_title(variable), wrap=True), label(span, "small", wrap=True)
        name.setMinimumHeight(theme.px(32))
        self.controls[title], self._labels[title] = control, (name, hint)
        for across, part in enumerate((name, control, hint)):
            self._grid.addWidget(part, place, across)

    def _control(self, variable: Variable) -> QLineEdit | ComboBox:
        title = variable.title
        if variable.categories:
            options = [*((one, one) for one in variable.categories), ("", tr("(missing)"))]
            choice = ComboBox(title, tr("One of the categories seen in training"), options)
            choice.display(self._typed[title])
            choice.chosen.connect(partial(self._change, title))
            return choice
        hint = tr("It starts at a typical value. Left empty, it counts as missing.")
        entry = describe(QLineEdit(self._typed[title]), title, hint)
        entry.textEdited.connect(partial(self._change, title))
        return entry

    def _change(self, title: str, text: str) -> None:
        self._typed[title] = text
        self._predict()

    def _predict(self) -> None:
        if self._result:
            job = partial(_answer, self._result, dict(self._typed))
            self._controller.background.run(id(self), job, self._show)

    def _show(self, answer: tuple[list[tuple[str, str]], list[str]]) -> None:
        for line in self.lines:
            line.hide()
            line.deleteLater()
        self.lines = [label(text, role, wrap=True) for text, role in answer[0]]
        for line in self.lines:
            if line.property("role") == "answer":
                line.setFont(theme.font(26, bold=True))
            elif line.property("role") == "muted":
                line.setContentsMargins(0, theme.GAP, 0, 0)
            self.answer.addWidget(line)
        self.flags.setText("\n".join(answer[1]))


def _default_text(variable: Variable, value: float) -> str:
    if variable.categories or variable.kind == "date":
        return spell(float(round(value)), variable.kind, variable.categories)
    short = float(f"{value:.6g}")
    faithful = abs(short - value) < 1e-3 * (variable.high - variable.low)
    return spell(short if faithful and variable.low <= short <= variable.high else value, "number")


def _answer(result: FittedModel, typed: dict[str, str]) -> tuple[list[tuple[str, str]], list[str]]:
    """The lines of the answer, each with its role, and the reasons for trusting it less."""
    try:
        prediction = predict_row(result, typed)
    except UserError as error:
        return [], [str(error)]
    flags = [tr("Take care: {reason}.", reason=flag.reason) for flag in prediction.flags]
    if not prediction.answers[0].count:
        return [], flags
    words = _classes if result.model.encoding.classes else _numbers
    return words(result, prediction), flags


def _numbers(result: FittedModel, prediction: Prediction) -> list[tuple[str, str]]:
    lines = []
    for i, target in enumerate(result.model.encoding.targets):
        value = prediction.answers[i].values[0]
        lines += [(axis_title(target), "muted"), (format_value(target, value), "answer")]
        if ends := [
            format_value(target, end.values[0]) for end in prediction.extras[2 * i : 2 * i + 2]
        ]:
            lines.append((tr("90% interval: {low} to {high}", low=ends[0], high=ends[1]), ""))
    return lines


def _classes(result: FittedModel, prediction: Prediction) -> list[tuple[str, str]]:
    encoding = result.model.encoding
    shares = zip((one.values[0] for one in prediction.extras), encoding.classes, strict=True)
    likeliest = sorted(shares, reverse=True)[:MAX_CLASSES]
    return [
        (encoding.targets[0].title, "muted"),
        (prediction.answers[0].cell(0), "answer"),
        *((tr("{name}: {share:.1%}", name=name, share=share), "") for share, name in likeliest),
    ]
