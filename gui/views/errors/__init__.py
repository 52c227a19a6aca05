"""The errors view: where the model is wrong, on which rows most, and which inputs it leans on."""

from engine.session.snapshot import Snapshot
from gui.link import Link
from gui.views.base import View
from gui.views.errors.classes import ClassErrors
from gui.views.errors.rankings import InputRanking, WorstRows
from gui.views.errors.residuals import Residuals
from gui.widgets.layout import column, row


class ErrorsView(View):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.residuals, self.classes = Residuals(link), ClassErrors(link)
        self.inputs, self.worst = InputRanking(link), WorstRows(link, self.residuals.targets)
        self.inputs.picked.connect(self.residuals.plot_against)
        rankings = column(self.inputs, self.worst)
        rankings.setStretch(1, 1)
        panes = row(self.residuals, self.classes, rankings)
        for index, share in enumerate((3, 3, 2)):
            panes.setStretch(index, share)
        self.classes.hide()
        self.set_content(panes)

    def prepare(self, snapshot: Snapshot) -> None:
        classify = bool(snapshot.dataset.encoding.classes)
        self.residuals.setVisible(not classify)
        self.classes.setVisible(classify)
