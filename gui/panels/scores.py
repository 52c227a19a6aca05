"""The scores card: how good the function is, beside the simple models that it should beat."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QToolButton

from engine.analysis.baselines import NAMES, baselines, reach_notes, score_warnings
from engine.data.encoding import Encoding
from engine.models.fitted import Estimate
from engine.models.intervals import FEWEST_ROWS, Interval
from engine.models.metrics import (
    FURTHER_MEASURES,
    MEASURES,
    Score,
    Scores,
    affordable_rows,
    figure,
    scores,
)
from engine.session.project import ScoresShown
from engine.session.snapshot import Snapshot
from engine.text import Message, number, tr
from gui import preferences, theme
from gui.controller import SessionController
from gui.panels.advice import AdvicePanel
from gui.widgets.controls import describe
from gui.widgets.layout import ElidedLabel, column, draw_text, frame, heading, row
from gui.widgets.snapshot_widget import SnapshotWidget

UNFOLDED_CLASSES, MOST_CLASSES = 3, 8  # whose recall is shown: always, and under More
EARLY_EPOCHS = 10  # a run that is paused before then is not yet expected to beat a baseline
HINTS = {
    "rmse": Message("Root mean squared error: the typical miss, in the target's units"),
    "mae": Message("Mean absolute error: the average miss, in the target's units"),
    "r2": Message("The share of the target's variation that is explained; 1 is perfect"),
    "relative_error": Message("The average miss as a share of the label, if labels have one sign"),
    "max_error": Message("The worst miss on any one row, in the target's units"),
    "accuracy": Message("The share of rows that are given the right class"),
    "log_loss": Message("Small when the right class is given a high probability"),
    "auc": Message(
        "How often a row of a class is ranked above a row of another. 1 is perfect, and 0.5 is "
        "guessing, however rare the class."
    ),
}


class _Measured(NamedTuple):
    own: Scores
    baselines: dict[str, Scores]
    estimate: Estimate | None
    interval: Interval | None


class ScoresPanel(SnapshotWidget):
    threaded = True
    redraw_interval, full_speed_interval = 0.15, 0.4

    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        colors = theme.colors
        self._grid = grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(2)
        training = ElidedLabel(colors.train, size=11, bold=True, right=True)
        training.display(tr("Training"), tr("On the rows that the model has learnt from"))
        self.unseen = ElidedLabel(colors.held, size=11, bold=True)
        self.unseen.side = Qt.AlignmentFlag.AlignHCenter  # over the score and its ±
        for place, title in enumerate([heading(tr("Scores")), training, self.unseen]):
            grid.addWidget(title, 0, place)
        self.measures = [_line(grid, colors.foreground, 13, bold=True)]
        self.folds = _line(grid, colors.muted, 12)
        self.measures += [_line(grid, colors.foreground, 13) for _ in range(4)]
        self.recalls = [_line(grid, colors.foreground, 12) for _ in range(MOST_CLASSES)]
        self._baselines_title = ElidedLabel(colors.faint, size=11)
        grid.addWidget(self._baselines_title, grid.rowCount(), 0, 1, 3)
        self.baselines = [_line(grid, colors.muted, 12) for _ in range(4)]
        self.footnote = ElidedLabel(colors.muted, size=11)
        self.more = describe(QToolButton(), tr("More scores"), role="link")
        self.more.setFont(theme.font(11))
        self.more.clicked.connect(self._fold)
        self._unfolded: bool = preferences.get("more_scores", False)
        self.shown: ScoresShown = "all"
        self.advice = AdvicePanel(controller)
        body = column(grid, row(self.footnote, self.more, gap=0), gap=2)
        body.setContentsMargins(12, 12, 12, 8)
        self._card = frame(body, "card")
        self.setLayout(column(self._card, self.advice))
        self._baseline_scores: dict[str, Scores] = {}
        self._arrange(self.snapshot)  # or the window would open tall enough for every line

    def limit_to(self, shown: ScoresShown) -> None:
        """To what a lesson has taught. More brings the rest back."""
        if shown != self.shown:
            self.shown = shown
            self._arrange(self.snapshot)
            self.refresh()

    def _fold(self) -> None:
        if self.shown == "all":
            self._unfolded = not self._unfolded
            preferences.put("more_scores", self._unfolded)
        self.shown = "all"
        self._arrange(self.snapshot)
        self.refresh()

    def cache_key(self, snapshot: Snapshot) -> object:
        return snapshot.dataset

    def prepare(self, snapshot: Snapshot) -> None:
        self._baseline_scores = {}
        if snapshot.search is None:  # a search keeps its figures until the next are known
            for line in (*self.measures, *self.recalls, self.folds, *self.baselines):
                for cell in line:
                    cell.display("", "")
        self.footnote.display("" if snapshot.has_data else tr("Scores need the model's data."), "")
        self._arrange(snapshot)

    def _arrange(self, snapshot: Snapshot) -> None:
        """Which lines there are."""
        encoding, has_data = snapshot.dataset.encoding, snapshot.has_data
        task, classes = encoding.task, len(encoding.classes)
        further = FURTHER_MEASURES[task] if classes or self._unfolded else {}
        self._names = MEASURES[task] | further if has_data else {}
        recalls = classes if has_data and (self._unfolded or classes <= UNFOLDED_CLASSES) else 0
        if not (whole := self.shown == "all"):
            self._names, recalls = dict([*self._names.items()][:1]), 0
        for place, share in enumerate((112, 54, 106) if classes else (90, 64, 118)):
            self._grid.setColumnStretch(place, share * (place < 2 or self.shown != "training"))
        _show_first(self.measures, len(self._names))
        _show_first(self.recalls, recalls)
        _show_first([self.folds], 0)
        usual = 2 + bool(encoding.lags and not classes) if has_data else 0
        _show_first(self.baselines, whole * (len(self._baseline_scores) or usual))
        self._card.setHidden(self.shown == "none")
        self._baselines_title.setVisible(whole)
        for cell in (self.unseen, self.measures[0][2]):
            cell.setVisible(has_data and self.shown != "training")
        for (title, *_), (key, name) in zip(self.measures, self._names.items(), strict=False):
            title.display(str(name), str(HINTS[key]))
        first = next(iter(self._names.values()), None)
        self._baselines_title.display(
            tr("{measure} of simple models", measure=first) if first else ""
        )
        hidden = tr("Each class's recall") if classes else tr("The relative and the largest error")
        describe(self.more, tr("More scores"), hidden if whole else tr("All scores"))
        self.more.setText(tr("Less") if self._unfolded and whole else tr("More"))
        self.more.setVisible(has_data and not (whole and 0 < classes <= UNFOLDED_CLASSES))

    def compute(self, snapshot: Snapshot) -> Callable[[], _Measured] | None:
        model, dataset, known = snapshot.model, snapshot.dataset, self._baseline_scores
        limit = affordable_rows(model, 1e8, 4096) if snapshot.busy else affordable_rows(model, 4e9)
        # While auto fit shows a candidate, the estimate is of another model: the best so far.
        estimate = snapshot.estimate if model.theta is snapshot.state.theta else None

        def job() -> _Measured:
            simple = known or {
                k: scores(m, dataset, affordable_rows(m, 4e9))
                for k, m in baselines(dataset).items()
            }
            interval = snapshot.interval(min(limit, 20_000))
            scored = estimate if estimate and estimate.score else None
            return _Measured(scores(model, dataset, limit), simple, scored, interval)

        if not snapshot.has_data:
            self.advice.warn([])
        return job if snapshot.has_data else None

    def draw(self, answer: _Measured) -> None:
        own, self._baseline_scores, estimate, interval = answer
        snapshot, encoding = self.snapshot, self.snapshot.dataset.encoding
        standing_in = None if own.validation else estimate
        unseen = standing_in.score if standing_in else own.validation
        self.unseen.display(*_title_of_unseen(snapshot, standing_in))
        for line, key in zip(self.measures, self._names, strict=False):
            self._fill(line, own.train, unseen, key)
        self._fill_recalls(encoding, own.train, unseen)
        first, name = next(iter(self._names.items()))
        beside = estimate if own.validation and estimate and estimate.folds else None
        beside = beside if snapshot.search is None else None  # it would come and go
        whole = self.shown == "all"
        _show_first([self.folds], bool(beside) and self.shown != "training")
        if beside:
            self.folds[0].display(*_title_of_unseen(snapshot, beside))
            self.folds[2].display(figure(beside.score, first, uncertainty=True))
        _show_first(self.baselines, whole * len(self._baseline_scores))
        for line, (key, theirs) in zip(self.baselines, self._baseline_scores.items(), strict=False):
            hint = tr("A baseline to beat: the {measure} of a much simpler model", measure=name)
            line[0].display(str(NAMES[key]), hint)
            rival = standing_in.baselines.get(key) if standing_in else theirs.validation
            self._fill(line, theirs.train, rival, first)
        self.footnote.display(*self._footnote(own, interval) if whole else ("", ""))
        self.advice.warn(_warnings(snapshot, answer))

    def _fill(self, line: list[ElidedLabel], train: Score, unseen: Score | None, key: str) -> None:
        """A random start has nothing to be compared with yet, so it goes without the ±."""
        line[1].display(figure(train, key))
        line[2].display(figure(unseen, key, uncertainty=self.snapshot.trained))

    def _fill_recalls(self, encoding: Encoding, train: Score, unseen: Score | None) -> None:
        """Of many classes, those that are missed most."""
        found = (unseen or train).recall or train.recall
        worst = sorted(range(len(found)), key=lambda i: 2 if found[i] is None else found[i] or 0)
        for (title, *cells), i in zip(self.recalls, sorted(worst[:MOST_CLASSES]), strict=False):
            name = encoding.classes[i]
            hint = tr("Of the rows that are “{name}”, the share that the model finds", name=name)
            if len(found) > MOST_CLASSES:
                hint += "\n" + tr("The {count} lowest are shown.", count=MOST_CLASSES)
            title.display(tr("Recall: {name}", name=name), hint)
            for cell, score in zip(cells, (train, unseen), strict=True):
                recall = score.recall[i] if score and score.recall else None
                cell.display("–" if recall is None else f"{recall:.1%}")

    def _footnote(self, own: Scores, interval: Interval | None) -> tuple[str, str]:
        snapshot, dataset = self.snapshot, self.snapshot.dataset
        for score, rows in (own.train, dataset.train), (own.validation, dataset.held):
            if score and score.rows < len(rows):
                return tr("Scored on a sample of {count:row|rows}", count=score.rows), ""
        if interval:
            margin = ", ".join(number(one, 3) for one in interval.margins)
            if not interval.bands:
                hint = tr("Nine in ten new rows should lie this close to the prediction")
                return tr("90% interval: ± {margin}", margin=margin), hint
            return tr("90% interval: typically ± {margin}", margin=margin), tr(
                "Nine in ten new rows should lie within the band. It follows the noise, so it may "
                "be wider in places, or lopsided: this is half its median width."
            )
        if snapshot.trained and not snapshot.busy and not dataset.encoding.classes:
            hint = tr("An interval takes at least {count} held-out rows", count=FEWEST_ROWS)
            return tr("Too few held-out rows for an interval"), hint
        return "", ""


class _Score(ElidedLabel):
    """A score, and any ± in smaller type. A long one is set narrower, and never cut short."""

    reserved = 0  # pixels for the ±, so that the scores of a column line up

    def paintEvent(self, event: QPaintEvent) -> None:
        value, sign, error = self.text.partition(" ± ")
        small, error = theme.font(11), sign + error
        right = max(QFontMetrics(small).horizontalAdvance(error), theme.px(self.reserved))
        width = max(QFontMetrics(self._font).horizontalAdvance(value) + right + 4, self.width())
        with QPainter(self) as painter:
            painter.scale(self.width() / width, 1)
            painter.setFont(self._font)
            draw_text(
                painter, QRect(0, 0, width - right, self.height()), value, self._color, self.side
            )
            painter.setFont(small)
            box = QRect(width - right, 1, right + 2, self.height())
            draw_text(painter, box, error, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)


class _UncertainScore(_Score):
    reserved = 50


def _title_of_unseen(snapshot: Snapshot, estimate: Estimate | None) -> tuple[str, str]:
    """Of the scores on rows that were not trained on, and its tooltip."""
    if estimate and estimate.folds:
        title = tr("Backtested") if snapshot.dataset.encoding.lags else tr("Cross-validated")
        hint = tr(
            "Rows were predicted by models that had not seen them, in {count:fold|folds}.",
            count=estimate.folds,
        )
    elif estimate:
        title = tr("Before the refit")
        hint = tr("On the rows that were held out, before the model learnt from those too.")
    elif len(snapshot.dataset.held):
        title, hint = tr("Held out"), tr("On rows that the model has not learnt from.")
    elif snapshot.search is not None:
        return tr("Cross-validated"), ""
    else:
        return tr("Held out"), tr("No rows are held out. Cross-validate, in the Train menu.")
    chance = tr("The ± is one standard error: other such rows could give that much more or less.")
    return title, f"{hint}\n{chance}"


def _warnings(snapshot: Snapshot, answer: _Measured) -> list[Message]:
    """None for a model that is still on its way, or of baselines where auto fit's verdict tells."""
    state, encoding = snapshot.state, snapshot.dataset.encoding
    begun = (
        snapshot.stop
        or state.epoch >= EARLY_EPOCHS
        or snapshot.start.source not in ("seed", "edit")
    )
    if snapshot.busy or not begun or state.update < snapshot.last_update:
        return []
    reach = reach_notes(snapshot.dataset, answer.estimate)
    if snapshot.searched and snapshot.verdict and not encoding.classes:
        return reach
    return score_warnings(encoding, answer.own, answer.baselines, answer.estimate) + reach


def _line(grid: QGridLayout, color: str, size: float, *, bold: bool = False) -> list[ElidedLabel]:
    kinds = ElidedLabel, _Score, _UncertainScore
    cells = [kind(color, size=size, bold=bold, right=i > 0) for i, kind in enumerate(kinds)]
    at = grid.rowCount()
    for place, cell in enumerate(cells):
        grid.addWidget(cell, at, place)
    return cells


def _show_first(lines: list[list[ElidedLabel]], count: int) -> None:
    for index, line in enumerate(lines):
        for cell in line:
            cell.setVisible(index < count)
