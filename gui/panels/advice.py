"""One calm line of advice, with the one step that it suggests."""

from collections.abc import Callable
from functools import partial

from engine.analysis.hints import Hint, hints
from engine.session import edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.link import Link, Offer
from gui.widgets.controls import button
from gui.widgets.layout import column, frame, label, row
from gui.widgets.live import Live


class AdvicePanel(Live):
    slow = True

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.offer: Offer | None = None
        self.text = label(wrap=True)
        self.action = button(tr("Do it"), "", self._act)
        self._note = frame(column(self.text, row(self.action, None), margin=8), "note")
        self._note.hide()
        self.setLayout(column(self._note))

    def subject(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        self._hints: list[Hint] | None = None

    def measure(self, snapshot: Snapshot) -> Callable[[], list[Hint]] | None:
        return partial(hints, snapshot.dataset) if self._hints is None else None

    def draw(self, found: list[Hint]) -> None:
        self._hints, self.offer = found, None
        for hint in found[:1]:
            remedy = partial(self.link.do, edits.change_data, **hint.changes)
            self.offer = Offer(str(hint.message), str(hint.remedy), remedy)
            self.text.setText(self.offer.text)
            self.action.setText(self.offer.label)
        self._note.setVisible(self.offer is not None)

    def _act(self) -> None:
        if self.offer and self.offer.action:
            self.offer.action()
