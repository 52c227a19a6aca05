"""What all views share: they live in tabs, and say so when they do not apply."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link, Offer
from gui.widgets.controls import OfferButton
from gui.widgets.layout import column, frame, label, row
from gui.widgets.live import Live


class View(Live):
    """Subclasses lay themselves out with `set_content`."""

    needs_data = True

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.offer: Offer | None = None
        self._reason = label(role="muted", wrap=True)
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.remedy = OfferButton("soft")
        notice = column(None, self._reason, row(None, self.remedy, None), None, gap=12, margin=16)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(frame(notice))

    def set_content(self, layout: QLayout) -> None:
        self._pages.addWidget(frame(layout))

    @property
    def content(self) -> QWidget:
        """What a picture of the view shows."""
        page = self._pages.currentWidget()
        assert page is not None
        return page

    def obstacle(self, snapshot: Snapshot) -> Offer | None:
        """Why the view does not apply, and the step that would make it apply."""
        return None

    def applies(self, snapshot: Snapshot) -> bool:
        if self.needs_data and not snapshot.has_data:
            self.offer = Offer(tr("This view needs the model's data. Open its file to see it."))
        else:
            self.offer = self.obstacle(snapshot)
        if self.offer:
            self._reason.setText(self.offer.text)
            self.remedy.display(self.offer)
        self._pages.setCurrentIndex(0 if self.offer else 1)
        return self.offer is None
