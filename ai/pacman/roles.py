"""One step, with its reward terms, of Pac-Man and of the ghost team."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from neurocade.ai.pacman.senses import board, ghost_board, ghosts
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import CENTRE, TILE, Layout
from neurocade.game.pacman.motion import steer
from neurocade.game.pacman.state import ACTORS, PacManState
from neurocade.game.pacman.targets import choosing_ghosts

FEW_DOTS = 20  # with this many left, a dot counts as half late


class PacManTerms(NamedTuple):
    """What one move of Pac-Man brought. Each is 0 or 1, except `points` and the last three."""

    dot: float
    energizer: float
    ghost: float
    fruit: float
    board: float
    death: float
    stall: float
    step: float
    points: float
    reversal: float
    twitch: float  # a reversal just after another
    hunger: float  # rises from 0, just after a dot, to 1 when the game stalls
    late_dot: float  # a dot or an energizer, by how near the board is to its end
    early_energizer: float  # an energizer, by how far the board is from its end


@kernel
def is_over(state: PacManState, layout: Layout) -> bool:
    return state.end != events.PLAYING or rules.is_stalled(state, layout)


@kernel
def legal_moves(state: PacManState, layout: Layout) -> int:
    legal = 0
    for way in range(4):
        legal |= int(layout.neighbour[state.pacman.tile, way] != NONE) << way
    return legal


@kernel
def pose(state: PacManState, layout: Layout) -> tuple[float, float, int, int]:
    pacman = state.pacman
    return (pacman.x - CENTRE) / TILE, (pacman.y - CENTRE) / TILE, pacman.heading, 1


@kernel
def terms_after(state: PacManState, layout: Layout, happened: int, points: int) -> PacManTerms:
    reversals = 0 if happened & events.DIED else state.reversals  # or they are an earlier move's
    lateness = 1.0 if happened & events.CLEARED else FEW_DOTS / (FEW_DOTS + state.food_left)
    return PacManTerms(
        dot=1.0 * bool(happened & events.ATE_DOT),
        energizer=1.0 * bool(happened & events.ATE_ENERGIZER),
        ghost=1.0 * bool(happened & events.ATE_GHOST),
        fruit=1.0 * bool(happened & events.ATE_FRUIT),
        board=1.0 * bool(happened & events.CLEARED),
        death=1.0 * bool(happened & events.DIED),
        stall=1.0 * rules.is_stalled(state, layout),
        step=1.0,
        points=1.0 * points,
        reversal=1.0 * (reversals & 1),
        twitch=1.0 * rules.is_twitch(reversals),
        hunger=min(state.hunger / rules.STALL_MOVES, 1.0),
        late_dot=lateness * bool(happened & (events.ATE_DOT | events.ATE_ENERGIZER)),
        early_energizer=(1 - lateness) * bool(happened & events.ATE_ENERGIZER),
    )


@kernel
def step(
    state: PacManState, layout: Layout, choice: int, weights: PacManTerms, opponent: None
) -> tuple[PacManTerms, int]:
    score = state.score
    happened = rules.move(state, layout, choice)
    return terms_after(state, layout, happened, state.score - score), happened


class GhostTerms(NamedTuple):
    """How often each thing happened between two choices of the ghost team."""

    catch: float
    dot: float  # this and the next three are what Pac-Man eats or clears
    energizer: float
    ghost: float
    board: float
    step: float


class Hunt(Record):
    """The ghost team's position: a game, and what a Match would remember of the answers so far."""

    game: PacManState
    wanted: Annotated[Array, int, ACTORS]
    choice: int  # Pac-Man's
    must_choose: bool
    ghost: int  # whose choice is next


def hunt_of(state: PacManState, actor: int) -> Hunt:
    hunt = Hunt.blank()
    hunt.game, hunt.ghost = state, actor - 1
    hunt.must_choose, hunt.wanted = True, np.full(ACTORS, NONE)
    return hunt


@kernel
def hunt_is_over(hunt: Hunt, layout: Layout) -> bool:
    return is_over(hunt.game, layout)


@kernel
def sense_hunt(hunt: Hunt, layout: Layout, scratch: ghosts.Scratch, out: Array) -> int:
    """Some move is always legal, even once the game is over."""
    return max(1, ghosts.sense(hunt.game, layout, scratch, out, hunt.ghost))


@kernel
def sense_hunt_board(hunt: Hunt, layout: Layout, scratch: board.Scratch, out: Array) -> int:
    return max(1, ghost_board.sense(hunt.game, layout, scratch, out, hunt.ghost))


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
def _with_tick(terms: GhostTerms, happened: int) -> GhostTerms:
    return GhostTerms(
        catch=terms.catch + bool(happened & events.DIED),
        dot=terms.dot + bool(happened & events.ATE_DOT),
        energizer=terms.energizer + bool(happened & events.ATE_ENERGIZER),
        ghost=terms.ghost + bool(happened & events.ATE_GHOST),
        board=terms.board + bool(happened & events.CLEARED),
        step=terms.step,
    )


def hunt_step(pacman_move: Kernel) -> Kernel:
    """A step is one ghost's choice. Play then goes on until a ghost has a choice again."""

    @kernel
    def step(
        hunt: Hunt, layout: Layout, choice: int, weights: GhostTerms, opponent: Any
    ) -> tuple[GhostTerms, int]:
        state, terms, everything = hunt.game, GhostTerms(0.0, 0.0, 0.0, 0.0, 0.0, step=1.0), 0
        hunt.wanted[1 + hunt.ghost] = choice
        while not is_over(state, layout) and not _find_chooser(hunt, layout):
            if hunt.must_choose:
                hunt.choice = pacman_move(state, layout, opponent)
            hunt.wanted[0] = steer(state, layout, hunt.choice)
            happened = rules.tick(state, layout, hunt.wanted)
            hunt.must_choose, everything = state.asking, everything | happened
            terms = _with_tick(terms, happened)
        return terms, everything

    return step
