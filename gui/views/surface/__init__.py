"""The view of the error surface, with the fitted function beside it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from engine.analysis.surface.landscape import LossGrid, LossLandscape
from engine.analysis.surface.planes import Bounds, Plane, is_line, is_whole
from engine.analysis.surface.trajectory import Trajectory, bounds_for, project_trajectory
from engine.arrays import Array
from engine.models.model import Model
from engine.session import edits
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.plotting.legend import Legend
from gui.views.base import View
from gui.views.fit import FitView
from gui.views.fit.base import plot_kind
from gui.views.surface import captions
from gui.views.surface.contours import ContourMap
from gui.views.surface.controls import SurfaceControls
from gui.views.surface.grid_loader import GridRequest, LossGridLoader
from gui.views.surface.painting import Overlay, overlay_of
from gui.views.surface.plot_3d import Surface3D
from gui.views.surface.race import RacePlayer
from gui.widgets.layout import ElidedLabel, column, frame, row

FINE_GRID_PACE = 8  # batches a second, up to which each gets a fine surface
SLOW = 1e7  # multiplications for one θ, beyond which the user has to wait for a surface


class SurfaceView(View):
    full_speed_interval = 0.09

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.trajectory: Trajectory | None = None
        self.controls, self.canvas = SurfaceControls(controller), SurfaceStack()
        self.fit = FitView(controller)
        self.fit.hide()  # until the data is known to suit it
        self.legend, self.standings = Legend(controller, "surface"), Legend(controller, "surface")
        self.note = ElidedLabel(theme.colors.muted, size=12)
        self.reading = ElidedLabel(size=12, right=True)
        self.race_player, self._loader = (
            RacePlayer(controller, self),
            LossGridLoader(controller, self),
        )
        self._dragger = ParameterDragger(controller, self)
        self._minimum: Array | None = None  # of a line, on all the rows
        self._was_training = controller.snapshot.training
        self._lay_out()
        self._connect()
        self.configure()

    def configure(
        self,
        *,
        plane: str = "",
        across: int = 0,
        up: int = 1,
        batch: bool = False,
        show_3d: bool = False,
        race: bool = False,
        equal_scales: bool = False,
    ) -> None:
        self.controls.update_options(self.controller.snapshot)
        self.controls.choose_plane(plane, (across, up))
        self.controls.equal_scales.setChecked(equal_scales)
        self.controls.rows.display(batch)
        self.controls.show_3d.display(show_3d)
        self.controls.race.setChecked(race)
        self.race_player.stop()
        self._reset_view()

    def options(self) -> dict[str, Any]:
        return self.controls.options()

    def _lay_out(self) -> None:
        heading, footer = row(self.legend), row(self.note, self.reading, self.standings)
        for strip in (heading, footer):
            strip.setContentsMargins(8, 0, 8, 0)
        plots = row(gap=0)
        for part, share in (frame(column(heading, self.canvas, gap=0)), 3), (self.fit, 2):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            plots.addWidget(part, share)
        content = column(self.controls, plots, footer, gap=2)
        content.setStretch(1, 1)
        self.set_content(content)

    def _connect(self) -> None:
        self.controls.changed.connect(self.refresh)
        self.controls.reset_requested.connect(self._reset_view)
        self.controls.race.clicked.connect(self._pause)
        self.canvas.bounds_changed.connect(self.refresh)
        self.canvas.position_picked.connect(self._set_position)
        self.canvas.released.connect(self._release)
        self.canvas.map.hovered.connect(self._hover)
        self._loader.loaded.connect(self._take_grid)
        self.race_player.started.connect(self.refresh)
        self.race_player.moved.connect(self._show_overlay)
        self.legend.toggled.connect(self._show_overlay)

    # Following the run

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        if snapshot.search is not None:
            return Notice(
                tr("Auto fit is trying many models. The surface returns once it has chosen one."),
                tr("Stop and keep the best"),
                lambda: self.controller.set_training(False),
            )
        if snapshot.state.function.parameters < 2:
            return Notice(
                tr("A surface takes two parameters. Add one to the formula, or free one."),
                tr("See the loss"),
                lambda: self.controller.view_requested.emit("loss"),
            )
        return None

    def cache_key(self, snapshot: Snapshot) -> object:
        self.controls.update_options(snapshot)
        training = snapshot.state.training
        loss = training.loss, training.formula, training.l2, training.bayesian
        return snapshot.dataset, snapshot.state.function, loss, self.controls.plane_kind

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, state = snapshot.dataset, snapshot.state
        self._whole = LossLandscape(dataset, state.function, state.training, dataset.train)
        self._landscape = self._batch = self._whole
        self._batch_rows = dataset.train
        self.trajectory = self._minimum = None
        self._loader.cancel()
        self.race_player.stop()
        self.canvas.reset_bounds()
        self.canvas.show_grid(None)
        self.canvas.show_overlay(None)
        self.fit.setVisible(plot_kind(snapshot) != "many")

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Trajectory, LossLandscape]]:
        if snapshot.training and not self._was_training:
            self.controls.race.setChecked(False)
        self._was_training = snapshot.training
        landscape, plane_kind = self._landscape_for(snapshot), self.controls.plane_kind
        plane = self.trajectory.plane if self.trajectory else None
        racing = self.race_player.entry is not None and self.race_player.entry[1] is snapshot.state
        keep = (
            racing or self.canvas.map.dragging or (self._changing_fast and not self._loader.ready)
        )
        state, checkpoints = snapshot.state, snapshot.checkpoints
        return lambda: (
            project_trajectory(landscape, state, checkpoints, plane_kind, plane, keep=keep),
            landscape,
        )

    def draw(self, result: tuple[Trajectory, LossLandscape]) -> None:
        self.trajectory, self._landscape = trajectory, landscape = result
        controls, canvas = self.controls, self.canvas
        if controls.race.isChecked() and not (self.snapshot.busy or canvas.map.dragging):
            self.race_player.start(self._whole, self.snapshot.state, trajectory.plane)
        else:
            self.race_player.stop()
        default_bounds = bounds_for(
            trajectory, self._whole, self._minimum, self.race_player.points(), canvas.default_bounds
        )
        canvas.setCurrentWidget(canvas.plot_3d if controls.show_3d.isChecked() else canvas.map)
        equal = controls.equal_scales.isChecked()
        canvas.set_bounds(default_bounds, controls.titles, trajectory.plane if equal else None)
        controls.reset_view.setEnabled(canvas.user_bounds)
        request = GridRequest(landscape, trajectory.plane, canvas.map.bounds)
        self._loader.request(request, transient=self._transient)
        self._take_grid(canvas.grid)

    def hideEvent(self, event: QHideEvent) -> None:
        self._loader.cancel()
        self.race_player.stop()

    @property
    def _changing_fast(self) -> bool:
        return self.snapshot.busy and (
            self.controller.pace > FINE_GRID_PACE or not self.snapshot.training
        )

    @property
    def _transient(self) -> bool:
        """Whether the surface itself is changing from frame to frame."""
        steady = is_whole(self._whole.function) and self._landscape is self._whole
        return self._changing_fast and not steady

    def _landscape_for(self, snapshot: Snapshot) -> LossLandscape:
        whole, rows = self._whole, snapshot.batch
        if not self.controls.rows.value or len(rows) == len(whole.dataset.train):
            return whole
        if not np.array_equal(rows, self._batch_rows):
            self._batch = LossLandscape(whole.dataset, whole.function, whole.training, rows)
            self._batch_rows = rows
        return self._batch

    # Showing

    def _take_grid(self, grid: LossGrid | None) -> None:
        self.canvas.show_grid(grid, transient=self._transient)
        self._show_overlay()
        whole_line = grid and grid.landscape is self._whole and is_line(self._whole.function)
        if grid and whole_line and self._minimum is None and grid.minimum is not None:
            self._minimum = grid.minimum
            self.refresh()  # the bounds may have to grow

    def _show_overlay(self) -> None:
        if not (trajectory := self.trajectory):
            return
        landscape, plane_kind, racing = self._landscape, self.controls.plane_kind, self.race_player
        grid, hidden = self.canvas.grid, self.legend.hidden
        race_lines = racing.polylines(hidden) if racing.paths else None
        self.canvas.show_overlay(overlay_of(trajectory, grid, race_lines, hidden))
        self._hover(None)
        if racing.paths:
            self.legend.display(captions.race_legend(racing.update, landscape))
        else:
            batch, minimum = landscape is not self._whole, bool(grid and grid.minimum is not None)
            self.legend.display(
                *captions.legend_entries(landscape, plane_kind, batch=batch, minimum=minimum)
            )
        self._show_footer(trajectory)

    def _show_footer(self, trajectory: Trajectory) -> None:
        landscape, plane_kind, racing = (
            self._landscape,
            self.controls.plane_kind,
            bool(self.race_player.paths),
        )
        self.standings.display(*self.race_player.legend_entries())
        self.standings.setVisible(racing)
        self.note.setVisible(not racing)
        self.reading.setVisible(not racing)
        note = captions.note(
            trajectory, landscape, plane_kind, show_3d=self.controls.show_3d.isChecked()
        )
        waiting = self._loader.pending and landscape.cost > SLOW and not self.snapshot.busy
        shown = tr("Working it out…") if waiting or self.race_player.entry else note
        self.note.display(shown, f"{note}\n{captions.explanation(landscape, plane_kind)}")

    # The user's moves

    def _hover(self, point: QPoint | None) -> None:
        """Read out the position under the mouse, or else the present one."""
        trajectory, grid, landscape = self.trajectory, self.canvas.grid, self._landscape
        if trajectory and grid and point is not None:
            position = self.canvas.map.position_at(point)
            text = captions.position_text(
                position, grid.losses_at(position[None])[0], landscape, self.controls.plane_kind
            )
            self.reading.display(tr("Here: {reading}", reading=text))
        elif trajectory:
            text = captions.position_text(
                trajectory.current, trajectory.loss, landscape, self.controls.plane_kind
            )
            self.reading.display(text)
        self.reading.fit_width()  # the rest is the note's

    def _set_position(self, position: Array) -> None:
        if self.trajectory:
            self._dragger.point(self.trajectory.plane, position)

    def _release(self) -> None:
        self._dragger.release()
        self.refresh()

    def _pause(self) -> None:
        """A race starts from a fixed θ."""
        if self.controller.training:
            self.controller.set_training(False)

    def _reset_view(self) -> None:
        self.canvas.reset_bounds()
        self.refresh()


class SurfaceStack(QStackedWidget):
    position_picked = Signal(object)  # a position
    released = Signal()
    bounds_changed = Signal()  # by the user, or by a change of size

    def __init__(self) -> None:
        super().__init__()
        self.map, self.plot_3d = ContourMap(), Surface3D()
        self.grid: LossGrid | None = None
        self.default_bounds: Bounds | None = None
        self.user_bounds = False
        self._locked = False  # whether the map keeps equal scales
        for plot in (self.map, self.plot_3d):
            self.addWidget(plot)
            plot.position_picked.connect(self.position_picked)
            plot.released.connect(self.released)
        self.map.range_changed.connect(self._on_range_changed)
        self.plot_3d.zoomed.connect(self.map.zoom)
        # With equal scales the range follows the size, which changes even while it is being set.
        self.map.view_box.sigResized.connect(self._on_resize, Qt.ConnectionType.QueuedConnection)

    def set_bounds(self, bounds: Bounds, titles: tuple[str, str], equal: Plane | None) -> None:
        """Follow the run, unless the user has zoomed, panned or is dragging. A plane that is given
        gets equal scales; in 3D its floor is square already."""
        locked = equal is not None and self.currentWidget() is self.map
        if locked != self._locked:
            self.reset_bounds()
        if self.default_bounds is None or not (
            bounds is self.default_bounds or self.user_bounds or self.map.dragging
        ):
            self.default_bounds, self.plot_3d.titles, self._locked = bounds, titles, locked
            self.map.set_bounds(bounds.squared(equal) if equal else bounds, titles, square=locked)

    def reset_bounds(self) -> None:
        """Accept the next bounds that are set."""
        self.default_bounds, self.user_bounds = None, False

    def show_grid(self, grid: LossGrid | None, *, transient: bool = False) -> None:
        self.map.show_grid(grid, numbered=not transient)
        if grid is not self.grid:
            self.plot_3d.show_grid(grid, transient=transient)
        self.grid = grid

    def show_overlay(self, overlay: Overlay | None) -> None:
        self.map.show_overlay(overlay)
        self.plot_3d.show_overlay(overlay)

    def _on_resize(self) -> None:
        if self._locked:
            self.bounds_changed.emit()

    def _on_range_changed(self) -> None:
        self.user_bounds = True
        self.bounds_changed.emit()


class ParameterDragger(QObject):
    """One command is under way at a time. Of the points that come meanwhile, the last wins."""

    def __init__(self, controller: SessionController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._next: tuple[Plane, Array] | None = None
        self._released = False
        controller.changed.connect(self._send)

    def point(self, plane: Plane, position: Array) -> None:
        self._next = plane, position
        self._send()

    def release(self) -> None:
        """The next position begins a new step of undo."""
        self._released = True
        self._send()

    def _send(self) -> None:
        controller = self._controller
        if self._next and controller.settled:
            controller.do(_move, controller.snapshot.model, *self._next)
            self._next = None
        if self._released and not self._next:
            self._released = False
            controller.do(Session.end_gesture)


def _move(session: Session, model: Model, plane: Plane, position: Array) -> None:
    if len(plane.theta) == model.function.parameters:  # the function may have changed meanwhile
        moved = Model(model.function, plane.theta_at(position), model.encoding)
        edits.set_parameters(session, moved.raw_theta())
