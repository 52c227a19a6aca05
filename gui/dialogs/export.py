"""The export dialog: choose a format, see what it holds, and copy or save it."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from engine.export import FORMATS, Format, FormatOption, export, preview
from engine.models.fitted import FittedModel
from engine.session.session import Session
from engine.storage.outputs import write_output
from engine.text import Message, UserError, tr
from gui import preferences, theme
from gui.controller import SessionController
from gui.dialogs.base import Dialog, code_font, file_stem, model_caption
from gui.dialogs.file_dialogs import ask_to_save
from gui.dialogs.gif import GifPreview
from gui.widgets.controls import CheckBox, ComboBox, button, describe, tooltip
from gui.widgets.layout import card, column, frame, label, row, stacked

MAX_LINES, MAX_LINE_LENGTH = 400, 300  # of a preview

GIF = "gif"
KINDS = FORMATS | {
    GIF: Format(
        Message("Animated GIF"),
        Message("The fit and the loss through this training run, for a slide or a web page."),
        ".gif",
        writer="",  # it is drawn by the window's own views
        is_text=False,
    )
}
GROUPS = {
    Message("Parameters"): ("json", "npz", "csv"),
    Message("To use elsewhere"): ("py", "c", "h", "onnx", "xlsx"),
    Message("To hand in or show"): ("html", "txt", "tex", "torch", "history", GIF),
}
Options = dict[str, str | bool]
FILE_WORDS = {"csv": "weights", "history": "losses", "html": "report", GIF: "run"}


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, controller: SessionController) -> None:
        super().__init__(parent, controller, tr("Export"), QSize(920, 580))
        self._result: Callable[[], FittedModel] | None = None  # a job
        self._gif_path: Path | None = None  # where the GIF is to go, once it is made
        self._asked = 0  # counts the previews, of which only the last is shown
        self.formats, self.options = _FormatList(), _OptionsBar()
        self._name, self._description = label(role="title"), label(role="muted", wrap=True)
        self.preview = describe(QPlainTextEdit(readOnly=True), tr("Preview"))
        self.preview.setFont(code_font())
        self.preview.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.gif_preview = GifPreview(controller)
        self.gif_preview.failed.connect(self._on_error)
        self.gif_preview.ready.connect(self._save_gif)
        self._pages = stacked(self.preview, self.gif_preview)
        self.copy = button(tr("Copy"), tr("Put the whole text on the clipboard"), self._copy)
        self.save = button(tr("Save…"), tr("Write it to a file (Enter)"), self._save, "primary")
        self.remark = label(model_caption(controller.snapshot), "muted", wrap=True)
        about = column(self._name, self._description, gap=2)
        shown = card(about, self.options, self.error_label, self._pages)
        footer = self.footer(self.remark, self.copy, self.save)
        self.setLayout(column(row(self.formats, shown, gap=12), footer, gap=12, margin=16))
        self.formats.display(preferences.get("format", "json"))
        self.formats.currentRowChanged.connect(self._show_page)
        self.options.changed.connect(self._show_page)
        self.formats.itemDoubleClicked.connect(self.save.click)
        self.formats.setFocus()
        stops = (self.formats, *self.options.controls.values(), self.preview)
        for one, following in pairwise(stops):
            QWidget.setTabOrder(one, following)
        self._show_page()
        controller.ask(Session.exporter, self._begin)

    def _begin(self, job: Callable[[], FittedModel]) -> None:
        self._result = cache(job)
        self._show_page()

    def _show_page(self) -> None:
        key, result = self.formats.key, self._result
        self._name.setText(str(KINDS[key].name))
        self._description.setText(str(KINDS[key].description))
        self.options.display(key)
        self._gif_path, self._asked = None, self._asked + 1
        self.show_error(None)
        self.preview.clear()
        self.preview.setPlaceholderText(tr("Working it out…"))
        self._pages.setCurrentWidget(self.gif_preview if key == GIF else self.preview)
        self.copy.setText(tr("Copy"))
        self.copy.setEnabled(False)
        self.save.setEnabled(result is not None)
        if result and key != GIF:
            job = partial(_preview, self._asked, result, key, self.options.of(key))
            self.controller.background.run(id(self), job, self._show, self.show_error)

    def _show(self, answer: tuple[int, str | UserError]) -> None:
        key, (asked, text) = self.formats.key, answer
        if asked != self._asked:
            return
        wrap = QPlainTextEdit.LineWrapMode
        self.preview.setLineWrapMode(wrap.NoWrap if KINDS[key].is_text else wrap.WidgetWidth)
        if isinstance(text, UserError):
            self._on_error(text)
        else:
            self.preview.setPlainText(_shortened(text))
            self.copy.setEnabled(KINDS[key].is_text and not KINDS[key].companion)

    def _on_error(self, error: BaseException) -> None:
        self.show_error(error)
        self.preview.setPlaceholderText("")
        self._pages.setCurrentWidget(self.preview)
        self.save.setEnabled(False)

    def _copy(self) -> None:
        key, result = self.formats.key, self._result
        if result:
            options = self._remember(key)
            self.controller.background.run(
                id(self),
                lambda: KINDS[key].render(result(), **options),
                self._put_on_clipboard,
                self.show_error,
            )

    def _remember(self, key: str) -> Options:
        preferences.put("format", key)
        for name, value in (options := self.options.of(key)).items():
            preferences.put(f"export/{name}", value)
        return options

    def _put_on_clipboard(self, content: bytes) -> None:
        QApplication.clipboard().setText(content.decode("utf-8-sig"))
        self.copy.setText(tr("Copied"))

    def _save(self) -> None:
        key, result = self.formats.key, self._result
        stem = file_stem(self.controller.snapshot)
        name = f"{stem}_{FILE_WORDS.get(key, 'model')}{KINDS[key].suffix}"
        name = "train.py" if key == "torch" else name  # as its own instructions call it
        path = ask_to_save(
            self, tr("Export"), name, KINDS[key].name, [one.suffix for one in KINDS.values()]
        )
        if path is None or result is None:
            return
        key = next((k for k in (key, *KINDS) if KINDS[k].suffix == path.suffix.lower()), key)
        options = self._remember(key)
        self.formats.display(key)
        if key == GIF:
            self._gif_path = path
            self._save_gif()
        else:
            self.write(path, lambda: export(result(), path, key, **options))

    def _save_gif(self) -> None:
        path, content = self._gif_path, self.gif_preview.content
        if path and content:
            self.write(path, partial(write_output, path, content))
        elif path:
            self._description.setText(tr("{name} is saved once the replay ends.", name=path.name))


class _OptionsBar(QWidget):
    """Formats that share an option, as a C source and its header must, share its control."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._values: Options = {}
        self.controls: dict[str, QWidget] = {}
        self._parts: dict[str, QWidget] = {}  # each control with its label
        every = {name: one for kind in KINDS.values() for name, one in kind.options.items()}
        for name, option in every.items():
            value = preferences.get(f"export/{name}", option.default)
            self._values[name] = value if value in (option.choices or [value]) else option.default
            self.controls[name] = control = self._control(name, option)
            caption = [] if isinstance(control, CheckBox) else [label(option.name, "muted")]
            self._parts[name] = frame(row(*caption, control))
        self.setLayout(row(*self._parts.values(), None, gap=2 * theme.GAP))

    def of(self, key: str) -> Options:
        return {name: self._values[name] for name in KINDS[key].options}

    def display(self, key: str) -> None:
        for name, part in self._parts.items():
            part.setVisible(name in KINDS[key].options)
        self.setVisible(bool(KINDS[key].options))

    def _control(self, name: str, option: FormatOption) -> QWidget:
        words, value = (str(option.name), str(option.description)), self._values[name]
        if isinstance(value, str) and not option.choices:
            entry = describe(QLineEdit(value), *words)
            entry.setFixedWidth(theme.px(140))
            entry.textEdited.connect(partial(self._change, name))
            return entry
        control: Any = (
            ComboBox(*words, option.choices.items()) if option.choices else CheckBox(*words)
        )
        control.display(value)
        control.chosen.connect(partial(self._change, name))
        return control

    def _change(self, name: str, value: str | bool) -> None:
        self._values[name] = value
        self.changed.emit()


class _FormatList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Formats"))
        self.setFixedWidth(theme.px(250))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entries: dict[str, QListWidgetItem] = {}
        for purpose, keys in GROUPS.items():
            title = self._add(str(purpose).upper(), 34)
            title.setFlags(Qt.ItemFlag.NoItemFlags)
            title.setFont(theme.font(11, bold=True))
            title.setForeground(theme.with_alpha(theme.colors.muted, 1))
            for key in keys:
                kind = KINDS[key]
                self.entries[key] = self._add(f"  {kind.name}  ({kind.suffix})", 26)
                self.entries[key].setToolTip(tooltip(kind.description))

    @property
    def key(self) -> str:
        return next(key for key, item in self.entries.items() if item is self.currentItem())

    def display(self, key: str) -> None:
        self.setCurrentItem(self.entries.get(key, self.entries["json"]))

    def _add(self, text: str, height: int) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        item.setSizeHint(QSize(0, theme.px(height)))
        return item


def _preview(
    asked: int, result: Callable[[], FittedModel], key: str, options: Options
) -> tuple[int, str | UserError]:
    try:
        return asked, preview(result(), key, **options)
    except UserError as error:
        return asked, error


def _shortened(text: str) -> str:
    lines = text[: MAX_LINES * MAX_LINE_LENGTH].split("\n")[:MAX_LINES]
    shown = [
        line if len(line) < MAX_LINE_LENGTH else line[:MAX_LINE_LENGTH] + " …" for line in lines
    ]
    if len("\n".join(lines)) < len(text):
        shown += ["", tr("The preview ends here. Copy and Save give all of it.")]
    return "\n".join(shown)
