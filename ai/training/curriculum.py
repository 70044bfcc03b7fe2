"""Lessons: the kinds of game that a learner plays, and that validation plays."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from ai.compiled_play import NO_LIMIT
from ai.training.late_starts import late_start
from game.config import Config, Settings, default_config
from game.course import Course, course_from
from game.snake.course import SnakeCourse

COURSE_KEYS = {"level", "wrap", "ghosts", "board", "lives"}


class LessonSettings(Settings):
    """A key that is left out is as in the game's own section."""

    level: str | None = None
    wrap: bool | None = None
    ghosts: str | None = None
    board: int | None = None
    lives: int | None = None
    late: float = Field(0, ge=0, le=1)
    moves: int = Field(NO_LIMIT, ge=1, le=NO_LIMIT)
    games: int = Field(1, ge=1, le=10_000)
    weight: float = Field(1, ge=0)
    unlock: float = Field(0, ge=0)
    measure: Literal["progress", "won", "alive", "score"] = "progress"


@dataclass(frozen=True)
class Lesson:
    settings: LessonSettings
    course: Course

    def start(self, seed: int) -> Any:
        if self.settings.late and isinstance(self.course, SnakeCourse):
            return late_start(self.course, seed, self.settings.late)
        return self.course.new_state(seed)


def make_lessons(config: Config, game: str, listed: list[LessonSettings]) -> list[Lesson]:
    """A level that the user chose replaces every lesson's own."""
    chosen = config.tree[game]["level"] != default_config().tree[game]["level"]
    keys = COURSE_KEYS - {"level"} if chosen else COURSE_KEYS
    lessons = []
    for settings in listed:
        changes = {game: settings.model_dump(include=keys, exclude_none=True)}
        lessons.append(Lesson(settings, course_from(config.updated(changes, "a lesson"), game)))
    return lessons


def unlocked(lessons: list[Lesson], mastery: float) -> list[Lesson]:
    """Those open at this progress in validation. The first is always open."""
    return lessons[:1] + [lesson for lesson in lessons[1:] if lesson.settings.unlock <= mastery]
