"""Which recipe to try next: a climb within each family, where it promises most."""

from dataclasses import dataclass, field

from .problem import Problem
from .recipes import Recipe, variations
from .trials import Trial

PROGRESS = 0.99  # of the loss: a smaller gain is not worth following
FIRST_HOPE = 0.6  # the share of its first loss that a family is expected to get down to
DISCOURAGEMENT = 1.06  # for each change that does not help
HOPELESS = 1.25  # times the best loss


@dataclass
class Climb:
    leader: Trial
    hope: float = FIRST_HOPE
    change: str = ""  # the one that led here

    @property
    def promise(self) -> float:
        return self.leader.loss * self.hope


@dataclass
class Explorer:
    problem: Problem
    climbs: dict[str, Climb] = field(default_factory=dict)
    tried: set[Recipe] = field(default_factory=set)

    def leader(self, family: str) -> Trial | None:
        return self.climbs[family].leader if family in self.climbs else None

    def record(self, recipe: Recipe, trial: Trial | None, change: str = "") -> None:
        self.tried.add(recipe)
        climb = self.climbs.get(recipe.family)
        if trial and not climb:
            self.climbs[recipe.family] = Climb(trial)
        elif trial and climb and trial.loss < PROGRESS * climb.leader.loss:
            hope = min(max(trial.loss / climb.leader.loss, 0.3), 0.9 if change else FIRST_HOPE)
            self.climbs[recipe.family] = Climb(trial, hope, change)
        elif climb and change:
            climb.hope = max(climb.hope * DISCOURAGEMENT, climb.hope**0.6)

    def suggest(self, seconds: float) -> tuple[Recipe, str] | None:
        """A recipe whose members train in about this time, and the change that makes it."""
        best = min(climb.leader.loss for climb in self.climbs.values())
        for climb in sorted(self.climbs.values(), key=lambda climb: climb.promise):
            options = variations(self.problem, climb.leader.recipe)
            for change in sorted(options, key=lambda change: change != climb.change):
                slow = change in ("longer", "wider") and 2 * climb.leader.seconds > seconds
                if (
                    climb.promise < HOPELESS * best
                    and options[change] not in self.tried
                    and not slow
                ):
                    return options[change], change
        return None
