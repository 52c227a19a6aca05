"""The view of the error surface, with the fitted function beside it."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy

from engine.analysis.surface.landscape import Landscape
from engine.analysis.surface.planes import is_line
from engine.analysis.surface.relief import Relief
from engine.analysis.surface.scene import Scene, frame_for, scene_of
from engine.arrays import Array
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link, Offer
from gui.views.base import View
from gui.views.fit import FitView
from gui.views.fit.form import shape_of
from gui.views.surface import captions
from gui.views.surface.canvas import Canvas
from gui.views.surface.controls import Controls
from gui.views.surface.overlay import overlay_of
from gui.views.surface.racing import Racing
from gui.views.surface.steering import Steering
from gui.views.surface.surveyor import Order, Surveyor
from gui.widgets.layout import Readout, column, frame, row
from gui.widgets.legend import Legend

LEISURELY = 8  # batches a second, up to which each gets a fine surface
SLOW = 1e7  # multiplications for one θ, beyond which the user has to wait for a surface

# A change of theme, size or language builds the view anew, and must not undo a lesson's preset.
_OPTIONS: WeakKeyDictionary[Link, dict[str, bool]] = WeakKeyDictionary()


class SurfaceView(View):
    hurried_rest = 0.09

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.scene: Scene | None = None
        self.controls, self.canvas = Controls(link), Canvas()
        self.fit = FitView(link)
        self.legend, self.standings = Legend(), Legend()
        self.note = Readout(theme.colors.muted, size=12)
        self.reading = Readout(size=12, right=True)
        self.racing, self._surveyor = Racing(link, self), Surveyor(link, self)
        self._steering = Steering(link, self)
        self._minimum: Array | None = None  # of a line, on all the rows
        self._was_training = link.snapshot.training
        self._lay_out()
        self._connect()
        self.configure(**_OPTIONS.get(link, {}))

    def configure(self, *, solid: bool = False, batch: bool = False, race: bool = False) -> None:
        """Preset the view: in 3D, for the current batch's rows, and with the optimisers racing."""
        self.controls.plane.setCurrentIndex(0)
        self.controls.solid.display(solid)
        self.controls.rows.display(batch)
        self.controls.race.setChecked(race)
        self.racing.stop()
        self._go_home()

    def _lay_out(self) -> None:
        heading, footing = row(self.legend), row(self.note, self.reading, self.standings)
        for strip in (heading, footing):
            strip.setContentsMargins(8, 0, 8, 0)
        plots = row(gap=0)
        for part, share in (frame(column(heading, self.canvas, gap=0)), 3), (self.fit, 2):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            plots.addWidget(part, share)
        content = column(self.controls, plots, footing, gap=2)
        content.setStretch(1, 1)
        self.set_content(content)

    def _connect(self) -> None:
        self.controls.changed.connect(self.refresh)
        self.controls.homed.connect(self._go_home)
        self.controls.race.clicked.connect(self._pause)
        self.canvas.reframed.connect(self.refresh)
        self.canvas.pointed.connect(self._point)
        self.canvas.released.connect(self._release)
        self.canvas.map.hovered.connect(self._hover)
        self._surveyor.surveyed.connect(self._take_relief)
        self.racing.lined_up.connect(self.refresh)
        self.racing.moved.connect(self._show_marks)

    # Following the run

    def obstacle(self, snapshot: Snapshot) -> Offer | None:
        if snapshot.search is None:
            return None
        return Offer(
            tr("Auto fit is trying many networks. The surface returns once it has chosen one."),
            tr("Stop and keep the best"),
            lambda: self.link.set_training(False),
        )

    def subject(self, snapshot: Snapshot) -> object:
        self.controls.suit(snapshot)
        training = snapshot.state.training
        loss = training.loss, training.formula, training.l2, training.bayesian
        return snapshot.dataset, snapshot.state.network, loss, self.controls.cut

    def prepare(self, snapshot: Snapshot) -> None:
        dataset, state = snapshot.dataset, snapshot.state
        self._whole = Landscape(dataset, state.network, state.training, dataset.train)
        self._landscape = self._batch = self._whole
        self._batch_rows = dataset.train
        self.scene = self._minimum = None
        self._surveyor.forget()
        self.racing.stop()
        self.canvas.let_go()
        self.canvas.show_relief(None)
        self.canvas.show_overlay(None)
        self.reading.setFixedWidth(theme.px(256 if self.controls.cut == "line" else 120))
        self.fit.setVisible(shape_of(snapshot) != "many")

    def measure(self, snapshot: Snapshot) -> Callable[[], tuple[Scene, Landscape]]:
        if snapshot.training and not self._was_training:
            self.controls.race.setChecked(False)
        self._was_training = snapshot.training
        _OPTIONS[self.link] = self.controls.options
        landscape, cut = self._landscape_for(snapshot), self.controls.cut
        plane = self.scene.plane if self.scene else None
        racing = self.racing.entry is not None and self.racing.entry[1] is snapshot.state
        keep = racing or self.canvas.map.dragging or (self._hasty and not self._surveyor.ready)
        state, checkpoints = snapshot.state, snapshot.checkpoints
        return lambda: (scene_of(landscape, state, checkpoints, cut, plane, keep=keep), landscape)

    def draw(self, result: tuple[Scene, Landscape]) -> None:
        self.scene, self._landscape = scene, landscape = result
        controls, canvas = self.controls, self.canvas
        if controls.race.isChecked() and not (self.snapshot.busy or canvas.map.dragging):
            self.racing.start(self._whole, self.snapshot.state, scene.plane)
        else:
            self.racing.stop()
        home = frame_for(scene, self._whole, self._minimum, self.racing.places(), canvas.home)
        canvas.cover(home, controls.titles)
        canvas.setCurrentWidget(canvas.solid if controls.solid.isChecked() else canvas.map)
        controls.home.setEnabled(canvas.roamed)
        order = Order(landscape, scene.plane, canvas.map.frame)
        self._surveyor.want(order, fleeting=self._fleeting)
        self._take_relief(canvas.relief)

    def hideEvent(self, event: QHideEvent) -> None:
        self._surveyor.forget()
        self.racing.stop()

    @property
    def _hasty(self) -> bool:
        return self.snapshot.busy and (self.link.pace > LEISURELY or not self.snapshot.training)

    @property
    def _fleeting(self) -> bool:
        """Whether the surface itself is changing from frame to frame."""
        steady = is_line(self._whole.network) and self._landscape is self._whole
        return self._hasty and not steady

    def _landscape_for(self, snapshot: Snapshot) -> Landscape:
        whole, rows = self._whole, snapshot.batch
        if not self.controls.rows.value or len(rows) == len(whole.dataset.train):
            return whole
        if not np.array_equal(rows, self._batch_rows):
            self._batch = Landscape(whole.dataset, whole.network, whole.training, rows)
            self._batch_rows = rows
        return self._batch

    # Showing

    def _take_relief(self, relief: Relief | None) -> None:
        self.canvas.show_relief(relief, fleeting=self._fleeting)
        self._show_marks()
        whole_line = relief and relief.landscape is self._whole and is_line(self._whole.network)
        if relief and whole_line and self._minimum is None and relief.lowest is not None:
            self._minimum = relief.lowest
            self.refresh()  # the frame may have to grow

    def _show_marks(self) -> None:
        if not (scene := self.scene):
            return
        landscape, cut, racing = self._landscape, self.controls.cut, self.racing
        overlay = overlay_of(scene, self.canvas.relief, racing.trails())
        self.canvas.show_overlay(overlay)
        self._hover(None)
        if racing.lanes:
            self.legend.display(captions.race_key(racing.update, landscape))
        else:
            batch, lowest = landscape is not self._whole, overlay.lowest is not None
            self.legend.display(*captions.keys(landscape, cut, batch=batch, lowest=lowest))
        self._show_footing(scene)

    def _show_footing(self, scene: Scene) -> None:
        landscape, cut, racing = self._landscape, self.controls.cut, bool(self.racing.lanes)
        self.standings.display(*self.racing.keys())
        self.standings.setVisible(racing)
        self.note.setVisible(not racing)
        self.reading.setVisible(not racing)
        note = captions.note(scene, landscape, cut, solid=self.controls.solid.isChecked())
        waiting = self._surveyor.behind and landscape.cost > SLOW and not self.snapshot.busy
        shown = tr("Working it out…") if waiting or self.racing.entry else note
        self.note.display(shown, f"{note}\n{captions.explanation(landscape, cut)}")

    # The user's moves

    def _hover(self, point: QPoint | None) -> None:
        """Read out the place under the mouse, or else the present one."""
        scene, relief, landscape = self.scene, self.canvas.relief, self._landscape
        if scene and relief and point is not None:
            place = self.canvas.map.place_at(point)
            text = captions.reading(
                place, relief.losses_at(place[None])[0], landscape, self.controls.cut
            )
            self.reading.display(tr("Here: {reading}", reading=text))
        elif scene:
            text = captions.reading(scene.present, scene.loss, landscape, self.controls.cut)
            self.reading.display(text)

    def _point(self, place: Array) -> None:
        if self.scene:
            self._steering.point(self.scene.plane, place)

    def _release(self) -> None:
        self._steering.release()
        self.refresh()

    def _pause(self) -> None:
        """A race sets off from a point that keeps still."""
        if self.link.training:
            self.link.set_training(False)

    def _go_home(self) -> None:
        self.canvas.let_go()
        self.refresh()
