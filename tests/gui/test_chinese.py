"""Goes through the window in Chinese, and looks for English that is left."""

import re

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

import resources
from engine.session.lessons import read_lessons
from gui.views import VIEWS

TERMS = """
    FitScope English MAE RMSE ReLU Leaky Sigmoid tanh GELU Softplus Huber Adam AdamW RMSProp
    Levenberg Marquardt CSV JSON PNG SVG GIF ONNX NumPy PyTorch Python Excel LaTeX Java JavaScript
    MATLAB MIT pyqtgraph Unicode UTF GBK Big JIS Windows
    Ctrl Shift Tab Enter Esc Delete Page Space Left Right Down
    sin sqrt row exp log min max label prediction none
    date views class ROC AUC PDF
    ntc predict lower upper Runtime CPU Shapley
"""  # names, keys, what is typed into formulas and options, and the examples' columns
WORD = re.compile(r"(?<![A-Za-z.])[A-Za-z]{3,}")  # but not a file's suffix
ROLES = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole


def texts_of(widget):
    yield from (widget.toolTip(), widget.windowTitle())
    yield from (widget.accessibleName(), widget.accessibleDescription())
    for action in widget.actions():
        yield from (action.text(), action.toolTip())
    match widget:
        case QLabel() | QAbstractButton():
            yield widget.text()
        case QLineEdit():
            yield from (widget.text(), widget.placeholderText())
        case QComboBox():
            yield from (widget.itemData(i, role) for i in range(widget.count()) for role in ROLES)
        case QTabBar():
            for i in range(widget.count()):
                yield from (widget.tabText(i), widget.tabToolTip(i))
        case QHeaderView():
            for i in range(min(widget.count(), 20)):
                yield from (widget.model().headerData(i, widget.orientation(), r) for r in ROLES)
        case QAbstractItemView() if model := widget.model():
            cells = (model.index(row, column) for row in range(20) for column in range(10))
            yield from (cell.data(role) for cell in cells for role in ROLES)


def is_term(word):
    """Or the start of one, where it is elided."""
    return any(term.startswith(word) for term in TERMS.split())


def english(root):
    """The texts in this widget and all within it that hold an English word."""
    texts = {text for one in (root, *root.findChildren(QWidget)) for text in texts_of(one)}
    plain = {QTextDocumentFragment.fromHtml(str(text)).toPlainText() for text in texts if text}
    return {text for text in plain if not all(map(is_term, WORD.findall(text)))}


def switch(user, menu, language):
    window = user.window
    menus = window.menus
    (view,) = [one.menu() for one in menus.actions() if "&V" in one.text()]
    (languages,) = [one.menu() for one in view.actions() if one.text() == menu]
    user.pick(languages, language)
    user.until(lambda: window.menus is not menus)
    user.qtbot.wait(20)  # for the old parts to be deleted
    user.settle()


@pytest.fixture
def user(start):
    return start(language="zh_CN")


@pytest.mark.parametrize("example", ["直线", "曲面", "同心圆", "每日观看量"])
def test_every_view_and_menu(user, example):
    user.example(example)
    user.press("Shift+Right")
    user.press("Ctrl+R")
    user.press("Right", times=2)
    for key in VIEWS:
        user.view(key)
        assert not english(user.window)


@pytest.mark.parametrize("lesson", read_lessons(resources.LESSONS), ids=lambda one: one.number)
def test_every_lesson(start, lesson):
    user = start(lesson=lesson.number, language="zh_CN")
    card = user.workspace.lesson
    for _ in lesson.steps[1:]:
        assert not english(card)
        user.click(card.next)
    assert card.isVisible() and not english(user.window)


@pytest.mark.parametrize("keys", ["Ctrl+I", "Ctrl+P", "F1"])
def test_a_dialog(user, csv_file, keys):
    user.open(csv_file("数据.csv", 温度=range(60), 颜色=["红", "绿"] * 30, 产量=[1, 4, 2] * 20))
    user.press(keys)
    assert not english(QApplication.activeModalWidget())


def test_predicting_a_file_and_a_row(user, csv_file):
    user.press("Ctrl+P")
    dialog = QApplication.activeModalWidget()
    user.answer_file_dialog(csv_file("数据.csv", x=[0.5, 1000]))
    user.click(dialog.file.choose)
    assert "超出训练范围" in dialog.file.notes.toPlainText()
    user.click(dialog.tabs, dialog.tabs.tabRect(1).center())
    written = {"y_predicted", "y_lower", "y_upper", "flags"}  # the saved file's own headings
    assert all(any(name in text for name in written) for text in english(dialog))


def test_exporting(user):
    user.press("Ctrl+E")
    dialog = QApplication.activeModalWidget()
    formats = dialog.formats
    for entry in formats.entries.values():
        user.click(formats.viewport(), formats.visualItemRect(entry).center())
        assert not english(dialog)


def test_drawing_points(user):
    user.example("绘制数据点")
    assert not english(QApplication.activeModalWidget())


def test_a_complaint(user, tmp_path):
    (tmp_path / "空.csv").write_text("")
    user.open(tmp_path / "空.csv")
    dialog = QApplication.activeModalWidget()
    assert "没有可读取的数据行" in (dialog.error_label.text() if dialog else user.message)


def test_the_language_changes_in_mid_run(start):
    user = start(lesson=4)
    assert "Model bias" in " ".join(english(user.window))
    user.press("Ctrl+Down", times=12)
    user.press("Space")
    user.until(lambda: user.snapshot.state.update > 0)
    switch(user, "Language", "简体中文")
    assert user.controller.training and user.workspace.lesson.isVisible()
    assert not english(user.window)
    switch(user, "语言", "English")
    assert user.controller.training and user.window.commands.train.text() == "Pause"


@pytest.mark.parametrize(("system", "title"), [("zh_CN", "文件(&F)"), ("de_DE", "&File")])
def test_it_follows_the_system(start, monkeypatch, system, title):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert start(language=None).window.menus.file.title() == title
