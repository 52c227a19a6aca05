"""Labels, rows, cards and collapsible sections: the pieces that hold controls in place."""

from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gui import theme
from gui.theme import GAP
from gui.widgets.controls import describe, tooltip

L = TypeVar("L", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None is stretch
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Room for a title bar and borders. Their true size is known only once the window is shown.
WINDOW_FRAME = QSize(16, 48)


def fit_to_screen(window: QWidget, size: QSize) -> None:
    """This size, or as much of it as fits beside the task bar with the window's frame."""
    window.resize(size.boundedTo(window.screen().availableSize() - WINDOW_FRAME))


def label(text: object = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text, whatever it holds. Roles are in resources/style.qss."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(str(text))
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # a long name must not widen its panel
    return made


class ElidedLabel(QWidget):
    """One line that may change on every frame. It elides rather than ask for a new layout."""

    def __init__(
        self,
        color: str | None = None,
        *,
        size: float = 13,
        bold: bool = False,
        right: bool = False,
        width: int = 40,
    ) -> None:
        super().__init__()
        self.text = ""
        self._color = color or theme.colors.foreground
        self._font = theme.font(size, bold=bold)
        self.side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setMinimumSize(theme.px(width), theme.px(size + 6))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def display(self, text: str, hint: str | None = None) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleName(text)
            self.update()
        if hint is not None:
            self.setToolTip(tooltip(hint) if hint else "")

    def fit_width(self) -> None:
        """To the text, in steps, so that a changing number seldom asks for a new layout."""
        step, width = theme.px(16), QFontMetrics(self._font).horizontalAdvance(self.text)
        self.setFixedWidth((width // step + 1) * step)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._font)
            draw_text(painter, self.rect(), self.text, self._color, self.side)


def draw_text(
    painter: QPainter,
    box: QRect,
    text: str,
    color: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
    *,
    middle: bool = False,
) -> None:
    """One line, elided to its box: at its end, or in the middle where ends tell names apart."""
    painter.setPen(color)
    mode = Qt.TextElideMode.ElideMiddle if middle else Qt.TextElideMode.ElideRight
    short = painter.fontMetrics().elidedText(text, mode, box.width())
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, short)


def row(*parts: Part, gap: int = GAP, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin, grow)


def column(*parts: Part, gap: int = GAP, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin, grow)


def _filled(layout: L, parts: tuple[Part, ...], gap: int, margin: int, grow: Part) -> L:
    """`grow` is the part that takes any spare room."""
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is grow))
        else:
            layout.addLayout(part, int(part is grow))
    return layout


def frame(layout: QLayout, role: str = "plain") -> QFrame:
    """A widget around a layout: a "card", a tinted "note", a "pill", or an invisible "plain"."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def card(*parts: Part) -> QFrame:
    return frame(column(*parts, margin=12), "card")


def stacked(*parts: QWidget) -> QStackedWidget:
    """One at a time. In a layout that has no widget yet, the first would flash up as a window."""
    made = QStackedWidget()
    for part in parts:
        made.addWidget(part)
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def scroll_area(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    content.setProperty("role", "plain")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


class FormLayout(QFormLayout):
    """Controls, each beside its own name. Labels are one width, so that forms line up."""

    def __init__(self, *controls: QWidget, width: int = 68) -> None:
        super().__init__()
        self._width = width
        self.setContentsMargins(0, 0, 0, 0)
        self.setHorizontalSpacing(GAP)
        self.setVerticalSpacing(6)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for control in controls:
            self.add(control)

    def add(self, control: QWidget, beside: QLayout | None = None) -> None:
        """`beside` is a layout that holds the control along with others."""
        if control.inherits("QAbstractButton"):
            self.addRow(control)
            return
        name = label(control.accessibleName(), "muted")
        name.setToolTip(control.toolTip())
        name.setMinimumWidth(max(theme.px(self._width), name.sizeHint().width()))
        self.addRow(name, beside or control)


class Collapsible(QWidget):
    """A title that opens to show more."""

    def __init__(self, title: str, hint: str, content: QLayout) -> None:
        super().__init__()
        self.handle = describe(QToolButton(), title, hint, "fold")
        self.retitle(title)
        self.handle.setCheckable(True)
        self.handle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.handle.setIconSize(QSize(theme.px(12), theme.px(12)))
        self.handle.toggled.connect(self._open)
        self.body = frame(content)
        self.setLayout(column(self.handle, self.body, gap=4))
        self._open(False)

    def retitle(self, title: str) -> None:
        self.handle.setText(title)
        self.handle.setAccessibleName(title)

    def _open(self, opened: bool) -> None:
        self.handle.setIcon(theme.icon("caret-down-bold" if opened else "caret-right-bold"))
        self.body.setVisible(opened)


class PageSwitch(QWidget):
    """A row of buttons that turns the pages of a view."""

    chosen = Signal(int)

    def __init__(self, *pages: tuple[str, str], role: str = "") -> None:
        """Each page has a name and a hint."""
        super().__init__()
        self.buttons = QButtonGroup(self)
        for index, (name, hint) in enumerate(pages):
            switch = describe(QToolButton(), name, hint, role)
            switch.setText(name)
            switch.setCheckable(True)
            self.buttons.addButton(switch, index)
        self.setLayout(row(*self.buttons.buttons(), gap=2))
        self.buttons.idClicked.connect(self.chosen)

    def display(self, index: int) -> None:
        self.buttons.button(index).setChecked(True)
