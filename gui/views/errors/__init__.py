"""The errors view: where the model is wrong, on which rows most, and which inputs it leans on."""

from typing import Any

from engine.session.snapshot import Snapshot
from gui.controller import SessionController
from gui.views.base import View
from gui.views.errors.classes import ClassErrors
from gui.views.errors.rankings import InputImportance, WorstRows
from gui.views.errors.residuals import PREDICTION, ResidualPlot
from gui.widgets.layout import column, row


class ErrorsView(View):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        self.residuals, self.classes = ResidualPlot(controller), ClassErrors(controller)
        self.inputs, self.worst = (
            InputImportance(controller),
            WorstRows(controller, self.residuals.targets),
        )
        self.inputs.picked.connect(self.residuals.plot_against)
        rankings = column(self.inputs, self.worst)
        rankings.setStretch(1, 1)
        panes = row(self.residuals, self.classes, rankings)
        for index, share in enumerate((9, 10, 6)):
            panes.setStretch(index, share)
        self.classes.hide()
        self.set_content(panes)

    def configure(
        self, *, target: int = 0, against: int = PREDICTION, held_out: bool = True
    ) -> None:
        residuals, classes, dataset = self.residuals, self.classes, self.controller.snapshot.dataset
        residuals.update_options(dataset.encoding)
        residuals.targets.display(target)
        residuals.against.display(against)
        classes.update_options(dataset)
        classes.side.display(held_out)
        for part in (residuals, classes, self.worst):
            part.refresh()

    def options(self) -> dict[str, Any]:
        residuals, held = self.residuals, self.classes.side.value
        against = PREDICTION if residuals.against.value is None else residuals.against.value
        return {
            "target": residuals.targets.value or 0,
            "against": against,
            "held_out": held is not False,
        }

    def prepare(self, snapshot: Snapshot) -> None:
        classify = bool(snapshot.dataset.encoding.classes)
        self.residuals.setVisible(not classify)
        self.classes.setVisible(classify)
