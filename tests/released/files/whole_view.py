"""A plug-in that reads all of the view, lets it sway its moves, and logs it beside this file."""

import json
import math
import random
import zlib
from pathlib import Path

import numpy as np

from neurocade import Direction, Ghost, PacManView, SnakeView, View

LOG = Path(__file__).with_suffix(".log")


def whole(distance):
    return None if distance == math.inf else int(distance)


def snake_facts(view):
    fatal = [bool(view.is_fatal(move)) for move in view.legal]
    return [view.body, view.rival_body, view.food, view.basic, view.turns, fatal]


def pacman_facts(view):
    assert all(isinstance(ghost, Ghost) for ghost in view.ghosts)
    ghosts = [
        [ghost.position, ghost.heading, bool(ghost.blue), bool(ghost.eyes), bool(ghost.dangerous)]
        for ghost in view.ghosts
    ]
    return [
        [view.pacman, view.pacman_heading, ghosts, view.ghost_index],
        [view.dots, view.energizers, view.fruit],
        [view.lives, view.board, round(view.fright_seconds * 60)],
    ]


def facts(view):
    assert isinstance(view, View)
    assert isinstance(view, SnakeView if view.game == "snake" else PacManView)
    return [
        [view.game, view.width, view.height, view.legal, view.position, view.heading],
        [view.score, view.moves, view.hunger, view.end],
        snake_facts(view) if view.game == "snake" else pacman_facts(view),
    ]


def surroundings(view):
    probe = (view.moves % view.width, view.moves // 3 % view.height)
    return [
        [bool(view.is_wall(cell)) for cell in (probe, (-1, 0), None)],
        [view.ahead(move) for move in Direction],
        [view.ahead(move, cell=view.ahead(view.legal[0])) for move in Direction],
        [whole(view.distance(view.position, cell)) for cell in (probe, None)],
    ]


def futures(view):
    found = [view.simulate(move) for move in view.legal]
    other = Direction(view.moves % 4)
    found.append(view.simulate(view.legal[-1], other=other, seed=view.moves))
    if found[0].end == "playing":
        found.append(found[0].simulate(found[0].legal[0], seed=1))
    return [facts(future) for future in found]


def cost(view, move):
    """It plays well enough to eat, to turn the ghosts blue and to clear a board."""
    cell = view.ahead(move)
    if view.game == "snake":
        return math.inf if view.is_fatal(move) else view.distance(cell, view.food)
    if view.ghost_index is not None:
        return view.distance(cell, view.pacman)
    food = min((view.distance(cell, dot) for dot in (*view.dots, *view.energizers)), default=0)
    return food + 100 * (view.simulate(move).lives < view.lives)


class WholeView:
    def reset(self, seed):
        self.start = [seed, random.getrandbits(32), int(np.random.randint(1 << 30))]

    def act(self, view):
        exact = [self.start, facts(view), surroundings(view), futures(view)]
        senses = [view.senses[move] for move in view.legal]
        with LOG.open("a", encoding="utf-8") as log:
            print(json.dumps({"exact": exact, "senses": senses}), file=log)
        sway = zlib.crc32(json.dumps(exact).encode())
        if sway % 29 == 0:
            return sway % 4  # a plain number, and perhaps not a legal move
        turn = sway % len(view.legal)
        return min(view.legal[turn:] + view.legal[:turn], key=lambda move: cost(view, move))
