"""The one figure that a role's curve shows, and the words for roles and algorithms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import Estimate, Measure
from neurocade.game.recording.timeline import clock_face


class Gauge(NamedTuple):
    title: str
    unit: str
    column: str  # of metrics.csv
    style: str
    read: Callable[[Episode], float]
    is_share: bool = False

    def show(self, value: float) -> str:
        return format(value, self.style)

    def estimate(self, episodes: Sequence[Episode]) -> Estimate:
        measure = Measure(self.column, self.title, self.read, is_share=self.is_share)
        return measure.estimate(episodes)


GAUGES = {
    "pacman": Gauge("Boards cleared", "boards", "validation_progress", ".2f", lambda e: e.progress),
    "snake": Gauge("Apples eaten", "apples", "validation_score", ".1f", lambda e: e.score),
    "ghosts": Gauge(
        "Boards lost to Pac-Man: lower is better",
        "boards",
        "validation_progress",
        ".2f",
        lambda e: e.progress,
    ),
    "duel": Gauge("Duels won", "won", "validation_won", ".0%", lambda e: e.end == "won", True),
}
ROLE_NAMES = {
    "pacman": "Pac-Man",
    "snake": "Snake",
    "ghosts": "Ghost team",
    "duel": "Duelling snake",
}
ALGORITHM_NOTES = {
    "neat": "Evolution: many small networks play, and the best breed.",
    "hyperneat": "Evolution of a pattern that paints weights over the cells nearby.",
    "codeepneat": "Evolution chooses the layers, and trial and error trains them.",
    "dqn": "Trial and error: one network learns what each move is worth.",
    "cnn": "Trial and error, from a picture of the board and nothing else.",
    "ppo": "Practice: moves that turn out well become more likely. Needs the sb3 extra.",
    "starter": "The tutorials' DQN, on 14 yes-or-no senses. Needs the sb3 extra.",
}


def clock(seconds: float) -> str:
    return clock_face(max(0, round(seconds)))


def counted(count: int, thing: str) -> str:
    number = f"{count / 1e6:,.1f} million" if count >= 1e6 else f"{count:,}"
    return f"{number} {thing}" + "s" * (count != 1)
