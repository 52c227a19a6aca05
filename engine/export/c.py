"""The graph as C99 that allocates nothing, and its header."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Array
from ..data.expressions import FUNCTIONS
from ..models.activations import ACTIVATIONS
from ..models.fitted import FittedModel
from ..models.graph import Compute, Dense, Graph, Impute, Operation, Scale, Softmax, Unscale
from ..text import UserError, number
from .languages import (
    C_HELPERS,
    DEFINITIONS,
    Language,
    Names,
    c_language,
    functions_in,
    identifier,
    in_steps,
    used_symbols,
)
from .metadata import (
    check_points,
    features_of,
    kind_of,
    output_extents,
    require_size,
    tolerance,
    trial_points,
)
from .templating import broken, c_comment, fill_in, number_lines

MAX_PARAMETERS = 4_000_000  # about 90 MB of source
MAX_SINGLE_ERROR = 0.01  # of a target's range
# The words of C and C++, and small-letter macros and types of common headers.
RESERVED = """alignas alignof and_eq asm auto bitand bitor bool boolean byte case catch char char8_t
    char16_t char32_t co_await co_return co_yield compl complex concept const const_cast consteval
    constexpr constinit decltype default delete do double dynamic_cast enum errno explicit export
    extern false far float friend goto i386 imaginary inline int linux long math_errhandling mutable
    namespace near new noexcept not_eq nullptr operator or_eq private protected public register
    reinterpret_cast requires restrict short signed signgam size_t sizeof static static_assert
    static_cast stderr stdin stdout struct switch template this thread_local throw true typedef
    typeid typename typeof union unix unsigned using virtual void volatile wchar_t word xor xor_eq
    double_t float_t values result"""


def write(result: FittedModel, prefix: str, precision: str) -> Iterator[str]:
    return _filled_in("predict.c", result, prefix, precision == "single")


def write_header(result: FittedModel, prefix: str, precision: str) -> Iterator[str]:
    return _filled_in("predict.h", result, prefix, precision == "single")


def _filled_in(template: str, result: FittedModel, prefix: str, single: bool) -> Iterator[str]:
    model, graph, encoding = result.model, result.graph(), result.model.encoding
    require_size(model.function.parameters, MAX_PARAMETERS)
    if not re.fullmatch("([A-Za-z][A-Za-z0-9_]{0,39})?", prefix):
        raise UserError(
            "“{prefix}” cannot start a name in C. Use up to 40 of the letters A to Z, digits and "
            "underscores, with a letter first.",
            prefix=prefix,
        )
    x, y = check_points(model)
    errors = _single_errors(result, graph, x)
    fits_single = bool((errors <= MAX_SINGLE_ERROR * output_extents(encoding)).all())
    if single and not fits_single:
        raise UserError(
            "In single precision this model would be wrong by more than 1% of its range: its "
            "numbers need more than seven digits, or are too large. Use double precision."
        )
    code = _Code(c_language(single), graph, encoding.features)
    # Another compiler rounds in other places, and its libm is not NumPy's.
    loose = 4 * errors.max() + 1e-6 * max(np.abs(y).max(), output_extents(encoding).max())
    name = f"{prefix.rstrip('_')}_predict".lstrip("_")
    return fill_in(
        template,
        kind=kind_of(graph),
        origin=result.summary.origin,
        encoding=encoding,
        features=features_of(encoding),
        has_bounds=bool(graph.bounds),
        ends_in_time=result.summary.interval and result.summary.interval.timing,
        predict=name,
        PREDICT=name.upper(),
        real="float" if single else "double",
        f="f" if single else "",
        errors=[number(error, 2) for error in errors] if fits_single else None,
        tolerance=f"{tolerance(encoding, y):.1e}",
        single_tolerance=f"{loose:.1e}",
        literal=code.language.write,
        lines=lambda values: number_lines(values, literal=code.language.number),
        code=code,
        check_inputs=x,
        check_outputs=y,
    )


class _CNames(Names):
    def __init__(self) -> None:
        library = [*FUNCTIONS, "fabs", "pow"]
        super().__init__(
            *RESERVED.split(), *C_HELPERS.values(), *library, *(name + "f" for name in library)
        )

    def adapted(self, name: str) -> str:
        """Capitals are for macros, such as Arduino's B1 and PI, and for this file's own tables."""
        return name + "_" if re.match("[A-Z]($|[^a-z])", name) else name


@dataclass
class _Code:
    """The body of `predict`, and what it needs at the file's level."""

    language: Language
    graph: Graph
    features: int
    statements: list[str] = field(default_factory=list)
    buffers: dict[str, int] = field(default_factory=dict)  # the length of each
    layers: list[Dense] = field(default_factory=list)
    scalings: dict[str, list[tuple[float, ...]]] = field(default_factory=dict)
    functions: dict[str, list[str]] = field(default_factory=dict)  # the lines of each
    definitions: dict[str, str] = field(default_factory=dict)  # functions of z
    helpers: set[str] = field(default_factory=set)  # those of the template that are called
    _counts: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        operations = self.graph.operations
        in_place = [isinstance(one, Scale | Unscale | Softmax) for one in operations]
        source, width = "inputs", self.features
        for i, operation in enumerate(operations):
            size = operation.apply(np.empty((0, width))).shape[1]
            target = source if in_place[i] else "outputs"
            if not all(in_place[i + 1 :]) and not in_place[i]:
                self.buffers[target := f"a{len(self.buffers)}"] = size
            self.statements += self._statements(operation, source, width, target)
            source, width = target, size
        if self.graph.bounds:
            self._define("interval", self.graph.bounds)
        needed = functions_in([*operations, self.graph.bounds])
        self.helpers |= {C_HELPERS[name] for name in needed if name in C_HELPERS}
        self.definitions |= self.language.definitions([*operations, self.graph.bounds])

    def _statements(self, operation: Operation, a: str, width: int, out: str) -> Iterator[str]:
        match operation:
            case Impute(indicators=indicators):
                yield f"fill(inputs, {out});"
                for i, feature in enumerate(indicators, width):
                    yield f"{out}[{i}] = is_missing(inputs, {feature}) ? 1 : 0;"
            case Compute():
                self._define(name := self._numbered(operation.name), operation)
                yield f"{name}({a}, {out});"
            case Scale(scaling) | Unscale(scaling):
                forwards, logs = isinstance(operation, Scale), any(scaling.linear_width)
                helper = "scale" if forwards else "unscale"
                name = self._numbered("INPUT_SCALING" if forwards else "OUTPUT_SCALING")
                widths = scaling.linear_width or (0.0,) * width
                self.scalings[name] = list(zip(scaling.centre, scaling.spread, widths, strict=True))
                self.helpers |= {helper, "logs"} if logs else {helper}
                self.helpers |= {f"log_{helper}"} if logs else set()
                self.helpers |= {"arcsinh"} if logs and forwards else set()
                yield f"{helper}({a}, {width}, {name});"
            case Dense(_, b, activation):
                self.layers.append(operation)
                n, f = len(self.layers), identifier(activation)
                if activation == "identity":
                    self.definitions[f] = "z"
                elif activation not in DEFINITIONS:  # a library's own may be a macro, or overloaded
                    self.definitions[f := f + "_"] = self.language.applied(activation, "z")
                yield f"layer({a}, {width}, {out}, {len(b)}, WEIGHTS_{n}, BIASES_{n}, {f});"
            case Softmax():
                self.helpers.add("softmax")
                yield f"softmax({a}, {width});"

    def _numbered(self, name: str) -> str:
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name}_{self._counts[name]}"

    def _define(self, function: str, compute: Compute) -> None:
        names, write = _CNames(), self.language.write
        real = "float" if write(1.0).endswith("f") else "double"
        local = {symbol: names.new(symbol) for symbol in used_symbols(compute)}
        lines = []
        for symbol, name in local.items():
            is_input = symbol in compute.inputs
            value = (
                f"values[{compute.inputs[symbol]}]"
                if is_input
                else write(compute.parameters[symbol])
            )
            remark = "" if name.rstrip("_") == symbol else f" /* {c_comment(symbol)} */"
            lines.append(f"const {real} {name} = {value};{remark}")
        if not compute.kept and not local.keys() & compute.inputs.keys():
            lines.append("(void)values;")
        steps, trees = in_steps(compute, local, lambda n: names.new(f"part{n}"))
        statements = [f"const {real} {name} = {write(tree)};" for name, tree in steps]
        results = [*(f"values[{place}]" for place in compute.kept), *map(write, trees)]
        statements += [f"result[{i}] = {value};" for i, value in enumerate(results)]
        self.functions[function] = lines + [part for one in statements for part in broken(one, 4)]


def _single_errors(result: FittedModel, graph: Graph, checks: Array) -> Array:
    """For each output, the largest error that single precision made at many trial points."""
    model = result.model
    count = int(np.clip(3e7 / max(model.function.parameters, model.encoding.width), 4, 2000))
    x = np.vstack([checks, trial_points(model.encoding, count)])
    wanted = model.predict(x)
    low, high = np.array([(t.low, t.high) for t in model.encoding.targets]).T
    with np.errstate(all="ignore"):
        # Made-up inputs may lie near a pole of a formula, where no row of the data does.
        likely = (np.abs(2 * wanted - low - high) <= 10 * output_extents(model.encoding)).all(1)
        likely[: len(checks)] = True
        a = x[likely].astype(np.float32)
        for operation in graph.operations:
            a = _in_single(operation, a).astype(np.float32)
        return np.abs(a - wanted[likely]).max(axis=0)


def _in_single(operation: Operation, a: Array) -> Array:
    """With the roundings of the C code."""
    match operation:
        case Dense(w, b, activation):
            z = np.tile(b.astype(np.float32), (len(a), 1))
            for column, weights in zip(a.T, w.T, strict=True):
                z += column[:, None] * weights.astype(np.float32)
            return ACTIVATIONS[activation](z)
        case Scale() | Unscale():
            return operation.as_compute().apply(a)
        case Compute(parameters=parameters):
            rounded: dict = {name: np.float32(value) for name, value in parameters.items()}
            return replace(operation, parameters=rounded).apply(a)
    return operation.apply(a)
