"""The table of runs: how each scored, and what differed between them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtGui import QFontMetrics

from engine.models.fitted import Estimate
from engine.models.metrics import FURTHER_MEASURES, MEASURES, Score, figure
from engine.session.project import PastRun
from engine.session.runs import Trait, best_runs, groups, unseen_score
from engine.text import tr
from gui import theme
from gui.widgets.item_table import ColumnSpec, TableCell, TableItem

Traits = Mapping[str, Sequence[Trait | None]]  # by title, for each run


def tabulate(
    runs: Sequence[PastRun], traits: Traits, colors: dict[int, str]
) -> tuple[list[ColumnSpec], list[TableItem]]:
    """The latest run comes first, and runs that were scored on the same rows stay together."""
    letters, best = groups(runs), best_runs(runs)
    measures = ", ".join(dict.fromkeys(measure_of(run)[1] for run in runs))
    numbers = [
        TableCell(str(r.number), r.number, dot=colors.get(r.number, theme.colors.line))
        for r in runs
    ]
    columns = {ColumnSpec(tr("Run")): numbers}
    if len(letters) > 1:
        apart = tr("Runs are ranked only against those that were scored on the same rows")
        columns[ColumnSpec(tr("Split"), apart)] = [_split(run, letters[run.split]) for run in runs]
    on_training = tr("{measure} on the training rows", measure=measures)
    columns[ColumnSpec(tr("Training"), on_training, right=True)] = [
        _score(run.scores.train, run) for run in runs
    ]
    for heading, scores in _unseen_scores(runs, measures).items():
        if any(scores):
            columns[heading] = [
                _score(one, run, unseen=True, best=run.number in best and one is unseen_score(run))
                for one, run in zip(scores, runs, strict=True)
            ]
    columns |= {ColumnSpec(title): list(map(_trait, values)) for title, values in traits.items()}
    latest_first = list(dict.fromkeys(run.split for run in reversed(runs)))
    items = [
        TableItem(run.number, cells, latest_first.index(run.split))
        for run, *cells in zip(runs, *columns.values(), strict=True)
    ]
    headings = [replace(heading, width=width_of(cells)) for heading, cells in columns.items()]
    return headings, items[::-1]


def _unseen_scores(runs: Sequence[PastRun], measure: str) -> dict[ColumnSpec, list[Score | None]]:
    """Each kind has a column of its own, so that sorting never mixes them."""
    chance = "\n" + tr(
        "The ± is one standard error: other such rows could give that much more or less."
    )
    held = tr("{measure} on the held-out rows", measure=measure)
    folds = tr("{measure} in cross-validation", measure=measure)
    earlier = tr("On the rows that were held out, before the model learnt from those too.")
    estimates = [run.estimate or Estimate() for run in runs]
    return {
        ColumnSpec(tr("{measure}, held out", measure=measure), held + chance, right=True): [
            run.scores.validation for run in runs
        ],
        ColumnSpec(tr("Cross-validated"), folds + chance, right=True): [
            one.score if one.folds else None for one in estimates
        ],
        ColumnSpec(tr("Before the refit"), earlier + chance, right=True): [
            None if one.folds else one.score for one in estimates
        ],
    }


def width_of(cells: Sequence[TableCell]) -> int:
    metrics = [QFontMetrics(theme.font(12, bold=bold)) for bold in (False, True)]
    widest = max(metrics[cell.bold].horizontalAdvance(cell.text) for cell in cells) / theme.scale
    return min(round(widest) + (32 if cells[0].dot else 19), 200)


def measure_of(run: PastRun) -> tuple[str, str]:
    key, name = next(iter(MEASURES[run.encoding.task].items()))
    return key, str(name)


def _score(
    score: Score | None, run: PastRun, *, unseen: bool = False, best: bool = False
) -> TableCell:
    if score is None:
        return TableCell("–", color=theme.colors.faint)
    measures = MEASURES[run.encoding.task] | FURTHER_MEASURES[run.encoding.task]
    lines = [f"{name}: {figure(score, key, uncertainty=unseen)}" for key, name in measures.items()]
    lines.append(tr("Scored on {count:row|rows}", count=score.rows))
    text = figure(score, measure_of(run)[0], uncertainty=unseen)
    if not best:
        return TableCell(text, score.ranking_error, "\n".join(lines))
    lines.append(tr("The best on these rows, or too close to it to tell apart"))
    return TableCell(
        f"★ {text}", score.ranking_error, "\n".join(lines), theme.colors.accent, bold=True
    )


def _split(run: PastRun, letter: str) -> TableCell:
    names = ", ".join(target.title for target in run.encoding.targets)
    held = run.scores.validation
    hint = (
        tr("Scored on {count:held-out row|held-out rows} of {names}", count=held.rows, names=names)
        if held
        else tr("No rows of {names} were held out", names=names)
    )
    return TableCell(letter, hint=hint, color=theme.colors.muted)


def _trait(trait: Trait | None) -> TableCell:
    if trait is None:
        return TableCell("–", color=theme.colors.faint)
    return TableCell(trait.text, trait.order, "\n".join(filter(None, (trait.text, trait.detail))))
