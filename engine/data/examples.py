"""Generated data to learn on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..arrays import Array
from ..settings import Value
from ..text import Message, UserError
from .expressions import Expression
from .table import DAY, Column, Table

MAX_ROWS = 1_000_000
Random: TypeAlias = np.random.Generator


class ExampleSettings(Value):
    """Which example, and how much of it. Noise is a share of the signal's spread."""

    name: str = "waves"
    rows: int = 240
    noise: float = 0.15
    seed: int = 0
    formula: str = "sin(2*x) + x/2"  # for the example "formula", with its range of x
    low: float = -3.0
    high: float = 3.0

    def __post_init__(self) -> None:
        if self.name not in EXAMPLES:
            raise UserError("There is no example named “{name}”.", name=self.name)
        if not 2 <= self.rows <= MAX_ROWS:
            raise UserError("An example has between 2 and {limit:,} rows.", limit=MAX_ROWS)


Generator: TypeAlias = Callable[[ExampleSettings, Random], list[Column]]


def _noisy(y: Array, settings: ExampleSettings, random: Random) -> Array:
    return y + settings.noise * y.std() * random.standard_normal(len(y))


def _curve(function: Callable[[Array], Array], low: float = -3, high: float = 3) -> Generator:
    def generate(settings: ExampleSettings, random: Random) -> list[Column]:
        x = random.uniform(low, high, settings.rows)
        y = _noisy(function(x), settings, random)
        return [Column("x", "number", x), Column("y", "number", y)]

    return generate


def _typed(settings: ExampleSettings, random: Random) -> list[Column]:
    formula = Expression(settings.formula, "x")
    if not -1e100 < settings.low < settings.high < 1e100:
        raise UserError("The range of x must run from a smaller number to a larger one.")

    def function(x: Array) -> Array:
        y = formula(x=x)
        if len(bad := x[~(np.abs(y) < 1e100)]):
            raise UserError("The formula has no usable value at x = {x:.3g}.", x=bad[0])
        return y

    return _curve(function, settings.low, settings.high)(settings, random)


def _plane(points: Array, target: Column) -> list[Column]:
    return [Column("x1", "number", points[0]), Column("x2", "number", points[1]), target]


def _surface(settings: ExampleSettings, random: Random) -> list[Column]:
    points = random.uniform(-3, 3, (2, settings.rows))
    y = _noisy(np.sin(points[0]) * np.cos(points[1]), settings, random)
    return _plane(points, Column("y", "number", y))


def _classes(place: Callable[[Array, Random], Array]) -> Generator:
    """Two classes, from a function that puts each row of a class at a complex number."""

    def generate(settings: ExampleSettings, random: Random) -> list[Column]:
        label = np.arange(settings.rows) % 2
        z = place(label, random)
        points = np.array([_noisy(z.real, settings, random), _noisy(z.imag, settings, random)])
        return _plane(points, Column("class", "category", label.astype(float), ("A", "B")))

    return generate


def _circles(label: Array, random: Random) -> Array:
    radius = np.where(label, random.uniform(2, 3, len(label)), random.uniform(0, 1.7, len(label)))
    return np.where(label, radius, np.sqrt(radius)) * np.exp(2j * np.pi * random.random(len(label)))


def _xor(label: Array, random: Random) -> Array:
    corner = random.uniform(0.3, 3, len(label)) + 1j * random.uniform(0.3, 3, len(label))
    return corner * 1j ** (label + 2 * random.integers(2, size=len(label)))


def _spirals(label: Array, random: Random) -> Array:
    along = np.sqrt(random.uniform(0.02, 1, len(label)))
    return 3 * along * np.exp(1j * np.pi * (2.6 * along + label))


def _daily_views(settings: ExampleSettings, random: Random) -> list[Column]:
    day = np.arange(settings.rows)
    week = np.array([1.05, 1.1, 1.08, 1.0, 0.62, 0.55, 0.98])[day % 7]
    level = 4800 + 700 * np.sin(day / 58) + 400 * np.sin(day / 23 + 1)
    views = _noisy(level * week, settings, random).round()
    monday = 1_609_718_400  # 4 January 2021
    return [
        Column("date", "date", monday + DAY * day.astype(float)),
        Column("views", "number", views),
    ]


@dataclass(frozen=True)
class Example:
    name: Message
    generate: Generator
    rows: int = 240
    noise: float = 0.15
    lags: int = 0


EXAMPLES = {
    "line": Example(Message("Line"), _curve(lambda x: 1 + 2 * x, -1, 3), 100, 0.25),
    "piecewise": Example(
        Message("Piecewise-linear curve"),
        _curve(lambda x: np.interp(x, [-3, -1.2, 0.6, 3], [0, 3, 0.5, 2.5])),
        noise=0.1,
    ),
    "waves": Example(Message("Waves"), _curve(lambda x: np.sin(2.9 * x) + 0.35 * x)),
    "step": Example(
        Message("Step function"), _curve(lambda x: np.where(x > 0.5, 2.0, 0.0)), noise=0.1
    ),
    "ramp": Example(Message("Ramp"), _curve(lambda x: (x + 1).clip(0, 2)), noise=0.05),
    "surface": Example(Message("Surface"), _surface, 600, 0.1),
    "circles": Example(Message("Circles"), _classes(_circles), 400, 0.1),
    "xor": Example(Message("XOR"), _classes(_xor), 400, 0.05),
    "spirals": Example(Message("Spirals"), _classes(_spirals), 600, 0.05),
    "series": Example(Message("Daily views"), _daily_views, 730, lags=7),
    "formula": Example(Message("Your own function"), _typed),
}


def default_example(example: str) -> ExampleSettings:
    return ExampleSettings(example, EXAMPLES[example].rows, EXAMPLES[example].noise)


def generate(settings: ExampleSettings) -> Table:
    example = EXAMPLES[settings.name]
    columns = example.generate(settings, np.random.default_rng(settings.seed))
    return Table.of(settings.name, *columns)
