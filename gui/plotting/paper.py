"""Painting for paper: a page as PNG, SVG or PDF, and colours that are dark on white in either
theme."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gui import theme

PAPER = replace(theme.LIGHT, foreground="#000000", muted="#303030")
FOR_PAPER = QPainter.RenderHint.LosslessImageRendering  # on a painter, asks for exact shapes

_inks: dict[int, str] = {}  # for each colour of the screen's theme, while a figure is painted


@dataclass(frozen=True)
class Page:
    size: QSizeF  # in the units that `paint` works in
    unit: float  # one of those, in millimetres
    paint: Callable[[QPainter], None]
    title: str = ""
    dpi: float = 300  # of a PNG

    @property
    def pixels(self) -> QSize:
        return (self.size * self.unit * self.dpi / 25.4).toSize()

    def image(self) -> QImage:
        made = QImage(self.pixels, QImage.Format.Format_RGB32)
        made.fill("white")
        made.setDevicePixelRatio(self.unit * self.dpi / 25.4)
        with QPainter(made) as painter:
            self.paint(painter)
        made.setDotsPerMeterX(round(self.dpi / 0.0254))  # only now, or it would resize the type
        made.setDotsPerMeterY(round(self.dpi / 0.0254))
        return made

    def svg(self) -> bytes:
        file = QBuffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
        generator.setOutputDevice(file)
        generator.setResolution(96)
        generator.setSize((self.size * self.unit * 96 / 25.4).toSize())
        generator.setViewBox(QRectF(QPointF(), self.size))
        generator.setTitle(self.title)
        generator.setDescription("FitScope")
        with QPainter(generator) as painter:
            self.paint(painter)
        size = self.size * self.unit  # Qt would round it to whole pixels
        exact = f'<svg width="{size.width():g}mm" height="{size.height():g}mm"'.encode()
        text = re.sub(rb'<svg width="[^"]*" height="[^"]*"', exact, file.data().data(), count=1)
        # Qt names a font that other programs may not know, and they would fall back on a serif.
        return re.sub(rb'(font-family="[^"]*)', rb"\1, sans-serif", text)

    def pdf(self) -> bytes:
        file = QBuffer()
        file.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(file)
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(self.size * self.unit, QPageSize.Unit.Millimeter, "", exact))
        writer.setPageMargins(QMarginsF())
        writer.setResolution(96)
        writer.setTitle(self.title)
        writer.setCreator("FitScope")
        with QPainter(writer) as painter:
            painter.scale(self.unit * 96 / 25.4, self.unit * 96 / 25.4)
            self.paint(painter)
        return bytes(file.data().data())


def encode_png(picture: QImage) -> bytes:
    """Safe on any thread."""
    file = QBuffer()
    picture.save(file, "PNG")  # type: ignore[call-overload]
    return bytes(file.data().data())


@contextmanager
def on_paper() -> Iterator[None]:
    """Within it, the theme is the paper's."""
    screen = theme.colors, theme.scale
    pairs = zip(_listed(theme.colors), _listed(theme.LIGHT), strict=True)
    _inks.update({QColor(old).rgb(): new for old, new in pairs if old != new})
    theme.colors, theme.scale = PAPER, 1.0
    try:
        yield
    finally:
        theme.colors, theme.scale = screen
        _inks.clear()


def ink(color: str | QColor) -> QColor:
    """A colour that was taken from the screen's theme, as it is to be painted now."""
    made = QColor(color)
    return theme.with_alpha(_inks[made.rgb()], made.alphaF()) if made.rgb() in _inks else made


def _listed(colors: theme.Colors) -> list[str]:
    """Where a theme uses one colour twice, the later use decides."""
    *named, series = astuple(colors)
    return [*named, *series[:-1]]
