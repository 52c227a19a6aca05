"""Where the diagram's columns and names go, so that a network of any depth fits the card."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetrics

from engine.models.network import Network
from gui import theme
from gui.plotting.network import MAX_NODES, NetworkLayout

MAX_WIDTH = 380  # pixels that a deep network may ask for; less in large type, which the plots need
LAYER_WIDTH, NARROW_WIDTH = 64, 17  # with all of a layer's controls, and with the fewest
TOP, BOTTOM = 52, 32  # room for the layers' controls, and for the bars of their gradients
END_GAP = 28  # between the inputs or the outputs and the nearest hidden layer, given room
NAME_GAP, UPRIGHT_WIDTH, SHORT_NAME_WIDTH, MAX_NAME_WIDTH = 10, 14, 32, 170


class DiagramLayout(NetworkLayout):
    """As room runs out, a lone name is turned upright, then the layers close up, and only then
    are names shortened."""

    def __init__(self, network: Network, names: Sequence[Sequence[str]], room: QSize) -> None:
        """`names` holds those of the inputs, and those of the outputs."""
        px, hidden = theme.px, len(network.layers)
        self.names, self.width, self.height = names, room.width(), room.height()
        left, margin = self._margins(hidden)
        right, gaps = max(self.width - margin, left + hidden + 1), max(hidden - 1, 0)
        roomy = min(px(LAYER_WIDTH + 16), (right - left - 2 * px(END_GAP)) / max(gaps, 1))
        self.step = max((right - left) / (hidden + 1), roomy)
        middle = (left + right) / 2 + self.step * (np.arange(hidden) - gaps / 2)
        self.has_bars = hidden > 1 and self.height > px(TOP + 3.5 * BOTTOM)
        rows = px(TOP) * bool(hidden), self.height - px(BOTTOM) * self.has_bars
        super().__init__(network, [left, *middle.tolist(), right], rows, (px(14), px(44)))
        self.radius = max(min(self.radius, int(0.3 * self.step)), 2)
        self.reaches[1:-1] = [self.radius] * hidden

    def _margins(self, hidden: int) -> list[int]:
        px, advance = theme.px, QFontMetrics(theme.font(11)).horizontalAdvance
        wide = [
            min(max(map(advance, one[:MAX_NODES])) + 2, px(MAX_NAME_WIDTH)) for one in self.names
        ]
        turnable = [
            len(names) == 1 and width > px(SHORT_NAME_WIDTH)
            for names, width in zip(self.names, wide, strict=True)
        ]
        least = [px(UPRIGHT_WIDTH) if turns else w for turns, w in zip(turnable, wide, strict=True)]
        body = px(LAYER_WIDTH * max(hidden - 1, 0) + 2 * END_GAP + 2 * NAME_GAP)
        self.min_width = min(body + sum(least), round(MAX_WIDTH / theme.scale))
        crowded = sum(wide) + max(body + px(END_GAP), self.width // 2) > self.width
        self.upright = [turns and crowded for turns in turnable]
        widths = least if crowded else wide
        spare = self.width - px(2 * NAME_GAP + NARROW_WIDTH * (hidden + 1))
        longest = max(spare - min(widths), spare // 2, px(SHORT_NAME_WIDTH))
        return [min(width, longest) + px(NAME_GAP) for width in widths]
