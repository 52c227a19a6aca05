"""NIST's nonlinear regression problems with no starting values, beside SciPy with and without."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import print_table, seconds
from engine.analysis.coefficients import coefficients
from engine.data.table import Column, Table
from engine.models.formula_setup import prepare_formula
from engine.settings import DataSettings
from engine.training.multistart import search
from engine.training.separable import LeastSquares

RESTARTS = 200  # of SciPy, at most


def nist_problems(data: Path) -> Iterator[tuple[str, Table, dict[str, Any]]]:
    """Each one's name, its table, and its certified values with the nearer of NIST's starts."""
    for name, certified in json.loads((data / "nist" / "FUNCTIONS.json").read_text()).items():
        text = (data / "nist" / f"{name}.dat").read_text()
        heading, *lines = text[text.rindex("Data:") :].splitlines()
        values = np.loadtxt(lines).T
        if certified.get("target") == "log(y)":
            values[0] = np.log(values[0])
        pairs = zip(heading.split()[1:], values, strict=True)
        starts = {b: float(value) for b, value in re.findall(r"(b\d) = +\S+ +(\S+)", text)}
        table = Table.of(name, *(Column(title, "number", column) for title, column in pairs))
        yield name, table, certified | {"start": starts}


def compare(table: Table, certified: dict[str, Any], repeats: int) -> list[object]:
    from scipy.optimize import least_squares

    settings = DataSettings((0,), (1,), validation=0)
    dataset, formula = prepare_formula(table, settings, certified["function"])
    problem = LeastSquares.of(dataset, formula, dataset.train)
    least = certified["residual_sum_of_squares"]

    def errors(values: np.ndarray) -> np.ndarray:
        y = problem.predict(values[None])[0]
        return np.nan_to_num(y - problem.y, nan=1e100).clip(-1e100, 1e100)

    def jacobian(values: np.ndarray) -> np.ndarray:
        return problem.jacobian(values[None])[0].T

    def scipy(starts: np.ndarray) -> str:
        """It has exact derivatives, and stops at the first start that reaches the answer."""

        def reaches() -> bool:
            fits = (least_squares(errors, x, jacobian, method="lm", x_scale="jac") for x in starts)
            return any(2 * fit.cost < least * (1 + 1e-6) for fit in fits)

        with np.errstate(all="ignore"):
            return f"{seconds(reaches, repeats):.3f}" if reaches() else "fails"

    def digits(found: float | None, wanted: float) -> int:
        return int(-np.log10(max(abs((found or 0) / wanted - 1), 1e-11)))

    fitted = search(dataset, formula)
    found = coefficients(dataset, fitted, np.array(fitted.start) / fitted.unit)
    wanted, random = certified["parameters"], np.random.default_rng(0)
    shape = RESTARTS, formula.parameters
    return [
        round(seconds(lambda: search(dataset, formula), repeats), 3),
        digits(found.sum_of_squares, least),
        min(digits(p.standard_error, wanted[p.name]["standard_error"]) for p in found.parameters),
        scipy(np.array([[certified["start"][name] for name in formula.names]])),
        scipy(np.ones((1, formula.parameters))),
        scipy(random.choice([-1, 1, 1], shape) * 10 ** random.uniform(-4, 3, shape)),
    ]


def main(quick: bool = False) -> None:
    if not (data := os.environ.get("FITSCOPE_DATA")):
        print("The formulas benchmark needs FITSCOPE_DATA to name the folder that holds nist/.\n")
        return
    rows = [[name, *compare(*rest, 1 if quick else 3)] for name, *rest in nist_problems(Path(data))]
    header = ["Problem", "FitScope, s", "Digits of the sum of squares", "Of the standard errors"]
    header += ["SciPy from NIST's start, s", "From ones, s", f"From up to {RESTARTS} random, s"]
    print_table("Formulas with no starting values", header, rows)
    times = [row[1] for row in rows]
    print(f"FitScope's median is {np.median(times):.3f} s, and its longest {max(times):.3f} s.\n")
