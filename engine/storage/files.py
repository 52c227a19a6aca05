"""Writing files so that a failure names its cause and destroys nothing."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..text import UserError


def has_digest(path: Path, sha256: str) -> bool:
    """Whether there is a file with this SHA-256. A pipe is left unread."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == sha256
    return False


def _is_same(path: Path, other: Path) -> bool:
    with suppress(OSError):
        return path.samefile(other)
    return False


def refuse_overwriting(path: Path, *inputs: Path | None) -> None:
    """Raise if writing `path` would destroy one of the files that it is made from."""
    if any(one and _is_same(path, one) for one in inputs):
        raise UserError(
            "{name} is an input of this work and would be overwritten. Choose another name.",
            name=path.name,
        )


class _Rehearsal(Exception):
    """Ends a write before it replaces anything."""


def require_writable(path: Path) -> None:
    """Raise now what writing `path` would raise after a long wait."""
    with suppress(_Rehearsal), replacing(path):
        raise _Rehearsal


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    target = Path(os.path.realpath(path))  # `resolve` would raise on a loop of links
    draft = target.parent / f".fitscope-{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            raise UserError("Cannot write {path}: it is not a file.", path=path)
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # a read-only file stays as it is
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError("Cannot write {path}: {cause}.", path=path, cause=error.strerror) from error
    finally:
        with suppress(OSError):
            draft.unlink()
