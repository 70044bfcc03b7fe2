"""The figures that are read from a set of games."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.intervals import Estimate, mean_of, share_of


@dataclass(frozen=True)
class Measure:
    key: str  # in JSON
    label: str
    read: Callable[[Episode], float]
    style: str = ".1%"
    most: float = math.inf
    is_share: bool = False  # of games: each one counts as 0 or 1

    def values(self, episodes: Sequence[Episode]) -> list[float]:
        return [float(self.read(episode)) for episode in episodes]

    def bounded(self, estimate: Estimate) -> Estimate:
        """An interval stops where the measure does."""
        if estimate.interval is None:
            return estimate
        low, high = estimate.interval
        return Estimate(estimate.mean, (max(0.0, low), min(self.most, high)))

    def estimate(self, episodes: Sequence[Episode]) -> Estimate:
        return self.bounded((share_of if self.is_share else mean_of)(self.values(episodes)))

    def show(self, value: float) -> str:
        return format(value, self.style)

    def show_interval(self, estimate: Estimate) -> str:
        return " to ".join(map(self.show, estimate.interval or ()))


def share(key: str, label: str, counts: Callable[[Episode], bool]) -> Measure:
    return Measure(key, label, counts, most=1.0, is_share=True)


def won_within(steps: int) -> Measure:
    label = f"won within {steps:,} steps"
    return share("won_within", label, lambda e: e.end == "won" and e.steps <= steps)


_SCORE = Measure("score", "score", lambda e: e.score, ",.1f")
_STEPS = Measure("steps", "steps", lambda e: e.steps, ",.0f")
STANDARD = {  # progress comes first
    "pacman": (
        Measure("progress", "progress (boards)", lambda e: e.progress, ".2f"),
        _SCORE,
        _STEPS,
        share("first_board", "first board cleared", lambda e: e.progress >= 1),
    ),
    "snake": (
        Measure("progress", "progress (filled)", lambda e: e.progress, most=1.0),
        _SCORE,
        _STEPS,
        share("won", "won", lambda e: e.end == "won"),
    ),
}
