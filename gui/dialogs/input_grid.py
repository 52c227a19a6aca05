"""A model's inputs, each on a line with its controls, and a filter for when they are many."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from engine.data.encoding import Variable
from engine.text import tr
from gui import theme
from gui.plotting.axis import axis_title
from gui.widgets.controls import describe
from gui.widgets.layout import column, frame, heading, label, row, scroll_area

MAX_INPUTS = 120  # shown at once: the filter reaches the others


class InputGrid(QWidget):
    """`build` gives an input's controls, when they are first shown. A lone one takes the line."""

    def __init__(
        self,
        build: Callable[[Variable], list[QWidget]],
        stretches: Sequence[int],
        captions: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._build, self._columns = build, len(stretches)
        self._inputs: Sequence[Variable] = ()
        self._lines: dict[int, list[QWidget]] = {}
        self.title = heading(tr("Inputs"))
        self.filter = describe(QLineEdit(), tr("Find an input"), tr("Type part of its name"))
        self.filter.setPlaceholderText(self.filter.accessibleName())
        self.filter.textEdited.connect(self._arrange)
        self.filter.hide()
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(theme.GAP)
        self._grid.setVerticalSpacing(0)
        for place, stretch in enumerate(stretches):
            self._grid.setColumnStretch(place, stretch)
        for place, caption in enumerate(captions, 1):
            self._grid.addWidget(label(caption, "small"), 0, place)
        self._more = label(role="small", wrap=True)
        lines = scroll_area(frame(column(self._grid, self._more, None)))
        self.setLayout(column(row(self.title, None, self.filter), lines))

    def display(self, inputs: Sequence[Variable]) -> None:
        self._inputs = inputs
        self.filter.setVisible(len(inputs) > 12)
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible():
            return
        wanted = self.filter.text().casefold()
        found = [i for i, one in enumerate(self._inputs) if wanted in one.title.casefold()]
        shown = found[:MAX_INPUTS]
        for place in shown:
            if place not in self._lines:
                self._add(place)
        last: QWidget = self.filter
        for place, parts in sorted(self._lines.items()):
            for part in parts:
                part.setVisible(place in shown)
                if part.focusPolicy().value:
                    QWidget.setTabOrder(last, last := part)
        rest = len(self._inputs) - len(shown)
        words = tr(
            "{count:more input is|more inputs are} out of sight, and still used.", count=rest
        )
        self._more.setText(words if rest else "")

    def _add(self, place: int) -> None:
        name = label(axis_title(self._inputs[place]), wrap=True)
        name.setMinimumHeight(theme.px(32))
        self._lines[place] = parts = [name, *self._build(self._inputs[place])]
        for across, part in enumerate(parts):
            span = self._columns - across if part is parts[-1] else 1
            self._grid.addWidget(part, place + 1, across, 1, span)
