"""All that is open, as one value: what undo goes back to, and what a project file holds."""

from dataclasses import dataclass

from ..analysis.scores import Scores
from ..data.dataset import Dataset
from ..data.encoding import Encoding
from ..data.examples import EXAMPLES, Recipe
from ..data.preparation import prepare
from ..data.table import Table
from ..result import Result, result_of
from ..settings import DataSettings, Settings
from ..text import tr
from ..training.run import Record


@dataclass(frozen=True, eq=False)
class Source:
    """A table, with its recipe if it was generated."""

    table: Table
    recipe: Recipe | None = None

    @property
    def title(self) -> str:
        if self.recipe:
            return tr("{example} (generated)", example=EXAMPLES[self.recipe.example].name)
        return self.table.name


@dataclass(frozen=True, eq=False)
class Attempt:
    """A run with the preparation of its data, from which the dataset can be made again."""

    data: DataSettings
    encoding: Encoding
    record: Record

    def dataset(self, table: Table) -> Dataset:
        return prepare(table, self.data, self.encoding)

    @property
    def settings(self) -> Settings:
        state = self.record.state
        return Settings(self.data, state.network.layers, state.training)


@dataclass(frozen=True, eq=False)
class PastRun:
    number: int
    attempt: Attempt
    scores: Scores
    split: str  # Dataset.key: only runs that share it can be ranked together
    automatic: bool = False


@dataclass(frozen=True, eq=False)
class Work:
    source: Source
    attempt: Attempt
    runs: tuple[PastRun, ...] = ()

    def result(self, dataset: Dataset | None = None) -> Result:
        """The present model with its scores, ready to export."""
        record = self.attempt.record
        dataset = dataset or self.attempt.dataset(self.source.table)
        history = record.history.until(record.state.update)
        return result_of(dataset, record.state, history, str(record.start or ""))

    @property
    def size(self) -> int:
        """Roughly the bytes that keeping this work costs, besides its table."""
        record = self.attempt.record
        return record.state.size * len(record.checkpoints) + record.history.bins.nbytes


Document = Work | Result  # a model can be open without any data
