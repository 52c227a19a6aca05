"""An Excel workbook whose formulas compute the prediction: a form, a table of rows, the weights."""

import io

from xlsxwriter import Workbook

from ..arrays import Array
from ..data.encoding import Variable, places
from ..models.fitted import FittedModel
from ..models.network import as_network
from ..text import UserError, one_line, tr
from .facts import check_points, require_size, training_range, with_unit
from .sheets import Sheet, shape_of, shown
from .workbook_rows import Rows, Weights, typed

MAX_PARAMETERS = 200_000
MAX_COLUMNS = 16_384
READY_ROWS = 3  # on the sheet of rows, beside the one that serves the form
FIRST_OUTPUT = 4  # the form's row


def pack(result: FittedModel) -> bytes:
    _require_room(result)
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        form, table, numbers = (Sheet(book, name) for name in _sheet_names())
        rows = Rows(table, Weights(numbers, result.model))
        first, *others = check_points(result.model.encoding, 1 + READY_ROWS)
        rows.add(tr("From the form"), first, _write_form(form, result, first, rows))
        for x in others:
            rows.add(tr("Example"), x)
    return file.getvalue()


def describe(result: FittedModel) -> str:
    _require_room(result)
    form, rows, weights = _sheet_names()
    inputs = result.model.encoding.inputs
    return "\n\n".join(
        [
            tr("On the sheet “{sheet}”, type these inputs and read the prediction:", sheet=form),
            "\n".join(one_line(f"  {one.title}: {training_range(one)}") for one in inputs),
            tr("The sheet “{sheet}” predicts many rows at once.", sheet=rows),
            tr("The sheet “{sheet}” holds the numbers that the formulas use.", sheet=weights),
        ]
    )


def _sheet_names() -> tuple[str, str, str]:
    return tr("Predict"), tr("Rows"), tr("Weights")


def _require_room(result: FittedModel) -> None:
    network = as_network(result.model.function)
    require_size(network.parameters, MAX_PARAMETERS)
    if 2 * sum(network.sizes) + 3 > MAX_COLUMNS:
        raise UserError(
            "This model has more inputs and neurons than a worksheet has columns for. "
            "Export it as Python, C or ONNX instead."
        )


def _write_form(form: Sheet, result: FittedModel, x: Array, rows: Rows) -> list[str]:
    """Returns the cell of each input."""
    encoding = result.model.encoding
    longest = max(len(one.title) for one in encoding.inputs + encoding.targets)
    for column, width in enumerate([min(max(longest + 4, 24), 60), 20, 20, 20, 44]):
        form.page.set_column(column, column, width)
    form.page.fit_to_pages(1, 0)
    form.page.set_row(0, 28)
    form.put(0, 0, tr("Predictions from {name}", name=result.summary.origin.name), "title")
    form.put(1, 0, tr("Type in the yellow cells. An empty one counts as a missing value."), "note")
    top = FIRST_OUTPUT + _write_outputs(form, result, x, rows) + 1
    form.put_row(
        top, 0, [tr("Input"), tr("Value"), tr("Trained from"), tr("Trained to"), ""], "header"
    )
    values = zip(encoding.inputs, places(encoding.inputs), strict=True)
    for row, (variable, place) in enumerate(values, top + 1):
        form.put(row, 0, with_unit(variable))
        form.put(row, 1, typed(variable, x[place]), "input", shape_of(variable))
        rows.weights.guard(form, row, 1, variable, place)
        _write_range(form, row, variable, rows.weights.labels(place))
    return [form.cell(top + 1 + i, 1) for i in range(len(encoding.inputs))]


def _write_outputs(form: Sheet, result: FittedModel, x: Array, rows: Rows) -> int:
    """Returns the count of rows that they take."""
    encoding, margins = result.model.encoding, result.summary.margins
    (y,) = result.model.predict(x[None]).tolist()
    interval = [tr("90% interval from"), tr("90% interval to")] if margins else ["", ""]
    form.put_row(FIRST_OUTPUT - 1, 0, [tr("Prediction"), tr("Value"), *interval, ""], "header")
    answers = rows.answers(y)
    names = [with_unit(target) for target in encoding.targets]
    names += [tr("Probability of {label}", label=one) for one in encoding.classes]
    for i, (name, (value, shape)) in enumerate(zip(names, answers, strict=True)):
        row = FIRST_OUTPUT + i
        form.page.set_row(row, 20)
        form.put(row, 0, name)
        form.put(row, 1, value, "result", shape, formula=rows.first_answer(i))
        for column, side in enumerate((-1, 1) if margins else (), 2):
            end = f"B{row + 1}{side * margins[i]:+.15G}"
            form.put(row, column, y[i] + side * margins[i], "quiet", shape, formula=end)
    return len(names)


def _write_range(form: Sheet, row: int, variable: Variable, labels: str) -> None:
    cell, low, high = (f"{letter}{row + 1}" for letter in "BCD")
    if variable.categories:
        form.put(row, 2, None)
        form.put(row, 3, tr("{n:choice|choices}", n=variable.width), "quiet", align="right")
        strange = f"SUMPRODUCT(--EXACT({cell},{labels}))=0"
        warning = tr("Unknown: counts as missing")
    else:
        for column, end in enumerate((variable.low, variable.high), 2):
            form.put(row, column, shown(variable, end), "quiet", shape_of(variable))
        strange, warning = f"OR({cell}<{low},{cell}>{high})", tr("Outside the training range")
    empty = tr("Missing: a typical value stands in")
    status = f'IF({cell}="",{_quoted(empty)},IF({strange},{_quoted(warning)},""))'
    form.put(row, 4, "", "warning", formula=status)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
