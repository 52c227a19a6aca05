import numpy as np
import pytest

from tests.gui.listings import click_row, texts


@pytest.fixture
def user(start, csv_file):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 150))
    y = 3 * a + 0.1 * noise
    y[40] += 12
    user = start(csv_file(b=b, a=a, kind=["p", "q", "r"] * 50, y=y))
    user.train(300)
    return user


def test_errors_are_plotted_against_the_prediction_the_order_and_each_input(user):
    residuals, dataset = user.view("errors").residuals, user.snapshot.dataset
    x, y = dataset.x[dataset.train], dataset.y[dataset.train, 0]
    predicted = user.snapshot.model.predict(x)[:, 0]
    for name, across in {
        "prediction": predicted,
        "row order": dataset.train + 2,
        "a": x[:, 1],
    }.items():
        user.choose(residuals.against, f"By {name}")
        places = residuals.points.train.points
        assert residuals.plot.x_axis.data_transform.to_data(places[:, 0]) == pytest.approx(across)
        assert residuals.plot.y_axis.data_transform.to_data(places[:, 1]) == pytest.approx(
            y - predicted
        )
    user.choose(residuals.against, "By kind")
    across = residuals.plot.x_axis.data_transform.to_data(residuals.points.train.points[:, 0])
    assert across.round().tolist() == (dataset.train % 3).tolist()


def test_the_input_that_matters_comes_first_and_a_click_plots_against_it(user):
    view = user.view("errors")
    assert texts(view.inputs.list, "Inputs that matter")[0] == "a"
    click_row(user, view.inputs.list, 0)
    assert view.residuals.against.currentText() == "By a"


def test_the_worst_row_leads_to_the_table(user):
    worst = user.view("errors").worst.list
    assert texts(worst, "Worst rows")[0] == "42"
    click_row(user, worst, 0)
    assert user.workspace.top.view.rows.cells.selected()[0].tolist() == [40]


def test_classes_get_a_matrix_with_precision_and_recall(user):
    view = user.view("errors")
    user.example("Circles")
    user.train(20)
    dataset = user.snapshot.dataset
    said = user.snapshot.model.predict(dataset.x[dataset.held]).argmax(axis=1) == 0
    truly = dataset.y[dataset.held, 0] == 1
    assert view.classes.isVisible() and not view.residuals.isVisible()
    assert view.classes.matrix.counts[0, 0] == (said & truly).sum()
    assert texts(view.classes.list, "Precision")[0] == f"{truly[said].mean():.1%}"
    assert texts(view.classes.list, "Recall")[0] == f"{said[truly].mean():.1%}"
