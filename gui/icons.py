"""The icons of resources/icons.toml, in any colour."""

import tomllib
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import resources

PATHS = tomllib.loads((resources.FOLDER / "icons.toml").read_text("utf-8"))
SIZES = (12, 16, 18)  # those in use, each drawn for itself so that it is sharp


@cache
def drawn(name: str, color: str, disabled: str, scale: float) -> QIcon:
    icon = QIcon()
    ratio = QGuiApplication.primaryScreen().devicePixelRatio()
    for mode, ink in ((QIcon.Mode.Normal, color), (QIcon.Mode.Disabled, disabled)):
        renderer = QSvgRenderer(_svg(name, ink).encode())
        for size in SIZES:
            side = round(round(size * scale) * ratio)
            picture = QPixmap(side, side)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                renderer.render(painter)
            icon.addPixmap(picture, mode)
    return icon


def _svg(name: str, color: str) -> str:
    fill = color if name.endswith("-fill") else "none"
    width = 2.6 if name.endswith("-bold") else 1.8
    return (
        f'<svg viewBox="0 0 24 24"><path d="{PATHS[name]}" fill="{fill}" stroke="{color}" '
        f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
