"""Reads how the window shows the work, as a value for a project or a step, and brings it back."""

import math
from contextlib import suppress
from functools import partial
from typing import Any, get_type_hints

import msgspec

from engine.session.project import Display
from gui.controller import PACES, SessionController
from gui.plotting.legend import HiddenSeries
from gui.plotting.scales import AxisScales
from gui.views import VIEWS, ViewTabs
from gui.views.base import View

FLAT_OUT = 1e9  # batches a second: JSON has no infinity
LARGEST_INDEX = 1e9  # Qt takes no more than 32 bits


class DisplayKeeper:
    """A view gets its options once it is in front, and has the data that they refer to."""

    def __init__(self, controller: SessionController, *cards: ViewTabs) -> None:
        self._controller, self._cards = controller, cards
        self._pending: dict[str, dict[str, Any]] = {}
        for card in cards:
            card.tab_bar.currentChanged.connect(partial(self._configure, card))

    def read(self, *, front_only: bool = False) -> Display:
        controller, front = self._controller, tuple(card.current for card in self._cards)
        views = {key: view for card in self._cards for key, view in card.built.items()}
        options = {key: view.options() for key, view in views.items()} | self._pending
        return Display(
            front,
            {key: own for key, own in options.items() if own and (key in front or not front_only)},
            min(controller.pace, FLAT_OUT),
            tuple(sorted(HiddenSeries.of(controller).keys)),
            dict(AxisScales.of(controller).chosen),
        )

    def show(self, display: Display) -> None:
        """A view that it brings to the front has its usual options, except for those given."""
        controller = self._controller
        if display.pace > 0:
            pace = next((one for one in PACES if one >= display.pace), math.inf)
            controller.set_pace(pace, by_user=False)
        HiddenSeries.of(controller).choose(display.hidden)
        AxisScales.of(controller).choose_all(display.log_axes)
        named = [key for key in VIEWS if key in display.views or key in display.options]
        self._pending = {key: display.options.get(key, {}) for key in named}
        for card in self._cards:
            card.show_view(next((key for key in display.views if key in card.keys), ""))
            self._configure(card)

    def _configure(self, card: ViewTabs, _: int = 0) -> None:
        if (options := self._pending.pop(card.current, None)) is not None:
            card.view.configure(**_acceptable(card.view, options))


def _acceptable(view: View, options: dict[str, Any]) -> dict[str, Any]:
    """Those that the view takes, and that are of their type. A float may be any value of data."""
    kinds, found = get_type_hints(view.configure), {}
    for name in options.keys() & kinds.keys() - {"return"}:
        with suppress(msgspec.ValidationError):
            value = msgspec.convert(options[name], kinds[name])
            parts = value if isinstance(value, tuple | list) else [value]
            if all(abs(one) < LARGEST_INDEX for one in parts if isinstance(one, int)):
                found[name] = value
    return found
