import copy
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs

from engine.export import FORMATS
from engine.models.activations import ACTIVATIONS
from engine.models.intervals import Interval
from engine.storage import model_file
from engine.storage.model_file import load_model, model_from_bytes
from engine.text import UserError
from tests.engine.export.cases import NAMES, assert_agrees, case, every_case, probes

SAMPLE = Path(__file__).parent / "samples" / "model-version-1.json"
NONSENSE = [
    None,
    True,
    -1,
    0,
    1,
    0.5,
    2**70,
    -(2**70),
    1e308,
    -1e308,
    5e-324,
    "",
    "x",
    "date",
    [],
    {},
    [[]],
]


def saved(name):
    return FORMATS["json"].render(case(name))


def edited(document, path, value):
    document = place = copy.deepcopy(document)
    for key in path[:-1]:
        place = place[key]
    if value is ...:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return json.dumps(document).encode()


def paths(value, path=()):
    """Every member, but only the first items of a list."""
    members = enumerate(value[:2]) if isinstance(value, list) else ()
    for key, member in value.items() if isinstance(value, dict) else members:
        yield (*path, key)
        yield from paths(member, (*path, key))


def assert_works_or_is_refused(content, format_ids):
    try:
        result = model_from_bytes(content)
        for key in format_ids:
            FORMATS[key].render(result)
    except UserError as error:
        assert str(error)
    else:
        assert np.isfinite(result.model.theta).all()


@every_case
def test_reopening_changes_no_bit(name):
    result, again = case(name), model_from_bytes(saved(name))
    x = probes(result)
    assert again.model.predict(x).tobytes() == result.model.predict(x).tobytes()
    assert (again.summary, again.model.encoding) == (result.summary, result.model.encoding)
    assert FORMATS["json"].render(again) == saved(name)


def test_a_hand_calculation_from_the_layers_matches():
    result = case("every_activation")
    a = x = probes(result, gaps=False)
    for layer in json.loads(saved("every_activation"))["layers"]:
        a = ACTIVATIONS[layer["activation"]](a @ np.transpose(layer["weights"]) + layer["biases"])
    assert_agrees(result, x, a)


def test_a_file_of_version_1_still_opens():
    first, last = json.loads(SAMPLE.read_bytes())["layers"]
    x = np.array([0, 1, 0, 4.5, 0, 0, 1])
    z = last["weights"] @ np.maximum(first["weights"] @ x + first["biases"], 0) + last["biases"]
    result = load_model(SAMPLE)
    np.testing.assert_allclose(result.model.predict(x[None])[0], np.exp(z) / np.exp(z).sum())
    assert result.model.encoding.inputs[1].missing_codes == (-200,)


def test_a_file_that_an_editor_saved_again_opens():
    content = json.dumps(json.loads(saved("hostile")), indent=4, sort_keys=True)
    assert model_from_bytes(content.encode("utf-8-sig")).summary == case("hostile").summary


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("version",), 3, "newer FitScope"),
        (("format",), "other", "not a FitScope model"),
        (("layers",), [], "layers"),
        (("layers", 0, "weights", 0, 0), 0.25, "layer 1 disagree"),
        (("layers", 1, "biases", 0), 0.25, "layer 2 disagree"),
        (("layers", 0, "weights", 0), [1.0], "Layer 1 should have 4 rows of 4 weights"),
        (("layers", 0, "activation"), "swish", "activation"),
        (("function", "layers", 0, "activation"), "swish", "“swish” is not an activation"),
        (("function", "inputs"), 9, "function"),
        (("layers", 0, "activation"), "tanh", "activation"),
        (("layers", 1, "activation"), "relu", "activation"),
        (("inputs", 0), "other", "inputs"),
        (("encoding", "input_scaling", "spread", 0), 0, "above zero"),
        (("encoding", "input_scaling", "centre", 0), 0, "disagree"),
        (("encoding", "fill"), [0], "encoding.fill"),
        (("encoding", "inputs", 3, "high"), 1e15, "encoding.inputs"),
        (("theta", "base64"), "AAAA", "theta"),
        (("summary", "training", "optimizer"), "x", "not an optimiser"),
        (("summary", "training", "loss"), "cross-entropy", "does not suit"),
        (("summary", "training", "learning_rate"), -1, "learning rate"),
        (("summary", "data", "lags"), 1, "summary.data"),
        (("summary", "origin", "selection", "held_out"), '"""', "selection"),
        (("summary", "scores", "train", "targets"), [{"rows": 1}], "scores"),
        (("summary", "interval"), {"margins": [1, 2]}, "interval"),
        (("summary", "epochs"), "many", "summary.epochs"),
    ],
)
def test_an_edit_is_refused_with_its_cause(path, value, cause):
    with pytest.raises(UserError, match=cause):
        model_from_bytes(edited(json.loads(saved("series")), path, value))


def test_a_file_that_is_cut_off_anywhere_says_so():
    content = saved("hostile").rstrip()
    for end in range(40, len(content), 7):
        with pytest.raises(UserError, match="cut off"):
            model_from_bytes(content[:end])


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"x,y\n1,2", b"\x80\x04", b'{"a":' * 10**5], ids=len
)
def test_other_files_are_not_models(content):
    with pytest.raises(UserError, match="not a FitScope model"):
        model_from_bytes(content)


def test_a_file_that_would_not_open_is_not_written():
    result = case("linear")
    result = replace(result, summary=structs.replace(result.summary, interval=Interval((np.inf,))))
    with pytest.raises(UserError, match="infinite"):
        FORMATS["json"].render(result)


def test_an_oversized_file_is_not_read(monkeypatch):
    monkeypatch.setattr(model_file, "MAX_BYTES", 100)
    with pytest.raises(UserError, match="larger than the limit"):
        load_model(SAMPLE)


@every_case
def test_nonsense_anywhere_gives_a_usable_model_or_a_refusal(name):
    chance, document = random.Random(name), json.loads(saved(name))
    for path in paths(document):
        for value in chance.sample([..., *NONSENSE], 2):
            assert_works_or_is_refused(
                edited(document, path, value), chance.sample(list(FORMATS), 2)
            )


def test_damaged_bytes_give_a_usable_model_or_a_refusal():
    chance, files = random.Random(0), [saved(name) for name in NAMES]
    for _ in range(1500):
        content = bytearray(chance.choice(files))
        start = chance.randrange(len(content))
        content[start : start + chance.randrange(4)] = chance.choices(b'019-e.,"[}\\\xff', k=1)
        assert_works_or_is_refused(bytes(content), ["json"])
