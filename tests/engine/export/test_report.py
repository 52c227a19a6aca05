import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from msgspec import structs

from engine.export import charts, preview
from engine.export.report_charts import slice_charts
from engine.models.fitted import Estimate, Stage, Start
from engine.models.metrics import Score, Scores
from engine.settings import TrainingSettings
from engine.text import number
from tests.engine.export.cases import HOSTILE, case, every_case


class Page(HTMLParser):
    def __init__(self, result, **options):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.source = preview(result, "html", **options)
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.texts.append(data)


@every_case
def test_it_stands_alone_and_shows_no_bare_nan(name):
    page = Page(case(name))
    assert not {"script", "link", "img", "b", "r"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", page.source)


def test_names_stay_text():
    text = "".join(Page(case("hostile")).texts)
    assert all(name in text for name in HOSTILE)


def test_it_tells_scores_baselines_and_rows_left_out():
    result = case("series")
    summary, texts = result.summary, Page(result).texts
    for scores in (summary.scores, *summary.baselines.values()):
        assert number(scores.validation.rmse) in texts
    assert "Last value" in texts
    assert any("Left out for having no target" in text for text in texts)


def test_the_data_adds_the_plots_of_errors():
    result = case("every_activation")  # three inputs, two targets
    assert Page(replace(result, dataset=None, curves=None)).tags.count("figure") == 6 + 1
    assert Page(result).tags.count("figure") == 6 + 1 + 4


def test_the_curve_passes_through_the_predictions():
    result = case("linear")
    (chart,) = slice_charts(result)
    points = np.array(re.findall(r"([\d.]+) ([\d.]+)", chart.marks[-1][1]), float)

    def read_off(ticks, positions):
        values = [float(label.replace("−", "-")) for _, label in ticks]
        return np.polyval(np.polyfit([at for at, _ in ticks], values, 1), positions)

    x, y = read_off(chart.x_ticks, points[:, 0]), read_off(chart.y_ticks, points[:, 1])
    np.testing.assert_allclose(y, result.model.predict(x[:, None])[:, 0], atol=0.01)


@pytest.mark.parametrize("axis", [charts.number_axis, charts.loss_axis])
@pytest.mark.parametrize(
    "ends", [(0, 0), (5, 5), (1e-30, 3e-30), (1e-9, 1e30), (-3, 70), (1.7e9, 1.7e9 + 1), (1, 25)]
)
def test_any_range_gets_short_distinct_ticks(axis, ends):
    labels = [label for _, label in axis("x", np.array(ends)).ticks]
    assert 2 <= len(set(labels)) == len(labels) <= 8
    assert max(map(len, labels)) <= 9


def texts_with(**changes):
    result = case("decay")
    return Page(replace(result, summary=structs.replace(result.summary, **changes))).texts


def test_after_auto_fit_it_names_no_optimiser_that_was_not_used():
    start = Start("autofit", "Exact least squares")
    texts = texts_with(start=start, stages=(), updates=0, epochs=0)
    assert {"Auto fit", "Exact least squares"} <= set(texts)
    assert not {"Adam", "Learning rate", "Optimiser"} & set(texts)


def test_it_lists_each_rate_that_was_used_and_no_other():
    stages = tuple(Stage(i, "f", TrainingSettings(learning_rate=0.5 / 10**i)) for i in (2, 3))
    texts = texts_with(stages=stages, training=TrainingSettings(learning_rate=0.077))
    assert {"0.005", "0.0005"} <= set(texts)
    assert "0.077" not in texts


@pytest.mark.parametrize(("folds", "label"), [(5, "cross-validated"), (0, "before the refit")])
def test_an_estimate_is_the_headline_and_says_what_it_is(folds, label):
    estimate = Estimate(score=Score(40, 0.1234), folds=folds)
    texts = texts_with(estimate=estimate, scores=Scores(Score(40, 0.01), None), baselines={})
    assert texts[texts.index(f"RMSE, {label}") + 1] == "0.1234"


def test_the_band_is_that_of_the_model():
    result = case("decay")
    (chart,) = slice_charts(result)
    (t,) = result.model.encoding.inputs
    lines = [path for style, path in chart.marks if "band" in style]
    for path, ends in zip(lines, result.bounds(np.array([[t.low], [t.high]])), strict=True):
        heights = np.array(re.findall(r" (-?[\d.]+)", path), float)[[0, -1]]
        shares = (charts.BOTTOM - heights) / (charts.BOTTOM - charts.TOP)
        np.testing.assert_allclose(shares, chart.y.share(ends[:, 0]), atol=1e-3)


def test_the_rows_can_be_left_out():
    assert 'class="dots' in Page(case("decay")).source
    assert 'class="dots' not in Page(case("decay"), points=False).source


def test_regularisation_and_the_start_are_stated_unless_they_are_the_defaults():
    result = case("linear")
    assert not {"L1", "Dropout", "Initialisation"} & set(Page(result).texts)
    stage = Stage(0, "none", TrainingSettings(l1=0.002, dropout=0.25, initialization="he"))
    texts = Page(replace(result, summary=structs.replace(result.summary, stages=(stage,)))).texts
    assert {"L1", "0.002", "Dropout", "0.25", "Initialisation", "He"} <= set(texts)
