"""The views. Each is one entry in VIEWS, and is imported and built when first shown."""

from dataclasses import dataclass
from importlib import import_module

from engine.text import Message
from gui.link import Link
from gui.views.base import View


@dataclass(frozen=True)
class Tab:
    name: Message
    hint: Message
    location: str  # module:class, within this package
    below: bool = False  # in the lower card

    def build(self, link: Link) -> View:
        module, name = self.location.split(":")
        view: View = getattr(import_module(f"{__name__}.{module}"), name)(link)
        return view


VIEWS = {
    "fit": Tab(Message("Fit"), Message("The function found so far, over the data"), "fit:FitView"),
    "pieces": Tab(
        Message("Pieces"),
        Message("The function as a constant plus one piece for each neuron"),
        "pieces:PiecesView",
    ),
    "surface": Tab(
        Message("Error surface"),
        Message("The loss over the parameters, and the path that training takes down it"),
        "surface:SurfaceView",
    ),
    "step": Tab(
        Message("Step"),
        Message("The next update in numbers, to check by hand"),
        "step:StepView",
    ),
    "errors": Tab(
        Message("Errors"),
        Message("Where the model is wrong, and which inputs matter"),
        "errors:ErrorsView",
    ),
    "table": Tab(
        Message("Table"),
        Message("The columns and rows of the data, and what each is used for"),
        "table:TableView",
    ),
    "loss": Tab(
        Message("Loss"),
        Message("How wrong the model has been, update by update"),
        "loss:LossView",
        below=True,
    ),
    "runs": Tab(
        Message("Runs"),
        Message("Your earlier tries, side by side"),
        "runs:RunsView",
        below=True,
    ),
}
