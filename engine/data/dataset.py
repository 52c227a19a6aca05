"""A table made ready for training: encoded, split, and scaled from the training rows alone.

Whatever `prepare` leaves out, it notes.
"""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from ..arrays import LARGEST, Array, Rows, median, read_only
from ..limits import require_memory
from ..settings import DataSettings
from ..text import Message, UserError, first_few
from .computed import as_terms, definitions, source_columns, term_trees
from .encoding import (
    Encoding,
    Scaling,
    Term,
    Variable,
    features,
    known_values,
    placed,
    variable_of,
)
from .missing import missing_notes, telling_blanks
from .roles import MAX_DEFAULT_CATEGORIES, unused_columns
from .series import Past
from .splits import FEWEST_TO_SPLIT, Fold, Splitter, choose_splitter, held_out
from .standardization import with_scalings
from .table import MAX_CATEGORIES, Table, spell
from .timeline import find_timeline, timeline_notes, timing


@dataclass(frozen=True, eq=False)
class Dataset:
    """x and y have a row for every row of the table; `train` and `held` say which are used."""

    table: Table
    settings: DataSettings
    encoding: Encoding
    x: Array  # (rows, features) in the data's units; filled in, unless it has an indicator
    y: Array  # (rows, outputs) in the data's units; a class is one-hot
    train: Rows
    held: Rows
    notes: tuple[Message, ...] = ()
    weights: Array | None = None  # (rows,): as given, or 1/σ²
    splitter: Splitter = field(default_factory=Splitter)
    _scaled: dict[tuple[bool, type], tuple[Array, Array]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        read_only(self.x, self.y, self.train, self.held)

    def scaled(self, dtype: type = np.float64, *, held: bool = False) -> tuple[Array, Array]:
        """All the training or held-out rows as the function sees them."""
        if (held, dtype) not in self._scaled:
            self._scaled[held, dtype] = self.scale(self.held if held else self.train, dtype)
        return self._scaled[held, dtype]

    def scale(self, rows: Rows, dtype: type = np.float64) -> tuple[Array, Array]:
        """x with a last column of ones, and y. Scaled in float64, and only then narrowed."""
        x: Array = np.ones((len(rows), self.encoding.width + 1), dtype)
        size = 64 + 2**16 // x.shape[1]  # rows that stay in the cache
        for start in range(0, len(rows), size):
            block = slice(start, start + size)
            x[block, :-1] = self.encoding.transform(self.x[rows[block]]).clip(-1e30, 1e30)
        y = self.encoding.target_scaling.apply(self.y[rows]).clip(-1e30, 1e30)
        return x, np.ascontiguousarray(y, dtype)

    def known_values(self, position: int, rows: Rows | slice = slice(None)) -> Array:
        return known_values(self.table, self.settings, position, rows)

    def folds(self, count: int, seed: int = 0) -> list[Fold]:
        """The training rows, parted by the rule that chose the held-out ones."""
        return self.splitter.folds(self.train, count, seed)

    @cached_property
    def past(self) -> Past:
        return Past.of(self.table, self.encoding, self.settings)

    @cached_property
    def timing(self) -> tuple[int, ...]:
        return timing(self.table, self.settings, self.encoding)

    @cached_property
    def used(self) -> Rows:
        return np.sort(np.concatenate([self.train, self.held]))

    @cached_property
    def key(self) -> str:
        """The same for two datasets exactly when their scores can be compared."""
        rows = self.held if len(self.held) else self.train
        return hashlib.sha256(rows.tobytes() + self.y[rows].tobytes()).hexdigest()[:12]


def prepare(
    table: Table,
    settings: DataSettings,
    encoding: Encoding | None = None,
    *,
    terms: tuple[Term, ...] = (),
) -> Dataset:
    """Learn an encoding with these terms from the training rows, or use a model's own."""
    if not encoding:
        weighing = settings.sigma, settings.weights
        settings = replace(settings, inputs=tuple(i for i in settings.inputs if i not in weighing))
    _check_roles(table, settings)
    past = None
    if settings.lags or settings.split == "last":
        if encoding:
            past = Past.of(table, encoding, settings)
        else:
            hidden = settings.excluded + settings.outliers
            past = Past(table, *find_timeline(table, settings), hidden)
    train, held, splitter, notes = _choose_rows(table, settings, past)
    used = np.concatenate([train, held])

    if encoding:
        inputs, targets = encoding.inputs, encoding.targets
    else:
        trees = term_trees(table, settings)
        sources = replace(settings, inputs=source_columns(table, settings, trees))
        inputs = _inputs(table, sources, train, past)
        own_terms, dropped = as_terms(table, settings, trees, inputs)
        terms = tuple(dict.fromkeys(own_terms + terms))
        every = used if settings.task == "classification" else train
        if past and settings.lags and settings.task == "regression":  # the first are learnt too
            unused = np.r_[held, settings.excluded, settings.outliers].astype(int)
            every = np.sort(past.order[~np.isin(past.order, unused)])
        targets = tuple(_variable(table, settings, i, every) for i in settings.targets)
        _check_targets(targets, len(every))
    width = sum(variable.width for variable in inputs + targets)
    require_memory(16 * table.rows * width, Message("This choice of columns"))
    x = past.row_features(inputs) if past and settings.lags else features(inputs, table)
    y = features(targets, table)
    if np.isnan(y[train]).any() or np.isnan(y[held]).any():
        raise UserError("{table} has classes that the model does not know.", table=table.name)
    if not encoding:
        unscaled = Scaling.none(0), Scaling.none(0)
        fill = _fill(inputs, x, train)
        encoding = Encoding(settings.task, inputs, targets, fill, *unscaled, terms=terms)
        if past:
            encoding = replace(encoding, time=past.time, timeline=past.timeline)
        firsts = [place.start for variable, place in placed(inputs) if not variable.lag]
        indicators, computed = telling_blanks(x, y, train, firsts), definitions(table)
        encoding = replace(encoding, indicators=indicators, dropped=dropped, computed=computed)
        encoding = with_scalings(encoding, table, settings, x, y, train)

    missing = np.isnan(x)
    gaps = int(np.count_nonzero(missing[used].any(axis=1)))
    notes += missing_notes(table, settings, encoding, gaps)
    missing[:, list(encoding.indicators)] = False
    np.copyto(x, encoding.fill, where=missing)
    if settings.lags and past and encoding.timeline:
        notes += timeline_notes(past, targets[0])
    notes = unused_columns(table, settings) + notes
    weights = _weights(table, settings, used)
    return Dataset(table, settings, encoding, x, y, train, held, tuple(notes), weights, splitter)


def _check_roles(table: Table, settings: DataSettings) -> None:
    if {settings.sigma, settings.weights} & set(settings.targets):
        raise UserError("A column that is predicted cannot weigh its own rows.")
    table.require(settings.columns, settings.excluded + settings.outliers)
    if not settings.targets:
        raise UserError("Choose a column to predict.")
    if not settings.inputs and not settings.lags:
        raise UserError(
            "There is no input to predict from. Choose a column, or predict from previous rows."
        )
    if settings.task == "classification" and len(settings.targets) > 1:
        raise UserError("Classification predicts one column at a time.")
    for i in settings.targets:
        if i in settings.inputs and not settings.lags:
            raise UserError("“{name}” cannot be both predicted and an input.", name=table.title(i))
        if settings.task == "regression" and table.columns[i].labels:
            raise UserError(
                "“{name}” holds text, so it can be classified but not fitted as a number.",
                name=table.title(i),
            )


def _choose_rows(
    table: Table, settings: DataSettings, past: Past | None
) -> tuple[Rows, Rows, Splitter, list[Message]]:
    """The split comes before rows are dropped, so that dropping one moves no other."""
    labels = np.column_stack([known_values(table, settings, i) for i in settings.targets])
    rows = past.order if past else np.arange(table.rows)
    if past and not settings.lags:  # copies matter only as steps of a series
        rows = np.argsort(past.step, kind="stable")[np.count_nonzero(past.step < 0) :]
    unplaced = table.rows - len(rows)
    labelled = rows[~np.isnan(labels[rows]).any(axis=1)]
    sources = source_columns(table, settings, term_trees(table, settings))  # x² moves no row
    splitter = choose_splitter(table, replace(settings, inputs=sources), labelled, labels)
    held = held_out(table, settings, labelled, splitter)
    early = np.zeros(len(labelled), bool)
    if past and settings.lags:
        targets = tuple(_variable(table, settings, i) for i in settings.targets)
        early = past.ages(targets)[past.step[labelled]].clip(0) < settings.lags
    excluded = np.isin(labelled, settings.excluded) & ~early
    outlying = np.isin(labelled, settings.outliers) & ~early & ~excluded
    kept = ~(early | excluded | outlying)
    train, held = labelled[~held & kept], labelled[held & kept]
    if len(train) < 2:
        raise UserError(
            "{table} leaves {count:row|rows} to train on. Finding a function takes at least two.",
            table=table.name,
            count=len(train),
        )
    blank = excluded.copy()  # as a formula leaves them out
    inputs = [
        known_values(table, settings, i, labelled[blank]) for i in settings.inputs if blank.any()
    ]
    blank[excluded] = np.isnan(inputs).any(axis=0)

    def lines(which: Array) -> dict[str, object]:
        found = table.lines[np.sort(labelled[which])]
        return {"n": len(found), "lines": first_few(found, 20)}

    unlearnt = 0 if settings.steps else int(early.sum())  # a forecast learns from them too
    notes = [
        Message("Left out for being a copy or having no date: {n:row|rows}.", n=unplaced),
        Message("Left out for having no target: {n:row|rows}.", n=len(rows) - len(labelled)),
        Message("Left out for having too few previous rows: {n:row|rows}.", n=unlearnt),
        Message("Left out, with an input missing: {n:row|rows} (line {lines}).", **lines(blank)),
        Message("Left out by you: {n:row|rows} (line {lines}).", **lines(excluded & ~blank)),
        Message("Left out as far from all others: {n:row|rows} (line {lines}).", **lines(outlying)),
    ]
    notes = [note for note in notes if note.values["n"]]
    if len(held) and (splitter.is_log or splitter.kind == "replicates"):
        notes.append(Message("Held out. {reason}.", reason=splitter.reason))
    if settings.validation and len(labelled) < FEWEST_TO_SPLIT:
        notes.append(
            Message("{n:row is|rows are} too few to hold any out: all train.", n=len(train))
        )
    return train, held, splitter, notes


def _variable(
    table: Table, settings: DataSettings, position: int, rows: Rows | slice = slice(None)
) -> Variable:
    """A column with the range or the categories that it has in these rows."""
    column, name = table.columns[position], table.title(position)
    values = known_values(table, settings, position, rows)
    values = values[~np.isnan(values)]
    if not len(values):
        raise UserError("“{name}” has no values in the training rows.", name=name)
    if np.abs(values).max() > LARGEST:
        raise UserError("“{name}” has values beyond ±1e100. Use a larger unit.", name=name)
    variable = variable_of(table, settings, position)
    if position in settings.targets:
        has_labels = settings.task == "classification"
    else:
        has_labels = bool(column.labels) or position in settings.categorical
    if not has_labels:
        return replace(variable, low=float(values.min()), high=float(values.max()))
    present = np.unique(values)
    if len(present) > MAX_CATEGORIES:
        raise UserError(
            "“{name}” has {count:,} different values. The limit for categories is {limit:,}.",
            name=name,
            count=len(present),
            limit=MAX_CATEGORIES,
        )
    labels = tuple(spell(value, column.kind, column.labels) for value in present.tolist())
    return replace(variable, kind="category", categories=labels)


def _inputs(
    table: Table, settings: DataSettings, train: Rows, past: Past | None
) -> tuple[Variable, ...]:
    """In a series, the target and measured inputs come from the previous rows. Dates and
    categories, such as the day of the week, are known beforehand and come from the row itself."""
    if not (past and settings.lags):
        return tuple(_variable(table, settings, i, train) for i in dict.fromkeys(settings.inputs))
    few = len(past.starts) <= MAX_DEFAULT_CATEGORIES + 1  # each series may have its own level
    keys = tuple(one.position(table) or 0 for one in past.timeline.series if few)
    settings, inputs = replace(settings, categorical=settings.categorical + keys), []
    for i in dict.fromkeys(settings.targets + settings.inputs + keys):
        variable = _variable(table, settings, i, train)
        known = i in settings.known and i not in settings.targets + keys
        measured = i in settings.targets or (variable.kind == "number" and not known)
        lags = range(measured, settings.lags + 1) if known or measured else [0]
        inputs += [replace(variable, lag=lag) for lag in lags]
    return tuple(inputs)


def _check_targets(targets: tuple[Variable, ...], rows: int) -> None:
    for target in targets:
        if len(target.categories) > max(50, rows / 2):
            raise UserError(
                "“{name}” has {count:,} different values in {rows:,} rows: too few rows of each "
                "to learn them as classes.",
                name=target.title,
                count=len(target.categories),
                rows=rows,
            )
        if len(target.categories) == 1:
            raise UserError("“{name}” has only one class: nothing to learn.", name=target.title)
        if not target.categories and target.low == target.high:
            raise UserError("“{name}” is constant: nothing to learn.", name=target.title)
        if not target.categories and target.high - target.low < 1 / LARGEST:
            raise UserError(
                "“{name}” varies by less than 1e-100. Use a smaller unit.", name=target.title
            )


def _fill(inputs: tuple[Variable, ...], x: Array, train: Rows) -> tuple[float, ...]:
    """A missing number becomes the median; a missing category, each label's share."""
    fill = []
    for variable, place in placed(inputs):
        for column in x[:, place].T:
            known = column[train]
            known = known[~np.isnan(known)]
            typical = np.mean if variable.categories else median
            fill.append(float(typical(known)) if len(known) else variable.low)
    return tuple(fill)


def _weights(table: Table, settings: DataSettings, used: Rows) -> Array | None:
    position = settings.weights if settings.sigma is None else settings.sigma
    if position is None:
        return None
    if None not in (settings.sigma, settings.weights):
        raise UserError("Give each row either a weight or a standard deviation, not both.")
    column = table.columns[position]
    with np.errstate(all="ignore"):
        weights = column.values if settings.sigma is None else column.values**-2.0
    usable = (column.values >= 0) & (weights < LARGEST**2) & (column.kind == "number")
    if len(bad := np.sort(used[~usable[used]])) or not weights[used].any():
        raise UserError(
            "“{name}” must hold a number above zero for every row, and does not on line {lines}.",
            name=table.title(position),
            lines=first_few(table.lines[bad if len(bad) else used], 5),
        )
    return weights
