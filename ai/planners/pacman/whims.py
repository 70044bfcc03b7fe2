"""What a move risks if a ghost takes an unexpected turn during it, as a trained network sees it."""

from typing import NamedTuple

from ai.networks import Network, value_moves
from ai.planners.pacman.beam import Beam, deepen, is_worth_trying, kept_line
from ai.planners.pacman.danger import Lookout, danger
from ai.senses.pacman import Scratch, sense
from game import events
from game.compiled import kernel
from game.directions import BACK, NONE
from game.pacman.ghosts import set_turn
from game.pacman.level import Layout
from game.pacman.motion import past_centre
from game.pacman.rules import move
from game.pacman.state import ROAMING, Ghost, PacManState
from game.pacman.targets import hunting_options
from game.records import Array, Record

# On the network's scale of rewards.
DEATH_REWARD = -8.0
SAFE_VALUE = 0.5  # a position worth this much carries no risk

# In dots.
FATAL_WHIM = 500.0
NOTABLE_DANGER = 2.0  # the network is not asked about a whim that adds less


class Futures(Record):
    usual: PacManState
    whim: PacManState


class Critic(NamedTuple):
    """A Q-network and its working memory."""

    network: Network
    scratch: Scratch
    futures: Futures
    senses: Array
    work: Array
    values: Array


@kernel
def _next_choice(ghost: Ghost, layout: Layout) -> tuple[int, int]:
    """The tile where a ghost next turns, and the turns besides its usual one there, as bits."""
    if ghost.mode != ROAMING or ghost.blue or ghost.turn == NONE:
        return ghost.tile, 0
    tile, heading, turn = ghost.tile, ghost.heading, ghost.turn
    if past_centre(ghost) > 0:
        tile, heading = layout.neighbour[tile, turn], turn
        turn = heading ^ BACK if ghost.reversing else ghost.plan
    if turn == heading ^ BACK:
        return tile, 0
    return tile, hunting_options(layout, tile, heading) & ~(1 << turn)


@kernel
def _force_turn(state: PacManState, layout: Layout, index: int, turn: int) -> None:
    if past_centre(state.ghosts[index]) > 0:
        state.ghosts[index].plan = turn
    else:
        set_turn(state, layout, index, turn)


@kernel
def _has_turned(ghost: Ghost, layout: Layout, tile: int, turn: int) -> bool:
    if ghost.tile == tile:
        return past_centre(ghost) > 0
    return bool(ghost.tile == layout.neighbour[tile, turn])


@kernel
def _doom(critic: Critic, state: PacManState, layout: Layout) -> float:
    """From 0 to 1, as the network's value of a position falls from safe to that of a death."""
    legal = sense(state, layout, critic.scratch, critic.senses)
    best = value_moves(critic.network, critic.senses, legal, critic.work, critic.values)
    return min(max(float(critic.values[best] - SAFE_VALUE) / DEATH_REWARD, 0.0), 1.0)


@kernel
def _is_worse(
    futures: Futures, lookout: Lookout, state: PacManState, layout: Layout, way: int
) -> bool:
    """Has the whim added to the danger? This test is far cheaper than asking the network."""
    allowed = danger(lookout, futures.whim, layout) - NOTABLE_DANGER
    if allowed < 0:
        return False
    futures.usual = state
    move(futures.usual, layout, way)
    return danger(lookout, futures.usual, layout) <= allowed


@kernel
def risk(critic: Critic, lookout: Lookout, state: PacManState, layout: Layout, way: int) -> float:
    """The cost, in dots, of every other turn that one ghost could take during this move."""
    futures, doom = critic.futures, 0.0
    for index in range(layout.ghost_count):
        tile, turns = _next_choice(state.ghosts[index], layout)
        for turn in range(4):
            if not turns >> turn & 1:
                continue
            futures.whim = state
            _force_turn(futures.whim, layout, index, turn)
            happened = move(futures.whim, layout, way)
            if happened & events.DIED:
                doom += 1.0
            elif happened & events.CLEARED:
                continue
            elif not _has_turned(futures.whim.ghosts[index], layout, tile, turn):
                break  # its choice falls in a later move
            elif _is_worse(futures, lookout, state, layout, way):
                doom += _doom(critic, futures.whim, layout)
    return FATAL_WHIM * doom


@kernel
def deepen_warily(beam: Beam, critic: Critic, layout: Layout, layers: int) -> None:
    for _ in range(layers):
        for rank in range(beam.kept_count):
            line = kept_line(beam, rank)
            for way in range(4):
                if is_worth_trying(line, layout, way, beam.depth):
                    beam.risks[rank, way] = risk(critic, beam.lookout, line.state, layout, way)
        deepen(beam, layout, 1)
