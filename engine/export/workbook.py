"""The graph as live formulas in an Excel workbook: a form, a table of rows, and the numbers."""

import io
import math
import re
from collections.abc import Sequence

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from ..arrays import Array
from ..data.encoding import Encoding, Variable, placed
from ..data.expressions import Call, Node, evaluate
from ..models.fitted import FittedModel
from ..models.graph import FAR, Compute, Dense, Graph, Impute, Operation, Scale, Softmax, Unscale
from ..text import UserError, one_line, tr
from .languages import EXCEL, Names, in_steps
from .metadata import (
    check_points,
    features_of,
    output_extents,
    require_size,
    stepping,
    training_range,
    with_unit,
)
from .worksheet import (
    StyledWorksheet,
    as_cell,
    format_of,
    from_cell,
    in_cell,
    is_time,
    quoted,
    typed,
)

MAX_PARAMETERS = 200_000
MAX_COLUMNS, MAX_FORMULA = 16_384, 8192
READY_ROWS = 3  # in the table, beside the one that serves the form
FIRST_OUTPUT = 4  # the form's row
HEADER = 3  # the table's row of names
NAME, LABEL, FILL = range(3, 6)  # the rows about the inputs, among the numbers
BIAS, WEIGHT = 1, 2  # the columns of a neuron's bias and first weight


def pack(result: FittedModel) -> bytes:
    graph, encoding = _graph(result), result.model.encoding
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        form, table, numbers = (StyledWorksheet(book, name) for name in _titles())
        calculation = _Calculation(table, _Numbers(book, numbers, graph, encoding))
        (first, *others), _ = check_points(result.model, 1 + READY_ROWS)
        calculation.add(tr("From the form"), first, _write_form(form, result, first, calculation))
        for x in others:
            calculation.add(tr("Example"), x)
    return file.getvalue()


def describe(result: FittedModel) -> str:
    _graph(result)
    form, rows, weights = _titles()
    inputs = result.model.encoding.inputs
    return "\n\n".join(
        [
            tr("On the sheet “{sheet}”, type these inputs and read the prediction:", sheet=form),
            "\n".join(one_line(f"  {one.title}: {training_range(one)}") for one in inputs),
            tr("The sheet “{sheet}” predicts many rows at once.", sheet=rows),
            tr("The sheet “{sheet}” holds the numbers that the formulas use.", sheet=weights),
        ]
    )


def _titles() -> tuple[str, str, str]:
    return tr("Predict"), tr("Rows"), tr("Weights")


def _graph(result: FittedModel) -> Graph:
    require_size(result.model.function.parameters, MAX_PARAMETERS)
    graph, encoding = result.graph().folded(origins=True), result.model.encoding
    neurons = sum(len(one.biases) for one in graph.operations if isinstance(one, Dense))
    _require_room(2 * (encoding.features + neurons) + 3, MAX_COLUMNS)
    return graph


def _require_room(size: int, limit: int) -> None:
    if size > limit:
        raise UserError(
            "This model has more inputs and neurons than a worksheet has columns for. "
            "Export it as Python, C or ONNX instead."
        )


class _DefinedNames(Names):
    def adapted(self, name: str) -> str:
        """B1 and EC50 are cells, and R and C a row and a column."""
        is_taken = re.fullmatch(r"(?i)[a-z]{1,3}\d+|(r|c|rc)(\d.*)?|true|false", name)
        return "_" + name if is_taken else name

    def key(self, name: str) -> str:
        return name.upper()


class _Numbers:
    """The worksheet of stand-ins, weights and parameters, and the references to it."""

    def __init__(
        self, book: Workbook, sheet: StyledWorksheet, graph: Graph, encoding: Encoding
    ) -> None:
        self.graph, self.encoding, self._sheet = graph, encoding, sheet
        self.names: dict[Operation, dict[str, str]] = {}  # the defined name of each parameter
        self._tops: dict[Operation, int] = {}  # the row of each layer's first neuron
        layers = [one for one in graph.operations if isinstance(one, Dense)]
        widest = max([encoding.features, *(one.weights.shape[1] for one in layers)])
        sheet.plain.set_column(0, 0, 30)
        sheet.plain.set_column(1, widest + 1, 15)
        sheet.put(0, 0, tr("Weights") if layers else tr("Parameters"), "title")
        sheet.put(1, 0, tr("They are in the data's own units, less any origin."), "note")
        labels = [label for one in encoding.inputs for label in one.categories or [""]]
        sheet.put_row(NAME, 0, [tr("Input"), "", *encoding.feature_names], "header")
        sheet.put_row(LABEL, 0, [tr("Label"), "", *labels], "plain")
        sheet.put_row(FILL, 0, [tr("If missing"), ""], "plain")
        for column, one in enumerate(features_of(encoding), WEIGHT):
            # A cell keeps 15 digits, which is too few far from zero.
            head, is_far = float(f"{one.fill:.12g}"), abs(one.fill) > FAR * (one.high - one.low)
            exact = EXCEL.write(Call("+", (head, one.fill - head))) if is_far else ""
            sheet.put(FILL, column, one.fill, formula=exact, align="right")
        self._write_parameters(book, self._write_layers(layers, FILL + 2))

    def labels(self, place: slice) -> str:
        return self._sheet.cells(LABEL, WEIGHT + place.start, place.stop - place.start)

    def is_missing(self, cell: str, variable: Variable, place: slice) -> str:
        if variable.categories:
            return f"SUMPRODUCT(--EXACT({from_cell(variable, cell)},{self.labels(place)}))=0"
        codes = "".join(f",{cell}={in_cell(variable, c):.15G}" for c in variable.missing_codes)
        return f'OR({cell}=""{codes})' if codes else f'{cell}=""'

    def feature(self, cell: str, variable: Variable, place: slice, j: int) -> str:
        """Feature j, from the cell that its input is typed in."""
        label, fill = (self._sheet.cell(row, WEIGHT + j) for row in (LABEL, FILL))
        value = from_cell(variable, cell)
        value = f"IF(EXACT({value},{label}),1,0)" if variable.categories else value
        return f"IF({self.is_missing(cell, variable, place)},{fill},{value})"

    def weighted_sum(self, layer: Dense, neuron: int, inputs: str) -> str:
        row, width = self._tops[layer] + neuron, layer.weights.shape[1]
        weights, bias = self._sheet.cells(row, WEIGHT, width), self._sheet.cell(row, BIAS)
        return f"SUMPRODUCT({inputs},{weights})+{bias}"

    def _write_layers(self, layers: list[Dense], row: int) -> int:
        names = self.encoding.input_names
        for depth, layer in enumerate(layers, 1):
            title = tr("Layer {number}: {activation}", number=depth, activation=layer.activation)
            self._sheet.put_row(row, 0, [title, tr("Bias"), *names], "header")
            names = [f"h{depth}_{i + 1}" for i in range(len(layer.biases))]
            names = self.encoding.output_names if depth == len(layers) else names
            self._tops[layer] = row + 1
            for i, (name, w, b) in enumerate(zip(names, layer.weights, layer.biases, strict=True)):
                self._sheet.put_row(row + 1 + i, 0, [name, float(b), *w.tolist()], "plain")
            row += len(names) + 2
        return row

    def _write_parameters(self, book: Workbook, row: int) -> None:
        names = _DefinedNames()
        for compute in (*self.graph.operations, self.graph.bounds):
            if isinstance(compute, Compute) and compute.parameters:
                self._sheet.put_row(row, 0, [tr("Parameter"), tr("Value"), tr("Name")], "header")
                self.names[compute] = {key: names.new(key) for key in compute.parameters}
                for key, name in self.names[compute].items():
                    row += 1
                    self._sheet.put_row(
                        row, 0, [key, float(compute.parameters[key]), name], "plain"
                    )
                    book.define_name(name, "=" + self._sheet.cell(row, 1))
                row += 2


class _Calculation:
    """The table. A row has a title, the answers, the inputs, any bounds, and then the working."""

    def __init__(self, sheet: StyledWorksheet, numbers: _Numbers) -> None:
        self.numbers = numbers
        self._sheet, self._graph, self._encoding = sheet, numbers.graph, numbers.encoding
        self._row, self._column, self._depth = HEADER, 0, 0
        encoding = self._encoding
        answers = [target.title for target in encoding.targets] + list(encoding.classes)
        ends = _interval_titles() if self._graph.bounds else []
        bounds = [f"{name}: {end}" for end in ends for name in answers]
        self._first_input = 1 + len(answers)
        self._first_bound = self._first_input + len(encoding.inputs)
        names = ["", *answers, *(variable.title for variable in encoding.inputs), *bounds, ""]
        self._first_step = len(names)
        for column, name in enumerate(names):
            sheet.plain.set_column(column, column, min(max(len(name) + 3, 19), 40))
        sheet.put_row(HEADER, 0, names, "header")
        sheet.put(0, 0, tr("Many rows at once"), "title")
        sheet.put(
            1, 0, tr("Copy a whole example row down, then paste into its yellow cells."), "note"
        )
        sheet.plain.freeze_panes(HEADER + 1, 0)

    def first_answer(self, i: int) -> str:
        return self._sheet.cell(HEADER + 1, 1 + i)

    def first_bound(self, side: int, i: int) -> str:
        return self._sheet.cell(HEADER + 1, self._first_bound + side * self._encoding.outputs + i)

    def answers(self, y: Array) -> list[tuple[str | float, str]]:
        """Each answer's value and number format. The predicted class comes before the chances."""
        encoding = self._encoding
        if encoding.classes:
            label = encoding.classes[encoding.decide(y[None])[0]]
            return [(as_cell(label), "General"), *((p, "0.0%") for p in y.tolist())]
        decimals = [max(4 - math.floor(math.log10(one)), 0) for one in output_extents(encoding)]
        formats = [f"0.{'0' * n}".rstrip(".") if n < 10 else "0.0000E+00" for n in decimals]
        return list(zip(y.tolist(), formats, strict=True))

    def add(self, title: str, x: Array, links: list[str] | None = None) -> None:
        """A row for the features x, whose inputs are typed in or else come from other cells."""
        self._row, self._column, self._depth = self._row + 1, self._first_step, 0
        self._sheet.put(self._row, 0, title, "quiet")
        cells, a = self._write_inputs(x, links), x[None]
        features: list[str] = []
        for operation in self._graph.operations:
            with np.errstate(all="ignore"):
                cells, a = self._write_operation(operation, cells, a), operation.apply(a)
            features = features or cells[: len(x)]
        answers = [self._predicted_class(cells), *cells] if self._encoding.classes else cells
        self._write_results(1, answers, a[0], "result")
        if bounds := self._graph.bounds:
            given = np.hstack([x[None], a])
            with np.errstate(all="ignore"):
                ends = self._formulas(bounds, features + cells, given)
                values = bounds.apply(given)[0]
            ends = [f'IFERROR({end},"–")' for end in ends]  # as after the last date
            for side in (slice(len(cells)), slice(len(cells), None)):
                column = self._first_bound + (side.start or 0)
                self._write_results(column, ends[side], values[side], "quiet")

    def _write_results(self, first: int, formulas: list[str], y: Array, style: str) -> None:
        for i, (formula, (value, form)) in enumerate(zip(formulas, self.answers(y), strict=True)):
            self._sheet.put(self._row, first + i, value, style, form, formula=formula)

    def _predicted_class(self, cells: list[str]) -> str:
        names = f"$C${HEADER + 1}:${xl_col_to_name(1 + len(cells))}${HEADER + 1}"
        if len(cells) == 2:
            return f"INDEX({names},IF({cells[1]}>{EXCEL.write(self._encoding.threshold)},2,1))"
        return f"INDEX({names},MATCH(MAX({_span(cells)}),{_span(cells)},0))"

    def _write_inputs(self, x: Array, links: list[str] | None) -> list[str]:
        inputs = self._encoding.inputs
        for i, (variable, place) in enumerate(placed(inputs)):
            column, value = self._first_input + i, typed(variable, x[place])
            if links:
                link, form = f'IF({links[i]}="","",{links[i]})', format_of(variable)
                self._sheet.put(
                    self._row, column, value, "quiet", form, formula=link, align="right"
                )
            else:
                labels = self.numbers.labels(place)
                self._sheet.put_input(self._row, column, variable, x[place], labels)
        return [xl_rowcol_to_cell(self._row, self._first_input + i) for i in range(len(inputs))]

    def _write_operation(self, operation: Operation, cells: list[str], a: Array) -> list[str]:
        """From the cells that hold a, to those that hold the operation's result."""
        (values,), span = operation.apply(a), _span(cells)
        match operation:
            case Impute(indicators=indicators):
                inputs = zip(cells, placed(self._encoding.inputs), strict=True)
                sources = [(cell, v, at) for cell, (v, at) in inputs for _ in range(v.width)]
                names = self._encoding.feature_names
                names += [tr("{name} is missing", name=names[j]) for j in indicators]
                formulas = [self.numbers.feature(*one, j) for j, one in enumerate(sources)]
                formulas += [f"IF({self.numbers.is_missing(*sources[j])},1,0)" for j in indicators]
                return self._write_steps(names, formulas, values)
            case Scale() | Unscale():
                return self._write_operation(operation.as_compute(), cells, a)
            case Compute():
                return self._write_steps("u", self._formulas(operation, cells, a), values)
            case Dense(w, b, activation):
                self._depth += 1
                sums = [self.numbers.weighted_sum(operation, i, span) for i in range(len(b))]
                cells = self._write_steps(f"z{self._depth}_", sums, w @ a[0] + b)
                if activation == "identity":
                    return cells
                bent = [EXCEL.applied(activation, cell) for cell in cells]
                return self._write_steps(f"h{self._depth}_", bent, values)
            case Softmax():
                total = f"SUMPRODUCT(EXP({span}-MAX({span})))"
                return self._write_steps(
                    "p", [f"EXP({z}-MAX({span}))/{total}" for z in cells], values
                )

    def _formulas(self, compute: Compute, cells: list[str], a: Array) -> list[str]:
        """One for each of its results, after any intermediate ones have been written."""
        names = self.numbers.names.get(compute, {})
        given: dict[str, Node] = {key: cells[place] for key, place in compute.inputs.items()}
        first = self._column - 1
        steps, trees = in_steps(
            compute, given | names, lambda n: xl_rowcol_to_cell(self._row, first + n)
        )
        known = dict(zip(cells, a[0], strict=True))
        known |= {names[key]: value for key, value in compute.parameters.items()}
        for cell, tree in steps:
            known[cell] = evaluate(tree, known)
        values = np.array([known[cell] for cell, _ in steps])
        self._write_steps("v", [EXCEL.write(tree) for _, tree in steps], values)
        return [cells[place] for place in compute.kept] + [EXCEL.write(tree) for tree in trees]

    def _write_steps(self, names: Sequence[str], formulas: list[str], values: Array) -> list[str]:
        """Fill the next columns of working, and return their cells. One name is numbered."""
        names = (
            [f"{names}{i + 1}" for i in range(len(formulas))] if isinstance(names, str) else names
        )
        first, self._column = self._column, self._column + len(names)
        _require_room(self._column, MAX_COLUMNS)
        self._sheet.put_row(HEADER, first, names, "quiet")
        for i, (formula, value) in enumerate(zip(formulas, values.tolist(), strict=True)):
            if len(formula) >= MAX_FORMULA:
                raise UserError("This format cannot hold the model. Export it as Python instead.")
            self._sheet.put(self._row, first + i, value, "quiet", formula=formula)
        return [xl_rowcol_to_cell(self._row, first + i) for i in range(len(names))]


def _span(cells: list[str]) -> str:
    return f"{cells[0]}:{cells[-1]}"


def _interval_titles() -> list[str]:
    return [tr("90% interval from"), tr("90% interval to")]


def _write_form(
    form: StyledWorksheet, result: FittedModel, x: Array, calculation: _Calculation
) -> list[str]:
    """Returns the cell of each input."""
    encoding, numbers = result.model.encoding, calculation.numbers
    longest = max(len(one.title) for one in encoding.inputs + encoding.targets)
    for column, width in enumerate([min(max(longest + 4, 24), 60), 20, 20, 20, 44]):
        form.plain.set_column(column, column, width)
    form.plain.fit_to_pages(1, 0)
    form.plain.set_row(0, 28)
    form.put(0, 0, tr("Predictions from {name}", name=result.summary.origin.name), "title")
    usage = tr("Type in the yellow cells. An empty one counts as a missing value.")
    form.put(1, 0, f"{usage} {stepping(encoding)}".strip(), "note")
    top = FIRST_OUTPUT + _write_outputs(form, result, x, calculation) + 1
    form.put_row(
        top, 0, [tr("Input"), tr("Value"), tr("Trained from"), tr("Trained to"), ""], "header"
    )
    values = placed(encoding.inputs)
    for row, (variable, place) in enumerate(values, top + 1):
        form.put(row, 0, variable.title if is_time(variable) else with_unit(variable))
        form.put_input(row, 1, variable, x[place], numbers.labels(place))
        _write_range(form, row, variable, numbers.is_missing(f"B{row + 1}", variable, place))
    return [form.cell(top + 1 + i, 1) for i in range(len(encoding.inputs))]


def _write_outputs(
    form: StyledWorksheet, result: FittedModel, x: Array, calculation: _Calculation
) -> int:
    """Returns the count of rows that they take."""
    encoding, bounds = result.model.encoding, result.bounds(x[None])
    interval = _interval_titles() if bounds else ["", ""]
    form.put_row(FIRST_OUTPUT - 1, 0, [tr("Prediction"), tr("Value"), *interval, ""], "header")
    answers = calculation.answers(result.predict(x[None])[0])
    names = [with_unit(target) for target in encoding.targets]
    names += [tr("Probability of {label}", label=one) for one in encoding.classes]
    for i, (name, (value, look)) in enumerate(zip(names, answers, strict=True)):
        row = FIRST_OUTPUT + i
        form.plain.set_row(row, 20)
        form.put(row, 0, name)
        form.put(row, 1, value, "result", look, formula=calculation.first_answer(i))
        for side, ends in enumerate(bounds or ()):
            link = calculation.first_bound(side, i)
            form.put(row, 2 + side, float(ends[0, i]), "quiet", look, formula=link)
    return len(names)


def _write_range(form: StyledWorksheet, row: int, variable: Variable, is_missing: str) -> None:
    cell = f"B{row + 1}"
    if variable.categories:
        form.put(row, 2, None)
        form.put(row, 3, tr("{n:choice|choices}", n=variable.width), "quiet", align="right")
        is_missing, is_strange = f'{cell}=""', is_missing
        warning = tr("Unknown: counts as missing")
    else:
        for column, end in enumerate((variable.low, variable.high), 2):
            form.put(row, column, in_cell(variable, end), "quiet", format_of(variable))
        value, low, high = (from_cell(variable, f"{letter}{row + 1}") for letter in "BCD")
        is_strange, warning = f"OR({value}<{low},{value}>{high})", tr("Outside the training range")
    empty = tr("Missing: a typical value stands in")
    status = f'IF({is_missing},{quoted(empty)},IF({is_strange},{quoted(warning)},""))'
    form.put(row, 4, "", "warning", formula=status)
