"""Auto fit: cross-validate candidates, blend the best, and compress them into one small model."""

from .procedure import Kind, Progress
from .results import Tried, record_of
from .series import search

__all__ = ["Kind", "Progress", "Tried", "record_of", "search"]
