"""Everything that a menu, the toolbar or a key can do."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from engine.session import data_edits, edits, scoring
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import preferences, theme
from gui.controller import PACES, SessionController
from gui.dialogs.pictures import PictureMenu
from gui.files import Files
from gui.panels.model import ModelCard
from gui.views import ViewTabs
from gui.widgets.controls import tooltip

AUTO_FIT = {"seconds": 10, "max_parameters": 0, "kind": "any"}  # its preferences, at first


class Actions(QObject):
    def __init__(self, owner: QWidget, controller: SessionController, files: Files) -> None:
        super().__init__(owner)
        self._owner, self._controller, self._files = owner, controller, files
        self._shown: object = None
        self._add_file_actions(files)
        self._add_training_actions()
        self._add_picture_menus()
        self._bare = {one: one.shortcut() for one in (self.train, self.step, self.epoch, self.back)}
        controller.changed.connect(self._on_snapshot)
        controller.controls_changed.connect(self._on_snapshot)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._share_keys)
        self._on_snapshot()

    def add(
        self, text: str, run: Callable[[], object], keys: str = "", icon: str = "", hint: str = ""
    ) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: run())
        action.setShortcut(QKeySequence(keys))
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tooltip(f"{hint or text.rstrip('…')} ({key})" if key else hint or text))
        if icon:
            action.setIcon(theme.icon(icon))
            action.setIconVisibleInMenu(False)
        self._owner.addAction(action)
        return action

    def dialog(self, location: str) -> Callable[[], None]:
        """Opens module:class of gui.dialogs, which is imported only then."""

        def show() -> None:
            kind = resolve_name(f"gui.dialogs.{location}")
            kind(self._owner.window(), self._controller).open()

        return show

    def _add_file_actions(self, files: Files) -> None:
        add, do = self.add, self._controller.do
        self.open = add(
            tr("Open…"),
            files.choose,
            "Ctrl+O",
            "folder-open",
            tr("Open data, a model or a project"),
        )
        self.paste = add(tr("Paste cells as data"), files.paste, "Ctrl+V")
        self.review = add(tr("Import options…"), files.review, "Ctrl+I")
        self.save = add(tr("Save project"), files.saving.save, "Ctrl+S")
        self.save_as = add(
            tr("Save project as…"), partial(files.saving.save, rename=True), "Ctrl+Shift+S"
        )
        self.predict = add(
            tr("Predict…"),
            self.dialog("predict:PredictDialog"),
            "Ctrl+P",
            "target",
            tr("Use the function on another file, or on a typed row"),
        )
        self.export = add(
            tr("Export…"),
            self.dialog("export:ExportDialog"),
            "Ctrl+E",
            "export",
            tr("Take the function away as parameters, code, a workbook or a report"),
        )
        self.quit = add(tr("Quit"), self._owner.window().close, "Ctrl+Q")
        self.undo = add(tr("Undo"), partial(do, Session.undo), "Ctrl+Z")
        self.redo = add(tr("Redo"), partial(do, Session.redo), "Ctrl+Shift+Z")
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.bring_back = add(tr("Bring back all rows"), partial(do, data_edits.bring_back_rows))

    def _add_picture_menus(self) -> None:
        owner, controller = self._owner, self._controller
        upper, lower = sorted(owner.findChildren(ViewTabs), key=lambda view_tabs: view_tabs.below)
        (model,) = owner.findChildren(ModelCard)
        self.pictures = [
            PictureMenu(owner, controller, tr("Upper view"), upper.picture_source),
            PictureMenu(owner, controller, tr("Lower view"), lower.picture_source),
            PictureMenu(owner, controller, tr("Network diagram"), model.picture_source),
        ]
        upper.camera.setMenu(self.pictures[0])
        lower.camera.setMenu(self.pictures[1])

    def _add_training_actions(self) -> None:
        add, do = self.add, self._controller.do
        self.train = add(tr("Train"), self._toggle, "Space", hint=tr("Train, or pause"))
        self.train.setIconVisibleInMenu(False)
        self.train.setAutoRepeat(False)
        self.back = add(tr("One batch back"), partial(do, Session.step_back), "Left", "skip-back")
        self.step = add(
            tr("One batch"),
            partial(do, Session.step),
            "Right",
            "skip-forward",
            tr("Make one update, from the ringed rows"),
        )
        self.epoch = add(
            tr("One epoch"),
            partial(do, Session.step, epoch=True),
            "Shift+Right",
            "fast-forward",
            tr("Go on to the end of this pass over the training rows"),
        )
        self.reset = add(
            tr("Reset"),
            partial(do, edits.reset),
            "Ctrl+R",
            "arrow-counter-clockwise",
            tr("Go back to the same random start"),
        )
        self.restart = add(
            tr("New random start"),
            partial(do, edits.reset, new_seed=True),
            "Ctrl+Shift+R",
            "shuffle",
        )
        self.slower = add(tr("Slower"), partial(self._change_pace, -1), "Ctrl+Down")
        self.faster = add(tr("Faster"), partial(self._change_pace, 1), "Ctrl+Up")
        self.auto_fit = add(
            tr("Auto fit"),
            self._auto_fit,
            "Ctrl+F",
            hint=tr("Let FitScope find the model. The arrow sets its time, size and kind"),
        )
        self.auto_fit.setIcon(theme.icon("magic-wand", theme.colors.accent))
        self.auto_fit.setIconVisibleInMenu(False)
        self.cross_validate = add(
            tr("Cross-validate"),
            partial(self._controller.cross_validation_requested.emit, 0),
            "Ctrl+K",
            hint=str(scoring.CROSS_VALIDATE),
        )
        self.sweep = add(tr("Sweep…"), self._controller.show_sweep, "Ctrl+J")
        self.refit = add(
            tr("Refit on all rows"),
            partial(do, scoring.refit_on_all_rows),
            "Ctrl+L",
            hint=str(scoring.REFIT),
        )

    def _toggle(self) -> None:
        controller = self._controller
        controller.set_training(not (controller.training or controller.snapshot.exploring))

    def _auto_fit(self) -> None:
        if self._controller.snapshot.search is None:
            seconds, most, kind = (preferences.get(*one) for one in AUTO_FIT.items())
            self._controller.do(Session.auto_fit, seconds, kind, most or None)
        else:
            self._controller.set_training(False)

    def _change_pace(self, step: int) -> None:
        index = PACES.index(self._controller.pace) + step
        self._controller.set_pace(PACES[min(max(index, 0), len(PACES) - 1)])

    def _on_snapshot(self, _: Snapshot | None = None) -> None:
        snapshot, training = self._controller.snapshot, self._controller.training
        searching, rewindable = snapshot.exploring, snapshot.state.update > 0
        history = snapshot.undo, snapshot.redo, snapshot.estimate, snapshot.trained
        shown = training, searching, rewindable, snapshot.dataset, history
        if shown == self._shown:
            return
        self._shown = shown
        self.train.setText(tr("Stop") if searching else tr("Pause") if training else tr("Train"))
        icon = "stop-fill" if searching else "pause-fill" if training else "play-fill"
        self.train.setIcon(theme.icon(icon, "white"))
        needing_data = self.train, self.step, self.epoch, self.reset, self.restart, self.auto_fit
        for action in (*needing_data, self.sweep, self.save, self.save_as):
            action.setEnabled(snapshot.has_data)
        self.cross_validate.setEnabled(snapshot.can_cross_validate)
        self.refit.setEnabled(snapshot.can_refit)
        self.back.setEnabled(rewindable)
        self.review.setEnabled(self._files.can_review)
        self.bring_back.setEnabled(
            bool(snapshot.settings.data.excluded + snapshot.settings.data.outliers)
        )
        self.undo.setEnabled(snapshot.undo is not None)
        self.redo.setEnabled(snapshot.redo is not None)
        self.undo.setText(tr("Undo: {step}", step=snapshot.undo) if snapshot.undo else tr("Undo"))
        self.redo.setText(tr("Redo: {step}", step=snapshot.redo) if snapshot.redo else tr("Redo"))

    def _share_keys(self, _: QWidget | None, focused: QWidget | None) -> None:
        """A control that was reached with Tab keeps Space and the arrows for itself."""
        taken = focused is not None and focused.focusPolicy() == Qt.FocusPolicy.TabFocus
        for action, keys in self._bare.items():
            action.setShortcut(QKeySequence() if taken else keys)
