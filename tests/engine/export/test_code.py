"""The exports that are programs are run, and compared with the app."""

import json
import math
import re
import runpy
import subprocess
import sys
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from engine.export import FORMATS, export, preview
from engine.export.formulas import brief_formula
from engine.models.activations import ACTIVATIONS
from engine.models.model import Model
from engine.models.network import Layer, Network
from engine.text import UserError
from tests.engine.export.cases import (
    assert_agrees,
    assert_same_bounds,
    case,
    every_case,
    library,
    probes,
    without_codes,
)
from tests.engine.export.test_c import c_library, run_c


def python_module(result, folder):
    """Running it as a program also checks its own check values."""
    export(result, folder / "model.py")
    return runpy.run_path(str(folder / "model.py"), run_name="__main__")


def onnx_session(result, **options):
    content = FORMATS["onnx"].render(result, **options)
    library("onnx").checker.check_model(content, full_check=True)
    return library("onnxruntime").InferenceSession(content)


def run_text(result, x):
    text = preview(result, "txt")
    functions = re.findall(r"^# (\w+)\(z\) = (.*)$", text, re.MULTILINE)
    code = "".join(f"{name} = lambda z: {body}\n" for name, body in functions) + text
    flags = np.zeros((len(x), len(result.model.encoding.indicators)))
    got, symbols = [], re.findall(r"^# (\w+): ", text, re.MULTILINE)
    for row in np.hstack([x, flags]).tolist():
        scope = vars(math) | {"sign": np.sign} | dict(zip(symbols, row, strict=False))
        exec(code.replace("^", "**"), scope)
        got.append([scope[f"y{i + 1}"] for i in range(result.model.function.outputs)])
    return got


@every_case
def test_python(name, tmp_path):
    result = case(name)
    module, x = python_module(result, tmp_path), probes(result)
    assert_agrees(result, x, module["predict"](x))
    assert module["INPUT_NAMES"] == result.model.encoding.feature_names
    assert module["in_range"](module["CHECK_INPUTS"]).all()
    assert not module["in_range"](module["HIGH"] + 1).any()
    assert not module["in_range"](x[np.isnan(without_codes(result, x)).any(axis=1)]).any()
    if classes := result.model.encoding.classes:
        chosen = result.model.encoding.decide(result.predict(without_codes(result, x)))
        assert module["classify"](x) == [classes[i] for i in chosen]
    if result.summary.interval:
        assert_same_bounds(result, x, *module["bounds"](x))
    with pytest.raises(ValueError, match="should be shaped"):
        module["predict"](np.zeros((2, x.shape[1] + 1)))


def test_python_takes_a_row_by_name(tmp_path):
    model = case("classes").model
    predict_row = python_module(case("classes"), tmp_path)["predict_row"]
    for row, x in [
        ({"shape": "A", "size": 4, "gear": 5.0}, [0, 1, 0, 4, 0, 0, 1]),
        ({"shape": "new", "size": None, "gear": 3}, [np.nan] * 4 + [1, 0, 0]),
    ]:
        wanted = dict(zip("xyz", model.predict(np.array([x]))[0], strict=True))
        assert predict_row(row) == pytest.approx(wanted)


def test_python_takes_a_date(tmp_path):
    predict_row = python_module(case("series"), tmp_path)["predict_row"]
    past = {f"views[t-{lag}]": 4000 for lag in (1, 2, 3)}
    wanted = predict_row(past | {"day": 1_700_092_800})
    for day in ("2023-11-16", datetime(2023, 11, 16)):
        assert predict_row(past | {"day": day}) == wanted


def test_python_holds_a_large_layer_as_text(tmp_path):
    network, small = Network(1, (Layer(80, "tanh"),) * 2, 1), case("linear")
    theta = np.random.default_rng(0).normal(0, 0.3, network.parameters)
    result = replace(small, model=Model(network, theta, small.model.encoding))
    x = probes(result)
    assert_agrees(result, x, python_module(result, tmp_path)["predict"](x))


@every_case
def test_onnx(name):
    result = case(name)
    session, x = onnx_session(result), probes(result)
    (prediction,) = session.run(None, {"inputs": x})
    assert_agrees(result, x, prediction)
    if result.summary.interval:
        ends = onnx_session(result, bounds=True).run(["lower", "upper"], {"inputs": x})
        assert_same_bounds(result, x, *ends)
    else:
        with pytest.raises(UserError, match="no 90% interval"):
            preview(result, "onnx", bounds=True)
    names = json.loads(session.get_modelmeta().custom_metadata_map["input_names"])
    assert names == result.model.encoding.feature_names


@every_case
def test_formula_as_text(name):
    result = case(name)
    x = probes(result, gaps=False)
    assert_agrees(result, x, run_text(result, x))


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_each_activation_far_into_both_tails(activation, tmp_path):
    line = case("linear")
    model = Model(
        Network(1, (Layer(1, activation),), 1), np.array([1.0, 0, 1, 0]), line.model.encoding
    )
    result, x = replace(line, model=model), np.c_[[-1e4, -800, -30, -2, 0, 0.5, 4, 30, 800, 1e4]]
    assert_agrees(result, x, python_module(result, tmp_path)["predict"](x))
    assert_agrees(result, x, run_c(c_library(result, tmp_path), result, x))
    assert_agrees(result, x, onnx_session(result).run(None, {"inputs": x})[0])
    assert_agrees(result, x, run_text(result, x))


@pytest.mark.parametrize("name", ["far_from_zero", "series"])
def test_formula_in_latex_is_true_to_its_digits(name):
    result = case(name)
    body = re.findall(r"\\begin{align\*}(.*?)\\end", preview(result, "tex"), re.DOTALL)
    lines = "\\\\".join(body).replace("\\\\\n    &\\qquad {}", "").split("\\\\")
    f = ACTIVATIONS[result.model.function.layers[0].activation]
    x = probes(result, gaps=False)
    scope = {"f1": f} | {f"x{i}": column for i, column in enumerate(x.T, 1)}
    for line in lines:
        line = re.sub(r" \\cdot 10\^{(.*?)}", r"e\1", line.strip()).replace("\\,", "*")
        if not line.startswith("f"):
            exec(re.sub("[_{},&]", "", line), scope)
    assert_agrees(result, x, scope["y1"][:, None], 2e-3)


def test_latex_escapes_names():
    text = preview(case("hostile"), "tex")
    assert r"\{\{ 7*7 \}\} \$x\_ \%d \#\&\textasciitilde{}\textasciicircum{}" in text
    assert r"a import os\textbackslash{}" in text
    assert "ctex" in text
    assert "ctex" not in preview(case("classes"), "tex")


def test_a_formula_reads_as_it_was_typed():
    result = case("decay")
    assert "y1 = a*exp(-k*t) + c\n" in preview(result, "txt")
    assert r"a \cdot \exp\left(-k \cdot t\right) + c" in preview(result, "tex")
    assert "= a * np.exp(-k * t) + c\n" in preview(result, "py")
    assert "= a * exp(-k * t) + c;" in preview(result, "c")
    assert brief_formula(result.model)[0] == "y = a·exp(−k·t) + c"
    assert not re.search("(?i)centre|spread", preview(result, "py") + preview(result, "c"))


def test_a_formula_in_latex_has_the_parameters_to_their_digits():
    result = case("decay")
    values = dict(re.findall(r"(\w) &= ([\d.]+)", preview(result, "tex")))
    a, k, c = (float(values[name]) for name in "akc")
    x = probes(result, gaps=False)
    assert_agrees(result, x, a * np.exp(-k * x) + c, 2e-3)


@every_case
def test_the_brief_formula_is_short_and_starts_with_the_output(name):
    model = case(name).model
    lines = brief_formula(model)
    assert lines[0].startswith("p" if model.encoding.classes else model.encoding.output_names[0])
    assert len(lines) <= 25
    assert not any("\0" in line for line in lines)


@pytest.mark.parametrize("name", ["dated", "monthly"])
def test_the_probes_of_a_curve_through_time_reach_beyond_its_bounds(name):
    lower, _ = case(name).bounds(probes(case(name)))
    assert np.flatnonzero(np.isnan(lower)).tolist() == [6]


def test_a_preview_does_not_import_onnx():
    """That import holds the interpreter's lock, and so the window, for almost half a second."""
    code = "import sys, engine.export.onnx_graph; sys.exit('onnx' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
