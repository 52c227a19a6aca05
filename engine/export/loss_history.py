"""The losses of a run as a CSV file, in order of update."""

import math

from ..models.fitted import FittedModel
from .csv_text import csv_text

BATCH_COLUMNS = ["batch_loss", "batch_lowest", "batch_highest"]
HEADER = ["update", "training_loss", "held_out_loss"]


def write(result: FittedModel) -> str:
    """A line is the moment after so many updates; its batch is the one that comes next.

    In a long run, a line stands for all the batches up to the next one that has a batch loss.
    """
    if result.curves is None:
        return csv_text(HEADER, result.summary.curve)
    batches = {int(u): (mean, low, high) for u, low, high, mean in result.curves.batches.tolist()}
    lines = [
        (int(u), train, held, *batches.pop(int(u), ()))
        for u, train, held in result.curves.points[::-1].tolist()
    ][::-1]
    lines += [(update, math.nan, math.nan, *losses) for update, losses in batches.items()]
    lines.sort(key=lambda line: line[0])
    header = HEADER + BATCH_COLUMNS
    cells = ([one if math.isfinite(one) else None for one in line] for line in lines)
    return csv_text(header, (line + [None] * (len(header) - len(line)) for line in cells))
