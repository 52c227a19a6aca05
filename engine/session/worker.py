"""The thread that owns a session. Commands go in by a queue; snapshots are pulled out."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from .session import Session
from .snapshot import Snapshot

T = TypeVar("T")

SLICE = 0.004  # seconds of work between looks at the queue
MAX_WAIT = 0.012  # a frame is not kept waiting longer than this for its updates


class Worker:
    def __init__(self, session: Session) -> None:
        self.failures: SimpleQueue[Exception] = SimpleQueue()  # of work that no command awaits
        self._session = session
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._published: Snapshot | None = None
        self._allowance = 0.0  # updates that the pace still permits
        self._due: float | None = None  # when the snapshot that was asked for is to be taken
        self._not_before = 0.0  # copying a large network must leave time to train it
        self._thread = threading.Thread(target=self._serve, name="training", daemon=True)
        self._thread.start()

    def submit(self, command: Callable[[Session], T]) -> Future[T]:
        """Run a command between updates. A snapshot follows it, before the future is done."""
        future: Future[T] = Future()

        def execute() -> None:
            try:
                try:
                    outcome = command(self._session)
                finally:
                    self._publish()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(outcome)

        self._queue.put(execute)
        return future

    def request(self, updates: float) -> None:
        """Ask for a snapshot after so many more updates; with infinity, for one of the present."""

        def allow() -> None:
            self._allowance = updates
            self._due = time.perf_counter() + (MAX_WAIT if updates < math.inf else 0)

        self._queue.put(allow)

    def take(self) -> Snapshot | None:
        """The newest snapshot, once."""
        with self._lock:
            snapshot, self._published = self._published, None
        return snapshot

    def close(self) -> None:
        """Finish the commands that were sent, and end the thread."""
        self._queue.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while True:
            with suppress(Empty):
                message = self._queue.get(block=not self._has_work() and self._due is None)
                if message is None:
                    return
                message()
                continue
            try:
                self._work()
            except Exception as error:
                self._session.abandon()
                self._due = None
                self.failures.put(error)
                self.submit(_nothing)

    def _has_work(self) -> bool:
        return self._session.busy and (self._allowance > 0 or not self._session.training)

    def _work(self) -> None:
        session = self._session
        if self._has_work():
            paced = session.training
            made = session.work(self._allowance if paced else math.inf, SLICE)
            self._allowance -= made if paced else 0
        if not self._has_work() or (
            self._due is not None and time.perf_counter() > max(self._due, self._not_before)
        ):
            self._publish()

    def _publish(self) -> None:
        began = time.perf_counter()
        snapshot = self._session.snapshot()
        self._not_before = began + 10 * (time.perf_counter() - began)
        self._due = None
        with self._lock:
            self._published = snapshot


def _nothing(_: Session) -> None:
    """A command that only causes a snapshot."""
