"""Lessons: the kinds of game that a learner plays, and that validation plays."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeVar, cast

import numpy as np
from pydantic import ConfigDict, Field, create_model

from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.plugins.custom_senses import network_policy
from neurocade.ai.seeds import FIRST_TRAINING_SEED, training_seed
from neurocade.ai.spec import RoleSpec, Senses, Team
from neurocade.ai.stepper.game import NO_LIMIT, OTHER_SEAT, Outcome, SteppedGame
from neurocade.ai.stepper.policies import OutsidePolicy, RandomPolicy, SeatPolicy, policy_of
from neurocade.game.agents import Agent, Sitting, introduce, show_ending
from neurocade.game.controller import Seat
from neurocade.game.core.config import Config, Settings, default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import Course, GameSpec, course_from, find_game

MAX_LESSONS, MAX_GAMES = 100, 10_000
GENERATED = "random"  # as a lesson's level: a new one for each game
SELF = "self"  # as a lesson's opponent: an earlier version of the learner

MeasureName = Literal["progress", "minus_progress", "won", "alive", "score"]


class PartialSettings(Settings):
    """This models some keys of a section. Other models read the rest, such as each role's."""

    model_config = ConfigDict(extra="ignore")


class _CurriculumSettings(Settings):
    one_level: bool


class LessonSettings(Settings):
    """These are one lesson's settings. Any other key is the game's own, such as `wrap`."""

    model_config = ConfigDict(extra="allow")

    level: str | None = None
    opponent: str | None = None
    late: float = Field(0, ge=0, le=1)
    moves: int = Field(NO_LIMIT, ge=1, le=NO_LIMIT)
    games: int = Field(1, ge=1, le=MAX_GAMES)
    weight: float = Field(1, ge=0)
    unlock: float = Field(0, ge=0)
    measure: MeasureName = "progress"
    rewards: dict[str, float] = Field(default_factory=dict)  # in place of the learner's own


class LessonGame(SteppedGame):
    """This is a lesson's game in progress. An opponent in Python plays it with its own copy."""

    def __init__(self, setup: "EpisodeSetup", role: RoleSpec) -> None:
        opponent, seat = setup.opponent, OTHER_SEAT[role.trains_in]
        self._agents: dict[Seat, Agent] = {}
        if isinstance(opponent, OutsidePolicy):
            self._agents[seat] = opponent.agent.copy()
            opponent = OutsidePolicy(self._agents[seat])
            introduce({role.trains_in: None, **self._agents}, Sitting())  # a learner has no card
        super().__init__(setup.course, setup.state, role.trains_in, opponent, setup.seed)

    def close(self) -> None:
        """Shows the opponent any ending, and lets go of its process for the next game to use."""
        for agent in self._agents.values():
            with closing(agent):
                if self.is_over:
                    show_ending(self._agents, self.course, self.state)


class EpisodeSetup(NamedTuple):
    """This is one game of a lesson, ready to play."""

    course: Course
    state: Any
    opponent: SeatPolicy | None
    moves: int
    rewards: Any  # its lesson's
    seed: int

    def game(self, role: RoleSpec) -> LessonGame:
        """Starts a copy of the game, so that many networks can play the same one."""
        return LessonGame(self, role)

    def play(self, network: Network, senses: Senses) -> Outcome:
        policy = network_policy(network, senses, is_rewarded=self.rewards is not None)
        with closing(self.game(senses.role)) as game:
            return game.play(policy, self.rewards, self.moves)


Seated = TypeVar("Seated")


def in_turn(opponents: Sequence[Seated], seed: int) -> Seated:
    """Picks a game's opponent. Each has two seeds in a row, which are a duel's two starts."""
    return opponents[seed // 2 % len(opponents)]


@dataclass(frozen=True, eq=False)
class Lesson:
    """This is a kind of game. With a seed, it gives one game to play."""

    settings: LessonSettings
    config: Config  # with the lesson's level and the rest of its course
    senses: Senses
    fixed_course: Course | None  # None if each game has a generated level
    opponents: Sequence[Agent]  # who take the other seat in turn; none alone, or in self-play
    rewards: Any  # a weight for each of the role's terms; None in validation, which has no reward

    @property
    def level_name(self) -> str:
        fixed = self.fixed_course
        return str(fixed.level.name if fixed else self.config.tree[self.senses.game]["level"])

    @property
    def opponent_names(self) -> str:
        return listed_names([opponent.name for opponent in self.opponents])

    @property
    def is_compiled(self) -> bool:
        """Tells whether its games need no answers from Python in the other seat."""
        return all(opponent.compiled is not None for opponent in self.opponents)

    def start(self, seed: int, pool: Sequence[Network] = ()) -> EpisodeSetup:
        role = self.senses.role
        opponent: SeatPolicy | None = None
        if self.opponents:
            opponent = policy_of(in_turn(self.opponents, seed))
        elif role.rivalry:
            opponent = network_policy(in_turn(pool, seed), self.senses)
        course = (self.fixed_course or self._generated_course(seed)).for_training(seed)
        state = role.training_start(course, seed, self.settings.late)
        return EpisodeSetup(course, state, opponent, self.settings.moves, self.rewards, seed)

    def _generated_course(self, seed: int) -> Course:
        spec, name = find_game(self.senses.game), f"{self.level_name}:{seed}"
        text = _generators(spec)[self.level_name](seed)
        course = self.config.read(spec.name, spec.settings).course_on(name, text)
        return course.with_rival() if self.opponents or self.senses.role.rivalry else course


def _generators(spec: GameSpec) -> dict[str, Callable[[int], str]]:
    """Lists the generators of levels, by the `level` with which a lesson asks for each."""
    others = {f"{GENERATED}:{name}": generate for name, generate in spec.lesson_levels.items()}
    return {GENERATED: spec.generate_level} | others


def _course(config: Config, game: str, has_rival: bool) -> Course:
    course = course_from(config, game)
    return course.with_rival() if has_rival else course


def listed_names(names: Sequence[str]) -> str:
    """Joins names as a sentence does, each only once."""
    *others, last = dict.fromkeys(names or [""])
    return f"{', '.join(others)} and {last}" if others else last


def _own_opponents(role: RoleSpec, name: str | None, has_pool: bool) -> list[Agent]:
    """Loads the opponent that a lesson names, unless it comes from the pool of self-play."""
    if role.rivalry and not name:
        raise NeurocadeError("Every lesson of the rival seat names an `opponent`.")
    if name and not role.rivalry and find_game(role.game).has_duel:
        raise NeurocadeError("A lesson that names an `opponent` is a duel. Add --seat rival.")
    if not name or (name == SELF and has_pool and role.has_self_play):
        return []
    if name == SELF:
        raise NeurocadeError(f"Only in a duel's curriculum can the opponent be '{SELF}'.")
    agent = AgentRegistry(runs_python=False).load(role.game, name, role.opponent_seat)
    return [agent.described(name=name)]


def _require_choices(lesson: Lesson, team: Team) -> None:
    """A team's game starts at its first choice, so without any it is over at once."""
    for seed in range(FIRST_TRAINING_SEED, FIRST_TRAINING_SEED + 3):
        with closing(lesson.start(seed).game(lesson.senses.role)) as game:
            game.play(RandomPolicy(), moves=0)
        if not game.is_over:
            return
    raise NeurocadeError(f"{lesson.level_name}: {team.never_chooses}. Try another level.")


def make_lessons(
    config: Config,
    senses: Senses,
    listed: list[LessonSettings],
    rewards: Any = None,
    rivals: Sequence[Agent] = (),
) -> list[Lesson]:
    """Makes lessons to learn from, or without the learner's `rewards`, lessons to validate on.

    A level that the user chose replaces every lesson's own, and `rivals` replace its opponent.
    """
    if len(listed) > MAX_LESSONS or sum(lesson.games for lesson in listed) > MAX_GAMES:
        raise NeurocadeError(
            f"A curriculum holds at most {MAX_LESSONS} lessons and {MAX_GAMES:,} games."
        )
    game, lessons = senses.game, []
    one_level = config.tree[game]["level"] != default_config().tree[game]["level"]
    one_level |= config.read("curriculum", _CurriculumSettings).one_level
    keys = course_keys(game) - {"level"} if one_level else course_keys(game)
    for settings in listed:
        changes = settings.model_dump(include=keys, exclude_none=True)
        own = config.updated({game: changes}, "a lesson")
        is_generated = str(own.tree[game]["level"]) in _generators(find_game(game))
        opponents = rivals or _own_opponents(senses.role, settings.opponent, rewards is not None)
        has_rival = bool(opponents or senses.role.rivalry)
        course = None if is_generated else _course(own, game, has_rival)
        weights = None if rewards is None else rewards._replace(**settings.rewards)
        lessons.append(Lesson(settings, own, senses, course, opponents, weights))
        if senses.role.team:
            _require_choices(lessons[-1], senses.role.team)
    return lessons


def level_digest(course: Course) -> str:
    """Identifies a level by its cells, whatever its file's name, title or line endings."""
    return hashlib.sha256("\n".join(course.level_rows()).encode()).hexdigest()[:16]


def level_digests(lessons: Iterable[Lesson]) -> dict[str, str]:
    """Gives each level's digest, by its name or path. A generated level has none."""
    return {
        str(lesson.config.tree[course.game]["level"]): level_digest(course)
        for lesson in lessons
        if (course := lesson.fixed_course)
    }


def course_keys(game: str) -> set[str]:
    """Lists the keys of the game's own section, which a lesson may change."""
    return set(find_game(game).settings.model_fields)


@cache
def rewards_model(role: RoleSpec) -> type[Settings]:
    """Returns the model of a `rewards` setting, which may give a weight for each of the terms."""
    terms: Any = dict.fromkeys(role.terms._fields, (float, 0.0))
    return create_model("Rewards", __base__=Settings, **terms)


@cache
def _lessons_model(role: RoleSpec, name: str) -> type[Settings]:
    """Returns the model of a section whose key `name` lists lessons for this role."""
    fields = find_game(role.game).settings.model_fields
    course: Any = {key: (cast(Any, each.annotation) | None, None) for key, each in fields.items()}
    course["rewards"] = (rewards_model(role), None)
    no_others = {"extra": "forbid"}
    lesson: Any = create_model(
        "Lesson", __base__=LessonSettings, __cls_kwargs__=no_others, **course
    )
    listed: Any = {name: (list[lesson], Field(min_length=1))}
    return create_model("Lessons", __base__=PartialSettings, **listed)


def read_lessons(config: Config, role: RoleSpec, key: str) -> list[LessonSettings]:
    """Reads the list under this dotted key, and checks it against the game and the role."""
    section, _, name = key.rpartition(".")
    checked = config.read(section, _lessons_model(role, name)).model_dump(exclude_unset=True)
    return [LessonSettings(**lesson) for lesson in checked[name]]


def unlocked(lessons: list[Lesson], mastery: float) -> list[Lesson]:
    """Lists the lessons that are open at this progress in validation. The first is always open."""
    return lessons[:1] + [lesson for lesson in lessons[1:] if lesson.settings.unlock <= mastery]


class Heat(NamedTuple):
    """All the networks of a generation play these same games, which measure their fitness."""

    setups: list[EpisodeSetup]
    weights: list[float]
    senses: Senses

    @classmethod
    def draw(
        cls,
        lessons: list[Lesson],
        generator: np.random.Generator,
        pool: Sequence[Network] = (),
        repeats: int = 1,
    ) -> "Heat":
        games = [lesson for lesson in lessons for _ in range(repeats * lesson.settings.games)]
        setups = [lesson.start(training_seed(generator), pool) for lesson in games]
        return cls(setups, [lesson.settings.weight for lesson in games], lessons[0].senses)

    def play(self, network: Network) -> list[Outcome]:
        return [setup.play(network, self.senses) for setup in self.setups]

    def mean(self, figures: Iterable[float]) -> float:
        """Averages a figure of each game, times its lesson's weight."""
        return fmean(weight * each for weight, each in zip(self.weights, figures, strict=True))
