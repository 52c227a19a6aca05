"""Backpropagation of one row of the next batch, to step through or to play."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QFont, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.session.snapshot import Snapshot
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.views.step.calculation import Calculation, FollowedRow, TraceStage, stages_of
from gui.views.step.page import NetworkPage
from gui.views.step.trace_diagram import TraceDiagram
from gui.widgets.controls import NumberEdit, icon_button, tooltip
from gui.widgets.layout import LEFT, ElidedLabel, column, draw_text, frame, label, row

STAGE_MS = 1500
MOST_TERMS = 10  # of a sum


class BackpropagationPage(NetworkPage):
    """The choices are kept as they were made, and are fitted to whichever network is shown."""

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.shown: FollowedRow | None = None
        self._row, self._weight, self._stage = 1, "", -1
        self.diagram, self.equations = TraceDiagram(), EquationsLabel()
        self.row = NumberEdit(
            tr("Row of the batch"),
            tr("Which row of the next batch to follow. Up and Down go through them."),
            whole=True,
        )
        self.row.setFixedWidth(theme.px(44))
        self.count = label(role="muted")
        self.count.setMinimumWidth(theme.px(38))
        self.count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.previous = icon_button(
            "caret-left-bold", tr("Previous stage (comma)"), partial(self._turn, -1)
        )
        self.next = icon_button(
            "caret-right-bold", tr("Next stage (full stop)"), partial(self._turn, 1)
        )
        self.play = icon_button("play-fill", tr("Play the stages, or pause (P)"), self._toggle)
        for key, one in ((",", self.previous), (".", self.next), ("P", self.play)):
            QShortcut(QKeySequence(key), self, one.click)
        self._timer = QTimer(self, interval=STAGE_MS)
        self._timer.timeout.connect(self._play_on)
        paging = row(self.play, self.previous, self.count, self.next, gap=0)
        caption = ElidedLabel(theme.colors.muted, right=True, width=1)
        caption.display(tr("Row"))
        self.tools = frame(row(caption, self.row, paging, gap=4))
        note = frame(column(self.equations, margin=4), "note")
        self.set_content(column(self.diagram, note, gap=4, grow=self.diagram))
        self.row.chosen.connect(self._choose_row)
        self.diagram.chosen.connect(self._choose_parameter)
        self.diagram.turned.connect(self._turn)
        controller.parameter_chosen.connect(self._choose_parameter)

    def configure(self, *, row: int = 1, weight: str = "", stage: int = -1) -> None:
        self._row, self._weight, self._stage = max(row, 1), weight, stage
        self._set_playing(False)
        self.refresh()

    def options(self) -> dict[str, Any]:
        return {"row": self._row, "weight": self._weight, "stage": self._stage}

    def applies(self, snapshot: Snapshot) -> bool:
        if not (applies := super().applies(snapshot)):
            self._withdraw()
        return applies

    def compute(self, snapshot: Snapshot) -> Callable[[], FollowedRow]:
        place = min(self._row, len(snapshot.batch)) - 1
        return partial(FollowedRow.of, snapshot.dataset, snapshot.state, snapshot.batch, place)

    def draw(self, followed: FollowedRow) -> None:
        self.shown = followed
        self.row.display(followed.place + 1)
        self._show_stage()

    def hideEvent(self, event: QEvent) -> None:
        self._withdraw()

    def resizeEvent(self, event: QEvent) -> None:
        self.equations.enlarge(min(self.width() / 46, self.height() / 19) / theme.scale)

    def _withdraw(self) -> None:
        self._set_playing(False)
        self.controller.highlighted.emit(None)

    def _position(self) -> tuple[int, list[TraceStage]]:
        stages = stages_of(self.shown.network) if self.shown else [TraceStage("inputs")]
        counted = self._stage + len(stages) * (self._stage < 0)
        return min(max(counted, 0), len(stages) - 1), stages

    def _show_stage(self) -> None:
        if not (shown := self.shown) or self.notice or not self.isVisible():
            return
        (position, stages), index = self._position(), 0
        with suppress(UserError):  # it may be a weight of another network
            index = shown.network.parameter_index(self._weight, shown.update.dataset.encoding)
        stage = stages[position]
        self.count.setText(f"{position + 1}/{len(stages)}")
        self.diagram.display(shown, index, stages[: position + 1])
        self.equations.display(lambda terms: Calculation(shown, index, terms).lines(stage))
        self.controller.highlighted.emit(self.diagram.highlight)

    def _turn(self, count: int) -> None:
        """The first stage follows the last."""
        position, stages = self._position()
        position = (position + count) % len(stages)
        self._stage = -1 if position == len(stages) - 1 else position
        self._show_stage()
        if count > 0:
            self.diagram.animate()

    def _toggle(self) -> None:
        self._set_playing(not self._timer.isActive())
        if self._timer.isActive():
            self._play_on()

    def _play_on(self) -> None:
        self._turn(1)
        self._set_playing(self._stage != -1)

    def _set_playing(self, playing: bool) -> None:
        self.play.setIcon(theme.icon("pause-fill" if playing else "play-fill"))
        if playing:
            self._timer.start()
        else:
            self._timer.stop()

    def _choose_row(self, row: int) -> None:
        self._row = min(max(row, 1), len(self.snapshot.batch))
        self.refresh()

    def _choose_parameter(self, index: int) -> None:
        """On the way forwards or backwards, the stage follows it to its layer."""
        if not (self.shown and self.isVisible() and index < self.shown.network.parameters):
            return
        network, (position, stages) = self.shown.network, self._position()
        self._weight = network.parameter_name(index, self.shown.update.dataset.encoding)
        if stages[position].layer is not None:
            self._stage = stages.index(TraceStage(stages[position].kind, network.locate(index)[0]))
        self._show_stage()


class EquationsLabel(QWidget):
    """Three lines, each with as many terms as fit, in smaller type if even two do not."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._write: Callable[[int], list[str]] = lambda terms: []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.enlarge(0)

    def enlarge(self, size: float) -> None:
        self._size = min(max(size, 12), 22)
        self.setFixedHeight(3 * theme.px(1.4 * self._size))

    def display(self, write: Callable[[int], list[str]]) -> None:
        """`write` gives the lines with so many terms to a sum."""
        self._write = write
        self.setFont(_font(self._size))
        self.lines = write(2)
        for terms in range(3, MOST_TERMS + 1):
            pairs = zip(self.lines, write(terms), strict=True)
            longer = [new if self._crowding(new) <= 1 else old for old, new in pairs]
            if longer == self.lines:
                break
            self.lines = longer
        self.setAccessibleName("\n".join(self.lines))
        self.setToolTip(tooltip(self.accessibleName()))
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        if self.lines:
            self.display(self._write)

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self.height() // 3
        with QPainter(self) as painter:
            for i, line in enumerate(self.lines):
                size = self._size * (1 if i else 0.9)
                if (crowding := self._crowding(line)) > 1:
                    size = min(size, max(self._size / crowding - 0.5, 9))
                painter.setFont(_font(size))
                color = theme.colors.foreground if i else theme.colors.accent
                draw_text(
                    painter, QRect(4, i * height, self.width() - 4, height), line, color, LEFT
                )

    def _crowding(self, line: str) -> float:
        return self.fontMetrics().horizontalAdvance(line) / max(self.width() - 8, 1)


def _font(size: float) -> QFont:
    """A face without ∂ would borrow it from a Chinese one, at the width of a character."""
    font = theme.font(size)
    first, *others = font.families()
    font.setFamilies([first, "DejaVu Sans", *others])
    return font
