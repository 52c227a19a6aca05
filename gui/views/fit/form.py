"""What the forms of the fit view share."""

from collections.abc import Callable

from engine.analysis.intervals import margins
from engine.analysis.scores import affordable
from engine.session.snapshot import Snapshot
from gui.link import Link
from gui.views.targets import TargetChoice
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
        self.target = 0  # the index of the one that is shown
        self.targets = TargetChoice()
        self.targets.chosen.connect(self.refresh)
        self.strip = self.legend.beside(self.targets)

    def applies(self, snapshot: Snapshot) -> bool:
        return shape_of(snapshot) == self.shape

    def subject(self, snapshot: Snapshot) -> object:
        self.target = self.targets.suit(snapshot.dataset.encoding)
        return snapshot.dataset, self.target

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
