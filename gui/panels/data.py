"""The data card: what to predict, from what, and which rows to hold out."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt

from engine.data.roles import time_column
from engine.data.table import moment, spell
from engine.session import data_edits
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link
from gui.panels.example import ExampleControls
from gui.panels.inputs import InputList
from gui.widgets.controls import Check, Choice, Entry, Number
from gui.widgets.layout import Fold, Form, Readout, card, column, heading, label
from gui.widgets.live import Live


class DataPanel(Live):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.name = Readout(size=15, bold=True)
        self.summary = label(role="small", wrap=True)
        self.example = ExampleControls(link)
        self.target = Choice(tr("Predict"), tr("The column that the function should give"))
        self.inputs = InputList(link)
        self.validation = Number(
            tr("Hold out"),
            tr("Rows kept out of training, to show how the function does on data it has not seen"),
            percent=True,
        )
        self._build_more()
        self._form = Form(self.target, self.inputs, self.lags, self.validation)
        self._notes = label(role="small", wrap=True)
        self._notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notes = Fold("", tr("What was skipped, assumed or left out"), column(self._notes))
        self.more = Fold(tr("More"), tr("Series, classes, the split and scaling"), self._more)
        title = column(heading(tr("Data")), self.name, self.summary, gap=0)
        folds = column(self.notes, self.more, gap=0)
        self.setLayout(column(card(title, self.example, self._form, folds)))
        self.target.chosen.connect(lambda targets: link.do(data_edits.choose_targets, targets))
        self._series = False
        self.more.handle.toggled.connect(self._show_lags)
        self.validation.chosen.connect(self.link.setter(data_edits.change_data, "validation"))

    def _build_more(self) -> None:
        self.task = Choice(
            tr("As"),
            tr("Regression gives a number; classification gives one of some classes"),
            [("regression", tr("A number")), ("classification", tr("A class"))],
        )
        self.lags = Number(
            tr("Previous rows"),
            tr("For a series: predict each row from so many rows before it, in order of date"),
            whole=True,
            zero=tr("none"),
        )
        self.split = Choice(tr("Held out"), tr("Hold out what the model will meet in use"))
        self.group = Choice(tr("Groups of"), tr("Rows with the same value here stay on one side"))
        self.after = _Date(tr("After"), tr("Rows later than this date are held out"))
        self.scale = Check(
            tr("Scale the data"),
            tr(
                "Train on columns of mean 0 and spread 1, which is much easier. Switch it off to "
                "check a step by hand. Results are in the data's own units either way."
            ),
        )
        self._more = Form(self.task, self.split, self.group, self.after, self.scale)
        self.lags.chosen.connect(lambda lags: self.link.do(data_edits.choose_lags, lags))
        self.split.chosen.connect(lambda split: self.link.do(_choose_split, split))
        for name in ("task", "group", "after", "scale"):
            getattr(self, name).chosen.connect(self.link.setter(data_edits.change_data, name))

    def _show_lags(self) -> None:
        """For a table without dates, it is one of the things under More."""
        self._form.setRowVisible(self.lags, self._series or self.more.handle.isChecked())

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset, self.link.refusals

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        table, settings = dataset.table, dataset.settings
        self.name.display(snapshot.source.title, str(table.path or snapshot.source.title))
        self.summary.setText(_summary(snapshot))
        self.example.display(snapshot.source.recipe)
        usable = [i for i, c in enumerate(table.columns) if c.kind not in ("empty", "text")]
        choices: list[tuple[int, ...]] = [(i,) for i in usable if table.columns[i].kind != "date"]
        if settings.targets not in choices:
            choices.append(settings.targets)
        self.target.offer((one, ", ".join(map(table.title, one))) for one in choices)
        self.target.display(settings.targets)
        self.inputs.display(dataset)
        self.validation.display(settings.validation)
        splits = {"random": tr("Random rows")} if not settings.lags else {}
        splits |= {"last": tr("The last rows"), "group": tr("Whole groups")}
        dated = snapshot.has_data and time_column(table) is not None
        if dated:
            splits["after"] = tr("After a date")
        self.split.offer(splits.items())
        self.group.offer((i, table.title(i)) for i in range(len(table.columns)))
        for name in ("task", "lags", "split", "group", "after", "scale"):
            getattr(self, name).display(getattr(settings, name))
        self._more.setRowVisible(self.group, settings.split == "group")
        self._more.setRowVisible(self.after, settings.split == "after")
        self._series = dated or bool(settings.lags)
        self._show_lags()
        self.validation.setEnabled(settings.split != "after" and snapshot.has_data)
        for control in (self.target, self.inputs, self.lags, self.more):
            control.setEnabled(snapshot.has_data)
        notes = [*table.notes, *dataset.notes]
        self._notes.setText("\n".join(f"• {note}" for note in notes[:60]))
        self.notes.retitle(tr("{count:note|notes}", count=len(notes)))
        self.notes.setVisible(bool(notes))


class _Date(Entry):
    def spell(self, value: float | None) -> str:
        return "" if value is None else spell(value, "date")

    def parse(self, text: str) -> float:
        return moment(text)


def _summary(snapshot: Snapshot) -> str:
    dataset = snapshot.dataset
    if not snapshot.has_data:
        return tr("A model without its data. Open a file with its columns to train it further.")
    if not len(dataset.held):
        return tr("{rows:row|rows}, none held out", rows=len(dataset.train))
    return tr(
        "{train:,} rows train, {held:,} held out", train=len(dataset.train), held=len(dataset.held)
    )


def _choose_split(session: Session, split: str) -> None:
    """With a first guess at the group or the date, which the user can then change."""
    table, settings = session.source.table, session.dataset.settings
    if split == "group" and settings.group is None:
        others = [i for i in range(len(table.columns)) if i not in settings.targets]
        labelled = [i for i in others if len(table.columns[i].labels) > 1]
        settings = replace(settings, group=(labelled or others or [0])[0])
    if split == "after" and settings.after is None:
        dates = table.columns[time_column(table) or 0].values
        settings = replace(settings, after=float(np.nanquantile(dates, 0.8, method="lower")))
    data_edits.change_data(session, split=split, group=settings.group, after=settings.after)
