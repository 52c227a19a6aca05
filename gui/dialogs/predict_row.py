"""Predicting one row, live, as its inputs are typed."""

from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from engine.analysis.explanations import Explanation, explain
from engine.analysis.inspection import typical_point
from engine.data.encoding import Variable
from engine.data.table import spell
from engine.models.fitted import FittedModel
from engine.models.prediction import Prediction, next_inputs, predict_row, read_row
from engine.text import UserError, number, tr
from gui import theme
from gui.controller import SessionController
from gui.dialogs.contributions import ContributionChart
from gui.dialogs.input_grid import InputGrid
from gui.plotting.axis import axis_title, format_value
from gui.widgets.controls import ComboBox, describe
from gui.widgets.layout import card, column, frame, heading, label, row, scroll_area

MAX_CLASSES = 10


@dataclass(frozen=True)
class _RowAnswer:
    flags: list[str]  # the reasons for trusting it less
    lines: list[tuple[str, str]] = field(default_factory=list)  # each with its role
    explanation: Explanation | None = None
    decided: int | None = None  # the class that is predicted


class PredictRowPage(QWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self._result: FittedModel | None = None
        self._typed: dict[str, str] = {}
        self.controls: dict[str, QLineEdit | ComboBox] = {}  # by title, built when first shown
        self._typical: dict[str, str] = {}
        self._answer = _RowAnswer([])
        self.inputs = InputGrid(self._build, (3, 2, 3))
        self.answer, self.flags = column(gap=2), label(role="error", wrap=True)
        self.lines: list[QLabel] = []
        answer = card(heading(tr("Prediction")), self.answer, self.flags, None)
        self.explained = ComboBox(tr("Target"), tr("The target that the bars are about"))
        self.explained.chosen.connect(self._explain)
        self.explained.hide()
        self.baseline, self.chart = label(role="muted", wrap=True), ContributionChart()
        top = row(heading(self.chart.accessibleName()), None, self.explained)
        cards = column(answer, card(top, self.baseline, self.chart, None), gap=12)
        cards.setStretch(0, 1)
        cards.setStretch(1, 2)
        right = scroll_area(frame(cards))
        right.setFixedWidth(theme.px(360))
        self.setLayout(row(card(self.inputs), right, gap=12))

    def begin(self, result: FittedModel) -> None:
        encoding = result.model.encoding
        self._result = result
        typical = zip(encoding.inputs, typical_point(encoding).tolist(), strict=True)
        self._typed = {
            variable.title: _default_text(variable, value) for variable, value in typical
        }
        self._typical = dict(self._typed)
        if encoding.lags and result.dataset:
            self.inputs.title.setText(tr("The latest values, which predict the next row").upper())
            for one, value in next_inputs(result.dataset).items():
                self._typed[one.title] = spell(value, one.kind, one.categories)
        self.inputs.display(encoding.inputs)
        self.explained.set_options(enumerate(one.title for one in encoding.targets))
        self.explained.setVisible(len(encoding.targets) > 1)
        self._predict()

    def _build(self, variable: Variable) -> list[QWidget]:
        self.controls[variable.title] = control = self._control(variable)
        ends = {
            "low": format_value(variable, variable.low),
            "high": format_value(variable, variable.high),
        }
        span = "" if variable.categories else tr("trained on {low} to {high}", **ends)
        return [control, label(span, "small", wrap=True)]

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
            job = partial(_answer, self._result, dict(self._typed), self._typical)
            self._controller.background.run(id(self), job, self._show)

    def _show(self, answer: _RowAnswer) -> None:
        self._answer = answer
        for line in self.lines:
            line.hide()
            line.deleteLater()
        self.lines = [label(text, role, wrap=True) for text, role in answer.lines]
        for line in self.lines:
            if line.property("role") == "answer":
                line.setFont(theme.font(26, bold=True))
            elif line.property("role") == "muted":
                line.setContentsMargins(0, theme.GAP, 0, 0)
            self.answer.addWidget(line)
        self.flags.setText("\n".join(answer.flags))
        self._explain()

    def _explain(self) -> None:
        explanation, decided = self._answer.explanation, self._answer.decided
        self.chart.setVisible(explanation is not None)
        if not (explanation and self._result):
            self.baseline.clear()
            return
        encoding = self._result.model.encoding
        output = self.explained.value if decided is None else decided
        start, shares = explanation.baseline[output], explanation.contributions[:, output]
        names = [one.title for one in encoding.inputs]
        if decided is None:
            self.chart.display(names, shares, partial(number, digits=3))
            value = format_value(encoding.targets[output], start)
            words = tr("From the typical row's {value}:", value=value)
        else:
            self.chart.display(names, shares, "{:.1%}".format)
            name = encoding.classes[output]
            words = tr("From the typical row's {share:.1%} for {name}:", share=start, name=name)
        if self._typed == self._typical:
            words = tr("This is the typical row. Change an input to see how much it matters.")
        self.baseline.setText(words)


def _default_text(variable: Variable, value: float) -> str:
    if variable.categories or variable.kind == "date":
        return spell(float(round(value)), variable.kind, variable.categories)
    short = float(f"{value:.6g}")
    faithful = abs(short - value) < 1e-3 * (variable.high - variable.low)
    return spell(short if faithful and variable.low <= short <= variable.high else value, "number")


def _answer(result: FittedModel, typed: dict[str, str], typical: dict[str, str]) -> _RowAnswer:
    try:
        prediction = predict_row(result, typed)
    except UserError as error:
        return _RowAnswer([str(error)])
    flags = [tr("Take care: {reason}.", reason=flag.reason) for flag in prediction.flags]
    if not prediction.answers[0].count:
        return _RowAnswer(flags)
    model = result.model
    explanation = explain(model, *(read_row(model.encoding, one) for one in (typed, typical)))
    if not model.encoding.classes:
        return _RowAnswer(flags, _numbers(result, prediction), explanation)
    decided = int(prediction.answers[0].values[0])
    return _RowAnswer(flags, _classes(result, prediction), explanation, decided)


def _numbers(result: FittedModel, prediction: Prediction) -> list[tuple[str, str]]:
    lines = []
    for i, target in enumerate(result.model.encoding.targets):
        value = prediction.answers[i].values[0]
        lines += [(axis_title(target), "muted"), (format_value(target, value), "answer")]
        bounds = [end.values[0] for end in prediction.extras[2 * i : 2 * i + 2]]
        if ends := [format_value(target, end) for end in bounds if end == end]:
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
