"""The 90% interval, as a band about the fitted function."""

from engine.arrays import Array
from engine.text import tr
from gui import theme
from gui.widgets.axis import Ruler
from gui.widgets.legend import Key
from gui.widgets.marks import Area


class Band(Area):
    def __init__(self) -> None:
        super().__init__(theme.faded(theme.colors.accent, 0.13))

    def around(self, x: Array, y: Array, margin: float | None, ruler: Ruler) -> None:
        """x is in plot coordinates, and y and its margin are in the data's units."""
        if margin is None:
            self.clear()
        else:
            self.between(x, ruler.place(y - margin), ruler.place(y + margin))

    def keys(self) -> list[Key]:
        key = Key(tr("90% interval"), theme.faded(theme.colors.accent, 0.2), "area")
        return [key] if len(self.points) else []
