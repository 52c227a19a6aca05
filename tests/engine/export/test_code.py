"""The exports that are programs are run, and compared with the app."""

import ctypes
import json
import math
import re
import runpy
import subprocess
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from engine.export import FORMATS, export, preview
from engine.export.metadata import check_points
from engine.models.activations import ACTIVATIONS
from engine.models.model import Model
from engine.models.network import Layer, Network
from tests.engine.export.cases import (
    assert_agrees,
    case,
    every_case,
    library,
    probes,
    program,
)


def python_module(result, folder):
    """Running it as a program also checks its own check values."""
    export(result, folder / "model.py")
    return runpy.run_path(str(folder / "model.py"), run_name="__main__")


def c_library(result, folder):
    export(result, folder / "model.c")
    flags = "-std=c99 -pedantic -Wall -Wextra -Wshadow -Werror -shared -fPIC model.c -lm -o m.so"
    subprocess.run([program("gcc"), *flags.split()], cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "m.so"))


def run_c(compiled, result, x):
    y = np.empty((len(x), result.model.function.outputs))
    for inputs, outputs in zip(np.ascontiguousarray(x), y, strict=True):
        compiled.predict(inputs.ctypes, outputs.ctypes)
    return y


def onnx_session(result):
    content = FORMATS["onnx"].render(result)
    library("onnx").checker.check_model(content, full_check=True)
    return library("onnxruntime").InferenceSession(content)


def run_text(result, x):
    text = preview(result, "txt")
    functions = re.findall(r"^# (\w+)\(z\) = (.*)$", text, re.MULTILINE)
    code = "".join(f"{name} = lambda z: {body}\n" for name, body in functions) + text
    got = []
    for row in x.tolist():
        scope = vars(math) | {f"x{i}": value for i, value in enumerate(row, 1)}
        exec(code, scope)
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
def test_c(name, tmp_path):
    result = case(name)
    compiled, x = c_library(result, tmp_path), probes(result)
    assert_agrees(result, x, run_c(compiled, result, x))
    assert compiled.predict_self_test() == 1
    names = (ctypes.c_char_p * x.shape[1]).in_dll(compiled, "predict_input_names")
    assert [one.decode() for one in names] == result.model.encoding.feature_names
    inside = check_points(result.model.encoding)[0]
    assert [compiled.predict_in_range(one.ctypes) for one in (inside, inside + 1e9)] == [1, 0]


@every_case
def test_onnx(name):
    result = case(name)
    session, x = onnx_session(result), probes(result)
    assert_agrees(result, x, session.run(None, {"inputs": x})[0])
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
