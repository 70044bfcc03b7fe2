"""A course is a game, a level and settings: with a seed, all that a game starts from."""

from typing import Any, ClassVar, Literal, Protocol

from pydantic import Field

from game.config import Config, Settings
from game.errors import NeurocadeError
from game.pacman.course import PacManCourse
from game.pacman.level import load_maze
from game.records import Array
from game.snake.course import SnakeCourse
from game.snake.level import load_field

GAMES = ("pacman", "snake")


class Course(Protocol):
    """Every state has `tick`, `moves`, `hunger` and `end`; the rest is the game's own."""

    game: ClassVar[str]
    actors: ClassVar[int]
    rules_version: ClassVar[int]

    @property
    def level(self) -> Any: ...
    def new_state(self, seed: int) -> Any: ...
    def tick(self, state: Any, wanted: Array) -> int: ...
    def is_asking(self, state: Any) -> bool: ...
    def steer(self, state: Any, choice: int) -> int: ...
    def view(self, state: Any, actor: int = 0) -> Any: ...
    def ticks_per_second(self, state: Any) -> float: ...
    def score(self, state: Any) -> int: ...
    def progress(self, state: Any) -> float: ...
    def is_stalled(self, state: Any) -> bool: ...
    def with_rival(self) -> "Course": ...

    def rival_questions(self, state: Any) -> list[tuple[int, int]]:
        """(actor, occasion) for each open choice. An agent is asked once while it stays listed."""


class PacManSettings(Settings):
    level: str
    ghosts: Literal["still", "easy", "normal", "arcade", "hunter"]
    board: int = Field(ge=1, le=255)
    lives: int = Field(ge=1, le=99)
    boards_to_win: int = Field(ge=0, le=10_000)

    def course(self) -> PacManCourse:
        maze = load_maze(self.level)
        return PacManCourse(maze, self.ghosts, self.board, self.lives, self.boards_to_win)


class SnakeSettings(Settings):
    level: str
    wrap: bool
    speed: Literal["slow", "normal", "fast", "rising"]

    def course(self) -> SnakeCourse:
        return SnakeCourse(load_field(self.level, self.wrap), self.speed)


def course_from(config: Config, game: str) -> Course:
    if game == "pacman":
        return config.read("pacman", PacManSettings).course()
    if game == "snake":
        return config.read("snake", SnakeSettings).course()
    raise NeurocadeError(f"No game is named '{game}'. Try: {', '.join(GAMES)}.")
