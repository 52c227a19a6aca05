"""Auto fit: cross-validate candidates, blend the best, and compress them into one small model."""

from .procedure import Kind, Progress
from .results import record_of
from .selection import Trial
from .series import search

__all__ = ["Kind", "Progress", "Trial", "record_of", "search"]
