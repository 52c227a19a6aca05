"""A message that floats over the foot of the window, and asks for nothing."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from engine.text import tr
from gui import theme
from gui.controller import Notice
from gui.widgets.controls import NoticeButton, icon_button
from gui.widgets.layout import label, row

LINGER_MS = 8000


class Toast(QFrame):
    """Good news goes by itself. An alert stays until it is closed or has been acted on."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.notice = Notice("")
        self._host = parent
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.action = NoticeButton("soft")
        self.action.triggered.connect(self.hide)
        layout = row(self._text, self.action, icon_button("x", tr("Close"), self.hide))
        layout.setContentsMargins(12, 6, 8, 6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=LINGER_MS)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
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
        self.raise_()
        self._place()
        if alert:
            self._timer.stop()
        else:
            self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        words = self._text.fontMetrics().horizontalAdvance(self.notice.text)
        rest = 72 + (self.action.sizeHint().width() + 8 if self.notice.action else 0)
        width = min(words + rest, theme.px(620), self._host.width() - 32)
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.move((self._host.width() - width) // 2, self._host.height() - self.height())
