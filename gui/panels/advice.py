"""One calm line of advice, with its one step: on the scores, or else the data, or else the run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.analysis.diagnosis import DiagnosisMonitor, RunStatus, diagnose
from engine.analysis.findings import Finding
from engine.analysis.hints import Hint, hints
from engine.data.dataset import Dataset
from engine.models.formula import Formula
from engine.models.model import Model
from engine.session import data_edits, edits, scoring
from engine.session.snapshot import Snapshot
from engine.text import Message, tr
from engine.training.trainer import Stop
from gui import theme
from gui.controller import Notice, SessionController
from gui.widgets.controls import NoticeButton, icon_button
from gui.widgets.layout import column, frame, label, row
from gui.widgets.snapshot_widget import SnapshotWidget


class AdvicePanel(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.5, 1.0

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.notice: Notice | None = None
        self.watch = DiagnosisMonitor()
        self._dataset: Dataset | None = None
        self._hints: list[Hint] = []
        self._warnings: list[Message] = []
        self._table_key = controller.snapshot.table_key
        self._dismissed: set[str] = set()  # hints, for as long as this table is open
        self._dismissed_faults: set[str] = set()  # for as long as this run goes on unchanged
        self.text = label(wrap=True)
        self.text.setFont(theme.font(12))
        self.action = NoticeButton()
        self.action.setFont(theme.font(12))
        self.dismiss = icon_button("x", tr("Dismiss"), self._dismiss, tr("Hide this advice"))
        words = column(self.text, row(self.action, None), gap=4)
        layout = row(words, column(self.dismiss, None), gap=4, margin=8)
        layout.setStretch(0, 1)
        self._note = frame(layout, "note")
        self._note.hide()
        self.setLayout(column(self._note))

    def cache_key(self, snapshot: Snapshot) -> object:
        """Any edit to the run starts the watch afresh."""
        return snapshot.dataset, _case(snapshot).last_edit, _is_latest(snapshot)

    def prepare(self, snapshot: Snapshot) -> None:
        dataset = snapshot.dataset
        if dataset is not self._dataset:
            if snapshot.table_key is not self._table_key:
                self._table_key = snapshot.table_key
                self._dismissed.clear()
            self._warnings = []
            self._dataset, self._hints = dataset, []
            self.controller.background.run(
                (id(self), "hints"), lambda: (dataset, hints(dataset)), self._take_hints
            )
        self.watch = DiagnosisMonitor()
        self._dismissed_faults.clear()
        self._show()

    def compute(self, snapshot: Snapshot) -> Callable[[], tuple[Finding | None, bool]] | None:
        case, training = _case(snapshot), snapshot.training
        if _is_latest(snapshot) and self.watch.is_due(case, training=training):
            return lambda: (diagnose(case, _past_models(snapshot)), training)
        return None

    def draw(self, answer: tuple[Finding | None, bool]) -> None:
        self.watch.update(answer[0], training=answer[1])
        self._show()

    def warn(self, warnings: list[Message]) -> None:
        """What the scores should not be shown without."""
        if warnings or self._warnings:
            self._warnings = warnings
            self._show()

    def _take_hints(self, answer: tuple[Dataset, list[Hint]]) -> None:
        if answer[0] is self._dataset:
            self._hints = answer[1]
            self._show()

    @property
    def _warning(self) -> str:
        shown = (one for one in self._warnings if one.template not in self._dismissed_faults)
        return " ".join(map(str, shown))

    @property
    def _hint(self) -> Hint | None:
        new = (one for one in self._hints if str(one.message) not in self._dismissed)
        if self.snapshot.start.source == "autofit":  # it has already weighed the log scales
            new = (one for one in new if "log" not in one.changes)
        return next((one for one in new if _can_follow(self.snapshot, one)), None)

    def _show(self) -> None:
        hint, finding = self._hint, self.watch.finding
        self.notice, how = None, ""
        if hint:
            remedy = partial(self.controller.do, data_edits.change_data, **hint.changes)
            self.notice = Notice(str(hint.message), str(hint.remedy), remedy)
            how = tr("Change the data as suggested. This can be undone.")
        elif finding and finding.fault not in self._dismissed_faults:
            self.notice = Notice(
                str(finding.message), str(finding.remedy), partial(self._try, finding)
            )
            how = tr("Train afresh with this change. The present run is kept under Runs.")
            how = how if finding.settings else ""
        if warning := self._warning:  # the advice that it displaces still gives the step
            advice = self._refit_advice() or self.notice or self._threshold_advice()
            if self.notice and finding and finding.evidence and not hint:  # a cause is short
                warning = f"{finding.cause} {warning}"
            self.notice, how = replace(advice, text=warning), f"{advice.text}\n{how}"
        if self.notice:
            self.text.setText(self.notice.text)
            self.action.display(self.notice, how)
        self._note.setVisible(self.notice is not None)

    def _refit_advice(self) -> Notice | None:
        """A drifting log's model is out of date until it has learnt from the latest rows."""
        if self.snapshot.dataset.splitter.kind != "drift" or not self.snapshot.can_refit:
            return None
        refit = partial(self.controller.do, scoring.refit_on_all_rows)
        return Notice(str(scoring.REFIT), tr("Refit on all rows"), refit)

    def _threshold_advice(self) -> Notice:
        if len(self.snapshot.dataset.encoding.classes) != 2:
            return Notice("")
        why = tr("A rare class is seldom the likelier one. A lower threshold for it finds more.")
        return Notice(
            why, tr("Move the threshold"), partial(self.controller.view_requested.emit, "errors")
        )

    def _try(self, finding: Finding) -> None:
        if settings := finding.settings:
            start = partial(edits.start_with, settings=settings)
            self.controller.ask(start, lambda _: self.controller.set_training(True))
        else:
            self.controller.view_requested.emit("errors")

    def _dismiss(self) -> None:
        if self._warning:
            self._dismissed_faults |= {one.template for one in self._warnings}
        elif hint := self._hint:
            self._dismissed.add(str(hint.message))
        elif finding := self.watch.finding:
            self._dismissed_faults.add(finding.fault)
        self._show()


def _can_follow(snapshot: Snapshot, hint: Hint) -> bool:
    """A formula has its inputs, and their scale, in its own text."""
    data = snapshot.dataset.settings
    on_inputs = "inputs" in hint.changes or set(hint.changes.get("log", ())) - set(data.targets)
    return not (on_inputs and isinstance(snapshot.model.function, Formula))


def _is_latest(snapshot: Snapshot) -> bool:
    """Whether this is where training has got to, and not a rewind or an automatic fit."""
    rewound = snapshot.state.update < snapshot.last_update and snapshot.stop is not Stop.DIVERGED
    return not rewound and snapshot.search is None


def _case(snapshot: Snapshot) -> RunStatus:
    points = snapshot.curves.points
    return RunStatus(snapshot.dataset, snapshot.state, points, snapshot.checkpoints, snapshot.stop)


def _past_models(snapshot: Snapshot) -> dict[int, Model]:
    return {run.number: run.model for run in snapshot.runs if run.data == snapshot.dataset.settings}
