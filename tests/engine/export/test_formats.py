import csv
import io
import json
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.data.expressions import FUNCTIONS, Expression
from engine.data.reading import read_table
from engine.data.table import Table
from engine.export import FORMATS, export, format_for, preview
from engine.export.formats import PREVIEW
from engine.export.tables import inert
from engine.export.torch_script import LOSSES as TORCH_LOSSES
from engine.export.torch_script import MODULES
from engine.export.torch_script import OPTIMIZERS as TORCH_OPTIMIZERS
from engine.models.activations import ACTIVATIONS
from engine.models.model import Model
from engine.models.network import Layer, Network
from engine.settings import DataSettings
from engine.storage.model_file import load_model
from engine.text import UserError
from engine.training.losses import LOSSES
from engine.training.optimizers import OPTIMIZERS
from tests.engine.export.cases import assert_agrees, case, every_case, numbers, probes, trained


def activate(activation, z):
    if not isinstance(activation, str):
        return np.hstack([activate(*pair) for pair in zip(activation, z[:, None], strict=True)])
    if activation == "softmax":
        return np.exp(z) / np.exp(z).sum()
    return (ACTIVATIONS | FUNCTIONS)[activation](z)


def work_out(formula, known):
    """In rows that lack nothing."""
    return float(Expression(re.sub(r"missing\(\w+\)", "0", formula), *known)(**known))


def rows_of(result, format_id):
    return list(csv.DictReader(io.StringIO(FORMATS[format_id].render(result).decode("utf-8-sig"))))


def test_every_activation_loss_and_optimiser_is_known_to_pytorch():
    assert MODULES.keys() == ACTIVATIONS.keys()
    assert TORCH_LOSSES.keys() | {"custom"} == LOSSES.keys()
    assert TORCH_OPTIMIZERS.keys() == OPTIMIZERS.keys()


@every_case
def test_every_format_can_be_written_from_the_model_file_alone(name, tmp_path):
    export(case(name), tmp_path / "model.json")
    result = load_model(tmp_path / "model.json")
    for key, one in FORMATS.items():
        export(result, tmp_path / key, key)
        written, shown = (tmp_path / key).read_bytes(), preview(result, key)
        assert written.decode("utf-8-sig") == shown if one.is_text else 0 < len(shown) < 5000


def test_the_first_format_with_a_suffix_wins(tmp_path):
    assert format_for(tmp_path / "a.PY") is FORMATS["py"]
    assert format_for(tmp_path / "a.csv") is FORMATS["csv"]
    with pytest.raises(UserError, match="does not say which format"):
        format_for(tmp_path / "a.doc")
    with pytest.raises(UserError, match="not an export format"):
        format_for(tmp_path / "a.py", "doc")


def test_the_data_is_never_overwritten(tmp_path):
    path, text = tmp_path / "data.csv", "x,y\n1,2\n2,5\n3,7\n"
    path.write_text(text)
    result = trained(read_table(path), DataSettings((1,), (0,)), [])
    for one in (result, replace(result, dataset=None)):
        with pytest.raises(UserError, match="overwritten"):
            export(one, path)
    assert path.read_text() == text


@pytest.mark.parametrize("format_id", ["csv", "py", "c", "xlsx", "txt", "tex"])
def test_a_model_that_is_too_large_is_refused_before_writing(format_id, tmp_path):
    result, network = case("linear"), Network(1, (Layer(2100, "relu"),) * 2, 1)
    large = Model(network, np.ones(network.parameters, np.float32), result.model.encoding)
    with pytest.raises(UserError, match="4,418,401"):
        export(replace(result, model=large), tmp_path / "out", format_id)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format_id", FORMATS)
def test_weights_that_are_not_finite_are_refused(format_id):
    result = case("linear")
    broken = replace(result.model, theta=np.array([np.inf, np.nan]))
    with pytest.raises(UserError, match="too large"):
        FORMATS[format_id].render(replace(result, model=broken))


def test_two_rows_and_a_constant_input_can_be_exported():
    table = Table.of("tiny", numbers("x", [1, 2]), numbers("k", [0, 0]), numbers("y", [3, 5]))
    result = trained(table, DataSettings((2,), (0, 1)), [(1, "identity")], updates=0)
    for one in FORMATS.values():
        assert one.render(result)


@every_case
def test_npz_predicts_from_raw_inputs(name):
    result = case(name)
    arrays = np.load(io.BytesIO(FORMATS["npz"].render(result)), allow_pickle=False)
    x, got = probes(result, gaps=False), []
    for a in x:
        known = {f"x{i}": value for i, value in enumerate(a, 1)}
        known |= zip(arrays.get("parameter_names", ()), arrays.get("parameters", ()), strict=True)
        formulas = arrays.get("formulas", arrays.get("input_formulas", ()))
        a = [work_out(one, known) for one in formulas] or a
        for i, f in enumerate(arrays.get("activations", ()), 1):
            activation = arrays[f"activations{i}"] if f == "mixed" else f
            a = activate(activation, arrays[f"W{i}"] @ a + arrays[f"b{i}"])
        got.append(a)
    assert (
        arrays.get("feature_names", arrays["input_names"]).tolist()
        == result.model.encoding.feature_names
    )
    # Folded into a bias, a centre of 1.7e9 takes nine of its sixteen digits.
    assert_agrees(result, x, got, 1e-5 if name == "far_from_zero" else 1e-9)


@pytest.mark.parametrize("name", ["every_activation", "logs", "terms", "decay", "awkward_names"])
def test_the_table_of_weights_predicts_from_raw_inputs(name):
    result = case(name)
    x, lines, got = probes(result, gaps=False), rows_of(result, "csv"), []
    for row in x:
        known = {"": 1.0} | dict(zip(result.model.encoding.feature_names, row, strict=True))
        given = {f"x{i}": value for i, value in enumerate(row, 1)}
        given |= {one["neuron"]: float(one["value"]) for one in lines if one["kind"] == "parameter"}
        formulas = (one for one in lines if one["kind"] == "formula")
        known |= {one["neuron"]: work_out(one["input"], given) for one in formulas}
        neurons = {one["neuron"]: one["activation"] for one in lines if one["activation"]}
        for neuron, activation in neurons.items():
            own = [one for one in lines if one["neuron"] == neuron]
            z = sum(float(one["value"]) * known[one["input"]] for one in own)
            known[neuron] = activate(activation, np.array([z]))[0]
        got.append([known[output] for output in result.model.encoding.output_names])
    assert_agrees(result, x, got)


def test_names_in_the_table_of_weights_stay_text():
    names = {line[key] for line in rows_of(case("hostile"), "csv") for key in ("input", "neuron")}
    assert {"'=1+1", "温度", '"""'} <= names
    assert not any(name.startswith("=") for name in names)


def test_only_what_could_be_a_formula_is_changed():
    for text in ("=1+1", "+A1", "-2+3", "@x", " =1", "\t1"):
        assert inert(text) == "'" + text
    for text in ("", "-", "-1.5e3", "+2", "a=b", "温度"):
        assert inert(text) == text


def test_the_history_has_every_batch_and_measurement():
    result = case("linear")
    lines = rows_of(result, "history")
    batches = [float(line["batch_loss"]) for line in lines if line["batch_loss"]]
    assert batches == result.curves.batches[:, 3].tolist()
    for lines in rows_of(result, "history"), rows_of(replace(result, curves=None), "history"):
        measured = [line for line in lines if line["training_loss"]]
        points = [(int(line["update"]), float(line["training_loss"])) for line in measured]
        assert points == [tuple(point[:2]) for point in result.curves.points.tolist()]
        assert not any(line["held_out_loss"] for line in lines)


def test_importing_loads_no_heavy_library(pytestconfig):
    code = "import sys, engine.export; print({'onnx', 'xlsxwriter', 'jinja2'} & set(sys.modules))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert printed.strip() == b"set()"


@pytest.mark.parametrize("name", ["logs", "terms"])
def test_the_weights_and_the_model_file_go_from_raw_inputs_on_a_log_like_scale(name):
    result, model = case(name), case(name).model
    x = probes(result)[:-1]
    stored = [(one["weights"], one["biases"], one["activation"]) for one in _layers_in_json(result)]
    own = [(*pair, one[2]) for pair, one in zip(model.weights(), stored, strict=True)]
    for layers in stored, own:
        a = model.encoding.expand(x)
        for w, b, activation in layers:
            a = np.array([activate(activation, w @ row + b) for row in a])
        assert_agrees(result, x, a)


def _layers_in_json(result):
    return json.loads(FORMATS["json"].render(result))["layers"]


@pytest.mark.parametrize(
    ("format_id", "options"),
    [("py", {"prefix": "a"}), ("c", {"precision": "half"}), ("onnx", {"bounds": "no"})],
)
def test_a_wrong_option_is_refused(format_id, options):
    with pytest.raises(UserError, match=next(iter(options))):
        preview(case("linear"), format_id, **options)


@pytest.mark.parametrize("format_id", ["json", "csv", "py", "c"])
def test_a_preview_is_the_start_of_a_long_file(format_id):
    result, network = case("linear"), Network(1, (Layer(150, "relu"),) * 2, 1)
    theta = np.random.default_rng(0).normal(0, 0.1, network.parameters)
    result = replace(result, model=Model(network, theta, result.model.encoding))
    whole = FORMATS[format_id].render(result).decode()
    assert preview(result, format_id) == whole[:PREVIEW] + "…"
