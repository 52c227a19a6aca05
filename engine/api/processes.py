"""Jobs on several cores where threads gain nothing, since their NumPy calls are too short."""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from ..text import UserError

CAN_FORK = sys.platform == "linux"  # a new interpreter would take longer to start than it saves


@contextmanager
def forked(jobs: Sequence[Callable[[], bytes]]) -> Iterator[Callable[[], list[bytes]]]:
    """Starts each in a copy of this process, and gives a function that waits for their results.
    No other thread may be at work: the copy would have its locks, but not the thread."""
    pipes: dict[int, BinaryIO] = {}

    def results() -> list[bytes]:
        found = [pipe.read() for pipe in pipes.values()]
        if not all(found):
            raise UserError("A part of the work ended early, perhaps for lack of memory.")
        return found

    try:
        for job in jobs:
            reading, writing = os.pipe()
            if not (child := os.fork()):
                _serve(job, writing)
            os.close(writing)
            pipes[child] = os.fdopen(reading, "rb")
        yield results
    finally:
        for child, pipe in pipes.items():
            pipe.close()
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _serve(job: Callable[[], bytes], writing: int) -> None:
    try:
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(job())
    except (MemoryError, BrokenPipeError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # all that is left to tidy up is the parent's
