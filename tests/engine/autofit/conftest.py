import pytest

from engine.autofit import budget, members, procedure, trials
from engine.training.trainer import Trainer


class Clock:
    """Time that passes with the work done, so that a search goes the same way on any machine."""

    now = 0.0
    slowness = 1.0

    def __call__(self):
        self.now += 2e-5 * self.slowness
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock, advance = Clock(), Trainer.advance

    def timed(trainer, count):
        losses = advance(trainer, count)
        each = 3e-4 if trainer.training.optimizer == "lm" else 5e-5
        clock.now += each * len(losses) * clock.slowness
        return losses

    monkeypatch.setattr(Trainer, "advance", timed)
    for module in (budget, members, procedure, trials):
        monkeypatch.setattr(module, "perf_counter", clock)
    return clock
