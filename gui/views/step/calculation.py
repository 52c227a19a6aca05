"""Each stage of one row's backpropagation as a calculation, in letters and then in numbers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from engine.analysis.backpropagation import Trace, backpropagate
from engine.analysis.step import MOST_ROWS, Update, next_update, penalties
from engine.arrays import Array, Rows
from engine.data.dataset import Dataset
from engine.models.activations import ACTIVATIONS
from engine.models.network import Network, as_network
from engine.text import tr
from engine.training.state import State
from gui.plotting.network import figure

LOSS_RULES = {  # of an error e: the loss, and its slope
    "mse": ("{e}²", "2·{e}"),
    "half-mse": ("½·{e}²", "{e}"),
    "mae": ("|{e}|", "sign{e}"),
    "huber": ("huber{e}", "clip({e}, −1, 1)"),
}


class TraceStage(NamedTuple):
    kind: Literal["inputs", "forwards", "loss", "backwards", "chain rule"]
    layer: int | None = None  # that is worked out, from 0


def stages_of(network: Network) -> list[TraceStage]:
    layers = range(len(network.shapes))
    return [
        TraceStage("inputs"),
        *(TraceStage("forwards", layer) for layer in layers),
        TraceStage("loss"),
        *(TraceStage("backwards", layer) for layer in reversed(layers)),
        TraceStage("chain rule"),
    ]


@dataclass(frozen=True, eq=False)
class FollowedRow:
    update: Update
    place: int  # in the batch, from 0
    line: int  # in the file
    own: Trace  # of this row alone
    listed: Trace  # of the batch, as far as the update lists it

    @classmethod
    def of(cls, dataset: Dataset, state: State, batch: Rows, place: int) -> "FollowedRow":
        return cls(
            next_update(dataset, state),
            place,
            int(dataset.table.lines[batch[place]]),
            backpropagate(dataset, state, batch[[place]], place),
            backpropagate(dataset, state, batch[:MOST_ROWS]),
        )

    @property
    def network(self) -> Network:
        return as_network(self.update.state.function)


def path_of(network: Network, index: int) -> list[int]:
    """For each column of nodes, the one whose numbers are worked out: an end of the chosen
    weight, or else the first."""
    layer, neuron, source = network.locate(index)
    path = [0] * len(network.sizes)
    path[layer : layer + 2] = source % network.sizes[layer], neuron
    return path


class Calculation:
    """For one parameter. A sum shows so many of its `terms`, and the rest as one."""

    def __init__(self, row: FollowedRow, index: int, terms: int) -> None:
        self._row, self._index, self._terms = row, index, terms
        self._layers, self._network = row.own.layers, row.network
        self._encoding, self._training = row.update.dataset.encoding, row.update.state.training
        self._path, self._last = path_of(row.network, index), len(row.network.layers)

    def lines(self, stage: TraceStage) -> list[str]:
        """What happens, in words, and then its equations."""
        if stage.layer is not None:
            work = self._forwards if stage.kind == "forwards" else self._backwards
            return work(stage.layer, self._path[stage.layer + 1])
        return {"inputs": self._inputs, "loss": self._loss}.get(stage.kind, self._chain_rule)()

    def _inputs(self) -> list[str]:
        x, names = self._layers[0].given[0, :-1], self._encoding.input_names
        first = self._path[0] - self._path[0] % self._terms
        shown = [f"{names[i]} = {figure(x[i])}" for i in range(len(x))[first:][: self._terms]]
        return [
            tr("Line {line} of the data goes in.", line=self._row.line),
            ",  ".join(shown) + (",  …" if len(shown) < len(x) else ""),
            tr("Scaling is on: these are standardised numbers, as the network sees them.")
            if self._row.update.dataset.settings.scale
            else "",
        ]

    def _forwards(self, layer: int, neuron: int) -> list[str]:
        one, z, a = self._layers[layer], self._name("z", layer), self._name("a", layer)
        products = self._products(one.matrix[neuron, :-1], one.given[0, :-1])
        value, result = figure(one.z[0, neuron]), figure(one.a[0, neuron])
        total = f"{z} = Σ w·{'a' if layer else 'x'} + b = {products}"
        total += f" + {_factor(one.matrix[neuron, -1])} = {value}"
        if layer < self._last:
            name = ACTIVATIONS[self._network.layers[layer].activation].name
            letters, numbers = self._mask(layer)
            return [
                tr(
                    "Forwards: each neuron of layer {n} sums its inputs, and bends the sum.",
                    n=layer + 1,
                ),
                total,
                f"{a} = {name}(z){letters} = {name}({value}){numbers} = {result}",
            ]
        words = tr("Forwards: the output layer sums what it is given.")
        if not self._encoding.classes:
            return [words, total, f"{tr('prediction')} = z = {result}"]
        powers = self._sum([f"exp({figure(other)})" for other in one.z[0]], _exp(one.z[0]))
        return [words, total, f"p = softmax(z) = exp({value}) / ({powers}) = {result}"]

    def _loss(self) -> list[str]:
        own, key = self._row.own, self._training.loss
        prediction, label = self._layers[-1].a[0], own.labels[0]
        words = tr("The loss ℓ says how far this row's prediction is from its label.")
        if self._encoding.classes:
            letters = f"−ln p({self._encoding.classes[int(label.argmax())]})"
            numbers = f"−ln {figure(prediction @ label)}"
        elif key in LOSS_RULES:
            rule, count = LOSS_RULES[key][0], len(label)
            letters = rule.format(e=f"({tr('Prediction − label').lower()})")
            terms = [rule.format(e=self._error(output)) for output in range(count)]
            numbers = " + ".join(terms[: self._terms]) + (" + …" if count > self._terms else "")
            if count > 1:
                letters, numbers = f"Σ {letters} / {count}", f"({numbers}) / {count}"
        else:
            remark = tr("Your loss is worked out in the data's units.")
            formula = self._weighted(self._training.formula)
            return [words, f"ℓ = {formula} = {figure(own.loss)}", remark]
        return [
            words,
            f"ℓ = {self._weighted(letters)}",
            f"ℓ = {self._weighted(numbers, numbers=True)} = {figure(own.loss)}",
        ]

    def _backwards(self, layer: int, neuron: int) -> list[str]:
        one, name = self._layers[layer], self._name("δ", layer)
        delta = figure(one.delta[0, neuron])
        if layer == self._last:
            words = tr("Backwards: δ is how fast the loss rises with a neuron's z.")
            return [words, *self._output_delta(name, neuron, delta)]
        above, back = self._layers[layer + 1], one.back[0, neuron]
        products = self._products(above.matrix[:, neuron], above.delta[0])
        letters, numbers = self._mask(layer)
        bend = ACTIVATIONS[self._network.layers[layer].activation].name
        return [
            tr(
                "Backwards: each neuron of layer {n} gathers δ from the layer after it.",
                n=layer + 1,
            ),
            f"∂ℓ/∂{self._name('a', layer)} = Σ w·δ = {products} = {figure(back)}",
            f"{name} = {bend}′({figure(one.z[0, neuron])}){letters}·∂ℓ/∂a = "
            f"{figure(one.slope[0, neuron])}{numbers}×{_factor(back)} = {delta}",
        ]

    def _output_delta(self, name: str, neuron: int, delta: str) -> list[str]:
        if self._encoding.classes:
            rule, error, count = "{e}", f"(p − {tr('Label').lower()})", 1
        elif self._training.loss in LOSS_RULES:
            rule, count = LOSS_RULES[self._training.loss][1], self._network.outputs
            error = f"({tr('Prediction − label').lower()})"
        else:
            remark = tr("The slope of your formula is measured by nudging the prediction.")
            return [f"{name} = ∂ℓ/∂z = {delta}", remark]
        rule += f" / {count}" if count > 1 else ""
        numbers = self._weighted(rule.format(e=self._error(neuron)), numbers=True)
        return [
            f"{name} = ∂ℓ/∂z = {self._weighted(rule.format(e=error))}",
            f"{name} = {numbers} = {delta}",
        ]

    def _chain_rule(self) -> list[str]:
        layer, neuron, source = self._network.locate(self._index)
        one, bias = self._layers[layer], self._network.is_bias(self._index)
        name = self._network.parameter_name(self._index, self._encoding)
        factors = {f"∂z/∂{'b' if bias else 'w'}": one.given[0, source]}
        if layer < self._last:
            factors["∂a/∂z"] = one.slope[0, neuron] * one.mask[0, neuron]
        factors["∂ℓ/∂a" if layer < self._last else "∂ℓ/∂z"] = one.back[0, neuron]
        given = "1" if bias else "a" if layer else "x"
        meant = f"f′(z){self._mask(layer)[0]}·Σ w·δ" if layer < self._last else "δ"
        letters = " · ".join(factors) + (f" = {given}·{meant}" if self._terms > 2 else "")
        product = figure(one.given[0, source] * one.delta[0, neuron])
        numbers = " × ".join(map(_factor, factors.values()))
        return [
            tr("The chain rule gives this row's slope, and g is its mean over the batch."),
            f"∂ℓ/∂{name} = {letters} = {numbers} = {product}",
            self._mean(layer, neuron, source),
        ]

    def _mean(self, layer: int, neuron: int, source: int) -> str:
        """This row comes first. Rows that the update does not list are what is left of its g."""
        update, place, listed = self._row.update, self._row.place, self._row.listed.layers[layer]
        own = self._layers[layer].given[0, source] * self._layers[layer].delta[0, neuron]
        each = listed.given[:, source] * listed.delta[:, neuron]
        slopes = [own, *each[np.arange(len(each)) != place]]
        size, g = update.batch.size, update.g[self._index]
        extra = penalties(update.state, self._index)
        if len(slopes) < size:
            slopes.append(size * (g - sum(extra.values())) - sum(slopes))
        if not extra:
            total = self._sum([*map(_factor, slopes[: self._terms])], np.array(slopes), size)
            return f"g = ({total}) / {size:,} = {figure(g)}"
        added = " + ".join(map(_factor, extra.values()))
        mean = figure(sum(slopes) / size)
        return f"g = {tr('mean')} + {' + '.join(extra)} = {mean} + {added} = {figure(g)}"

    def _name(self, letter: str, layer: int) -> str:
        return f"{letter}{self._network.subscript(layer)}[{self._path[layer + 1] + 1}]"

    def _error(self, output: int) -> str:
        prediction, label = self._layers[-1].a[0, output], self._row.own.labels[0, output]
        return f"({figure(prediction)} − {_factor(label)})"

    def _mask(self, layer: int) -> tuple[str, str]:
        """Dropout's factor, in letters and in numbers."""
        if not self._row.update.batch.dropout:
            return "", ""
        return f"·{tr('mask')}", f"×{figure(self._layers[layer].mask[0, self._path[layer + 1]])}"

    def _weighted(self, text: str, *, numbers: bool = False) -> str:
        weights = self._row.own.weights
        if weights is None:
            return text
        return f"{figure(weights[0]) if numbers else tr('row weight')} × [{text}]"

    def _products(self, first: Array, second: Array) -> str:
        pairs = zip(first[: self._terms], second, strict=False)
        return self._sum([f"{_factor(a)}×{_factor(b)}" for a, b in pairs], first * second)

    def _sum(self, terms: list[str], values: Array, count: int = 0) -> str:
        most, count = self._terms, count or len(values)
        if count <= most:
            return " + ".join(terms)
        rest = tr(
            "[{count:,} more: {sum}]", count=count - most + 1, sum=figure(values[most - 1 :].sum())
        )
        return " + ".join([*terms[: most - 1], rest])


def _factor(value: float) -> str:
    return f"({figure(value)})" if value < 0 else figure(value)


def _exp(z: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.exp(z)
