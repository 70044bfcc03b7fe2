"""Moves a second on one core, and the time that the window takes over a frame."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.bench.spec import bench_spec, shipped_networks
from neurocade.ai.bench.timing import Figure, in_fresh_process, rate
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import Senses
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.config import Config
from neurocade.game.core.records import Array
from neurocade.game.spec import Course, course_from, find_game

LEAST_MOVES = 3000  # whole games are added until there are this many
RATE = "moves/s"
FRAMES_A_SECOND = 300  # of --seconds: the default gives the 99th percentile several frames above it

Choices = dict[int, Array]  # by seed, a game's choices


@cache
def _replayer(move: Kernel) -> Kernel:
    @kernel
    def replay(state: Any, layout: Any, choices: Array) -> None:
        for choice in choices:
            move(state, layout, choice)

    return replay


@cache
def _sensing_replayer(move: Kernel, sense: Kernel) -> Kernel:
    @kernel
    def replay(state: Any, layout: Any, choices: Array, scratch: Any, senses: Array) -> None:
        for choice in choices:
            sense(state, layout, scratch, senses)
            move(state, layout, choice)

    return replay


def record_games(course: Course, player: NetworkPlayer) -> Choices:
    games: Choices = {}
    while sum(map(len, games.values())) < LEAST_MOVES:
        seed, choices = FIRST_VALIDATION_SEED + len(games), []
        state = course.new_state(seed)
        while state.end == events.PLAYING and not course.is_stalled(state):
            choices.append(int(player.act(course.view(state))))
            find_game(course.game).move(state, course.level.layout, choices[-1])
        games[seed] = np.array(choices)
    return games


def replay_games(course: Course, games: Choices, senses: Senses | None = None) -> int:
    """Returns the moves made."""
    level, moves, move = course.level, 0, find_game(course.game).move
    for seed, choices in games.items():
        state = course.new_state(seed)
        if senses:
            replay = _sensing_replayer(move, senses.kernel)
            replay(state, level.layout, choices, senses.scratch(level), senses.blank())
        else:
            _replayer(move)(state, level.layout, choices)
        moves += int(state.moves)
    return moves


def _bare_rate(config: Config, game: str, games: Choices, seconds: float) -> float:
    return rate(partial(replay_games, course_from(config, game), games), seconds)


def _play_games(course: Course, games: Choices, player: NetworkPlayer) -> int:
    return sum(play_episode(course, seed, player).steps for seed in games)


def measure_moves(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    """The rules, the senses and the first network are timed on the same games."""
    course, networks = course_from(config, game), shipped_networks(game)
    first = next(iter(networks.values()))
    games = record_games(course, first)
    bare = _bare_rate(config, game, games, seconds)
    yield Figure(game, "bare rules", bare, RATE)
    plain = in_fresh_process(_bare_rate, config, game, games, seconds, NUMBA_DISABLE_JIT="1")
    yield Figure(game, "bare rules, uncompiled", plain, RATE)
    yield Figure(game, "compiled over uncompiled", bare / plain, "times")
    sensing = rate(partial(replay_games, course, games, first.senses), seconds)
    yield Figure(game, "rules and senses", sensing, RATE)
    rates = {}
    for name, player in networks.items():
        rates[name] = rate(partial(_play_games, course, games, player), seconds)
        yield Figure(game, f"rules, senses and {name}", rates[name], RATE)
    yield from bench_spec(game).baseline(rates, seconds)
    yield from bench_spec(game).search(config, seconds)


def _frame_seconds(config: Config, game: str, frames: int) -> dict[str, list[float]]:
    from neurocade.ai.screens.brain.view import opened_view
    from neurocade.game.ui.frame_timing import frame_seconds

    networks, registry = list(shipped_networks(game).values()), AgentRegistry(config)
    return {
        "1080p frame": frame_seconds(config, registry, game, networks[-1], frames),
        "with the brain view": frame_seconds(
            config, registry, game, networks[0], frames, [opened_view]
        ),
    }


def measure_frames(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    """Time the frames at 1080p, with a network driving."""
    frames = max(1, round(seconds * FRAMES_A_SECOND))
    runs = in_fresh_process(_frame_seconds, config, game, frames)
    for kind, times in runs.items():
        for name, rank in (("median", 50), ("99th percentile", 99)):
            yield Figure(game, f"{kind}, {name}", 1000 * float(np.percentile(times, rank)), "ms")
