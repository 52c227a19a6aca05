"""The scores card: how good the function is, beside the simple models that it should beat."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from engine.analysis.baselines import NAMES, baselines
from engine.models.intervals import FEWEST_ROWS
from engine.models.metrics import MEASURES, Scores, affordable_rows, figure, scores
from engine.session.snapshot import Snapshot
from engine.text import number, tr
from gui import theme
from gui.controller import SessionController
from gui.panels.advice import AdvicePanel
from gui.widgets.layout import ElidedLabel, card, column, heading
from gui.widgets.snapshot_widget import SnapshotWidget

ScoresResult = tuple[Scores, dict[str, Scores], tuple[float, ...]]


class ScoresPanel(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.15, 0.4

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.addWidget(heading(tr("Scores")), 0, 0)
        for place, (name, color) in enumerate(
            [(tr("Training"), colors.train), (tr("Held out"), colors.held)], 1
        ):
            title = ElidedLabel(color, size=11, bold=True, right=True)
            title.display(name)
            grid.addWidget(title, 0, place)
        self.measures = [_line(grid, colors.foreground, 13, bold=not i) for i in range(3)]
        self._baselines_title = ElidedLabel(colors.faint, size=11)
        grid.addWidget(self._baselines_title, grid.rowCount(), 0, 1, 3)
        self.baselines = [_line(grid, colors.muted, 12) for _ in range(3)]
        for place, share in enumerate((5, 3, 3)):
            grid.setColumnStretch(place, share)
        self.footnote = ElidedLabel(colors.muted, size=11)
        self.advice = AdvicePanel(controller)
        self.setLayout(column(card(column(grid, self.footnote, gap=4), self.advice)))

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        self._baseline_scores: dict[str, Scores] = {}
        encoding = snapshot.dataset.encoding
        names = MEASURES[encoding.task] if snapshot.has_data else {}
        hints = {
            "rmse": tr("Root mean squared error: the typical miss, in the target's units"),
            "mae": tr("Mean absolute error: the average miss, in the target's units"),
            "r2": tr("The share of the target's variation that is explained; 1 is perfect"),
            "accuracy": tr("The share of rows that are given the right class"),
            "log_loss": tr("Small when the right class is given a high probability"),
        }
        _show_first(self.measures, len(names))
        has_last_value = bool(encoding.lags) and not encoding.classes
        _show_first(self.baselines, 2 + has_last_value if snapshot.has_data else 0)
        for (title, *_), (key, name) in zip(self.measures, names.items(), strict=False):
            title.display(str(name), hints[key])
        first = next(iter(names.values()), None)
        self._baselines_title.display(
            tr("{measure} of simple models", measure=first) if first else ""
        )
        self.footnote.display("" if names else tr("Scores need the model's data."), "")

    def compute(self, snapshot: Snapshot) -> Callable[[], ScoresResult] | None:
        model, dataset, known = snapshot.model, snapshot.dataset, self._baseline_scores
        limit = affordable_rows(model, 1e8, 4096) if snapshot.busy else affordable_rows(model, 4e9)

        def job() -> ScoresResult:
            simple = known or {
                k: scores(m, dataset, affordable_rows(m, 4e9))
                for k, m in baselines(dataset).items()
            }
            interval = snapshot.interval(min(limit, 20_000))
            return scores(model, dataset, limit), simple, interval.margins if interval else ()

        return job if snapshot.has_data else None

    def draw(self, answer: ScoresResult) -> None:
        own, self._baseline_scores, interval = answer
        dataset = self.snapshot.dataset
        measures = MEASURES[dataset.encoding.task]
        for line, key in zip(self.measures, measures, strict=False):
            _fill(line, own, key)
        first, name = next(iter(measures.items()))
        for line, (key, theirs) in zip(self.baselines, self._baseline_scores.items(), strict=False):
            hint = tr("A baseline to beat: the {measure} of a much simpler model", measure=name)
            line[0].display(str(NAMES[key]), hint)
            _fill(line, theirs, first)
        self.footnote.display(*self._footnote(own, interval))

    def _footnote(self, own: Scores, interval: tuple[float, ...]) -> tuple[str, str]:
        snapshot, dataset = self.snapshot, self.snapshot.dataset
        for score, rows in (own.train, dataset.train), (own.validation, dataset.held):
            if score and score.rows < len(rows):
                return tr("Scored on a sample of {count:row|rows}", count=score.rows), ""
        if interval:
            return (
                tr("90% interval: ± {margin}", margin=", ".join(number(m, 3) for m in interval)),
                tr("Nine in ten new rows should lie this close to the prediction"),
            )
        if snapshot.trained and not snapshot.busy and not dataset.encoding.classes:
            hint = tr("An interval takes at least {count} held-out rows", count=FEWEST_ROWS)
            return tr("Too few held-out rows for an interval"), hint
        return "", ""


def _line(grid: QGridLayout, color: str, size: float, *, bold: bool = False) -> list[ElidedLabel]:
    cells = [ElidedLabel(color, size=size, bold=bold, right=place > 0) for place in range(3)]
    at = grid.rowCount()
    for place, cell in enumerate(cells):
        grid.addWidget(cell, at, place)
    return cells


def _show_first(lines: list[list[ElidedLabel]], count: int) -> None:
    for index, line in enumerate(lines):
        for cell in line:
            cell.setVisible(index < count)
            cell.display("")


def _fill(line: list[ElidedLabel], both: Scores, measure: str) -> None:
    line[1].display(figure(both.train, measure))
    line[2].display(figure(both.validation, measure))
