"""What the commands accept. An option that is not given is left for the engine to choose."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, get_args

from ..autofit import Kind
from ..data.reading import OPTIONS
from ..export import FORMATS
from ..models.activations import ACTIVATIONS
from ..models.curves import curves
from ..settings import Initialization, Schedule, Task
from ..text import UserError
from ..training.losses import LOSSES
from ..training.optimizers import OPTIMIZERS
from . import commands, forecast, solve, sweep

USAGE = """\
%(prog)s [FILE] [--lesson N] [--language en|zh_CN|zh_TW]    open the window
       %(prog)s COMMAND [--help] ..."""
COLUMNS = "Columns are names or 1-based positions: price, @3, a,b or @2-@40."


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("{problem}. See {name} --help.", problem=message, name=self.prog)


class _Merge(argparse.Action):
    """For an option that gives a dictionary, and may be repeated."""

    def __call__(self, _: Any, namespace: Any, values: Any, flag: str | None = None) -> None:
        setattr(namespace, self.dest, getattr(namespace, self.dest, {}) | values)


def parser() -> argparse.ArgumentParser:
    root = _ArgumentParser(
        "fitscope", USAGE, "Find a function in your data, and see how it is found."
    )
    choices = root.add_subparsers(title="commands", metavar="", required=True, prog="fitscope")

    def command(run: Callable[..., None], *groups: Callable[[Any], None]) -> None:
        about = run.__doc__ or ""
        sub = choices.add_parser(
            run.__name__, help=about, description=about, argument_default=argparse.SUPPRESS
        )
        sub.set_defaults(command=run)
        for add in groups:
            add(sub)

    command(commands.inspect, _file, _json, _reading)
    command(commands.train, _file, _model_out, _json, _data, _formula, _training, _reading)
    command(sweep.sweep, _file, sweep.add_arguments, _json, _data, _formula, _training, _reading)
    command(commands.fit, _file, _model_out, _json, _search, _data, _reading)
    command(forecast.forecast, _file, _forecast, _reading)
    command(commands.predict, _prediction, _reading)
    command(solve.solve, solve.add_arguments, _json)
    command(commands.export, _export)
    return root


def _file(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("file", metavar="FILE", type=Path, help="a text table, workbook or Parquet")


def _json(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--json", dest="as_json", action="store_true", help="print one JSON object")


def _model_out(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--out", metavar="MODEL.json", type=Path, required=True, help="where to save")


def _search(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--seconds", metavar="S", type=float, help="the time budget (10)")
    sub.add_argument("--kind", choices=get_args(Kind), help="of model to look for (any)")
    sub.add_argument("--max-parameters", metavar="N", type=int, help="the most that it may have")
    sub.add_argument("--loss", choices=LOSSES, help="what to lower (the squared error)")
    sub.add_argument("--formula", help="a loss of your own, in terms of label and prediction")
    sub.add_argument("--seed", metavar="N", type=int, help="for the random starts (0)")


def _reading(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument_group("reading", "Each of these overrides a guess.").add_argument
    for option in OPTIONS.values():
        words = "|".join(choice.word for choice in option.choices)
        add(option.flag, metavar=words or "VALUE", type=option.parse, help=str(option.help))


def _data(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument_group("data", COLUMNS).add_argument
    add("--target", metavar="COLUMNS", help="what to predict (usually the last column)")
    add("--inputs", metavar="COLUMNS", help="what to predict from (all that are of use)")
    add("--exclude", metavar="COLUMNS", help="inputs to leave out")
    add("--categorical", metavar="COLUMNS", help="numbers that are only labels")
    add(
        "--column",
        dest="columns",
        metavar="NAME=FORMULA",
        type=_definition,
        action=_Merge,
        help="a computed column, such as logR=log(R); row is the row's number",
    )
    add("--log", metavar="COLUMNS", help="columns to learn on a log-like scale")
    add("--sigma", metavar="COLUMN", help="each row's standard deviation")
    add("--weights", metavar="COLUMN", help="each row's weight")
    add("--threshold", metavar="P", type=float, help="the second of two classes is above it (0.5)")
    add("--task", choices=get_args(Task), help="(classification if the target is text)")
    add("--validation", metavar="FRACTION", type=float, help="rows to hold out; 0 for none (0.2)")
    add("--split", choices=("auto", "random", "last"), help="which rows are held out (auto)")
    add("--folds", metavar="K", type=int, help="also cross-validate, in K folds")
    add("--group", metavar="COLUMN", help="hold out whole groups of this column")
    add("--after", metavar="DATE", help="hold out the rows after a date, such as 2024-03-31")
    add("--split-seed", metavar="N", type=int, help="another random split (0)")
    add("--lags", metavar="N", type=int, help="predict from the previous N rows")
    _timeline(add)
    add("--no-scaling", dest="scale", action="store_false", help="train on the raw numbers")


def _forecast(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("--steps", metavar="N", type=int, required=True, help="how many to forecast")
    add("--out", metavar="OUT.csv", type=Path, help="where to write (standard output)")
    add("--model-out", metavar="MODEL.json", type=Path, help="where to save the model too")
    add("--seconds", metavar="S", type=float, help="the time budget (3)")
    add = sub.add_argument_group("data", COLUMNS).add_argument
    add("--target", metavar="COLUMN", help="what to forecast (the last column)")
    add("--inputs", metavar="COLUMNS", help="known beforehand (those that future rows give)")
    add("--categorical", metavar="COLUMNS", help="numbers that are only labels")
    _timeline(add)


def _timeline(add: Callable[..., object]) -> None:
    add("--time", metavar="COLUMN", help="what orders the rows of a series (a date or a year)")
    add("--series", metavar="COLUMN", help="what tells several series in one table apart")


def _formula(sub: argparse.ArgumentParser) -> None:
    about = "In place of a network. It learns from every row, and needs no starting values."
    add = sub.add_argument_group("formula", about).add_argument
    add("--function", help='such as "a*exp(-k*t) + c": names that are not columns are parameters')
    add("--curve", metavar="NAME", help=f"a named curve: {', '.join(curves())}")
    values = partial(_assignments, float)
    add("--initial", metavar="a=1,k=0.1", type=values, action=_Merge, help="starting values")
    add(
        "--bounds",
        metavar="k=0:10",
        type=partial(_assignments, _range),
        action=_Merge,
        help="either end may be left out",
    )
    add("--fix", metavar="c=0", type=values, action=_Merge, help="parameters that are not fitted")
    add("--by", metavar="COLUMN", help="a set of parameters for each group of this column")
    add("--shared", metavar="NAMES", help="parameters that all groups have in common")


def _definition(text: str) -> dict[str, str]:
    name, sign, formula = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"{text!r} is not written as NAME=FORMULA")
    return {name: formula}


def _assignments(read: Callable[[str], object], text: str) -> dict[str, object]:
    try:
        pairs = [part.split("=") for part in text.replace("−", "-").split(",")]
        return {name.strip(): read(value) for name, value in pairs}
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"cannot read {text!r}") from error


def _range(text: str) -> tuple[float | None, float | None]:
    low, high = (float(end) if end.strip() else None for end in text.split(":"))
    return low, high


def _training(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument_group("training", "What is not given is chosen to suit.").add_argument
    add("--layers", help=f"as 64:relu,32:tanh, or none. Activations: {', '.join(ACTIVATIONS)}")
    add("--start", metavar="MODEL.json", type=Path, help="train this model further")
    add("--loss", choices=LOSSES)
    add("--formula", help="a loss of your own, in terms of label and prediction")
    add("--optimizer", choices=OPTIMIZERS)
    add("--bayesian", action="store_true", help="let lm infer its own regularisation")
    add("--learning-rate", metavar="RATE", type=float)
    add("--schedule", choices=get_args(Schedule), help="how the rate changes over the epochs")
    add("--batch-size", metavar="N|full", type=_batch_size)
    add("--epochs", metavar="N", type=int)
    add("--patience", metavar="N", type=int, help="epochs to wait for a gain; 0 never stops early")
    add("--stop-at-rmse", metavar="X", type=float, help="on the training rows")
    add("--keep-last", dest="keep_best", action="store_false", help="not the best held-out weights")
    add("--l2", metavar="X", type=float, help="adds X/2 times the squared weights to the loss")
    add("--l1", metavar="X", type=float, help="adds X times the weights' sizes to the loss")
    add("--dropout", metavar="SHARE", type=float, help="of the hidden neurons, for each row")
    add("--initialization", choices=get_args(Initialization), help="of the starting weights")
    add("--seed", metavar="N", type=int, help="for the start and the order of the rows (0)")


def _batch_size(text: str) -> int | str:
    if text != "full" and not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is neither a count of rows nor 'full'")
    return text if text == "full" else int(text)


def _prediction(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("model", metavar="MODEL.json", type=Path, help="a model or a project")
    add("file", metavar="FILE", type=Path, nargs="?", default=None, help="the rows to predict")
    add("--row", metavar="NAME=VALUE", nargs="+", action="extend", help="one row, not a file")
    add("--out", metavar="OUT.csv", type=Path, help="where to write (standard output)")
    add("--keep", metavar="COLUMNS", help="the file's columns to copy (all)")
    add("--name", metavar="HEADER", help="the name of the predicted column")
    add(
        "--extras",
        action=argparse.BooleanOptionalAction,
        help="intervals or class probabilities (yes, unless --name is given)",
    )
    add("--flags", action="store_true", help="add a column that says which rows to doubt")


def _export(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("model", metavar="MODEL.json", type=Path, help="a model or a project")
    add("out", metavar="OUT", type=Path, help="its suffix chooses the format")
    add("--format", dest="format_id", choices=FORMATS)
    add("--data", metavar="FILE", type=Path, help="the model's data, for the report's plots")
    for key, option in {k: o for one in FORMATS.values() for k, o in one.options.items()}.items():
        switch, flag = isinstance(option.default, bool), f"--{key.replace('_', '-')}"
        how: dict[str, Any] = (
            {"action": argparse.BooleanOptionalAction}
            if switch
            else {"choices": option.choices or None}
        )
        add(flag, help=str(option.description).replace("%", "%%"), **how)
