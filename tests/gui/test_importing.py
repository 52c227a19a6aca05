import pytest
import xlsxwriter
from PySide6.QtWidgets import QApplication

from gui.dialogs.importing import ImportDialog

LOG = "Logger 7, cellar\n\ntime;heat\ns;W\n" + "".join(f"{i};{i * i},5\n" for i in range(30))


@pytest.fixture
def opened(user, tmp_path):
    """Opens a text as a file, and then the dialog unless that has come up by itself."""

    def opened(text, name="data.csv"):
        if text:
            (tmp_path / name).write_text(text, "utf-8")
        user.open(tmp_path / name)
        if QApplication.activeModalWidget() is None:
            user.press("Ctrl+I")
        assert isinstance(QApplication.activeModalWidget(), ImportDialog)
        return QApplication.activeModalWidget()

    return opened


def names(dialog):
    return [column.name for column in dialog.cells.table_model.columns]


def test_it_shows_what_became_of_each_line_and_cell(opened):
    dialog = opened(LOG.replace("7;49,5", "7;broken"))
    uses = [dialog.lines.table_model.index(line, 0).data() for line in range(5)]
    assert uses == [*["Skipped: text above the table"] * 2, "Names", "Units", "Data"]
    assert dialog.cells.table_model.column_header(1)[0] == "heat (W)\nNumber"
    assert "1 unusable cell" in dialog.summary.text()
    assert "broken" in dialog.notes.toPlainText() and "12" in dialog.notes.toPlainText()


def test_a_doubt_is_a_question_whose_answer_changes_the_values(user, opened):
    dialog = opened("x\ty\n" + "".join(f"{i}\t{i + 1},{i * 7:03}\n" for i in range(20)))
    question = dialog.prompts["decimal"]
    assert "1,000" in question.text.text() and "--" not in question.text.text()
    user.click(question.answers[","])
    assert dialog.reading.table.columns[1].values[1] == 2.007
    user.click(question.answers["."])
    user.click(dialog.confirm)
    assert user.snapshot.source.table.columns[1].values[1] == 2007


def test_corrections_are_read_and_can_be_forgotten(user, opened):
    dialog = opened(LOG)
    user.type(dialog.option_editors["last_line"].entry, "14")
    user.type(dialog.option_editors["missing"].entry, "3")
    assert (dialog.reading.table.rows, dialog.reading.table.columns[0].count) == (10, 9)
    user.click(dialog.again)
    assert (dialog.reading.table.rows, dialog.reading.table.columns[0].count) == (30, 30)


def test_a_separator_that_is_not_listed_can_be_typed(user, tmp_path):
    (tmp_path / "odd.txt").write_text("a~b\n" + "".join(f"{i}~{i % 7}\n" for i in range(20)))
    user.open(tmp_path / "odd.txt")
    user.click(user.workspace.toast.action)
    dialog = QApplication.activeModalWidget()
    user.choose(dialog.option_editors["separator"].list, "Other…")
    user.type(dialog.option_editors["separator"].entry, "~")
    assert names(dialog) == ["a", "b"]


def test_options_that_fail_say_why_and_can_be_changed(user, opened):
    dialog = opened(LOG)
    user.type(dialog.option_editors["header_line"].entry, "900")
    assert dialog.error_label.isVisible() and not dialog.confirm.isEnabled()
    user.type(dialog.option_editors["header_line"].entry, "3")
    assert names(dialog) == ["time", "heat"] and not dialog.error_label.isVisible()


def test_the_newest_correction_wins(user, opened):
    dialog = opened(LOG)
    for last in (10, 900, 12):
        dialog.option_editors["last_line"].chosen.emit(last)
    assert not dialog.confirm.isEnabled()
    user.settle()
    assert dialog.reading.table.rows == 8 and not dialog.error_label.isVisible()


def test_another_sheet_is_located_afresh(user, opened, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name, top, rows in (("One", 0, 12), ("Two", 3, 25)):
            sheet = book.add_worksheet(name)
            sheet.write_row(top, 0, ["x", name])
            for i in range(rows):
                sheet.write_row(top + 1 + i, 0, [i / 2, i * i])
    dialog = opened("", "book.xlsx")
    assert not dialog.option_editors["separator"].isVisible()
    user.choose(dialog.option_editors["sheet"].list, "Two")
    user.click(dialog.confirm)
    assert (
        user.snapshot.source.table.rows,
        user.snapshot.source.table.read_options.sheet,
    ) == (
        25,
        "Two",
    )


def test_another_table_can_be_chosen(user, opened):
    rows = "".join(f"{i},{i * i}\n" for i in range(15))
    dialog = opened(f"x,y\n{rows}\nrpm,torque\n{rows}")
    assert names(dialog) == ["x", "y"] and not dialog.option_editors["time_format"].isVisible()
    user.choose(dialog.option_editors["table"].list, "Lines 19 to 33")
    assert names(dialog) == ["rpm", "torque"]


def test_hours_or_minutes_is_a_question(user, opened):
    dialog = opened("finish,y\n25:00,1\n31:12,5\n28:40,2\n")
    user.click(dialog.prompts["time_format"].answers["mm:ss"])
    assert dialog.reading.table.columns[0].values[0] == 1500


def test_dates_are_shown_as_they_are_understood(user, opened):
    dialog = opened("day,y\n03/04/2020,1\n07/02/2020,5\n01/09/2020,2\n")
    for order, shown in (("mdy", "2020-03-04"), ("dmy", "2020-04-03")):
        user.click(dialog.prompts["date_order"].answers[order])
        assert dialog.cells.table_model.index(0, 0).data() == shown
