"""Giving the open project's lesson, and writing it. Each change is one step of undo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from ..analysis.sweep import Sweep
from ..models.formula import Formula
from ..text import Message, UserError
from ..training.run import RunRecord
from ..training.state import State, initial_state
from . import opening
from .project import (
    MAX_LESSON_STEPS,
    DataSource,
    Display,
    Lesson,
    LessonStep,
    Project,
    Setup,
    StepAction,
)
from .runs import archived
from .session import Session

T = TypeVar("T")

# Giving


def begin(session: Session, lesson: Lesson) -> None:
    """As a project of its own."""
    setup = lesson.steps[0].setup
    assert setup
    opening.open_document(session, Project(setup.source, setup.run, lesson=lesson))


def present_setup(session: Session) -> Setup:
    return Setup(session.source, session.run.record())


def set_up(session: Session, setup: Setup, *, from_start: bool = False) -> None:
    """Earlier tries on its table stay among the runs. There is nothing new to save in it."""
    record = _at_start(setup) if from_start else setup.run
    session.pause()
    if record.state is session.run.state:
        return
    with _keeping_saved(session), session.transaction(Message("Lesson step")):
        if _same_rows(setup.source, session.source):
            source = _wider(session.source, setup.source)
            session.go_to(record.dataset(source.table), record)
            session.source = source
        elif lesson := _setting_runs_aside(session):
            aside = dict(lesson.runs)
            source = next((one for one in aside if _same_rows(one, setup.source)), setup.source)
            runs = aside.pop(source, ())
            lesson = replace(lesson, runs=aside)
            session.load(Project(_wider(source, setup.source), record, runs, lesson))


def _same_rows(one: DataSource, other: DataSource) -> bool:
    """Whether they are one table, but for columns that were added to it."""
    return all(a is b for a, b in zip(one.table.columns, other.table.columns, strict=False))


def _wider(*sources: DataSource) -> DataSource:
    return max(sources, key=lambda source: len(source.table.columns))


def _setting_runs_aside(session: Session) -> Lesson | None:
    lesson, runs = session.lesson, archived(session.runs, session.run)
    return lesson and _tidy(replace(lesson, runs=lesson.runs | {session.source: runs}))


def _tidy(lesson: Lesson) -> Lesson:
    """A table that no step uses must not be handed out unseen."""
    used = [step.setup.source for step in lesson.steps if step.setup]
    kept = (one for one in lesson.runs if any(_same_rows(one, source) for source in used))
    return replace(lesson, runs={one: lesson.runs[one] for one in kept if lesson.runs[one]})


def _at_start(setup: Setup) -> RunRecord:
    """Its last settings, with the weights that it began from if those still fit."""
    record, state, first = setup.run, setup.run.state, setup.run.checkpoints[0].state
    if not state.update:
        return record
    dataset = record.dataset(setup.source.table)
    if first.update or first.function != state.function:
        return RunRecord.starting(dataset, initial_state(dataset, state.function, state.training))
    begun = State(state.function, state.training, first.theta)
    return RunRecord.starting(dataset, begun, record.start)


def has_other_work(project: Project) -> bool:
    """Whether its run is more than what a step of its lesson sets up."""
    steps, theta = project.lesson.steps if project.lesson else (), project.run.state.theta
    runs = [one.setup.run for one in steps if one.setup]
    return not any(
        one.theta is theta for run in runs for one in (run.state, run.checkpoints[0].state)
    )


def restore(session: Session, project: Project) -> None:
    """The runs that it was saved with."""
    set_up(session, Setup(project.source, project.run))
    session.runs = session.runs or project.runs


def leave(session: Session) -> None:
    """A built-in lesson is no part of the user's work, unless it has been altered or saved."""
    if session.lesson and session.lesson.number and not session.location.path:
        with _keeping_saved(session), session.transaction(Message("Close the lesson")):
            session.lesson = None


@contextmanager
def _keeping_saved(session: Session) -> Iterator[None]:
    modified = session.modified
    yield
    session.modified = modified


# Writing. A step is named by its place, and one that is no longer there is passed over.


def add_step(session: Session, place: int, display: Display) -> None:
    """From the present set-up. The first step makes the lesson."""
    with _editing(session, Message("Add a step")) as steps:
        if len(steps) >= MAX_LESSON_STEPS:
            raise UserError("A lesson can have at most {limit} steps.", limit=MAX_LESSON_STEPS)
        setup = present_setup(session)
        solved = setup.run.automatic or isinstance(setup.run.state.function, Formula)
        action: StepAction = "" if solved else "train"
        scores = steps[place - 1].scores if 0 < place <= len(steps) else "all"
        steps.insert(place, LessonStep("", "", action, setup, display, scores, _sweep(session)))


def update_step(session: Session, place: int, display: Display) -> None:
    """To the present set-up. Its words stay."""
    with _editing(session, Message("Update a step")) as steps:
        if place < len(steps):
            setup, sweep = present_setup(session), _sweep(session) or steps[place].sweep
            steps[place] = replace(steps[place], setup=setup, display=display, sweep=sweep)


def _sweep(session: Session) -> Sweep | None:
    """The last one that was made."""
    report = session.snapshot().sweep
    return report.sweep if report else None


def change_step(session: Session, place: int, **changes: Any) -> None:
    """Typing in one box is one step of undo."""
    with _editing(session, Message("Edit a step"), f"step {place} {[*changes]}") as steps:
        if place < len(steps):
            steps[place] = replace(steps[place], **changes)


def move_step(session: Session, place: int, to: int) -> None:
    with _editing(session, Message("Move a step")) as steps:
        if place < len(steps):
            steps.insert(to, steps.pop(place))


def delete_step(session: Session, place: int) -> None:
    """The lesson goes with its last step."""
    with _editing(session, Message("Delete a step")) as steps:
        del steps[place : place + 1]


def retitle(session: Session, title: str) -> None:
    with session.transaction(Message("Rename the lesson"), "lesson title"):
        session.lesson = session.lesson and replace(session.lesson, title=title, number=0)


def keeping_lesson(session: Session, open_data: Callable[[Session], T]) -> T:
    """Other data for the next step: the project and its lesson stay the same ones."""
    lesson, location, before = _setting_runs_aside(session), session.location, session.source
    outcome = open_data(session)
    if session.source is not before:
        session.lesson, session.location, session.modified = lesson, location, True
    return outcome


@contextmanager
def _editing(
    session: Session, name: Message, gesture: str | None = None
) -> Iterator[list[LessonStep]]:
    with session.transaction(name, gesture):
        lesson = session.lesson or Lesson("", ())
        steps = list(lesson.steps)
        yield steps
        if tuple(steps) != lesson.steps:
            if steps and not steps[0].setup:  # a lesson has to start from somewhere
                first = next((one.setup for one in lesson.steps if one.setup), None)
                steps[0] = replace(steps[0], setup=first)
            session.lesson = _tidy(replace(lesson, steps=tuple(steps), number=0)) if steps else None
