"""Every text can be gathered, is translated into each language, and is compiled."""

import ast
import re
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator

from engine.cli.arguments import USAGE
from engine.text import without_quotes
from resources import FOLDER, LANGUAGES
from resources.translate import FILES, MARKERS, sources, texts, translations

TRANSLATED = {language: translations(path) for language, path in FILES.items()}
HAN = "[\u4e00-\u9fff]"
NAMES = {
    *(
        "AUC",
        "MAE",
        "RMSE",
        "R²",
        "L1",
        "L2",
        "3D",
        "ONNX",
        "Huber",
        "Unicode (UTF-8)",
        "Unicode (UTF-16)",
    ),
    *(
        "Sigmoid",
        "Hard sigmoid",
        "Hard sigmoids",
        "Dropout",
        "ReLU",
        "Leaky ReLU",
        "tanh",
        "GELU",
        "Softplus",
    ),
    *("Xavier", "He", "RMSProp", "Adam", "AdamW", "Levenberg-Marquardt"),
}
TERMS = {  # a word of the source, and how each language says it
    "activation function": {"zh_CN": "激活函数", "zh_TW": "激勵函數"},
    "confusion matrix": {"zh_CN": "混淆矩阵", "zh_TW": "混淆矩陣"},
    "cross-validation": {"zh_CN": "交叉验证", "zh_TW": "交叉驗證"},
    "gradient descent": {"zh_CN": "梯度下降", "zh_TW": "梯度下降"},
    "learning rate": {"zh_CN": "学习率", "zh_TW": "學習率"},
    "optimiser": {"zh_CN": "优化", "zh_TW": "最佳化"},
    "overfitting": {"zh_CN": "过拟合", "zh_TW": "過度擬合"},
    "probability": {"zh_CN": "概率", "zh_TW": "機率"},
    "regression": {"zh_CN": "回归", "zh_TW": "迴歸"},
    "clipboard": {"zh_CN": "剪贴板", "zh_TW": "剪貼簿"},
    "memory": {"zh_CN": "内存", "zh_TW": "記憶體"},
}
SCRIPTS = {"zh_CN": "gb2312", "zh_TW": "big5"}  # each code lacks the other script's characters
FOREIGN = {  # the other side's words and marks, and what a converter makes of ours
    "zh_CN": "档案 视窗 机率 汇出 网路 变数 「",
    "zh_TW": """數據 網絡 概率 變量 回歸 優化 激活 過擬合 正態 置信 導出 導入 保存 設置 默認 窗口
        菜單 單元格 粘貼 撤銷 屏幕 鼠標 信息 內存 字符 噪聲 當前 文件夾 函式 引數 “""",
}


@pytest.fixture(params=FILES)
def language(request):
    return request.param


@pytest.fixture
def translated(language):
    return TRANSLATED[language]


def placeholders(template):
    """Each value's name and format. A plural counts as the number in it."""
    fields = Formatter().parse(template)
    return {(name, "," if "|" in spec else spec) for _, name, spec, _ in fields if name}


def words(template):
    return "".join(literal for literal, *_ in Formatter().parse(template))


def test_every_text_is_translated_and_none_is_left_over(translated):
    assert [text for text in texts() if not translated.get(text)] == []
    assert set(translated) == set(texts())


def test_only_names_stay_in_english(translated):
    worded = [text for text in translated if re.search("[A-Za-z]", words(text))]
    assert [
        text for text in worded if not re.search(HAN, translated[text]) and text not in NAMES
    ] == []


@pytest.mark.parametrize(
    "kept",
    [
        placeholders,
        lambda text: set(re.findall("--[a-z-]+", text)),
        lambda text: re.findall("&([A-Z])", text),
        lambda text: text.endswith("…"),
    ],
    ids=["placeholders", "options", "mnemonics", "ellipses"],
)
def test_a_translation_keeps(translated, kept):
    assert [text for text, chinese in translated.items() if kept(text) != kept(chinese)] == []


def test_chinese_has_no_plurals_and_its_own_punctuation(translated):
    foreign = re.compile(rf"\{{[^}}]*\||{HAN}[,.:;?!]")
    assert [chinese for chinese in translated.values() if foreign.search(chinese)] == []


def test_a_term_is_always_put_the_same_way(language, translated):
    for term, said in TERMS.items():
        uses = [one for text, one in translated.items() if term in words(text).lower()]
        assert uses and [one for one in uses if said[language] not in one] == [], said[language]


def test_each_keeps_to_its_own_characters_and_words(language, translated):
    whole = "\n".join(translated.values())
    used = set(re.findall(HAN, whole))
    assert [one for one in used if not one.encode(SCRIPTS[language], "ignore")] == []
    assert [word for word in FOREIGN[language].split() if word in whole] == []


def test_a_cell_can_be_taken_out_of_a_note_that_was_saved_in_translation(translated):
    note = translated["“{text}” on line {line}"].format(text="Zoe", line=23)
    assert "Zoe" not in without_quotes(note) and "23" in without_quotes(note)


def test_the_usage_names_every_language():
    assert f"--language {'|'.join(LANGUAGES)}]" in USAGE


def test_the_compiled_file_is_up_to_date(language, translated):
    compiled = QTranslator()
    assert compiled.load(str(FILES[language].with_suffix(".qm")))
    assert {text: compiled.translate("FitScope", text) for text in translated} == translated


def test_every_template_is_a_literal_except_for_the_lessons_and_curves():
    computed = {
        path.relative_to(FOLDER.parent).as_posix()
        for path in sources()
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in MARKERS
        and not isinstance(node.args[0], ast.Constant)
    }
    assert computed == {"engine/text.py", "engine/models/curves.py", "engine/session/lessons.py"}
