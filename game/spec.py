"""GameSpec and Course: all that shared code may know about a game."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, Self

from pydantic import AfterValidator, Field, field_validator

from neurocade.game.agents import is_python, needs_consent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.compiled import kernel
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record
from neurocade.game.games import GAMES, game_part

CLASSIC, TIME_ATTACK = "classic", "time-attack"  # the modes that every game has
ATTACK_SECONDS = 180


def _known_game(name: str) -> str:
    if name not in GAMES:
        raise ValueError(f"the game must be {' or '.join(GAMES)}")
    return name


GameName = Annotated[str, AfterValidator(_known_game)]  # for the fields of stored files


class Course(Protocol):
    """A game, a level and settings: with a seed, all that a game starts from.

    A level has `name`, `rows`, `width`, `height`, `places`, `cell(place)`, and `layout`, which
    kernels read. A state has `tick`, `moves`, `hunger` and `end`; the rest is the game's own.
    A view has `game`, `state`, `level`, `actor`, `legal`, `safe`, `position` and `heading`.
    """

    game: ClassVar[str]
    actors: ClassVar[int]  # the player is actor 0, and the rival steers the others

    level: Any
    is_duel: bool = False

    def new_state(self, seed: int) -> Any: ...
    def view(self, state: Any, actor: int = 0) -> Any: ...
    def ticks_per_second(self, state: Any) -> float: ...
    def score(self, state: Any) -> int: ...
    def progress(self, state: Any) -> float: ...
    def is_stalled(self, state: Any) -> bool: ...

    def tick(self, state: Any, wanted: Array) -> int:
        """Advance one tick, given a direction or NONE for each actor. Returns the events."""

    def rival_questions(self, state: Any) -> list[tuple[int, int]]:
        """List (actor, occasion) for each open choice. It is asked once while it is listed."""

    def settings(self) -> "CourseSettings":
        """Return the settings that give this course. Their `level` is only the level's name."""

    def level_rows(self) -> list[str]:
        """Give the level as a level file would hold it."""

    def describe(self) -> str:
        """Put the settings besides the level in a few words."""

    def agent_seat(self, seat: Seat = PLAYER) -> Seat:
        """Tell whose agents can take a seat. In a duel, both sides are played by the rival's."""
        return RIVAL if self.is_duel else seat

    # A game that has one level and one move a tick needs to change none of the rest.

    @property
    def changes_level(self) -> bool:
        return False

    def with_rival(self) -> Self:
        return self

    def level_at(self, state: Any) -> Any:
        """Give the level that this state is on."""
        return self.level

    def enter_next_level(self, state: Any) -> int:
        """Kernels see one level, so they end a game as won where the course goes on to another.

        This carries such a game on, and returns the events. It leaves any other, and returns 0.
        """
        return 0

    def for_training(self, seed: int) -> Self:
        """Give the same course, from any one of its levels."""
        return self

    def is_asking(self, state: Any) -> bool:
        """Tell whether an agent in the player's seat is to be asked before the next tick."""
        return True

    def steer(self, state: Any, choice: int) -> int:
        """Give the direction to hold in this tick, for the move that an agent chose."""
        return choice


class CourseSettings(Settings):
    """A game's own section of config.yaml."""

    level: str

    @abstractmethod
    def course(self) -> Course:
        """Make the course on the level that `level` names."""

    @abstractmethod
    def recorded_course(self, level_text: str, source: str) -> Course:
        """Make the course on the level in this text, which error messages call `source`."""

    def course_on(self, name: str, level_text: str) -> Course:
        """Make the course on a level that has this name and text, and no file."""
        return self.model_copy(update={"level": name}).recorded_course(level_text, name)


class Difficulty(Settings):
    """An agent and its handicaps. A game may add keys of its own section, to replace those."""

    agent: str
    lapses: float = Field(ge=0, le=1)  # the share of the agent's choices that are random
    late: float = Field(0, ge=0, le=100)  # the player's moves by which it notices things late
    sight: int = Field(0, ge=0)  # the cells, across plus down, that it sees; 0 is no limit
    doubt: float = Field(0, ge=0, le=1)  # the share of its choices, the closest, that it tosses for

    @field_validator("agent")
    @classmethod
    def _runs_no_python(cls, agent: str) -> str:
        if is_python(agent):
            raise ValueError("a setting cannot run Python. Give the file to --rival")
        if needs_consent(agent):
            raise ValueError("a setting cannot name an address. Give it to --rival")
        return agent

    def course_settings(self) -> dict[str, Any]:
        return self.model_dump(exclude=set(Difficulty.model_fields))

    def course(self, config: Config, game: str) -> Course:
        """The game at this difficulty: one that a side is to win, unless a flag says otherwise."""
        changes = self.course_settings() | versus_settings(config, game)
        return course_from(config.updated({game: changes}, "the difficulty"), game).with_rival()


class CourseOption(NamedTuple):
    """A flag of the command line, or an environment's argument, that only some games take."""

    key: str  # the setting that it gives
    read: Callable[[Any], Any] = lambda value: value


@kernel
def _is_always_asking(state: Any) -> bool:
    return True


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """A game's rules and levels. It is the `SPEC` in the game's spec.py."""

    name: str
    title: str
    rules_version: int  # stored in files, so that one from a newer Neurocade is refused
    actors: int
    state: type[Record]
    tick: Callable[..., int]  # kernel: (state, layout, wanted) -> events
    move: Callable[..., int]  # kernel: (state, layout, choice) -> events, up to the next choice
    # Kernel: (state) -> whether the player chooses before this tick. By default, a tick is a move.
    is_asking: Callable[[Any], bool] = _is_always_asking
    settings: type[CourseSettings]
    generate_level: Callable[[int], str]  # the text of `random:SEED`
    # From the text and the file's name: width, height and any others. It refuses a bad level.
    level_facts: Callable[[str, str], dict[str, int]]
    level_noun: str = "level"
    # From the text of a level that plays: what `check` says that its author may not have meant.
    level_remarks: Callable[[str], list[str]] = lambda text: []
    # For `import`: the symbol to write for each meaning, and the meaning of each symbol of a file.
    level_meanings: Mapping[str, str] = field(default_factory=dict)
    level_symbols: Mapping[str, str] = field(default_factory=dict)
    modes: Mapping[str, str] = field(default_factory=dict)  # each `mode`, and a sentence about it
    # The modes that a duel can be played in, and how each is won. One may be for duels only.
    duel_modes: Mapping[str, str] = field(default_factory=dict)
    mode_levels: Mapping[str, str] = field(default_factory=dict)  # a mode's own default level
    # From a state and the events that led to it: what to add up, and what to keep the most of.
    counts: Mapping[str, Callable[[Any, int], int]] = field(default_factory=dict)
    peaks: Mapping[str, Callable[[Any, int], int]] = field(default_factory=dict)
    # More generators, for the lessons of training whose level is `random:NAME`.
    lesson_levels: Mapping[str, Callable[[int], str]] = field(default_factory=dict)
    options: Mapping[str, CourseOption] = field(default_factory=dict)
    difficulty: type[Difficulty] = Difficulty
    has_duel: bool = False  # a rival joins as the player's equal, so an agent fits either seat
    endless: Mapping[str, Any] = field(default_factory=dict)  # settings for the window's games
    versus: Mapping[str, Any] = field(default_factory=dict)  # and for one that a side is to win

    def versus_seat(self, seat: Seat = PLAYER) -> Seat:
        """Tell whose agents can take a seat once a rival has joined, before there is a course."""
        return RIVAL if self.has_duel else seat


def find_game(name: str) -> GameSpec:
    spec: GameSpec = game_part(name, "spec")
    return spec


def versus_settings(config: Config, game: str) -> dict[str, Any]:
    """Give the settings of a game that a side is to win. Flags and a duel's modes are kept."""
    spec, own = find_game(game), config.tree[game]
    flags = {key: own[key] for key in spec.versus if config.is_from_flag(f"{game}.{key}")}
    mode = str(own.get("mode"))
    return dict(spec.versus) | flags | ({"mode": mode} if mode in spec.duel_modes else {})


def _with_mode_level(config: Config, game: str) -> Config:
    """Put the game on its mode's own level, if it has one and the user has named no other."""
    mode = str(config.tree[game].get("mode"))
    level = find_game(game).mode_levels.get(mode)
    if level is None or f"{game}.level" in config.sources:
        return config
    return config.updated({f"{game}.level": level}, f"the mode {mode}")


def course_from(config: Config, game: str) -> Course:
    settings = find_game(game).settings
    return _with_mode_level(config, game).read(game, settings).course()


def generated_course(like: Course, seed: int) -> Course:
    """Make a course like this one, on the level `random:SEED`."""
    course = like.settings().course_on(f"random:{seed}", find_game(like.game).generate_level(seed))
    return course.with_rival() if like.is_duel else course


def checked_mode(mode: Any, modes: Mapping[str, str]) -> str:
    """Check a mode's name, which may be typed in any case and with a space for the dash."""
    name = "-".join(re.split(r"[\s_-]+", str(mode).strip().casefold()))
    if name not in modes:
        raise NeurocadeError(f"This game has no mode named '{mode}'. Try: {', '.join(modes)}.")
    return name


def _refusal(spec: GameSpec, name: str, spell: Callable[[str], str]) -> NeurocadeError:
    owners = [each for each in map(find_game, GAMES) if name in each.options]
    hint = "Leave it out."
    if any(owner.options[name].key == "level" for owner in owners):
        hint = f"Choose a {spec.level_noun} with {spell('level')}."
    return NeurocadeError(f"{spell(name)} is for {' and '.join(o.title for o in owners)}. {hint}")


def with_options(config: Config, game: str, spelling: str = "--{}", **given: Any) -> Config:
    """Lay `level` and the games' options over the settings, leaving out those that are None.

    `spelling` turns an option's name into what the user wrote, for messages.
    """
    spec, spell = find_game(game), spelling.format
    offered = {"level": CourseOption("level"), **spec.options}
    given = {name: value for name, value in given.items() if value is not None}
    for name, value in given.items():
        if name not in offered:
            raise _refusal(spec, name, spell)
        key, read = offered[name]
        if key != name and key in given:
            hint = f"Give {spell(key)} or {spell(name)}, not both."
            raise NeurocadeError(f"A {key} has its own {name}. {hint}")
        config = config.updated({f"{game}.{key}": read(value)}, spell(name).strip("`"))
    return _with_mode_level(config, game)
