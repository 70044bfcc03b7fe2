"""A maze and the settings that a game of Pac-Man starts from."""

from dataclasses import dataclass
from typing import ClassVar

from game.dice import checked_seed
from game.errors import NeurocadeError
from game.pacman import motion, rules, team
from game.pacman.level import Maze
from game.pacman.state import ACTORS, GHOST_STYLES, SECOND, PacManState
from game.pacman.view import PacManView
from game.records import Array


@dataclass(frozen=True)
class PacManCourse:
    level: Maze
    ghosts: str = "normal"
    board: int = 1
    lives: int = 3
    boards_to_win: int = 25  # 0 plays on for ever, as the window does

    game: ClassVar[str] = "pacman"
    actors: ClassVar[int] = ACTORS
    rules_version: ClassVar[int] = rules.RULES_VERSION

    def __post_init__(self) -> None:
        if self.ghosts not in GHOST_STYLES:
            styles = ", ".join(GHOST_STYLES)
            raise NeurocadeError(f"No ghost style is named '{self.ghosts}'. Try: {styles}.")
        if self.board < 1 or self.lives < 1:
            raise NeurocadeError("The starting board and the lives must be at least 1.")

    def new_state(self, seed: int) -> PacManState:
        state = PacManState.blank()
        state.style, state.lives = GHOST_STYLES.index(self.ghosts), self.lives
        state.boards_to_win = self.boards_to_win
        rules.start_game(state, self.level.layout, checked_seed(seed), self.board)
        return state

    def tick(self, state: PacManState, wanted: Array) -> int:
        return rules.tick(state, self.level.layout, wanted)

    def is_asking(self, state: PacManState) -> bool:
        return bool(state.asking)

    def steer(self, state: PacManState, choice: int) -> int:
        return motion.steer(state, self.level.layout, choice)

    def view(self, state: PacManState, actor: int = 0) -> PacManView:
        return PacManView(state, self.level, actor)

    def with_rival(self) -> "PacManCourse":
        return self

    def rival_questions(self, state: PacManState) -> list[tuple[int, int]]:
        choosing = team.choosing_ghosts(state, self.level.layout)
        return [(1 + index, 0) for index in range(choosing.bit_length()) if choosing >> index & 1]

    def ticks_per_second(self, state: PacManState) -> float:
        return SECOND

    def score(self, state: PacManState) -> int:
        return int(state.score)

    def progress(self, state: PacManState) -> float:
        return rules.progress(state, self.level.layout)

    def is_stalled(self, state: PacManState) -> bool:
        return rules.is_stalled(state, self.level.layout)
