"""All that is open, as one value: what undo goes back to, and what a project file holds."""

from dataclasses import dataclass
from pathlib import Path

from ..analysis.summary import fitted_model
from ..data.dataset import Dataset
from ..data.examples import EXAMPLES, ExampleSettings
from ..data.table import Table
from ..models.fitted import FittedModel
from ..models.metrics import Scores
from ..text import tr
from ..training.run import RunRecord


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


@dataclass(frozen=True, eq=False)
class Project:
    source: DataSource
    run: RunRecord
    runs: tuple[PastRun, ...] = ()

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
