"""The choice of one target to show, for a model that predicts several."""

from engine.data.encoding import Encoding
from engine.text import tr
from gui.widgets.controls import Choice


class TargetChoice(Choice):
    def __init__(self) -> None:
        super().__init__(tr("Target shown"), tr("Which of the predicted columns to show"))

    def suit(self, encoding: Encoding) -> int:
        """Offer the targets of this encoding, and return the index of the chosen one."""
        self.offer(enumerate(target.title for target in encoding.targets))
        self.setHidden(self.count() == 1)
        return self.currentIndex()
