"""Every text can be gathered, is translated, and is compiled."""

import ast
import re
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator

from resources import FOLDER
from resources.translate import MARKERS, sources, texts, translations

FILE = FOLDER / "translations" / "zh_CN.ts"
CHINESE = translations(FILE)
HAN = "[\u4e00-\u9fff]"
NAMES = {
    *(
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
    *("Sigmoid", "ReLU", "Leaky ReLU", "tanh", "GELU", "Softplus"),
    *("Xavier", "He", "RMSProp", "Adam", "AdamW", "Levenberg-Marquardt"),
}


def placeholders(template):
    """Each value's name and format. A plural counts as the number in it."""
    fields = Formatter().parse(template)
    return {(name, "," if "|" in spec else spec) for _, name, spec, _ in fields if name}


def words(template):
    return "".join(literal for literal, *_ in Formatter().parse(template))


def test_every_text_is_translated_and_none_is_left_over():
    assert [text for text in texts() if not CHINESE.get(text)] == []
    assert set(CHINESE) == set(texts())


def test_only_names_stay_in_english():
    worded = [text for text in CHINESE if re.search("[A-Za-z]", words(text))]
    assert [
        text for text in worded if not re.search(HAN, CHINESE[text]) and text not in NAMES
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
def test_a_translation_keeps(kept):
    assert [text for text, chinese in CHINESE.items() if kept(text) != kept(chinese)] == []


def test_chinese_has_no_plurals_and_its_own_punctuation():
    foreign = re.compile(rf"\{{[^}}]*\||{HAN}[,.:;?!]")
    assert [chinese for chinese in CHINESE.values() if foreign.search(chinese)] == []


def test_the_compiled_file_is_up_to_date():
    compiled = QTranslator()
    assert compiled.load(str(FILE.with_suffix(".qm")))
    assert {text: compiled.translate("FitScope", text) for text in CHINESE} == CHINESE


def test_every_template_is_a_literal_except_for_the_lessons_and_curves():
    computed = {
        path.relative_to(FOLDER.parent).as_posix()
        for path in sources()
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in MARKERS
        and not isinstance(node.args[0], ast.Constant)
    }
    assert computed == {"engine/text.py", "engine/models/curves.py", "gui/panels/lesson.py"}
