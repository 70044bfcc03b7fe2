"""Lessons: the kinds of game that a learner plays, and that validation plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import Field

from neurocade.ai.agents.networks import Network
from neurocade.ai.compiled_play import NO_LIMIT, NOBODY, Outcome, first_position, play
from neurocade.ai.plugins.custom_senses import CustomGame, CustomSenses
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.spec import Senses
from neurocade.ai.training.opponents import SELF, find_opponent
from neurocade.game.core import events
from neurocade.game.core.config import Config, Settings, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import copy_of
from neurocade.game.spec import Course, course_from

COURSE_KEYS = {"level", "wrap", "ghosts", "board", "lives"}
MAX_LESSONS, MAX_GAMES = 100, 10_000
GENERATED = "random"  # as a lesson's level: a new one for each game


class _CurriculumSettings(Settings):
    one_level: bool


class LessonSettings(Settings):
    """A key that is left out is as in the game's own section."""

    level: str | None = None
    wrap: bool | None = None
    ghosts: str | None = None
    board: int | None = None
    lives: int | None = None
    opponent: str | None = None
    late: float = Field(0, ge=0, le=1)
    moves: int = Field(NO_LIMIT, ge=1, le=NO_LIMIT)
    games: int = Field(1, ge=1, le=MAX_GAMES)
    weight: float = Field(1, ge=0)
    unlock: float = Field(0, ge=0)
    measure: Literal["progress", "minus_progress", "won", "alive", "score"] = "progress"


class EpisodeSetup(NamedTuple):
    """One game of a lesson, ready to play."""

    course: Course
    state: Any
    opponent: Network
    moves: int
    opponent_is_self: bool = False

    def play(self, network: Network, senses: Senses, rewards: Any = None) -> Outcome:
        """On a copy, so that many networks can play the same game."""
        state = copy_of(self.state)
        if isinstance(senses, CustomSenses):
            return self._replace(state=state).own_game(senses, rewards).play(network, self.moves)
        return play(self.course, state, network, senses, rewards, self.moves, self.opponent)

    def own_game(self, senses: CustomSenses, rewards: Any) -> CustomGame:
        opponent = self.opponent, self.opponent_is_self
        return CustomGame(self.course, self.state, senses, rewards, *opponent)


@dataclass(frozen=True, eq=False)
class Lesson:
    settings: LessonSettings
    config: Config
    senses: Senses
    fixed_course: Course | None
    opponent: Network | None  # None for one from the pool

    @property
    def level_name(self) -> str:
        return str(self.fixed_course.level.name) if self.fixed_course else GENERATED

    def start(self, seed: int, pool: Sequence[Network] = ()) -> EpisodeSetup:
        senses, opponent = self.senses, self.opponent or pool[seed // 2 % len(pool)]
        course = self.fixed_course or _course(self.config, senses, f"{GENERATED}:{seed}")
        state = senses.role.training_start(course, seed, self.settings.late)
        state = first_position(course, state, senses, opponent)
        return EpisodeSetup(course, state, opponent, self.settings.moves, self.opponent is None)


def _course(config: Config, senses: Senses, level: str) -> Course:
    course = course_from(config.updated({f"{senses.game}.level": level}, "a lesson"), senses.game)
    return course.with_rival() if senses.opponent else course


def _opponent(senses: Senses, name: str | None, has_pool: bool) -> Network | None:
    if bool(name) != bool(senses.opponent):
        raise NeurocadeError(
            "Every lesson of the rival seat names an `opponent`, and no other does."
        )
    if name == SELF and has_pool and senses.role.name == "duel":
        return None
    return find_opponent(senses, name) if name else NOBODY


def _check_team_has_choices(lesson: Lesson) -> None:
    for seed in range(FIRST_TRAINING_SEED, FIRST_TRAINING_SEED + 3):
        bout = lesson.start(seed)
        if bout.state.game.end == events.PLAYING and not bout.course.is_stalled(bout.state.game):
            return
    raise NeurocadeError(
        f"{lesson.level_name}: no ghost ever reaches a junction. Try another level."
    )


def make_lessons(
    config: Config, senses: Senses, listed: list[LessonSettings], has_pool: bool = True
) -> list[Lesson]:
    """A level that the user chose replaces every lesson's own."""
    if len(listed) > MAX_LESSONS or sum(lesson.games for lesson in listed) > MAX_GAMES:
        raise NeurocadeError(
            f"A curriculum holds at most {MAX_LESSONS} lessons and {MAX_GAMES:,} games."
        )
    game, lessons = senses.game, []
    chosen = config.tree[game]["level"] != default_config().tree[game]["level"]
    chosen |= config.read("curriculum", _CurriculumSettings).one_level
    keys = COURSE_KEYS - {"level"} if chosen else COURSE_KEYS
    for settings in listed:
        own = config.updated(
            {game: settings.model_dump(include=keys, exclude_none=True)}, "a lesson"
        )
        level = own.tree[game]["level"]
        course = None if level == GENERATED else _course(own, senses, level)
        opponent = _opponent(senses, settings.opponent, has_pool)
        lessons.append(Lesson(settings, own, senses, course, opponent))
        if senses.role.name == "ghosts":
            _check_team_has_choices(lessons[-1])
    return lessons


def unlocked(lessons: list[Lesson], mastery: float) -> list[Lesson]:
    """Those open at this progress in validation. The first is always open."""
    return lessons[:1] + [lesson for lesson in lessons[1:] if lesson.settings.unlock <= mastery]
