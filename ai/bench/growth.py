"""How cost grows with the job: each figure is a job ten times as large, over the usual one."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

from neurocade.ai.agents.registry import BUILT_IN
from neurocade.ai.bench.figure import Figure, rate
from neurocade.ai.bench.shipped import shipped_networks
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.game.controller import Controller, RandomController
from neurocade.game.core.config import Config
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze, parse_maze
from neurocade.game.pacman.maze_text import WALL
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.recording.file import Recording, decode, encode, record
from neurocade.game.snake.level import open_field
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.spec import Course

WIDE = 94  # tiles; three classic mazes high, that is 10.07 times the area
USUAL_TICKS = 18_000  # five minutes
MOVES = 1000  # of each game
_FLOOR = str.maketrans("PGF", "   ")


def large_maze() -> str:
    """Copies of the classic, side by side. Tunnels and gaps in the border join them."""
    classic = load_maze("classic").rows
    rows = [row.translate(_FLOOR) * 4 for row in classic * 3]
    rows[: len(classic)] = [own + row[len(own) :] for own, row in zip(classic, rows, strict=False)]
    for y in (seam * len(classic) + side for seam in (1, 2) for side in (-1, 0)):
        rows[y] = rows[y].replace(classic[0], f"{WALL} {classic[0][2:]}")
    return "\n".join(row[: WIDE - 1].replace(" ", "-") + WALL for row in rows)


def long_recording(ticks: int) -> Recording:
    """The ghosts stand still, and with 99 lives, chance takes hours to lose."""
    course = PacManCourse(load_maze("classic"), "still", lives=99)
    match = Match(course, FIRST_VALIDATION_SEED, RandomController())
    for _ in range(ticks):
        match.tick()
    return record(match)


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _time_and_memory(
    game: str, name: str, jobs: list[Callable[[], object]], seconds: float
) -> Iterator[Figure]:
    gc.freeze()  # or repeating a large job would time sweeps through the compiler's objects
    usual, large = (rate(partial(lambda job: bool(job()), job), seconds) for job in jobs)
    gc.unfreeze()
    yield Figure(game, f"{name}, time", usual / large, "times")
    usual, large = map(peak_bytes, jobs)
    yield Figure(game, f"{name}, memory", large / usual, "times")


def _move_rate(course: Course, player: Controller, seconds: float) -> float:
    """Each game is new, so that a large maze's distances are not all at hand."""
    seeds = count(FIRST_VALIDATION_SEED)
    return rate(lambda: play_episode(course, next(seeds), player, moves=MOVES).steps, seconds)


def _open(data: bytes) -> object:
    return decode(data, "the recording").timeline()


def measure_growth(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    """The levels are its own, whatever the settings."""
    reads: list[Any]  # past the readers' caches
    if game == "pacman":
        texts = "\n".join(load_maze("classic").rows), large_maze()
        reads = [partial(parse_maze.__wrapped__, text) for text in texts]
    else:
        reads = [partial(open_field.__wrapped__, *size) for size in ((20, 20), (64, 63))]
    yield from _time_and_memory(game, "10 × area: reading", reads, seconds)
    courses = [(PacManCourse if game == "pacman" else SnakeCourse)(read()) for read in reads]
    players = shipped_networks(game) | {"planner": BUILT_IN[game]["planner"].make()}
    for name, player in players.items():
        usual, large = (_move_rate(course, player, seconds) for course in courses)
        yield Figure(game, f"10 × area: a move of {name}", usual / large, "times")
    if game == "pacman":
        recordings = [long_recording(USUAL_TICKS * times) for times in (1, 10)]
        saves: list[Any] = [partial(encode, each) for each in recordings]
        yield from _time_and_memory(game, "10 × length: saving a recording", saves, seconds)
        opens: list[Any] = [partial(_open, save()) for save in saves]
        yield from _time_and_memory(game, "10 × length: opening a recording", opens, seconds)
