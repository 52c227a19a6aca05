"""The time that a search may take, and how it is shared out."""

from time import perf_counter

EXPLORING = 0.6  # the shares of the time by which each part is over
TRAINING = 0.9
ONE_TRIAL = 0.14


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._began = perf_counter()

    @property
    def spent(self) -> float:
        """As a share."""
        return (perf_counter() - self._began) / self.seconds

    def until(self, share: float) -> float:
        """Seconds."""
        return (share - self.spent) * self.seconds
