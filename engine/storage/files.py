"""Writing files so that a failure names its cause and destroys nothing."""

import os
import platform
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ..text import UserError

ABANDONED = 86_400  # seconds, after which a draft of another machine is taken to be left over
PAUSES = 0.01, 0.05, 0.2, 0.5  # seconds


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """It changes whenever the file is written. None if there is no file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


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


class _DryRun(Exception):
    """Ends a write before it replaces anything."""


def require_writable(path: Path) -> None:
    """Raise now what writing `path` would raise after a long wait."""
    with suppress(_DryRun), replacing(path):
        raise _DryRun


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    target = Path(os.path.realpath(path))  # `resolve` would raise on a loop of links
    draft = target.parent / f".fitscope-{_machine()}-{os.getpid()}-{os.urandom(4).hex()}.part"
    remove_stale_drafts(target.parent)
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
        _patiently(partial(draft.replace, target))
    except OSError as error:
        if isinstance(error, PermissionError) and _is_in_use(target):
            raise UserError(
                "Cannot write {path}. If it is open in another program, close it there.",
                path=path,
            ) from error
        raise UserError("Cannot write {path}: {cause}.", path=path, cause=error.strerror) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_file(path: Path) -> None:
    """A file that may be gone already."""
    try:
        _patiently(partial(path.unlink, missing_ok=True))
    except OSError as error:
        raise UserError("Cannot write {path}: {cause}.", path=path, cause=error.strerror) from error


def _patiently(change: Callable[[], object]) -> None:
    """Windows refuses to change a file while a virus scanner or a search index looks at it."""
    for pause in PAUSES if os.name == "nt" else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def _is_in_use(path: Path) -> bool:
    """For a file that could not be written. Excel, for one, locks the files that it shows."""
    return os.name == "nt" and os.access(path, os.W_OK)


def remove_stale_drafts(folder: Path) -> None:
    """Those of a process that was killed while it wrote."""
    with suppress(OSError):
        for draft in folder.glob(".fitscope-*.part"):
            import psutil

            _, machine, process, *_ = (*draft.stem.split("-"), "")
            dead = (
                machine == _machine()
                and process.isdecimal()
                and not psutil.pid_exists(int(process))
            )
            if dead or time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()


def _machine() -> str:
    return f"{zlib.crc32(platform.node().encode()):08x}"
