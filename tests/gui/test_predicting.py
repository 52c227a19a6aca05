import csv

import numpy as np
import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.export import export
from engine.session.session import Session

RANDOM = np.random.default_rng(0)
A, B = RANDOM.uniform(0, 10, (2, 200)).round(2)


@pytest.fixture
def trained(user, csv_file):
    user.open(csv_file(id=range(200), a=A, b=B, y=(2 * A - B).round(2)))
    user.train(200)
    return user


def opened(user, path=None):
    user.press("Ctrl+P")
    dialog = QApplication.activeModalWidget()
    if path:
        user.answer_file_dialog(path)
        user.click(dialog.file.choose)
    else:
        user.click(dialog.tabs, dialog.tabs.tabRect(1).center())
    return dialog


def saved(user, dialog, path):
    user.answer_file_dialog(path)
    user.click(dialog.file.save)
    return list(csv.reader(path.read_text("utf-8").splitlines()))


def answer(dialog):
    return [line.text() for line in dialog.row.lines]


def test_one_click_leaves_only_the_id_and_the_target(trained, csv_file, tmp_path):
    dialog = opened(trained, csv_file("new.csv", b=B[:9], id=range(100, 109), a=A[:9]))
    assert dialog.file.bare.text() == "Only id,y"
    trained.click(dialog.file.bare)
    header, *rows = saved(trained, dialog, tmp_path / "out.csv")
    expected = trained.snapshot.model.predict(np.column_stack([A, B])[:9])
    assert header == ["id", "y"] and "out.csv" in trained.message
    assert np.allclose(np.array(rows, float), np.column_stack([range(100, 109), expected]))


def test_flags_are_told_in_words_and_can_be_saved(trained, csv_file, tmp_path):
    dialog = opened(trained, csv_file("new.csv", a=[5, 500, 4], b=[5, 5, 6]))
    assert "1 row (line 3): a outside the training range" in dialog.file.notes.toPlainText()
    trained.click(dialog.file.kept_columns.none)
    trained.click(dialog.file.flags, dialog.file.flags.rect().center() / 4)
    header, *rows = saved(trained, dialog, tmp_path / "out.csv")
    assert header == ["y_predicted", "y_lower", "y_upper", "flags"]
    assert [bool(row[-1]) for row in rows] == [False, True, False]


def test_a_missing_column_is_named(trained, csv_file):
    dialog = opened(trained, csv_file("new.csv", a=A, c=B))
    assert "“b”" in dialog.error_label.text() and not dialog.file.save.isEnabled()


def test_a_doubt_is_settled_as_in_training_unless_the_user_says_otherwise(trained, tmp_path):
    (tmp_path / "new.tsv").write_text("a\tb\n1,250\t2\n3,500\t4\n")
    dialog = opened(trained, tmp_path / "new.tsv")
    assert dialog.file.cells.table_model.columns[0].values.tolist() == [1250, 3500]
    trained.click(dialog.file.review)
    importing = QApplication.activeModalWidget()
    trained.choose(importing.option_editors["decimal"].list, "Comma (1.234,5)")
    trained.click(importing.confirm)
    assert dialog.file.cells.table_model.columns[0].values.tolist() == [1.25, 3.5]


@pytest.mark.parametrize("alone", [False, True])
def test_no_input_is_overwritten(trained, csv_file, tmp_path, alone):
    if alone:
        trained.controller.ask(lambda s: export(Session.exporter(s)(), tmp_path / "model.json"))
        trained.settle()
        trained.example("Waves")
        trained.open(tmp_path / "model.json")
    dialog = opened(trained, csv_file("new.csv", a=A, b=B))
    for name, header in (("new.csv", ["a", "b"]), ("data.csv", ["id", "a", "b", "y"])):
        assert saved(trained, dialog, tmp_path / name)[0] == header
        assert name in dialog.error_label.text()


def test_a_typed_row_is_answered_as_it_is_typed(trained):
    dialog = opened(trained)
    assert float(dialog.row.controls["a"].text()) == pytest.approx(np.median(A), abs=1)
    trained.type(dialog.row.controls["a"], "7")
    trained.type(dialog.row.controls["b"], "3")
    expected = trained.snapshot.model.predict(np.array([[7.0, 3.0]])).item()
    assert float(answer(dialog)[1]) == pytest.approx(expected, rel=1e-3)
    assert "90% interval" in answer(dialog)[2]
    trained.type(dialog.row.controls["b"], "300")
    assert "outside" in dialog.row.flags.text()
    trained.type(dialog.row.controls["b"], "three")
    assert not answer(dialog) and "not a number" in dialog.row.flags.text()


def test_categories_are_chosen_and_classes_get_probabilities(user, csv_file):
    user.open(csv_file(a=A, paint=["red", "blue"] * 100, kind=["hot", "cold"] * 100))
    user.train(300)
    dialog = opened(user)
    for paint, kind in (("red", "hot"), ("blue", "cold")):
        user.choose(dialog.row.controls["paint"], paint)
        assert answer(dialog)[1] == kind and answer(dialog)[2].startswith(kind + ":")


def test_the_filter_reaches_every_one_of_many_inputs(user, csv_file):
    user.open(csv_file(**{f"c{i}": RANDOM.random(12) for i in range(200)}))
    dialog = opened(user)
    assert "c190" not in dialog.row.controls
    user.type(dialog.row.inputs.filter, "c190")
    assert [name for name, one in dialog.row.controls.items() if one.isVisible()] == ["c190"]


def test_the_homework_is_handed_in(user, public_data, tmp_path):
    user.open(public_data / "tables" / "covid.train.csv")
    user.train(300)
    dialog = opened(user, public_data / "tables" / "covid.test.csv")
    user.click(dialog.file.bare)
    header, *rows = saved(user, dialog, tmp_path / "answer.csv")
    assert header == ["id", "tested_positive"]
    assert [row[0] for row in rows] == [str(i) for i in range(893)]


def keys(user, dialog, sequence):
    dialog.activateWindow()
    user.until(dialog.isActiveWindow)
    QTest.keySequence(QApplication.focusWidget() or dialog, QKeySequence(sequence))
    user.settle()


def test_pasted_cells_are_predicted_and_scored(trained, tmp_path):
    trained.press("Ctrl+P")
    dialog = QApplication.activeModalWidget()
    QApplication.clipboard().setText("")
    trained.click(dialog.file.paste)
    assert "clipboard" in dialog.error_label.text()
    QApplication.clipboard().setText("b\ta\ty\n1\t2\t3\n4\t5\t600\n")
    keys(trained, dialog, "Ctrl+V")
    assert "of 2 labels" in dialog.file.notes.toPlainText()
    _, *rows = saved(trained, dialog, tmp_path / "out.csv")
    expected = trained.snapshot.model.predict(np.array([[2.0, 1], [5, 4]]))[:, 0]
    assert [float(row[3]) for row in rows] == pytest.approx(expected)


def test_the_bars_add_up_to_the_change_from_the_typical_row(trained):
    dialog = opened(trained)
    typical = float(answer(dialog)[1])
    assert not dialog.row.chart.bars
    trained.type(dialog.row.controls["a"], "9")
    trained.type(dialog.row.controls["b"], "8")
    names, shares, texts = zip(*dialog.row.chart.bars, strict=True)
    assert names == ("a", "b") and [text[0] for text in texts] == ["+", "−"]
    assert typical + sum(shares) == pytest.approx(float(answer(dialog)[1]), abs=0.01)
    assert texts[0] in dialog.row.chart.accessibleDescription()


def test_solving_follows_the_goal_and_the_limits(trained):
    dialog = opened(trained)
    keys(trained, dialog, "Ctrl+3")
    page, shown, model = dialog.solve, dialog.solve.answer, trained.snapshot.model
    assert page.value.hasFocus() and shown.values.isVisible()
    trained.type(page.value, "7")
    trained.type(page.controls["b"][0], "3")
    assert shown.name.text() == "a" and shown.plot.isVisible()
    trained.click(shown.copy)
    header, cells = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert header == ["a", "b", "y"]
    assert model.predict(np.array([cells[:2]], float)).item() == pytest.approx(7)
    assert float(shown.number.text()) == pytest.approx(float(cells[0]), abs=1e-3)
    trained.type(page.controls["a"][2], "2")
    assert "only goes from" in shown.flags.text() and not shown.number.isVisible()
    trained.choose(page.goal, "highest")
    assert shown.number.text() == "2" and page.near.isVisible()
    assert not dialog.warning.isVisible()
    QTest.keyClick(page.controls["b"][0], "\b")
    trained.settle()
    labels = np.where(A <= 2, 2 * A - B, -np.inf)
    assert f"is {labels.max():.4g}, on line {labels.argmax() + 2}." in shown.notes.text()


def test_the_answers_of_an_untrained_model_come_with_a_warning(user):
    assert opened(user).warning.isVisible()


def test_each_groups_solution_is_listed_and_can_be_chosen(user, csv_file):
    user.open(csv_file(a=A, paint=["red", "blue"] * 100, y=A + np.arange(200) % 2 * 3))
    user.train(500)
    dialog = opened(user)
    user.click(dialog.tabs, dialog.tabs.tabRect(2).center())
    user.type(dialog.solve.value, "7")
    shown = dialog.solve.answer
    for row, item in enumerate(shown.listing.items):
        cell = shown.listing.visualRect(shown.listing.model().index(row, 0))
        user.click(shown.listing.viewport(), cell.center())
        expected = {"red": 7, "blue": 4}[item.cells[0].text]
        assert float(shown.number.text()) == pytest.approx(expected, abs=0.5)
    assert row == 1
    user.choose(dialog.solve.controls["paint"][0], "red")
    assert not shown.listing.isVisible() and float(shown.number.text()) == pytest.approx(7, abs=0.5)
