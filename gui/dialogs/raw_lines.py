"""The first lines of a file as they stand, each with what became of it."""

from typing import Any

from PySide6.QtGui import QColor, QShowEvent

from engine.data.reading import Reading
from engine.text import tr
from gui import theme
from gui.dialogs.base import code_font
from gui.widgets.cells import LEFT, Grid, Role, Sheet
from gui.widgets.controls import tip


class RawLines(Grid):
    sheet: "_Lines"

    def __init__(self) -> None:
        super().__init__(tr("The lines of the file"), _Lines())
        self._start = 0
        self.verticalHeader().show()
        self.horizontalHeader().hide()

    def display(self, reading: Reading) -> None:
        sheet, texts = self.sheet, reading.preview
        sheet.texts = [text.replace("\t", " → ") for text in texts]
        sheet.uses = _uses(reading)
        sheet.reshape(len(texts), 2)
        self.resizeColumnsToContents()
        self.setColumnWidth(0, self.columnWidth(0) + theme.px(16))
        self._start = max((reading.options.header_line or reading.options.first_line or 0) - 3, 0)
        self._scroll()

    def showEvent(self, event: QShowEvent) -> None:
        self._scroll()

    def _scroll(self) -> None:
        """To where the table begins, with a line or two of what comes before it."""
        self.scrollTo(self.sheet.index(self._start, 0), Grid.ScrollHint.PositionAtTop)


class _Lines(Sheet):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.uses: dict[int, tuple[str, str]] = {}
        self._font = code_font()

    def cell(self, row: int, column: int) -> dict[int, Any]:
        use, color = self.uses.get(row + 1, (tr("Data"), ""))
        shown: dict[int, Any] = {
            Role.DisplayRole: self.texts[row] if column else use,
            Role.FontRole: self._font if column else None,
            Role.ToolTipRole: tip(use),
            Role.TextAlignmentRole: LEFT,
        }
        if color:
            shown[Role.BackgroundRole] = theme.faded(color, 0.08)
        if not column:
            shown[Role.ForegroundRole] = QColor(color or theme.colors.muted)
        return shown

    def heading(self, column: int) -> dict[int, Any]:
        return {}

    def margin(self, row: int) -> dict[int, Any]:
        return {Role.DisplayRole: str(row + 1)}


def _uses(reading: Reading) -> dict[int, tuple[str, str]]:
    """Words and a colour for each line in the preview that is not data."""
    colors, options = theme.colors, reading.options
    uses = {
        line: (tr("Skipped: {reason}", reason=skipped.reason), colors.negative)
        for skipped in reading.skipped
        for line in range(skipped.first, min(skipped.last, len(reading.preview)) + 1)
    }
    uses[options.header_line or 0] = tr("Names"), colors.accent
    uses[options.units_line or 0] = tr("Units"), colors.accent
    return uses
