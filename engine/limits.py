"""Refusing what is too large, quickly and in words, before the system has to."""

from pathlib import Path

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


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, unless it is larger than `limit` bytes."""
    try:
        if path.stat().st_size > limit:
            raise UserError(
                "{name} is larger than the limit of {limit:,} MB.",
                name=path.name,
                limit=limit // 10**6,
            )
        return path.read_bytes()
    except OSError as error:
        raise UserError("Cannot read {path}: {cause}.", path=path, cause=error.strerror) from error
