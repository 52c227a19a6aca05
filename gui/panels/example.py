"""The controls of a generated example."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.data.examples import Recipe
from engine.session import opening
from engine.session.session import Session
from engine.text import tr
from gui.link import Link
from gui.widgets.controls import Entry, Number, Slider
from gui.widgets.layout import Form, row

FIELDS = ("formula", "low", "high", "noise", "rows")  # of a Recipe, each with its control
ROWS = (20, 30, 50, 100, 150, 240, 400, 600, 730, 1000, 2000, 5000, 10_000, 100_000)
NOISE = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.35, 0.5, 0.75, 1)


class ExampleControls(QWidget):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.formula = Entry("y =", tr("A function of x, such as sin(2*x) + x^2/4"))
        self.low = Number(tr("x from, to"), tr("The smallest x"))
        self.high = Number(tr("The largest x"), "")
        self.noise = Slider(
            tr("Noise"), tr("How far the points scatter about the true function"), NOISE
        )
        self.rows = Slider(tr("Rows"), tr("How many points there are"), ROWS)
        self._form = Form(self.formula)
        self._range = row(self.low, self.high, gap=4)
        self._form.add(self.low, self._range)
        self._form.add(self.noise)
        self._form.add(self.rows)
        self.setLayout(self._form)
        for name in FIELDS:
            getattr(self, name).chosen.connect(link.setter(_change_recipe, name))

    def display(self, recipe: Recipe | None) -> None:
        self.setVisible(recipe is not None)
        if recipe:
            self._form.setRowVisible(self.formula, recipe.example == "formula")
            self._form.setRowVisible(self._range, recipe.example == "formula")
            for name in FIELDS:
                getattr(self, name).display(getattr(recipe, name))


def _change_recipe(session: Session, **changes: Any) -> None:
    if session.source.recipe:
        opening.regenerate(session, replace(session.source.recipe, **changes))
