"""Past runs: keeping those that are left behind, saying how they differ, and ranking them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

import numpy as np
from msgspec import structs

from ..analysis.sweep import Ranking
from ..data.dataset import Dataset
from ..data.table import Table, spell
from ..models.fitted import SOURCES
from ..models.initializers import INITIALIZATIONS
from ..models.metrics import Score, Scores, affordable_rows, scores
from ..models.network import Network
from ..settings import TrainingSettings
from ..text import Message, first_few, number, tr
from ..training.defaults import suggest_training
from ..training.losses import LOSSES
from ..training.optimizers import OPTIMIZERS
from ..training.run import Checkpoint, Run
from ..training.state import Settings, State
from ..training.trainer import Stop
from .project import PastRun

FEWEST_RUNS, MAX_RUNS = 5, 200
MAX_BYTES = 500e6
SCORING = 2e9  # multiplications for one run's scores, beyond which they are of a sample

TITLES = {  # of the settings by their fields, and of what a run has made of them
    "function": Message("Model"),
    "targets": Message("Target"),
    "inputs": Message("Inputs"),
    "lags": Message("Previous rows"),
    "start": Message("Weights from"),
    "optimizer": Message("Optimiser"),
    "learning_rate": Message("Rate"),
    "batch_size": Message("Batch"),
    "schedule": Message("Decay"),
    "loss": Message("Loss"),
    "l2": Message("L2"),
    "l1": Message("L1"),
    "dropout": Message("Dropout"),
    "initialization": Message("Initialisation"),
    "bayesian": Message("Bayesian"),
    "seed": Message("Seed"),
    "epochs": Message("Epochs"),
    "updates": Message("Updates"),
    "patience": Message("Patience"),
    "stop_at_rmse": Message("Target RMSE"),
    "keep_best": Message("Keep best"),
    "split": Message("Hold out"),
    "scale": Message("Scaled"),
    "categorical": Message("As categories"),
    "missing_codes": Message("Missing codes"),
    "excluded": Message("Rows left out"),
    "outliers": Message("Outliers left out"),
    "log": Message("Log scale"),
    "sigma": Message("Standard deviations"),
    "weights": Message("Row weights"),
    "threshold": Message("Threshold"),
}


def archived(runs: tuple[PastRun, ...], run: Run) -> tuple[PastRun, ...]:
    """The past runs and this one as it stands, unless it is among them or has done nothing."""
    state = run.state
    if any(past.state.theta is state.theta for past in runs) or not (
        state.update or run.start.source == "autofit"
    ):
        return runs
    return listed(runs, as_past(run))


def as_past(run: Run, work: float = SCORING) -> PastRun:
    """It has no number yet. The curves of a run that diverged go on beyond its weights."""
    record, state = run.record(), run.state
    return PastRun(
        record.data,
        record.encoding,
        state,
        record.start,
        record.stages_trained or record.stages[:1],
        (Checkpoint(state),),
        record.history if run.stop is Stop.DIVERGED else record.history.until(state.update),
        record.present_estimate,
        number=0,
        scores=_scores(run, work),
        split=run.dataset.key,
    )


def diverged(run: PastRun) -> bool:
    return run.history.updates > run.state.update


def listed(runs: tuple[PastRun, ...], new: PastRun) -> tuple[PastRun, ...]:
    """With this run at the end or, if it repeats another, in that one's place."""
    if same := next((past for past in runs if _repeats(new, past)), None):
        new = replace(new, number=same.number, estimate=new.estimate or same.estimate)
        return tuple(new if past is same else past for past in runs)
    runs = (*runs, replace(new, number=runs[-1].number + 1 if runs else 1))
    fitting = sum(total <= MAX_BYTES for total in accumulate(one.state.size for one in runs[::-1]))
    return runs[-min(max(fitting, FEWEST_RUNS), MAX_RUNS) :]


def _repeats(new: PastRun, old: PastRun) -> bool:
    """The same data, settings and weights. In single precision, a stack rounds differently."""

    def course(run: PastRun) -> object:
        return run.stages, run.state.update, run.start.source, run.settings, run.split, run.encoding

    theta = new.state.theta
    rounding = 1e-3 if theta.dtype == np.float32 else 0
    return course(new) == course(old) and np.allclose(theta, old.state.theta, rounding, rounding)


def training_afresh(dataset: Dataset, state: State, runs: Sequence[PastRun]) -> TrainingSettings:
    """Auto fit's settings only fine-tune its network, and are too slow for a new start."""
    training = state.training
    tuning = any(past.automatic and past.state.training == training for past in runs)
    if not (tuning and isinstance(state.function, Network)):
        return training
    kept = {name: getattr(training, name) for name in ("loss", "formula", "seed")}
    return structs.replace(suggest_training(dataset, function=state.function), **kept)


def updated(runs: tuple[PastRun, ...], run: Run) -> tuple[PastRun, ...]:
    """With this run's entry, if it has one, scored again at its present threshold."""
    data, encoding, estimate = run.dataset.settings, run.dataset.encoding, run.present_estimate
    return tuple(
        replace(past, data=data, encoding=encoding, estimate=estimate, scores=_scores(run))
        if past.state.theta is run.state.theta
        else past
        for past in runs
    )


def _scores(run: Run, work: float = SCORING) -> Scores:
    return scores(run.model, run.dataset, affordable_rows(run.model, work), parts=True)


@dataclass(frozen=True)
class Trait:
    """One thing about one run."""

    text: str
    order: float | str
    identity: Hashable = None  # where the text alone does not tell two values apart
    detail: str = ""


def differences(runs: Sequence[PastRun], table: Table) -> dict[str, list[Trait | None]]:
    """By title, each run's value of whatever differed; None where it does not apply to a run.

    The model is always among them: last, if it is the same in all.
    """
    traits = [_traits(run, table) for run in runs]
    columns = {title: [one[title] for one in traits] for title in traits[0]}
    differing = {title for title, column in columns.items() if len(set(column) - {None}) > 1}
    if tr("Epochs") in differing:
        differing.discard(tr("Updates"))  # it would say the same again
    shown = [title for title in columns if title in differing] + [str(TITLES["function"])]
    return {title: _told_apart(columns[title]) for title in shown}


def groups(runs: Sequence[PastRun]) -> dict[str, str]:
    """A letter for each split, in the order of first use."""
    return {split: _letter(i) for i, split in enumerate(dict.fromkeys(r.split for r in runs))}


def held_out_score(run: PastRun) -> Score | None:
    return run.scores.validation


def folds_score(run: PastRun) -> Score | None:
    """Cross-validated or, for a series, backtested."""
    return run.estimate.score if run.estimate and run.estimate.folds else None


def unseen_score(run: PastRun) -> Score | None:
    return held_out_score(run) or folds_score(run)


def best_runs(
    runs: Sequence[PastRun], score_of: Callable[[PastRun], Score | None] = unseen_score
) -> set[int]:
    """The numbers of the runs to star. In each split they are the best and those that it does not
    clearly beat, provided that it clearly beats some other."""
    by_split: dict[str, dict[int, Score]] = {}
    for run in runs:
        if (score := score_of(run)) and not diverged(run):
            by_split.setdefault(run.split, {})[run.number] = score
    starred: set[int] = set()
    for rivals in by_split.values():
        ranking = Ranking(rivals)
        starred |= {ranking.best, *ranking.level} if len(ranking.level) + 1 < len(rivals) else set()
    return starred


def describe(settings: Settings, table: Table) -> dict[str, Trait | None]:
    function, data = settings.function, settings.data
    count = tr("{count:parameter|parameters}", count=function.parameters)
    splits = {
        "auto": tr("As suits the rows"),
        "random": tr("At random"),
        "last": tr("Last rows"),
        "group": tr("Whole groups"),
        "after": tr("After {date}", date=spell(data.after or 0, "date")),
    }
    return {
        "function": Trait(function.title, function.parameters, detail=count),
        "targets": _columns(table, data.targets),
        "inputs": _columns(table, data.inputs),
        "lags": _number(data.lags),
        **_describe_training(settings.training),
        "split": _words(splits[data.split]),
        "scale": _flag(data.scale),
        "categorical": _columns(table, data.categorical),
        "missing_codes": _count(data.missing_codes),
        "excluded": _count(data.excluded),
        "outliers": _count(data.outliers),
        "log": _columns(table, data.log),
        "sigma": _columns(table, () if data.sigma is None else (data.sigma,)),
        "weights": _columns(table, () if data.weights is None else (data.weights,)),
        "threshold": _number(data.threshold),
    }


def setting_text(run: PastRun, name: str) -> str:
    """A training setting as the table has it, or nothing if it does not apply."""
    trait = _describe_training(run.state.training).get(name)
    return trait.text if trait else ""


def _describe_training(training: TrainingSettings) -> dict[str, Trait | None]:
    optimizer = OPTIMIZERS[training.optimizer]
    stepping = {
        "learning_rate": _number(training.learning_rate),
        "batch_size": _number(training.batch_size)
        if training.batch_size
        else Trait(tr("All"), 1e18),
        "schedule": _flag(training.schedule != "constant"),
        "l1": _number(training.l1),
        "dropout": _number(training.dropout),
    }
    return {
        "optimizer": _words(optimizer.name),
        **{name: None if optimizer.second_order else one for name, one in stepping.items()},
        "loss": _words(
            training.formula if training.loss == "custom" else LOSSES[training.loss].name
        ),
        "l2": _number(training.l2),
        "initialization": _words(INITIALIZATIONS[training.initialization]),
        "bayesian": _flag(training.bayesian) if optimizer.second_order else None,
        "seed": _number(training.seed),
        "epochs": _number(training.epochs),
        "patience": _number(training.patience),
        "stop_at_rmse": _number(training.stop_at_rmse),
        "keep_best": _flag(training.keep_best),
    }


def _traits(run: PastRun, table: Table) -> dict[str, Trait | None]:
    """What really happened: each setting as it was at each stage of the training."""
    traits, state = describe(run.settings, table), run.state
    stages = () if run.automatic else run.stages
    if [stage.training for stage in stages] != [state.training]:
        used = [_describe_training(stage.training) for stage in stages]
        for name in _describe_training(state.training):
            traits[name] = _sequence([one[name] for one in used])
    if len({stage.function for stage in stages}) > 1:
        earlier = [_words(stage.function) for stage in stages[:-1]]
        traits["function"] = _sequence([*earlier, traits["function"]])
    if run.automatic:
        traits["optimizer"] = _words(SOURCES["autofit"])
    else:
        traits["start"] = _words(SOURCES[run.start.source])
        traits["epochs"], traits["updates"] = _number(state.epoch), _number(state.update)
    if not run.scores.validation:
        traits["split"] = _words(tr("Nothing"))
    return {str(title): traits.get(name) for name, title in TITLES.items()}


def _sequence(traits: list[Trait | None]) -> Trait | None:
    """The values that a setting took one after another, as in 0.005 → 0.0005."""
    values = [next(same) for _, same in groupby(filter(None, traits), lambda one: one.text)]
    if len(values) < 2:
        return next(iter(values), None)
    texts = [one.text for one in values]
    shown = texts if len(texts) <= 3 else [texts[0], "…", texts[-1]]
    return Trait(" → ".join(shown), values[-1].order, detail=" → ".join(texts))


def _told_apart(column: list[Trait | None]) -> list[Trait | None]:
    """Different values with one text, such as two choices of 40 inputs, get a letter each."""
    namesakes: dict[str, list[Hashable]] = {}
    for trait in dict.fromkeys(filter(None, column)):
        if trait.identity is not None:
            namesakes.setdefault(trait.text, []).append(trait.identity)

    def marked(trait: Trait) -> Trait:
        others = namesakes.get(trait.text, [])
        if len(others) < 2:
            return trait
        letter = _letter(others.index(trait.identity)).lower()
        return Trait(f"{trait.text} ({letter})", trait.order, trait.identity, trait.detail)

    return [trait and marked(trait) for trait in column]


def _columns(table: Table, positions: tuple[int, ...]) -> Trait:
    names = first_few([table.title(i) for i in positions], 40)
    text = names if 0 < len(positions) < 3 else f"{len(positions):,}"
    return Trait(text, len(positions), positions, names)


def _count(things: tuple[Hashable, ...]) -> Trait:
    return Trait(f"{len(things):,}", len(things), things)


def _number(value: float) -> Trait:
    return Trait(number(value), value)


def _flag(value: bool) -> Trait:
    return Trait(tr("Yes") if value else tr("No"), value)


def _words(text: object) -> Trait:
    return Trait(str(text), str(text))


def _letter(index: int) -> str:
    return chr(ord("A") + index % 26) + (str(index // 26 + 1) if index >= 26 else "")
