"""All that is open, as one value: what undo goes back to, and what a project file holds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import msgspec

from ..analysis.summary import fitted_model
from ..analysis.sweep import Sweep
from ..data.dataset import Dataset
from ..data.examples import EXAMPLES, ExampleSettings
from ..data.table import Table
from ..models.fitted import FittedModel
from ..models.metrics import Scores
from ..text import Message, tr
from ..training.run import RunRecord

MAX_LESSON_STEPS = 100
MAX_TITLE, MAX_TEXT, MAX_LABEL = 80, 5000, 30  # characters

StepAction = Literal["", "show", "train", "resume", "batch", "epoch", "cross-validate", "sweep"]
ScoresShown = Literal["none", "training", "held-out", "all"]


@dataclass(frozen=True, eq=False)
class DataSource:
    """A table, with its example's settings if it was generated."""

    table: Table
    example: ExampleSettings | None = None

    @property
    def title(self) -> str:
        if self.example:
            return tr("{example} (generated)", example=EXAMPLES[self.example.name].name)
        return self.table.name


@dataclass(frozen=True, eq=False)
class PastRun(RunRecord):
    """A run that was finished or left, as Runs lists it."""

    number: int
    scores: Scores
    split: str  # Dataset.key: only runs that share it can be ranked together


class Display(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the window shows the work. It passes over whatever it does not know."""

    views: tuple[str, ...] = ()  # those in front
    options: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)  # by view
    pace: float = 0  # batches a second; 0 leaves it to the window
    hidden: tuple[str, ...] = ()  # series
    log_axes: dict[str, bool] = msgspec.field(default_factory=dict)
    step: int = 0  # of the lesson, counted from 0


@dataclass(frozen=True, eq=False)
class Setup:
    """Data and a run on it, which holds the data's settings, the function, θ and the training."""

    source: DataSource
    run: RunRecord


@dataclass(frozen=True)
class LessonStep:
    """A few sentences, what is on the screen with them, and what their button does.

    Only a built-in lesson's words are `Message`s. An author's are plain text, never translated.
    """

    text: Message | str = ""
    label: Message | str = ""  # of the button, if not the action's usual one
    action: StepAction = ""
    setup: Setup | None = None  # without one, the present run goes on
    display: Display = field(default_factory=Display)
    scores: ScoresShown = "all"
    sweep: Sweep | None = None  # for that action


@dataclass(frozen=True)
class Lesson:
    title: Message | str
    steps: tuple[LessonStep, ...]
    number: int = 0  # of a built-in lesson, until it is altered
    # The past runs on the steps' other tables, which wait here until a step goes back to those
    runs: dict[DataSource, tuple[PastRun, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Project:
    source: DataSource
    run: RunRecord
    runs: tuple[PastRun, ...] = ()
    lesson: Lesson | None = None
    display: Display | None = None  # only on its way to and from a file: the window holds it

    def fitted_model(self, dataset: Dataset | None = None) -> FittedModel:
        """The present model with its scores, ready to export."""
        return fitted_model(dataset or self.run.dataset(self.source.table), self.run)


Document = Project | FittedModel  # a model can be open without any data


@dataclass(frozen=True)
class Location:
    """Where one opened document is kept. It stays with the document through undo and redo."""

    key: int = 0  # tells it from the session's other documents, and names its recovery copy
    path: Path | None = None  # of its project file
    stamp: tuple[int, ...] | None = None  # of that file, as it was last read or written here
