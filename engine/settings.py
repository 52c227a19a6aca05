"""Everything that the user can choose, as frozen values shared by the window and the commands."""

from typing import Literal, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

from .text import Message, UserError

Task = Literal["regression", "classification"]
Split = Literal["random", "last", "group", "after"]
Schedule = Literal["constant", "cosine"]

MAX_LAYERS = 16
MAX_NEURONS = 4096
MAX_LAGS = 1000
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
    split: Split = "random"
    split_seed: int = 0
    group: int | None = None  # the column whose groups are held out whole
    after: float | None = None  # rows later than this, in seconds since 1970, are held out
    lags: int = 0
    scale: bool = True
    categorical: tuple[int, ...] = ()  # number columns whose values are only labels
    missing_codes: tuple[tuple[int, float], ...] = ()  # (column, a value that means missing)
    excluded: tuple[int, ...] = ()  # rows

    def __post_init__(self) -> None:
        _within(self.validation, 0, 0.9, Message("The held-out fraction"))
        _within(self.lags, 0, MAX_LAGS, Message("The number of previous rows"))
        _within(self.split_seed, 0, 2**32, Message("The seed"))

    def codes_of(self, position: int) -> tuple[float, ...]:
        """The values that mean missing in this column."""
        return tuple(code for column, code in self.missing_codes if column == position)


class Layer(Value):
    size: int
    activation: str

    def __post_init__(self) -> None:
        _within(self.size, 1, MAX_NEURONS, Message("The number of neurons in a layer"))


class Training(Value):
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

    def __post_init__(self) -> None:
        _within(self.learning_rate, 1e-30, 1e30, Message("The learning rate"))
        _within(self.batch_size, 0, 10**9, Message("The batch size"))
        _within(self.l2, 0, 1e30, Message("L2"))
        _within(self.epochs, 0, 10**9, Message("The number of epochs"))
        _within(self.patience, 0, 10**9, Message("Patience"))
        _within(self.stop_at_rmse, 0, 1e100, Message("The target error"))
        _within(self.seed, 0, 2**32, Message("The seed"))

    @property
    def next_seed(self) -> int:
        return (self.seed + 1) % 2**32

    def endless(self) -> "Training":
        """For a trial: with no rule that stops it or slows it down."""
        return replace(
            self, schedule="constant", epochs=10**9, patience=0, stop_at_rmse=0.0, keep_best=False
        )


class Settings(Value):
    data: DataSettings
    layers: tuple[Layer, ...]
    training: Training


def _within(value: float, low: float, high: float, what: Message) -> None:
    if not low <= value <= high:
        raise UserError(
            "{what} must be between {low:,} and {high:,}, and is {value}.",
            what=what,
            low=low,
            high=high,
            value=value,
        )
