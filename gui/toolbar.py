"""The toolbar: open, train, pace, fit and export."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from engine.text import tr
from gui import theme
from gui.actions import Actions
from gui.controller import FRAME_RATE, PACES, SessionController
from gui.widgets.controls import Slider, describe
from gui.widgets.layout import ElidedLabel, frame, row


class Toolbar(QToolBar):
    def __init__(
        self,
        controller: SessionController,
        actions: Actions,
        examples: QMenu,
        lessons: QMenu,
        limits: QMenu,
    ) -> None:
        super().__init__(tr("Toolbar"))
        self._controller = controller
        self.buttons: dict[QAction, QToolButton] = {}
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.setIconSize(QSize(theme.px(18), theme.px(18)))
        self._add(actions.open)
        self.examples = self._add_menu(
            examples, "chart-line", tr("Generated data to try things on")
        )
        self.lessons = self._add_menu(lessons, "graduation-cap", tr("Short lessons, one idea each"))
        self.addSeparator()
        self._add(actions.train, "primary").setMinimumWidth(theme.px(84))
        for action in (actions.back, actions.step, actions.epoch, actions.reset, actions.restart):
            self._add(action, named=False)
        self.addSeparator()
        self.pace = Slider(
            tr("Speed"),
            tr("Up to one batch a frame, every batch is drawn. Faster, the newest state is."),
            PACES,
        )
        self.pace.setFixedWidth(theme.px(104))
        self.pace.chosen.connect(controller.set_pace)
        self._pace_name = ElidedLabel(theme.colors.muted, size=12)
        self.addWidget(frame(row(self.pace, self._pace_name)))
        auto_fit = self._add(actions.auto_fit, "soft")
        auto_fit.setMenu(limits)
        auto_fit.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        auto_fit.setProperty("split", True)
        self.addSeparator()
        for action in (actions.predict, actions.export):
            self._add(action, named=theme.scale == 1)  # large type leaves no room for the names
        controller.controls_changed.connect(self._show_pace)
        self._show_pace()

    def _add(self, action: QAction, role: str = "", *, named: bool = True) -> QToolButton:
        made = self._button(action.text().rstrip("…"), "", role)
        if not named:
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        action.setIconText("" if role == "primary" else action.text().rstrip("…"))
        made.setDefaultAction(action)
        self.buttons[action] = made
        return made

    def _add_menu(self, menu: QMenu, icon: str, hint: str) -> QToolButton:
        made = self._button(menu.title(), hint, "menu")
        made.setText(menu.title())
        made.setIcon(theme.icon(icon))
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return made

    def _button(self, name: str, hint: str, role: str) -> QToolButton:
        made = describe(QToolButton(), name, hint, role)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setIconSize(self.iconSize())
        self.addWidget(made)
        return made

    def _show_pace(self) -> None:
        pace = self._controller.pace
        self.pace.display(pace)
        names = {FRAME_RATE: tr("One batch a frame"), math.inf: tr("Flat out")}
        self._pace_name.display(names.get(pace) or tr("{count:batch|batches} a second", count=pace))
