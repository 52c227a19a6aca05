"""A plot's legend, in one line above it. A click on an entry hides its series."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple, Protocol

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from engine.text import tr
from gui import theme
from gui.controller import SessionController
from gui.plotting.paper import ink
from gui.widgets.controls import ARROWS, ENTER, tooltip
from gui.widgets.layout import draw_text, row

NORMAL, COMPACT = (12, 12), (11, 7)  # the size of the type, and the gap between two entries


class Hideable(Protocol):
    def setVisible(self, visible: bool, /) -> None: ...


class LegendEntry(NamedTuple):
    text: str
    color: str | QColor = ""
    shape: Literal["dot", "ring", "line", "dash", "area", "cross", "text"] = "text"
    key: str = ""  # names, in any language, a series that a click hides
    items: tuple[Hideable, ...] = ()  # that show it. A plot without items asks `Legend.hidden`
    pinned: bool = False  # never dropped for lack of room, since the plot would mislead without it
    in_figures: bool = True
    short: str = ""  # in place of the text, rather than drop a series


def sample_entry(count: int) -> LegendEntry:
    text = tr("Sample of {count:row|rows}", count=count)
    return LegendEntry(text, pinned=True, short=tr("Sample"))


class HiddenSeries(QObject):
    """The series that are hidden in the window, each as `view/key`. It belongs to the controller,
    so it outlives a change of theme or language. A new table starts afresh."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._keys, self._table_key = frozenset[str](), self._present_table_key()

    @classmethod
    def of(cls, controller: SessionController) -> "HiddenSeries":
        return controller.findChild(cls) or cls(controller)

    @property
    def keys(self) -> frozenset[str]:
        return self._keys if self._table_key is self._present_table_key() else frozenset()

    def choose(self, keys: Iterable[str]) -> None:
        """Hide these, and show all others."""
        self._keys, self._table_key = frozenset(keys), self._present_table_key()
        self.changed.emit()

    def _present_table_key(self) -> object:
        owner = self.parent()
        return owner.snapshot.table_key if isinstance(owner, SessionController) else None


class Legend(QWidget):
    """With a controller, the window remembers what is hidden, under the name of the view."""

    toggled = Signal()

    def __init__(self, controller: SessionController | None = None, view: str = "") -> None:
        super().__init__()
        self.entries: tuple[LegendEntry, ...] = ()
        self._store = HiddenSeries.of(controller) if controller else HiddenSeries(self)
        self._prefix, self._applied = f"{view}/", set[str]()
        self._hidden_items: set[Hideable] = set()
        self._chosen = 0  # by the keyboard, among the entries that can be hidden
        self._store.changed.connect(self._apply)
        self._store.changed.connect(self.toggled)
        self.setMouseTracking(True)
        self.setMinimumSize(40, theme.px(20))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def hidden(self) -> set[str]:
        """The keys of this view's hidden series."""
        start = self._prefix
        return {key.removeprefix(start) for key in self._store.keys if key.startswith(start)} - {""}

    def display(self, *entries: LegendEntry) -> None:
        if entries != self.entries or self.hidden != self._applied:
            self.entries = entries
            words = "\n".join(entry.text for entry in entries)
            self.setAccessibleName(words)
            hideable = any(entry.key for entry in entries)
            hint = tr("Click an entry to hide or show it, or use Tab, the arrows and Space.")
            self.setToolTip(tooltip(f"{words}\n\n{hint}" if hideable else words))
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if hideable else Qt.FocusPolicy.NoFocus)
            self._apply()

    def beside(self, *controls: QWidget) -> QHBoxLayout:
        """The strip above a plot: this legend, and the controls that choose what is shown."""
        strip = row(self, *controls, gap=4)
        strip.setContentsMargins(theme.GAP, 0, 0, 0)
        return strip

    def arrangement(self) -> tuple[int, list[tuple[LegendEntry, int]]]:
        """The size of the type, and each entry that is shown with its left edge.

        Short of room, it closes up, and then drops its last entries: the tooltip has them.
        """
        whole = self._arranged(self.entries)
        if len(whole[1]) == len(self.entries):
            return whole
        short = self._arranged([one._replace(text=one.short or one.text) for one in self.entries])
        return max(whole, short, key=lambda way: sum(bool(one.key) for one, _ in way[1]))

    def _arranged(
        self, entries: Sequence[LegendEntry]
    ) -> tuple[int, list[tuple[LegendEntry, int]]]:
        for size, gap in (NORMAL, COMPACT):
            advance = QFontMetrics(theme.font(size)).horizontalAdvance
            widths = [
                swatch_width(entry) + advance(entry.text) + theme.px(gap) for entry in entries
            ]
            if sum(widths) <= self.width():
                break
        shown = dict(enumerate(widths))
        for index in reversed(range(len(widths))):
            fits = sum(shown.values()) - theme.px(gap) + 2 <= self.width()
            entry = entries[index]
            if not (fits or len(shown) == 1 or entry.pinned or entry.key in self.hidden):
                del shown[index]
        lefts = accumulate(shown.values(), initial=2)
        return size, [(entries[i], left) for i, left in zip(shown, lefts, strict=False)]

    def boxes(self) -> list[tuple[LegendEntry, QRect]]:
        """Each shown entry that can be hidden, and where it is."""
        size, placed = self.arrangement()
        advance = QFontMetrics(theme.font(size)).horizontalAdvance
        return [
            (
                entry,
                QRect(left - 2, 0, swatch_width(entry) + advance(entry.text) + 6, self.height()),
            )
            for entry, left in placed
            if entry.key
        ]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._hit(event) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._toggle(self._hit(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        boxes = self.boxes()
        if boxes and event.key() in (Qt.Key.Key_Space, *ENTER):
            self._toggle({boxes[self._chosen % len(boxes)][0].key})
        elif event.key() in ARROWS:
            self._chosen += ARROWS[event.key()][0]
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, placed = self.arrangement()
        font = theme.font(size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus() and (boxes := self.boxes()):
                painter.fillRect(boxes[self._chosen % len(boxes)][1], theme.colors.tint)
            for entry, left in placed:
                font.setStrikeOut(hidden := entry.key in self.hidden)
                painter.setFont(font)
                painter.setOpacity(0.45 if hidden else 1)
                paint_swatch(painter, entry, left, self.height() / 2)
                box = self.rect().adjusted(left + swatch_width(entry), 0, 1, 0)
                draw_text(painter, box, entry.text, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)

    def _hit(self, event: QMouseEvent) -> set[str]:
        point = event.position().toPoint()
        return {entry.key for entry, box in self.boxes() if box.contains(point)}

    def _toggle(self, keys: set[str]) -> None:
        self._store.choose(self._store.keys ^ {self._prefix + key for key in keys})

    def _apply(self) -> None:
        """An item that belongs to several entries shows only while they all do. One that has lost
        its entry shows again, since nothing else could bring it back."""
        self._applied = self.hidden
        hidden = {item for one in self.entries if one.key in self._applied for item in one.items}
        for item in hidden | self._hidden_items:
            item.setVisible(item not in hidden)
        self._hidden_items = hidden
        self.update()


def paint_swatch(painter: QPainter, entry: LegendEntry, left: float, middle: float) -> None:
    if entry.shape == "text":
        return
    color, radius = ink(entry.color), 3.5 * theme.scale
    width = swatch_width(entry) - theme.px(5)
    centre = QPointF(left + width / 2, middle)
    painter.setPen(QPen(color, 1.5 * theme.scale))
    painter.setBrush(color if entry.shape == "dot" else Qt.BrushStyle.NoBrush)
    if entry.shape in ("dot", "ring"):
        painter.drawEllipse(centre, radius, radius)
    elif entry.shape == "cross":
        for arm in QPointF(radius, radius), QPointF(radius, -radius):
            painter.drawLine(centre - arm, centre + arm)
    elif entry.shape == "area":
        painter.fillRect(QRectF(left, middle - theme.px(5), width, theme.px(10)), color)
    else:
        style = Qt.PenStyle.DotLine if entry.shape == "dash" else Qt.PenStyle.SolidLine
        painter.setPen(QPen(color, 2 * theme.scale, style))
        painter.drawLine(QPointF(left + 1, middle), QPointF(left + width - 1, middle))


def swatch_width(entry: LegendEntry) -> int:
    """With the gap before its text."""
    return theme.px({"text": 0, "dot": 13, "ring": 13, "cross": 13}.get(entry.shape, 19))
