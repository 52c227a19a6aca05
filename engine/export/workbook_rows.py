"""The two sheets that do the work: the weights, and rows of formulas that each predict one case."""

import math

import numpy as np
from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from ..arrays import Array, softmax
from ..data.encoding import Variable, places
from ..data.table import DAY
from ..models.activations import ACTIVATIONS
from ..models.model import Model, activation_ids
from ..models.network import as_network
from ..text import tr
from .facts import output_extents, shifted_weights
from .sheets import UNIX_EPOCH, Sheet, as_cell, is_calendar, shape_of, shown
from .spellings import SPELLINGS

NAME, LABEL, ORIGIN, FILL = range(3, 7)  # the rows about the inputs, on the sheet of weights
BIAS, WEIGHT = 1, 2  # the columns of a neuron's bias and first weight
HEADER = 3  # the row of names, on the sheet of rows


def typed(variable: Variable, features: Array) -> str | float:
    """What the user would type to give these features."""
    if variable.categories:
        return as_cell(variable.categories[features.argmax()])
    return shown(variable, float(features[0]))


class Weights:
    """The sheet of weights, and the formulas that read it."""

    def __init__(self, sheet: Sheet, model: Model) -> None:
        self.model = model
        self.origins, self.layers = shifted_weights(model)
        self._sheet = sheet
        self._tops: list[int] = []  # the row of each layer's first neuron
        sheet.page.set_column(0, 0, 30)
        sheet.page.set_column(1, max(as_network(model.function).sizes) + 1, 15)
        sheet.put(0, 0, tr("Weights"), "title")
        sheet.put(1, 0, tr("They are in the data's own units, less any origin."), "note")
        self._write_inputs()
        self._write_layers()

    def labels(self, place: slice) -> str:
        return self._sheet.cells(LABEL, WEIGHT + place.start, place.stop - place.start)

    def guard(self, sheet: Sheet, row: int, column: int, variable: Variable, place: slice) -> None:
        """Give an input's cell a list of its labels, or let it take only numbers."""
        rule: dict[str, object] = {"validate": "decimal", "criteria": ">", "value": -1e300}
        if variable.categories:
            rule = {"validate": "list", "source": f"={self.labels(place)}"}
        sheet.page.data_validation(row, column, row, column, rule)

    def feature(self, cell: str, variable: Variable, place: slice, j: int) -> str:
        """Feature j, from the cell that its input is typed in."""
        label, origin, fill = (self._sheet.cell(row, WEIGHT + j) for row in (LABEL, ORIGIN, FILL))
        if variable.categories:
            unknown = f"SUMPRODUCT(--EXACT({cell},{self.labels(place)}))=0"
            return f"IF({unknown},{fill},IF(EXACT({cell},{label}),1,0))"
        value = f"ROUND(({cell}-{UNIX_EPOCH})*{DAY},3)" if is_calendar(variable) else cell
        codes = "".join(f",{cell}={shown(variable, c):.15G}" for c in variable.missing_codes)
        missing = f'OR({cell}=""{codes})' if codes else f'{cell}=""'
        return f"IF({missing},{fill},{value}-{origin})"

    def weighted_sum(self, depth: int, neuron: int, inputs: str) -> str:
        row, width = self._tops[depth] + neuron, as_network(self.model.function).sizes[depth]
        weights, bias = self._sheet.cells(row, WEIGHT, width), self._sheet.cell(row, BIAS)
        return f"SUMPRODUCT({inputs},{weights})+{bias}"

    def _write_inputs(self) -> None:
        encoding = self.model.encoding
        labels = [label for one in encoding.inputs for label in one.categories or [""]]
        fill = (encoding.fill - self.origins).tolist()
        self._sheet.put_row(NAME, 0, [tr("Input"), "", *encoding.feature_names], "header")
        self._sheet.put_row(LABEL, 0, [tr("Label"), "", *labels], "plain")
        self._sheet.put_row(ORIGIN, 0, [tr("Origin"), "", *self.origins.tolist()], "plain")
        self._sheet.put_row(FILL, 0, [tr("If missing, less the origin"), "", *fill], "plain")

    def _write_layers(self) -> None:
        row, below = FILL + 2, self.model.encoding.feature_names
        layers = zip(self.layers, activation_ids(self.model), strict=True)
        for depth, ((w, b), activation) in enumerate(layers, 1):
            title = tr("Layer {number}: {activation}", number=depth, activation=activation)
            self._sheet.put_row(row, 0, [title, tr("Bias"), *below], "header")
            below = [f"h{depth}_{i + 1}" for i in range(len(b))]
            below = self.model.encoding.output_names if depth == len(self.layers) else below
            self._tops.append(row + 1)
            for i, name in enumerate(below):
                self._sheet.put_row(row + 1 + i, 0, [name, float(b[i]), *w[i].tolist()], "plain")
            row += len(b) + 2


class Rows:
    """Each row holds a title, the answers, the inputs, and then the working, layer by layer."""

    def __init__(self, sheet: Sheet, weights: Weights) -> None:
        self.weights = weights
        self._sheet, self._model = sheet, weights.model
        self._row, self._column = HEADER, 0
        encoding = self._model.encoding
        answers = [target.title for target in encoding.targets] + list(encoding.classes)
        self._first_input = 1 + len(answers)
        names = ["", *answers, *(variable.title for variable in encoding.inputs), ""]
        for column, name in enumerate(names):
            sheet.page.set_column(column, column, min(max(len(name) + 3, 19), 40))
        sheet.put_row(HEADER, 0, names, "header")
        sheet.put(0, 0, tr("Many rows at once"), "title")
        sheet.put(
            1, 0, tr("Copy a whole example row down, then paste into its yellow cells."), "note"
        )
        sheet.page.freeze_panes(HEADER + 1, 0)

    def first_answer(self, i: int) -> str:
        return self._sheet.cell(HEADER + 1, 1 + i)

    def answers(self, y: list[float]) -> list[tuple[str | float, str]]:
        """Each answer's value and number format. The likeliest class comes before the chances."""
        encoding = self._model.encoding
        if encoding.classes:
            return [(as_cell(encoding.classes[np.argmax(y)]), "General"), *((p, "0.0%") for p in y)]
        decimals = [max(4 - math.floor(math.log10(one)), 0) for one in output_extents(encoding)]
        shapes = [f"0.{'0' * n}".rstrip(".") if n < 10 else "0.0000E+00" for n in decimals]
        return list(zip(y, shapes, strict=True))

    def add(self, title: str, x: Array, links: list[str] | None = None) -> None:
        """A row for the features x, whose inputs are typed in or else come from other cells."""
        self._row += 1
        self._sheet.put(self._row, 0, title, "quiet")
        features = self._write_inputs(x, links)
        a = x - self.weights.origins
        cells = self._work(self._model.encoding.feature_names, features, a)
        for depth, (w, b) in enumerate(self.weights.layers):
            a, below = w @ a + b, f"{cells[0]}:{cells[-1]}"
            sums = [self.weights.weighted_sum(depth, i, below) for i in range(len(a))]
            cells = self._work([f"z{depth + 1}_{i + 1}" for i in range(len(a))], sums, a)
            if depth < len(as_network(self._model.function).layers):
                activation = as_network(self._model.function).layers[depth].activation
                a = ACTIVATIONS[activation](a)
                bent = [SPELLINGS[activation].excel.replace("z", cell) for cell in cells]
                cells = self._work([f"h{depth + 1}_{i + 1}" for i in range(len(a))], bent, a)
        self._write_answers(cells, a)

    def _write_inputs(self, x: Array, links: list[str] | None) -> list[str]:
        """Returns the formula of each feature."""
        inputs, features = self._model.encoding.inputs, []
        for i, (variable, place) in enumerate(zip(inputs, places(inputs), strict=True)):
            column, value = self._first_input + i, typed(variable, x[place])
            if links:
                link = f'IF({links[i]}="","",{links[i]})'
                shape = shape_of(variable).replace("@", "General")
                self._sheet.put(
                    self._row, column, value, "quiet", shape, formula=link, align="right"
                )
            else:
                self._sheet.put(self._row, column, value, "input", shape_of(variable))
                self.weights.guard(self._sheet, self._row, column, variable, place)
            cell = xl_rowcol_to_cell(self._row, column)
            own = range(place.start, place.stop)
            features += [self.weights.feature(cell, variable, place, j) for j in own]
        self._column = self._first_input + len(inputs) + 1
        return features

    def _work(self, names: list[str], formulas: list[str], values: Array) -> list[str]:
        """Write the next columns of working, and return their cells."""
        first, self._column = self._column, self._column + len(names)
        self._sheet.put_row(HEADER, first, names, "quiet")
        for i, (formula, value) in enumerate(zip(formulas, values.tolist(), strict=True)):
            self._sheet.put(self._row, first + i, value, "quiet", formula=formula)
        return [xl_rowcol_to_cell(self._row, first + i) for i in range(len(names))]

    def _write_answers(self, cells: list[str], y: Array) -> None:
        if self._model.encoding.classes:
            z, y = f"{cells[0]}:{cells[-1]}", softmax(y[None])[0]
            powers = [f"EXP({cell}-MAX({z}))" for cell in cells]
            total = f"SUMPRODUCT(EXP({z}-MAX({z})))"
            names = f"$C${HEADER + 1}:${xl_col_to_name(1 + len(y))}${HEADER + 1}"
            cells = [f"INDEX({names},MATCH(MAX({z}),{z},0))", *(f"{p}/{total}" for p in powers)]
        answers = zip(cells, self.answers(y.tolist()), strict=True)
        for column, (formula, (value, shape)) in enumerate(answers, 1):
            self._sheet.put(self._row, column, value, "result", shape, formula=formula)
