"""The views and their tabs. Each is an entry in VIEWS, imported and built when first shown."""

from dataclasses import dataclass
from pkgutil import resolve_name

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedLayout, QTabBar, QToolButton, QWidget

from engine.text import Message, tr
from gui import theme
from gui.controller import SessionController
from gui.views.base import View
from gui.widgets.controls import describe, tooltip
from gui.widgets.layout import column, row


@dataclass(frozen=True)
class ViewSpec:
    name: Message
    hint: Message
    location: str  # module:class, within this package
    below: bool = False  # in the lower card

    def build(self, controller: SessionController) -> View:
        view: View = resolve_name(f"{__name__}.{self.location}")(controller)
        return view


VIEWS = {
    "fit": ViewSpec(
        Message("Fit"), Message("The function found so far, over the data"), "fit:FitView"
    ),
    "pieces": ViewSpec(
        Message("Pieces"),
        Message("The function as a constant plus one piece for each neuron"),
        "pieces:PiecesView",
    ),
    "surface": ViewSpec(
        Message("Error surface"),
        Message("The loss over the parameters, and the path that training takes down it"),
        "surface:SurfaceView",
    ),
    "step": ViewSpec(
        Message("Step"),
        Message("The next update in numbers, to check by hand"),
        "step:StepView",
    ),
    "errors": ViewSpec(
        Message("Errors"),
        Message("Where the model is wrong, and which inputs matter"),
        "errors:ErrorsView",
    ),
    "table": ViewSpec(
        Message("Table"),
        Message("The columns and rows of the data, and what each is used for"),
        "table:TableView",
    ),
    "loss": ViewSpec(
        Message("Loss"),
        Message("How wrong the model has been, update by update"),
        "loss:LossView",
        below=True,
    ),
    "runs": ViewSpec(
        Message("Runs"),
        Message("Your earlier tries, side by side"),
        "runs:RunsView",
        below=True,
    ),
}


class ViewTabs(QFrame):
    def __init__(self, controller: SessionController, *, below: bool) -> None:
        super().__init__()
        self.below = below
        self.keys = [key for key, tab in VIEWS.items() if tab.below == below]
        self._controller = controller
        self.built: dict[str, View] = {}
        self.setProperty("role", "card")
        self.tab_bar = _ViewTabBar()
        for index, key in enumerate(self.keys):
            self.tab_bar.addTab(str(VIEWS[key].name))
            self.tab_bar.setTabToolTip(index, tooltip(VIEWS[key].hint))
        self._pages = QStackedLayout()
        self.camera = describe(
            QToolButton(), tr("Picture"), tr("Copy or save a picture of this view"), "tight"
        )
        self.camera.setIcon(theme.icon("camera"))
        self.camera.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._strip = row(self.tab_bar, self.camera, gap=4)
        layout = column(self._strip, self._pages, gap=4)
        layout.setContentsMargins(8, 2, 8, 8)
        self.setLayout(layout)
        self.tab_bar.currentChanged.connect(self._show_page)
        controller.view_requested.connect(self.show_view)
        self._show_page(0)

    @property
    def current(self) -> str:
        return self.keys[self.tab_bar.currentIndex()]

    @property
    def view(self) -> View:
        return self.built[self.current]

    def picture_source(self) -> tuple[str, QWidget]:
        return self.current, self.view.content

    def show_view(self, key: str) -> None:
        if key in self.keys:
            self.tab_bar.setCurrentIndex(self.keys.index(key))
            if not self.below:
                self._controller.enlarge_runs(False)

    def _show_page(self, index: int) -> None:
        key = self.keys[index]
        if key not in self.built:
            self.built[key] = VIEWS[key].build(self._controller)
            self._pages.addWidget(self.built[key])
            if corner := getattr(self.view, "corner", None):  # a view's controls beside its tab
                self._strip.insertWidget(1, corner)
        self._pages.setCurrentWidget(self.built[key])
        for view in self.built.values():
            if corner := getattr(view, "corner", None):
                corner.setVisible(view is self.view)
        if self.below and key != "runs" and len(self.built) > 1:
            self._controller.enlarge_runs(False)


class _ViewTabBar(QTabBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Views"))
        self.setExpanding(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
