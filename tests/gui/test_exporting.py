import json

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.export import FORMATS
from engine.session import edits
from gui.dialogs.export import ExportDialog


def opened(user, key=None):
    user.press("Ctrl+E")
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, ExportDialog)
    if key:
        select(user, dialog, key)
    return dialog


def select(user, dialog, key):
    formats = dialog.formats
    user.click(formats.viewport(), formats.visualItemRect(formats.entries[key]).center())


def save(user, dialog, path):
    user.answer_file_dialog(path)
    QTest.keyClick(dialog.formats, Qt.Key.Key_Return)
    user.settle()


def test_a_typed_suffix_chooses_the_format_and_is_remembered(user, tmp_path):
    user.press("Right", times=5)
    save(user, opened(user), tmp_path / "model.npz")
    arrays, x = np.load(tmp_path / "model.npz"), user.snapshot.dataset.x
    edits = np.tanh(x @ arrays["W1"].T + arrays["b1"]) @ arrays["W2"].T + arrays["b2"]
    assert np.allclose(edits, user.snapshot.model.predict(x))
    assert "model.npz" in user.message and str(tmp_path) in user.message
    assert opened(user).formats.key == "npz"


def test_a_suffix_that_two_formats_share_keeps_the_chosen_one(user, tmp_path):
    dialog = opened(user, "torch")
    assert "Two files" in dialog._description.text()
    save(user, dialog, tmp_path / "homework.py")
    assert "homework.weights.npz" in user.message and (tmp_path / "homework.weights.npz").exists()
    assert "import torch" in (tmp_path / "homework.py").read_text("utf-8")
    save(user, opened(user, "json"), tmp_path / "bare")
    assert json.loads((tmp_path / "bare.json").read_text("utf-8"))["layers"]


def test_every_format_has_a_preview_and_text_can_be_copied(user):
    user.press("Right")
    dialog = opened(user)
    for key, kind in FORMATS.items():
        select(user, dialog, key)
        assert dialog.preview.toPlainText()
        assert dialog.copy.isEnabled() == (kind.is_text and not kind.companion)


def test_a_large_model_is_cut_short_in_the_preview_or_refused_with_a_reason(user):
    user.controller.do(edits.add_layer)
    for layer in range(2):
        user.controller.do(edits.resize_layer, layer, 400)
    dialog = opened(user, "json")
    user.click(dialog.copy)
    whole = QApplication.clipboard().text()
    assert len(json.loads(whole)["layers"][1]["weights"]) == 400
    assert len(dialog.preview.toPlainText()) < len(whole) / 10
    select(user, dialog, "tex")
    assert dialog.error_label.isVisible() and not dialog.save.isEnabled()
    select(user, dialog, "npz")
    assert not dialog.error_label.isVisible() and dialog.save.isEnabled()


@pytest.mark.parametrize("name", ["data.csv", "work.fitscope"])
def test_the_data_and_the_project_are_not_overwritten(start, csv_file, tmp_path, name):
    user = start(csv_file(x=range(20), y=[i * i for i in range(20)]))
    user.until(lambda: user.snapshot.source.table.path)
    user.answer_file_dialog(tmp_path / "work.fitscope")
    user.press("Ctrl+S")
    user.until(lambda: user.snapshot.location.path)
    before, dialog = (tmp_path / name).read_bytes(), opened(user)
    save(user, dialog, tmp_path / name)
    if name == "data.csv":
        assert "overwritten" in dialog.error_label.text() and dialog.isEnabled()
    else:
        assert (tmp_path / "work.fitscope.json").exists()
    assert (tmp_path / name).read_bytes() == before


def test_a_gif_replays_the_run_and_leaves_it_alone(user, tmp_path):
    user.press("Shift+Right", times=3)
    before, path = user.snapshot, tmp_path / "run.gif"
    save(user, opened(user), path)
    user.until(lambda: "run.gif" in user.message)
    with Image.open(path) as film:
        frames = [np.array(one.convert("RGB")) for one in ImageSequence.Iterator(film)]
    assert len(frames) > 10 and (frames[0] != frames[-1]).any(axis=2).mean() > 0.005
    assert frames[0][0, 0].tolist() == [255, 255, 255]
    assert user.snapshot.state is before.state and user.snapshot.revision == before.revision


def test_closing_cancels_a_gif_and_an_untrained_model_has_none(user, tmp_path):
    dialog = opened(user, "gif")
    assert "no training" in dialog.error_label.text() and not dialog.save.isEnabled()
    user.click(dialog.dismiss)
    user.train(300)
    dialog = opened(user, "gif")
    save(user, dialog, tmp_path / "run.gif")
    user.until(lambda: dialog.gif_preview.progress.value() > 0)
    user.click(dialog.dismiss)
    assert not (tmp_path / "run.gif").exists()


def test_the_window_can_close_while_a_gif_is_made(user):
    user.train(300)
    dialog = opened(user, "gif")
    user.until(lambda: dialog.gif_preview.progress.value() > 0)
    assert not dialog.gif_preview.content  # the fixture then finds no thread left behind


def test_a_formats_options_are_offered_shared_and_remembered(user, tmp_path):
    dialog = opened(user, "json")
    assert set(FORMATS) < set(dialog.formats.entries) and not dialog.options.isVisible()
    select(user, dialog, "c")
    prefix = dialog.options.controls["prefix"]
    assert not dialog.options.controls["bounds"].isVisible()
    QTest.keyClicks(prefix, "9 x")
    user.settle()
    assert dialog.error_label.isVisible() and not dialog.save.isEnabled()
    prefix.selectAll()
    QTest.keyClicks(prefix, "ntc")
    user.choose(dialog.options.controls["precision"], "Single")
    assert "ntc_predict(const float" in dialog.preview.toPlainText()
    save(user, dialog, tmp_path / "model.c")
    assert "ntc_predict(const float" in (tmp_path / "model.c").read_text("utf-8-sig")
    dialog = opened(user, "h")
    user.click(dialog.copy)
    assert "ntc_predict(const float" in QApplication.clipboard().text()
