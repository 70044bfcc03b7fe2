"""Everything in which the window tells the two games apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pygame import Rect

from game.config import Config
from game.course import Course, course_from
from game.pacman.drawing import PacManBoard
from game.pacman.state import RUNNING
from game.snake.drawing import SnakeBoard
from game.ui.assets import Palette
from game.ui.board import Board
from game.ui.steering import PacManSteering, SnakeSteering, Steering


@dataclass(frozen=True)
class Cabinet:
    title: str
    board: Callable[[Any, Rect, Palette], Board]
    steering: Callable[[], Steering]
    rival_steering: Callable[[], Steering]
    settings: Callable[[Any], str]  # a course's settings in words; high scores are kept by them
    waits_for_key: bool
    hum: Callable[[Any], str] = lambda state: ""  # a sound that lasts while a state does


def _pacman_settings(course: Any) -> str:
    return f"{course.ghosts} ghosts, from board {course.board}, {course.lives} lives"


def _siren(state: Any) -> str:
    return "fright" if state.fright_ticks > 0 and state.phase == RUNNING else ""


def _snake_settings(course: Any) -> str:
    return f"{course.speed} speed, {'wrapping' if course.level.layout.wraps else 'walled'}"


CABINETS = {
    "pacman": Cabinet(
        "Pac-Man", PacManBoard, PacManSteering, PacManSteering, _pacman_settings, False, _siren
    ),
    "snake": Cabinet("Snake", SnakeBoard, SnakeSteering, SnakeSteering, _snake_settings, True),
}


def window_course(config: Config, game: str) -> Course:
    """In the window, Pac-Man goes on for ever."""
    return course_from(config.updated({"pacman.boards_to_win": 0}, "the window"), game)


def board_for(course: Course, area: Rect, palette: Palette) -> Board:
    return CABINETS[course.game].board(course.level, area, palette)
