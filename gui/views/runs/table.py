"""What the table of runs holds: how each scored, and the settings in which they differ."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtGui import QFontMetrics

from engine.analysis.scores import MEASURES, Score, figure
from engine.session.comparison import Trait, badness, best_runs, groups
from engine.session.work import PastRun
from engine.text import tr
from gui import theme
from gui.widgets.listing import Cell, Heading, Item

Traits = Mapping[str, Sequence[Trait | None]]  # by title, for each run


def tabulate(
    runs: Sequence[PastRun], traits: Traits, colors: dict[int, str]
) -> tuple[list[Heading], list[Item]]:
    """The latest run comes first, and runs that were scored on the same rows stay together."""
    letters, best = groups(runs), best_runs(runs)
    measures = ", ".join(dict.fromkeys(measure_of(run)[1] for run in runs))
    numbers = [
        Cell(str(r.number), r.number, dot=colors.get(r.number, theme.colors.line)) for r in runs
    ]
    columns = {Heading(tr("Run")): numbers}
    if len(letters) > 1:
        apart = tr("Runs are ranked only against those that were scored on the same rows")
        columns[Heading(tr("Split"), apart)] = [_split(run, letters[run.split]) for run in runs]
    train = Heading(
        tr("{score}, training", score=measures),
        tr("{measure} on the training rows", measure=measures),
        right=True,
    )
    held = Heading(
        tr("Held out"), tr("{measure} on the held-out rows", measure=measures), right=True
    )
    columns[train] = [_score(run.scores.train, run) for run in runs]
    columns[held] = [_score(run.scores.validation, run, best=run.number in best) for run in runs]
    columns |= {Heading(title): list(map(_trait, values)) for title, values in traits.items()}
    latest_first = list(dict.fromkeys(run.split for run in reversed(runs)))
    items = [
        Item(run.number, cells, latest_first.index(run.split))
        for run, *cells in zip(runs, *columns.values(), strict=True)
    ]
    return [replace(heading, width=_width(cells)) for heading, cells in columns.items()], items[
        ::-1
    ]


def _width(cells: Sequence[Cell]) -> int:
    advance = QFontMetrics(theme.font(12)).horizontalAdvance
    widest = max(map(advance, {cell.text for cell in cells})) / theme.scale
    return min(round(widest) + (32 if cells[0].dot else 22), 200)


def measure_of(run: PastRun) -> tuple[str, str]:
    key, name = next(iter(MEASURES[run.attempt.encoding.task].items()))
    return key, str(name)


def _score(score: Score | None, run: PastRun, *, best: bool = False) -> Cell:
    if score is None:
        return Cell("–", color=theme.colors.faint)
    measures = MEASURES[run.attempt.encoding.task]
    lines = [f"{name}: {figure(score, key)}" for key, name in measures.items()]
    text = figure(score, measure_of(run)[0])
    if not best:
        return Cell(text, badness(score), "\n".join(lines))
    lines.append(tr("The best of the runs that were scored on these rows"))
    return Cell(f"★ {text}", badness(score), "\n".join(lines), theme.colors.accent, bold=True)


def _split(run: PastRun, letter: str) -> Cell:
    names = ", ".join(target.title for target in run.attempt.encoding.targets)
    held = run.scores.validation
    hint = (
        tr("Scored on {count:held-out row|held-out rows} of {names}", count=held.rows, names=names)
        if held
        else tr("No rows of {names} were held out", names=names)
    )
    return Cell(letter, hint=hint, color=theme.colors.muted)


def _trait(trait: Trait | None) -> Cell:
    if trait is None:
        return Cell("–", color=theme.colors.faint)
    return Cell(trait.text, trait.order, "\n".join(filter(None, (trait.text, trait.detail))))
