"""A typed formula as a function with unknown parameters, such as a*exp(-k*t) + c."""

import math
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from msgspec.structs import replace

from ..arrays import Array
from ..data.dataset import Dataset
from ..data.derivatives import Tape
from ..data.encoding import Encoding, Scaling
from ..data.expressions import (
    Call,
    Expression,
    Node,
    as_text,
    evaluate,
    parts,
    plain_name,
    substitute,
    symbols,
)
from ..settings import Value
from ..text import Message, UserError, first_few, one_line, tr
from .function import Preconditioner
from .graph import Compute, Operation

MAX_GROUPS = 100


class Parameter(Value, omit_defaults=True):
    """What the user has said about one name in a formula."""

    name: str
    initial: float | None = None  # where training starts; None leaves that to the search
    fixed: float | None = None
    lower: float | None = None
    upper: float | None = None
    shared: bool = False  # by all groups

    def __post_init__(self) -> None:
        lower, upper = self.bounds
        given = [one for one in (self.initial, self.fixed) if one is not None]
        if not all(map(math.isfinite, given)):
            raise UserError("The value of {name} must be a finite number.", name=self.name)
        if not lower < upper:
            raise UserError("The lower bound of {name} must be below its upper.", name=self.name)
        if not all(lower <= one <= upper for one in given):
            raise UserError(
                "The value of {name} must lie within its bounds, {lower:g} to {upper:g}.",
                name=self.name,
                lower=lower,
                upper=upper,
            )

    @property
    def bounds(self) -> tuple[float, float]:
        return (
            -math.inf if self.lower is None else self.lower,
            math.inf if self.upper is None else self.upper,
        )


class Formula(Value, tag_field="kind", tag="formula", dict=True, omit_defaults=True):
    """It works in the data's own units. `prepare_formula` makes one for a table.

    θ holds each parameter that is not fixed, once for each group unless it is shared, as a
    multiple of its unit. Units make a step of one size suit parameters of any size.
    """

    text: str
    variables: tuple[tuple[str, str], ...]  # a symbol, and the input that it stands for
    unknowns: tuple[Parameter, ...]  # all other symbols, from left to right
    input_names: tuple[str, ...]  # as in the Encoding
    by: str = ""  # the input whose categories are the groups
    curve: str = ""  # the key of the named curve that it is
    linear_width: float = 0.0  # of the target's log-like scale, on which errors are relative
    start: tuple[float, ...] = ()  # laid out like θ, in the data's units; the search sets it
    units: tuple[float, ...] = ()  # likewise
    best: tuple[float, ...] = ()  # what the search found, if initial values made it start elsewhere

    def __post_init__(self) -> None:
        needed = [name for _, name in self.variables]
        if self.by and not self.groups:
            needed.append(self.by)
        for name in needed:
            if name not in self.input_names:
                raise UserError("The formula needs “{name}” as an input.", name=name)
        if len(self.groups) > MAX_GROUPS:
            raise UserError(
                "“{name}” has {count:,} groups, and the limit is {limit}.",
                name=self.by,
                count=len(self.groups),
                limit=MAX_GROUPS,
            )
        named = [*(symbol for symbol, _ in self.variables), *(one.name for one in self.unknowns)]
        sizes = {len(self.start), len(self.units), len(self.best)} - {0, self.parameters}
        if sorted(named) != sorted(set(symbols(self.expression.tree))) or sizes or 0 in self.units:
            raise UserError("The parameters do not match the formula.")
        if not self.parameters:
            raise UserError("This formula has no parameter left to fit.")

    def adapted_to(self, encoding: Encoding) -> Self:
        scalings = encoding.input_scaling, replace(encoding.target_scaling, linear_width=())
        if scalings != (Scaling.none(encoding.width), Scaling.none(1)):
            raise UserError("A formula predicts one number, in the data's own units: unscaled.")
        names, width = tuple(encoding.input_names), sum(encoding.target_scaling.linear_width, 0.0)
        fresh = replace(self, input_names=names, linear_width=width, start=(), units=(), best=())
        same = fresh.names == self.names
        return replace(self, input_names=names, linear_width=width) if same else fresh

    def __str__(self) -> str:
        return self.text

    @property
    def title(self) -> str:
        return one_line(self.text)

    @property
    def inputs(self) -> int:
        return len(self.input_names)

    @property
    def outputs(self) -> int:
        return 1

    @property
    def parameters(self) -> int:
        return len(self.free)

    @property
    def is_linear(self) -> bool:
        return False

    @cached_property
    def expression(self) -> Expression:
        return Expression(self.text, *(symbol for symbol, _ in self.variables), unknowns=True)

    @cached_property
    def groups(self) -> dict[str, int]:
        """Each group's label, and the place of the input that is 1 in its rows."""
        prefix, names = f"{self.by}=", enumerate(self.input_names if self.by else ())
        return {name.removeprefix(prefix): i for i, name in names if name.startswith(prefix)}

    @cached_property
    def free(self) -> tuple[tuple[Parameter, str | None], ...]:
        """Laid out like θ: the parameter, and its group if it has one."""
        return tuple(
            (one, group)
            for one in self.unknowns
            if one.fixed is None
            for group in ([None] if one.shared or not self.groups else [*self.groups])
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Laid out like θ: k, or k[control]."""
        return tuple(one.name + ("" if group is None else f"[{group}]") for one, group in self.free)

    @cached_property
    def fixed(self) -> dict[str, float]:
        return {one.name: one.fixed for one in self.unknowns if one.fixed is not None}

    @cached_property
    def bounds(self) -> Array:
        """(2, parameters), in the data's units."""
        return np.array([one.bounds for one, _ in self.free]).T

    @cached_property
    def unit(self) -> Array:
        return np.array(self.units or np.ones(self.parameters))

    @cached_property
    def places(self) -> dict[str, int]:
        """The symbols of `tree` that stand for an input, and its place."""
        own = {symbol: self.input_names.index(name) for symbol, name in self.variables}
        return own | {self.input_names[i]: i for i in self.groups.values()}

    @cached_property
    def tree(self) -> Node:
        """Over `names`, `fixed` and `places`, and on the target's scale."""
        tree, width = self._by_group(self.expression.tree), self.linear_width
        return Call("asinh", (Call("/", (tree, width)),)) if width else tree

    def _by_group(self, node: Node) -> Node:
        """A parameter of the groups is the sum of each group's value times its 0 or 1."""
        terms: dict[str, list[Node]] = {}
        for name, (one, group) in zip(self.names, self.free, strict=True):
            if group is not None:
                terms.setdefault(one.name, []).append(Call("*", (name, f"{self.by}={group}")))
        sums = {name: reduce(lambda a, b: Call("+", (a, b)), each) for name, each in terms.items()}
        return substitute(node, sums)

    @cached_property
    def tape(self) -> Tape:
        return Tape(self.tree)

    def known(self, x: Array) -> dict[str, Any]:
        """The symbols that θ does not give."""
        return {symbol: x[:, i] for symbol, i in self.places.items()} | self.fixed

    def symbol_values(self, theta: Array, x: Array) -> dict[str, Any]:
        """For one θ, or for a stack of them."""
        values = (theta * self.unit).clip(*self.bounds).T[..., None]
        return self.known(x) | dict(zip(self.names, values, strict=True))

    def require_fittable(self, dataset: Dataset) -> None:
        if self.parameters > len(dataset.train):
            raise UserError(
                "The formula has {count:parameter|parameters} to fit, and there are only "
                "{rows:row|rows}.",
                count=self.parameters,
                rows=len(dataset.train),
            )
        self.require_defined(dataset)

    def require_defined(self, dataset: Dataset, theta: Array | None = None) -> None:
        """Raise, naming the part and the lines, if it has no value in some row that is in use.

        Without θ, only what no parameter can mend counts. That excludes ∞, as 1/∞ is a number.
        """
        x = dataset.encoding.transform(dataset.x[dataset.used])
        values = self.known(x) if theta is None else self.symbol_values(theta, x)
        with np.errstate(all="ignore"):
            failed = True if theta is None else ~np.isfinite(evaluate(self.tree, values))
            for typed in parts(self.expression.tree) if np.any(failed) else ():
                part = self._by_group(typed)
                if values.keys() >= set(symbols(part)):
                    result = np.broadcast_to(evaluate(part, values), len(x))
                    bad = np.isnan(result) if theta is None else ~np.isfinite(result) & failed
                    if bad.any():
                        problem = Message(
                            "{part} is undefined or too large in {n:row|rows} (line {lines}).",
                            part=as_text(typed),
                            n=int(bad.sum()),
                            lines=first_few(dataset.table.lines[dataset.used[bad]], 5),
                        )
                        raise self.expression.error(problem, typed)

    # Computing

    @property
    def cost(self) -> int:
        return 20 * len(self.tape)

    @property
    def width(self) -> int:
        return len(self.tape)

    @property
    def chunk(self) -> int:
        return 4096

    def wants_threads(self, rows: int) -> bool:
        return False

    def bind(self, theta: Array, rows: int, g: Array | None = None) -> "FormulaPass":
        return FormulaPass(self, theta, rows, g)

    def forward_many(self, thetas: Array, x: Array) -> Array:
        with np.errstate(all="ignore"):
            y = self.tape.forward(self.symbol_values(thetas, x))[-1]
        return np.broadcast_to(y, (len(thetas), len(x)))[:, None].copy()

    def operations(self, theta: Array) -> list[Operation]:
        return [Compute((), (self.tree,), self.places, self.values(theta))]

    # Training

    def initial_theta(
        self, x: Array, y: Array, random: np.random.Generator, rule: str = "auto"
    ) -> Array:
        """`start`. Before a search it is the values that were given, and otherwise 1."""
        given = [1.0 if one.initial is None else one.initial for one, _ in self.free]
        return np.clip(self.start or given, *self.bounds) / self.unit

    def weight_mask(self) -> Array:
        """A formula's parameters mean something, so nothing draws them towards zero."""
        return np.zeros(self.parameters, bool)

    def penalty_groups(self) -> Array:
        return np.zeros(self.parameters, int)

    def preconditioner(self, x: Array, y: Array, *, scaled: bool) -> Preconditioner:
        return Preconditioner(np.ones(self.parameters))

    # The parameters as the user sees them

    def values(self, theta: Array) -> dict[str, float]:
        """By name, the fixed ones too."""
        raw = (theta * self.unit).clip(*self.bounds).tolist()
        return dict(zip(self.names, raw, strict=True)) | self.fixed

    def to_raw(self, theta: Array, encoding: Encoding) -> Array:
        return (theta * self.unit).clip(*self.bounds)

    def from_raw(self, raw_theta: Array, encoding: Encoding) -> Array:
        return np.clip(raw_theta, *self.bounds) / self.unit

    def parameter_name(self, index: int, encoding: Encoding) -> str:
        return self.names[index]

    def parameter_description(self, index: int, encoding: Encoding) -> str:
        one, group = self.free[index]
        if group is None:
            return tr("The parameter {name}", name=one.name)
        return tr("The parameter {name} of the group “{group}”", name=one.name, group=group)

    def parameter_index(self, name: str, encoding: Encoding) -> int:
        for typed in (name.strip(), plain_name(name)):
            if typed in self.names:
                return self.names.index(typed)
        raise no_such_parameter(name, self.names)


def no_such_parameter(name: str, names: tuple[str, ...]) -> UserError:
    return UserError(
        "There is no parameter named “{name}”. The formula has {names}.",
        name=name,
        names=first_few(names, 20),
    )


class FormulaPass:
    """It keeps the bounds under any optimiser, as a projected gradient: `forward` puts a θ that
    has stepped over one back onto it, and g never pushes against one."""

    def __init__(self, formula: Formula, theta: Array, rows: int, g: Array | None = None) -> None:
        self.g = np.empty_like(theta) if g is None else g
        self.prediction, self.delta = np.empty((2, 1, rows), theta.dtype)
        self._formula, self._theta = formula, theta
        self._lower, self._upper = formula.bounds / formula.unit
        self._results: list[Any] = []

    def forward(self, x: Array) -> Array:
        formula, theta = self._formula, self._theta
        if theta.flags.writeable:
            theta.clip(self._lower, self._upper, theta)
        with np.errstate(all="ignore"):
            self._results = formula.tape.forward(formula.symbol_values(theta, x))
        self.prediction[...] = self._results[-1]
        return self.prediction

    def backward(self, x: Array) -> None:
        g, theta, each = self.g, self._theta, np.empty((len(self.g), len(x)))
        self.jacobian(x, each)
        each.sum(axis=1, out=g)
        g[np.where(g > 0, theta <= self._lower, theta >= self._upper)] = 0

    def jacobian(self, x: Array, out: Array) -> None:
        formula = self._formula
        with np.errstate(all="ignore"):
            formula.tape.backward(self._results, formula.names, out)
            out *= self.delta
            out *= formula.unit[:, None]
