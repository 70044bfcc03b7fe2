"""Coins, the smallest example of a game: walk about an open field, and pick up coins.

This file stands for a game's folder under game/. It holds the state, the level, the rules, the
view, the course and the GameSpec. At an edge, version 1 of the rules stops the player, and
version 2 wraps round.
"""

from dataclasses import dataclass

from pydantic import Field

from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import DIRECTIONS, DX, DY, NONE
from neurocade.game.core.records import Record, copy_of
from neurocade.game.core.rng import Rng, checked_seed, random_below, seed_rng
from neurocade.game.levels import cut_rows, read_level
from neurocade.game.spec import Course, CourseSettings, GameSpec

NAME, RULES_VERSION = "coins", 2
STALL_MOVES = 200


class CoinsState(Record):
    tick: int
    moves: int
    hunger: int  # moves since the last coin
    end: int
    place: int  # y * width + x
    heading: int
    coin: int
    score: int
    goal: int  # the score that wins
    rng: Rng


class Layout(Record):
    """The level, as kernels read it."""

    width: int
    height: int
    start: int


class Level:
    def __init__(self, text, name, source):
        drawn = cut_rows(text, source, ".P")
        drawn.check_symbols(".P", ". for floor and P for the start", "coins")
        drawn.check_size(2, 20)
        self.name, self.rows, (x, y) = name, drawn.rows, drawn.only_start()
        self.layout = layout = Layout.blank()
        layout.width = self.width = max(map(len, self.rows))
        layout.height = self.height = len(self.rows)
        layout.start = y * self.width + x

    def cell(self, place):
        return int(place % self.width), int(place // self.width)


def generate_level(seed):
    width = 3 + seed % 4
    return "\n".join(["P" + "." * (width - 1), *["." * width] * 3])


@kernel
def _drop_coin(state, layout):
    """Anywhere but under the player."""
    cells = layout.width * layout.height
    state.coin, state.hunger = (state.place + 1 + random_below(state.rng, cells - 1)) % cells, 0


@kernel
def start_game(state, layout, seed):
    """`state` is blank, but for its goal."""
    seed_rng(state.rng, seed)
    state.place = layout.start
    _drop_coin(state, layout)


@kernel
def place_ahead(state, layout, way):
    x, y = state.place % layout.width + DX[way], state.place // layout.width + DY[way]
    return y % layout.height * layout.width + x % layout.width


@kernel
def move(state, layout, choice):
    if state.end != events.PLAYING:
        return 0
    state.tick, state.moves, state.hunger = state.tick + 1, state.moves + 1, state.hunger + 1
    state.heading = state.heading if choice == NONE else choice
    state.place = place_ahead(state, layout, state.heading)
    if state.place != state.coin:
        return 0
    state.score += 1
    state.end = events.WON if state.score == state.goal else events.PLAYING
    _drop_coin(state, layout)
    return events.ATE_FOOD


@kernel
def tick(state, layout, wanted):
    return move(state, layout, wanted[0])


class CoinsView:
    """What a controller sees: a copy of the state, with the random generator wiped."""

    game, legal, safe = NAME, DIRECTIONS, DIRECTIONS

    def __init__(self, state, level, actor):
        self.state, self.level, self.actor = copy_of(state), level, actor
        self.state.rng.word = 0
        self.position, self.heading = level.cell(state.place), DIRECTIONS[state.heading]


@dataclass(frozen=True)
class CoinsCourse(Course):
    """The methods of `Course`, in game/spec.py."""

    level: Level
    goal: int

    game, actors = NAME, 1

    def new_state(self, seed):
        state = CoinsState.blank()
        state.goal = self.goal
        start_game(state, self.level.layout, checked_seed(seed))
        return state

    def tick(self, state, wanted):
        return tick(state, self.level.layout, wanted)

    def view(self, state, actor=0):
        return CoinsView(state, self.level, actor)

    def rival_questions(self, state):
        return []

    def ticks_per_second(self, state):
        return 8

    def score(self, state):
        return int(state.score)

    def progress(self, state):
        return self.score(state) / self.goal

    def is_stalled(self, state):
        return bool(state.hunger >= STALL_MOVES)

    def settings(self):
        return CoinsSettings(level=self.level.name, goal=self.goal)

    def level_rows(self):
        return self.level.rows

    def describe(self):
        return f"{self.goal} coins to win"


class CoinsSettings(CourseSettings):
    """The `coins` section of config.yaml."""

    goal: int = Field(ge=1)

    def course(self):
        path, text = read_level(NAME, self.level, generate_level)
        return CoinsCourse(Level(text, path.stem, str(path)), self.goal)

    def recorded_course(self, level_text, source):
        return CoinsCourse(Level(level_text, self.level, source), self.goal)


def level_facts(text, source):
    level = Level(text, source, source)
    return {"width": level.width, "height": level.height, "floor": level.width * level.height}


SPEC = GameSpec(
    name=NAME,
    title="Coins",
    rules_version=RULES_VERSION,
    actors=1,
    state=CoinsState,
    tick=tick,
    move=move,
    settings=CoinsSettings,
    generate_level=generate_level,
    level_facts=level_facts,
)
