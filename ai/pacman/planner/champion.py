"""`champion`: the planner's search, with a Q-network valuing other turns that ghosts might take."""

from typing import NamedTuple, cast

import numpy as np

from neurocade.ai.agents.agent_file import SUFFIX, load_agent
from neurocade.ai.agents.networks import Network, value_moves, workspace
from neurocade.ai.pacman.planner.beam import Beam, deepen, is_worth_trying, kept_line
from neurocade.ai.pacman.planner.danger import ThreatMap, danger
from neurocade.ai.pacman.planner.player import PacManPlanner, SearchBudget
from neurocade.ai.pacman.senses.moves import Scratch, sense
from neurocade.ai.pacman.spec import MOVES
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.paths import BUNDLED
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman.ghosts import set_turn
from neurocade.game.pacman.level import Layout, Maze
from neurocade.game.pacman.motion import past_centre
from neurocade.game.pacman.rules import move
from neurocade.game.pacman.state import ROAMING, GhostActor, PacManState
from neurocade.game.pacman.targets import hunting_options

# On the network's scale of rewards.
DEATH_REWARD = -8.0
SAFE_VALUE = 0.5  # a position worth this much carries no risk

# In dots.
FATAL_DEVIATION = 500.0
NOTABLE_DANGER = 2.0  # the network is not asked about a deviation that adds less


class Futures(Record):
    """A position after one move: as the ghosts usually play, and if one of them deviates."""

    usual: PacManState
    deviated: PacManState


class Critic(NamedTuple):
    """A Q-network and its working memory."""

    network: Network
    scratch: Scratch
    futures: Futures
    senses: Array
    work: Array
    values: Array


@kernel
def _next_choice(ghost: GhostActor, layout: Layout) -> tuple[int, int]:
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
def _has_turned(ghost: GhostActor, layout: Layout, tile: int, turn: int) -> bool:
    if ghost.tile == tile:
        return past_centre(ghost) > 0
    return bool(ghost.tile == layout.neighbour[tile, turn])


@kernel
def _loss_share(critic: Critic, state: PacManState, layout: Layout) -> float:
    """From 0 to 1, as the network's value of a position falls from safe to that of a death."""
    legal = sense(state, layout, critic.scratch, critic.senses)
    best = value_moves(critic.network, critic.senses, legal, critic.work, critic.values)
    return min(max(float(critic.values[best] - SAFE_VALUE) / DEATH_REWARD, 0.0), 1.0)


@kernel
def _is_worse(
    futures: Futures, threat_map: ThreatMap, state: PacManState, layout: Layout, way: int
) -> bool:
    """Has the deviation added to the danger? This test is far cheaper than asking the network."""
    allowed = danger(threat_map, futures.deviated, layout) - NOTABLE_DANGER
    if allowed < 0:
        return False
    futures.usual = state
    move(futures.usual, layout, way)
    return danger(threat_map, futures.usual, layout) <= allowed


@kernel
def risk(
    critic: Critic, threat_map: ThreatMap, state: PacManState, layout: Layout, way: int
) -> float:
    """The cost, in dots, of every other turn that one ghost could take during this move."""
    futures, losses = critic.futures, 0.0
    for index in range(layout.ghost_count):
        tile, turns = _next_choice(state.ghosts[index], layout)
        for turn in range(4):
            if not turns >> turn & 1:
                continue
            futures.deviated = state
            _force_turn(futures.deviated, layout, index, turn)
            happened = move(futures.deviated, layout, way)
            if happened & events.DIED:
                losses += 1.0
            elif happened & events.CLEARED:
                continue
            elif not _has_turned(futures.deviated.ghosts[index], layout, tile, turn):
                break  # its choice falls in a later move
            elif _is_worse(futures, threat_map, state, layout, way):
                losses += _loss_share(critic, futures.deviated, layout)
    return FATAL_DEVIATION * losses


@kernel
def deepen_with_risks(beam: Beam, critic: Critic, layout: Layout, layers: int) -> None:
    for _ in range(layers):
        for rank in range(beam.kept_count):
            line = kept_line(beam, rank)
            for way in range(4):
                if is_worth_trying(line, layout, way, beam.depth):
                    beam.risks[rank, way] = risk(critic, beam.threat_map, line.state, layout, way)
        deepen(beam, layout, 1)


NETWORK_FILE = BUNDLED / "pacman" / f"dqn{SUFFIX}"
CHAMPION_BUDGET = SearchBudget(width=11, depth=34, follow=3)  # takes about as long as the planner's
RISK_DEPTH = 14  # moves: later deviations are left to later searches


class PacManChampion(PacManPlanner):
    """`network` is a Q-network on the `moves` senses: by default, the shipped `dqn`."""

    def __init__(
        self, budget: SearchBudget = CHAMPION_BUDGET, network: Network | None = None
    ) -> None:
        super().__init__(budget)
        self._network = network or load_agent(NETWORK_FILE, "pacman").network
        self._senses = MOVES
        self._memory = Futures.blank(), self._senses.blank(), workspace(), np.zeros(4)

    def _search(self, maze: Maze) -> None:
        scratch = cast(Scratch, self._senses.scratch(maze))
        critic = Critic(self._network, scratch, *self._memory)
        checked = min(RISK_DEPTH, self._budget.depth)
        deepen_with_risks(self._beam, critic, maze.layout, checked)
        deepen(self._beam, maze.layout, self._budget.depth - checked)
