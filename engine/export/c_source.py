"""The model as C99 that allocates nothing."""

from ..result import Result
from .source_code import source_code


def write(result: Result) -> str:
    return source_code("predict.c", result)
