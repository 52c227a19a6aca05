"""The app's controls. Each has a name for screen readers and a tooltip that teaches.

They report only what the user does, never what `display` sets. The wheel changes none of them,
and a click leaves the keyboard with the window, so that Space still trains.
"""

import html
import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSlider,
    QStyledItemDelegate,
    QToolButton,
    QToolTip,
    QWidget,
)

from engine.text import UserError, tr
from gui import theme
from gui.controller import Notice, SessionController

W = TypeVar("W", bound=QWidget)

ARROWS: dict[int, tuple[int, int]] = {  # across, and up
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}
ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
DELETE = Qt.Key.Key_Delete, Qt.Key.Key_Backspace  # a Mac's "delete" key is the second


def tooltip(text: object) -> str:
    """Plain text as a tooltip, which Qt would otherwise read as HTML and not wrap."""
    return "<qt>" + html.escape(str(text)).replace("\n", "<br>") + "</qt>"


def escape_mnemonics(text: object) -> str:
    """Plain text for a button or a menu, where & would mark a shortcut."""
    return str(text).replace("&", "&&")


def describe(widget: W, name: str, hint: str = "", role: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(hint or name))
    if role:
        widget.setProperty("role", role)
    if not isinstance(widget, QLineEdit) and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def button(text: str, hint: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = describe(QPushButton(escape_mnemonics(text)), text, hint, role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    return made


def icon_button(icon: str, name: str, action: Callable[[], object], hint: str = "") -> QToolButton:
    made = describe(QToolButton(), name, hint, "tight")
    made.setIcon(theme.icon(icon))
    made.setIconSize(QSize(theme.px(16), theme.px(16)))
    made.clicked.connect(lambda: action())
    return made


def filter_box() -> QLineEdit:
    """For a long list of names."""
    made = describe(QLineEdit(), tr("Filter"), tr("Show only the names that hold this"))
    made.setPlaceholderText(tr("Filter"))
    made.setClearButtonEnabled(True)
    return made


def on_keys(widget: QWidget, keys: Iterable[Qt.Key], action: Callable[[], object]) -> None:
    """Keys that act only while this widget has the focus."""
    for key in keys:
        QShortcut(key, widget, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(action)


def bind(
    control: "CheckBox | ComboBox | LineEdit | Slider",
    controller: SessionController,
    edit: Callable[..., object],
    name: str,
) -> None:
    """Pass each chosen value to `edit` under this name. If that fails, typed text is kept."""
    refuse = control.refuse if isinstance(control, LineEdit) else None
    control.chosen.connect(
        lambda value: controller.ask(partial(edit, **{name: value}), otherwise=refuse)
    )


class NoticeButton(QPushButton):
    """Takes the step that a notice suggests, and is hidden while there is none."""

    triggered = Signal()  # just before the step

    def __init__(self, role: str = "") -> None:
        super().__init__()
        describe(self, tr("Do it"), role=role)
        self._notice = Notice("")
        self.clicked.connect(self._act)

    def display(self, notice: Notice, hint: str = "") -> None:
        self._notice = notice
        self.setVisible(notice.action is not None)
        if notice.action:
            self.setText(escape_mnemonics(notice.label))
            describe(self, notice.label, hint)

    def _act(self) -> None:
        if self._notice.action:
            self.triggered.emit()
            self._notice.action()


class CheckBox(QCheckBox):
    chosen = Signal(object)

    def __init__(self, text: str, hint: str, checked: bool = False) -> None:
        super().__init__(escape_mnemonics(text))
        describe(self, text, hint)
        self.setChecked(checked)
        self.clicked.connect(lambda: self.chosen.emit(self.isChecked()))

    def display(self, value: bool) -> None:
        self.setChecked(value)


class ComboBox(QComboBox):
    """One of some values, each shown by its text."""

    chosen = Signal(object)

    def __init__(self, name: str, hint: str, options: Iterable[tuple[Any, object]] = ()) -> None:
        super().__init__()
        describe(self, name, hint)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._options: list[tuple[Any, str]] = []
        self.set_options(options)
        self.activated.connect(lambda: self.chosen.emit(self.value))

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self._options else None

    def set_options(self, options: Iterable[tuple[Any, object]]) -> None:
        listed = [(value, str(text)) for value, text in options]
        if listed != self._options:
            self._options = listed
            self.clear()
            self.addItems([text for _, text in listed])
            self.updateGeometry()

    def display(self, value: Any) -> None:
        values = [one for one, _ in self._options]
        self.setCurrentIndex(values.index(value) if value in values else 0)

    def sizeHint(self) -> QSize:
        return QSize(min(self._widest(), theme.px(220)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(64), self.sizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self._widest(), theme.px(480)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _widest(self) -> int:
        widths = (self.fontMetrics().horizontalAdvance(text) for _, text in self._options[:200])
        return max(widths, default=0) + 40


class LineEdit(QLineEdit):
    """Text that is reported on Enter or on leaving, if it has been changed.

    Refused text stays, marked, until it is corrected, Esc is pressed, or the value itself changes.
    """

    chosen = Signal(object)

    def __init__(self, name: str, hint: str, role: str = "") -> None:
        super().__init__()
        describe(self, name, hint, role)
        self.refusal = ""  # why the text is not the value in use
        self._shown = ""  # the value in use
        self._submitted: str | None = None  # None for a value that was stepped to, not typed
        self.editingFinished.connect(self._finish)

    def display(self, value: Any) -> None:
        before, self._shown = self._shown, self.to_text(value)
        editing = self.hasFocus() and self.isModified()
        if not (editing or (self.refusal and self._shown == before)):
            self.revert()

    def revert(self) -> None:
        """Show the value in use."""
        self._set_refusal("")
        if self.text() != self._shown:
            self.setText(self._shown)
            self.setCursorPosition(0)

    def refuse(self, error: BaseException, text: str | None = None) -> None:
        """Show this text, or else what was last submitted, as refused."""
        text = self._submitted if text is None else text
        if text is not None and not self.isModified():
            self.setText(text)
            self._set_refusal(str(error))

    def to_text(self, value: Any) -> str:
        return str(value)

    def parse(self, text: str) -> Any:
        """Raises ValueError for text that is no value."""
        return text

    def sizeHint(self) -> QSize:
        return QSize(theme.px(72), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.refusal:
            self._explain()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter, escape = event.key() in ENTER, event.key() == Qt.Key.Key_Escape
        if escape and (self.isModified() or self.refusal):
            self.setModified(False)
            self.revert()
        else:
            if enter and self.refusal:  # another setting may have made it acceptable
                self.setModified(True)
            super().keyPressEvent(event)
        if enter and self.refusal:
            event.accept()  # or a dialog would press its default button
        elif enter or escape:
            self.window().setFocus()

    def _finish(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        self._submitted = self.text()
        try:
            value = self.parse(self.text().strip())
        except (ValueError, UserError) as error:
            not_a_number = UserError("“{text}” is not a number.", text=self.text())
            self.refuse(error if isinstance(error, UserError) else not_a_number)
            self._explain()
        else:
            self._set_refusal("")
            self.chosen.emit(value)

    def _explain(self) -> None:
        way_back = tr("Esc brings back “{text}”, which is still in use.", text=self._shown)
        words = f"{self.refusal}\n{way_back}" if self._shown else self.refusal
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(words), self)

    def _set_refusal(self, refusal: str) -> None:
        if refusal != self.refusal:
            self.refusal = refusal
            self.setAccessibleDescription(refusal)
            self.setProperty("refused", bool(refusal))
            self.style().polish(self)


class NumberEdit(LineEdit):
    """A typed number. `zero` is a word that stands for 0; Up and Down take a step."""

    def __init__(
        self,
        name: str,
        hint: str,
        *,
        whole: bool = False,
        percent: bool = False,
        zero: str = "",
        role: str = "",
    ) -> None:
        super().__init__(name, hint, role)
        self._whole, self._percent, self._zero = whole, percent, zero

    def to_text(self, value: float) -> str:
        if self._zero and not value:
            return self._zero
        if self._percent:
            return f"{100 * value:g} %"
        return f"{value:.0f}" if self._whole else f"{value:.7g}"

    def parse(self, text: str) -> float:
        if self._zero and text.casefold() in ("", self._zero.casefold()):
            return 0
        text = text.removesuffix("%").replace("−", "-").replace(" ", "")
        value = float(text.replace(",", "" if self._whole else "."))
        if not math.isfinite(value):
            raise ValueError(text)
        return round(value) if self._whole else value / 100 if self._percent else value

    def event(self, event: QEvent) -> bool:
        """A number has no use for Space, so it commits the number and goes on to train."""
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            self._finish()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        _, direction = ARROWS.get(event.key(), (0, 0))
        if not direction:
            super().keyPressEvent(event)
            return
        self.revert()
        value, self._submitted = self.parse(self._shown or "0"), None
        if self._whole or self._percent:
            self.chosen.emit(max(0, value + direction * (0.05 if self._percent else 1)))
        else:
            self.chosen.emit(value * 2.0**direction)


class Slider(QSlider):
    """Stops at each of some values."""

    chosen = Signal(object)

    def __init__(self, name: str, hint: str, stops: Iterable[float]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        describe(self, name, hint)
        self.stops = tuple(stops)
        self.setRange(0, len(self.stops) - 1)
        self.setPageStep(1)
        self.valueChanged.connect(lambda index: self.chosen.emit(self.stops[index]))

    def display(self, value: float) -> None:
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(sum(stop < value for stop in self.stops))
            self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
