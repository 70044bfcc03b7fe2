"""The ghost team against a network in Pac-Man's seat. A step is one ghost's choice."""

from typing import Annotated, NamedTuple

import numpy as np

from ai.networks import Opponent, value_moves
from ai.senses import ghosts, pacman
from game import events
from game.compiled import kernel
from game.directions import NONE
from game.pacman import rules
from game.pacman.level import Layout
from game.pacman.motion import steer
from game.pacman.state import ACTORS, PacManState
from game.pacman.team import choosing_ghosts
from game.records import Array, Record


class GhostRewards(NamedTuple):
    catch: float
    dot: float  # this and the next three are what Pac-Man eats or clears
    energizer: float
    ghost: float
    board: float
    step: float


class Hunt(Record):
    """A game, and what a Match would remember of the answers given so far."""

    game: PacManState
    wanted: Annotated[Array, int, ACTORS]
    choice: int  # Pac-Man's
    must_choose: bool
    ghost: int  # whose choice is next


@kernel
def is_over(scratch: ghosts.Scratch, hunt: Hunt, layout: Layout) -> bool:
    return hunt.game.end != events.PLAYING or rules.is_stalled(hunt.game, layout)


@kernel
def sense(scratch: ghosts.Scratch, hunt: Hunt, layout: Layout, out: Array) -> int:
    """Some move is always legal, even once the game is over."""
    return max(1, ghosts.sense(hunt.game, layout, scratch, out, hunt.ghost))


@kernel
def _find_chooser(hunt: Hunt, layout: Layout) -> bool:
    choosing, found = choosing_ghosts(hunt.game, layout), False
    for index in range(layout.ghost_count):
        if not choosing >> index & 1:
            hunt.wanted[1 + index] = NONE
        elif hunt.wanted[1 + index] == NONE and not found:
            hunt.ghost, found = index, True
    return found


@kernel
def move(
    scratch: ghosts.Scratch,
    hunt: Hunt,
    layout: Layout,
    choice: int,
    terms: GhostRewards,
    opponent: Opponent,
) -> tuple[float, int]:
    """Play on until a ghost has a choice again. Returns the reward and the events."""
    state, reward, everything = hunt.game, terms.step, 0
    hunt.wanted[1 + hunt.ghost] = choice
    while not is_over(scratch, hunt, layout) and not _find_chooser(hunt, layout):
        if hunt.must_choose:
            legal = pacman.sense(state, layout, scratch.shared, opponent.senses)
            hunt.choice = value_moves(
                opponent.network, opponent.senses, legal, opponent.work, opponent.values
            )
        hunt.wanted[0] = steer(state, layout, hunt.choice)
        happened = rules.tick(state, layout, hunt.wanted)
        hunt.must_choose, everything = state.asking, everything | happened
        reward += terms.catch * bool(happened & events.DIED)
        reward += terms.dot * bool(happened & events.ATE_DOT)
        reward += terms.energizer * bool(happened & events.ATE_ENERGIZER)
        reward += terms.ghost * bool(happened & events.ATE_GHOST)
        reward += terms.board * bool(happened & events.CLEARED)
    return reward, everything


def begin_hunt(
    scratch: ghosts.Scratch, state: PacManState, layout: Layout, opponent: Opponent
) -> Hunt:
    """A copy of the game, played on to the team's first choice."""
    hunt = Hunt.blank()
    hunt.game, hunt.must_choose, hunt.wanted = state, True, np.full(ACTORS, NONE)
    move(scratch, hunt, layout, NONE, GhostRewards(*[0.0] * len(GhostRewards._fields)), opponent)
    return hunt
