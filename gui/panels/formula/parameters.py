"""A formula's parameters, with their errors. Each can be dragged, typed, fixed and bounded."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.models.coefficients import Coefficient
from engine.models.formula import Formula, Parameter
from engine.text import tr
from gui import theme
from gui.widgets.controls import ARROWS, CheckBox, NumberEdit, describe, icon_button, tooltip
from gui.widgets.layout import ElidedLabel, column, draw_text, frame, label, row
from gui.widgets.typesetting import Box, Typesetter

DRAG, KEY_STEP = (
    1 / 200,
    10,
)  # of a parameter's reach for each pixel; the pixels that a key is worth
MIN_NAME_WIDTH, MAX_NAME_WIDTH, VALUE_WIDTH = 24, 62, 80


class ParameterBlock(QWidget):
    """One name of the formula: a line for its value or for each group's, and its options."""

    changed = Signal(str, dict)  # its name, and new fields of its Parameter
    moved = Signal(int, float)  # a place in θ, and a value in the data's units
    released = Signal()  # the next move is a new step of undo

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.parameter = name, Parameter(name)
        self.lines: list[ValueLine] = []
        self.lock = icon_button("lock-open", tr("Fix {name}", name=name), self._toggle_fixed)
        self.more = icon_button(
            "sliders",
            tr("Options of {name}", name=name),
            self._show_options,
            tr("Set bounds, or have all the groups share this parameter"),
        )
        for one in (self.lock, self.more):
            one.setCheckable(True)
            one.setIconSize(QSize(theme.px(12), theme.px(12)))
            one.setFixedSize(theme.px(20), theme.px(17))
        hint = tr("The fit keeps the parameter within its bounds. Leave one empty for none.")
        self.least = BoundEdit(tr("Lower bound of {name}", name=name), hint, "−∞")
        self.most = BoundEdit(tr("Upper bound of {name}", name=name), hint, "∞")
        self.shared = CheckBox(
            tr("Shared"), tr("Fit one value for all the groups, rather than one for each")
        )
        self.shared.setFont(theme.font(12))
        for field, control in ("lower", self.least), ("upper", self.most), ("shared", self.shared):
            control.chosen.connect(partial(self._change, field))
        bounds = label(tr("Bounds"), "small"), self.least, self.most
        self._options = frame(row(*bounds, self.shared, gap=4, margin=4), "pill")
        self._lines = column(gap=0)
        buttons = column(self.lock, self.more, None, gap=0)
        self.setLayout(column(row(self._lines, buttons, gap=0), self._options, gap=2))
        self._show_options()

    def prepare(self, formula: Formula, groups: list[str], name_width: int) -> None:
        """`groups` are those whose values are shown."""
        self.parameter = one = next(one for one in formula.unknowns if one.name == self.name)
        own = [
            (place, group)
            for place, (other, group) in enumerate(formula.free)
            if other is one and (group is None or group in groups)
        ] or [(-1, None)]
        while len(self.lines) < len(own):
            self.lines.append(line := ValueLine())
            line.moved.connect(partial(self._move, line))
            line.released.connect(partial(self._release, line))
            self._lines.addWidget(line)
        for line, (place, group) in zip(self.lines, own, strict=False):
            line.prepare(formula, one.name, place, group, name_width)
        while len(self.lines) > len(own):
            (line := self.lines.pop()).hide()
            line.deleteLater()
        fixed, colors = one.fixed is not None, theme.colors
        self.lock.setChecked(fixed)
        self.lock.setIcon(theme.icon("lock", colors.accent) if fixed else theme.icon("lock-open"))
        free, fix = tr("Let the fit find it again"), tr("Hold it at this value, and fit the others")
        self.lock.setToolTip(tooltip(free if fixed else fix))
        bounded = (one.lower, one.upper) != (None, None)
        self.more.setIcon(theme.icon("sliders", colors.accent if bounded else None))
        self.least.display(one.lower)
        self.most.display(one.upper)
        self.shared.display(one.shared)
        self.shared.setVisible(bool(formula.groups))

    def _show_options(self) -> None:
        self._options.setVisible(self.more.isChecked())

    def _change(self, field: str, value: object) -> None:
        self.changed.emit(self.name, {field: value})

    def _toggle_fixed(self) -> None:
        self._change("fixed", self.lines[0].value if self.lock.isChecked() else None)

    def _move(self, line: "ValueLine", value: float) -> None:
        if line.place >= 0:
            self.moved.emit(line.place, value)

    def _release(self, line: "ValueLine") -> None:
        if line.place >= 0:
            self.released.emit()
        elif line.value != self.parameter.fixed:
            self._change("fixed", line.value)


class ValueLine(QWidget):
    moved = Signal(float)
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = ""  # as in `Formula.names`
        self.place = -1  # in θ; a fixed parameter has none
        self.value, self.reach = 0.0, 1.0
        self._bounds = -math.inf, math.inf
        self._hint = ""
        self._origin = 0.0  # the value at which a drag began
        self.handle = DragHandle()
        self.handle.pressed.connect(self._press)
        self.handle.dragged.connect(self._drag)
        self.handle.released.connect(self.released)
        self.entry = ValueEdit(self._step)
        self.entry.setFont(theme.font(12))
        self.entry.setFixedWidth(theme.px(VALUE_WIDTH))
        self.entry.chosen.connect(self._type)
        self.error = ElidedLabel(size=12, width=20)
        self.interval = ElidedLabel(theme.colors.muted, size=10, width=20)
        self.error.setFixedHeight(theme.px(17))
        self.interval.setFixedHeight(theme.px(15))
        errors = column(self.error, self.interval, gap=0)
        self.setLayout(row(self.handle, self.entry, errors, gap=6))
        self.setFixedHeight(theme.px(35))

    def prepare(
        self, formula: Formula, name: str, place: int, group: str | None, width: int
    ) -> None:
        self.place, self.name = place, formula.names[place] if place >= 0 else name
        self._bounds = next(one.bounds for one in formula.unknowns if one.name == name)
        color = theme.colors.muted
        if group is not None:
            color = theme.colors.nth(list(formula.groups).index(group))
        under = group if group is not None else tr("shared") if formula.groups else ""
        self.handle.display(name, under, color, width)
        drag = tr("Drag sideways to change {name}, and see what it does", name=self.name)
        describe(self.handle, tr("Drag {name}", name=self.name), drag)
        typing = tr("Type a value, or press Up and Down. Train then descends from there.")
        self._hint = typing if place >= 0 else tr("The value that it is held at")
        self.entry.setAccessibleName(self.name)

    def display(self, value: float) -> None:
        if not self.handle.is_held:
            self.value = value
            self.entry.display(value)
            self.entry.setToolTip(tooltip(f"{self.name} = {value:.15g}\n{self._hint}"))

    def display_errors(self, one: Coefficient | None) -> None:
        """None while they are not known."""
        words = {"fixed": tr("fixed"), "bound": tr("on its bound"), "undetermined": tr("not known")}
        error = words.get(one.status, "") if one else ""
        ends = hint = ""
        if one and one.standard_error is not None:
            error = f"± {_digits(one.standard_error, 4)}"
        if one and (one.lower, one.upper) != (None, None):
            lower, upper = _ends(one.lower, one.upper)
            ends = tr("{lower} to {upper}", lower=lower, upper=upper)
            hint = tr("The 95% interval, {ends}: the values that the data allows", ends=ends)
        about = tr("The standard error: how much the value would vary if you measured again")
        self.error.display(error, f"{error}\n{about}" if error.startswith("±") else error)
        self.interval.display(ends, hint)
        self.interval.setVisible(bool(ends))
        self.entry.standard_error = one.standard_error if one else None
        self.display(self.value)

    def _press(self) -> None:
        self._origin = self.value

    def _drag(self, pixels: float) -> None:
        step = self.reach * DRAG
        decimals = 1 - math.floor(math.log10(step))
        value = round(self._origin + pixels * step, decimals)
        self._set(min(max(value, self._bounds[0]), self._bounds[1]))

    def _step(self, direction: int) -> None:
        self._press()
        self._drag(direction * KEY_STEP)
        self.released.emit()

    def _type(self, value: float) -> None:
        self._set(value)
        self.released.emit()

    def _set(self, value: float) -> None:
        self.value = value
        self.entry.display(value)
        self.moved.emit(value)


class DragHandle(QWidget):
    """A parameter's symbol, over its group's name."""

    pressed = Signal()
    dragged = Signal(float)  # pixels to the right since the press
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._press: float | None = None
        self._shown = "", "", ""
        self.setCursor(Qt.CursorShape.SizeHorCursor)

    @property
    def is_held(self) -> bool:
        return self._press is not None

    def display(self, name: str, under: str, color: str, width: int) -> None:
        self._shown = name, under, color
        self.setFixedWidth(width)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press = event.position().x()
        self.pressed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None:
            self.dragged.emit(event.position().x() - self._press)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._press = None
        self.released.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        (name, under, color), px = self._shown, theme.px
        box = _symbol(name)
        shrinking = min(1.0, self.width() / (box.width + 1))
        with QPainter(self) as painter:
            if under:
                painter.setFont(theme.font(10))
                place = QRect(0, px(19), self.width(), px(14))
                draw_text(painter, place, under, color, Qt.AlignmentFlag.AlignRight, middle=True)
            else:
                painter.setPen(QPen(QColor(theme.colors.faint), 1, Qt.PenStyle.DotLine))
                left = max(0, round(self.width() - max(box.width, px(10))))
                painter.drawLine(left, px(28), self.width(), px(28))
            painter.translate(self.width(), px(15 if under else 22))
            painter.scale(shrinking, shrinking)
            box.paint(painter, -box.width, 0)


class ValueEdit(NumberEdit):
    def __init__(self, step: Callable[[int], None]) -> None:
        super().__init__("", "")
        self._step = step
        self.standard_error: float | None = None

    def to_text(self, value: float) -> str:
        """Five digits, or as many as reach down to the standard error."""
        known = self.standard_error and value and abs(value) / self.standard_error
        return _digits(value, int(min(max(math.log10(known or 1) + 2, 5), 12)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(event.key(), (0, 0))[1]:
            self.setModified(False)
            self._step(direction)
        else:
            super().keyPressEvent(event)


class BoundEdit(NumberEdit):
    def __init__(self, name: str, hint: str, none: str) -> None:
        super().__init__(name, hint)
        self.setPlaceholderText(none)
        self.setFont(theme.font(12))

    def to_text(self, value: float | None) -> str:
        return "" if value is None else super().to_text(value)

    def parse(self, text: str) -> float | None:  # type: ignore[override]
        return super().parse(text) if text else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.text() or not ARROWS.get(event.key(), (0, 0))[1]:
            super().keyPressEvent(event)


def name_width(formula: Formula, groups: list[str]) -> int:
    """Of the column of symbols."""
    wanted = max(_symbol(one.name).width + 2 for one in formula.unknowns)
    least = MAX_NAME_WIDTH - 14 if groups else MIN_NAME_WIDTH
    return round(min(max(wanted, theme.px(least)), theme.px(MAX_NAME_WIDTH)))


def _symbol(name: str) -> Box:
    return Typesetter(theme.px(14), [name]).symbol(name)


def _digits(value: float, digits: int) -> str:
    """Whichever of the two notations is the shorter."""
    rounded = float(f"{value + 0.0:.{digits}g}")
    plain = np.format_float_positional(rounded, trim="-")
    powers = np.format_float_scientific(rounded, trim="-", exp_digits=1).replace("+", "")
    return (plain if len(plain) <= max(len(powers), 7) else powers).replace("-", "−")


def _ends(lower: float | None, upper: float | None) -> list[str]:
    """Of an interval, both to the decimal place that shows its width."""
    if lower is None or upper is None or not 0 < upper - lower < math.inf:
        ends = ("−∞", lower), ("∞", upper)
        return [none if end is None else _digits(end, 3) for none, end in ends]
    place = math.floor(math.log10((upper - lower) / 3)) - 1
    if place >= -6 and max(-lower, upper) < 1e6:
        return [f"{end:z.{max(-place, 0)}f}".replace("-", "−") for end in (lower, upper)]
    digits = math.floor(math.log10(max(-lower, upper))) - place + 1
    return [_digits(end, min(max(digits, 2), 10)) for end in (lower, upper)]
