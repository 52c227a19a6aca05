"""The fit view: the function over the data, in whichever form suits the inputs."""

from PySide6.QtWidgets import QStackedLayout

from engine.session.snapshot import Snapshot
from gui.link import Link
from gui.views.base import View
from gui.views.fit.curve import CurveFit
from gui.views.fit.form import FitForm, shape_of
from gui.views.fit.many import ManyFit
from gui.views.fit.plane import PlaneFit
from gui.views.fit.series import SeriesFit

FORMS: tuple[type[FitForm], ...] = CurveFit, PlaneFit, SeriesFit, ManyFit


class FitView(View):
    needs_data = False

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._forms: dict[type[FitForm], FitForm] = {}
        self._stack = QStackedLayout()
        self.set_content(self._stack)

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        kind = next(form for form in FORMS if form.shape == shape_of(snapshot))
        if kind not in self._forms:
            self._forms[kind] = kind(self.link)
            self._stack.addWidget(self._forms[kind])
        self.form = self._forms[kind]
        self._stack.setCurrentWidget(self.form)
