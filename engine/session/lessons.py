"""Lessons: read from TOML files, and set up in a session.

The words of a lesson are in the keys `title`, `text` and `label`, and nowhere else.
"""

import tomllib
from pathlib import Path
from typing import Any, Literal

import numpy as np
from msgspec import convert, field
from msgspec.structs import asdict, replace

from ..data.dataset import Dataset
from ..data.examples import EXAMPLES, Recipe, usual_recipe
from ..data.roles import suggest_data
from ..model import Model
from ..settings import DataSettings, Layer, Training, Value
from ..text import Message, UserError
from ..training.run import Record
from . import opening
from .session import Session
from .work import Source, Work


class Setup(Value):
    """The tables hold fields of Recipe, DataSettings and Training."""

    recipe: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)
    layers: tuple[Layer, ...] | None = None
    parameters: tuple[float, ...] = ()  # θ in the data's units; without it, a random start

    def over(self, base: "Setup") -> "Setup":
        """This, with whatever it leaves open taken from the base."""
        return Setup(
            base.recipe | self.recipe,
            base.data | self.data,
            base.training | self.training,
            base.layers if self.layers is None else self.layers,
            self.parameters or (base.parameters if self.layers is None else ()),
        )


class Scene(Value):
    """What to set up, show and run. A setup starts afresh; without one the present run goes on."""

    setup: Setup | None = None
    view: str = ""
    options: dict[str, Any] | None = None  # for a view that has `configure`
    pace: int = 0  # batches a second
    run: Literal["", "batch", "train"] = ""


class Step(Scene, kw_only=True):
    """A few sentences. With a label, its scene is a button."""

    text: str
    label: str = ""


class Lesson(Scene, kw_only=True):
    title: str
    setup: Setup
    steps: tuple[Step, ...]
    number: int  # also the seed of its data, which tells it from the Examples menu's

    def recipe(self, setup: Setup) -> Recipe:
        fields = setup.over(self.setup).recipe
        return replace(usual_recipe(fields["example"]), seed=self.number, **fields)

    def is_about(self, source: Source) -> bool:
        """Whether this is the lesson's data, at whatever size and noise."""
        recipe = source.recipe
        own = [self.recipe(scene.setup) for scene in (self, *self.steps) if scene.setup]
        return bool(recipe and (recipe.example, recipe.seed) in [(r.example, r.seed) for r in own])


def read_lessons(folder: Path) -> list[Lesson]:
    """Numbered from 1, in the order of their files' names."""
    return [
        convert(tomllib.loads(path.read_text("utf-8")) | {"number": number}, Lesson)
        for number, path in enumerate(sorted(folder.glob("*.toml")), 1)
    ]


def read_lesson(folder: Path, number: int) -> Lesson:
    lessons = read_lessons(folder)
    if not 1 <= number <= len(lessons):
        raise UserError(
            "There is no lesson {number}. The lessons are numbered 1 to {last}.",
            number=number,
            last=len(lessons),
        )
    return lessons[number - 1]


def begin(session: Session, lesson: Lesson) -> None:
    source = opening.example(lesson.recipe(lesson.setup))
    opening.open_document(session, *_work(source, lesson.setup))


def set_up(session: Session, lesson: Lesson, step: Step) -> Step:
    """Returns the step, to be shown and run. Earlier tries on its table stay among the runs."""
    if step.setup:
        recipe = lesson.recipe(step.setup)
        source = session.source if session.source.recipe == recipe else opening.example(recipe)
        work, dataset = _work(source, step.setup.over(lesson.setup))
        with session.change(Message("Lesson step")):
            if source is session.source:
                session.begin(dataset, work.attempt.record)
            else:
                session.load(work, dataset)
        session.pause()
    return step


def _work(source: Source, setup: Setup) -> tuple[Work, Dataset]:
    lags = setup.data.get("lags", EXAMPLES[setup.recipe["example"]].lags)
    data = convert(asdict(suggest_data(source.table, lags=lags)) | setup.data, DataSettings)
    work, dataset = opening.new_work(source, data, setup.layers, convert(setup.training, Training))
    if not setup.parameters:
        return work, dataset
    state = work.attempt.record.state
    model = Model.from_raw(state.network, np.array(setup.parameters), dataset.encoding)
    record = Record.starting(state.with_weights(model.theta), Message("Set parameters"))
    return opening.work_of(source, dataset, record), dataset
