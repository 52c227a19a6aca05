"""The model as a Python module that needs only NumPy."""

from ..result import Result
from .source_code import source_code


def write(result: Result) -> str:
    return source_code("predict.py", result)
