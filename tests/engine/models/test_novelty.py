import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from engine import api
from engine.models.novelty import novelty_of
from engine.storage.validation import check_summary
from engine.text import UserError
from tests.made import dataset_of, table_of


def table(x):
    return table_of(**{f"x{i}": column for i, column in enumerate(x.T)}, y=np.sin(x.sum(axis=1)))


@pytest.mark.parametrize("inputs", [2, 10, 200])
def test_a_broken_correlation_is_flagged_and_few_fresh_rows_are(inputs):
    x = np.random.default_rng(0).normal(size=(2000, inputs))
    x[:, 1] = x[:, 0] + 0.15 * x[:, 1]
    novelty, fresh = novelty_of(dataset_of(table(x[:1000]))), x[1000:]
    assert novelty.unusual(fresh).mean() < 0.02
    fresh[:, :2] = 1, -1
    assert novelty.unusual(fresh).mean() > 0.95
    fresh[:, 1] = np.nan
    assert novelty.unusual(fresh).mean() < 0.02


def test_the_distance_grows_into_a_hole():
    random = np.random.default_rng(0)
    angle = random.uniform(0, 2 * np.pi, 500)
    x = np.column_stack([np.cos(angle), np.sin(angle)]) + random.normal(0, 0.05, (500, 2))
    on, near, centre = novelty_of(dataset_of(table(x))).distance(np.c_[[1, 0.6, 0], [0, 0, 0]])
    assert on < 1 < near < centre


def test_it_is_saved_with_the_model_and_edits_are_refused(tmp_path):
    random = np.random.default_rng(0)
    x = random.normal(size=(1000, 1)) + random.normal(0, 0.1, (1000, 2))
    api.save(api.train(table(x), epochs=2), tmp_path / "model.json")
    fitted = api.load(tmp_path / "model.json")
    assert fitted.unusual(np.array([[1.0, 1], [1, -1]])).tolist() == [False, True]
    summary, (band,) = fitted.summary, fitted.summary.interval.bands
    assert len(msgspec.json.encode(summary.novelty)) < 2000
    ramp = replace(band.ramps[0], source=3)
    bands = replace(band, below=-1.0), replace(band, floor=5.0), replace(band, ramps=(ramp,))
    edits = [{"interval": replace(summary.interval, bands=(one,))} for one in bands]
    for change in ({"features": (0, 2)}, {"limit": 0.0}, {"axes": ((1.0,), (1.0,))}):
        edits.append({"novelty": replace(summary.novelty, **change)})
    for edit in edits:
        with pytest.raises(UserError, match="does not fit"):
            check_summary(replace(summary, **edit), fitted.model)


def test_an_impossible_concrete_mix_is_flagged(public_data):
    dataset = dataset_of(api.read(public_data / "tables/concrete.csv"))
    assert novelty_of(dataset).unusual(np.quantile(dataset.x, [0.9, 1], axis=0)).all()
    assert novelty_of(dataset).unusual(dataset.x[dataset.held]).mean() < 0.04
