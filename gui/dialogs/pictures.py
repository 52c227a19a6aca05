"""A picture of a view, as PNG or SVG, and the menu that copies or saves it."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPicture, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import (
    QAbstractSlider,
    QApplication,
    QCheckBox,
    QGraphicsItem,
    QGraphicsView,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
)

from engine.storage.outputs import write_output
from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.dialogs.base import file_stem, save_file
from gui.dialogs.file_dialogs import ask_to_save
from gui.plotting.items import is_raster

PictureSource = Callable[[], tuple[str, QWidget]]  # a word for the file's name, and what to picture
PICTURE_MARGIN = 8


class PictureMenu(QMenu):
    def __init__(
        self, owner: QWidget, controller: SessionController, title: str, source: PictureSource
    ) -> None:
        super().__init__(title, owner)
        self._owner, self._controller, self._source = owner, controller, source
        self._kinds = {".png": tr("PNG image"), ".svg": tr("SVG drawing")}
        self.addAction(tr("Copy the picture"), self._copy)
        self.addAction(tr("Save as PNG…"), partial(self._save, ".png"))
        self.addAction(tr("Save as SVG…"), partial(self._save, ".svg"))

    def _copy(self) -> None:
        QApplication.clipboard().setImage(render_image(self._source()[1]))
        self._controller.notified.emit(Notice(tr("The picture is on the clipboard.")))

    def _save(self, suffix: str) -> None:
        word, widget = self._source()
        name = f"{file_stem(self._controller.snapshot)}-{word}{suffix}"
        path = ask_to_save(
            self._owner, tr("Save the picture"), name, self._kinds[suffix], self._kinds
        )
        if path is None:
            return
        if path.suffix.lower() in self._kinds:
            suffix = path.suffix.lower()
        if suffix == ".svg":
            save_file(self._controller, path, partial(write_output, path, render_svg(widget, word)))
        else:
            image = render_image(widget)
            save_file(self._controller, path, lambda: write_output(path, encode_png(image)))


def render_image(widget: QWidget, ratio: float = 2) -> QImage:
    """`ratio` is the count of pixels for each one on the screen."""
    made = QImage(_page(widget).size() * ratio, QImage.Format.Format_RGB32)
    made.setDevicePixelRatio(ratio)
    with QPainter(made) as painter:
        _paint_page(painter, widget)
    return made


def encode_png(picture: QImage) -> bytes:
    """Safe on any thread."""
    file = QBuffer()
    picture.save(file, "PNG")  # type: ignore[call-overload]
    return bytes(file.data().data())


def render_svg(widget: QWidget, title: str) -> bytes:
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
    return widget.rect().adjusted(0, 0, 2 * PICTURE_MARGIN, 2 * PICTURE_MARGIN)


def _paint_page(painter: QPainter, widget: QWidget) -> None:
    painter.fillRect(_page(widget), theme.colors.card)
    _paint(painter, widget, QPoint(PICTURE_MARGIN, PICTURE_MARGIN))


def _paint(painter: QPainter, widget: QWidget, corner: QPoint) -> None:
    painter.save()
    painter.translate(corner)
    painter.setClipRect(widget.rect(), Qt.ClipOperation.IntersectClip)
    if is_raster(painter):
        _paint_alone(painter, widget)
    else:  # Qt's SVG misplaces what a widget clips, unless that is recorded first
        recording = QPicture()
        with QPainter(recording) as recorder:
            _paint_alone(recorder, widget)
        painter.drawPicture(0, 0, recording)
    for child in () if isinstance(widget, QGraphicsView) else widget.children():
        if isinstance(child, QWidget) and _is_rendered(child):
            _paint(painter, child, child.pos())
    painter.restore()


def _paint_alone(painter: QPainter, widget: QWidget) -> None:
    if isinstance(widget, QGraphicsView):
        _paint_scene(painter, widget)
    else:
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))


def _is_rendered(widget: QWidget) -> bool:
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
