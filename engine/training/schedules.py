"""Learning-rate schedules. Each takes the share of the epochs that is done, from 0 to 1, and
gives the factor on the rate."""

import math
from collections.abc import Callable

from ..settings import Schedule

RATE_FLOOR = 0.01  # the share of the rate that is left when a decay ends


def constant(done: float) -> float:
    return 1.0


def cosine(done: float) -> float:
    return RATE_FLOOR + (1 - RATE_FLOOR) * (1 + math.cos(math.pi * done)) / 2


SCHEDULES: dict[Schedule, Callable[[float], float]] = {"constant": constant, "cosine": cosine}
