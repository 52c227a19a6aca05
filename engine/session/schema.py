"""What project.json holds, inside a project file. docs/project-format.md describes it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from ..analysis.scores import Scores
from ..data.encoding import Encoding
from ..data.examples import Recipe
from ..data.reading.options import ReadOptions
from ..data.table import Kind
from ..settings import DataSettings, Layer, Training, Value

FORMAT: Literal["fitscope-project"] = "fitscope-project"
VERSION = 1

Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Span: TypeAlias = tuple[Count, Count]  # from and up to which number of numbers.bin


class Header(Struct):
    """The part that every version will have."""

    format: Literal["fitscope-project"]
    version: int


class Column(Value):
    name: str
    kind: Kind
    values: Span
    labels: tuple[str, ...]
    unit: str
    spellings: tuple[str | None, ...] | None


class Table(Value):
    name: str
    columns: tuple[Column, ...]
    lines: Span
    notes: tuple[str, ...]
    sha256: str


class Best(Value):
    loss: float
    theta: Span
    epoch: Count


class State(Value):
    layers: tuple[Layer, ...]
    training: Training
    theta: Span
    moments: tuple[Span, ...]
    steps: Count
    update: Count
    epoch: Count
    cursor: Count
    best: Best | None
    waited: Count
    margins: tuple[float, ...]


class History(Value):
    updates: Count
    width: Annotated[int, Meta(ge=1, le=2**53)]
    bins: Span
    points: Span


class Attempt(Value):
    data: DataSettings
    encoding: Encoding
    state: State
    checkpoints: tuple[tuple[State, str | None], ...]  # each with the edit made there, if any
    history: History


class Run(Value):
    number: Count
    attempt: Attempt
    scores: Scores
    split: str
    automatic: bool


class Project(Value):
    format: Literal["fitscope-project"]
    version: int
    table: Table
    read_options: ReadOptions | None
    recipe: Recipe | None
    attempt: Attempt
    runs: tuple[Run, ...]
