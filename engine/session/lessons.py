"""Lessons: read from TOML files, and set up in a session.

The words of a lesson are in the keys `title`, `text` and `label`, and nowhere else.
"""

import tomllib
from pathlib import Path
from typing import Any, Literal

import numpy as np
from msgspec import convert, field
from msgspec.structs import asdict, replace

from ..data.dataset import Dataset, prepare
from ..data.examples import EXAMPLES, ExampleSettings, default_example
from ..data.roles import suggest_data
from ..models.fitted import Start
from ..models.network import Layer, Network
from ..settings import DataSettings, TrainingSettings, Value
from ..text import Message, UserError
from ..training.defaults import suggest_network
from ..training.run import RunRecord
from ..training.state import initial_state
from . import opening
from .project import DataSource, Project
from .session import Session


class Setup(Value):
    """The tables hold fields of ExampleSettings, DataSettings and TrainingSettings."""

    example: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)
    layers: tuple[Layer, ...] | None = None
    parameters: tuple[float, ...] = ()  # θ in the data's units; without it, a random start

    def over(self, base: "Setup") -> "Setup":
        """This, with whatever it leaves open taken from the base."""
        return Setup(
            base.example | self.example,
            base.data | self.data,
            base.training | self.training,
            base.layers if self.layers is None else self.layers,
            self.parameters or (base.parameters if self.layers is None else ()),
        )


class Action(Value):
    """What to set up, show and run. A setup starts afresh; without one the present run goes on."""

    setup: Setup | None = None
    view: str = ""
    options: dict[str, Any] | None = None  # for a view that has `configure`
    pace: int = 0  # batches a second
    run: Literal["", "batch", "train"] = ""


class LessonStep(Action, kw_only=True):
    """A few sentences. With a label, its action is a button."""

    text: str
    label: str = ""


class Lesson(Action, kw_only=True):
    title: str
    setup: Setup
    steps: tuple[LessonStep, ...]
    number: int  # also the seed of its data, which tells it from the Examples menu's

    def example(self, setup: Setup) -> ExampleSettings:
        fields = setup.over(self.setup).example
        return replace(default_example(fields["name"]), seed=self.number, **fields)

    def is_about(self, source: DataSource) -> bool:
        """Whether this is the lesson's data, at whatever size and noise."""
        shown = source.example
        own = [self.example(action.setup) for action in (self, *self.steps) if action.setup]
        return bool(shown and (shown.name, shown.seed) in [(one.name, one.seed) for one in own])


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
    source = opening.example(lesson.example(lesson.setup))
    opening.open_document(session, *_project(source, lesson.setup))


def set_up(session: Session, lesson: Lesson, step: LessonStep) -> LessonStep:
    """Returns the step, to be shown and run. Earlier tries on its table stay among the runs."""
    if step.setup:
        with session.transaction(Message("Lesson step")):
            example, source = lesson.example(step.setup), session.source
            source = source if source.example == example else opening.example(example)
            project, dataset = _project(source, step.setup.over(lesson.setup))
            if source is session.source:
                session.go_to(dataset, project.run)
            else:
                session.load(project, dataset)
            session.pause()
    return step


def _project(source: DataSource, setup: Setup) -> tuple[Project, Dataset]:
    lags = setup.data.get("lags", EXAMPLES[setup.example["name"]].lags)
    data = convert(asdict(suggest_data(source.table, lags=lags)) | setup.data, DataSettings)
    dataset, training = prepare(source.table, data), convert(setup.training, TrainingSettings)
    layers = suggest_network(dataset).layers if setup.layers is None else setup.layers
    state, start = initial_state(dataset, Network.of(layers, dataset.encoding), training), Start()
    if setup.parameters:
        theta = state.function.from_raw(np.array(setup.parameters), dataset.encoding)
        state, start = state.with_weights(theta), Start("edit", preset=setup.parameters)
    return Project(source, RunRecord.starting(dataset, state, start)), dataset
