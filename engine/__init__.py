"""The training engine: everything that FitScope does without a window.

For use from Python it offers `read`, `train`, `sweep`, `fit`, `forecast`, `predict`, `solve`,
`save` and `load`.
"""

from importlib import import_module
from typing import Any

__all__ = [
    "Diverged",
    "UserError",
    "fit",
    "forecast",
    "load",
    "predict",
    "read",
    "save",
    "solve",
    "sweep",
    "train",
]


def __getattr__(name: str) -> Any:
    """On first use, so that importing one part of the engine does not import all."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(".api", __name__), name)
