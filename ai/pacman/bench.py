"""For the benchmark: a large maze, a long game, and Atari's Pac-Man as a baseline."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from neurocade.ai.bench.spec import BenchSpec, LevelSizes
from neurocade.ai.bench.timing import Figure, rate
from neurocade.ai.extras import needs
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.game.agents import RandomController
from neurocade.game.match import Match
from neurocade.game.pacman.level import Maze, load_maze, parse_maze
from neurocade.game.pacman.maze_text import WALL
from neurocade.game.pacman.spec import TOUR, PacManCourse
from neurocade.game.recording.file import Recording, record

FRAMES_A_STEP = 4  # of the Arcade Learning Environment (ALE)
STEPS = 100  # between two looks at the clock
WIDE = 94  # tiles; three classic mazes high, that is 10.07 times the area
_FLOOR = str.maketrans("PGF", "   ")


def atari_rate(seconds: float) -> float:
    """Random agent steps a second, at ALE's quickest: no Gymnasium, and no screen is fetched."""
    ale_py, roms = import_module("ale_py"), import_module("ale_py.roms")
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    console, chance = ale_py.ALEInterface(), random.Random(0)
    console.setInt("frame_skip", FRAMES_A_STEP)
    console.loadROM(str(roms.get_rom_path("pacman")))
    actions = console.getMinimalActionSet()

    def play() -> int:
        for _ in range(STEPS):
            console.act(chance.choice(actions))
            if console.game_over():
                console.reset_game()
        return STEPS

    return rate(play, seconds)


def _beside_atari(rates: dict[str, float], seconds: float) -> Iterator[Figure]:
    try:
        atari = atari_rate(seconds)
    except ImportError:
        yield Figure("pacman", "ALE", None, needs("bench"))
        return
    yield Figure("pacman", "ALE", atari, "agent steps/s")
    for name, own in rates.items():
        yield Figure("pacman", f"{name} over ALE", own / atari, "times")


def large_maze() -> str:
    """Copies of the classic, side by side. Tunnels and gaps in the border join them."""
    classic = load_maze("classic").rows
    rows = [row.translate(_FLOOR) * 4 for row in classic * 3]
    rows[: len(classic)] = [own + row[len(own) :] for own, row in zip(classic, rows, strict=False)]
    for y in (seam * len(classic) + side for seam in (1, 2) for side in (-1, 0)):
        rows[y] = rows[y].replace(classic[0], f"{WALL} {classic[0][2:]}")
    return "\n".join(row[: WIDE - 1].replace(" ", "-") + WALL for row in rows)


def long_recording(ticks: int) -> Recording:
    """The ghosts stand still, and with 99 lives, random play takes hours to lose."""
    course = PacManCourse(load_maze("classic"), "still", lives=99)
    match = Match(course, FIRST_VALIDATION_SEED, RandomController())
    for _ in range(ticks):
        match.tick()
    return record(match)


def _maze_readers() -> list[Callable[[], Maze]]:
    texts = "\n".join(load_maze("classic").rows), large_maze()
    return [partial(parse_maze.__wrapped__, text) for text in texts]


SPEC = BenchSpec(
    rival="ghosts-neat",
    batches=[{"mode": TOUR}],
    sizes=LevelSizes(_maze_readers, PacManCourse),
    long_recording=long_recording,
    baseline=_beside_atari,
)
