"""Keeping a diagnosis steady while training goes on."""

from dataclasses import dataclass, field

from .diagnosis import Case
from .findings import Fault, Finding

GROWTH = 1.15  # of the count of updates, between two looks
LONGEST_WAIT = 20_000  # updates
TO_SHOW, TO_WITHDRAW = 2, 3  # looks in a row


@dataclass
class Watch:
    """Follows one run under one set of settings."""

    finding: Finding | None = None
    _faults: list[Fault | None] = field(default_factory=list)
    _looked: tuple[int, bool] | None = None  # at which age, and whether it was training then

    def look(self, case: Case, *, training: bool) -> bool:
        """Whether a new diagnosis is due. If so, it is taken to be under way."""
        age, was_training = self._looked or (0, True)
        moved = not age <= case.age < min(age * GROWTH, age + LONGEST_WAIT)
        due = case.ripe and (moved or (was_training and not training))
        if due or training:
            self._looked = case.age if due else age, training
        return due

    def note(self, finding: Finding | None, *, training: bool) -> None:
        """While training, a finding comes and goes only once several looks agree."""
        fault, shown = (one.fault if one else None for one in (finding, self.finding))
        self._faults = [*self._faults[1 - TO_WITHDRAW :], fault]
        confirmed = self._faults[-TO_SHOW:].count(fault) == TO_SHOW
        if not training or fault == shown or (confirmed and not shown):
            self.finding = finding
        elif shown not in self._faults:
            self.finding = finding if confirmed else None
