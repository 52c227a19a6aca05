"""A formula set as in a book, from its tree: fractions, powers, roots, Greek and subscripts."""

import math
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QTransform

from engine.data.expressions import Call, Node, parts
from gui import theme

SERIFS = "Cambria", "STIX Two Text", "Noto Serif", "DejaVu Serif", "Times New Roman"
SCRIPT, SMALLEST = 0.72, 9.0  # the size of a power or a subscript: as a share, and in pixels
AXIS = 0.3  # the height of a minus sign, and so of a fraction's bar, as a share of the size
SUM, PRODUCT, SIGNED, POWER, ATOM = range(5)  # how tightly each binds
LEVELS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "%": PRODUCT, "neg": SIGNED, "^": POWER}
SIGNS = {"+": "+", "-": "−"}
GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
GREEK |= {name.capitalize(): letter.upper() for name, letter in GREEK.items()}


@dataclass(frozen=True)
class Glyphs:
    text: str
    font: QFont
    color: str


Mark = tuple[float, float, Glyphs | QPainterPath]  # at a place relative to a box's origin


@dataclass(frozen=True)
class Box:
    """Its origin is the left end of its baseline."""

    width: float
    ascent: float = 0.0
    descent: float = 0.0
    marks: tuple[Mark, ...] = ()

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def moved(self, right: float, down: float) -> "Box":
        marks = tuple((x + right, y + down, mark) for x, y, mark in self.marks)
        return Box(self.width + right, self.ascent - down, self.descent + down, marks)

    def paint(self, painter: QPainter, left: float, baseline: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pen = QPen(QColor(theme.colors.foreground), theme.scale, j=Qt.PenJoinStyle.RoundJoin)
        for x, y, mark in self.marks:
            if isinstance(mark, Glyphs):
                painter.setFont(mark.font)
                painter.setPen(QColor(mark.color))
                painter.drawText(QPointF(left + x, baseline + y), mark.text)
            else:
                painter.strokePath(mark.translated(left + x, round(baseline + y) + 0.5), pen)


def overlaid(*boxes: Box) -> Box:
    return Box(
        max(one.width for one in boxes),
        max(one.ascent for one in boxes),
        max(one.descent for one in boxes),
        tuple(mark for one in boxes for mark in one.marks),
    )


def joined(*boxes: Box) -> Box:
    placed, x = [], 0.0
    for box in boxes:
        placed.append(box.moved(x, 0))
        x += box.width
    return overlaid(*placed)


@dataclass(frozen=True)
class Typesetter:
    size: float  # in pixels
    parameters: Collection[str] = ()  # they take the model's colour; other symbols are columns
    is_script: bool = False

    def equation(self, target: str, tree: Node, width: float) -> Box:
        """In as many centred lines as it needs. They break only between terms."""
        terms: list[Box] = []
        while isinstance(tree, Call) and tree.name in SIGNS:
            terms.insert(0, joined(self._sign(SIGNS[tree.name]), self._right_term(tree)))
            tree = tree.arguments[0]
        terms.insert(0, self.node(tree))
        head = joined(self.symbol(target), self._sign("="))
        whole = sum(term.width for term in terms)
        lines = [head, terms.pop(0)] if whole <= width < head.width + whole else [head]
        for term in terms:
            if lines[-1].width + term.width <= width:
                lines[-1] = joined(lines[-1], term)
            else:
                lines.append(term)
        return _centred(lines, 0.35 * self.size)

    def symbol(self, name: str) -> Box:
        """k_off, x0, Vmax and sigma1 have subscripts. A column's longer name stays as it is."""
        is_parameter = name in self.parameters
        color = theme.colors.accent if is_parameter else theme.colors.foreground
        found = re.fullmatch(r"([^\W\d_]+?)(?:_(\w+)|(\d+)|(?<=^[A-Z])(max|min))?", name)
        stem = GREEK.get(found[1], found[1]) if found else name
        if not found or not (is_parameter or (len(stem) == 1 and not found[2])):
            return self._text(name if len(name) <= 24 else f"{name[:23]}…", color)
        base = self._text(stem, color, italic=stem.isascii() or stem.islower())
        if not (lower := found[2] or found[3] or found[4]):
            return base
        return joined(base, self._script._text(lower, color).moved(0, 0.22 * self.size))

    def node(self, node: Node, level: int = SUM) -> Box:
        """It is bracketed if it binds more loosely than `level`."""
        if isinstance(node, str):
            return self.symbol(node)
        box, own = self._call(node) if isinstance(node, Call) else self._number(node)
        return self._bracketed(box) if own < level else box

    def _call(self, node: Call) -> tuple[Box, int]:
        first, last, own = node.arguments[0], node.arguments[-1], LEVELS.get(node.name, ATOM)
        match node.name:
            case "+" | "-":
                boxes = self.node(first), self._sign(SIGNS[node.name]), self._right_term(node)
            case "*":
                bare = isinstance(first, float) and (isinstance(last, str) or last == math.pi)
                dot = Box(0.08 * self.size) if bare else self._sign("·", 0.06)
                boxes = self.node(first, PRODUCT), dot, self._operand(last, PRODUCT)
            case "/" if not self.is_script:
                return self._fraction(self.node(first), self.node(last)), SIGNED
            case "/" | "%":
                sign = self._text("/") if node.name == "/" else self._sign("mod")
                boxes = self.node(first, PRODUCT), sign, self.node(last, POWER)
            case "neg":
                return joined(self._text("−"), self._operand(first, PRODUCT)), own
            case "^":
                return self._power(self.node(first, ATOM), last), own
            case "exp" if not any(one.name in ("/", "^", "exp", "sqrt") for one in parts(first)):
                return self._power(self._text("e"), first), POWER
            case "sqrt":
                return self._root(self.node(first)), POWER
            case "abs":
                return self._bracketed(self.node(first), bulge=0), own
            case _:
                name = self._text("log" if node.name == "log10" else node.name)
                if node.name == "log10":
                    name = joined(name, self._script._text("10").moved(0, 0.22 * self.size))
                inner = [
                    box for one in node.arguments for box in (self._text(", "), self.node(one))
                ]
                return joined(name, self._bracketed(joined(*inner[1:]))), own
        return joined(*boxes), PRODUCT if node.name == "*" else SUM if node.name == "%" else own

    def _right_term(self, node: Call) -> Box:
        return self._operand(node.arguments[1], PRODUCT if node.name == "-" else SUM)

    def _operand(self, node: Node, level: int) -> Box:
        """What follows a sign is bracketed too if it begins with a minus."""
        first = node
        while isinstance(first, Call) and first.name in ("+", "-", "*", *"/" * self.is_script):
            first = first.arguments[0]
        return self.node(node, ATOM if isinstance(first, Call) and first.name == "neg" else level)

    def _number(self, value: float) -> tuple[Box, int]:
        if value in (math.pi, math.e):
            return self._text("π" if value == math.pi else "e"), ATOM
        digits, _, power = f"{value:.10g}".partition("e")
        if not power:
            return self._text(digits), ATOM
        raised = self._script._text(str(int(power)).replace("-", "−")).moved(0, -0.42 * self.size)
        return joined(self._text("10" if digits == "1" else f"{digits}×10"), raised), PRODUCT

    def _power(self, base: Box, exponent: Node) -> Box:
        raised = self._script.node(exponent)
        lift = max(base.ascent - 0.36 * self.size, raised.descent + 0.2 * self.size)
        return joined(base, raised.moved(0.04 * self.size, -lift))

    def _fraction(self, above: Box, below: Box) -> Box:
        size = self.size
        width, bar, gap = max(above.width, below.width) + 0.3 * size, -AXIS * size, 0.16 * size
        whole = overlaid(
            above.moved((width - above.width) / 2, bar - gap - above.descent),
            below.moved((width - below.width) / 2, bar + gap + below.ascent + 1),
            Box(width, marks=((0, bar, _line((0, 0), (width, 0))),)),
        )
        return joined(Box(0.1 * size), whole, Box(0.1 * size))

    def _root(self, inner: Box) -> Box:
        s, top = self.size, -round(inner.ascent + 0.15 * self.size)
        hook = (0.05 * s, inner.descent - 0.45 * s), (0.18 * s, inner.descent - 0.52 * s)
        end = 0.8 * s + inner.width
        sign = _line(*hook, (0.38 * s, inner.descent), (0.65 * s, top), (end, top))
        return overlaid(Box(end, 1 - top, inner.descent, ((0, 0, sign),)), inner.moved(0.72 * s, 0))

    def _bracketed(self, inner: Box, bulge: float = 1) -> Box:
        """Drawn, not written, so that they grow with what they hold. With no bulge, bars."""
        top, bottom = -inner.ascent - 0.04 * self.size, inner.descent
        width = min(0.3 * self.size + 0.05 * inner.height, 0.6 * self.size)
        left = QPainterPath(QPointF(width * (0.5 + 0.35 * bulge), top))
        left.quadTo(width * (0.5 - 0.75 * bulge), (top + bottom) / 2, left.elementAt(0).x, bottom)
        right = QTransform(-1, 0, 0, 1, width, 0).map(left)
        opening, closing = (Box(width, -top, bottom, ((0, 0, one),)) for one in (left, right))
        return joined(opening, inner, closing)

    def _sign(self, sign: str, space: float = 0.26) -> Box:
        gap = Box(space * self.size * (0.3 if self.is_script else 1))
        return joined(gap, self._text(sign), gap)

    def _text(self, text: str, color: str | None = None, *, italic: bool = False) -> Box:
        font = _font(round(self.size), italic, theme.fallback_faces())
        width = QFontMetricsF(font).horizontalAdvance(text) + 0.05 * self.size * italic
        glyphs = Glyphs(text, font, color or theme.colors.foreground)
        return Box(width, 0.8 * self.size, 0.24 * self.size, ((0, 0, glyphs),))

    @property
    def _script(self) -> "Typesetter":
        return Typesetter(max(SCRIPT * self.size, SMALLEST), self.parameters, is_script=True)


def _centred(lines: Sequence[Box], gap: float) -> Box:
    width, whole = max(line.width for line in lines), None
    for line in lines:
        down = whole.descent + gap + line.ascent if whole else 0
        placed = line.moved((width - line.width) / 2, down)
        whole = overlaid(whole, placed) if whole else placed
    return whole or Box(0)


def _line(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for point in points[1:]:
        path.lineTo(*point)
    return path


@cache
def _font(size: int, italic: bool, fallbacks: tuple[str, ...]) -> QFont:
    font = QFont([*SERIFS, *fallbacks])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setPixelSize(size)
    font.setItalic(italic)
    return font
