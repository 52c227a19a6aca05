"""Saying which settings have changed without being asked for."""

from collections.abc import Collection, Iterator

from ..data.dataset import Dataset
from ..data.table import Table
from ..settings import DataSettings
from ..text import Message, MessageList, first_few, joined, number
from ..training.state import Settings
from .runs import TITLES, Trait, describe

IN_SENTENCES = "validation", "log", "outliers", "scale"


def side_effects(
    before: Settings, after: Settings, asked: Collection[str], table: Table
) -> Message | None:
    """The settings that an edit changed besides those that were asked for."""
    sentences = [
        one for name, one in _sentences(before.data, after.data, table) if name not in asked
    ]
    old, new = describe(before, table), describe(after, table)
    rate = before.training.learning_rate  # it may have been out of use, and is used now
    old["learning_rate"] = Trait(number(rate), rate)
    changes = MessageList(
        Message("{setting} {old} → {new}", setting=TITLES[name], old=was.text, new=now.text)
        for name in new
        if name not in (*asked, *IN_SENTENCES)
        and (was := old[name])
        and (now := new[name])
        and was.text != now.text
    )
    if changes:
        sentences.append(Message("Also changed, to suit: {changes}.", changes=changes))
    return joined(*sentences)


def chosen_for_data(before: DataSettings, after: Dataset) -> Message | None:
    """What auto fit decided about the rows and their scales. The model is what it was asked for."""
    sentences = _sentences(before, after.settings, after.table)
    return joined(*(one for name, one in sentences if name != "scale"))


def _sentences(old: DataSettings, new: DataSettings, table: Table) -> Iterator[tuple[str, Message]]:
    def names(positions: set[int]) -> str:
        return first_few([f"“{table.title(i)}”" for i in sorted(positions)], 4)

    if new.validation != old.validation:
        held = Message("{share:.0%} of the rows are now held out.", share=new.validation)
        yield "validation", held if new.validation else Message("Every row now trains.")
    if added := set(new.log) - set(old.log):
        yield "log", Message("Now on a log scale: {names}.", names=names(added))
    if dropped := set(old.log) - set(new.log):
        yield "log", Message("No longer on a log scale: {names}.", names=names(dropped))
    if new.outliers != old.outliers:
        out = Message("{n:outlier is|outliers are} left out.", n=len(new.outliers))
        yield "outliers", out if new.outliers else Message("The outliers count again.")
    if new.scale != old.scale:
        scaled = Message("The data is scaled again.")
        yield "scale", scaled if new.scale else Message("The data is no longer scaled.")
