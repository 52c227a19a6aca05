"""Saving a plot as a figure: its size, labels and ranges, beside a live preview."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QMarginsF, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.data.table import spell
from engine.settings import require_within
from engine.storage.outputs import write_output
from engine.text import Message, UserError, tr
from gui import preferences, theme
from gui.controller import SessionController
from gui.dialogs.base import Dialog, file_stem
from gui.dialogs.file_dialogs import ask_to_save
from gui.dialogs.pictures import view_page
from gui.plotting.figure import Chart, Figure
from gui.plotting.legend import Legend, LegendEntry
from gui.plotting.paper import Page, encode_png
from gui.plotting.plot import Plot
from gui.widgets.controls import CheckBox, ComboBox, LineEdit, NumberEdit, button
from gui.widgets.layout import FormLayout, column, frame, heading, label, row

FORMATS = {
    ".png": Message("PNG image"),
    ".svg": Message("SVG drawing"),
    ".pdf": Message("PDF document"),
}
MAX_PIXELS = 100e6


class SizeEdit(NumberEdit):
    """A number within limits, which is remembered for the next figure."""

    def __init__(
        self, key: str, name: Message, hint: str, limits: tuple[float, float, float]
    ) -> None:
        """`limits` are the least, the usual and the most."""
        super().__init__(str(name), hint)
        self.key, self._name, (self._low, usual, self._high) = f"figure/{key}", name, limits
        self._take(preferences.get(self.key, float(usual)))
        self.chosen.connect(self._take)

    def parse(self, text: str) -> float:
        value = super().parse(text)
        require_within(value, self._low, self._high, self._name)
        return value

    def _take(self, value: float) -> None:
        self.value = min(max(value, self._low), self._high)
        self.display(self.value)


class EndEdit(NumberEdit):
    """One end of an axis. It takes what its `AxisControls` can draw."""

    def __init__(self, name: str, controls: "AxisControls", end: int) -> None:
        super().__init__(name, tr("Where the axis ends, in the data's units"))
        self._controls, self._end = controls, end

    def to_text(self, value: float) -> str:
        transform, ends = self._controls.axis.data_transform, self._controls.ends
        if transform.scale == "date":
            return spell(float(round(value)), "date", ())
        extent = np.ptp(transform.to_data(np.array(ends)))
        return f"{float(f'{value:.{min(3 + int(np.log10(1 + abs(value) / extent)), 15)}g}'):.15g}"

    def parse(self, text: str) -> float:
        transform = self._controls.axis.data_transform
        if transform.scale != "date":
            value = super().parse(text)
        else:
            try:
                value = float(np.datetime64(text, "s").astype(float))
            except ValueError:
                raise UserError("Write a date as in 2024-03-31, or 2024-03-31 14:30.") from None
        if not transform.holds(value):
            raise UserError("A log axis holds only values above zero.")
        ends = list(self._controls.ends)
        ends[self._end] = float(transform.to_plot(value))
        if not ends[1] - ends[0] > 1e-5:
            raise UserError("An axis must end above its start.")
        return value


class AxisControls(QWidget):
    def __init__(self, dialog: "FigureDialog", side: str, title: str) -> None:
        super().__init__()
        self._dialog, self._side, self.ends = dialog, side, (0.0, 1.0)  # in plot coordinates
        self.label = LineEdit(tr("Axis label"), tr("What is written along the axis"))
        self.low = EndEdit(tr("Range"), self, 0)
        self.high = EndEdit(tr("End of the range"), self, 1)
        self.log = CheckBox(tr("Log scale"), tr("Equal steps along the axis are equal factors"))
        self.label.textChanged.connect(dialog.redraw)
        self.log.chosen.connect(self._switch)
        for end, edit in enumerate((self.low, self.high)):
            edit.chosen.connect(partial(self._set_end, end))
        form = FormLayout(self.label)
        form.add(self.low, row(self.low, label("–", "muted"), self.high, gap=6))
        self.setLayout(column(row(heading(title), None, self.log), form, gap=4))

    def attach(self, plot: Plot) -> None:
        self.axis = plot.x_axis if self._side == "x" else plot.y_axis
        self._plot, self._transform = plot, self.axis.data_transform
        self.label.setText(self.axis.title)
        self._take_range()

    def follow(self) -> None:
        """Once the axis is on another scale, the old ends mean nothing."""
        if self.axis.data_transform != self._transform:
            self._transform = self.axis.data_transform
            self._take_range()

    def _take_range(self) -> None:
        low, high = self._plot.view_box.targetRange()[self._side == "y"]
        self.ends = low, high
        self.log.setVisible(self.axis.switch is not None)
        self.log.display(self._transform.scale == "log")
        for edit, end in zip((self.low, self.high), self.ends, strict=True):
            edit.display(float(self._transform.to_data(end)))

    def _set_end(self, end: int, value: float) -> None:
        ends = list(self.ends)
        ends[end] = float(self._transform.to_plot(value))
        if ends[1] - ends[0] > 1e-5:  # a step by the arrow keys is not checked beforehand
            self.ends = ends[0], ends[1]
            (self.low, self.high)[end].display(value)
            self._dialog.apply_range()

    def _switch(self) -> None:
        if self.axis.switch:
            self.axis.switch()
        self.follow()
        self._dialog.apply_range()


class Preview(QWidget):
    def __init__(self, dialog: "FigureDialog") -> None:
        super().__init__()
        self._dialog = dialog
        self.setAccessibleName(tr("Preview"))
        self.setMinimumSize(240, 180)

    def paintEvent(self, event: QPaintEvent) -> None:
        page, ratio = self._dialog.page(), self.devicePixelRatio()
        room = self.size().toSizeF().shrunkBy(QMarginsF(16, 16, 16, 16))
        box = QRect(QPoint(), page.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize())
        box.moveCenter(self.rect().center())
        image = replace(
            page, dpi=25.4 * ratio * box.width() / page.size.width() / page.unit
        ).image()
        image.setDevicePixelRatio(ratio)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.with_alpha(theme.colors.faint, 0.2))
            painter.drawRoundedRect(self.rect(), 8, 8)
            painter.drawImage(box.topLeft(), image)


class FigureDialog(Dialog):
    """The figure is drawn from the plot in the window, which shows its range meanwhile, so that
    the curves reach across it."""

    def __init__(
        self, parent: QWidget, controller: SessionController, word: str, view: QWidget
    ) -> None:
        super().__init__(parent, controller, tr("Save as a figure"), QSize(980, 580))
        self._word, self._view = word, view
        self._plot: Plot | None = None
        self.preview, self.remark = Preview(self), label(role="muted")
        charts = [one for one in view.findChildren(QWidget) if _is_chart(one)]
        options = [
            *((one, one.accessibleName()) for one in charts),
            (None, tr("The whole view, as on the screen")),
        ]
        self.source = ComboBox(tr("Plot"), tr("What the figure shows"), options)
        self.format = ComboBox(
            tr("Format"), tr("SVG and PDF stay sharp at any size"), FORMATS.items()
        )
        self.format.display(preferences.get("figure/format", ".png"))
        mm = tr("In millimetres. A journal's column is about 90 wide, and its page about 180.")
        self.across = SizeEdit("width", Message("Size"), mm, (30, 120, 1000))
        self.down = SizeEdit("height", Message("Height"), mm, (30, 85, 1000))
        self.type_size = SizeEdit(
            "type",
            Message("Font size"),
            tr("The size of the labels in points. Lines and points grow with it."),
            (4, 9, 48),
        )
        self.dpi = SizeEdit("dpi", Message("Resolution"), tr("Pixels to the inch"), (50, 600, 2400))
        self.title = LineEdit(tr("Title"), tr("What is written above the figure"))
        self.title.setPlaceholderText(tr("None"))
        self.legend = CheckBox(
            tr("Legend"), tr("Name the series. Those hidden in the window stay out."), True
        )
        self.grid = CheckBox(tr("Grid"), tr("Draw faint lines from the ticks"))
        self.axes = AxisControls(self, "x", tr("X axis")), AxisControls(self, "y", tr("Y axis"))
        self.save = button(tr("Save…"), tr("Choose a file for the figure"), self._save, "primary")
        self._lay_out()
        self.source.chosen.connect(self._attach)
        self.title.textChanged.connect(self.redraw)
        self._sizes = self.across, self.down, self.type_size, self.dpi
        for control in (self.format, self.legend, self.grid, *self._sizes):
            control.chosen.connect(self.redraw)
        self._timer = QTimer(self, singleShot=True, interval=100)
        self._timer.timeout.connect(self.redraw)
        self.finished.connect(self._detach)
        view.destroyed.connect(self._abandon)
        self._attach()

    def _lay_out(self) -> None:
        file, paper = FormLayout(self.source), FormLayout()
        self._per_inch = label("dpi", "muted")
        for edit in (self.dpi, self.across, self.down, self.type_size):
            edit.setFixedWidth(theme.px(60))
        formats = row(self.format, self.dpi, self._per_inch, gap=6, grow=self.format)
        file.add(self.format, formats)
        paper.add(
            self.across,
            row(self.across, label("×", "muted"), self.down, label("mm", "muted"), None, gap=6),
        )
        paper.add(self.type_size, row(self.type_size, label("pt", "muted"), None, gap=6))
        paper.add(self.title)
        paper.addRow("", row(self.legend, self.grid, None, gap=16))
        self._paper = frame(paper)
        side = frame(column(column(file, self._paper, gap=6), *self.axes, None, gap=16))
        side.setFixedWidth(theme.px(310))
        footer = self.footer(self.remark, self.save)
        self.save.setDefault(False)  # Enter in a field shows the change, and must not save
        self.setLayout(
            column(row(self.preview, side, gap=16), self.error_label, footer, gap=12, margin=16)
        )

    def page(self) -> Page:
        source = self.source.value
        if source is None:
            return view_page(self._view, self._word, self.dpi.value)
        across, up = self.axes
        return Figure(
            source,
            self.across.value,
            self.down.value,
            self.type_size.value,
            self.dpi.value,
            title=self.title.text(),
            x_label=across.label.text(),
            y_label=up.label.text(),
            box=(*across.ends, *up.ends),
            legend=self._legend_entries() if self.legend.isChecked() else (),
            grid=self.grid.isChecked(),
        ).page()

    def redraw(self, *_: object) -> None:
        for axis in self.axes if self._plot else ():
            axis.follow()
        page, png = self.page(), self.format.value == ".png"
        size, pixels = page.size * page.unit, page.pixels
        text = f"{size.width():.0f} × {size.height():.0f} mm"
        counts = tr("{width:,} × {height:,} pixels", width=pixels.width(), height=pixels.height())
        self.remark.setText(f"{text} · {counts}" if png else text)
        self.dpi.setVisible(png)
        self._per_inch.setVisible(png)
        self.preview.update()

    def apply_range(self) -> None:
        (left, right), (bottom, top) = (axis.ends for axis in self.axes)
        if self._plot:
            self._plot.show_range(QRectF(left, bottom, right - left, top - bottom))
        self.redraw()

    def _attach(self) -> None:
        self._detach()
        source = self.source.value
        self._paper.setVisible(source is not None)
        if isinstance(source, Plot):
            box, usual = source.view_box.targetRect(), QRectF(source.default_range)
            self._before = box, usual, _transforms(source)
            for axis in self.axes:
                axis.attach(source)
            self._plot = source
            source.scene().changed.connect(self._follow_plot)
        for control in (*self.axes, self.legend, self.grid):
            control.setVisible(self._plot is not None)
        self.redraw()

    def _detach(self) -> None:
        """The plot gets its range back, unless an axis has been switched."""
        plot, self._plot = self._plot, None
        if plot:
            plot.scene().changed.disconnect(self._follow_plot)
            box, usual, transforms = self._before
            same = (usual, transforms) == (plot.default_range, _transforms(plot))
            if plot.view_box.targetRect() != box:
                plot.show_range(box if same else plot.default_range)

    def _follow_plot(self) -> None:
        """Training may go on, and the preview need not keep up with every frame."""
        if not self._timer.isActive():
            self._timer.start()

    def _abandon(self) -> None:
        """A change of theme has destroyed the view."""
        self._plot = None
        self._timer.stop()
        self.reject()

    def _legend_entries(self) -> tuple[LegendEntry, ...]:
        """Of the legend that is nearest to the plot."""
        holder: QWidget | None = self._plot
        while holder and self._view.isAncestorOf(holder):
            for legend in holder.findChildren(Legend):
                if legend.isVisible():
                    shown = (one for one in legend.entries if one.key not in legend.hidden)
                    return tuple(one for one in shown if one.in_figures)
            holder = holder.parentWidget()
        return ()

    def _save(self) -> None:
        self.show_error(None)
        suffix = self.format.value
        name = f"{file_stem(self.controller.snapshot)}-{self._word}{suffix}"
        if not (path := ask_to_save(self, tr("Save the picture"), name, FORMATS[suffix], FORMATS)):
            return
        preferences.put("figure/format", suffix)
        for edit in self._sizes:
            preferences.put(edit.key, float(edit.value))
        page, suffix = self.page(), path.suffix.lower()
        if suffix != ".png":
            content = page.svg() if suffix == ".svg" else page.pdf()
            self.write(path, partial(write_output, path, content))
        elif page.pixels.width() * page.pixels.height() > MAX_PIXELS:
            self.show_error(
                UserError("That is over 100 million pixels. Lower the size or the resolution.")
            )
        else:
            image = page.image()
            self.write(path, lambda: write_output(path, encode_png(image)))


def _is_chart(widget: QWidget) -> bool:
    whole = widget.y_axis.isVisible() if isinstance(widget, Plot) else isinstance(widget, Chart)
    return whole and widget.isVisible()


def _transforms(plot: Plot) -> object:
    return plot.x_axis.data_transform, plot.y_axis.data_transform
