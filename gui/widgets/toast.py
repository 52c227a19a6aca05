"""A message in the status line, where it covers nothing and asks for nothing."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from engine.text import tr
from gui import theme
from gui.controller import Notice
from gui.widgets.controls import NoticeButton, icon_button
from gui.widgets.layout import label, row

LINGER_MS, MS_PER_LETTER = 5000, 60


class Toast(QFrame):
    """Good news goes by itself. An alert stays until it is closed or has been acted on."""

    toggled = Signal(bool)  # whether it is shown

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.notice = Notice("")
        self._text = label(wrap=True)
        self._text.setFont(theme.font(12))
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.action = NoticeButton("link")
        self.action.setFont(theme.font(12, bold=True))
        self.action.triggered.connect(self.hide)
        layout = row(self._text, self.action, icon_button("x", tr("Close"), self.hide))
        layout.setContentsMargins(8, 0, 2, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    @property
    def alert(self) -> bool:
        return self.isVisible() and self.property("role") == "alert"

    def show_notice(self, notice: Notice, *, alert: bool = False) -> None:
        self.notice = notice
        self._text.setText(notice.text)
        self.action.display(notice)
        self.setProperty("role", "alert" if alert else "toast")
        self.style().polish(self)
        self.setAccessibleName(notice.text)
        self.show()
        if alert:
            self._timer.stop()
        else:
            self._timer.start(LINGER_MS + MS_PER_LETTER * len(notice.text))

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.toggled.emit(visible)

    def wanted_width(self) -> int:
        """On one line."""
        rest = theme.px(56) + (self.action.sizeHint().width() + 8 if self.notice.action else 0)
        return self._text.fontMetrics().horizontalAdvance(self.notice.text) + rest
