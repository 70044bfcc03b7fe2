"""How cost grows with the job: each figure is a job ten times as large, over the usual one."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from neurocade.ai.bench.spec import LevelSizes, bench_spec, shipped_networks
from neurocade.ai.bench.timing import Figure, rate
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import find_role
from neurocade.game.agents import Agent
from neurocade.game.core.config import Config
from neurocade.game.recording.file import decode, encode
from neurocade.game.spec import Course

USUAL_TICKS = 18_000  # five minutes
MOVES = 1000  # of each game


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _time_and_memory(
    game: str, name: str, jobs: Sequence[Callable[[], object]], seconds: float
) -> Iterator[Figure]:
    gc.freeze()  # or repeating a large job would time sweeps through the compiler's objects
    usual, large = (rate(partial(lambda job: bool(job()), job), seconds) for job in jobs)
    gc.unfreeze()
    yield Figure(game, f"{name}, time", usual / large, "times")
    usual, large = map(peak_bytes, jobs)
    yield Figure(game, f"{name}, memory", large / usual, "times")


def _move_rate(course: Course, player: Agent, seconds: float) -> float:
    """Measure moves a second in new games, so that a large maze's distances are not at hand."""
    seeds = count(FIRST_VALIDATION_SEED)
    return rate(lambda: play_episode(course, next(seeds), player, moves=MOVES).steps, seconds)


def _open(data: bytes) -> object:
    return decode(data, "the recording").timeline()


def _area_growth(game: str, sizes: LevelSizes, seconds: float) -> Iterator[Figure]:
    reads = sizes.readers()
    yield from _time_and_memory(game, "10 × area: reading", reads, seconds)
    courses = [sizes.course(read()) for read in reads]
    players: dict[str, Agent] = {**shipped_networks(game)}
    if planner := find_role(game).built_in.get("planner"):
        players["planner"] = planner.make()
    for name, player in players.items():
        usual, large = (_move_rate(course, player, seconds) for course in courses)
        yield Figure(game, f"10 × area: a move of {name}", usual / large, "times")


def measure_growth(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    """Measure how costs grow, on the benchmark's own levels whatever the settings."""
    spec = bench_spec(game)
    if spec.sizes:
        yield from _area_growth(game, spec.sizes, seconds)
    if spec.long_recording:
        recordings = [spec.long_recording(USUAL_TICKS * times) for times in (1, 10)]
        saves = [partial(encode, each) for each in recordings]
        yield from _time_and_memory(game, "10 × length: saving a recording", saves, seconds)
        opens = [partial(_open, save()) for save in saves]
        yield from _time_and_memory(game, "10 × length: opening a recording", opens, seconds)
