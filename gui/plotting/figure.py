"""A plot as a figure for a paper: its items within plain black axes, with type sized in points."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol, runtime_checkable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTransform

from engine.arrays import Array
from gui import theme
from gui.plotting.items import LineItem
from gui.plotting.legend import LegendEntry, paint_swatch, swatch_width
from gui.plotting.paper import FOR_PAPER, Page, on_paper
from gui.plotting.plot import Plot

# A figure is laid out in units of which its type is this many high. Lines and points are as many
# units wide as they are pixels on the screen, and so grow with the type.
TYPE = 15
SMALL = 13.5  # of the ticks and the legend
LINE, MARGIN, TICK, SWATCH = 19, 6, 5, 20
Align = Qt.AlignmentFlag


@runtime_checkable
class Chart(Protocol):
    """A widget that has axes of its own, and can lay itself out at any size."""

    def paint_figure(self, painter: QPainter, size: QSize) -> None: ...


@dataclass(frozen=True)
class Figure:
    source: Plot | Chart
    width: float  # millimetres
    height: float
    type_size: float  # points
    dpi: float
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    box: tuple[float, float, float, float] = (0, 1, 0, 1)  # left, right, bottom, top of the plot
    legend: tuple[LegendEntry, ...] = ()
    grid: bool = False

    def page(self) -> Page:
        units = TYPE if isinstance(self.source, Plot) else 11  # as in a chart's own labels
        unit = self.type_size / units * 25.4 / 72
        size = QSizeF(self.width, self.height) / unit
        return Page(size, unit, partial(self._paint, size=size), self.title, self.dpi)

    def _paint(self, painter: QPainter, size: QSizeF) -> None:
        room = QRectF(QPointF(), size)
        painter.fillRect(room, QColor("white"))
        painter.setRenderHints(FOR_PAPER | QPainter.RenderHint.Antialiasing)
        room.adjust(MARGIN, MARGIN, -MARGIN, -MARGIN)
        with on_paper():
            if self.title:
                line = QRectF(room.left(), room.top(), room.width(), LINE)
                _text(painter, line, self.title, _font(TYPE, bold=True))
                room.setTop(room.top() + LINE + 4)
            if isinstance(self.source, Plot):
                _PlotLayout(self, self.source, room).paint(painter)
            else:
                painter.translate(room.topLeft())
                self.source.paint_figure(painter, room.size().toSize())


class _PlotLayout:
    """The legend goes in a corner that holds no data, or else above the axes."""

    def __init__(self, figure: Figure, plot: Plot, room: QRectF) -> None:
        self._figure, self._plot, self._font = figure, plot, _font(SMALL)
        self._advance = QFontMetricsF(self._font).horizontalAdvance
        items = sorted(plot.view_box.childGroup.childItems(), key=lambda item: item.zValue())
        self._items = [one for one in items if one.isVisible() and getattr(one, "in_figures", 0)]
        self._widths = [
            SWATCH * (one.shape != "text") + self._advance(one.text) + 2 for one in figure.legend
        ]
        self._fit_frame(room)
        self._legend = self._legend_in_corner()
        if figure.legend and not self._legend:
            self._legend = self._legend_in_rows(room)
            self._fit_frame(room.adjusted(0, self._legend[-1].y() + LINE - room.top(), 0, 0))

    def _fit_frame(self, room: QRectF) -> None:
        figure, (left, right, bottom, top) = self._figure, self._figure.box
        x_axis, y_axis = self._plot.x_axis, self._plot.y_axis
        frame = room.adjusted(0, LINE / 4, -LINE / 2, -TICK - LINE * (1 + bool(figure.x_label)) - 3)
        self._y_ticks = y_axis.ticks(bottom, top, 0.7 * max(frame.height(), 1))
        self._y_width = max(map(self._advance, self._y_ticks.labels), default=0) + TICK + 4
        frame.setLeft(frame.left() + self._y_width + (LINE + 4) * bool(figure.y_label))
        frame.setSize(frame.size().expandedTo(QSizeF(1, 1)))
        if self._plot.aspect:
            spans = (right - left) * self._plot.aspect, top - bottom
            centre, keep = frame.center(), Qt.AspectRatioMode.KeepAspectRatio
            frame.setSize(QSizeF(*spans).scaled(frame.size(), keep))
            frame.moveCenter(centre)
        self._frame, self._x_ticks = frame, x_axis.ticks(left, right, 0.85 * frame.width())
        across, up = frame.width() / (right - left), -frame.height() / (top - bottom)
        self._mapping = QTransform(
            across, 0, 0, up, frame.left() - across * left, frame.bottom() - up * bottom
        )

    def _legend_in_corner(self) -> list[QPointF]:
        """The top left of each entry. An image fills every corner."""
        if not self._widths or not all(hasattr(item, "points") for item in self._items):
            return []
        inner, drawn = self._frame.adjusted(10, 2, -4, -8), self._drawn()
        width, height = max(self._widths), LINE * len(self._widths)
        if width > inner.width() or height > inner.height():
            return []
        for top in (inner.top(), inner.bottom() - height):
            for left in (inner.left(), inner.right() - width):
                places = [QPointF(left, top + LINE * i) for i in range(len(self._widths))]
                halves = [np.array([one, LINE]) / 2 for one in self._widths]
                if not any(
                    (np.abs(drawn - half - place.toTuple()) < half + 7).all(axis=1).any()
                    for place, half in zip(places, halves, strict=True)
                ):
                    return places
        return []

    def _drawn(self) -> Array:
        """Points on the page that a legend should not cover, along straight lines too."""
        t, parts = self._mapping, [np.empty((0, 2))]
        for item in self._items:
            points = item.points
            if isinstance(item, LineItem) and 1 < len(points) < 100:
                points = np.linspace(points[:-1].clip(-1, 2), points[1:].clip(-1, 2), 200).reshape(
                    -1, 2
                )
            parts.append(points * (t.m11(), t.m22()) + (t.dx(), t.dy()))
        return np.vstack(parts)

    def _legend_in_rows(self, room: QRectF) -> list[QPointF]:
        """From the y axis on, or from further left if that keeps them to one row."""
        spare = room.right() - sum(self._widths) - 14 * (len(self._widths) - 1)
        left = self._frame.left() if spare < room.left() else min(self._frame.left(), spare - 1)
        places, place = [], QPointF(left, room.top())
        for width in self._widths:
            if place.x() > left and place.x() + width > room.right():
                place = QPointF(left, place.y() + LINE)
            places.append(place)
            place = place + QPointF(width + 14, 0)
        return places

    def paint(self, painter: QPainter) -> None:
        xs = [self._mapping.map(QPointF(x, 0)).x() for x in self._x_ticks.values]
        ys = [self._mapping.map(QPointF(0, y)).y() for y in self._y_ticks.values]
        frame = self._frame
        if self._figure.grid:
            painter.setPen(QPen(QColor(theme.colors.line), 1))
            painter.drawLines([QLineF(x, frame.top(), x, frame.bottom()) for x in xs])
            painter.drawLines([QLineF(frame.left(), y, frame.right(), y) for y in ys])
        for item in self._items:
            painter.save()
            painter.setClipRect(frame)
            painter.setOpacity(item.opacity())
            item.paint_mapped(
                painter, QTransform.fromTranslate(*item.pos().toTuple()) * self._mapping
            )
            painter.restore()
        self._paint_axes(painter, xs, ys)
        self._paint_labels(painter, xs, ys)
        for entry, place, width in zip(
            self._figure.legend, self._legend, self._widths, strict=True
        ):
            paint_swatch(
                painter, entry, place.x() + (SWATCH - swatch_width(entry)) / 2, place.y() + LINE / 2
            )
            box = QRectF(place, QSizeF(width, LINE)).adjusted(
                SWATCH * (entry.shape != "text"), 0, 0, 0
            )
            _text(painter, box, entry.text, self._font, Align.AlignLeft)

    def _paint_axes(self, painter: QPainter, xs: list[float], ys: list[float]) -> None:
        frame, box, to_page = self._frame, self._figure.box, self._mapping.map
        left, bottom = frame.left(), frame.bottom()
        across, up = self._plot.x_axis.data_transform, self._plot.y_axis.data_transform
        minor_xs = [to_page(QPointF(x, 0)).x() for x in across.minor_ticks(*box[:2])]
        minor_ys = [to_page(QPointF(0, y)).y() for y in up.minor_ticks(*box[2:])]
        lines = [
            QLineF(frame.topLeft(), frame.bottomLeft()),
            QLineF(frame.bottomLeft(), frame.bottomRight()),
        ]
        for length, at_x, at_y in (TICK, xs, ys), (0.55 * TICK, minor_xs, minor_ys):
            lines += [QLineF(x, bottom, x, bottom + length) for x in at_x]
            lines += [QLineF(left - length, y, left, y) for y in at_y]
        painter.setPen(QPen(QColor(theme.colors.foreground), 1.1))
        painter.drawLines(lines)

    def _paint_labels(self, painter: QPainter, xs: list[float], ys: list[float]) -> None:
        figure, frame, free = self._figure, self._frame, -np.inf
        top = frame.bottom() + TICK + 1
        for x, label in zip(xs, self._x_ticks.labels, strict=True):
            half = self._advance(label) / 2 + 2
            box = QRectF(
                min(x - half, frame.right() + LINE / 2 + MARGIN - 2 * half), top, 2 * half, LINE
            )
            if box.left() >= free:
                _text(painter, box, label, self._font)
                free = box.right()
        left = frame.left() - self._y_width
        for y, label in zip(ys, self._y_ticks.labels, strict=True):
            box = QRectF(left - 1, y - LINE / 2, self._y_width - TICK - 3, LINE)
            _text(painter, box, label, self._font, Align.AlignRight)
        below = QRectF(frame.left(), top + LINE + 2, frame.width(), LINE)
        _text(painter, below, figure.x_label, _font(TYPE))
        painter.save()
        painter.translate(left - LINE - 4, frame.bottom())
        painter.rotate(-90)
        _text(painter, QRectF(0, 0, frame.height(), LINE), figure.y_label, _font(TYPE))
        painter.restore()


def _font(size: float, *, bold: bool = False) -> QFont:
    """Unhinted, so that text is as wide at every resolution."""
    font = theme.font(size, bold=bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


def _text(
    painter: QPainter, box: QRectF, text: str, font: QFont, side: Align = Align.AlignHCenter
) -> None:
    painter.setFont(font)
    painter.setPen(theme.colors.foreground)
    short = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    flags = side | Align.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
    painter.drawText(box, flags, short)
