"""What the dialogs share: their frame, and the way that they write files."""

from collections.abc import Callable, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPlainTextEdit, QPushButton, QWidget

from engine.files import refuse_overwriting, replacing
from engine.session.snapshot import Snapshot
from engine.text import UserError, tr
from gui import theme
from gui.link import Link, Offer
from gui.widgets.controls import button, describe
from gui.widgets.layout import label, row


class Dialog(QDialog):
    """It deletes itself on closing, and shows what went wrong in `problem`."""

    def __init__(self, parent: QWidget, link: Link, title: str, size: QSize) -> None:
        super().__init__(parent)
        self.link = link
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize((size * theme.scale).boundedTo(self.screen().availableSize() - QSize(32, 64)))

    def footer(self, remark: QWidget, *buttons: QPushButton) -> QHBoxLayout:
        """A Close button comes first, and Enter presses the last."""
        self.dismiss = button(tr("Close"), tr("Close this dialog (Esc)"), self.reject)
        self._default = buttons[-1] if buttons else self.dismiss
        self._default.setDefault(True)
        layout = row(remark, self.dismiss, *buttons)
        layout.setStretch(0, 1)
        return layout

    def complain(self, error: BaseException | None) -> None:
        """None takes the complaint back."""
        self.problem.setText(str(error) if isinstance(error, UserError) else "")
        self.problem.setVisible(isinstance(error, UserError))
        if error and not isinstance(error, UserError):
            self.link.failed.emit(error)

    def write(self, path: Path, job: Callable[[], object]) -> None:
        """Run the job that writes the file, and close once it has."""
        link = self.link  # the dialog may be closed before the job ends

        def written() -> None:
            if shiboken6.isValid(self):
                self.accept()

        def failed(error: BaseException) -> None:
            if shiboken6.isValid(self):
                self._default.setEnabled(True)
                self.complain(error)
            else:
                link.failed.emit(error)

        self._default.setEnabled(False)
        save_file(link, path, job, written, failed)


class Notes(QPlainTextEdit):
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


def save_file(
    link: Link,
    path: Path,
    job: Callable[[], object],
    then: Callable[[], object] = lambda: None,
    otherwise: Callable[[BaseException], object] | None = None,
) -> None:
    """Write off the GUI thread, never over the open data or project, and say where it went."""
    spared = link.snapshot.source.table.path, link.snapshot.project

    def write() -> None:
        refuse_overwriting(path, *spared)
        job()

    def written(_: None) -> None:
        tell_saved(link, path)
        then()

    link.background.run(("save", path), write, written, otherwise)


def tell_saved(link: Link, path: Path) -> None:
    link.told.emit(Offer(tr("Saved {name} in {folder}.", name=path.name, folder=path.parent)))


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def stem(snapshot: Snapshot) -> str:
    """How the suggested name of a file begins."""
    source = snapshot.source
    return source.recipe.example if source.recipe else Path(source.table.name).stem


def which_model(snapshot: Snapshot) -> str:
    """Training may go on behind a dialog, which keeps to the model that it was opened on."""
    if not snapshot.trained:
        return tr("This model has not been trained yet: its weights are random.")
    if snapshot.busy:
        return tr("This is the model as it was when the dialog opened.")
    return tr(
        "The model of {data}, with {count:parameter|parameters}.",
        data=snapshot.source.title,
        count=snapshot.model.network.parameters,
    )


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(theme.px(12))
    return font
