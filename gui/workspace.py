"""The cards of the window, and where each goes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QSplitter, QWidget

from gui import preferences, theme
from gui.controller import SessionController
from gui.panels.data import DataPanel
from gui.panels.lesson import LessonCard
from gui.panels.model import ModelCard
from gui.panels.scores import ScoresPanel
from gui.panels.training import TrainingPanel
from gui.theme import GAP
from gui.views import ViewTabs
from gui.views.display import DisplayKeeper
from gui.widgets.layout import column, frame, scroll_area
from gui.widgets.toast import Toast

HEIGHTS = [410, 200]  # of the upper and the lower view, at first
COMPACT_HEIGHT = 600  # pixels of height, below which a lesson leaves too little for two views
MIN_VIEW_WIDTH, MIN_UPPER_HEIGHT, MIN_LOWER_HEIGHT = 400, 260, 120  # below these, it is squeezed
SIDE_VIEW_HEIGHT = 220  # of the lower view, where it shares the left column with the data card


class Workspace(QWidget):
    maximized_changed = Signal(bool)

    def __init__(self, controller: SessionController) -> None:
        super().__init__()
        self._controller = controller
        self._maximized = False
        self.data, self.training = DataPanel(controller), TrainingPanel(controller)
        self.top, self.bottom = ViewTabs(controller, below=False), ViewTabs(controller, below=True)
        self.model, self.scores = ModelCard(controller), ScoresPanel(controller)
        self.network = self.model.network
        self.display = DisplayKeeper(controller, self.top, self.bottom)
        self.lesson = LessonCard(controller, self.display)
        self.lesson.scores_chosen.connect(self.scores.limit_to)
        self.lesson.presented.connect(self.scores.advice.setHidden)  # it goes wrong on purpose
        self.lesson.presented.connect(self._make_room)
        self.lesson.setup_applied.connect(self._uncover_cards)
        controller.view_requested.connect(self._uncover_view)
        controller.runs_resized.connect(self._resize_runs)
        self._left = column(self.data, self.training, None)
        left = scroll_area(frame(self._left))
        left.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        left.setMinimumWidth(theme.px(254))
        stack = column(self.model, self.scores)
        stack.setStretch(0, 1)
        right = frame(stack)
        self._sides = left, right
        self._down = _splitter(Qt.Orientation.Vertical, {self.top: 2, self.bottom: 1}, HEIGHTS)
        middle = frame(column(self.lesson, self._down))
        self._down.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._across = _splitter(
            Qt.Orientation.Horizontal,
            {left: 0, middle: 5, right: 1},
            _widths(),
        )
        layout = column(self._across)
        layout.setContentsMargins(GAP, GAP, GAP, 0)
        self.setLayout(layout)
        self.toast = Toast(self)
        # Named now: by the time that this layout is remembered, F5 has changed the scale.
        self._splitters = {f"down{theme.scale}": self._down, f"across{theme.scale}": self._across}
        for key, splitter in self._splitters.items():
            splitter.restoreState(preferences.get(key, QByteArray()))
        if controller.runs_large:
            self.bottom.show_view("runs")
            self._resize_runs()

    def maximize_upper_view(self, maximized: bool) -> None:
        """Leave the upper view alone in the window, under the lesson if there is one."""
        self._controller.enlarge_runs(False)
        self._maximized = maximized
        self.bottom.setHidden(maximized)
        self._make_room()
        self.maximized_changed.emit(maximized)

    def reset_layout(self) -> None:
        self.maximize_upper_view(False)
        self._reset_sizes()

    def _resize_runs(self) -> None:
        self._make_room()
        self.top.setHidden(self._controller.runs_large)

    def _reset_sizes(self) -> None:
        self._across.setSizes(_widths())
        self._down.setSizes(HEIGHTS)

    def _uncover_view(self, key: str) -> None:
        """A view that is asked for gets room, if its card has been dragged shut or hidden."""
        card = self.bottom if key in self.bottom.keys else self.top
        if card.isHidden():
            self.maximize_upper_view(False)
        if self._is_squeezed(card):
            self._reset_sizes()

    def _uncover_cards(self) -> None:
        """A lesson speaks of them all."""
        for _ in range(5):  # the new height of its card rises one layout at a time
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        sides = zip(self._sides, self._across.sizes()[::2], strict=True)
        shut = any(not size and not side.isHidden() for side, size in sides)
        if shut or self._is_squeezed(self.top) or self._is_squeezed(self.bottom):
            self._reset_sizes()

    def _is_squeezed(self, card: ViewTabs) -> bool:
        index = self._down.indexOf(card)
        if index < 0 or card.isHidden():  # in place of the data card, or under a maximized view
            return False
        height = MIN_LOWER_HEIGHT if card is self.bottom else MIN_UPPER_HEIGHT
        return self._down.sizes()[index] < height or self._across.sizes()[1] < MIN_VIEW_WIDTH

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt puts what was built last at the end. Here Tab finishes a card before the next."""
        cards = (
            self.data,
            self.training,
            self.lesson,
            self.top,
            self.bottom,
            self.model,
            self.scores,
        )
        controls = list(_tab_order(self.window()))
        ordered = [one for card in cards for one in controls if card.isAncestorOf(one)]
        for first, second in pairwise(ordered):
            self.setTabOrder(first, second)
        return super().focusNextPrevChild(forwards)

    def _make_room(self) -> None:
        """Under a lesson in a low window, one view takes the whole height. Runs, if it is large,
        takes the whole width too. Otherwise the lower view goes to the left, in place of the data
        card, since a lesson brings its own data. Its author finds that card further down."""
        low = self.lesson.lesson is not None and self.height() < theme.px(COMPACT_HEIGHT)
        large, writing = self._controller.runs_large, self.lesson.place.writing
        for side in self._sides:
            side.setHidden(self._maximized or (low and large and not writing))
        aside = low and not large
        self.data.setHidden(aside and not writing)
        self.bottom.setMinimumHeight(theme.px(SIDE_VIEW_HEIGHT) if aside and writing else 0)
        if aside == (self._down.indexOf(self.bottom) < 0):
            return
        self._left.removeWidget(self.data)
        if aside:
            self._left.insertWidget(1, self.bottom, 100)
        else:
            self._down.addWidget(self.bottom)
            self._down.setSizes(HEIGHTS)
        self._left.insertWidget(2 if aside else 0, self.data)

    def remember_layout(self) -> None:
        """Unless cards are out of their usual places."""
        if self._down.count() == 2 and not (self.bottom.isHidden() or self.top.isHidden()):
            for key, splitter in self._splitters.items():
                preferences.put(key, splitter.saveState())


def _widths() -> list[int]:
    """Of the three columns, at first."""
    return [theme.px(272), 948 - theme.px(272), 300]


def _tab_order(window: QWidget) -> Iterator[QWidget]:
    """The controls of a window, once round."""
    widget = window.nextInFocusChain()
    while widget and widget is not window:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            yield widget
        widget = widget.nextInFocusChain()


def _splitter(direction: Qt.Orientation, parts: dict[QWidget, int], sizes: list[int]) -> QSplitter:
    """`parts` gives each widget's share of any further room."""
    splitter = QSplitter(direction, handleWidth=GAP)
    for index, (part, stretch) in enumerate(parts.items()):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, stretch)
    splitter.setSizes(sizes)
    return splitter
