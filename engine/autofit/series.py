"""Auto fit for a series: backtests choose its lags, season, differencing and scale."""

import dataclasses
from collections.abc import Generator, Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view

from ..analysis.baselines import NAMES
from ..arrays import Array
from ..data.dataset import Dataset, prepare
from ..data.encoding import placed
from ..data.series import Past
from ..models.fitted import Estimate, Start
from ..models.forecast import backtest
from ..models.intervals import Interval
from ..models.metrics import score
from ..models.model import Model
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message, UserError, number
from ..training.levenberg_marquardt import FACTORS
from ..training.run import Run, RunRecord
from ..training.state import State
from . import procedure
from .backtests import Backtests, FilterBlend
from .procedure import Progress
from .results import SeriesTrial, record_of

FEWEST_VALUES = 12
FEWEST_LAGS = 3  # for a network
MOST_KNOWN = 60  # features that are known beforehand
CLEARLY = 0.95  # of the error: what it takes to look further back
DOUBT = 0.15  # of an error that is measured over one horizon
SHOCK = 5  # times the upper quartile of the departures from the season
NETWORK_GAIN = 0.9  # likewise, to leave the linear model


def search(
    dataset: Dataset, training: TrainingSettings, seconds: float = 10.0, **options: Any
) -> Iterator[Progress]:
    """As `procedure.search`, which is left all but the series of one number."""
    encoding, settings = dataset.encoding, dataset.settings
    general = procedure.search(dataset, training, seconds, **options)
    yield (first := next(general))
    plain = encoding.outputs == 1 and training.loss in FACTORS and dataset.weights is None
    if not (encoding.lags and plain) or options.get("kind") == "formula":
        yield from general
        return
    if settings.steps and not settings.keep_outliers:
        settings = replace(settings, outliers=_shocks(dataset))
        dataset = dataset if settings == dataset.settings else prepare(dataset.table, settings)
    known = tuple(
        one
        for one in encoding.inputs
        if not one.lag
        and one.kind != "date"
        and one.key not in [key.key for key in dataset.past.timeline.series]
    )
    tests = Backtests(dataset, known, seconds)
    _require_length(dataset, tests)
    room = (options.get("max_parameters") or np.inf) - 1 - len(tests.firsts)
    room = room / (1 + (width := sum(one.width for one in known))) - 1
    lags = int(min(tests.lags, room))
    if tests.length < FEWEST_VALUES or not tests.stretches or lags < 1 or width > MOST_KNOWN:
        yield from general
        return

    blend, linear = yield from _best_blend(dataset, training, tests, room, first)
    measured = set(settings.inputs) - set(linear.dataset.settings.inputs) - set(settings.targets)
    if measured or tests.bends(blend):
        if settings.steps and settings.lags < FEWEST_LAGS:
            dataset = prepare(dataset.table, replace(settings, lags=FEWEST_LAGS))
            general = procedure.search(dataset, training, seconds, **options)
        for report in general:
            last = dataclasses.replace(report, tried=linear.tried + report.tried)
            if last.fraction < 1:
                yield last
        if _is_better(last, linear, tests.count):
            yield last
            return
        linear = dataclasses.replace(linear, tried=last.tried)
    yield linear


def _shocks(dataset: Dataset) -> tuple[int, ...]:
    """The rows of the latest seasons that left the season's course and came back, as on a holiday.
    A linear model would repeat a part of each."""
    past = Past.of(dataset.table, dataset.encoding, replace(dataset.settings, outliers=()))
    season, values, rows = past.timeline.season, past.known(dataset.encoding.targets[0]), []
    for steps in np.split(np.arange(len(values)), past.starts[1:-1]) if season else ():
        steps = steps[: np.flatnonzero(~np.isnan(values[steps])).max(initial=-1) + 1][
            -24 * season :
        ]
        known = ~np.isnan(values[steps])
        if known.sum() < 8 * season:
            continue
        y = past.bridged(dataset.encoding.targets[0])[steps, 0]
        y = np.log(y) if y.min() > 0 else y
        before = [np.roll(y, count * season) for count in (1, 2, 3)]
        changes = (y - np.median(before, axis=0))[3 * season :]
        around = sliding_window_view(np.pad(changes, season, "reflect"), 2 * season + 1)
        sizes = np.abs(changes - np.median(around, axis=1))
        far = sizes > SHOCK * np.quantile(sizes, 0.75) + 1e-9 * np.ptp(y)
        if not far[-2:].any() and far.mean() < 0.1:  # else the level may have changed for good
            recent = slice(-3 * season, None)
            rows += past.row[steps[recent][far[recent] & known[recent]]].tolist()
    return tuple(sorted(rows))


def _require_length(dataset: Dataset, tests: Backtests) -> None:
    """A forecast is tested on the later half of the series, so that must hold one."""
    steps = dataset.settings.steps
    if steps and tests.length < (needed := max(2 * steps, FEWEST_VALUES)):
        raise UserError(
            "Forecasting {steps:step|steps} takes a series of at least {needed:,} values, and "
            "“{name}” has {length:,}.",
            steps=steps,
            needed=needed,
            name=dataset.encoding.targets[0].title,
            length=tests.length,
        )


def _best_blend(
    dataset: Dataset, training: TrainingSettings, tests: Backtests, room: float, first: Progress
) -> Generator[Progress, None, tuple[FilterBlend, Progress]]:
    """And the last report of a search that ends with it."""
    settings, labels = dataset.settings, tests.labels[~np.isnan(tests.labels)]
    widths = list(dataset.encoding.target_scaling.linear_width or [0.0])
    if settings.linear_width:  # an earlier search chose it, and not the user
        widths = [0.0]
    if not widths[0] and labels.min() >= 0 < labels.max():
        # Between the data's own scale and the logarithm, and then each of those.
        typical = float(f"{np.median(labels[labels > 0]):.1g}")
        widths = [typical, 0.0] + [typical / 1000] * bool(labels.min() > typical / 100)
    lags = int(min(tests.lags, room))
    own = [settings.lags] if not settings.steps and settings.lags < lags else []
    sizes = [(count, 0) for count in (*own, lags)]
    if settings.steps and 0 < tests.long_lags <= room:
        sizes.append((tests.long_lags, tests.long))
    trials = [(width, *size) for size in sizes for width in widths]
    fewest = max(tests.past.timeline.season, *own, 1)  # the last season is a baseline
    blends: list[FilterBlend] = []
    tried: list[SeriesTrial] = []
    for i, trial in enumerate(trials):
        message = Message(
            "Backtesting linear models of {n:previous row|previous rows}.", n=trial[1]
        )
        report = dataclasses.replace(
            first, fraction=i / len(trials), message=message, tried=tuple(tried)
        )
        blends.append((yield from _reporting(tests.blend(*trial, fewest), report)))
        tried.append(_trial(dataset, training, tests, blends[-1]))
    exact, doubt = 1e-9 * labels.std(), 1 + DOUBT / np.sqrt(tests.horizons)
    errors = np.reshape([one.error for one in blends], (len(sizes), len(widths)))
    errors[[bool(long) for _, long in sizes]] *= doubt  # it is tested on one or two repeats
    # The fewest lags that no more clearly beat, on the likeliest scale that is as good as any.
    size = int(np.argmax(CLEARLY * errors.min(axis=1) <= errors.min() + exact))
    i = size * len(widths) + int(np.argmax(errors[size] <= doubt * errors[size].min() + exact))
    dataset, record = record_of(tried[i])
    return blends[i], dataclasses.replace(
        first,
        fraction=1.0,
        message=_verdict(dataset, tests, blends[i]),
        showing=record.model,
        dataset=dataset,
        best=record,
        curve=((0, Run(dataset, record).history.points[0][1], np.nan),),
        tried=tuple(tried),
        chosen=tried[i],
    )


def _reporting(
    steps: Generator[None, None, FilterBlend], report: Progress
) -> Generator[Progress, None, FilterBlend]:
    while True:
        try:
            for _ in range(20):
                next(steps)
        except StopIteration as end:
            return end.value
        yield report


def _trial(
    given: Dataset, training: TrainingSettings, tests: Backtests, blend: FilterBlend
) -> SeriesTrial:
    """The blend as an ordinary run of a network without a hidden layer."""
    table, settings = given.table, given.settings
    known = tuple(one.position(table) or 0 for one in tests.known)
    settings = replace(
        settings,
        lags=len(blend.filter.weights),
        inputs=known,
        known=known,
        log=settings.targets if blend.width else (),
        linear_width=blend.width,
    )
    dataset = prepare(table, settings)
    model = _model(dataset, tests, blend)
    # A step of Adam moves every weight by about the rate, which must not undo the blend.
    rate = min(float(f"{1e-3 / model.function.parameters:.1g}"), training.learning_rate)
    state = State(model.function, replace(training, learning_rate=rate), model.theta)
    method = Message(
        "A blend of {n:linear model|linear models}, by exponential smoothing and ridge regression, "
        "weighted by backtests",
        n=blend.methods,
    )
    estimate = _estimate(dataset, tests, blend)
    record = RunRecord.starting(dataset, state, Start("autofit", str(method)), estimate)
    name = Message("Linear model of {n:previous row|previous rows}", n=settings.lags)
    if blend.width:
        is_log = 10 * blend.width < np.nanmin(tests.labels)
        name = (
            Message("{chosen}, on a log scale", chosen=name)
            if is_log
            else Message("{chosen}, on a log-like scale", chosen=name)
        )
    assert estimate.score
    size = model.function.parameters
    return SeriesTrial(name, method, size, estimate.score, given, lambda: model, record)


def _model(dataset: Dataset, tests: Backtests, blend: FilterBlend) -> Model:
    """y − effects·z is filtered, so each lag of z gets its effect times minus that lag's weight."""
    encoding, past = dataset.encoding, tests.past
    polynomial = np.zeros(encoding.lags + 1)
    polynomial[: len(blend.filter.weights) + 1] = np.append(1, -blend.filter.weights)
    effects = {one.key: blend.effects[place] for one, place in placed(tests.known)}
    effects[encoding.targets[0].key] = -np.ones(1)
    row, keys = np.zeros(encoding.features + 1), np.zeros(encoding.features + 1, bool)
    for variable, place in placed(encoding.inputs):
        if variable.key in effects:
            row[place] = effects[variable.key] * polynomial[variable.lag]
        else:  # it tells the series apart
            keys[place] = True
    labels = np.nan_to_num(past.features(encoding.inputs, tests.firsts)[:, keys[:-1]])
    row[-1] = blend.filter.biases.mean()
    row[keys] = np.linalg.lstsq(labels, blend.filter.biases - row[-1])[0]
    row = np.insert(row, -1, np.zeros(len(encoding.indicators)))
    return Model.from_raw(Network.of((), encoding), row, encoding)


def _baselines(tests: Backtests) -> dict[str, Array]:
    lags = {"last": 1, "season": tests.past.timeline.season}
    return {key: tests.repeating(lag) for key, lag in lags.items() if lag}


def _estimate(dataset: Dataset, tests: Backtests, blend: FilterBlend) -> Estimate:
    """The scores are of one step, like those on any other rows."""
    labels = tests.outcomes[:, :1]
    interval = Interval.from_backtests(
        dataset.encoding, blend.forecasts, tests.outcomes, tests.horizons
    )
    return Estimate(
        0,
        score(blend.forecasts[:, :1], labels, "regression"),
        {key: score(one[:, :1], labels, "regression") for key, one in _baselines(tests).items()},
        len(tests.stretches),
        interval,
    )


def _verdict(dataset: Dataset, tests: Backtests, blend: FilterBlend) -> Message:
    chosen = Message(
        "Chose a linear model of {n:previous row|previous rows}", n=dataset.encoding.lags
    )
    season = tests.past.timeline.season
    if 0 < season < blend.long:
        chosen = Message(
            "{chosen}, with seasons of {n:,} and {long:,}", chosen=chosen, n=season, long=blend.long
        )
    elif blend.long or season in tests.seasons:
        chosen = Message("{chosen}, with a season of {n:,}", chosen=chosen, n=blend.long or season)
    if blend.width:
        chosen = Message("{chosen}, on a log-like scale", chosen=chosen)
    errors = {key: float(tests.error(one)) for key, one in _baselines(tests).items()}
    key = min(errors, key=errors.__getitem__)
    return Message(
        "{chosen}. In backtests of {steps:step|steps}, its mean absolute error was {own}. "
        "{name}: {theirs}.",
        chosen=chosen,
        steps=tests.count,
        own=number(blend.error, 3),
        name=NAMES[key],
        theirs=number(errors[key], 3),
    )


def _is_better(other: Progress, linear: Progress, count: int) -> bool:
    """Clearly so in cross-validation, and at the horizon, and not at the cost of the level: a
    network cannot follow a series beyond the values that it has seen."""
    dataset, model, estimate = other.dataset, other.best.model, other.best.estimate
    target = dataset.encoding.targets[0]
    latest = dataset.x[dataset.held, 0]
    beyond = np.count_nonzero((latest < target.low) | (latest > target.high)) > len(latest) / 10
    if not (estimate and estimate.score) or (beyond and not model.function.is_linear):
        return False
    own, train = linear.best.model, linear.dataset.train
    rows = train[-min(len(train), len(dataset.train) // 2) :]
    error = score(own.predict(linear.dataset.x[rows]), linear.dataset.y[rows], "regression").error
    steps = dataset.past.step[rows[-300:]]
    theirs, ours = (
        np.nanmean(np.abs(np.subtract(*backtest(one, dataset.past, steps, count))))
        for one in (model, own)
    )
    return bool(estimate.score.error < NETWORK_GAIN * error and theirs < ours)
