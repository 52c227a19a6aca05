"""Prediction intervals that follow the noise, by split conformal prediction.

Any row may inform a band's shape. Its level comes only from rows that the model never saw.
"""

import math
import re

import numpy as np
from msgspec.structs import replace

from ..arrays import LARGEST, Array, Rows, sample
from ..data.dataset import Dataset
from ..data.encoding import Encoding, Scaling, Variable, placed
from ..data.expressions import Call, Node
from ..data.timeline import is_time
from ..settings import Value
from .graph import Compute
from .model import Model
from .noise import Ramp, fit_noise, stand_in_ramps

COVERAGE = 0.9
FEWEST_ROWS = 19  # with fewer, the level would hang on the single worst row
MOST_ROWS = 4000  # unseen ones; they fix the coverage to half a per cent
# Where noise varies, few rows understate it at the highest predictions, which tend to be sparse.
ALLOWANCE = 2.0  # on the logarithm of the width there, over the root of the unseen rows
OPTIMISM = 0.25  # how much backtests understate the errors to come, over the horizons they hold
FEWEST_TO_SHAPE = 50  # independent errors of a log; with fewer, any shape is that of its drift
FEW_ERRORS = 2.0  # on the width of such a band, over its independent errors
TIME_ROUNDING = 1e-3  # seconds or years: what a spreadsheet or single precision may add to a time
CELLS = 400_000  # of the training rows that inform the shape

_AMOUNT = re.compile(
    r"(?<![a-z])(price|cost|wage|salary|revenue|sale|rent|count|quantity|amount|mass|weight|length"
    r"|area|volume|distance|duration|age|strength|concentration|usd|eur)s?(?![a-z])"
    r"|[$€£¥]|价|数量|销量|工资|重量|面积|浓度"
)
_SHARE = re.compile(
    r"(?<![a-z])(share|fraction|proportion|probability|percent|percentage|pct)s?(?![a-z])"
    r"|%|占比|比例|概率|百分"
)


class Band(Value, omit_defaults=True):
    """One target's bounds: from the prediction, `below` and `above` times exp(Σ ramps), on the
    target's log-like scale if it has one."""

    below: float
    above: float
    ramps: tuple[Ramp, ...] = ()
    extremes: tuple[float, float] = (0.0, 0.0)  # Σ ramps stays within what the rows showed
    floor: float | None = None  # the target's natural range
    ceiling: float | None = None

    def ends(self, prediction: Node, linear_width: float) -> tuple[Node, Node]:
        centre = _clip(prediction, self.floor, self.ceiling)

        def end(sign: str, reach: Node) -> Node:
            if self.ramps:
                total = _clip(_sum([_ramp(one) for one in self.ramps]), *self.extremes)
                reach = _call("*", reach, _call("exp", total))
            if not linear_width:
                return _call(sign, centre, reach)
            moved = _call(sign, _call("asinh", _call("/", centre, linear_width)), reach)
            return _call("*", _call("sinh", moved), linear_width)

        lower, upper = end("-", self.below), end("+", self.above)
        return _clip(lower, self.floor, None), _clip(upper, None, self.ceiling)


class Interval(Value, omit_defaults=True):
    """Where nine fresh labels in ten lie, about a model's prediction."""

    margins: tuple[float, ...]  # the typical half-width for each target
    bands: tuple[Band, ...] = ()  # without them, the bounds are the prediction ± its margin
    reaches: tuple[tuple[float, ...], ...] = ()  # of a series, as `backtest_reaches` gives them
    timing: tuple[int, ...] = ()  # the feature of time, and of the month if that time is a year
    until: float = 0.0  # after this time there are no bounds: no row has tested the model there

    @classmethod
    def fit(
        cls,
        encoding: Encoding,
        x: Array,
        y: Array,
        prediction: Array,
        seen: Array | None = None,
        independent: float = np.inf,
    ) -> "Interval | None":
        """From held-out or out-of-fold predictions. All arrays are in the data's units, and `seen`
        is true for any rows that the predicting model was trained on. The errors of the others
        are worth so many `independent` rows."""
        seen = np.zeros(len(x), bool) if seen is None else seen
        unseen = sample(np.flatnonzero(~seen), MOST_ROWS)
        rows = np.concatenate([unseen, np.flatnonzero(seen)])
        usable = (np.abs(prediction[rows]) < LARGEST).all()
        if encoding.classes or len(unseen) < FEWEST_ROWS or not usable:
            return None
        sources = np.hstack([encoding.filled(x[rows]), prediction[rows]])
        bands = []
        for i, (target, width) in enumerate(zip(encoding.targets, _widths(encoding), strict=True)):
            limits = _natural_range(target, y[:, i], prediction[:, i], bool(width))
            scale = Scaling.logarithmic(width)
            centre = prediction[rows, i].clip(limits[0], limits[1] or np.inf)
            errors = scale.apply(y[rows, i]) - scale.apply(centre)
            rounding = 1e-14 * np.abs(scale.apply(np.array([target.low, target.high]))).max()
            errors = np.copysign(np.maximum(np.abs(errors), rounding), errors)
            if independent < min(FEWEST_TO_SHAPE, len(unseen) / 4):
                bands.append(_drifting_band(errors, len(unseen), independent, limits))
            else:
                bands.append(_band(sources, errors, len(unseen), encoding.fill, i, limits))
        unmeasured = cls((0.0,) * len(bands), tuple(bands))
        lower, upper = unmeasured.around(encoding, x[unseen], prediction[unseen])
        margins = np.median(upper - lower, axis=0) / 2
        return cls(tuple(margins.tolist()), tuple(bands)) if (margins < LARGEST).all() else None

    @classmethod
    def from_errors(cls, errors: Array) -> "Interval | None":
        """An even one. `errors` is (rows, targets), on rows that were held out of the fit."""
        if len(errors) < FEWEST_ROWS or not np.isfinite(errors).all():
            return None
        return cls(tuple(np.sort(np.abs(errors), axis=0)[_rank(len(errors))].tolist()))

    @classmethod
    def from_backtests(
        cls, encoding: Encoding, forecasts: Array, labels: Array, horizons: float
    ) -> "Interval | None":
        """Of one target. The arrays are (origins, steps), and hold so many whole horizons."""
        scale = encoding.target_scaling.unstandardized()
        reaches = backtest_reaches(encoding, forecasts[..., None], labels[..., None], horizons)
        reach = reaches[0][0]
        limits = _natural_range(
            encoding.targets[0], labels[:, 0], forecasts[:, 0], any(_widths(encoding))
        )
        typical = scale.apply(np.median(labels[:, :1], axis=0))
        margin = float((scale.undo(typical + reach) - scale.undo(typical - reach))[0] / 2)
        band = Band(reach, reach, (), (0.0, 0.0), *limits)
        several = reaches if forecasts.shape[1] > 1 else ()
        return cls((margin,), (band,), several) if margin < LARGEST else None

    def operation(self, encoding: Encoding) -> Compute:
        """As `Graph.bounds`."""
        bands = self.bands or [Band(margin, margin) for margin in self.margins]
        widths = _widths(encoding) if self.bands else [0.0] * len(bands)
        predictions = range(encoding.features, encoding.features + len(bands))
        read = {*predictions, *(ramp.source for band in bands for ramp in band.ramps)}
        parts = zip(bands, predictions, widths, strict=True)
        ends = [band.ends(_symbol(place), width) for band, place, width in parts]
        expressions = tuple(pair[side] for side in (0, 1) for pair in ends)
        if self.timing:  # the root makes both ends NaN after the last time, in any language
            read |= set(self.timing)
            first, *months = map(_symbol, self.timing)
            time = _sum([first, *(_call("/", month, 12.0) for month in months)])
            late = _call("*", 0.0, _call("sqrt", _call("-", self.until + TIME_ROUNDING, time)))
            expressions = tuple(_call("+", end, late) for end in expressions)
        return Compute((), expressions, {_symbol(place): place for place in sorted(read)})

    def around(self, encoding: Encoding, x: Array, prediction: Array) -> tuple[Array, Array]:
        """The lower and the upper bounds for the features x, each shaped like the prediction."""
        with np.errstate(all="ignore"):
            bounds = self.operation(encoding).apply(np.hstack([encoding.filled(x), prediction]))
        bounds[np.tile(~np.isfinite(prediction), 2) | self.too_late(x)[:, None]] = np.nan
        lower, upper = np.hsplit(bounds, 2)
        return lower, upper

    def too_late(self, x: Array) -> Array:
        """True for each row that lies after all that the model was fitted or tested on."""
        return _times(x, self.timing) > self.until if self.timing else np.zeros(len(x), bool)

    def ahead(
        self, encoding: Encoding, first: tuple[Array, Array], prediction: Array, steps: Rows
    ) -> tuple[Array, Array]:
        """The bounds of forecasts so many steps ahead. None is narrower than at its first step,
        whose features and predictions are `first`. Beyond what backtests have reached, they widen
        as those of a random walk do."""
        scale, count = encoding.target_scaling.unstandardized(), len(self.reaches)
        tested = steps.clip(max=max(count, 1))
        reach = np.array(self.reaches)[tested - 1] if count else 0.0
        with np.errstate(all="ignore"):
            free = tuple(replace(band, floor=None, ceiling=None) for band in self.bands)
            ends = replace(self, bands=free).around(encoding, *first)
            below, above = (
                np.maximum(abs(scale.apply(end) - scale.apply(first[1])), reach)
                * np.sqrt(steps / tested)[:, None]
                for end in ends
            )
            lower, upper = (scale.undo(scale.apply(prediction) + one) for one in (-below, above))
        for i, band in enumerate(self.bands):
            for end in (lower, upper):
                end[:, i] = end[:, i].clip(band.floor, band.ceiling or np.inf)
        return np.minimum(lower, prediction), np.maximum(upper, prediction)


def backtest_reaches(
    encoding: Encoding, forecasts: Array, labels: Array, horizons: float
) -> tuple[tuple[float, ...], ...]:
    """For each step ahead and each target, how far nine errors in ten go, on the target's log-like
    scale if it has one. They never shrink, and end where too few origins have a label.

    The arrays are (origins, steps, targets), with NaN for no label, and span so many horizons.
    """
    scale = encoding.target_scaling.unstandardized()
    with np.errstate(all="ignore"):
        errors = np.nan_to_num(abs(scale.apply(forecasts) - scale.apply(labels)), nan=LARGEST)
    known = ~np.isnan(labels.sum(axis=2))
    counts = known.sum(axis=0)
    reached = np.count_nonzero(counts >= counts[0] / 3)
    errors, known = errors[:, :reached].clip(max=LARGEST), known[:, :reached]
    sizes = (errors * known[..., None]).sum(axis=0) / counts[:reached, None].clip(1)
    sizes = np.maximum.accumulate(sizes) + np.minimum.accumulate(sizes[::-1])[::-1] + 1 / LARGEST
    levels = np.array([_level(one) for one in (errors / sizes)[known].T])
    reaches = (sizes * levels * (1 + OPTIMISM / horizons)).clip(max=LARGEST)
    return tuple(map(tuple, reaches.tolist()))


def ending_with_rows(interval: Interval, model: Model, dataset: Dataset) -> Interval:
    """A curve through time says nothing of what comes next, so its band ends with the rows."""
    if not (timing := dataset.timing):
        return interval
    x = dataset.x[sample(dataset.used, 200)]
    moved = x.copy()
    times = [place.start for one, place in placed(model.encoding.inputs) if is_time(one)]
    moved[:, times] = np.roll(x[:, times], len(x) // 2, axis=0)
    effect = np.abs(model.predict(moved) - model.predict(x)).mean(axis=0)
    if len(model.encoding.inputs) > len(timing) and (effect < np.array(interval.margins) / 2).all():
        return replace(interval, timing=())
    until = float(np.nanmax(_times(dataset.x, timing)[dataset.used]))
    return replace(interval, timing=timing, until=until)


def _times(x: Array, timing: tuple[int, ...]) -> Array:
    return x[:, timing[0]] + x[:, list(timing[1:])].sum(axis=1) / 12


def prediction_interval(
    model: Model,
    dataset: Dataset,
    known: Interval | None = None,
    limit: int = 20_000,
    even: bool = False,
) -> Interval | None:
    """From the held-out rows. Where they are too few it is `known`, the one that came with the
    weights. Classes have none. An `even` one is a plain ±."""
    encoding, train, held = dataset.encoding, dataset.train, dataset.held
    if encoding.classes:
        return None
    if dataset.weights is not None:
        train, held = (rows[dataset.weights[rows] > 0] for rows in (train, held))
    if len(held) < FEWEST_ROWS:
        return known
    if even:
        held = sample(held, limit)
        return Interval.from_errors(model.predict(dataset.x[held]) - dataset.y[held]) or known
    held = sample(held, min(limit, MOST_ROWS))
    train = sample(train, min(limit, MOST_ROWS - len(held), CELLS // encoding.features))
    rows = np.concatenate([held, train])
    return interval_on(model.predict(dataset.x[rows]), dataset, rows, len(train)) or known


def interval_on(prediction: Array, dataset: Dataset, rows: Rows, seen: int = 0) -> Interval | None:
    """From predictions for these rows, of which the model was trained on the last so many."""
    x, y, own = dataset.x[rows], dataset.y[rows], np.arange(len(rows)) >= len(rows) - seen
    independent = dataset.splitter.independent(rows[~own], (prediction - y)[~own])
    return Interval.fit(dataset.encoding, x, y, prediction, own, independent)


# Fitting


def _band(
    sources: Array,
    errors: Array,
    unseen: int,
    fill: tuple[float, ...],
    target: int,
    limits: tuple[float | None, float | None],
) -> Band:
    """The first so many rows are unseen. They get a second look of their own, since a model that
    has learnt some of its noise hides that part in the rows that it saw."""
    looks, own, prediction = [unseen], errors[unseen:], len(fill) + target
    if len(errors) > unseen:
        fresh, learnt = (np.quantile(np.abs(one), 0.75) for one in np.split(errors, [unseen]))
        if learnt > fresh / 2:
            errors = np.concatenate([errors[:unseen], errors[unseen:] * (fresh / learnt)])
            looks = [len(errors), unseen]
    ramps = stand_in_ramps(sources[: looks[0]], np.abs(errors[: looks[0]]), fill)
    total = sum((ramp(sources) for ramp in ramps), np.zeros(len(sources)))
    relative = (errors * np.exp(-total))[: looks[0]]
    for rows in looks:
        noise = fit_noise(sources[:rows], np.abs(relative[:rows]), prediction)
        added = sum((ramp(sources) for ramp in noise.ramps), np.zeros(len(sources)))
        relative *= np.exp(-added[: len(relative)])
        relative[:rows] *= np.exp(noise.optimism)
        ramps, total = ramps + noise.ramps, total + added
    below, above = _sides(relative)
    # Fresh errors are no smaller than those in training, however lucky a few unseen rows were.
    sides = relative[:unseen], own * np.exp(-total[unseen:])
    level = max(_level(np.maximum(-one / below, one / above)) for one in sides if len(one))
    start, end = (float(f"{one:.15g}") for one in np.quantile(sources[:, prediction], [0.6, 0.95]))
    if ramps and end - start >= 1 / LARGEST:
        ramps += (Ramp(prediction, start, end, ALLOWANCE / math.sqrt(unseen)),)
        total += ramps[-1](sources)
    extremes = float(total.min()), float(total.max())
    return Band(level * below, level * above, ramps, extremes, *limits)


def _drifting_band(
    errors: Array, unseen: int, independent: float, limits: tuple[float | None, float | None]
) -> Band:
    """Even and upright, as the next stretch may stray anywhere and either way. It widens for few
    independent errors about as Student's t does."""
    level = max(_level(np.abs(one)) for one in np.split(errors, [unseen]) if len(one))
    reach = level * (1 + FEW_ERRORS / independent)
    return Band(reach, reach, (), (0.0, 0.0), *limits)


def _sides(errors: Array) -> tuple[float, float]:
    """The shares of the width below and above the prediction. Few rows say little of the tails."""
    low, high = np.quantile(errors, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    lean = (high + low) / (abs(high) + abs(low)) * max(1 - 40 / len(errors), 0)
    above = float(np.clip(0.5 + lean / 2, 0.1, 0.9))
    return 1 - above, above


def _rank(rows: int) -> int:
    return math.ceil(round((rows + 1) * COVERAGE, 9)) - 1


def _level(scores: Array) -> float:
    """What a fresh row's score stays within, nine times in ten. Few rows leave that uncertain, so
    it errs on the wide side, by up to three quarters of a standard error."""
    error = math.sqrt(COVERAGE * (1 - COVERAGE) / len(scores))
    rank = max(_rank(len(scores)), int((len(scores) + 1) * (COVERAGE + 0.75 * error)) - 1)
    return max(float(np.sort(scores)[min(rank, len(scores) - 1)]), 0.0)


def _natural_range(
    target: Variable, y: Array, prediction: Array, log: bool
) -> tuple[float | None, float | None]:
    """From 0, and perhaps to 1 or 100. That no label lies beyond is not enough: the target must
    be named or shaped like an amount or a share, or its labels must stop short at the limit."""
    if min(target.low, y.min()) < 0:
        return None, None
    name, highest = f"{target.name} {target.unit}".casefold(), max(target.high, y.max())
    top = 1.0 if highest <= 1 else 100.0
    if highest <= top and _stops_at_zero(top - y, top - prediction):
        return 0.0, top
    if highest <= top and _SHARE.search(name):
        return 0.0, 100.0 if re.search("%|percent|pct|百分", name) else top
    low, middle, high = np.quantile(y, [0.05, 0.5, 0.95])
    skewed = high - middle > 1.5 * (middle - low) and low < middle / 2
    amount = log or skewed or not (y % 1).any() or _AMOUNT.search(name)
    return (0.0 if amount or _stops_at_zero(y, prediction) else None), None


def _stops_at_zero(y: Array, prediction: Array) -> bool:
    """Whether labels pile up at zero, or errors like those near it should have taken some past."""
    nearest = np.argsort(prediction)[: np.clip(len(y) // 5, FEWEST_ROWS, 300)]
    errors = np.sort((y - prediction)[nearest])
    expected = errors.searchsorted(-prediction[nearest]).sum() / len(errors)
    return bool(expected >= 3 or np.count_nonzero(y == 0) >= max(3, len(y) / 100))


def _widths(encoding: Encoding) -> tuple[float, ...]:
    return encoding.target_scaling.linear_width or (0.0,) * encoding.outputs


# Expressions


def _symbol(place: int) -> str:
    return f"v{place + 1}"


def _call(name: str, *arguments: Node) -> Node:
    return Call(name, arguments)


def _clip(node: Node, low: float | None, high: float | None) -> Node:
    node = node if low is None else _call("max", node, low)
    return node if high is None else _call("min", node, high)


def _ramp(ramp: Ramp) -> Node:
    run = _call("-", _clip(_symbol(ramp.source), ramp.start, ramp.end), ramp.start)
    return _call("*", run, ramp.rise / (ramp.end - ramp.start))


def _sum(terms: list[Node]) -> Node:
    """In halves, since spreadsheets limit how deeply a formula nests."""
    half = len(terms) // 2
    return _call("+", _sum(terms[:half]), _sum(terms[half:])) if half else terms[0]
