"""Inputs are typed into the workbook, and LibreOffice works out the predictions."""

import io
import subprocess
from datetime import time

import numpy as np
import pytest

from engine.data.encoding import places
from engine.data.reading import read_table
from engine.export import FORMATS
from engine.settings import DataSettings
from tests.engine.export.cases import (
    NAMES,
    assert_agrees,
    assert_same_bounds,
    case,
    every_case,
    library,
    probes,
    program,
    trained,
)

FORM_ROW = 5  # on the sheet of rows


def workbook(name, **options):
    content = io.BytesIO(FORMATS["xlsx"].render(case(name)))
    return library("openpyxl").load_workbook(content, **options)


def typable(name):
    """A spreadsheet takes 15 digits, and a label or nothing for a category."""
    result = case(name)
    x, inputs = probes(result), result.model.encoding.inputs
    for variable, place in zip(inputs, places(inputs), strict=True):
        if variable.categories:
            x[x[:, place].max(axis=1) < 1, place] = np.nan
    return np.vectorize(lambda value: float(f"{value:.15g}"))(x)


def cells(name, x):
    inputs = case(name).model.encoding.inputs
    for variable, place in zip(inputs, places(inputs), strict=True):
        if np.isnan(x[place]).any():
            yield None
        elif variable.categories:
            yield workbook_label(variable.categories[x[place].argmax()])
        else:
            yield x[place][0] / 86_400 + 25_569 if variable.kind == "date" else x[place][0]


def workbook_label(label):
    return label.replace("\n", " ").replace("</r>", "</r> ")


def type_in(cell, value):
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def answer_count(name):
    encoding = case(name).model.encoding
    return len(encoding.targets) + len(encoding.classes)


def filled_in(name):
    """The first probe goes into the form, and each other into a copy of an example row."""
    translator = library("openpyxl.formula.translate").Translator
    book, (first, *others) = workbook(name), typable(name)
    form, rows = book["Predict"], book["Rows"]
    for i, value in enumerate(cells(name, first)):
        type_in(form.cell(7 + answer_count(name) + i, 2), value)
    example = [cell for cell in rows[FORM_ROW + 1] if cell.data_type == "f"]
    for row, x in enumerate(others, FORM_ROW + 1):
        for cell in example:
            copy = rows.cell(row, cell.column)
            copy.value = translator(cell.value, cell.coordinate).translate_formula(copy.coordinate)
        for column, value in enumerate(cells(name, x), 2 + answer_count(name)):
            type_in(rows.cell(row, column), value)
    return book


@pytest.fixture(scope="module")
def calculated(tmp_path_factory):
    """Saving with openpyxl drops the stored results, so all that comes back is calculated."""
    folder = tmp_path_factory.mktemp("books")
    for name in NAMES:
        filled_in(name).save(folder / f"{name}.xlsx")
        workbook(name).save(folder / f"{name}-untouched.xlsx")
    return recalculated(folder)


def recalculated(folder):
    soffice = program("soffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", "out"]
    subprocess.run([*command, *folder.glob("*.xlsx")], cwd=folder, check=True, timeout=300)
    load = library("openpyxl").load_workbook
    return {path.stem: load(path, data_only=True) for path in (folder / "out").iterdir()}


@every_case
def test_formulas_agree_with_the_app(name, calculated):
    result, x, book = case(name), typable(name), calculated[name]
    rows = book["Rows"].iter_rows(FORM_ROW, min_col=2, max_col=1 + answer_count(name))
    answers = [[cell.value for cell in row] for row in rows]
    outputs = [row[-result.model.function.outputs :] for row in answers]
    assert_agrees(result, x, outputs)
    if classes := result.model.encoding.classes:
        assert [row[0] for row in answers] == [
            workbook_label(classes[i]) for i in result.model.encoding.decide(np.array(outputs))
        ]
    if result.summary.interval:
        first, count = 2 + len(answers[0]) + len(result.model.encoding.inputs), len(answers[0])
        ends = book["Rows"].iter_rows(FORM_ROW, None, first, first + 2 * count - 1, True)
        lower, upper = np.hsplit(
            np.array([[np.nan if v == "–" else v for v in e] for e in ends]), 2
        )
        assert_same_bounds(result, x, lower, upper)
        assert [book["Predict"].cell(5, i).value for i in (3, 4)] == [lower[0, 0], upper[0, 0]]
    form = [book["Predict"].cell(5 + i, 2).value for i in range(answer_count(name))]
    assert form == answers[0]
    assert "Missing" in book["Predict"].cell(7 + answer_count(name), 5).value


@every_case
def test_stored_results_are_right_for_viewers_that_do_not_calculate(name, calculated):
    for sheet in workbook(name, data_only=True):
        for cell in (cell for row in sheet for cell in row if cell.value is not None):
            fresh = calculated[f"{name}-untouched"][sheet.title][cell.coordinate].value
            same = pytest.approx(cell.value, 1e-9, 1e-9) if cell.data_type == "n" else cell.value
            assert fresh == same or (not fresh and not cell.value), cell


def test_names_stay_text():
    found = [cell for sheet in workbook("hostile") for row in sheet for cell in row]
    assert {cell.data_type for cell in found if cell.value == "=1+1"} == {"s"}
    assert {"*/ x", '"""', "<b>", "温度", "<r>/*</r> "} <= {cell.value for cell in found}


def test_a_category_has_a_list_of_its_labels():
    book = workbook("classes")
    rules = book["Predict"].data_validations.dataValidation
    source = next(rule.formula1 for rule in rules if rule.type == "list")
    (labels,) = book["Weights"][source.split("!")[1].replace("$", "")]
    assert [cell.value for cell in labels] == ["a", "A", "b*"]


def test_a_formula_reads_with_the_names_of_its_parameters():
    formulas = [cell.value for cell in workbook("decay")["Rows"][FORM_ROW]]
    assert "=a*EXP(-k*G5)+_c" in formulas


def test_inputs_are_typed_as_the_data_had_them(tmp_path):
    """A spreadsheet keeps 13:00 as a share of a day, 12% as 0.12, and TRUE as no text at all."""
    random, lines = np.random.default_rng(0), ["time,share,heated,pace (mm:ss),night time,y"]
    for i in range(60):
        hour, share, pace, y = random.integers([8, 5, 2, 0], [18, 40, 7, 99])
        night = f"{(22 + i // 12) % 24:02}:{i % 12 * 5:02}"
        heated = "true" if y % 2 else "false"
        lines.append(f"{hour}:{i:02},{share}%,{heated},{pace}:{59 - i:02},{night},{y}")
    (tmp_path / "log.csv").write_text("\n".join(lines))
    data = DataSettings((5,), (0, 1, 2, 3, 4))
    result = trained(read_table(tmp_path / "log.csv"), data, [(3, "tanh")])
    content = FORMATS["xlsx"].render(result)
    entries = [
        ([time(13), 0.12, True, "3:20", time(1)], [46_800, 12, 0, 1, 200, 90_000]),
        ([time(9, 30), 0.3, False, "0:04:05", time(23)], [34_200, 30, 1, 0, 245, 82_800]),
        ([time(10), 0.2, "TRUE", "5:00", time(0)], [36_000, 20, 0, 1, 300, 86_400]),
        ([None] * 5, [np.nan] * 6),
    ]
    for i, (typed, _) in enumerate(entries):
        book = library("openpyxl").load_workbook(io.BytesIO(content))
        for row, value in enumerate(typed, 8):
            type_in(book["Predict"].cell(row, 2), value)
        book.save(tmp_path / f"{i}.xlsx")
    forms = [book["Predict"] for _, book in sorted(recalculated(tmp_path).items())]
    x = np.array([features for _, features in entries])
    assert_agrees(result, x, [[form["B5"].value] for form in forms])
    assert not any(form.cell(row, 5).value for form in forms[:3] for row in range(8, 13))
