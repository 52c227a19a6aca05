"""The model as a Python module that needs only NumPy."""

from ..models.fitted import FittedModel
from .source_code import source_code


def write(result: FittedModel) -> str:
    return source_code("predict.py", result)
