"""What all views share: they live in tabs, and say so when they do not apply."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from engine.data.encoding import Encoding
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.controller import Notice, SessionController
from gui.widgets.controls import ComboBox, NoticeButton
from gui.widgets.layout import column, frame, label, row
from gui.widgets.snapshot_widget import SnapshotWidget


class View(SnapshotWidget):
    """Subclasses lay themselves out with `set_content`."""

    needs_data = True

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.notice: Notice | None = None
        self._reason = label(role="muted", wrap=True)
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.remedy = NoticeButton("soft")
        placeholder = column(
            None, self._reason, row(None, self.remedy, None), None, gap=12, margin=16
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(frame(placeholder))

    def set_content(self, layout: QLayout) -> None:
        self._pages.addWidget(frame(layout))

    @property
    def content(self) -> QWidget:
        """What a picture of the view shows."""
        page = self._pages.currentWidget()
        assert page is not None
        return page

    def configure(self, *args: Any, **options: Any) -> None:
        """Set the view's own controls, as a lesson or a reopened project has them.

        A view names each option as a keyword with a default and a plain annotation, such as bool,
        int, float, str or a tuple of those. What is passed has that type, but any value.
        """

    def options(self) -> dict[str, Any]:
        """What `configure` takes to make the view look as it does now."""
        return {}

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        """Why the view does not apply, and the step that would make it apply."""
        return None

    def applies(self, snapshot: Snapshot) -> bool:
        if self.needs_data and not snapshot.has_data:
            self.notice = Notice(tr("This view needs the model's data. Open its file to see it."))
        else:
            self.notice = self.unavailable_notice(snapshot)
        if self.notice:
            self._reason.setText(self.notice.text)
            self.remedy.display(self.notice)
        self._pages.setCurrentIndex(0 if self.notice else 1)
        return self.notice is None


class TargetComboBox(ComboBox):
    def __init__(self) -> None:
        super().__init__(tr("Target shown"), tr("Which of the predicted columns to show"))

    def update_options(self, encoding: Encoding) -> int:
        """List the targets of this encoding, and return the index of the chosen one."""
        self.set_options(enumerate(target.title for target in encoding.targets))
        self.setHidden(self.count() == 1)
        return self.currentIndex()
