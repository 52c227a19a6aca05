"""Everything that the user can choose, as frozen values shared by the window and the commands."""

from typing import Literal, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

from .text import Message, UserError

Task = Literal["regression", "classification"]
Split = Literal["auto", "random", "last", "group", "after"]
Schedule = Literal["constant", "cosine"]
Initialization = Literal["auto", "xavier", "he", "small", "zeros"]

MAX_LAGS = 1000
MAX_STEPS = 10_000  # of a forecast
FULL_BATCH = 0


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, comparable, and checked against its annotations when read from a file."""


class DataSettings(Value):
    """How a table becomes training data. Columns are 0-based positions."""

    targets: tuple[int, ...]
    inputs: tuple[int, ...]
    task: Task = "regression"
    validation: float = 0.2
    split: Split = "auto"
    split_seed: int = 0
    group: int | None = None  # the column whose groups are held out whole
    after: float | None = None  # rows later than this, in seconds since 1970, are held out
    lags: int = 0
    scale: bool = True
    categorical: tuple[int, ...] = ()  # number columns whose values are only labels
    missing_codes: tuple[tuple[int, float], ...] = ()  # (column, a value that means missing)
    excluded: tuple[int, ...] = ()  # rows
    outliers: tuple[int, ...] = ()  # rows that auto fit left out
    keep_outliers: bool = False  # the user had them count again, so auto fit looks for none
    log: tuple[int, ...] = ()  # columns that are learnt on a log-like scale
    linear_width: float = 0.0  # of the targets among those; 0 for far below their values
    sigma: int | None = None  # the column of each row's standard deviation
    weights: int | None = None  # or of each row's weight
    threshold: float = 0.5  # of two classes, the second is predicted above this probability
    time: int | None = None  # the column that orders a series, if not the one that seems to
    series: int | None = None  # likewise, the column that tells several series apart
    known: tuple[int, ...] = ()  # inputs of a series that a row has for itself and for its past
    steps: int = 0  # how far ahead a series is to be forecast; 0 for as far as is usual

    def __post_init__(self) -> None:
        require_within(self.validation, 0, 0.9, Message("The held-out fraction"))
        require_within(self.lags, 0, MAX_LAGS, Message("The number of previous rows"))
        require_within(self.steps, 0, MAX_STEPS, Message("The number of steps"))
        require_within(self.linear_width, 0, 1e100, Message("The linear width"))
        require_within(self.threshold, 0, 1, Message("The threshold"))
        require_within(self.split_seed, 0, 2**32, Message("The seed"))

    @property
    def columns(self) -> tuple[int, ...]:
        """Every one that is named, in whatever role."""
        single = self.group, self.sigma, self.weights, self.time, self.series
        several = self.targets + self.inputs + self.categorical + self.log + self.known
        coded = (column for column, _ in self.missing_codes)
        return (*several, *coded, *(one for one in single if one is not None))

    def codes_of(self, position: int) -> tuple[float, ...]:
        """The values that mean missing in this column."""
        return tuple(code for column, code in self.missing_codes if column == position)


class TrainingSettings(Value):
    loss: str = "mse"
    formula: str = "(prediction - label)^2"  # what the loss "custom" computes
    optimizer: str = "adam"
    learning_rate: float = 0.01
    schedule: Schedule = "constant"
    batch_size: int = 32  # or FULL_BATCH
    l2: float = 0.0
    bayesian: bool = False  # Levenberg-Marquardt infers its own L2
    epochs: int = 1000
    patience: int = 0  # epochs without a better held-out loss; 0 never stops early
    stop_at_rmse: float = 0.0
    keep_best: bool = True
    seed: int = 0
    l1: float = 0.0
    dropout: float = 0.0  # the share of hidden neurons that each row of a batch does without
    initialization: Initialization = "auto"

    def __post_init__(self) -> None:
        require_within(self.learning_rate, 1e-30, 1e30, Message("The learning rate"))
        require_within(self.batch_size, 0, 10**9, Message("The batch size"))
        require_within(self.l2, 0, 1e30, Message("L2"))
        require_within(self.l1, 0, 1e30, Message("L1"))
        require_within(self.dropout, 0, 0.95, Message("Dropout"))
        require_within(self.epochs, 0, 10**9, Message("The number of epochs"))
        require_within(self.patience, 0, 10**9, Message("Patience"))
        require_within(self.stop_at_rmse, 0, 1e100, Message("The target error"))
        require_within(self.seed, 0, 2**32, Message("The seed"))

    @property
    def next_seed(self) -> int:
        return (self.seed + 1) % 2**32

    def unlimited(self) -> "TrainingSettings":
        """For a trial: with no rule that stops it or slows it down."""
        return replace(
            self, schedule="constant", epochs=10**9, patience=0, stop_at_rmse=0.0, keep_best=False
        )


def require_within(value: float, low: float, high: float, what: Message) -> None:
    if not low <= value <= high:
        raise UserError(
            "{what} must be between {low:,} and {high:,}, and is {value}.",
            what=what,
            low=low,
            high=high,
            value=value,
        )
