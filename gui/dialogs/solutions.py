"""What solving found: the chosen solution in large, the list of all, and where it lies."""

from typing import TypeAlias

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFrame

from engine.analysis.solving import Solution, Solutions, along
from engine.arrays import Array
from engine.data.encoding import Variable
from engine.export.tables import inert
from engine.text import UserError, tr
from gui import theme
from gui.plotting.axis import AxisScale, axis_title, format_value
from gui.plotting.items import AreaItem, LineItem, ScatterItem, horizontal_line
from gui.plotting.plot import Plot
from gui.widgets.controls import button
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.layout import column, heading, label, row

# By the levels of the categories: rows of x, the output, and any ends of its interval.
Curves: TypeAlias = dict[tuple[float, ...], Array]

POINTS = 300  # of a curve
PATIENCE_MS = 150  # before an outdated answer is greyed out
LISTED = 4  # solutions in sight at once


class SolutionsCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._found: Solutions | None = None
        self._curves: Curves = {}
        self._title = heading(tr("Solution"))
        hint = tr("Put the solutions on the clipboard as cells, with every digit")
        self.copy = button(tr("Copy"), hint, self._copy)
        self.name, self.number = label(role="muted", wrap=True), label(wrap=True)
        self.number.setFont(theme.font(26, bold=True))
        self.number.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.detail, self.flags = label(wrap=True), label(role="error", wrap=True)
        self.notes = label(role="small", wrap=True)
        self.listing = ItemTable(tr("Solutions"), sortable=False)
        self.listing.setSelectionMode(ItemTable.SelectionMode.SingleSelection)
        self.listing.chosen.connect(self._show_chosen)
        self.values = ItemTable(tr("Inputs"), sortable=False)
        self.plot = Plot(tr("The prediction along the free input"), movable=False)
        self._band = self.plot.add(AreaItem(theme.with_alpha(theme.colors.accent, 0.14)))
        self._level = self.plot.add(horizontal_line(theme.colors.faint), 1)
        self._line = self.plot.add(LineItem(theme.colors.accent, 2), 2)
        self._others = self.plot.add(ScatterItem(theme.colors.foreground, 9, hollow=True), 3)
        self._mark = self.plot.add(ScatterItem(theme.colors.foreground, 10), 4)
        words = column(self.name, self.number, self.detail, self.flags, self.notes, gap=2)
        top = row(self._title, None, self.copy)
        layout = column(top, words, self.listing, self.values, self.plot, margin=12)
        layout.addStretch()
        for part in (self.values, self.plot):
            layout.setStretchFactor(part, 1)
        self.setLayout(layout)
        self._waiting = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._waiting.timeout.connect(self._grey_out)
        self._clear()

    def wait(self) -> None:
        """What is shown no longer answers the question."""
        if not self._waiting.isActive():
            self._waiting.start()

    def _grey_out(self) -> None:
        self._title.setText(tr("Working it out…").upper())
        self.setEnabled(False)

    def _retitle(self, title: str) -> None:
        self._waiting.stop()
        self._title.setText(title.upper())
        self.setEnabled(True)

    def refuse(self, error: UserError) -> None:
        self._clear()
        self.flags.setText(str(error))
        self.flags.show()

    def display(self, found: Solutions, curves: Curves) -> None:
        self._found, self._curves, count = None, curves, len(found.solutions)
        inputs, target = found.space.encoding.inputs, found.output.variable
        told = [*found.space.levels, *(found.space.numbers if found.varied else ())]
        items = [
            TableItem(
                key, [TableCell(text) for text in (*_texts(inputs, one, told), _output(found, one))]
            )
            for key, one in enumerate(found.solutions)
        ]
        headings = [ColumnSpec(axis_title(one)) for one in (*(inputs[i] for i in told), target)]
        self.listing.display(headings, items)
        self.listing.show_rows(min(count, LISTED))
        self.listing.setVisible(count > 1)
        self.listing.selectRow(0)
        title = tr("{count:solution|solutions}", count=count) if count > 1 else tr("Solution")
        self._retitle(title)
        self.copy.setText(tr("Copy"))
        self.copy.setEnabled(True)
        self._found = found
        self._show_chosen()

    def _clear(self) -> None:
        self._found = None
        self._retitle(tr("Solution"))
        self.copy.setEnabled(False)
        words = self.name, self.number, self.detail, self.flags, self.notes
        for part in (*words, self.listing, self.values, self.plot):
            part.hide()

    def _show_chosen(self) -> None:
        if not (found := self._found):
            return
        one, varied = found.solutions[(self.listing.keys or [0])[0]], found.varied
        target, details = found.output.variable, []
        if varied:
            name, text = varied, format_value(varied, one.point[found.space.numbers[0]])
        else:
            name, text = target, _output(found, one)
        if varied and one.input_range:
            details.append(_allowed(varied, *one.input_range))
        elif varied:
            details.append(f"{axis_title(target)} = {_output(found, one)}")
        if one.interval and not one.input_range:
            low, high = (format_value(target, end) for end in one.interval)
            details.append(tr("90% interval: {low} to {high}", low=low, high=high))
        for line, texts in {
            self.name: [axis_title(name)],
            self.number: [text],
            self.detail: details,
            self.flags: [tr("Take care: {reason}.", reason=reason) for reason in one.flags],
            self.notes: list(map(str, found.notes)),
        }.items():
            line.setText("\n".join(texts))
            line.setVisible(bool(texts))
        self.plot.setVisible(bool(self._curves))
        self.values.setVisible(not self._curves)
        if varied and self._curves:
            self._draw(found, varied, one)
        else:
            self._list_inputs(found, one)

    def _list_inputs(self, found: Solutions, one: Solution) -> None:
        space, items = found.space, []
        shares = space.coordinates(one.point[None])[0].tolist()
        for i, variable in enumerate(space.encoding.inputs):
            free = space.low[i] < space.high[i]
            place = TableCell("" if free else tr("set"), color=theme.colors.muted)
            cells = (
                TableCell(axis_title(variable)),
                TableCell(format_value(variable, one.point[i]), bold=bool(free)),
                TableCell(share=shares[i]) if i in space.numbers else place,
            )
            items.append(TableItem(i, cells))
        hint = tr("An empty or a full bar means that a limit holds the input back")
        headings = (
            ColumnSpec(tr("Input")),
            ColumnSpec(tr("Value"), right=True),
            ColumnSpec(tr("Within its limits"), hint),
        )
        self.values.display(headings, items)

    def _draw(self, found: Solutions, varied: Variable, one: Solution) -> None:
        place, group = found.space.numbers[0], _group(found, one)
        x, y, *ends = self._curves[group]
        scale: AxisScale = "log" if found.space.by_decades[0] else "number"
        scale = "date" if varied.kind == "date" else scale
        across = self.plot.set_axis("x", axis_title(varied), x[0], x[-1], scale).to_plot
        first, last = across(x[[0, -1]])
        self.plot.set_default_range("x", first - (last - first) / 50, last + (last - first) / 50)
        heights = np.concatenate([curve[1:].ravel() for curve in self._curves.values()])
        heights = np.append(heights[np.isfinite(heights)], one.prediction)
        title = axis_title(found.output.variable)
        up = self.plot.set_axis("y", title, heights.min(), heights.max()).to_plot
        self._line.set(across(x), up(y))
        self._band.between(across(x), *(up(end) for end in ends or (y, y)))
        self._level.setValue(float(up(one.prediction)))
        alike = [other for other in found.solutions if _group(found, other) == group]
        for item, marked in ((self._others, alike), (self._mark, [one])):
            at = np.array([(each.point[place], each.prediction) for each in marked])
            item.set(across(at[:, 0]), up(at[:, 1]))

    def _copy(self) -> None:
        if found := self._found:
            rows: list[list[float | str]] = [[*found.inputs, found.output.variable.title]]
            rows += [[*one.inputs.values(), one.prediction] for one in found.solutions]
            cells = ((inert(c) if isinstance(c, str) else repr(c) for c in line) for line in rows)
            QApplication.clipboard().setText("".join("\t".join(line) + "\n" for line in cells))
            self.copy.setText(tr("Copied"))


def curves_through(found: Solutions) -> Curves:
    """Only where a single number is free. It is slow work, for another thread."""
    curves: Curves = {}
    for one in found.solutions if found.varied else ():
        if (group := _group(found, one)) not in curves:
            space, place = found.space, found.space.numbers[0]
            start = space.coordinates(one.point[None])[0]
            points = space.points(along(start, place, np.linspace(0, 1, POINTS)))
            ends = found.output.bounds(points)
            line = np.array([points[:, place], found.output.at(points)])
            curves[group] = line if ends is None else np.vstack([line, ends])
    return curves


def _group(found: Solutions, one: Solution) -> tuple[float, ...]:
    return tuple(one.point[list(found.space.levels)])


def _texts(inputs: tuple[Variable, ...], one: Solution, which: list[int]) -> list[str]:
    return [format_value(inputs[i], one.point[i]) for i in which]


def _output(found: Solutions, one: Solution) -> str:
    """A root's own prediction may be off by a rounding, which would show beside zero."""
    value = one.prediction if found.value is None else found.value
    return format_value(found.output.variable, value)


def _allowed(variable: Variable, low: float | None, high: float | None) -> str:
    ends = [tr("the limit") if end is None else format_value(variable, end) for end in (low, high)]
    return tr("The 90% interval allows from {low} to {high}", low=ends[0], high=ends[1])
