"""One headless game by one player. Every figure on the scoreboard comes through here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ai.compiled_play import NO_LIMIT, outcome_of, play
from ai.network_player import NetworkPlayer
from game.controller import Controller
from game.course import Course
from game.events import END_NAMES
from game.match import Match


@dataclass(frozen=True)
class Episode:
    seed: int
    score: int
    steps: int
    progress: float
    end: str  # `playing` if a trial cut it short
    notes: dict[str, float] = field(default_factory=dict)  # a trial's own figures


def play_episode(
    course: Course,
    seed: int,
    player: Controller,
    state: Any = None,
    moves: int = NO_LIMIT,
    until: Callable[[Any], bool] | None = None,
) -> Episode:
    """A new game, or one from `state`, which changes. `until` sees the state before each move."""
    state = course.new_state(seed) if state is None else state
    before = int(state.moves)
    if isinstance(player, NetworkPlayer) and player.senses.role == course.game and until is None:
        play(course, state, player.network, player.senses, moves=moves)
    else:
        match = Match(course, seed, player, state)
        for _ in range(moves):
            if match.over or match.stalled or (until and until(state)):
                break
            match.move()
    last = outcome_of(course, state, 0.0)
    return Episode(seed, last.score, last.steps - before, last.progress, END_NAMES[last.end])
