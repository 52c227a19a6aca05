"""The table of runs: how each scored, and what differed between them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QFontMetrics

from engine.data.encoding import Encoding
from engine.models.metrics import FURTHER_MEASURES, MEASURES, Score, figure
from engine.session.project import PastRun
from engine.session.runs import Trait, best_runs, diverged, folds_score, groups, held_out_score
from engine.text import tr
from gui import theme
from gui.widgets.item_table import ColumnSpec, ItemTable, TableCell, TableItem
from gui.widgets.tables import copy_cells

Traits = Mapping[str, Sequence[Trait | None]]  # by title, for each run


def tabulate(
    runs: Sequence[PastRun], traits: Traits, colors: dict[int, str]
) -> tuple[list[ColumnSpec], list[TableItem]]:
    """The latest run comes first, and runs that were scored on the same rows stay together."""
    letters = groups(runs)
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
    for heading, (score_of, ranked) in _unseen_scores(runs, measures).items():
        if any(scores := [score_of(run) for run in runs]):
            best = best_runs(runs, score_of) if ranked else set()
            columns[heading] = [
                _score(one, run, unseen=True, best=run.number in best)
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


def _unseen_scores(
    runs: Sequence[PastRun], measure: str
) -> dict[ColumnSpec, tuple[Callable[[PastRun], Score | None], bool]]:
    """Each kind has a column of its own, so that sorting never mixes them, and may have stars.
    Where all are cross-validated, the less sure held-out rows star none."""
    chance = "\n" + tr(
        "The ± is one standard error: other such rows could give that much more or less."
    )

    def heading(title: str, hint: str) -> ColumnSpec:
        return ColumnSpec(title, hint + chance, right=True)

    def of_folds(run: PastRun, encoding: Encoding) -> Score | None:
        return folds_score(run) if bool(run.encoding.lags) == bool(encoding.lags) else None

    def before_refit(run: PastRun) -> Score | None:
        return run.estimate.score if run.estimate and not run.estimate.folds else None

    held = tr("{measure} on the held-out rows", measure=measure)
    earlier = tr("On the rows that were held out, before the model learnt from those too.")
    folded = all(folds_score(run) or diverged(run) for run in runs)
    encodings = {bool(run.encoding.lags): run.encoding for run in runs}.values()
    return {
        heading(tr("{measure}, held out", measure=measure), held): (held_out_score, not folded),
        **{
            heading(folds_title(one), folds_hint(one, measure)): (
                partial(of_folds, encoding=one),
                True,
            )
            for one in encodings
        },
        heading(tr("Before the refit"), earlier): (before_refit, False),
    }


def folds_title(encoding: Encoding) -> str:
    return tr("Backtested") if encoding.lags else tr("Cross-validated")


def folds_hint(encoding: Encoding, measure: str) -> str:
    if encoding.lags:
        return tr("{measure} one step ahead, on rows later than those learnt from", measure=measure)
    return tr("{measure} in cross-validation", measure=measure)


def copy_table(table: ItemTable, runs: Sequence[PastRun]) -> None:
    """As it is shown, for a spreadsheet."""
    measures = {run.number: measure_of(run)[1] for run in runs}
    cells = [[cell.text.removeprefix("★ ") for cell in item.cells] for item in table.items]
    titles = [heading.title for heading in table.table_model.headings]
    columns = []
    for title, texts in zip(titles, zip(*cells, strict=True), strict=True):
        values, signs, errors = zip(*(text.partition(" ± ") for text in texts), strict=True)
        columns.append([title, *values])
        if any(signs):  # in a column of its own, so that both stay numbers
            columns.append([f"{title} ±", *errors])
    columns.append([tr("Measure"), *(measures[one.key] for one in table.items)])
    copy_cells([list(line) for line in zip(*columns, strict=True)])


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
    if diverged(run) and not unseen:
        kept = tr("It keeps its last good weights, from update {n:,}", n=run.state.update)
        return TableCell(tr("Diverged"), None, kept, theme.colors.negative)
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
