"""A function with unknown parameters: what every kind of model gives the rest of the engine.

Training, rewinding, analysis, storage and exports know a model only through this protocol.
All parameters lie in one flat vector θ. A function goes from scaled inputs to scaled outputs, and
its x is shaped (rows, inputs + 1), with a last column of ones.
"""

from collections.abc import Sequence
from typing import Protocol, Self

import numpy as np

from ..arrays import Array
from ..data.encoding import Encoding
from .graph import Operation


class Pass(Protocol):
    """The buffers that take a fixed number of rows forwards and backwards.

    It holds views of θ and of the gradient g, so it follows θ as an optimiser changes it in place.
    """

    g: Array
    delta: Array  # ∂loss/∂prediction, shaped (outputs, rows), which the loss fills in

    def forward(self, x: Array) -> Array:
        """The prediction, shaped (outputs, rows)."""

    def backward(self, x: Array) -> None:
        """After `forward`, carry `delta` back into g."""

    def jacobian(self, x: Array, out: Array) -> None:
        """The same with the rows kept apart: `out` is (parameters, rows), and sums to g."""


class Preconditioner:
    """A linear change from θ to parameters φ of like size, so that one damping suits them all."""

    def __init__(self, unit: Array) -> None:
        self.unit = unit  # how far θ moves for a step of 1 in φ

    def position(self, theta: Array) -> Array:
        """θ → φ."""
        return theta / self.unit

    def step(self, move: Array) -> Array:
        """A move in φ → the same move in θ."""
        return move * self.unit

    def gradient(self, g: Array) -> Array:
        """A gradient along θ → the same gradient along φ."""
        return g * self.unit

    def inputs(self, x: Array) -> Array:
        """The x for which `Pass.jacobian` gives the derivatives along φ, divided by `unit`."""
        return x


class Function(Protocol):
    """A frozen value that holds no θ. Its `str` is how the command line would name it."""

    @property
    def inputs(self) -> int: ...

    @property
    def outputs(self) -> int: ...

    @property
    def parameters(self) -> int:
        """The length of θ."""

    @property
    def is_linear(self) -> bool:
        """Whether θ is just the [W | b] of a linear model, which can be solved for exactly."""

    @property
    def title(self) -> str:
        """A few words for a table of runs, such as "32-16 ReLU"."""

    def adapted_to(self, encoding: Encoding) -> Self:
        """The same function for other columns."""

    # Computing

    @property
    def cost(self) -> int:
        """About how many multiplications one row takes."""

    @property
    def width(self) -> int:
        """The most numbers that it holds at once for one row, besides the inputs."""

    @property
    def chunk(self) -> int:
        """How many rows to pass through at once."""

    def wants_threads(self, rows: int) -> bool:
        """Whether a batch of this size gains from several BLAS threads."""

    def bind(self, theta: Array, rows: int, g: Array | None = None) -> Pass: ...

    def forward_many(self, thetas: Array, x: Array) -> Array:
        """The predictions for a stack of θ: (count, parameters) → (count, outputs, rows)."""

    def operations(self, theta: Array) -> Sequence[Operation]:
        """The forward pass, for exports to render."""

    # Training

    def initial_theta(
        self, x: Array, y: Array, random: np.random.Generator, rule: str = "auto"
    ) -> Array:
        """Where training starts, given a sample of the rows and the rule of initialisation."""

    def weight_mask(self) -> Array:
        """Laid out like θ: true where L1 and L2 apply."""

    def penalty_groups(self) -> Array:
        """Laid out like θ: which parameters share one Bayesian penalty. Group 0 has none."""

    def preconditioner(self, x: Array, y: Array, *, scaled: bool) -> Preconditioner:
        """For a sample of the rows. `scaled` says that they are standardised already."""

    # The parameters as the user sees them

    @property
    def unit(self) -> Array:
        """Laid out like θ: the factors by which it is shown. A formula's give the data's units."""

    def to_raw(self, theta: Array, encoding: Encoding) -> Array:
        """θ with the scaling folded in, so that it goes from raw inputs to raw targets."""

    def from_raw(self, raw_theta: Array, encoding: Encoding) -> Array: ...

    def parameter_name(self, index: int, encoding: Encoding) -> str: ...

    def parameter_description(self, index: int, encoding: Encoding) -> str: ...

    def parameter_index(self, name: str, encoding: Encoding) -> int:
        """The place in θ of a typed name. Raises a UserError if there is none."""
