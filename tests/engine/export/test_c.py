"""The C export is compiled and run: as C99, as C++, and on a simulated Arduino."""

import ctypes
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from engine.export import export, preview
from engine.export.metadata import check_points, trial_points
from engine.text import UserError
from tests.engine.export.cases import (
    NAMES,
    assert_agrees,
    assert_same_bounds,
    case,
    every_case,
    probes,
    program,
    without_codes,
)

WARNINGS = "-Wall -Wextra -Wshadow -Werror"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
IN_SINGLE = [name for name in NAMES if name != "far_from_zero"]
SKETCH = """
#include <Arduino.h>
#include <avr/sleep.h>
#include "model.c"
int main(void)
{
    const char *verdict = predict_self_test() ? "passed\\n" : "failed\\n";
    UCSR0B = 1 << TXEN0;
    for (; *verdict; verdict++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *verdict;
    }
    cli();
    sleep_mode();
}
"""


def build(folder, compiler, arguments):
    subprocess.run([program(compiler), *arguments.split()], cwd=folder, check=True)


def c_library(result, folder, **options):
    export(result, folder / "model.c", **options)
    strict = f"-std=c99 -pedantic {WARNINGS} -Wconversion -Wdouble-promotion"
    build(folder, "gcc", f"{strict} -shared -fPIC model.c -lm -o m.so")
    return ctypes.CDLL(str(folder / "m.so"))


def run_c(compiled, result, x, dtype=np.float64):
    y = np.empty((len(x), result.model.function.outputs), dtype)
    for inputs, outputs in zip(np.ascontiguousarray(x, dtype), y, strict=True):
        compiled.predict(inputs.ctypes, outputs.ctypes)
    return y


@every_case
def test_it_agrees_with_the_app(name, tmp_path):
    result, encoding = case(name), case(name).model.encoding
    compiled, x = c_library(result, tmp_path), np.ascontiguousarray(probes(result))
    assert_agrees(result, x, run_c(compiled, result, x))
    assert compiled.predict_self_test() == 1
    names = (ctypes.c_char_p * x.shape[1]).in_dll(compiled, "predict_input_names")
    assert [one.decode() for one in names] == encoding.feature_names
    inside = check_points(result.model)[0][0]
    assert [compiled.predict_in_range(one.ctypes) for one in (inside, inside + 1e9)] == [1, 0]
    for row in x[np.isnan(without_codes(result, x)).any(axis=1)]:
        assert compiled.predict_in_range(row.ctypes) == 0
    if encoding.classes:
        chosen = encoding.decide(result.predict(without_codes(result, x)))
        assert [compiled.predict_class(row.ctypes) for row in x] == chosen.tolist()
    if result.summary.interval:
        lower, upper = np.empty((2, len(x), encoding.outputs))
        for arrays in zip(x, lower, upper, strict=True):
            compiled.predict_bounds(*(one.ctypes for one in arrays))
        assert_same_bounds(result, x, lower, upper)


@pytest.mark.parametrize("name", IN_SINGLE)
def test_single_precision_is_about_as_wrong_as_the_file_says(name, tmp_path):
    result = case(name)
    compiled, x = (
        c_library(result, tmp_path, precision="single"),
        trial_points(result.model.encoding, 2000),
    )
    text = (tmp_path / "model.c").read_text("utf-8")
    stated = max(map(float, re.findall(r"^ \*     (\S+)", text, re.MULTILINE)))
    error = np.abs(run_c(compiled, result, x, np.float32) - result.predict(x)).max()
    assert stated / 3 < error < 2 * stated
    assert compiled.predict_self_test() == 1


def test_the_self_test_notices_a_wrong_weight(tmp_path):
    text = preview(case("logs"), "c", precision="single")
    (tmp_path / "m.c").write_text(re.sub(r"(BIASES_2\[2\].*\n +)", r"\g<1>0.001f + ", text))
    build(tmp_path, "gcc", "-shared -fPIC m.c -lm -o m.so")
    assert ctypes.CDLL(str(tmp_path / "m.so")).predict_self_test() == 0


def test_single_precision_is_refused_where_it_cannot_work():
    with pytest.raises(UserError, match="Use double precision"):
        preview(case("far_from_zero"), "c", precision="single")


@pytest.mark.parametrize("compiler", ["gcc -x c", "g++ -x c++"])
def test_two_models_share_a_program_in_cpp_through_their_headers(compiler, tmp_path):
    for name, options in ("awkward_names", {"precision": "single"}), ("hostile", {}):
        for suffix in "ch":
            export(case(name), tmp_path / f"{name}.{suffix}", prefix=name[:3], **options)
        build(tmp_path, compiler[:3], f"{compiler[4:]} -pedantic {WARNINGS} -c {name}.c")
    (tmp_path / "main.cpp").write_text(
        '#include "awkward_names.h"\n#include "hostile.h"\n#include "hostile.h"\n'
        "int main() { return !(awk_predict_self_test() && hos_predict_self_test()\n"
        "    && hos_predict_output_names[HOS_PREDICT_OUTPUTS - 1][0] == '<'); }\n"
    )
    build(tmp_path, "g++", f"{WARNINGS} main.cpp awkward_names.o hostile.o -o main")
    subprocess.run([tmp_path / "main"], check=True)


@pytest.mark.parametrize(
    ("language", "precision"), [("c -std=gnu99", "double"), ("c++ -std=gnu++11", "single")]
)
@pytest.mark.parametrize("name", IN_SINGLE)
def test_it_passes_its_self_test_on_an_arduino(name, language, precision, tmp_path):
    export(case(name), tmp_path / "model.c", precision=precision)
    (tmp_path / "sketch").write_text(SKETCH)
    board = f"-mmcu=atmega328p -DF_CPU=16000000L -I{ARDUINO}/cores/arduino"
    board += f" -I{ARDUINO}/variants/standard"
    build(tmp_path, "avr-gcc", f"{board} -Os {WARNINGS} -x {language} sketch -lm -o sketch.elf")
    command = [program("simavr"), "-m", "atmega328p", "-f", "16000000", tmp_path / "sketch.elf"]
    printed = subprocess.check_output(command, stderr=subprocess.STDOUT, timeout=60)
    assert b"passed" in printed


def test_names_do_not_depend_on_the_code_page(tmp_path):
    export(case("hostile"), tmp_path / "model.c")
    content = (tmp_path / "model.c").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    assert b'"\\346\\270\\251\\345\\272\\246", /* ' + "温度".encode() in content


@pytest.mark.parametrize("prefix", ["1a", "a b", "_a", "温", "a;", "a\n"])
def test_a_prefix_must_be_a_name(prefix):
    with pytest.raises(UserError, match="cannot start a name"):
        preview(case("linear"), "h", prefix=prefix)
