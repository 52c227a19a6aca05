"""The steps that can be undone and redone."""

from dataclasses import dataclass

from ..text import Message
from .project import Document, Location, Project

MAX_STEPS = 100
MAX_BYTES = 500e6


@dataclass(frozen=True, eq=False)
class UndoStep:
    name: Message  # of the change that led away from it
    document: Document
    location: Location
    modified: bool


class UndoStack:
    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._gesture: str | None = None

    def push(self, step: UndoStep, gesture: str | None = None) -> None:
        """Changes in a row with the same gesture, such as a drag, are undone as one."""
        if not self.continues(gesture):
            self.done.append(step)
        self._gesture = gesture
        self.undone.clear()
        while len(self.done) > MAX_STEPS or (len(self.done) > 2 and self._size() > MAX_BYTES):
            del self.done[0]

    def continues(self, gesture: str | None) -> bool:
        return gesture is not None and gesture == self._gesture

    def end_gesture(self) -> None:
        self._gesture = None

    def _size(self) -> int:
        projects = [step.document for step in self.done if isinstance(step.document, Project)]
        tables = {project.source.table for project in projects}
        cells = sum(table.rows * len(table.columns) for table in tables)
        return 8 * cells + sum(project.run.size for project in projects)
