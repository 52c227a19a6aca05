"""What the forms of the fit view share."""

from collections.abc import Callable

from engine.analysis.intervals import margins
from engine.analysis.scores import affordable
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link
from gui.widgets.controls import Choice
from gui.widgets.layout import row
from gui.widgets.legend import Legend
from gui.widgets.live import Live


def shape_of(snapshot: Snapshot) -> str:
    encoding = snapshot.dataset.encoding
    if encoding.lags and snapshot.has_data and not encoding.classes:
        return "series"
    if len(encoding.inputs) > 2 or any(variable.categories for variable in encoding.inputs):
        return "many"
    return "curve" if len(encoding.inputs) == 1 else "plane"


class FitForm(Live):
    """Has a legend, and a choice of target when there are several."""

    shape: str

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.legend = Legend()
        self.targets = Choice(tr("Target shown"), tr("Which of the predicted columns to show"))
        self.targets.chosen.connect(self.refresh)
        self.strip = row(self.legend, self.targets)
        self.strip.setContentsMargins(8, 0, 0, 0)

    @property
    def target(self) -> int:
        return max(self.targets.currentIndex(), 0)

    def applies(self, snapshot: Snapshot) -> bool:
        return shape_of(snapshot) == self.shape

    def subject(self, snapshot: Snapshot) -> object:
        targets = snapshot.dataset.encoding.targets
        return snapshot.dataset, self.target if len(targets) > 1 else 0

    def prepare(self, snapshot: Snapshot) -> None:
        targets = snapshot.dataset.encoding.targets
        self.targets.offer((i, target.title) for i, target in enumerate(targets))
        self.targets.setVisible(len(targets) > 1)

    def margin(self, snapshot: Snapshot) -> Callable[[], float | None]:
        """A job for the ± of the 90% interval. There is none while the model moves."""
        model, target = snapshot.model, self.target
        if snapshot.busy or not snapshot.trained:
            return lambda: None

        def job() -> float | None:
            limit = affordable(model, 2e8, 20_000)
            found = margins(model, snapshot.dataset, limit) or snapshot.state.margins
            return found[target] if found else None

        return job
