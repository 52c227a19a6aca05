"""Learning an encoding's scalings from the training rows: log-like scales, centres and spreads."""

import numpy as np
from msgspec.structs import replace

from ..arrays import LARGEST, Array, Rows
from ..settings import DataSettings
from ..text import UserError
from .encoding import Encoding, Scaling, Variable
from .table import Table


def with_scalings(
    encoding: Encoding, table: Table, settings: DataSettings, x: Array, y: Array, train: Rows
) -> Encoding:
    own = {target.key: settings.linear_width for target in encoding.targets}

    def linear_widths(variables: tuple[Variable, ...]) -> list[float]:
        logs = (not v.categories and v.position(table) in settings.log for v in variables)
        return [
            own.get(variable.key) or _linear_width(variable.values(table)) if log else 0.0
            for variable, log in zip(variables, logs, strict=True)
            for _ in range(variable.width)
        ]

    logs = {table.title(i): _linear_width(table.columns[i].values) for i in settings.log}
    widths = linear_widths(encoding.inputs) + [0.0] * len(encoding.indicators)
    widths = [widths[i] for i in encoding.kept] + [
        logs.get(term.name, 0.0) for term in encoding.terms
    ]
    inputs = encoding.expand(x)
    for term, values in zip(encoding.terms[::-1], inputs.T[::-1], strict=False):
        if not (np.abs(values[train]) < LARGEST).all():
            raise UserError("“{name}” is undefined or too large in some rows.", name=term.name)
    standardize = settings.scale and settings.task == "regression"
    return replace(
        encoding,
        input_scaling=_fit_scaling(inputs, train, widths, settings.scale, keep_flags=True),
        target_scaling=_fit_scaling(y, train, linear_widths(encoding.targets), standardize),
        threshold=settings.threshold,
    )


def _linear_width(values: Array) -> float:
    """Far below the smallest value, unless the column has to pass through zero."""
    sizes = np.abs(values[np.abs(values) > 0])
    if not len(sizes):
        return 1.0
    one_signed = (values > 0).sum() == np.count_nonzero(~np.isnan(values))
    low = sizes.min() / 1000 if one_signed else np.quantile(sizes, 0.1)
    return float(10.0 ** np.floor(np.log10(max(low, 1 / LARGEST))))


def _fit_scaling(
    values: Array, rows: Rows, widths: list[float], standardize: bool, *, keep_flags: bool = False
) -> Scaling:
    """To mean 0 and spread 1 on these rows, after the log-like scale of any column with a width."""
    centres, spreads = [], []
    for column, width in zip(values.T, widths, strict=True) if standardize else ():
        known = np.arcsinh(column[rows] / width) if width else column[rows]
        low, extent = known.min(), np.ptp(known)
        unit = (known - low) / (extent or 1)  # in [0, 1], so no square under- or overflows
        # A 0/1 input is only centred: dividing by its spread would exaggerate a rare 1.
        flag = keep_flags and (low, extent) == (0, 1) and _is_flag(known)
        centres.append(float(low + extent * unit.mean()))
        spreads.append(float(extent * unit.std()) if extent and not flag else 1.0)
    scaling = Scaling(tuple(centres), tuple(spreads)) if standardize else Scaling.none(len(widths))
    return replace(scaling, linear_width=tuple(widths) if any(widths) else ())


def _is_flag(values: Array) -> bool:
    """Of values from 0 to 1: whether all others are one and the same, which was filled in."""
    between = values[values % 1 > 0]
    return bool((between == between[:1]).all())
