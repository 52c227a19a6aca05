"""The built-in lessons. Their TOML files name only what differs from the usual settings.

The words of a lesson are in the keys `title`, `text` and `label`, and nowhere else.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import convert, field
from msgspec.structs import asdict

from ..analysis.sweep import Sweep
from ..data.dataset import prepare
from ..data.examples import EXAMPLES, ExampleSettings, default_example
from ..data.roles import suggest_data
from ..models.fitted import Start
from ..models.formula_setup import prepare_formula
from ..models.function import Function
from ..models.network import Layer, Network
from ..settings import DataSettings, TrainingSettings, Value
from ..text import Message, UserError
from ..training.defaults import formula_training
from ..training.run import RunRecord
from ..training.state import initial_state
from . import formula_edits, opening
from .project import DataSource, Display, Lesson, LessonStep, ScoresShown, Setup, StepAction


class _WrittenSetup(Value):
    """The tables hold fields of ExampleSettings, DataSettings and TrainingSettings."""

    example: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)
    function: tuple[Layer, ...] | str | None = None  # the hidden layers, or a formula
    parameters: tuple[float, ...] = ()  # θ in the data's units; without it, the usual start

    def over(self, base: "_WrittenSetup") -> "_WrittenSetup":
        """This, with whatever it leaves open taken from the base."""
        return _WrittenSetup(
            base.example | self.example,
            base.data | self.data,
            base.training | self.training,
            base.function if self.function is None else self.function,
            self.parameters or (base.parameters if self.function is None else ()),
        )


class _WrittenStep(Value):
    text: str
    label: str = ""
    action: StepAction = ""
    setup: _WrittenSetup | None = None
    display: dict[str, Any] = field(default_factory=dict)
    sweep: Sweep | None = None


class _WrittenLesson(Value):
    """Its set-up and its display hold for each step, as far as that does not say otherwise."""

    title: str
    setup: _WrittenSetup
    display: dict[str, Any]
    scores: ScoresShown
    steps: tuple[_WrittenStep, ...]


def lesson_titles(folder: Path) -> dict[int, Message]:
    """Numbered from 1, in the order of their files' names."""
    return {number: Message(one.title) for number, one in enumerate(_read(folder), 1)}


def read_lesson(folder: Path, number: int) -> Lesson:
    lessons = _read(folder)
    if not 1 <= number <= len(lessons):
        raise UserError(
            "There is no lesson {number}. The lessons are numbered 1 to {last}.",
            number=number,
            last=len(lessons),
        )
    lesson, source_of = lessons[number - 1], cache(opening.example)

    def step(written: _WrittenStep) -> LessonStep:
        setup = None
        if written.setup:
            whole = written.setup.over(lesson.setup)
            example = asdict(default_example(whole.example["name"])) | {"seed": number}
            setup = _setup(source_of(convert(example | whole.example, ExampleSettings)), whole)
        label = written.label and Message(written.label)
        display = convert(lesson.display | written.display, Display)
        return LessonStep(
            Message(written.text),
            label,
            written.action,
            setup,
            display,
            lesson.scores,
            written.sweep,
        )

    return Lesson(Message(lesson.title), tuple(map(step, lesson.steps)), number)


@cache
def _read(folder: Path) -> list[_WrittenLesson]:
    paths = sorted(folder.glob("*.toml"))
    return [convert(tomllib.loads(path.read_text("utf-8")), _WrittenLesson) for path in paths]


def _setup(source: DataSource, written: _WrittenSetup) -> Setup:
    table, lags = source.table, written.data.get("lags", EXAMPLES[written.example["name"]].lags)
    data = convert(asdict(suggest_data(table, lags=lags)) | written.data, DataSettings)
    function: Function
    if isinstance(written.function, str):
        dataset, formula = prepare_formula(table, data, written.function)
        function, usual = formula_edits.refitted(dataset, formula), formula_training(dataset)
    else:
        dataset, usual = prepare(table, data), TrainingSettings()
        function = Network.of(written.function or (), dataset.encoding)
    training = convert(asdict(usual) | written.training, TrainingSettings)
    state, start = initial_state(dataset, function, training), Start()
    if written.parameters:
        theta = state.function.from_raw(np.array(written.parameters), dataset.encoding)
        state, start = state.with_weights(theta), Start("edit", preset=written.parameters)
    return Setup(source, RunRecord.starting(dataset, state, start))
