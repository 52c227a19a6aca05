"""The menu bar."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

import resources
from engine.data.examples import EXAMPLES
from engine.session.lessons import lesson_titles
from engine.storage.recovery import Recovery
from engine.text import tr
from gui import preferences
from gui.actions import AUTO_FIT, Actions
from gui.controller import SessionController
from gui.files import Files
from gui.panels.lesson import heading_of
from gui.views import VIEWS
from gui.widgets.controls import escape_mnemonics, tooltip

LISTED_COPIES = 10


class MenuBar(QMenuBar):
    appearance_changed = Signal()  # the theme, the language or the size of type
    maximized = Signal(bool)  # whether the upper view is to fill the window
    layout_reset = Signal()
    lesson_chosen = Signal(int)  # a built-in one
    own_lesson_chosen = Signal()  # the open project's
    writing_chosen = Signal()

    def __init__(
        self, controller: SessionController, actions: Actions, files: Files, recovery: Recovery
    ) -> None:
        super().__init__()
        self._controller, self._actions, self._files, self._recovery = (
            controller,
            actions,
            files,
            recovery,
        )
        self.examples = QMenu(tr("Examples"), self)
        for key, example in EXAMPLES.items():
            self.examples.addAction(str(example.name), partial(files.open_example, key))
        self.examples.addSeparator()
        self.examples.addAction(tr("Draw points…"), files.draw)
        self.lessons = self._lazy(tr("Lessons"), self._fill_lessons)
        self.recent = self._lazy(tr("Open recent"), self._fill_recent)
        self.unsaved = self._lazy(tr("Recover unsaved work"), self._fill_unsaved)
        self.pictures = QMenu(tr("Picture"), self)
        self.pictures.addActions([menu.menuAction() for menu in actions.pictures])
        a = actions
        self.file = self._menu(
            tr("&File"),
            [a.open, self.recent, self.examples, a.review],
            [a.save, a.save_as, self.unsaved],
            [a.predict, a.export, self.pictures],
            [a.quit],
        )
        self._menu(tr("&Edit"), [a.undo, a.redo], [a.paste, a.bring_back])
        self.auto_fit = self._auto_fit_menu()
        self.train = self._menu(
            tr("&Train"),
            [a.train, a.step, a.epoch, a.back],
            [a.reset, a.restart],
            [a.slower, a.faster],
            [a.auto_fit, self.auto_fit],
            [a.sweep, a.cross_validate, a.refit],
        )
        self._add_view_menu()
        self.learn = self._lazy(tr("&Learn"), self._fill_lessons)
        self.addMenu(self.learn)
        self._menu(tr("&Help"), [a.add(tr("Keys and about"), a.dialog("about:AboutDialog"), "F1")])

    def _auto_fit_menu(self) -> QMenu:
        """Each entry names its present choice, so that one look tells all three."""
        menu = QMenu(tr("Auto fit's limits"), self, toolTipsVisible=True)
        times = {n: tr("{count:second|seconds}", count=n) for n in (2, 10, 30, 120, 600)}
        sizes = {n: tr("At most {n:,} parameters", n=n) for n in (10, 50, 200, 500, 2000, 10_000)}
        kinds = {
            "any": tr("Network or formula"),
            "network": tr("Network only"),
            "formula": tr("Formula only"),
        }

        def add(key: str, title: str, hint: str, names: Mapping[Any, str]) -> None:
            def retitle() -> None:
                name = names.get(preferences.get(key, AUTO_FIT[key]), "")
                choices.setTitle(tr("{setting}: {value}", setting=title, value=name))

            choices = self._choices(title, key, names, AUTO_FIT[key])
            menu.addMenu(choices).setToolTip(tooltip(hint))
            menu.aboutToShow.connect(retitle)

        add("seconds", tr("Time"), tr("More time tries more models, and larger ones"), times)
        small = tr("A small model is easier to read, and fits into firmware or a spreadsheet")
        add("max_parameters", tr("Size"), small, {0: tr("No limit"), **sizes})
        add("kind", tr("Kind"), tr("Given both, it prefers a formula that is as good"), kinds)
        return menu

    def _add_view_menu(self) -> None:
        views = [
            self._actions.add(
                str(tab.name), partial(self._controller.view_requested.emit, key), f"Ctrl+{n}"
            )
            for n, (key, tab) in enumerate(VIEWS.items(), 1)
        ]
        system = {"": tr("As the system")}
        themes = system | {"light": tr("Light"), "dark": tr("Dark")}
        appearance_menus = [
            self._choices(tr("Theme"), "theme", themes, ""),
            self._choices(tr("Language"), "language", system | resources.LANGUAGES, ""),
        ]
        for menu in appearance_menus:
            menu.triggered.connect(self.appearance_changed)
        presenting = preferences.get("presentation", False)
        present = self._actions.add(
            tr("Presentation mode"), partial(preferences.put, "presentation", not presenting), "F5"
        )
        present.setCheckable(True)
        present.setChecked(presenting)
        present.triggered.connect(self.appearance_changed)
        self.maximize: QAction = self._actions.add(
            tr("Upper view alone"), lambda: self.maximized.emit(self.maximize.isChecked()), "F4"
        )
        self.maximize.setCheckable(True)
        controller = self._controller
        large = self._actions.add(
            tr("Runs in the large view"),
            lambda: controller.enlarge_runs(not controller.runs_large),
            "F3",
        )
        reset = self._actions.add(tr("Reset the layout"), self.layout_reset.emit, "Ctrl+0")
        self._menu(tr("&View"), views, [self.maximize, large, present, reset], appearance_menus)

    def _menu(self, title: str, *groups: Sequence[QAction | QMenu]) -> QMenu:
        menu = self.addMenu(title)
        for group in groups:
            menu.addSeparator()
            menu.addActions([one.menuAction() if isinstance(one, QMenu) else one for one in group])
        return menu

    def _choices(self, title: str, key: str, names: Mapping[Any, str], default: Any) -> QMenu:
        """A menu that sets one preference."""
        menu = QMenu(title, self)
        group, current = QActionGroup(menu), preferences.get(key, default)
        for value, name in names.items():
            action = group.addAction(menu.addAction(name, partial(preferences.put, key, value)))
            action.setCheckable(True)
            action.setChecked(value == current)
        return menu

    def _lazy(self, title: str, fill: Callable[[QMenu], None]) -> QMenu:
        menu = QMenu(title, self)

        def refill() -> None:
            menu.clear()
            fill(menu)
            if menu.isEmpty():
                menu.addAction(tr("Nothing yet")).setEnabled(False)

        menu.addSeparator()  # macOS hides a menu that is empty
        menu.aboutToShow.connect(refill)
        return menu

    def _fill_lessons(self, menu: QMenu) -> None:
        for number, title in lesson_titles(resources.LESSONS).items():
            start = partial(self.lesson_chosen.emit, number)
            menu.addAction(escape_mnemonics(heading_of(title, number)), start)
        menu.addSeparator()
        snapshot = self._controller.snapshot
        if (own := snapshot.lesson) and (snapshot.location.path or not own.number):
            words = tr("This project: {title}", title=heading_of(own.title))
            menu.addAction(escape_mnemonics(words), self.own_lesson_chosen.emit)
        words = tr("Edit the lesson") if own else tr("Write a lesson")
        menu.addAction(words, self.writing_chosen.emit).setEnabled(snapshot.has_data)

    def _fill_recent(self, menu: QMenu) -> None:
        for path in preferences.recent_files():
            menu.addAction(
                escape_mnemonics(f"{path.name}  –  {path.parent.name}"),
                partial(self._files.open, path),
            )

    def _fill_unsaved(self, menu: QMenu) -> None:
        from gui.dialogs.recovery import time_of

        copies = self._recovery.copies()
        for copy in sorted(copies, key=lambda copy: copy.generated)[:LISTED_COPIES]:
            text = escape_mnemonics(f"{copy.title}  –  {time_of(copy)}")
            menu.addAction(text, partial(self._files.recover, copy))
        if copies:
            menu.addSeparator()
            menu.addAction(tr("All unsaved work…"), self._files.review_unsaved)
