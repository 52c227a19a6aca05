"""The model as C99 that allocates nothing."""

from ..models.fitted import FittedModel
from .source_code import source_code


def write(result: FittedModel) -> str:
    return source_code("predict.c", result)
