import errno
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from engine.session import data_edits
from engine.session.session import Session
from gui import theme
from gui.dialogs.gif import GifRecorder, frame_updates, record_gif
from gui.dialogs.pictures import PICTURE_MARGIN
from gui.plotting.items import rgb
from gui.plotting.legend import HiddenSeries
from gui.views import VIEWS
from tests.engine.formulas.fitting import FOLDER
from tests.gui.test_fit import choose_theme

SVG = "{http://www.w3.org/2000/svg}"


def open_dialog(user, menu=None):
    user.pick(menu or user.workspace.top.camera.menu(), "Save as a figure")
    return QApplication.activeModalWidget()


def save(user, dialog, path):
    user.answer_file_dialog(path)
    user.click(dialog.save)
    return path


def words(path):
    return [text.strip() for text in ElementTree.parse(path).getroot().itertext() if text.strip()]


def in_color(pixels, color):
    return np.abs(pixels[..., :3] - rgb(color)).max(axis=2) < 40


def drawn(path, size):
    image = QImage(*size, QImage.Format.Format_RGBA8888)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    return np.array(image.constBits()).reshape(size[1], size[0], 4)


@pytest.fixture
def doses(start, csv_file):
    dose = np.tile(np.logspace(-1, 4, 11), 12)
    treated = np.arange(len(dose)) % 2
    noise = np.random.default_rng(0).normal(0, 2, len(dose))
    response = 100 * dose / (dose + np.where(treated, 300, 30)) + noise
    group, sd = np.where(treated, "treated", "control"), np.full(len(dose), 2)
    user = start(csv_file(group=group, dose=dose, sd=sd, response=response))
    user.controller.do(data_edits.change_data, sigma=2, log=(1,))
    user.settle()
    user.train(300)
    return user


def test_a_view_is_copied_in_one_click_at_twice_its_size(user):
    view_tabs = user.workspace.top
    user.pick(view_tabs.camera.menu(), "Copy")
    copied = QApplication.clipboard().image()
    assert copied.width() == 2 * (view_tabs.view.content.width() + 2 * PICTURE_MARGIN)


def test_a_figure_has_the_size_the_labels_and_the_range_that_were_typed(doses, tmp_path):
    user, plot = doses, doses.view("fit").current.plot
    before = plot.view_box.viewRange()
    dialog = open_dialog(user)
    across, up = dialog.axes
    assert (across.label.text(), across.log.isChecked()) == ("dose", True)
    for entry, text in {
        dialog.across: "90",
        dialog.down: "60",
        dialog.type_size: "7",
        across.label: "Dose <b>& (nM)",
        across.high: "1e5",
        up.high: "160",
    }.items():
        user.type(entry, text)
    assert dialog.isVisible() and "2,126 × 1,417" in dialog.remark.text()
    curve = user.workspace.top.view.current.lines[0].points[:, 0]
    assert plot.x_axis.data_transform.to_data(curve.max()) == pytest.approx(1e5)
    path = save(user, dialog, tmp_path / "typed.svg")
    root, written = ElementTree.parse(path).getroot(), set(words(path))
    assert (root.get("width"), root.get("height")) == ("90mm", "60mm")
    assert {"Dose <b>& (nM)", "control", "treated", "90% interval", "100,000", "160"} <= written
    assert "Batch" not in written and not list(root.iter(SVG + "image"))
    assert np.allclose(plot.view_box.viewRange(), before)

    with Image.open(save(user, open_dialog(user), tmp_path / "a.png")) as picture:
        assert picture.size == (2126, 1417)  # the size is remembered
        assert picture.info["dpi"] == pytest.approx((600, 600), abs=0.1)
    content = save(user, open_dialog(user), tmp_path / "a.pdf").read_bytes()
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", content)
    assert np.array(box.groups(), float) * 25.4 / 72 == pytest.approx((90, 60), abs=0.2)
    assert b"/Subtype /Image" not in content


def test_a_dose_response_figure_has_its_groups_error_bars_and_bands(start, tmp_path):
    user = start(FOLDER / "dose-response.csv")
    user.controller.do(data_edits.weigh_rows, sigma=3)
    user.click(user.workspace.model.to_formula)
    user.click(user.workspace.model.formula.gallery.tiles["dose-response"])
    view = user.view("fit").current
    assert len(view.points.bars[0].points) == 2 * 66
    path = save(user, open_dialog(user), tmp_path / "doses.svg")
    named = {"control", "treated", "90% interval", "95% confidence", "dose_nM", "response"}
    assert named | {"0.1", "1", "10", "100", "1,000", "10,000"} <= set(words(path))
    shapes = ElementTree.parse(path).getroot().iter(SVG + "circle")
    assert len(list(shapes)) == 66


def test_a_figure_is_the_same_in_either_theme_and_has_no_batch_rings(user):
    def figure():
        dialog = open_dialog(user)
        image = replace(dialog.page(), dpi=150).image()
        dialog.reject()
        user.settle()
        return np.array(image.constBits()).astype(int)

    user.press("Right")
    hidden = HiddenSeries.of(user.controller)
    light = figure()
    hidden.choose({"fit/batch"})
    assert np.array_equal(light, figure())
    hidden.choose({"fit/held-out"})
    assert not np.array_equal(light, figure())
    hidden.choose(())
    choose_theme(user, "Dark")
    assert theme.colors is theme.DARK and (light[:4] == 255).all()
    assert np.abs(light - figure()).max() < 80  # two blues of the light theme are one in the dark


def test_a_range_that_cannot_be_drawn_is_refused_with_the_reason(doses):
    across, up = open_dialog(doses).axes
    doses.type(across.low, "0")
    doses.type(up.high, "-500")
    assert "above zero" in across.low.refusal and "above its start" in up.high.refusal
    doses.click(across.log, QPoint(6, across.log.height() // 2))
    assert across.axis.data_transform.scale == "number" and float(across.low.text()) < 0


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize("whole", [False, True])
def test_an_svg_is_made_of_vectors_and_looks_like_the_png(start, csv_file, tmp_path, dated, whole):
    x = [f"2024-03-01 10:00:{i:02}" if dated else 1.7e9 + 1.5 * i for i in range(40)]
    user = start(csv_file(**{"<b>&温度": x, "y": [1e9 + (i / 9) ** 2 for i in range(40)]}))
    user.until(lambda: user.snapshot.source.table.path)
    user.train(200)

    def saved(name):
        dialog = open_dialog(user)
        user.type(dialog.dpi, "192")
        if whole:
            user.choose(dialog.source, "The whole view, as on the screen")
        return save(user, dialog, tmp_path / name)

    path = saved("typed.svg")
    assert "<b>&" in "".join(words(path)) and "Training" in words(path)
    assert not list(ElementTree.parse(path).getroot().iter(SVG + "image"))
    with Image.open(saved("fit.png")) as picture:
        both = np.array(picture), drawn(path, picture.size)
    expected, found = (in_color(one, theme.colors.accent) for one in both)
    assert (expected & found).sum() > 0.6 * expected.sum() > 1000


def test_every_plot_of_every_view_gives_a_figure(user, csv_file):
    a, b, c = np.random.default_rng(0).normal(size=(3, 80))
    offered = set()
    for y in (None, a + b, np.where(a > b, "p", "q")):
        if y is not None:
            user.open(csv_file(f"{len(offered)}.csv", a=a, b=b, c=c, y=y))
        for key in VIEWS if y is None else ("fit", "errors"):
            user.view(key)
            tabs = user.workspace.bottom if VIEWS[key].below else user.workspace.top
            dialog = open_dialog(user, tabs.camera.menu())
            for name in map(dialog.source.itemText, range(dialog.source.count())):
                user.choose(dialog.source, name)
                offered.add(name)
                image = replace(dialog.page(), dpi=50).image()
                assert np.ptp(np.array(image.constBits())) > 60, name
            dialog.reject()
    assert {"Slices", "ROC curve", "Confusion matrix", "The loss as contours"} <= offered


def test_the_file_menu_pictures_the_loss_and_the_network(user, tmp_path):
    _, loss, network = (one.menu() for one in user.window.menus.pictures.actions())
    for menu, word in (loss, "by update"), (network, "tanh"):
        path = save(user, open_dialog(user, menu), tmp_path / f"{word}.svg")
        assert word in path.read_text("utf-8")


def test_a_picture_that_cannot_be_written_says_so(user, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    dialog = open_dialog(user)
    save(user, dialog, tmp_path / "fit.png")
    assert "Cannot write" in dialog.error_label.text()


def test_the_last_frame_counts_the_epochs_that_were_done(user):
    user.press("Shift+Right", times=2)
    works, counters = [], []
    user.controller.ask(Session.project, works.append)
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
