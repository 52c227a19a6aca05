"""Changes to many columns at once. Each is one step of undo."""

from collections.abc import Iterable

from .edits import change_data
from .session import Session


def use_as_inputs(session: Session, columns: Iterable[int], *, only: bool = False) -> None:
    """`only` drops every other input. Columns without a value are passed over."""
    settings, table = session.run.dataset.settings, session.source.table
    chosen = {i for i in columns if table.columns[i].count}
    _assign(session, chosen, chosen if only else chosen | set(settings.inputs))


def leave_unused(session: Session, columns: Iterable[int]) -> None:
    chosen = set(columns)
    _assign(session, chosen, set(session.run.dataset.settings.inputs) - chosen)


def treat_as_categories(session: Session, columns: Iterable[int], *, wanted: bool) -> None:
    """Have numbers read as labels, or as numbers again. For a target, that changes the task."""
    settings, table = session.run.dataset.settings, session.source.table
    numbers = {i for i in columns if table.columns[i].kind == "number"}
    others, old = numbers - set(settings.targets), set(settings.categorical)
    task = "classification" if wanted else "regression"
    change_data(
        session,
        categorical=tuple(sorted(old | others if wanted else old - others)),
        task=settings.task if others == numbers else task,
    )


def _assign(session: Session, chosen: set[int], inputs: set[int]) -> None:
    """A chosen target gives up that role, unless there would be nothing left to predict."""
    old = session.run.dataset.settings
    targets = tuple(i for i in old.targets if i not in chosen) or old.targets
    inputs -= set(targets)
    if (targets, inputs) != (old.targets, set(old.inputs)):
        change_data(session, targets=targets, inputs=tuple(sorted(inputs)))
