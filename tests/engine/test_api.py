import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import engine
from tests.made import table_of, wavy


def test_numpy_numbers_serve_as_options(tmp_path):
    options = {"learning_rate": np.float64(0.02), "epochs": np.int64(2), "lags": np.int64(0)}
    engine.save(engine.train(wavy(), **options), tmp_path / "m.json")
    assert engine.load(tmp_path / "m.json").summary.training.learning_rate == 0.02


@pytest.mark.parametrize("option", [{"split": "latest"}, {"schedule": "cos"}, {"task": "classes"}])
def test_a_misspelt_choice_is_refused(option):
    with pytest.raises(engine.UserError, match=next(iter(option))):
        engine.train(wavy(), epochs=1, **option)


def test_a_misspelt_way_of_reading_is_refused(tmp_path):
    (path := tmp_path / "data.csv").write_text("x,y\n1,2\n3,4\n")
    with pytest.raises(engine.UserError, match="missing"):
        engine.read(path, missing="-200")


def test_a_target_whose_squared_error_would_vanish_is_refused():
    with pytest.raises(engine.UserError, match="smaller unit"):
        engine.train(table_of(x=[1, 2, 4], y=[1e-200, 3e-200, 2e-200]))


@pytest.mark.parametrize("work", [engine.train, partial(engine.fit, seconds=0.2)])
def test_the_threads_of_blas_are_left_as_they_were(work):
    with threadpool_limits(2):
        work(wavy())
        assert {one["num_threads"] for one in threadpool_info()} == {2}


def test_a_fitted_model_gives_its_own_bounds():
    fitted = engine.train(wavy(400), epochs=50)
    x, y = fitted.dataset.x[fitted.dataset.held], fitted.dataset.y[fitted.dataset.held]
    lower, upper = fitted.bounds(x)
    assert 0.9 <= np.mean((lower <= y) & (y <= upper)) < 0.95


def test_a_formula_says_why_it_leaves_out_a_row_without_its_input():
    x = np.array([1, 2, np.nan, 4, 5, 6.0])
    fitted = engine.train(table_of(x=x, y=[2, 4, 6, 8, 10, 12.5]), function="a*x")
    assert [str(one)[:39] for one in fitted.dataset.notes if "Left out" in str(one)] == [
        "Left out, with an input missing: 1 row "
    ]


def test_files_are_read_from_threads_that_end(tmp_path):
    """In a new process, since what counts is the thread that first imports polars."""
    (tmp_path / "a.csv").write_text("x,y\n1,2\n2,4\n3,6\n")
    code = """
import sys, engine
from concurrent.futures import ThreadPoolExecutor
for _ in range(30):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(engine.read, sys.argv[1]).result()
"""
    root = Path(engine.__file__).parents[1]
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.csv"], cwd=root, check=True)
