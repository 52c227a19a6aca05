"""Datasets straight from arrays, and auto fit on them with no clock."""

import numpy as np

from engine.autofit import search
from engine.data.dataset import prepare
from engine.settings import DataSettings, TrainingSettings
from tests.made import table_of


def dataset_of(x, y, validation=0, **settings):
    x, y = np.reshape(x, (len(x), -1)), np.reshape(y, (len(y), -1))
    table = table_of(**{f"c{i}": values for i, values in enumerate(np.hstack([x, y]).T)})
    inputs, targets = range(x.shape[1]), range(x.shape[1], len(table.columns))
    data = DataSettings(tuple(targets), tuple(inputs), validation=validation, **settings)
    return prepare(table, data)


def reports(dataset, seconds=1.5, training=None, **options):
    loss = "cross-entropy" if dataset.encoding.classes else "mse"
    return search(dataset, training or TrainingSettings(loss), seconds, last_stop=np.inf, **options)


def fit(*arguments, **options):
    *_, last = reports(*arguments, **options)
    return last


def noisy(function, rows, inputs=1, noise=0.1):
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (rows, inputs))
    y = function(x.T)
    return x, y + noise * random.standard_normal(y.shape)


def misses(model, function, inputs=1):
    """The errors against the true function, on fresh points."""
    x = np.random.default_rng(1).uniform(-0.98, 0.98, (4000, inputs))
    return model.predict(x) - function(x.T).reshape(len(x), -1)


def bend(x):
    return np.sin(3 * x[0]) + x[-1] ** 2
