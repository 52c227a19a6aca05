"""What the pages about a network's layers share."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.models.network import Network
from engine.session import formula_edits
from engine.session.snapshot import Snapshot
from engine.text import tr
from gui.controller import Notice
from gui.views.base import View


class NetworkPage(View):
    threaded = True
    redraw_interval, full_speed_interval = 0.2, 1.0  # nobody reads numbers faster
    tools: QWidget  # beside the switch of pages

    def unavailable_notice(self, snapshot: Snapshot) -> Notice | None:
        self.tools.setEnabled(isinstance(snapshot.model.function, Network))
        if self.tools.isEnabled():
            return None
        words = tr(
            "A formula has no layers to pass an error back through. It is differentiated as it "
            "is written, and Update shows the g of each parameter."
        )
        use = partial(self.controller.do, formula_edits.use_network)
        return Notice(words, tr("Use a network"), use)
