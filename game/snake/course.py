"""A board and the settings that a game of Snake starts from."""

from dataclasses import dataclass, replace
from typing import ClassVar

from game.dice import checked_seed
from game.errors import NeurocadeError
from game.records import Array
from game.snake import duel, rules
from game.snake.duel_starts import duel_starts
from game.snake.level import Field
from game.snake.state import ACTORS, SnakeState
from game.snake.view import SnakeView

SPEEDS = {"slow": 6.0, "normal": 9.0, "fast": 14.0, "rising": 6.0}  # moves a second, at the start
RISE, TOP_SPEED = 0.2, 18.0  # moves a second: gained with each food, and at most


@dataclass(frozen=True)
class SnakeCourse:
    level: Field
    speed: str = "normal"  # only the window's clock feels it
    is_duel: bool = False

    game: ClassVar[str] = "snake"
    actors: ClassVar[int] = ACTORS
    rules_version: ClassVar[int] = rules.RULES_VERSION

    def __post_init__(self) -> None:
        if self.speed not in SPEEDS:
            raise NeurocadeError(f"No speed is named '{self.speed}'. Try: {', '.join(SPEEDS)}.")

    def new_state(self, seed: int) -> SnakeState:
        state, layout = SnakeState.blank(), self.level.layout
        if self.is_duel:
            duel.start_duel(state, layout, checked_seed(seed), duel_starts(self.level))
        else:
            rules.start_game(state, layout, checked_seed(seed), layout.start.copy())
        return state

    def tick(self, state: SnakeState, wanted: Array) -> int:
        if self.is_duel:
            return duel.move(state, self.level.layout, wanted[0], wanted[1])
        return rules.tick(state, self.level.layout, wanted)

    def is_asking(self, state: SnakeState) -> bool:
        return True

    def steer(self, state: SnakeState, choice: int) -> int:
        return choice

    def view(self, state: SnakeState, actor: int = 0) -> SnakeView:
        return SnakeView(state, self.level, actor)

    def with_rival(self) -> "SnakeCourse":
        return replace(self, is_duel=True)

    def rival_questions(self, state: SnakeState) -> list[tuple[int, int]]:
        return [(1, int(state.tick))]

    def ticks_per_second(self, state: SnakeState) -> float:
        rise = RISE * self.score(state) if self.speed == "rising" else 0
        return min(SPEEDS[self.speed] + rise, TOP_SPEED)

    def score(self, state: SnakeState) -> int:
        return int(state.snakes[0].score)

    def progress(self, state: SnakeState) -> float:
        return rules.progress(state, self.level.layout)

    def is_stalled(self, state: SnakeState) -> bool:
        return rules.is_stalled(state, self.level.layout)
