"""The solve command."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..analysis import solving
from ..analysis.search_space import Limits
from ..data.encoding import Variable
from ..data.table import spell
from ..text import UserError, number
from .inputs import name_and_value, open_model
from .output import note, print_json, print_rows

DIGITS = 6


def add_arguments(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("model", metavar="MODEL.json", type=Path, help="a model or a project")
    goal = sub.add_mutually_exclusive_group(required=True).add_argument
    goal("--value", metavar="Y", help="the output to reach; for a class, its probability")
    goal("--maximize", action="store_true", help="find the highest output")
    goal("--minimize", action="store_true", help="find the lowest output")
    add("--target", metavar="NAME", help="which of several targets, or which class")
    several: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("--set", dest="fixed", metavar="NAME=VALUE", help="inputs to hold", **several)
    add("--within", metavar="NAME=LOW:HIGH", help="limits (the training ranges)", **several)
    add("--anywhere", action="store_true", help="allow an optimum unlike the training rows")


def solve(
    model: Path,
    as_json: bool = False,
    fixed: Sequence[str] = (),
    within: Sequence[str] = (),
    **options: Any,
) -> None:
    """find the inputs that give an output, or the highest or lowest one"""
    fitted = open_model(model)
    titles = {one.title for one in fitted.model.encoding.inputs}
    limits = {name: _limits(text) for name, text in _pairs(within, titles).items()}
    found = solving.solve(fitted, fixed=_pairs(fixed, titles), within=limits, **options)
    if as_json:
        listed = [_described(found, one) for one in found.solutions]
        about = {"target": found.output.name, "notes": list(map(str, found.notes))}
        print_json(listed[0] | about | {"solutions": listed})
    else:
        _print(found)
    for i, one in enumerate(found.solutions, 1):
        note(*(f"Solution {i}: {reason}." for reason in one.flags))
    note(*found.notes)


def _pairs(cells: Sequence[str], titles: set[str]) -> dict[str, str]:
    """Each cell is NAME=TEXT, or several with commas between."""
    pairs: dict[str, str] = {}
    for cell in cells:
        parts = cell.split(",")
        is_list = all(name_and_value(part, titles)[0] in titles for part in parts)
        for name, text in (name_and_value(one, titles) for one in (parts if is_list else [cell])):
            if not name:
                raise UserError("“{text}” names no input. Write it as NAME=VALUE.", text=cell)
            if name in pairs:
                raise UserError("“{name}” is given twice.", name=name)
            pairs[name] = text
    return pairs


def _limits(text: str) -> Limits:
    """A time has colons of its own, so the middle one divides, or two points do."""
    parts = text.split(":")
    middle = len(parts) // 2
    if ".." in text:
        low, _, high = text.partition("..")
    elif len(parts) % 2 == 0:
        low, high = ":".join(parts[:middle]), ":".join(parts[middle:])
    else:
        raise UserError("“{text}” is not a range. Write it as 0:5, 0: or :5.", text=text)
    return low.strip() or None, high.strip() or None


def _described(found: solving.Solutions, one: solving.Solution) -> dict[str, Any]:
    lower, upper = one.interval or (None, None)
    ranges = {}
    if one.input_range and (varied := found.varied):
        ends = [None if end is None else solving.shown(varied, end) for end in one.input_range]
        ranges[varied.title] = ends
    return {
        "inputs": one.inputs,
        "prediction": one.prediction,
        "lower": lower,
        "upper": upper,
        "input_range": ranges,
        "flags": list(map(str, one.flags)),
    }


def _print(found: solving.Solutions) -> None:
    """A line for each solution, or a column for each if the inputs are many."""
    inputs, target, varied = found.space.encoding.inputs, found.output.variable, found.varied
    columns = [[one.title for one in inputs] + [target.title, "90% interval"]]
    columns[0].append(f"{varied.title} allowed by it" if varied else "")
    for one in found.solutions:
        cells = [_text(variable, at) for variable, at in zip(inputs, one.point, strict=True)]
        cells += [number(one.prediction, DIGITS), _stretch(target, one.interval)]
        columns.append([*cells, _stretch(varied, one.input_range) if varied else ""])
    lines = [line for line in zip(*columns, strict=True) if any(line[1:])]
    print_rows(lines if len(lines) > len(columns) else list(zip(*lines, strict=True)))


def _text(variable: Variable, value: float) -> str:
    if variable.kind != "number":
        return str(solving.shown(variable, value))
    short = number(value, DIGITS)
    is_enough = abs(value) < 100 * (variable.high - variable.low)
    return short if is_enough else spell(float(f"{value:.12g}"), "number")


def _stretch(variable: Variable, ends: tuple[float | None, float | None] | None) -> str:
    texts = ("the limit" if end is None else _text(variable, end) for end in ends or ())
    return " to ".join(texts)
