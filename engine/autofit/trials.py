"""Judging recipes by cross-validation, and choosing the simplest that is as good as any."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from ..arrays import Array
from .folds import Fold
from .members import Member, Workshop
from .problem import Work
from .recipes import Recipe

MOST_BLENDED = 3
TRIFLE = 0.004  # of the loss
# A loss is as good as the best within so many standard errors, but at most this share.
STRICT, GENEROUS = (0.5, 0.03), (1.5, 0.3)


@dataclass(frozen=True, eq=False)
class Trial:
    """One recipe, or the average of a few, with what it said about rows that it had not seen."""

    recipes: tuple[Recipe, ...]
    members: tuple[Member, ...]
    outputs: Array
    losses: Array  # for each checked row
    seconds: float  # to train one member

    @property
    def recipe(self) -> Recipe:
        return self.recipes[0]

    @property
    def loss(self) -> float:
        return float(self.losses.mean())


class Judge:
    def __init__(self, workshop: Workshop, folds: list[Fold]) -> None:
        self.problem = workshop.problem
        self.rows = np.concatenate([fold.check for fold in folds])
        self.y = self.problem.y(self.rows)
        self.trials: list[Trial] = []
        self._workshop, self._folds = workshop, folds

    def test(self, recipe: Recipe, seconds: float, rival: Trial | None) -> Work[Trial | None]:
        """Give up as soon as it is plain that the recipe does worse than its rival."""
        began = perf_counter()
        members: list[Member] = []
        outputs = np.empty((0, self.problem.outputs))
        for fold in self._folds:
            allowed = (began + seconds - perf_counter()) / (len(self._folds) - len(members))
            members.append((yield from self._workshop.train(recipe, fold.learn, allowed)))
            said = yield from members[-1].outputs(self.problem, fold.check)
            outputs = np.vstack([outputs, said])
            losses = self.problem.losses(outputs, self.y[: len(outputs)])
            if rival and len(members) < len(self._folds) and len(losses) >= 30:
                gap, doubt = _gap(losses, rival.losses[: len(losses)])
                if gap > 1.5 * doubt:
                    return None
        spent = (perf_counter() - began) / len(members)
        self.trials.append(Trial((recipe,), tuple(members), outputs, losses, spent))
        return self.trials[-1]

    def choice(self) -> Trial:
        """The simplest trial, or blend of trials, that cannot be told from the best."""
        kinds = dict.fromkeys(trial.recipe.kind for trial in self.trials if trial.recipe.kind)
        # An average of two ReLU networks is no harder to read than one of them.
        rivals = [trial for trial in self.trials if "relu" not in trial.recipe.kind]
        rivals += [self._blend(kind) for kind in kinds]
        best = min(rivals, key=_loss)
        # Anyone can read a linear model. One layer of tanh draws the calmest curves and surfaces.
        for kind in [(), ("tanh",)] if self.problem.inputs <= 2 else [()]:
            favoured = [trial for trial in rivals if trial.recipe.kind == kind]
            if favoured and self._as_good(min(favoured, key=_loss), best, *GENEROUS):
                rivals, best = favoured, min(favoured, key=_loss)
                break
        return min((t for t in rivals if self._as_good(t, best, *STRICT)), key=self._bulk)

    def _as_good(self, trial: Trial, best: Trial, doubts: float, share: float) -> bool:
        gap, doubt = _gap(trial.losses, best.losses)
        benefit = min(doubts * doubt, share * best.loss)
        return gap <= max(benefit, TRIFLE * best.loss, self.problem.negligible)

    def _bulk(self, trial: Trial) -> tuple[int, float]:
        """Neurons first. Among equals, dropping inputs or a penalty has to earn its place."""
        recipe = trial.recipe
        fussy = len(recipe.columns) < self.problem.inputs or (recipe.solved and recipe.penalty)
        return sum(sum(one.widths) for one in trial.recipes), trial.loss * (1.01 if fussy else 1)

    def _blend(self, kind: tuple[str, ...]) -> Trial:
        """The best of a kind, joined by others for as long as their average improves."""
        others = sorted((t for t in self.trials if t.recipe.kind == kind), key=_loss)[:8]
        parts = [others.pop(0)]
        while others and len(parts) < MOST_BLENDED:
            other = min(others, key=lambda trial: self._average([*parts, trial]).loss)
            if self._average([*parts, other]).loss > (1 - TRIFLE / 2) * self._average(parts).loss:
                break
            parts.append(other)
            others.remove(other)
        return self._average(parts)

    def _average(self, parts: list[Trial]) -> Trial:
        outputs = np.mean([part.outputs for part in parts], axis=0)
        members = (parts[i % len(parts)].members[i] for i in range(len(self._folds)))
        return Trial(
            tuple(part.recipe for part in parts),
            tuple(members),
            outputs,
            self.problem.losses(outputs, self.y),
            sum(part.seconds for part in parts) / len(parts),
        )


def _loss(trial: Trial) -> float:
    return trial.loss


def _gap(losses: Array, others: Array) -> tuple[float, float]:
    """How much higher one mean loss is than another on the same rows, and the standard error."""
    difference = losses - others
    return float(difference.mean()), float(difference.std() / np.sqrt(len(difference)))
