"""Compares what the paused window shows with what the engine says."""

from functools import singledispatch

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGraphicsItem

from engine.analysis.baselines import NAMES, baselines, mean_loss
from engine.analysis.inspection import slice_features
from engine.analysis.surface.landscape import LossLandscape
from engine.arrays import sample
from engine.data.encoding import places
from engine.models.formula import Formula
from engine.models.metrics import FURTHER_MEASURES, MEASURES, confusion, figure, scores
from engine.text import tr
from engine.training.run import curve_rows
from gui.panels.formula import FormulaPanel
from gui.panels.model import ModelCard
from gui.panels.scores import ScoresPanel
from gui.plotting.data_points import marked_batch_rows
from gui.plotting.plot import Plot
from gui.views.errors.classes import ClassErrors
from gui.views.errors.residuals import ResidualPlot
from gui.views.fit.curve import CurvePlot
from gui.views.fit.many_inputs import ConfusionPane, ManyInputsPlot
from gui.views.fit.plane import HeatmapPlot
from gui.views.fit.series import SeriesPlot
from gui.views.fit.slices import Y_AXIS
from gui.views.loss import LossView
from gui.views.pieces import PiecesView
from gui.views.runs import RunsView
from gui.views.step.update import UpdatePage
from gui.views.surface import SurfaceView
from gui.widgets.snapshot_widget import SnapshotWidget


def check_window(user):
    user.settle()
    snapshot = user.snapshot
    assert not snapshot.busy
    for widget in user.window.findChildren(SnapshotWidget):
        if widget.isVisible() and widget.applies(snapshot):
            assert widget.snapshot.state.theta is snapshot.state.theta, widget
            with np.errstate(all="ignore"):
                check(widget, snapshot)
    for plot in user.window.findChildren(Plot):
        if plot.isVisible():
            check_pixels(plot)


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), -1, 4).astype(int)


def check_pixels(plot):
    """Items that are painted from a cached copy look as they would if painted afresh."""
    shown, box = pixels(plot), plot.view_box
    drawn_in = box.childGroup.mapRectToScene(box.viewRect()).toRect()
    assert (drawn_in.size() - box.size().toSize()).width() in range(-2, 3), plot.accessibleName()
    for item in plot.scene().items():
        mode = item.cacheMode()
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        item.setCacheMode(mode)
    for axis in (plot.x_axis, plot.y_axis):
        axis.picture = None
    assert np.array_equal(shown, pixels(plot)), plot.accessibleName()


def assert_at(plot, points, x, y):
    """The points stand where the plot's present axes put these values."""
    across, up = plot.x_axis.data_transform, plot.y_axis.data_transform
    wanted = np.column_stack([across.to_plot(x), up.to_plot(y)])
    wanted = wanted[np.isfinite(wanted).all(axis=1)]
    np.testing.assert_allclose(points, wanted, 1e-4, 1e-4, err_msg=plot.accessibleName())


def assert_rows_at(plot, points, x, y):
    items = points.train, points.held, points.excluded
    placed = plot.x_axis.data_transform.holds(x) & plot.y_axis.data_transform.holds(y)
    x, y = x[placed], y[placed]
    assert_at(plot, np.vstack([item.points for item in items]), x, y)


def counts_of(snapshot, rows):
    dataset = snapshot.dataset
    return confusion(snapshot.model.predict(dataset.x[rows]), dataset.y[rows], dataset.encoding)


@singledispatch
def check(widget, snapshot):
    """Many widgets only hold others."""


@check.register
def _(view: LossView, snapshot):
    dataset, curves, plot = snapshot.dataset, snapshot.curves.points, view.plot
    if snapshot.searched:  # in steps
        curves = np.column_stack([curves[:, 0].repeat(2)[1:], curves[:, 1:].repeat(2, 0)[:-1]])
    if len(curves) <= 240:
        assert_at(plot, view.train.points, curves[:, 0], curves[:, 1])
        assert_at(plot, view.held.points, curves[:, 0], curves[:, 2])
    else:
        assert_at(plot, view.train.points[[0, -1]], *curves[[0, -1], :2].T)
    assert_at(plot, view.batches.points, *snapshot.curves.batches[:, [0, 3]].T)
    rows = dataset.held if len(dataset.held) else dataset.train
    rows = sample(rows, curve_rows(snapshot.state.function.parameters))
    models = baselines(dataset) if snapshot.has_data else {}
    losses = {
        str(NAMES[key]): mean_loss(model, dataset, snapshot.state.training, rows)
        for key, model in models.items()
    }
    to_plot = plot.y_axis.data_transform.to_plot
    wanted = {name: to_plot(loss) for name, loss in losses.items() if np.isfinite(loss)}
    assert view.references.levels == pytest.approx(wanted)


@check.register
def _(panel: ScoresPanel, snapshot):
    if not snapshot.has_data:
        assert not any(cell.isVisible() for line in panel.measures for cell in line)
        return
    dataset = snapshot.dataset
    task, estimate = dataset.encoding.task, snapshot.estimate
    standing_in = estimate if estimate and estimate.score and not len(dataset.held) else None
    own, first = scores(snapshot.model, dataset), next(iter(MEASURES[task]))
    shown = sum(line[0].isVisible() for line in panel.measures)
    whole = panel.shown == "all"
    assert shown >= len(MEASURES[task]) if whole else shown == (panel.shown != "none")
    unseen = standing_in.score if standing_in else own.validation
    wanted = [(own.train, unseen, key) for key in MEASURES[task] | FURTHER_MEASURES[task]][:shown]
    for key, model in baselines(dataset).items() if whole else ():
        both = scores(model, dataset)
        unseen = standing_in.baselines.get(key) if standing_in else both.validation
        wanted.append((both.train, unseen, first))
    lines = [line for line in panel.measures + panel.baselines if line[0].isVisible()]
    drawn = [(train.text, held.text) for _, train, held in lines]
    right = [
        (figure(one, key), figure(other, key, uncertainty=snapshot.trained))
        for one, other, key in wanted
    ]
    assert drawn == right, (drawn, right)
    assert (panel.unseen.text == tr("Held out")) == (standing_in is None), panel.unseen.text


@check.register
def _(card: ModelCard, snapshot):
    assert card.to_formula.isChecked() == (not card.network.isVisible())
    assert card.to_formula.isChecked() or not isinstance(snapshot.model.function, Formula)


@check.register
def _(panel: FormulaPanel, snapshot):
    if isinstance(formula := snapshot.model.function, Formula):
        values = formula.values(snapshot.model.theta)
        assert all(line.value == values[name] for name, line in panel.lines.items())
        assert panel.entry.refusal or panel.entry.isModified() or panel.entry.text() == formula.text


@check.register
def _(view: CurvePlot, snapshot):
    dataset, plot, rows = snapshot.dataset, view.plot, view.points.rows
    inputs, across = dataset.encoding.inputs, plot.x_axis.data_transform
    along = int(bool(inputs[0].categories))
    left, right = plot.view_box.viewRange()[0]
    if across.linear_width and inputs[along].low == 0:
        left = max(left, across.to_plot(0.0))
    x, grouped = across.to_data(np.linspace(left, right, 320)), len(inputs) == 2
    for i, line in enumerate(view.lines):
        features = [one.spread_out(np.full(320, i) if one.categories else x) for one in inputs]
        predicted = snapshot.model.predict(np.hstack(features))
        assert_at(plot, line.points, x, predicted[:, view.target + (0 if grouped else i)])
    if not dataset.encoding.classes:
        batch, x = marked_batch_rows(snapshot), dataset.x[:, places(inputs)[along].start]
        assert_rows_at(plot, view.points, x[rows], dataset.y[rows, view.target])
        assert_at(plot, view.points.batch.points, x[batch], dataset.y[batch, view.target])


@check.register
def _(view: HeatmapPlot, snapshot):
    assert_rows_at(view.plot, view.points, *snapshot.dataset.x[view.points.rows].T)
    assert view.picture.boundingRect() == view.plot.view_box.viewRect()


@check.register
def _(view: SeriesPlot, snapshot):
    dataset, rows = snapshot.dataset, view.shown_rows
    x = dataset.past.times[rows]
    predicted = snapshot.model.predict(dataset.x[rows])[:, view.target]
    assert_at(view.plot, view.line.points, x, predicted)


@check.register
def _(view: ManyInputsPlot, snapshot):
    dataset, grid, rows = snapshot.dataset, view.slices, view.points.rows
    for index in grid.visible_inputs():
        x, _ = slice_features(dataset.encoding.inputs, grid.point, {index: grid.values(index)})
        curve = snapshot.model.predict(x[1:])
        np.testing.assert_allclose(grid.slices[index].prediction, curve)
        heights = curve[grid.transform(Y_AXIS).holds(curve[:, view.target]), view.target]
        low, high = grid.y_range
        slack = 1e-9 * (high - low)
        assert not ((heights < low - slack) | (heights > high + slack)).any()
    if view.plot.isVisible():
        predicted = snapshot.model.predict(dataset.x[rows])[:, view.target]
        assert_rows_at(view.plot, view.points, dataset.y[rows, view.target], predicted)


@check.register
def _(pane: ConfusionPane, snapshot):
    rows = snapshot.dataset.held if len(snapshot.dataset.held) else snapshot.dataset.train
    assert np.array_equal(pane.matrix.counts, counts_of(snapshot, rows))


@check.register
def _(view: ClassErrors, snapshot):
    rows = snapshot.dataset.held if view.side.value else snapshot.dataset.train
    assert np.array_equal(view.matrix.counts, counts_of(snapshot, rows))


@check.register
def _(view: ResidualPlot, snapshot):
    dataset, rows, target = snapshot.dataset, view.points.rows, view.targets.value
    if view.against.currentIndex() == 0:
        predicted = snapshot.model.predict(dataset.x[rows])[:, target]
        labels, ratios = dataset.y[rows, target], view.plot.y_axis.data_transform.scale == "log"
        errors = labels / predicted if ratios else labels - predicted
        assert_rows_at(view.plot, view.points, predicted, errors)


@check.register
def _(view: PiecesView, snapshot):
    pieces = view.canvas.pieces
    assert np.array_equal(pieces.theta, snapshot.model.raw_theta(), equal_nan=True)
    assert_at(view.canvas.plot, view.canvas.total.points, pieces.section.values, pieces.total)


@check.register
def _(view: SurfaceView, snapshot):
    dataset, state, trajectory = snapshot.dataset, snapshot.state, view.trajectory
    rows = snapshot.batch if view.controls.rows.value else dataset.train
    landscape = LossLandscape(dataset, state.function, state.training, rows)
    assert trajectory.current == pytest.approx(trajectory.plane.project(state.theta))
    grid = view.canvas.grid
    assert grid.mesh.bounds == view.canvas.map.bounds
    if not landscape.sampled:
        corner = landscape.losses(trajectory.plane, grid.points[0, :1])
        assert grid.losses[0, :1] == pytest.approx(corner, rel=1e-4, nan_ok=True)


@check.register
def _(view: UpdatePage, snapshot):
    assert view.shown.state is snapshot.state and view.shown.dataset is snapshot.dataset


@check.register
def _(view: RunsView, snapshot):
    assert not snapshot.runs or sorted(item.key for item in view.list.items) == [
        run.number for run in snapshot.runs
    ]
