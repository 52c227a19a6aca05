"""Goes through the window in Chinese, and looks for English that is left and text cut off.

The languages take turns where the same widgets come up again, which halves the time.
"""

import re
import tomllib
from itertools import cycle
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

import resources
from engine.export import preview
from engine.session.lessons import lesson_titles
from engine.text import tr
from gui import preferences
from gui.views import VIEWS
from resources.translate import FILES
from tests.engine.export.cases import case
from tests.test_translations import HAN, TRANSLATED

TERMS = """
    FitScope English MAE RMSE ReLU Leaky Sigmoid tanh GELU Softplus Huber Adam AdamW RMSProp
    Levenberg Marquardt CSV JSON PNG SVG GIF ONNX NumPy PyTorch Python Excel LaTeX Java JavaScript
    MATLAB MIT pyqtgraph Unicode UTF GBK Big JIS Windows
    Ctrl Shift Tab Enter Esc Delete Page Space Down PgUp PgDown
    sin sqrt row exp log min max label prediction none
    Vmax bottom top gamma hill intercept slope left right phase sigma width mol
    date views class ROC AUC PDF
    ntc predict lower upper Runtime CPU Shapley Xavier dropout Dropout XOR Hard
"""  # names, keys, what is typed into formulas and options, and the examples' columns
WORD = re.compile(r"(?<![A-Za-z.])[A-Za-z]{3,}")  # but not a file's suffix
GLOSS = re.compile("（(batch|epoch|update)）")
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
    return {text for text in plain if not all(map(is_term, WORD.findall(GLOSS.sub("", text))))}


def is_cut_off(widget):
    match widget:
        case QLabel() if widget.wordWrap():
            return widget.heightForWidth(widget.width()) > widget.height()
        case QLabel() | QAbstractButton() if re.search(HAN, widget.text()):
            return widget.minimumSizeHint().width() > widget.width()
        case QTabBar():
            return widget.sizeHint().width() > widget.width()
    return False


def faults(root):
    """What is in English, what is cut off, and the size if it is more than a small screen's."""
    for _ in range(8):  # a layout that changes asks its parent for another
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    shown = [one for one in root.findChildren(QWidget) if one.isVisible()]
    cut = {f"cut off: {[*filter(None, texts_of(one))]}" for one in shown if is_cut_off(one)}
    too_large = root.width() > 1280 or root.height() > 720
    return english(root) | cut | ({str(root.size())} if too_large else set())


def in_turn(cases):
    return list(zip(cases, cycle(FILES)))


def switch(user, menu, language):
    window = user.window
    menus = window.menus
    (view,) = [one.menu() for one in menus.actions() if "&V" in one.text()]
    (languages,) = [one.menu() for one in view.actions() if one.text() == menu]
    user.pick(languages, language)
    user.until(lambda: window.menus is not menus)
    user.qtbot.wait(20)  # for the old parts to be deleted
    user.settle()


@pytest.fixture(params=FILES)
def language(request):
    return request.param


@pytest.fixture
def user(start, language):
    return start(language=language)


@pytest.mark.parametrize(
    ("example", "language"), in_turn(["Line", "Surface", "Circles", "Daily views"])
)
def test_every_view_and_menu(user, example):
    user.example(tr(example))
    user.press("Shift+Right")
    user.press("Ctrl+R")
    user.press("Right", times=2)
    for key in VIEWS:
        user.view(key)
        assert not faults(user.window)


@pytest.mark.parametrize(("lesson", "language"), in_turn(lesson_titles(resources.LESSONS)))
def test_every_lesson(start, lesson, language):
    user = start(lesson=lesson, language=language)
    card = user.workspace.lesson
    for _ in card.lesson.steps[1:]:
        assert not faults(card)
        user.click(card.next)
    assert card.isVisible() and not faults(user.window)


@pytest.mark.parametrize("keys", ["Ctrl+I", "Ctrl+P", "F1"])
def test_a_dialog(user, csv_file, keys):
    user.open(csv_file("数据.csv", 温度=range(60), 颜色=["红", "绿"] * 30, 产量=[1, 4, 2] * 20))
    user.press(keys)
    assert not faults(QApplication.activeModalWidget())


def test_predicting_a_file_and_a_row(user, csv_file):
    user.press("Ctrl+P")
    dialog = QApplication.activeModalWidget()
    user.answer_file_dialog(csv_file("数据.csv", x=[0.5, 1000]))
    user.click(dialog.file.choose)
    assert tr("{names} outside the training range", names="x") in dialog.file.notes.toPlainText()
    user.click(dialog.tabs, dialog.tabs.tabRect(1).center())
    written = {"y_predicted", "y_lower", "y_upper", "flags"}  # the saved file's own headings
    assert all(any(name in text for name in written) for text in english(dialog))


def test_exporting(user):
    user.press("Ctrl+E")
    dialog = QApplication.activeModalWidget()
    formats = dialog.formats
    for entry in formats.entries.values():
        user.click(formats.viewport(), formats.visualItemRect(entry).center())
        assert not faults(dialog)


def test_drawing_points(user):
    user.example(tr("Draw points…"))
    assert not faults(QApplication.activeModalWidget())


def test_a_complaint(user, tmp_path):
    (tmp_path / "空.csv").write_text("")
    user.open(tmp_path / "空.csv")
    dialog = QApplication.activeModalWidget()
    said = dialog.error_label.text() if dialog else user.message
    assert tr("There are no rows of data to read.") in said and re.search(HAN, said)


def test_the_language_changes_in_mid_run(start):
    user = start(lesson=4)
    assert "Model bias" in " ".join(english(user.window))
    user.press("Ctrl+Down", times=12)
    user.press("Space")
    user.until(lambda: user.snapshot.state.update > 0)
    switch(user, "Language", "简体中文")
    assert user.controller.training and user.workspace.lesson.isVisible()
    assert not faults(user.window)
    switch(user, "语言", "繁體中文")
    assert user.window.commands.train.text() == "暫停" and not faults(user.window)
    switch(user, "語言", "English")
    assert user.controller.training and user.window.commands.train.text() == "Pause"


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [
        *((name, "zh_TW") for name in ("zh-TW", "zh-HK", "zh-MO", "zh-Hant", "zh-Hant-CN")),
        *((name, "zh_CN") for name in ("zh", "zh-CN", "zh-SG", "zh-Hans-HK")),
        *((name, "en") for name in ("C", "de-DE", "ja-JP", "en-GB zh-TW")),
        ("de-DE zh-TW en-US", "zh_TW"),
    ],
)
def test_the_language_that_suits_the_system(monkeypatch, wanted, chosen):
    monkeypatch.setattr(QLocale, "system", lambda: SimpleNamespace(uiLanguages=wanted.split))
    assert preferences.system_language() == chosen


@pytest.mark.parametrize(
    ("system", "title", "button", "face", "tag"),
    [
        ("zh_CN", "文件(&F)", "保存", "Noto Sans CJK SC", "zh-CN"),
        ("zh_HK", "檔案(&F)", "儲存", "Noto Sans CJK TC", "zh-TW"),
        ("de_DE", "&File", "Save", "Noto Sans CJK SC", "en"),
    ],
)
def test_everything_follows_the_system(start, monkeypatch, system, title, button, face, tag):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    user = start(language=None)
    assert user.window.menus.file.title() == title
    standard = QDialogButtonBox(QDialogButtonBox.StandardButton.Save, user.window)
    assert button in standard.buttons()[0].text()
    assert [one for one in user.window.font().families() if "CJK" in one] == [face]
    assert f'<html lang="{tag}">' in preview(case("hostile"), "html")


def test_text_that_does_not_fit_is_noticed(start):
    user = start(language="zh_TW")
    button = user.window.toolbar.buttons[user.window.commands.export]
    button.setFixedWidth(30)
    assert any(fault.startswith("cut off") for fault in faults(user.window))


def test_tooltips_give_the_english_words_too_and_keys_as_arrows(user):
    commands = user.window.commands
    tips = {one.accessibleName(): one.toolTip() for one in user.window.findChildren(QWidget)}
    assert "（batch）" in tips[tr("Batch size")] and "（epoch）" in tips[tr("Epochs")]
    assert "（update）" in commands.step.toolTip() and "（epoch）" in commands.epoch.toolTip()
    assert "Shift+→" in commands.epoch.toolTip()


@pytest.mark.parametrize("term", ["batch", "epoch", "update"])
def test_each_lesson_gives_the_english_word_at_first_mention(language, term):
    firsts = []
    for path in resources.LESSONS.glob("*.toml"):
        texts = (step["text"] for step in tomllib.loads(path.read_text("utf-8"))["steps"])
        firsts += [text for text in texts if re.search(rf"(?i)\b{term}", text)][:1]
    said = [TRANSLATED[language][text] for text in firsts]
    assert said and [text for text in said if f"（{term}）" not in text] == []
