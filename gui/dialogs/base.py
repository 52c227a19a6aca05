"""What the dialogs share: their footer, and the way that they write files."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from engine.session.snapshot import Snapshot
from engine.storage.files import refuse_overwriting
from engine.text import UserError, first_few, tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.widgets.controls import button, describe
from gui.widgets.layout import fit_to_screen, label, row


class Dialog(QDialog):
    """It deletes itself on closing, and shows what went wrong in `error_label`."""

    def __init__(
        self, parent: QWidget, controller: SessionController, title: str, size: QSize
    ) -> None:
        super().__init__(parent)
        self.controller = controller
        self.error_label = label(role="error", wrap=True)
        self.error_label.hide()
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_to_screen(self, size * theme.scale)

    def footer(self, remark: QWidget, *buttons: QPushButton) -> QHBoxLayout:
        """A Close button comes first, and Enter presses the last."""
        self.dismiss = button(tr("Close"), tr("Close this dialog (Esc)"), self.reject)
        self._default = buttons[-1] if buttons else self.dismiss
        self._default.setDefault(True)
        return row(remark, self.dismiss, *buttons, grow=remark)

    def show_error(self, error: BaseException | None) -> None:
        """None clears the error."""
        self.error_label.setText(str(error) if isinstance(error, UserError) else "")
        self.error_label.setVisible(isinstance(error, UserError))
        if error and not isinstance(error, UserError):
            self.controller.failed.emit(error)

    def write(self, path: Path, job: Callable[[], object]) -> None:
        """Run the job that writes the file, and close once it has."""
        controller = self.controller  # the dialog may be closed before the job ends

        def written() -> None:
            if shiboken6.isValid(self):
                self.accept()

        def failed(error: BaseException) -> None:
            if shiboken6.isValid(self):
                self._default.setEnabled(True)
                self.show_error(error)
            else:
                controller.failed.emit(error)

        self._default.setEnabled(False)
        save_file(controller, path, job, written, failed)


class NotesBox(QPlainTextEdit):
    """Sentences, one to a line. It takes the room of a few, and none when there are none."""

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        describe(self, tr("Notes"))
        self.setFont(theme.font(12))
        self.hide()

    def display(self, notes: Sequence[object]) -> None:
        self.setPlainText("\n".join(map(str, notes)))
        self.setFixedHeight(min(len(notes) + 1, 4) * self.fontMetrics().lineSpacing() + 18)
        self.setVisible(bool(notes))


def ask(
    parent: QWidget,
    text: str,
    answers: Mapping[str | QMessageBox.StandardButton, Callable[[], object]],
) -> None:
    """A question with a button for each answer, and one to cancel. Enter gives the first."""
    box = QMessageBox(parent)
    box.setWindowTitle("FitScope")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name, action in answers.items():
        role = QMessageBox.ButtonRole.AcceptRole
        made = box.addButton(name, role) if isinstance(name, str) else box.addButton(name)
        made.clicked.connect(lambda _=False, action=action: QTimer.singleShot(0, parent, action))
        box.setDefaultButton(box.defaultButton() or made)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.open()


def save_file(
    controller: SessionController,
    path: Path,
    job: Callable[[], object],
    then: Callable[[], object] = lambda: None,
    otherwise: Callable[[BaseException], object] | None = None,
) -> None:
    """Write off the GUI thread, never over the open data, and say where it went. A job that
    writes several files returns their paths."""
    spared = controller.snapshot.source.table.path

    def write() -> object:
        refuse_overwriting(path, spared)
        return job()

    def written(files: object) -> None:
        notify_saved(controller, *(files if isinstance(files, list) else [path]))
        then()

    controller.background.run(("save", path), write, written, otherwise)


def notify_saved(controller: SessionController, *paths: Path) -> None:
    names = first_few([path.name for path in paths], len(paths))
    controller.notified.emit(
        Notice(tr("Saved {name} in {folder}.", name=names, folder=paths[0].parent))
    )


def file_stem(snapshot: Snapshot) -> str:
    """How the suggested name of a file begins."""
    source = snapshot.source
    return source.example.name if source.example else Path(source.table.name).stem


def model_caption(snapshot: Snapshot) -> str:
    """Training may go on behind a dialog, which keeps to the model that it was opened on."""
    if not snapshot.trained:
        return tr("This model has not been trained yet: its weights are random.")
    if snapshot.busy:
        return tr("This is the model as it was when the dialog opened.")
    return tr(
        "The model of {data}, with {count:parameter|parameters}.",
        data=snapshot.source.title,
        count=snapshot.model.function.parameters,
    )


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setFamilies([QFontInfo(font).family(), *theme.fallback_faces()])  # a list takes no alias
    font.setPixelSize(theme.px(12))
    return font
