"""Forecasting a series: finding a model for it, and showing the steps to come."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.api import fit_forecaster
from engine.data.dataset import Dataset
from engine.data.encoding import Variable
from engine.data.reading import read_cell
from engine.data.roles import why_unused
from engine.data.series import WEEK, Past
from engine.data.table import DAY, Column
from engine.data.timeline import find_timeline, known_beforehand, usual_steps
from engine.export.predictions import write_csv
from engine.models.fitted import FittedModel
from engine.models.forecast import Forecast, Given, forecast
from engine.session.session import Session
from engine.text import Message, UserError, tr
from engine.training.warm_start import warm_start
from gui import theme
from gui.dialogs.base import Dialog, file_stem
from gui.dialogs.file_dialogs import ask_to_save
from gui.dialogs.progress import run_with_progress
from gui.plotting.axis import axis_title
from gui.plotting.forecast import ForecastMarks, SeriesComboBox, fit_heights, set_time_axis
from gui.plotting.items import LineItem
from gui.plotting.legend import Legend, LegendEntry
from gui.plotting.plot import Plot
from gui.widgets.controls import ComboBox, NumberEdit, button
from gui.widgets.layout import card, column, frame, heading, label, row, scroll_area, stacked
from gui.widgets.tables import ColumnsModel, ColumnsTable

Index = QModelIndex | QPersistentModelIndex
HORIZONS = 3  # of the past, that the plot shows before the forecast


class ForecastPage(QWidget):
    found = Signal(object)  # the FittedModel that has become the project's

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self._dialog, self._controller = dialog, dialog.controller
        self._fitted: FittedModel | None = None
        self._suggested = False
        self._given: Given = {}
        self._asked = 0  # counts the forecasts asked for, of which only the last is shown
        self._count = 0
        self.forecast: Forecast | None = None
        self.steps = NumberEdit(tr("Steps ahead"), tr("How many rows to forecast"), whole=True)
        self.time = ComboBox(tr("Time"), tr("The column that puts the rows in order"))
        self.series = ComboBox(
            tr("Series"), tr("The column that tells several series in one table apart")
        )
        self.known = ComboBox(
            tr("Known beforehand"),
            tr("A column whose future values you can give, such as the kind of day"),
        )
        hint = tr(
            "Find the model that would have forecast the past best, and make it the project's"
        )
        self.find_model = button(tr("Forecast"), hint, self._find, "primary")
        self.save = button(
            tr("Save forecast…"), tr("Write this table as a CSV file"), self._save, "primary"
        )
        self.steps.chosen.connect(self._set_count)
        self.notes = label(role="small", wrap=True)
        controls = self.steps, self.time, self.series, self.known
        names = [label(one.accessibleName(), "muted") for one in controls]
        fields = (column(name, one, gap=4) for name, one in zip(names, controls, strict=True))
        self.horizon = names[0]
        self.time.chosen.connect(lambda: self.horizon.setText(tr("Steps ahead")))
        notes = scroll_area(frame(column(self.notes, None)))
        self._form = card(heading(tr("Forecast")), *fields, self.find_model, notes)
        self._form.setFixedWidth(theme.px(250))
        self._title, self._about = label(role="title"), label(role="muted", wrap=True)
        self._about.setAlignment(Qt.AlignmentFlag.AlignCenter)
        start = card(None, row(None, self._title, None), self._about, None)
        self.chart, self.cells = ForecastChart(), ColumnsTable(tr("The forecast"), _ForecastCells())
        self.cells.table_model.edited.connect(self._give)  # type: ignore[attr-defined]
        result = card(self.chart, self.cells)
        self.cells.setFixedHeight(theme.px(176))
        self._results = stacked(start, result)
        self.setLayout(row(self._form, self._results, gap=12))
        self._form.setEnabled(False)
        self.save.setEnabled(False)

    def begin(self, fitted: FittedModel) -> None:
        self._fitted, self._given = fitted, {}
        if self.isVisible():
            self._open()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._suggested:
            self._open()

    def _open(self) -> None:
        if not (fitted := self._fitted):
            return
        dataset, encoding = fitted.dataset, fitted.model.encoding
        self._title.setText(tr("What comes next in {name}?", name=encoding.targets[0].title))
        if not (dataset and len(dataset.train)):
            self._about.setText(
                tr("A forecast goes on from the data. Open the model's data first.")
            )
        elif encoding.classes and not encoding.lags:
            self._about.setText(tr("Choose a column of numbers to predict, to forecast it."))
        elif self._suggested:
            self._forecast()
        else:
            self._suggested = True
            self._about.setText(
                tr(
                    "Press Forecast. FitScope tries models on the series' own past, and chooses "
                    "the lags, the season and the scale that would have forecast it best."
                )
            )
            job = partial(_suggestions, dataset)
            self._controller.background.run(id(self), job, self._suggest, self._dialog.show_error)

    def _suggest(self, answer: tuple[Dataset, Past, tuple[int, ...]]) -> None:
        dataset, past, self._usual_known = answer
        table, settings = dataset.table, dataset.settings
        others = [(i, table.title(i)) for i in range(len(table.columns))]
        others = [(i, name) for i, name in others if i not in settings.targets]
        times = [past.time, *(one for _, one in past.timeline.parts)]
        names = [
            ", ".join(one.title for one in filter(None, v)) for v in (times, past.timeline.series)
        ]
        timed = [one for one in others if table.columns[one[0]].kind in ("number", "date")]
        self.time.set_options([(None, names[0] or tr("The order of the rows")), *timed])
        self.series.set_options([(None, names[1] or tr("Only one")), *others])
        usual = ", ".join(map(table.title, self._usual_known)) or tr("Nothing")
        useful = [((i,), name) for i, name in others if not why_unused(table.columns[i])]
        none = [((), tr("Nothing"))] if self._usual_known else []
        self.known.set_options([(self._usual_known, usual), *none, *useful])
        self.time.display(settings.time)
        self.series.display(settings.series)
        self.horizon.setText(_horizon(past) if settings.time is None else tr("Steps ahead"))
        self._form.setEnabled(True)
        self.find_model.setVisible(not dataset.encoding.classes)
        self._set_count(settings.steps or usual_steps(past))

    def _set_count(self, count: int) -> None:
        self._count = count
        self.steps.display(count)
        self._forecast()

    # The model

    def _find(self) -> None:
        if self._fitted and (dataset := self._fitted.dataset):
            self._dialog.show_error(None)
            settings = replace(dataset.settings, time=self.time.value, series=self.series.value)
            job = partial(fit_forecaster, dataset.table, settings, self._count, self.known.value)
            run_with_progress(
                self,
                self._controller,
                tr("Backtesting"),
                lambda progress: job(progress=progress),
                self._adopt,
                self._dialog.show_error,
            )

    def _adopt(self, fitted: FittedModel) -> None:
        self._controller.ask(partial(_use_model, fitted), lambda _: self.found.emit(fitted))

    # The forecast

    def _forecast(self) -> None:
        fitted = self._fitted
        if fitted and fitted.dataset and fitted.model.encoding.lags:
            if not (fitted.summary.updates or fitted.summary.start.source != "seed"):
                return
            self._asked = asked = self._asked + 1
            job = partial(forecast, fitted, fitted.dataset.table, self._count, dict(self._given))
            self.save.setEnabled(False)
            self._controller.background.run(
                id(self), lambda: (asked, job()), self._show, self._dialog.show_error
            )

    def _show(self, answer: tuple[int, Forecast]) -> None:
        asked, result = answer
        if asked != self._asked or not self._fitted:
            return
        self.forecast = result
        self._dialog.show_error(None)
        self._results.setCurrentIndex(1)
        self.horizon.setText(_horizon(result.past))
        self.chart.display(result)
        columns, given = _for_reading(result), result.input_columns
        cells: Any = self.cells.table_model
        cells.editable = dict(enumerate(given, len(columns)))
        first = result.steps[np.searchsorted(result.steps, result.past.start[result.steps])]
        scrolled = self.cells.verticalScrollBar().value()
        self.cells.display([*columns, *given.values()], result.steps - first + 1)
        self.cells.verticalScrollBar().setValue(scrolled)
        notes: list[object] = [self._fitted.verdict, *result.notes]
        notes += [tr("Double-click a value in the table to change it.")] if given else []
        self.notes.setText("\n\n".join(map(str, filter(None, notes))))
        self.find_model.setText(tr("Find the best model"))
        self.find_model.setProperty("role", "soft")
        self.find_model.style().polish(self.find_model)
        self.save.setEnabled(True)

    def _give(self, variable: Variable, row: int, text: str) -> None:
        try:
            value = read_cell(text.strip(), variable)
            if np.isnan(value) and text.strip():
                raise UserError(
                    "“{text}” is not one of the values of “{name}”.", text=text, name=variable.name
                )
        except UserError as error:
            self._dialog.show_error(error)
            return
        if result := self.forecast:
            step, past = result.steps[row], result.past
            series = int(past.starts.searchsorted(step, "right")) - 1
            self._given[variable, series, int(step - past.start[step])] = value
            self._forecast()

    def _save(self) -> None:
        name = f"{file_stem(self._controller.snapshot)}_forecast.csv"
        path = ask_to_save(self, tr("Save the forecast"), name, tr("CSV file"), [".txt"])
        if path and self._fitted and (result := self.forecast):
            job = partial(write_csv, result.columns, path, self._fitted, result.past.table)
            self._dialog.write(path, job)


def _suggestions(dataset: Dataset) -> tuple[Dataset, Past, tuple[int, ...]]:
    """The series as it would be recognised, and the columns that are known beforehand."""
    settings = replace(dataset.settings, lags=1, time=None, series=None)
    past = Past(dataset.table, *find_timeline(dataset.table, settings))
    return dataset, past, settings.known or known_beforehand(dataset.table, settings)


def _horizon(past: Past) -> str:
    """What the steps are, where the calendar has a word for them."""
    timeline, names = past.timeline, {}
    if timeline.months:
        names = {1.0: tr("Months ahead"), 3: tr("Quarters ahead"), 12: tr("Years ahead")}
    elif past.time and past.time.kind == "date" and not timeline.phases:
        names = {3600: tr("Hours ahead"), DAY: tr("Days ahead"), WEEK: tr("Weeks ahead")}
    return names.get(timeline.step, tr("Steps ahead"))


def _use_model(fitted: FittedModel, session: Session) -> None:
    assert fitted.dataset
    with session.transaction(Message("Forecast")):
        session.go_to(fitted.dataset, warm_start(fitted, fitted.dataset))
        session.pause()


def _for_reading(result: Forecast) -> list[Column]:
    """The columns, to the digits that the forecast deserves. The file gets every digit."""
    spread = np.subtract(*result.bounds) if result.bounds else result.values / 100
    sizes = np.abs(spread[np.isfinite(spread) & (spread != 0)])
    digits = int(np.clip(2 - np.floor(np.log10(sizes.min())), 0, 99)) if len(sizes) else 0
    columns, placing = result.columns, len(result.past.time_columns(result.steps[:1]))
    if digits > 8 or result.model.encoding.classes or (np.abs(result.values) > 1e12).any():
        return columns
    return columns[:placing] + [
        dataclasses.replace(one, spellings=[f"{value:.{digits}f}" for value in one.values])
        for one in columns[placing:]
    ]


class _ForecastCells(ColumnsModel):
    edited = Signal(object, int, str)  # the variable, the row, and what was typed

    def __init__(self) -> None:
        super().__init__()
        self.editable: dict[int, Variable] = {}  # by column

    def cell(self, row: int, column: int) -> dict[int, Any]:
        roles = super().cell(row, column)
        if column in self.editable:
            roles[Qt.ItemDataRole.EditRole] = self.columns[column].cell(row)
            roles[Qt.ItemDataRole.BackgroundRole] = theme.with_alpha(theme.colors.accent, 0.08)
        return roles

    def row_header(self, row: int) -> dict[int, Any]:
        return {Qt.ItemDataRole.DisplayRole: f"+{self.lines[row]}"}

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() in self.editable else flags

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.edited.emit(self.editable[index.column()], index.row(), str(value))
        return True


class ForecastChart(QWidget):
    """The latest values of one series, and its forecast."""

    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot(tr("The latest values and the forecast"), movable=False)
        self.legend, self.series = Legend(), SeriesComboBox()
        self.past = self.plot.add(LineItem(theme.colors.train, 1.8), 2)
        self.marks = ForecastMarks(self.plot)
        self._redraw: Callable[[], None] = lambda: None
        self.series.chosen.connect(lambda: self._redraw())
        self.setLayout(column(self.legend.beside(self.series), self.plot, gap=0))

    def display(self, result: Forecast) -> None:
        self._redraw, past, target = (
            partial(self.display, result),
            result.past,
            result.model.encoding.targets[0],
        )
        self.setVisible(not target.categories)
        steps, values = self.series.update_options(past), past.known(target)
        future = np.intersect1d(steps, result.steps)
        steps = steps[~np.isnan(values[steps])][-max(HORIZONS * len(future), 48) :]
        if not len(steps):
            return
        times, values = past.step_times[np.append(steps, future)], values[steps]
        x = set_time_axis(self.plot, past, times[0], times[-1])
        y = self.plot.set_axis("y", axis_title(target), values.min(), values.max())
        self.plot.set_default_range("x", -0.01, 1.01)
        self.past.set(x.to_plot(times[: len(steps)]), y.to_plot(values))
        self.marks.display(result, past.row[steps[0]], 0, x, y)
        fit_heights(self.plot, self.past.points[:, 1], self.marks.heights)
        entries = [LegendEntry(tr("Actual"), theme.colors.train, "line", "actual", (self.past,))]
        entries += self.marks.legend_entries()
        if result.bounds:
            band = self.marks.band
            entries.append(LegendEntry(tr("90% interval"), band.color, "area", "interval", (band,)))
        self.legend.display(*entries)
