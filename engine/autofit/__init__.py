"""The automatic fit: choosing, training and averaging networks within a time budget."""

from .procedure import Progress, search

__all__ = ["Progress", "search"]
