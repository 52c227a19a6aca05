"""A card that holds several views behind tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedLayout, QTabBar, QToolButton, QWidget

from engine.text import tr
from gui import theme
from gui.link import Link
from gui.views import VIEWS
from gui.views.base import View
from gui.widgets.controls import describe, tip
from gui.widgets.layout import column, row


class Deck(QFrame):
    def __init__(self, link: Link, *, below: bool) -> None:
        super().__init__()
        self.below = below
        self.keys = [key for key, tab in VIEWS.items() if tab.below == below]
        self._link = link
        self._views: dict[str, View] = {}
        self.setProperty("role", "card")
        self.tabs = _Tabs()
        for index, key in enumerate(self.keys):
            self.tabs.addTab(str(VIEWS[key].name))
            self.tabs.setTabToolTip(index, tip(VIEWS[key].hint))
        self._pages = QStackedLayout()
        self.camera = describe(
            QToolButton(), tr("Picture"), tr("Copy or save a picture of this view"), "tight"
        )
        self.camera.setIcon(theme.icon("camera"))
        self.camera.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        layout = column(row(self.tabs, self.camera), self._pages, gap=4)
        layout.setContentsMargins(8, 2, 8, 8)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._turn)
        link.view_wanted.connect(self.bring)
        self._turn(0)

    @property
    def current(self) -> str:
        return self.keys[self.tabs.currentIndex()]

    @property
    def view(self) -> View:
        return self._views[self.current]

    def pictured(self) -> tuple[str, QWidget]:
        return self.current, self.view.content

    def bring(self, key: str) -> None:
        if key in self.keys:
            self.tabs.setCurrentIndex(self.keys.index(key))

    def _turn(self, index: int) -> None:
        key = self.keys[index]
        if key not in self._views:
            self._views[key] = VIEWS[key].build(self._link)
            self._pages.addWidget(self._views[key])
        self._pages.setCurrentWidget(self._views[key])


class _Tabs(QTabBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Views"))
        self.setExpanding(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
