"""Refusing what would not fit in memory, before the system has to."""

from .text import Message, UserError


def require_memory(size: float, what: Message) -> None:
    """Raise unless `size` bytes are free."""
    if size < 2e8:
        return
    import psutil

    free = psutil.virtual_memory().available
    if size > free:
        raise UserError(
            "{what} needs about {size:,.1f} GB of memory, and {free:,.1f} GB is free.",
            what=what,
            size=size / 1e9,
            free=free / 1e9,
        )
