"""The formula's side of the model card: its text, its typeset form, and its parameters."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from engine.analysis.coefficients import coefficients
from engine.analysis.surface.landscape import LossLandscape
from engine.data.dataset import Dataset
from engine.data.expressions import FormulaError, quoted
from engine.models.coefficients import Coefficients
from engine.models.curves import Curve, curves
from engine.models.fitted import FittedModel
from engine.models.formula import Formula
from engine.session import edits, formula_edits
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import UserError, tr
from gui import theme
from gui.controller import SessionController
from gui.panels.formula.equation import Equation
from gui.panels.formula.gallery import Gallery, curves_about
from gui.panels.formula.parameters import VALUE_WIDTH, ParameterBlock, ValueLine, name_width
from gui.panels.formula.solver import Solver
from gui.widgets.controls import ComboBox, LineEdit, button, describe, icon_button, tooltip
from gui.widgets.layout import ElidedLabel, column, frame, label, row, scroll_area
from gui.widgets.snapshot_widget import SnapshotWidget

LISTED_NOTES = 2
LISTED_GROUPS = 6  # of more, one is shown at a time


class FormulaPanel(SnapshotWidget):
    redraw_interval, full_speed_interval = 0.05, 0.1

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.blocks: dict[str, ParameterBlock] = {}
        self.solver = Solver(controller, self)
        self.entry, self.equation, self.gallery = FormulaEdit(), Equation(), Gallery()
        self.problem = label(role="error", wrap=True)
        self.problem.setFont(theme.font(12))
        self._typed = False  # whether the search under way is for the text in the box
        self._moves: dict[int, float] = {}  # of a drag, still to be sent
        self._wanted: object = None  # the data and the state whose errors are asked for
        self._build_tools()
        self._invitation = label(
            tr("Pick a curve, or type a formula or a word such as EC50. It is fitted at once."),
            "small",
            wrap=True,
        )
        self._fitted = frame(self._build_fitted())
        content = column(self._invitation, self.gallery, self._fitted, None)
        content.setContentsMargins(0, 0, 2, 0)
        self._area = scroll_area(frame(content))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setMinimumSize(theme.px(256), theme.px(40))
        layout = column(self.entry, self.problem, self._area, self._note, gap=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.problem.hide()
        self._connect()

    def _build_tools(self) -> None:
        self.browse = describe(
            QToolButton(), tr("Curves"), tr("Choose from the well-known curves"), "tight"
        )
        self.browse.setText(tr("Curves"))
        self.browse.setIcon(theme.icon("squares"))
        self.browse.setIconSize(QSize(theme.px(16), theme.px(16)))
        self.browse.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.browse.setCheckable(True)
        self.progress = describe(
            QProgressBar(textVisible=False), tr("Searching for the parameters")
        )
        self.progress.setFixedWidth(theme.px(84))
        self.stop = icon_button(
            "x", tr("Cancel"), self.cancel, tr("Give up the search, and keep the present model")
        )
        self._searching = frame(row(self.progress, self.stop, gap=4))
        self.tools = frame(row(self._searching, self.browse, gap=0))  # beside the card's switch
        self._searching.hide()

    def _build_fitted(self) -> QVBoxLayout:
        self.caption = label(role="small", wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.x_column = ComboBox(tr("x is"), tr("The column that x stands for"))
        self.group_column = ComboBox(
            tr("Groups"), tr("Give each value of this column a curve, with parameters of its own")
        )
        self.shown_group = ComboBox(tr("Show"), tr("The group whose parameters are listed"))
        self._choices: dict[ComboBox, QWidget] = {}  # each with its name
        for choice in (self.x_column, self.group_column, self.shown_group):
            choice.setFont(theme.font(12))
            named = row(label(choice.accessibleName(), "small"), choice, gap=4)
            named.setStretch(1, 1)
            self._choices[choice] = frame(named)
        *columns, shown = self._choices.values()
        self._blocks = column(gap=2)
        value, errors = label(tr("Value"), "small"), ElidedLabel(theme.colors.muted, size=11)
        value.setFixedWidth(theme.px(VALUE_WIDTH) - 8)
        errors.display(tr("± error, 95% interval"))
        self._titles = row(value, errors, gap=6)
        self.notes = label(wrap=True)
        self.notes.setFont(theme.font(12))
        self.refit = button(
            tr("Go to the best fit"),
            tr("Search for the best parameters again, and go on by Levenberg-Marquardt"),
            partial(self.controller.do, formula_edits.go_to_best),
        )
        self.refit.setFont(theme.font(12))
        self._note = frame(column(self.notes, row(self.refit, None), gap=4, margin=8), "note")
        self._note.hide()
        return column(
            self.equation, self.caption, row(*columns), shown, self._titles, self._blocks, gap=4
        )

    def _connect(self) -> None:
        self.entry.chosen.connect(self._type)
        self.entry.textChanged.connect(self.problem.hide)
        self.entry.textChanged.connect(self.gallery.narrow)
        self.entry.escaped.connect(self.cancel)
        self.gallery.chosen.connect(self._pick)
        self.gallery.focused.connect(lambda tile: self._area.ensureWidgetVisible(tile, 0, 0))
        self.browse.clicked.connect(self._show_gallery)
        self.shown_group.chosen.connect(self.refresh)
        self.x_column.chosen.connect(
            lambda i: self._apply(partial(formula_edits.with_x, column=i), "inputs")
        )
        self.group_column.chosen.connect(
            lambda i: self._apply(partial(formula_edits.with_groups, by=i), "inputs")
        )
        self.solver.progressed.connect(self._show_progress)
        self.solver.refused.connect(self._refuse)
        self.solver.ended.connect(self._show_anew)
        self.controller.changed.connect(self._send_moves)

    @property
    def formula(self) -> Formula | None:
        function = self.snapshot.model.function
        return function if isinstance(function, Formula) else None

    @property
    def lines(self) -> dict[str, ValueLine]:
        """By the names of `Formula.values`."""
        return {line.name: line for block in self.blocks.values() for line in block.lines}

    def cancel(self) -> None:
        self.solver.cancel()
        self._show_anew()

    # Showing

    def cache_key(self, snapshot: Snapshot) -> object:
        return super().cache_key(snapshot), self.shown_group.value, self.controller.refusals

    def prepare(self, snapshot: Snapshot) -> None:
        formula, dataset = self.formula, snapshot.dataset
        if not (self.solver.busy and self._typed):
            self.entry.display(formula.text if formula else "")
        self.entry.setPlaceholderText(_example(dataset))
        self.problem.setVisible(bool(self.entry.refusal))
        self.gallery.display(formula.curve if formula else "")
        for part in (self.entry, self.tools, self._fitted):
            part.setEnabled(snapshot.has_data)
        self._moves.clear()
        self._show_gallery()
        if formula:
            self.equation.display(formula, dataset.encoding.targets[0].title)
            self._prepare_columns(dataset, formula)
            self._prepare_blocks(snapshot, formula)
        self._wanted = None
        self._show_errors(None)

    def _prepare_columns(self, dataset: Dataset, formula: Formula) -> None:
        table, data = dataset.table, dataset.settings
        roles = *data.targets, data.sigma, data.weights
        columns = formula_edits.columns_of(dataset, formula)
        by, others = formula_edits.group_column(dataset, formula), range(len(table.columns))
        numbers = [i for i in others if i not in (*roles, by) and table.columns[i].kind == "number"]
        self.x_column.set_options((i, table.title(i)) for i in numbers)
        self.x_column.display(columns.get("x"))
        choice = formula_edits.has_free_x(formula) and len(numbers) > 1
        self._choices[self.x_column].setVisible(choice)
        groups = formula_edits.possible_groups(dataset, formula)
        self.group_column.set_options([(None, tr("None")), *((i, table.title(i)) for i in groups)])
        self.group_column.display(by)
        self._choices[self.group_column].setVisible(bool(groups))
        self.shown_group.set_options((one, one) for one in formula.groups)
        self._choices[self.shown_group].setVisible(len(formula.groups) > LISTED_GROUPS)
        words = [str(curves()[formula.curve].name)] if formula.curve in curves() else []
        words += [
            f"{one} = {title}" for one, title in formula.variables if one != title and not choice
        ]
        self.caption.setText("  ·  ".join(words))
        self.caption.setVisible(bool(words))

    def _prepare_blocks(self, snapshot: Snapshot, formula: Formula) -> None:
        names = [one.name for one in formula.unknowns]
        if curve := curves().get(formula.curve):  # which names first what it is fitted for
            names = [name for name in dict.fromkeys([*curve.example, *names]) if name in names]
        for name in set(self.blocks) - set(names):
            (block := self.blocks.pop(name)).hide()
            block.deleteLater()
        many = len(formula.groups) > LISTED_GROUPS
        groups = [self.shown_group.value] if many else list(formula.groups)
        width = name_width(formula, groups)
        self._titles.setContentsMargins(width + 14, 4, 0, 0)
        for index, name in enumerate(names):
            if name not in self.blocks:
                self.blocks[name] = block = ParameterBlock(name)
                block.changed.connect(self._change_parameter)
                block.moved.connect(self._move)
                block.released.connect(self._release)
            self._blocks.insertWidget(index, self.blocks[name])
            self.blocks[name].prepare(formula, groups, width)
        dataset, reach = snapshot.dataset, formula.unit
        if snapshot.has_data and snapshot.search is None:
            reach = (
                reach
                * LossLandscape(dataset, formula, snapshot.state.training, dataset.train).reach
            )
        for name, line in self.lines.items():
            line.reach = reach[line.place] if line.place >= 0 else abs(formula.fixed[name]) or 1.0

    def compute(self, snapshot: Snapshot) -> None:
        """Errors can take seconds, so those of one formula do not wait for another's."""
        if not (formula := self.formula):
            return
        theta, loss = snapshot.model.theta, snapshot.state.training.loss
        values = formula.values(snapshot.model.theta64)
        for name, line in self.lines.items():
            line.display(values[name])
        wanted = snapshot.dataset, snapshot.state
        if snapshot.busy:
            self._wanted = None
            self._show_errors(None)
        elif not snapshot.has_data:
            if self._wanted is not snapshot.dataset:
                self._wanted = snapshot.dataset
                self.controller.ask(_saved_errors, self._take_errors)
        elif wanted != self._wanted:
            self._wanted = wanted
            self.controller.background.run(
                (id(self), formula),
                lambda: (wanted, coefficients(snapshot.dataset, formula, theta, loss)),
                self._take_errors,
            )

    def _take_errors(self, answer: tuple[object, Coefficients | None]) -> None:
        wanted, found = answer
        if wanted == self._wanted:
            self._show_errors(found)

    def _show_errors(self, found: Coefficients | None) -> None:
        by_name = {one.name: one for one in found.parameters} if found else {}
        for name, line in self.lines.items():
            line.display_errors(by_name.get(name))
        notes = [str(note) for note in found.notes()] if found else []
        away = bool(found and found.obstacle in ("minimum", "local"))
        if found and found.obstacle == "minimum":
            notes = [tr("This is not the best fit, so there are no errors yet. Train to descend.")]
        elif away:
            notes = [tr("This is a local minimum: other values fit better.")]
        self.notes.setText("\n".join(notes[:LISTED_NOTES] + ["…"] * (len(notes) > LISTED_NOTES)))
        self.notes.setToolTip(tooltip("\n".join(notes[:40])))
        self.refit.setVisible(away)
        self._note.setVisible(bool(notes) and self.gallery.isHidden())

    def _show_gallery(self) -> None:
        formula = self.formula
        browsing = self.browse.isChecked() or not formula
        if browsing == self.gallery.isHidden():
            self._area.verticalScrollBar().setValue(0)
        self._invitation.setVisible(not formula)
        self.browse.setVisible(bool(formula) and self._searching.isHidden())
        self._fitted.setVisible(not browsing)
        self.gallery.setVisible(browsing)
        self._note.setVisible(bool(self.notes.text()) and not browsing)

    def _show_progress(self, share: float | None) -> None:
        self.progress.setValue(round(100 * (share or 0)))
        self._searching.setVisible(share is not None)
        self._show_gallery()

    def _show_anew(self) -> None:
        """Controls that the user has set go back to what the model has."""
        if not (self.solver.busy or self.entry.isModified()):
            self.entry.revert()
            self.entry.home(False)
            self.browse.setChecked(False)
            self._key = None
            self.refresh()

    # The user's moves

    def _apply(self, change: formula_edits.Change, *asked: str, afresh: bool = False) -> None:
        self._typed &= self.solver.busy
        self.problem.hide()
        self.solver.apply(change, *asked, afresh=afresh)

    def _type(self, text: str) -> None:
        if found := curves_about(text):
            self._pick(found[0])
        elif text:
            self._apply(partial(formula_edits.with_source, source=text), afresh=True)
            self._typed = True
        else:
            self.cancel()

    def _pick(self, curve: Curve) -> None:
        self.entry.setModified(False)
        self._apply(partial(formula_edits.with_source, source=curve), afresh=True)
        self._typed = False

    def _change_parameter(self, name: str, changes: dict[str, Any]) -> None:
        self._apply(partial(formula_edits.with_parameter, name=name, **changes))

    def _refuse(self, error: UserError) -> None:
        if self._typed:
            self.entry.point_at(error)
        self._key = None
        self.refresh()
        words = error.problem if self._typed and isinstance(error, FormulaError) else error
        self.problem.setText(str(words))
        self.problem.show()

    def _move(self, place: int, value: float) -> None:
        self._moves[place] = value
        if self.controller.training:
            self.controller.set_training(False)
        self._send_moves()

    def _release(self) -> None:
        self._send_moves(last=True)
        self.controller.do(Session.end_gesture)

    def _send_moves(self, _: object = None, *, last: bool = False) -> None:
        """One command is under way at a time. Of the moves that come meanwhile, the last wins."""
        if self._moves and self.formula and (last or self.controller.settled):
            moves, self._moves = self._moves, {}
            self.controller.do(edits.change_parameters, self.formula, moves)


class FormulaEdit(LineEdit):
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(
            tr("Formula to fit"),
            tr(
                "Type a formula, and press Enter. Names of columns are its inputs, and x is the "
                "one input; all other names are parameters. No starting values are needed."
            ),
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def point_at(self, error: UserError) -> None:
        """Keep the text, with the place of the fault selected."""
        self.refuse(error)
        if self.refusal and isinstance(error, FormulaError):
            text = self.text()
            indent = len(text) - len(text.lstrip())
            # Qt counts in UTF-16.
            start, end = (len(text[: indent + i].encode("utf-16-le")) // 2 for i in error.span)
            self.setFocus()
            self.setSelection(start, end - start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()


def _saved_errors(session: Session) -> tuple[Dataset, Coefficients | None]:
    """Of a model that is open without its data."""
    model = session.document()
    return session.dataset, model.summary.coefficients if isinstance(model, FittedModel) else None


def _example(dataset: Dataset) -> str:
    names = (one.title for one in dataset.encoding.inputs if not (one.categories or one.lag))
    name = quoted(next(names, "x"))
    return f"a*exp(-k*{name if len(name) < 12 else 'x'}) + c"
