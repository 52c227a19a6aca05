"""The training card: the loss, the optimiser and their settings. All can change in mid-run."""

from typing import Any

from msgspec.structs import replace

from engine.models.initializers import INITIALIZATIONS
from engine.models.network import Network, hidden_layers
from engine.session import edits, formula_edits
from engine.session.session import Session
from engine.session.snapshot import Snapshot
from engine.settings import TrainingSettings
from engine.text import Message, tr
from engine.training.defaults import formula_rate
from engine.training.losses import LOSSES
from engine.training.optimizers import OPTIMIZERS
from gui.controller import SessionController
from gui.widgets.controls import CheckBox, ComboBox, LineEdit, NumberEdit, Slider, bind, tooltip
from gui.widgets.layout import Collapsible, FormLayout, card, column, heading, label, row
from gui.widgets.snapshot_widget import SnapshotWidget

RATES = [float(f"{digit}e{power}") for power in range(-5, 1) for digit in (1, 2, 5)]
USUAL = TrainingSettings()
TAUGHT = "l2", "l1", "dropout", "initialization"  # not folded away while a lesson uses them


class TrainingPanel(SnapshotWidget):
    def __init__(self, controller: SessionController) -> None:
        super().__init__(controller)
        basic, more = _basic_controls(), _further_controls()
        self.controls: dict[str, Any] = basic | more  # keyed by their fields of Training
        rate = basic["learning_rate"]
        self.rate_slider = Slider(rate.accessibleName(), "", RATES)
        self.rate_slider.setToolTip(rate.toolTip())
        self.rate_slider.setTracking(False)
        self.rate_slider.sliderMoved.connect(lambda index: rate.display(RATES[index]))
        bind(self.rate_slider, controller, edits.change_training, "learning_rate")
        rate.setFixedWidth(rate.sizeHint().width() - 8)
        self._loss, self._form = FormLayout(basic.pop("loss"), basic.pop("formula")), FormLayout()
        for control in basic.values():
            self._form.add(control, row(self.rate_slider, rate) if control is rate else None)
        self.method = label(role="small", wrap=True)  # a form would not give it the height it needs
        hint = tr("Decay, regularisation, stopping and the start")
        self._further, self._further_form = more, FormLayout(*more.values())
        self.more = Collapsible(tr("More"), hint, self._further_form)
        self.more.handle.toggled.connect(self._fold)
        settings = column(self._loss, self.method, self._form, gap=6)
        self.setLayout(column(card(heading(tr("Training")), settings, self.more)))
        for name, control in self.controls.items():
            edit = _choose_optimizer if name == "optimizer" else edits.change_training
            bind(control, controller, edit, name)

    def cache_key(self, snapshot: Snapshot) -> object:
        if snapshot.search is not None:  # each best so far has other settings, and none is used
            return snapshot.edits
        return (
            snapshot.state.training,
            snapshot.dataset,
            _method(snapshot),
            _has_neurons(snapshot),
            snapshot.lesson is None,
            self.controller.refusals,
        )

    def prepare(self, snapshot: Snapshot) -> None:
        training, controls = snapshot.state.training, self.controls
        task = snapshot.dataset.encoding.task
        controls["loss"].set_options(
            (key, loss.name) for key, loss in LOSSES.items() if loss.task == task
        )
        for name, control in controls.items():
            control.display(getattr(training, name))
        self.rate_slider.display(training.learning_rate)
        optimizer = OPTIMIZERS[training.optimizer]
        what = tr("The number that training lowers: how wrong the function is on average")
        controls["loss"].setToolTip(tooltip(f"{what}\n{LOSSES[training.loss].formula}"))
        how = tr("How a gradient becomes a step")
        controls["optimizer"].setToolTip(tooltip(f"{how}\n{optimizer.formula}"))
        self._loss.setRowVisible(controls["formula"], training.loss == "custom")
        is_network = isinstance(snapshot.model.function, Network)
        self._form.setRowVisible(controls["bayesian"], optimizer.second_order and is_network)
        controls["l2"].setEnabled(is_network)
        controls["initialization"].setEnabled(is_network)
        controls["l1"].setEnabled(is_network and not optimizer.second_order)
        controls["dropout"].setEnabled(_has_neurons(snapshot) and not optimizer.second_order)
        for name in ("learning_rate", "batch_size", "schedule"):
            controls[name].setEnabled(not optimizer.second_order)
        self.rate_slider.setEnabled(not optimizer.second_order)
        controls["stop_at_rmse"].setEnabled(task == "regression")
        self.setEnabled(snapshot.has_data)
        self.method.setText(_method(snapshot))
        self.method.setVisible(bool(self.method.text()))
        self._fold()

    def _fold(self) -> None:
        training, opened = self.snapshot.state.training, self.more.handle.isChecked()
        taught = TAUGHT if self.snapshot.lesson else ()
        kept = [name for name in taught if getattr(training, name) != getattr(USUAL, name)]
        for name, control in self._further.items():
            self._further_form.setRowVisible(control, opened or name in kept)
        self.more.body.setVisible(opened or bool(kept))


def _choose_optimizer(session: Session, optimizer: str) -> None:
    """A formula is not scaled, so one optimiser's rate is of no use to another."""
    state, name = session.run.state, Message("Change the training")
    if isinstance(state.function, Network) or optimizer == state.training.optimizer:
        edits.change_training(session, optimizer=optimizer)
        return
    with session.transaction(name, asked=["optimizer"]):
        rate = formula_rate(session.dataset, replace(state.training, optimizer=optimizer))
        formula_edits.follow_training(
            session, {"optimizer": optimizer, "learning_rate": rate}, name
        )


def _has_neurons(snapshot: Snapshot) -> bool:
    return bool(hidden_layers(snapshot.model.function))


def _method(snapshot: Snapshot) -> str:
    """What stands between the loss, which auto fit honours, and the settings that it does not."""
    if snapshot.search is not None:
        return tr("Auto fit keeps this loss, but uses none of the settings below.")
    if not snapshot.automatic:
        return ""
    return tr(
        "How auto fit found the weights: {method}. The settings below are for training on.",
        method=snapshot.start.method,
    )


def _basic_controls() -> dict[str, Any]:
    return {
        "loss": ComboBox(tr("Loss"), ""),
        "formula": LineEdit(
            tr("Formula"), tr("The error of one row, in terms of label and prediction")
        ),
        "optimizer": ComboBox(
            tr("Optimiser"), "", ((k, one.name) for k, one in OPTIMIZERS.items())
        ),
        "bayesian": CheckBox(
            tr("Bayesian regularisation"),
            tr("Infer from the data how strongly to keep the weights small"),
        ),
        "learning_rate": NumberEdit(
            tr("Rate"),
            tr("The learning rate α sizes each step. Too small crawls; too large overshoots."),
        ),
        "batch_size": NumberEdit(
            tr("Batch size"),
            tr("How many rows each update looks at. Type 0 for all of them."),
            whole=True,
            zero=tr("all rows"),
        ),
    }


def _further_controls() -> dict[str, Any]:
    return {
        "schedule": ComboBox(
            tr("Rate decay"),
            tr("A rate that falls over the epochs lets the weights settle"),
            [("constant", tr("None")), ("cosine", tr("Cosine"))],
        ),
        "l2": NumberEdit(
            "L2", tr("Pulls the weights towards zero, against overfitting. Try 0.001.")
        ),
        "l1": NumberEdit(
            "L1", tr("Pulls every weight equally hard, so that useless ones vanish. Try 0.001.")
        ),
        "dropout": NumberEdit(
            tr("Dropout"),
            tr("The share of hidden neurons that each training row must do without. Try 0.1."),
        ),
        "epochs": NumberEdit(
            tr("Epochs"), tr("Stop after so many passes over the training rows"), whole=True
        ),
        "patience": NumberEdit(
            tr("Patience"),
            tr("Stop once the held-out loss has not improved for so many epochs. 0 never does."),
            whole=True,
            zero=tr("never stop"),
        ),
        "stop_at_rmse": NumberEdit(
            tr("Target RMSE"),
            tr("Stop once the error on the training rows is this small, in the data's units"),
            zero=tr("none"),
        ),
        "initialization": ComboBox(
            tr("Initialisation"),
            tr(
                "How the first weights are drawn. Xavier suits tanh and He suits ReLU; small ones "
                "fade from layer to layer, and zeros leave all neurons alike. A change starts anew."
            ),
            INITIALIZATIONS.items(),
        ),
        "seed": NumberEdit(
            tr("Seed"), tr("Decides the random start and the order of the rows"), whole=True
        ),
        "keep_best": CheckBox(
            tr("Keep the best weights"),
            tr("On stopping, go back to the weights with the lowest held-out loss"),
        ),
    }
