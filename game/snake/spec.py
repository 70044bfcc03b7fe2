"""Snake's GameSpec, and its course: a board and the settings that a game starts from."""

from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any, ClassVar, Literal

from neurocade.game.core import events
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.core.rng import checked_seed
from neurocade.game.snake import duel, rules
from neurocade.game.snake.duel import duel_starts
from neurocade.game.snake.generator import generate_field
from neurocade.game.snake.level import MEANINGS, SYMBOLS, Field, load_field, parse_field, parse_size
from neurocade.game.snake.state import ACTORS, SnakeState
from neurocade.game.snake.view import SnakeStateView
from neurocade.game.spec import (
    ATTACK_SECONDS,
    CLASSIC,
    TIME_ATTACK,
    Course,
    CourseOption,
    CourseSettings,
    GameSpec,
    checked_mode,
)

SPEEDS = {"slow": 6.0, "normal": 9.0, "fast": 14.0, "rising": 6.0}  # moves a second, at the start
RISE, TOP_SPEED = 0.2, rules.TOP_PACE / 10  # moves a second: gained with each food, and at most
ORCHARD, BATTLE = "orchard", "battle"
MODES = {
    CLASSIC: "One apple at a time, until the board is full.",
    TIME_ATTACK: "Three minutes for the most apples. A higher speed gives more moves.",
    ORCHARD: "Five apples at once.",
}
DUEL_MODES = {
    CLASSIC: "The first to crash loses. Head on, or when time runs out, the longer snake wins.",
    BATTLE: "Battlesnake's rules: eat or starve, and outlive the other. Head on, the longer wins.",
}
ALL_MODES = MODES | DUEL_MODES


@dataclass(frozen=True)
class SnakeCourse(Course):
    """A board and the settings that a game of Snake starts from."""

    level: Field
    speed: str = "normal"  # only clocks feel it: the window's, and that of a timed game
    is_duel: bool = False
    mode: str = CLASSIC

    game: ClassVar[str] = "snake"
    actors: ClassVar[int] = ACTORS

    def __post_init__(self) -> None:
        if self.is_duel and self.mode not in DUEL_MODES:
            raise NeurocadeError(f"A duel cannot be played in the mode {self.mode}. Leave it out.")

    def blank_state(self) -> SnakeState:
        """Make a state that has the settings, and no snake yet."""
        if not self.is_duel and self.mode not in MODES:
            hint = "Name one, such as duel-dqn, or train with --seat rival."
            raise NeurocadeError(f"The mode {self.mode} needs a rival. {hint}")
        state = SnakeState.blank()
        state.is_battle = self.mode == BATTLE
        state.is_orchard = self.mode == ORCHARD
        if self.mode == TIME_ATTACK:
            state.pace = round(10 * SPEEDS[self.speed])
            state.pace_rise = round(10 * RISE) if self.speed == "rising" else 0
            state.time_left = ATTACK_SECONDS * rules.SECOND
        return state

    def new_state(self, seed: int) -> SnakeState:
        state, layout = self.blank_state(), self.level.layout
        if self.is_duel:
            duel.start_duel(state, layout, checked_seed(seed), duel_starts(self.level))
        else:
            rules.start_game(state, layout, checked_seed(seed), layout.start.copy())
        return state

    def tick(self, state: SnakeState, wanted: Array) -> int:
        return duel.tick(state, self.level.layout, wanted)

    def view(self, state: SnakeState, actor: int = 0) -> SnakeStateView:
        return SnakeStateView(state, self.level, actor)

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

    def settings(self) -> "SnakeSettings":
        values: Any = {"wrap": bool(self.level.layout.wraps), "speed": self.speed}
        return SnakeSettings.model_construct(level=self.level.name, **values | {"mode": self.mode})

    def level_rows(self) -> list[str]:
        rows, (x, y) = list(self.level.rows), self.level.cell(self.level.layout.start[-1])
        rows[y] = f"{rows[y][:x]}P{rows[y][x + 1 :]}"
        return rows

    def describe(self) -> str:
        edges = "wrapping" if self.level.layout.wraps else "walled"
        speed = f"{self.speed} speed, " if self.mode == TIME_ATTACK else ""
        return edges if self.mode == CLASSIC else f"{self.mode}, {speed}{edges}"


class SnakeSettings(CourseSettings):
    """The `snake` section of config.yaml."""

    wrap: bool
    speed: Literal["slow", "normal", "fast", "rising"]
    mode: Literal["classic", "time-attack", "orchard", "battle"] = "classic"

    def course(self) -> SnakeCourse:
        return SnakeCourse(load_field(self.level, self.wrap), self.speed, mode=self.mode)

    def recorded_course(self, level_text: str, source: str) -> SnakeCourse:
        field = parse_field(level_text, self.level, source, self.wrap)
        return SnakeCourse(field, self.speed, mode=self.mode)


def _size_as_level(size: Any) -> str:
    """Name the level of a size: `20x10`, a pair of sides, or the one side of a square."""
    sides = (size, size) if isinstance(size, Integral) else size
    text = "x".join(map(str, sides)) if isinstance(sides, tuple | list) else str(sides)
    return "{}x{}".format(*parse_size(text))


def _field_facts(text: str, source: str) -> dict[str, int]:
    field = parse_field(text, source, source)
    return {"width": field.width, "height": field.height, "floor": int(field.layout.floor)}


SPEC = GameSpec(
    name=SnakeCourse.game,
    title="Snake",
    rules_version=rules.RULES_VERSION,
    actors=ACTORS,
    state=SnakeState,
    tick=duel.tick,
    move=rules.move,
    settings=SnakeSettings,
    generate_level=generate_field,
    level_facts=_field_facts,
    level_meanings=MEANINGS,
    level_symbols=SYMBOLS,
    modes=MODES,
    duel_modes=DUEL_MODES,
    mode_levels={BATTLE: "11x11"},
    counts={"apples": lambda state, happened: bool(happened & events.ATE_FOOD)},
    options={
        "size": CourseOption("level", _size_as_level),
        "mode": CourseOption("mode", partial(checked_mode, modes=ALL_MODES)),
    },
    versus={"mode": CLASSIC},
    has_duel=True,
)
