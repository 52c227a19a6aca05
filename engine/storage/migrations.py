"""Bringing the files of earlier versions up to date, as plain JSON values before they are checked.

A file that is not what its version says may raise any of MALFORMED.
"""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

MALFORMED = (LookupError, TypeError, AttributeError, ValueError)

# Version 1 named the source of the weights in the language of the window.
_SOURCES = {
    "": "seed",
    **dict.fromkeys(["Auto fit", "自动拟合"], "autofit"),
    **dict.fromkeys(["A saved model", "已保存的模型"], "model"),
    **dict.fromkeys(["Training on other rows", "在其他行上的训练"], "run"),
    **dict.fromkeys(["Blackboard setting", "手算模式"], "run"),
}


def model_from_1(encoding: Json, summary: Json) -> Json:
    """The members `function` and `summary` of version 2."""
    settings = summary.pop("settings")
    function = _network(settings["layers"], encoding)
    stages = [_stage(0, settings)] if summary["updates"] else []
    summary |= {
        "data": settings["data"],
        "training": settings["training"],
        "start": {"source": _SOURCES.get(summary.get("start", ""), "edit")},
        "stages": stages,
        "estimate": None,
        "interval": _interval(summary.pop("margins")),
    }
    return {"function": function, "summary": summary}


def project_from_1(project: Json) -> Json:
    if example := project.pop("recipe"):
        example["name"] = example.pop("example")
    runs = []
    for past in project["runs"]:
        run = _run(past.pop("attempt"))
        if past.pop("automatic"):
            run["start"]["source"] = "autofit"
        runs.append(past | {"run": run})
    run = _run(project.pop("attempt"))
    return project | {"example": example, "run": run, "runs": runs}


def _run(attempt: Json) -> Json:
    checkpoints = attempt["checkpoints"]
    first, edit = checkpoints[0]
    start = {"source": "seed" if first["update"] else _SOURCES.get(edit or "", "edit")}
    stages = [_stage(0, first)]
    for state, _ in checkpoints:
        if _stage(stages[-1]["update"], state) != stages[-1]:
            stages.append(_stage(state["update"], state))
    update = attempt["state"]["update"]
    interval = None if update else _interval(first["margins"])
    estimate = {"update": update, "interval": interval, "even": True}
    run = attempt | {"start": start, "stages": stages, "estimate": estimate}
    for state in (attempt["state"], *(state for state, _ in checkpoints)):
        state["function"] = _network(state.pop("layers"), attempt["encoding"])
        del state["margins"]
    return run


def _network(layers: list[Json], encoding: Json) -> Json:
    inputs, outputs = len(encoding["fill"]), len(encoding["target_scaling"]["centre"])
    return {"kind": "network", "inputs": inputs, "layers": layers, "outputs": outputs}


def _stage(update: int, settings: Json) -> Json:
    layers = ", ".join(f"{layer['size']} {layer['activation']}" for layer in settings["layers"])
    return {"update": update, "function": layers or "Linear", "training": settings["training"]}


def _interval(margins: list[float]) -> Json | None:
    return {"margins": margins} if margins else None
