from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from engine.session.session import Session
from gui import theme
from gui.dialogs.gif import GifRecorder, frame_updates, record_gif
from gui.dialogs.pictures import PICTURE_MARGIN
from gui.plotting.items import rgb

SVG = "{http://www.w3.org/2000/svg}"


def save(user, menu, entry, path):
    user.answer_file_dialog(path)
    user.pick(menu, entry)
    return path


def in_accent(pixels):
    return np.abs(pixels[..., :3] - rgb(theme.colors.accent)).max(axis=2) < 40


def drawn(path, size):
    image = QImage(*size, QImage.Format.Format_RGBA8888)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    return np.array(image.constBits()).reshape(size[1], size[0], 4)


def test_a_view_is_copied_and_saved_at_twice_its_size(user, tmp_path):
    view_tabs = user.workspace.top
    user.pick(view_tabs.camera.menu(), "Copy")
    copied = QApplication.clipboard().image()
    assert copied.width() == 2 * (view_tabs.view.content.width() + 2 * PICTURE_MARGIN)
    path = save(user, view_tabs.camera.menu(), "Save as PNG", tmp_path / "fit")
    with Image.open(path.with_suffix(".png")) as picture:
        assert picture.size == copied.size().toTuple()
        assert in_accent(np.array(picture)).any(axis=0).mean() > 0.8


@pytest.mark.parametrize("dated", [False, True])
def test_an_svg_is_made_of_vectors_and_looks_like_the_png(start, csv_file, tmp_path, dated):
    x = [f"2024-03-01 10:00:{i:02}" if dated else 1.7e9 + 1.5 * i for i in range(40)]
    user = start(csv_file(**{"<b>&温度": x, "y": [1e9 + (i / 9) ** 2 for i in range(40)]}))
    user.until(lambda: user.snapshot.source.table.path)
    user.train(200)
    menu = user.workspace.top.camera.menu()
    path = save(user, menu, "Save as PNG", tmp_path / "typed.svg")
    root = ElementTree.parse(path).getroot()
    words = "".join(root.itertext())
    assert "<b>&" in words and "Training" in words and not list(root.iter(SVG + "image"))
    with Image.open(save(user, menu, "Save as PNG", tmp_path / "fit.png")) as picture:
        expected, found = in_accent(np.array(picture)), in_accent(drawn(path, picture.size))
    assert (expected & found).sum() > 0.6 * expected.sum() > 1000


def test_the_file_menu_pictures_the_loss_and_the_network(user, tmp_path):
    _, loss, network = (one.menu() for one in user.window.menus.pictures.actions())
    assert "by update" in save(user, loss, "Save as SVG", tmp_path / "a.svg").read_text("utf-8")
    assert "tanh" in save(user, network, "Save as SVG", tmp_path / "b.svg").read_text("utf-8")


def test_a_picture_that_cannot_be_written_says_so(user, tmp_path):
    (tmp_path / "fit.png").symlink_to(tmp_path / "gone" / "fit.png")
    save(user, user.workspace.top.camera.menu(), "Save as PNG", tmp_path / "fit.png")
    assert "Cannot write" in user.message


def test_the_last_frame_counts_the_epochs_that_were_done(user):
    user.press("Shift+Right", times=2)
    works, counters = [], []
    user.controller.ask(Session.present_work, works.append)
    user.settle()
    recorder = GifRecorder(Session(works[0]), frames=2)
    recorder.frame_captured.connect(lambda: counters.append(recorder.views.counter.text))
    user.qtbot.waitSignal(recorder.finished, timeout=30_000).wait()
    assert counters == ["Epoch 0 · update 0", "Epoch 2 · update 12"]


def test_a_script_can_record_a_run_from_its_start_to_its_end(user):
    user.train(500)
    shown, works = frame_updates(user.snapshot, 40), []
    assert shown == sorted(set(shown)) and len(shown) > 30
    assert (shown[0], shown[-1]) == (0, user.snapshot.state.update)
    user.controller.ask(Session.project, works.append)
    user.settle()
    assert record_gif(Session(works[0]), frames=4).startswith(b"GIF89a")
