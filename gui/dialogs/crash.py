"""What the user sees of an error that nobody foresaw."""

import traceback

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from engine.text import tr
from gui.controller import SessionController
from gui.dialogs.base import Dialog, code_font
from gui.widgets.controls import button, describe
from gui.widgets.layout import column, label


class CrashDialog(Dialog):
    def __init__(
        self, parent: QWidget, controller: SessionController, error: BaseException
    ) -> None:
        super().__init__(parent, controller, tr("Something went wrong"), QSize(620, 380))
        text = "".join(traceback.format_exception(error))
        self.details = describe(QPlainTextEdit(readOnly=True), tr("Details"))
        self.details.setPlainText(text)
        self.details.setFont(code_font())
        self.copy = button(
            tr("Copy the details"),
            tr("For a bug report"),
            lambda: QApplication.clipboard().setText(text),
        )
        words = tr("This is a fault in FitScope. Your work is still open, and you can save it.")
        title = column(label(self.windowTitle(), "title"), label(words, "muted", wrap=True), gap=2)
        footer = self.footer(label(), self.copy)
        self.setLayout(column(title, self.details, footer, gap=12, margin=16))
