"""The view of the error surface, with the fitted function beside it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout

from engine.analysis.surface.frames import Frame
from engine.analysis.surface.landscape import Landscape
from engine.analysis.surface.line import lowest_point
from engine.analysis.surface.planes import is_line
from engine.analysis.surface.relief import Relief
from engine.analysis.surface.scene import Scene, frame_for, scene_of
from engine.arrays import Array
from engine.session import edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui import theme
from gui.link import Link, Offer
from gui.views.base import View
from gui.views.fit import FitView
from gui.views.fit.form import shape_of
from gui.views.surface import captions
from gui.views.surface.contours import ContourMap
from gui.views.surface.controls import Controls
from gui.views.surface.painting import Overlay, Trail
from gui.views.surface.racing import Racing
from gui.views.surface.solid import Solid
from gui.views.surface.steering import Steering
from gui.views.surface.surveyor import Order, Surveyor
from gui.widgets.controls import button
from gui.widgets.layout import Readout, column, frame, row
from gui.widgets.legend import Legend

ARROW = 0.16  # of the frame: the length of the arrow on a steep slope
LEISURELY = 8  # batches a second, up to which each gets a fine surface

Measured = tuple[Scene, Landscape, Array | None]


class SurfaceView(View):
    hurried_rest = 0.09

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.scene: Scene | None = None
        self.relief: Relief | None = None
        self.controls = Controls(link.snapshot.model)
        self.map, self.solid, self.fit = ContourMap(), Solid(), FitView(link)
        self.legend = Legend()
        self.position = Readout(size=12, right=True)
        self.note = Readout(theme.colors.muted, size=12)
        self.to_line = button(
            tr("Remove hidden layers"),
            tr("With one input that leaves the line y = b + wx, whose whole surface can be seen"),
            lambda: link.do(edits.remove_hidden_layers),
            "soft",
        )
        self.racing, self._surveyor = Racing(link, self), Surveyor(link, self)
        self._steering = Steering(link, self)
        self._home: Frame | None = None
        self._minimum: Array | None = None
        self._roamed = self._was_training = False
        self._lay_out()
        self._connect()

    def configure(self, *, solid: bool = False, batch: bool = False, race: bool = False) -> None:
        """Preset the view: in 3D, for the current batch's rows, and with the optimisers racing."""
        self.controls.plane.setCurrentIndex(0)
        self.controls.solid.display(solid)
        self.controls.rows.display(batch)
        self.controls.race.setChecked(race)
        self.racing.stop()
        self._go_home()

    def _lay_out(self) -> None:
        self._forms = QStackedLayout()
        self._forms.addWidget(self.map)
        self._forms.addWidget(self.solid)
        surface = frame(self._forms)
        plots = row(surface, self.fit, gap=0)
        for index, (part, share) in enumerate([(surface, 3), (self.fit, 2)]):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            plots.setStretch(index, share)
        heading, footing = row(self.legend, self.position), row(self.note, self.to_line)
        heading.setStretch(0, 2)
        heading.setStretch(1, 1)
        for strip in (self.controls.layout(), heading, footing):
            assert strip is not None
            strip.setContentsMargins(8, 0, 8, 0)
        content = column(self.controls, heading, plots, footing, gap=2)
        content.setStretch(2, 1)
        self.set_content(content)

    def _connect(self) -> None:
        self.controls.changed.connect(self.refresh)
        self.controls.homed.connect(self._go_home)
        self.controls.race.clicked.connect(self._pause)
        self.map.roamed.connect(self._roam)
        self.solid.zoomed.connect(self.map.zoom)
        for form in (self.map, self.solid):
            form.pointed.connect(self._point)
            form.released.connect(self._release)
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
        self._whole = self._landscape = Landscape(
            dataset, state.network, state.training, dataset.train
        )
        self._batch: tuple[object, Landscape] | None = None
        self.scene = self._home = None
        self._roamed = False
        self._surveyor.forget()
        self.racing.stop()
        self._take_relief(None)
        self.fit.setVisible(shape_of(snapshot) != "many")
        self.to_line.setVisible(bool(state.network.layers))

    def measure(self, snapshot: Snapshot) -> Callable[[], Measured]:
        if snapshot.training and not self._was_training:
            self.controls.race.setChecked(False)
        self._was_training = snapshot.training
        landscape, whole, cut = self._landscape_for(snapshot), self._whole, self.controls.cut
        plane, minimum = (self.scene.plane, self._minimum) if self.scene else (None, None)
        keep = self.map.dragging or (self._hasty and not self._surveyor.ready)

        def job() -> Measured:
            state, checkpoints = snapshot.state, snapshot.checkpoints
            scene = scene_of(landscape, state, checkpoints, cut, plane, keep_plane=keep)
            if plane is None and is_line(state.network):
                return scene, landscape, lowest_point(whole, scene.plane)
            return scene, landscape, minimum

        return job

    def draw(self, result: Measured) -> None:
        self.scene, self._landscape, self._minimum = result
        scene, snapshot, controls = self.scene, self.snapshot, self.controls
        if controls.race.isChecked() and not (snapshot.busy or self.map.dragging):
            self.racing.start(self._whole, snapshot.state, scene.plane)
        else:
            self.racing.stop()
        if not (self._roamed or self.map.dragging):
            home = frame_for(scene, self._whole, self._minimum, self.racing.places(), self._home)
            if home is not self._home:
                self._home, self.solid.titles = home, controls.titles
                self.map.cover(home, controls.titles)
        controls.home.setEnabled(self._roamed)
        self._forms.setCurrentWidget(self.solid if controls.solid.isChecked() else self.map)
        order = Order(self._landscape, scene.plane, self.map.frame)
        self._surveyor.want(order, fleeting=self._fleeting)
        self._take_relief(self.relief)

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
        whole = self._whole
        if not self.controls.rows.value or len(snapshot.batch) == len(whole.dataset.train):
            return whole
        rows = snapshot.batch.tobytes()
        if not self._batch or self._batch[0] != rows:
            self._batch = (
                rows,
                Landscape(whole.dataset, whole.network, whole.training, snapshot.batch),
            )
        return self._batch[1]

    # Showing

    def _take_relief(self, relief: Relief | None) -> None:
        self.map.show_relief(relief, numbered=not self._fleeting)
        if relief is not self.relief:
            self.solid.show_relief(relief, steady=self._fleeting)
        self.relief = relief
        self._show_marks()

    def _show_marks(self) -> None:
        scene, landscape, cut = self.scene, self._landscape, self.controls.cut
        overlay = self._overlay(scene) if scene else None
        self.map.show_overlay(overlay)
        self.solid.show_overlay(overlay)
        if not (scene and overlay):
            return
        keys = captions.keys(landscape, cut, lowest=overlay.lowest is not None)
        self.legend.display(*self.racing.keys() or keys)
        self.position.setVisible(not self.racing.lanes)
        self.position.display(captions.position(scene, landscape, cut))
        note = captions.note(scene, landscape, cut, solid=self.controls.solid.isChecked())
        if self.racing.lanes:
            note = captions.race_note(self.racing.update, landscape)
        elif self.racing.entry or (self._surveyor.behind and self._slow):
            note = tr("Working it out…")
        self.note.display(note, f"{note}\n{captions.explanation(landscape, cut)}")

    @property
    def _slow(self) -> bool:
        return self._landscape.cost > 1e7 and not self.snapshot.busy

    def _overlay(self, scene: Scene) -> Overlay:
        accent, relief = theme.colors.accent, self.relief
        legs = np.split(scene.path, scene.jumps)
        trails = [Trail(scene.future, theme.faded(accent, 0.3), 1)]
        trails += [Trail(leg, theme.faded(accent, 0.3), 1) for leg in legs[:-1][-20:]]
        trails += [Trail(legs[-1], accent, 2), *self.racing.trails()]
        tip = scene.present if self.racing.lanes or not relief else _arrow_tip(scene, relief)
        shown = relief and (is_line(self._whole.network) or not self._fleeting)
        lowest = relief.lowest if relief and shown else None
        return Overlay(trails, scene.present, tip, legs[-1][0], lowest)

    # The user's moves

    def _point(self, place: Array) -> None:
        if self.scene:
            self._steering.point(self.scene.plane, place)

    def _release(self) -> None:
        self._steering.release()
        self.refresh()

    def _pause(self) -> None:
        if self.link.training:
            self.link.set_training(False)

    def _roam(self) -> None:
        self._roamed = True
        self.refresh()

    def _go_home(self) -> None:
        self._roamed, self._home = False, None
        self.refresh()


def _arrow_tip(scene: Scene, relief: Relief) -> Array:
    """The arrow has the gradient's direction, and shrinks to nothing as the slope does."""
    with np.errstate(all="ignore"):
        rate = ARROW / np.linalg.norm(scene.downhill / relief.mesh.frame.size)
        depth = np.ptp([basin.level for basin in relief.basins[1:]] or [0])
        return scene.present + np.tanh(8 * rate * scene.fall / depth) * rate * scene.downhill
