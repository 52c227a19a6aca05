"""What project.json holds, inside a project file. docs/project-format.md describes it."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, field

from ..analysis.sweep import Sweep
from ..data.encoding import Encoding
from ..data.examples import ExampleSettings
from ..data.reading.options import ReadOptions
from ..data.table import Kind, Notation
from ..models import AnyFunction
from ..models.fitted import Estimate, Stage, Start
from ..models.metrics import Scores
from ..session.project import (
    MAX_LABEL,
    MAX_LESSON_STEPS,
    MAX_TEXT,
    MAX_TITLE,
    Display,
    ScoresShown,
    StepAction,
)
from ..settings import DataSettings, TrainingSettings, Value

FORMAT: Literal["fitscope-project"] = "fitscope-project"
VERSION = 2

Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Span: TypeAlias = tuple[Count, Count]  # from and up to which number of numbers.bin


class Header(Struct):
    """The part that every version will have."""

    format: Literal["fitscope-project"]
    version: int


class StoredColumn(Value):
    name: str
    kind: Kind
    values: Span
    labels: tuple[str, ...]
    unit: str
    spellings: tuple[str | None, ...] | None
    notation: Notation = field(default_factory=Notation)
    formula: str = ""


class StoredTable(Value):
    name: str
    columns: tuple[StoredColumn, ...]
    lines: Span
    notes: tuple[str, ...]
    sha256: str


class StoredBest(Value):
    loss: float
    theta: Span
    epoch: Count


class StoredState(Value):
    function: AnyFunction
    training: TrainingSettings
    theta: Span
    moments: tuple[Span, ...]
    steps: Count
    update: Count
    epoch: Count
    cursor: Count
    best: StoredBest | None
    waited: Count


class StoredHistory(Value):
    updates: Count
    width: Annotated[int, Meta(ge=1, le=2**53)]
    bins: Span
    points: Span


class StoredRun(Value):
    data: DataSettings
    encoding: Encoding
    state: StoredState
    start: Start
    stages: tuple[Stage, ...]
    checkpoints: tuple[tuple[StoredState, str | None], ...]  # each with the edit made there, if any
    history: StoredHistory
    estimate: Estimate | None


class StoredPastRun(Value):
    number: Count
    run: StoredRun
    scores: Scores
    split: str


class StoredSource(Value):
    table: StoredTable
    read_options: ReadOptions | None
    example: ExampleSettings | None
    runs: tuple[StoredPastRun, ...]


class StoredStep(Value):
    text: Annotated[str, Meta(max_length=MAX_TEXT)]
    label: Annotated[str, Meta(max_length=MAX_LABEL)]
    action: StepAction
    source: Count  # 0 is the project's own table, and the lesson's `sources` count on from 1
    run: StoredRun | None
    display: Display
    scores: ScoresShown
    sweep: Sweep | None = None


class StoredLesson(Value):
    title: Annotated[str, Meta(max_length=MAX_TITLE)]
    steps: Annotated[tuple[StoredStep, ...], Meta(min_length=1, max_length=MAX_LESSON_STEPS)]
    sources: Annotated[tuple[StoredSource, ...], Meta(max_length=2 * MAX_LESSON_STEPS)]


class StoredProject(Value):
    format: Literal["fitscope-project"]
    version: int
    table: StoredTable
    read_options: ReadOptions | None
    example: ExampleSettings | None
    run: StoredRun
    runs: tuple[StoredPastRun, ...]
    lesson: StoredLesson | None = None
    display: Any = None  # a Display. No work is lost if it is not, so it is then passed over
