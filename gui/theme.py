"""Colours, sizes and icons. Widgets read them when built, and are built again on a change."""

import tomllib
from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QGuiApplication,
    QIcon,
    QPainter,
    QPalette,
    QPixmap,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import resources
from engine.text import present_language

GAP = 8  # the unit of spacing
PRESENTATION = 1.25
FACES = {  # for what the system's face lacks, where any might stand in, with foreign forms
    "zh_CN": ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC"),
    "zh_TW": ("Microsoft JhengHei UI", "PingFang TC", "Noto Sans CJK TC"),
}
ICON_PATHS = tomllib.loads((resources.FOLDER / "icons.toml").read_text("utf-8"))
ICON_SIZES = (12, 16, 18)  # those in use, each drawn for itself so that it is sharp


@dataclass(frozen=True)
class Colors:
    canvas: str
    card: str
    field: str
    hover: str
    line: str
    border: str
    faint: str
    muted: str
    foreground: str
    accent: str  # also the model, wherever it is drawn, and a positive weight
    tint: str
    button: str
    button_hover: str
    train: str
    held: str
    negative: str
    series: tuple[str, ...]  # classes, pieces, runs: Okabe and Ito's colour-blind-safe set

    def nth(self, index: int) -> str:
        return self.series[index % len(self.series)]


# fmt: off
LIGHT = Colors(
    canvas="#f3f4f8", card="#ffffff", field="#fafbfd", hover="#eff0f6", line="#e6e8ef",
    border="#d3d7e2", faint="#9da3b4", muted="#666d80", foreground="#1d2130",
    accent="#5847e0", tint="#eeecfd", button="#5847e0", button_hover="#4a39cf",
    train="#3d9bd6", held="#e69100", negative="#d5480f",
    series=("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b3a600", "#666d80"),
)
DARK = Colors(
    canvas="#13151c", card="#1c1f29", field="#232734", hover="#2a2e3d", line="#2b2f3d",
    border="#3a3f51", faint="#6a7187", muted="#9ba2b6", foreground="#e9ebf2",
    accent="#a99fff", tint="#2d2b4d", button="#6556ea", button_hover="#7769f2",
    train="#4aa8e0", held="#f0a830", negative="#f58250",
    series=("#4aa8e0", "#f0a830", "#2cc49a", "#e08fbd", "#a5dcfa", "#f07a35", "#f0e442", "#9ba2b6"),
)
# fmt: on

colors = LIGHT
scale = 1.0  # of type and lines


def apply(app: QApplication, *, dark: bool, presentation: bool = False) -> None:
    global colors, scale
    colors, scale = DARK if dark else LIGHT, PRESENTATION if presentation else 1.0
    app.setFont(font())
    app.setPalette(_palette())


def style_sheet() -> str:
    """For a window. Under one on the application, each new parent would restyle a widget."""
    sheet = Template((resources.FOLDER / "style.qss").read_text("utf-8"))
    sizes = {"small": f"{px(11)}px", "large": f"{px(15)}px"}
    return sheet.substitute(asdict(colors), **sizes, folder=resources.FOLDER.as_posix())


def px(size: float) -> int:
    return round(size * scale)


def font(size: float = 13, *, bold: bool = False) -> QFont:
    """With digits of one width, so that live numbers keep still."""
    chosen = QFont([_system_family(), *fallback_faces()])
    chosen.setPixelSize(px(size))
    chosen.setFeature(QFont.Tag("tnum"), 1)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def fallback_faces() -> tuple[str, ...]:
    """The present language's own. Where it has none, the first listed serve users' names."""
    return FACES.get(present_language()) or next(iter(FACES.values()))


@cache
def _system_family() -> str:
    return QFontInfo(QApplication.font()).family()


def with_alpha(color: str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def icon(name: str, color: str | None = None) -> QIcon:
    return _render_icon(name, color or colors.muted, colors.faint, scale)


def _palette() -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(colors.card), QColor(colors.card))
    for color, roles in {
        colors.foreground: (role.WindowText, role.Text, role.ButtonText),
        colors.card: (role.Base,),
        colors.field: (role.AlternateBase,),
        colors.faint: (role.PlaceholderText,),
        colors.button: (role.Highlight, role.Accent),
        colors.accent: (role.Link,),
    }.items():
        for one in roles:
            palette.setColor(one, QColor(color))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(colors.faint))
    return palette


@cache
def _render_icon(name: str, color: str, disabled: str, scale: float) -> QIcon:
    icon = QIcon()
    ratio = QGuiApplication.primaryScreen().devicePixelRatio()
    for mode, foreground in ((QIcon.Mode.Normal, color), (QIcon.Mode.Disabled, disabled)):
        renderer = QSvgRenderer(_icon_svg(name, foreground).encode())
        for size in ICON_SIZES:
            side = round(round(size * scale) * ratio)
            picture = QPixmap(side, side)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                renderer.render(painter)
            icon.addPixmap(picture, mode)
    return icon


def _icon_svg(name: str, color: str) -> str:
    fill = color if name.endswith("-fill") else "none"
    width = 2.6 if name.endswith("-bold") else 1.8
    return (
        f'<svg viewBox="0 0 24 24"><path d="{ICON_PATHS[name]}" fill="{fill}" stroke="{color}" '
        f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
