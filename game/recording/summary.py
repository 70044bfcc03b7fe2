"""All that a recording holds besides its actions."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from game import events
from game.config import Settings
from game.controller import PLAYER, RIVAL, Seat
from game.course import Course, PacManSettings, SnakeSettings
from game.dice import MAX_SEED
from game.pacman.course import PacManCourse
from game.pacman.level import parse_maze
from game.pacman.maze_text import MAX_SIDE
from game.recording.timeline import Stint, Timeline, drivers_of
from game.snake.course import SnakeCourse
from game.snake.level import parse_field

MAX_TICKS = 200_000_000  # 925 hours of Pac-Man
MAX_ACTIONS = 10_000_000
MAX_STINTS = 20_000
MAX_NAME = 100
TITLE = "The recorded level"  # so that the first row is never taken for a title

Ticks = Annotated[int, Field(ge=0, le=MAX_TICKS)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Row = Annotated[str, Field(max_length=MAX_SIDE)]


class Outcome(Settings):
    ticks: Ticks
    moves: Ticks
    score: int = Field(ge=0, lt=10**15)
    end: Literal["playing", "won", "died", "stalled", "draw"]

    @classmethod
    def of(cls, course: Course, state: Any) -> Self:
        stalled = state.end == events.PLAYING and course.is_stalled(state)
        end: Any = events.END_NAMES[events.STALLED if stalled else state.end]
        return cls(
            ticks=int(state.tick), moves=int(state.moves), score=course.score(state), end=end
        )

    @property
    def is_over(self) -> bool:
        return self.end not in ("playing", "stalled")


class Summary(Settings):
    game: Literal["pacman", "snake"]
    rules_version: int
    settings: PacManSettings | SnakeSettings  # `level` is only a name
    rows: list[Row] = Field(min_length=1, max_length=MAX_SIDE)
    duel: bool
    seed: int = Field(ge=0, le=MAX_SEED)
    stints: list[tuple[Ticks, Seat, Name]] = Field(max_length=MAX_STINTS)
    coaches: list[Name] = Field(default=[], max_length=MAX_STINTS)
    actions: int = Field(ge=0, le=MAX_ACTIONS)
    outcome: Outcome
    rewound: bool
    saved: bool  # the player left in mid-game, and may continue
    made: AwareDatetime = Field(
        ge=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if isinstance(self.settings, PacManSettings) != (self.game == "pacman"):
            raise ValueError("the settings are another game's")
        if (self.game == "pacman" and self.duel) or (
            self.game == "snake" and self.rivals and not self.duel
        ):
            raise ValueError("the rival does not fit the game")
        if len(self.settings.level) > MAX_NAME:
            raise ValueError("the level's name is too long")
        ticks = [*(stint[0] for stint in self.stints), self.outcome.ticks - 1]
        if ticks != sorted(ticks):
            raise ValueError("the drivers are out of order")
        return self

    @classmethod
    def of(cls, timeline: Timeline, actions: int, last_state: Any, saved: bool) -> Self:
        course: Any = timeline.course
        return cls(
            game=course.game,
            rules_version=course.rules_version,
            settings=_settings_of(course),
            rows=_rows_of(course),
            duel=isinstance(course, SnakeCourse) and course.is_duel,
            seed=timeline.seed,
            stints=[
                (t, seat, _storable(who)) for t, seat, who in timeline.stints if t < last_state.tick
            ],
            coaches=[_storable(name) for name in timeline.coaches],
            actions=actions,
            outcome=Outcome.of(course, last_state),
            rewound=timeline.rewound,
            saved=saved,
            made=datetime.now(UTC),
        )

    @property
    def players(self) -> list[str]:
        return drivers_of([Stint(*stint) for stint in self.stints], PLAYER)

    @property
    def rivals(self) -> list[str]:
        return drivers_of([Stint(*stint) for stint in self.stints], RIVAL)

    def course(self, source: str) -> Course:
        """The level goes through the same reader as a level file."""
        text = "\n".join([TITLE, *self.rows]).replace(" ", "-")  # spaces would be trimmed
        given, source = self.settings, f"{source}: its level"
        if isinstance(given, PacManSettings):
            maze = parse_maze(text, given.level, source)
            return PacManCourse(maze, given.ghosts, given.board, given.lives, given.boards_to_win)
        field = parse_field(text, given.level, source, given.wrap)
        return SnakeCourse(field, given.speed, self.duel)


def _storable(name: str) -> str:
    return name.encode(errors="replace").decode()[-MAX_NAME:]


def _settings_of(course: Any) -> PacManSettings | SnakeSettings:
    level = _storable(course.level.name)
    if course.game == "snake":
        return SnakeSettings(level=level, wrap=bool(course.level.layout.wraps), speed=course.speed)
    names = PacManSettings.model_fields.keys() - {"level"}
    return PacManSettings(level=level, **{name: getattr(course, name) for name in names})


def _rows_of(course: Course) -> list[str]:
    rows = list(course.level.rows)
    if isinstance(course, SnakeCourse):
        x, y = course.level.cell(course.level.layout.start[-1])
        rows[y] = f"{rows[y][:x]}P{rows[y][x + 1 :]}"
    return rows
