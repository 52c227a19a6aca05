"""What the user sees of an error that nobody foresaw."""

import traceback

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from engine.text import tr
from gui import theme
from gui.widgets.controls import button, describe
from gui.widgets.layout import column, label, row


class CrashDialog(QDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Something went wrong"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        text = "".join(traceback.format_exception(error))
        self.details = describe(QPlainTextEdit(readOnly=True), tr("Details"))
        self.details.setPlainText(text)
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = button(
            tr("Copy the details"),
            tr("For a bug report"),
            lambda: QApplication.clipboard().setText(text),
        )
        words = tr("This is a fault in FitScope. Your work is still open, and you can save it.")
        buttons = row(self.copy, None, button(tr("Close"), "", self.accept, "primary"))
        title = label(self.windowTitle(), "title")
        self.setLayout(column(title, label(words, wrap=True), self.details, buttons, margin=16))
        self.resize(theme.px(620), theme.px(380))
