"""`random` in the compiled loop. It makes the very moves that a RandomController makes."""

import random
from functools import cache
from typing import Any

import numpy as np

from neurocade.ai.compiled_play import Outcome, outcome_of, reach_next_level
from neurocade.ai.spec import RoleSpec
from neurocade.ai.stopping import check_stop
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.records import Array
from neurocade.game.spec import Course, find_game

WORDS = 1024  # drawn at a time


@kernel
def _drawn_move(legal: int, word: int) -> int:
    """As `random.choice`: the word's top bits index the legal moves. -1 if it draws again."""
    count = (legal & 1) + (legal >> 1 & 1) + (legal >> 2 & 1) + (legal >> 3 & 1)
    index = word >> (31 - (count > 1) - (count > 3))
    for way in range(4):
        if legal >> way & 1:
            if index == 0:
                return way
            index -= 1
    return -1


@cache
def _random_loop(legal_moves: Kernel, move: Kernel, is_over: Kernel) -> Kernel:
    @kernel
    def play_moves(state: Any, layout: Any, words: Array, moves: int) -> tuple[int, int]:
        """Returns the words used, and the moves played."""
        used = played = 0
        while used < len(words) and played < moves and not is_over(state, layout):
            way = _drawn_move(legal_moves(state, layout), int(np.int64(words[used])))
            used += 1
            if way >= 0:
                move(state, layout, way)
                played += 1
        return used, played

    return play_moves


def play_randomly(course: Course, role: RoleSpec, state: Any, seed: int, moves: int) -> Outcome:
    """Play on from a state, changing it. `seed` is the controller's."""
    loop = _random_loop(role.legal_moves, find_game(course.game).move, role.is_over)
    generator, words = random.Random(seed), np.zeros(0, "<u4")
    while moves > 0:
        check_stop()
        if not len(words):
            words = np.frombuffer(generator.randbytes(4 * WORDS), "<u4")
        used, played = loop(state, course.level_at(state).layout, words, moves)
        words, moves = words[used:], moves - played
        if not reach_next_level(course, state) and not used:
            break
    return outcome_of(course, state, 0.0)
