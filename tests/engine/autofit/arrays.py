"""Datasets straight from arrays."""

import numpy as np

from engine.data.dataset import prepare
from engine.settings import DataSettings
from tests.made import table_of


def dataset_of(x, y, validation=0, **settings):
    x, y = np.reshape(x, (len(x), -1)), np.reshape(y, (len(y), -1))
    table = table_of(**{f"c{i}": values for i, values in enumerate(np.hstack([x, y]).T)})
    inputs, targets = range(x.shape[1]), range(x.shape[1], len(table.columns))
    data = DataSettings(tuple(targets), tuple(inputs), validation=validation, **settings)
    return prepare(table, data)
