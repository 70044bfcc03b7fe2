"""Moves a second on one core. Rules, senses and the first network are timed on the same games."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.bench.atari import atari_rate
from neurocade.ai.bench.figure import Figure, rate
from neurocade.ai.bench.fresh_process import in_fresh_process
from neurocade.ai.bench.shipped import shipped_networks
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.extras import needs
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import Senses
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.config import Config
from neurocade.game.core.records import Array
from neurocade.game.spec import Course, course_from, find_game

LEAST_MOVES = 3000  # whole games are added until there are this many
RATE = "moves/s"

Tapes = dict[int, Array]  # by seed, a game's choices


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


def record_games(course: Course, player: NetworkPlayer) -> Tapes:
    tapes: Tapes = {}
    while sum(map(len, tapes.values())) < LEAST_MOVES:
        seed, choices = FIRST_VALIDATION_SEED + len(tapes), []
        state = course.new_state(seed)
        while state.end == events.PLAYING and not course.is_stalled(state):
            choices.append(int(player.act(course.view(state))))
            find_game(course.game).move(state, course.level.layout, choices[-1])
        tapes[seed] = np.array(choices)
    return tapes


def replay_games(course: Course, tapes: Tapes, senses: Senses | None = None) -> int:
    """Returns the moves made."""
    level, moves, move = course.level, 0, find_game(course.game).move
    for seed, choices in tapes.items():
        state = course.new_state(seed)
        if senses:
            replay = _sensing_replayer(move, senses.kernel)
            replay(state, level.layout, choices, senses.scratch(level), senses.blank())
        else:
            _replayer(move)(state, level.layout, choices)
        moves += int(state.moves)
    return moves


def _bare_rate(config: Config, game: str, tapes: Tapes, seconds: float) -> float:
    return rate(partial(replay_games, course_from(config, game), tapes), seconds)


def _play_games(course: Course, tapes: Tapes, player: NetworkPlayer) -> int:
    return sum(play_episode(course, seed, player).steps for seed in tapes)


def measure_moves(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    course, networks = course_from(config, game), shipped_networks(game)
    first = next(iter(networks.values()))
    tapes = record_games(course, first)
    bare = _bare_rate(config, game, tapes, seconds)
    yield Figure(game, "bare rules", bare, RATE)
    plain = in_fresh_process(_bare_rate, config, game, tapes, seconds, NUMBA_DISABLE_JIT="1")
    yield Figure(game, "bare rules, uncompiled", plain, RATE)
    yield Figure(game, "compiled over uncompiled", bare / plain, "times")
    sensing = rate(partial(replay_games, course, tapes, first.senses), seconds)
    yield Figure(game, "rules and senses", sensing, RATE)
    rates = {}
    for name, player in networks.items():
        rates[name] = rate(partial(_play_games, course, tapes, player), seconds)
        yield Figure(game, f"rules, senses and {name}", rates[name], RATE)
    if game == "pacman":
        yield from _beside_atari(rates, seconds)


def _beside_atari(rates: dict[str, float], seconds: float) -> Iterator[Figure]:
    try:
        atari = atari_rate(seconds)
    except ImportError:
        yield Figure("pacman", "ALE", None, needs("bench"))
        return
    yield Figure("pacman", "ALE", atari, "agent steps/s")
    for name, own in rates.items():
        yield Figure("pacman", f"{name} over ALE", own / atari, "times")
