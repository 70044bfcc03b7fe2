"""Pac-Man's GameSpec, and its course: a maze and the settings that a game starts from."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import ClassVar, Literal

from pydantic import Field

from neurocade.game.core import events
from neurocade.game.core.records import Array
from neurocade.game.core.rng import checked_seed
from neurocade.game.pacman import maze_text, motion, rules
from neurocade.game.pacman.generator import generate_maze
from neurocade.game.pacman.irregular import generate_irregular_maze
from neurocade.game.pacman.level import Maze, load_maze, parse_maze
from neurocade.game.pacman.state import ACTORS, GHOST_STYLES, SECOND, PacManState
from neurocade.game.pacman.targets import choosing_ghosts
from neurocade.game.pacman.view import PacManStateView
from neurocade.game.spec import (
    ATTACK_SECONDS,
    CLASSIC,
    TIME_ATTACK,
    Course,
    CourseOption,
    CourseSettings,
    Difficulty,
    GameSpec,
    checked_mode,
)

GhostStyle = Literal["still", "easy", "normal", "arcade", "hunter"]

TOUR = "tour"
MODES = {
    CLASSIC: "Clear board after board, for as long as your lives last.",
    TIME_ATTACK: "Three minutes for the most points. The maze refills, and the pace rises.",
    TOUR: "Every board is another maze.",
}
TOUR_SEED = 1_900_000  # recordings rely on it. Trials and training generate from other seeds
TRAINING_MAZES = 25
TICK_RATES = {"normal": SECOND, "slow": 42}  # a second, in the window; the ticks are the same


@lru_cache(maxsize=TRAINING_MAZES)
def _tour_maze(boards_cleared: int) -> Maze:
    seed = TOUR_SEED + boards_cleared
    return parse_maze(generate_maze(seed), f"random:{seed}")


@dataclass(frozen=True)
class PacManCourse(Course):
    """A maze and the settings that a game of Pac-Man starts from."""

    level: Maze
    ghosts: str = "normal"
    board: int = 1
    lives: int = 3
    boards_to_win: int = 25  # 0 plays on for ever, as the window does
    mode: str = CLASSIC
    speed: str = "normal"

    game: ClassVar[str] = "pacman"
    actors: ClassVar[int] = ACTORS

    @property
    def changes_level(self) -> bool:
        return self.mode == TOUR

    def blank_state(self) -> PacManState:
        """Make a state that has the settings, and no board yet."""
        state = PacManState.blank()
        state.style, state.lives = GHOST_STYLES.index(self.ghosts), self.lives
        state.boards_to_win = self.boards_to_win
        state.is_tour, state.is_timed = self.mode == TOUR, self.mode == TIME_ATTACK
        state.time_left = ATTACK_SECONDS * SECOND * state.is_timed
        return state

    def new_state(self, seed: int) -> PacManState:
        state = self.blank_state()
        rules.start_game(state, self.level.layout, checked_seed(seed), self.board)
        return state

    def level_at(self, state: PacManState) -> Maze:
        if self.mode != TOUR:
            return self.level
        stops = int(state.boards_cleared) - int(state.end == events.WON)  # a won game stays put
        return _tour_maze(stops) if stops else self.level

    def enter_next_level(self, state: PacManState) -> int:
        goes_on = self.mode == TOUR and state.boards_cleared != state.boards_to_win
        if not (goes_on and state.end == events.WON):
            return 0
        rules.enter_maze(state, _tour_maze(int(state.boards_cleared)).layout)
        return events.READY

    def for_training(self, seed: int) -> "PacManCourse":
        stops = seed % TRAINING_MAZES if self.mode == TOUR else 0
        return replace(self, level=_tour_maze(stops)) if stops else self

    def tick(self, state: PacManState, wanted: Array) -> int:
        happened = rules.tick(state, self.level_at(state).layout, wanted)
        return happened | self.enter_next_level(state)

    def is_asking(self, state: PacManState) -> bool:
        return bool(state.asking)

    def steer(self, state: PacManState, choice: int) -> int:
        return motion.steer(state, self.level_at(state).layout, choice)

    def view(self, state: PacManState, actor: int = 0) -> PacManStateView:
        return PacManStateView(state, self.level_at(state), actor)

    def rival_questions(self, state: PacManState) -> list[tuple[int, int]]:
        choosing = choosing_ghosts(state, self.level_at(state).layout)
        return [(1 + index, 0) for index in range(choosing.bit_length()) if choosing >> index & 1]

    def ticks_per_second(self, state: PacManState) -> float:
        return TICK_RATES[self.speed]

    def score(self, state: PacManState) -> int:
        return int(state.score)

    def progress(self, state: PacManState) -> float:
        return rules.progress(state, self.level_at(state).layout)

    def is_stalled(self, state: PacManState) -> bool:
        return rules.is_stalled(state, self.level_at(state).layout)

    def settings(self) -> "PacManSettings":
        names = PacManSettings.model_fields.keys() - {"level"}
        values = {name: getattr(self, name) for name in names}
        return PacManSettings.model_construct(level=self.level.name, **values)

    def level_rows(self) -> list[str]:
        return list(self.level.rows)

    def describe(self) -> str:
        mode = "" if self.mode == CLASSIC else f"{self.mode}, "
        speed = "" if self.speed == "normal" else f"{self.speed} speed, "
        return f"{mode}{speed}{self.ghosts} ghosts, from board {self.board}, {self.lives} lives"


class PacManSettings(CourseSettings):
    """The `pacman` section of config.yaml."""

    ghosts: GhostStyle
    board: int = Field(ge=1, le=255)
    lives: int = Field(ge=1, le=99)
    boards_to_win: int = Field(ge=0, le=10_000)
    mode: Literal["classic", "time-attack", "tour"] = "classic"
    speed: Literal["normal", "slow"] = "normal"

    def course(self) -> PacManCourse:
        return self._on(load_maze(self.level))

    def recorded_course(self, level_text: str, source: str) -> PacManCourse:
        return self._on(parse_maze(level_text, self.level, source))

    def _on(self, maze: Maze) -> PacManCourse:
        return PacManCourse(maze, **self.model_dump(exclude={"level"}))


class PacManDifficulty(Difficulty):
    """A difficulty also sets the ghosts' style, the board and the lives."""

    ghosts: GhostStyle = "normal"
    board: int = Field(1, ge=1, le=255)
    lives: int = Field(3, ge=1, le=99)


def _ghosts_eaten(state: PacManState, happened: int) -> int:
    return int(state.gulped).bit_count() if happened & events.ATE_GHOST else 0


SPEC = GameSpec(
    name=PacManCourse.game,
    title="Pac-Man",
    rules_version=rules.RULES_VERSION,
    actors=ACTORS,
    state=PacManState,
    tick=rules.tick,
    move=rules.move,
    is_asking=rules.is_asking,
    settings=PacManSettings,
    generate_level=generate_maze,
    level_facts=maze_text.maze_facts,
    level_noun="maze",
    level_remarks=maze_text.maze_remarks,
    level_meanings=maze_text.MEANINGS,
    level_symbols=maze_text.SYMBOLS,
    lesson_levels={"irregular": generate_irregular_maze},
    modes=MODES,
    counts={
        "dots": lambda state, happened: bool(happened & (events.ATE_DOT | events.ATE_ENERGIZER)),
        "ghosts": _ghosts_eaten,
        "fruit": lambda state, happened: bool(happened & events.ATE_FRUIT),
    },
    peaks={"chain": lambda state, happened: state.chain},
    options={
        "ghosts": CourseOption("ghosts"),
        "mode": CourseOption("mode", partial(checked_mode, modes=MODES)),
    },
    difficulty=PacManDifficulty,
    endless={"boards_to_win": 0},
    versus={"boards_to_win": 1, "mode": CLASSIC},
)
