"""A picture of a view as it is on the screen, and the menu that copies or saves it."""

from collections.abc import Callable
from pkgutil import resolve_name

from PySide6.QtCore import QPoint, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPicture, QRegion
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

from engine.text import tr
from gui import theme
from gui.controller import Notice, SessionController
from gui.plotting.items import is_raster
from gui.plotting.paper import Page

PictureSource = Callable[[], tuple[str, QWidget]]  # a word for the file's name, and what to picture
PICTURE_MARGIN = 8
SCREEN_DPI = 96


class PictureMenu(QMenu):
    def __init__(
        self, owner: QWidget, controller: SessionController, title: str, source: PictureSource
    ) -> None:
        super().__init__(title, owner)
        self._owner, self._controller, self._source = owner, controller, source
        self.addAction(tr("Copy the picture"), self._copy)
        self.addAction(tr("Save as a figure…"), self._save)

    def _copy(self) -> None:
        QApplication.clipboard().setImage(render_image(self._source()[1]))
        self._controller.notified.emit(Notice(tr("The picture is on the clipboard.")))

    def _save(self) -> None:
        dialog = resolve_name("gui.dialogs.figure:FigureDialog")  # not needed at the start
        dialog(self._owner.window(), self._controller, *self._source()).open()


def render_image(widget: QWidget, ratio: float = 2) -> QImage:
    """`ratio` is the count of pixels for each one on the screen."""
    return view_page(widget, dpi=ratio * SCREEN_DPI).image()


def view_page(widget: QWidget, title: str = "", dpi: float = 2 * SCREEN_DPI) -> Page:
    """The widget as it is on the screen."""
    paper = widget.rect().adjusted(0, 0, 2 * PICTURE_MARGIN, 2 * PICTURE_MARGIN)

    def paint(painter: QPainter) -> None:
        painter.fillRect(paper, theme.colors.card)
        _paint(painter, widget, QPoint(PICTURE_MARGIN, PICTURE_MARGIN))

    return Page(QSizeF(paper.size()), 25.4 / SCREEN_DPI, paint, title, dpi)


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
