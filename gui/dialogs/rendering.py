"""A widget as a picture, in pixels or in vectors, without the buttons that only work on screen."""

import re

from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPicture, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import (
    QAbstractSlider,
    QCheckBox,
    QGraphicsItem,
    QGraphicsView,
    QPushButton,
    QToolButton,
    QWidget,
)

from gui import theme
from gui.widgets.marks import in_pixels

MARGIN = 8


def image(widget: QWidget, ratio: float = 2) -> QImage:
    """`ratio` is the count of pixels for each one on the screen."""
    made = QImage(_page(widget).size() * ratio, QImage.Format.Format_RGB32)
    made.setDevicePixelRatio(ratio)
    with QPainter(made) as painter:
        _paint_page(painter, widget)
    return made


def png(picture: QImage) -> bytes:
    """Safe on any thread."""
    file = QBuffer()
    picture.save(file, "PNG")  # type: ignore[call-overload]
    return bytes(file.data().data())


def svg(widget: QWidget, title: str) -> bytes:
    file = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
    generator.setOutputDevice(file)
    generator.setResolution(widget.logicalDpiX())
    generator.setSize(_page(widget).size())
    generator.setViewBox(_page(widget))
    generator.setTitle(title)
    with QPainter(generator) as painter:
        _paint_page(painter, widget)
    # Qt names a font that other programs may not know, and they would fall back on a serif.
    return re.sub(rb'(font-family="[^"]*)', rb"\1, sans-serif", file.data().data())


def _page(widget: QWidget) -> QRect:
    return widget.rect().adjusted(0, 0, 2 * MARGIN, 2 * MARGIN)


def _paint_page(painter: QPainter, widget: QWidget) -> None:
    painter.fillRect(_page(widget), theme.colors.card)
    _paint(painter, widget, QPoint(MARGIN, MARGIN))


def _paint(painter: QPainter, widget: QWidget, corner: QPoint) -> None:
    painter.save()
    painter.translate(corner)
    painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
    if in_pixels(painter):
        _paint_alone(painter, widget)
    else:  # Qt's SVG misplaces what a widget clips, unless that is recorded first
        recording = QPicture()
        with QPainter(recording) as recorder:
            _paint_alone(recorder, widget)
        painter.drawPicture(0, 0, recording)
    for child in () if isinstance(widget, QGraphicsView) else widget.children():
        if isinstance(child, QWidget) and _belongs(child):
            _paint(painter, child, child.pos())
    painter.restore()


def _paint_alone(painter: QPainter, widget: QWidget) -> None:
    if isinstance(widget, QGraphicsView):
        _paint_scene(painter, widget)
    else:
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))


def _belongs(widget: QWidget) -> bool:
    """Lists and typed values stay in the picture, since they say what it shows."""
    handle = isinstance(widget, QCheckBox | QPushButton | QAbstractSlider)
    icon = isinstance(widget, QToolButton) and not widget.text()
    return widget.isVisible() and not (widget.isWindow() or handle or icon)


def _paint_scene(painter: QPainter, view: QGraphicsView) -> None:
    """An item with a cache would come out as the screen's pixels."""
    modes = {item: item.cacheMode() for item in view.scene().items()}
    for item in modes:
        item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    view.render(painter, QRectF(view.viewport().geometry()), view.viewport().rect())
    for item, mode in modes.items():
        item.setCacheMode(mode)
