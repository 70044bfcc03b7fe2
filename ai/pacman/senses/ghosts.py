"""The `moves` senses of one ghost at a junction: how each way on would hem Pac-Man in."""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.pacman.senses import moves as pacman
from neurocade.ai.pacman.senses.distances import GHOST_HORIZON, row_start
from neurocade.ai.pacman.senses.moves import near, note_food
from neurocade.ai.pacman.senses.threats import NEVER, add_ghost, pixels_to_edge, ticks_to_reversal
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.search import FAR
from neurocade.game.pacman.boards import PIXEL
from neurocade.game.pacman.level import ENERGIZER, MAX_TILES, TILE, Layout
from neurocade.game.pacman.state import ROAMING, SECOND, WAITING, PacManState
from neurocade.game.pacman.targets import ONLY_WAY, hunting_options

CLOSE_TILES = 10
AHEAD, BEHIND = 0, 1
LONGEST_CORRIDOR = 60  # tiles; a ring has no junction to find


class MoveSenses(NamedTuple):
    """The senses of one way on, each from 0 to 1. Territory is what Pac-Man reaches first."""

    pacman_near: float
    towards_pacman: float  # no way is shorter
    from_the_front: float
    follows_teammate: float  # its shortest path to him passes one
    teammate_near: float
    territory: float
    close_territory: float
    tightest: float  # no way leaves him less
    territory_junctions: float
    territory_dots: float
    territory_energizer: float
    gap_near: float  # the gap is the territory that its teammates alone would leave him
    gap_middle_near: float
    towards_gap: float  # no way is nearer to its middle
    front_exit_near: float  # the junctions at the two ends of his corridor
    takes_front_exit: float  # it gets there before him, and no teammate does
    rear_exit_near: float
    takes_rear_exit: float
    dots_near: float
    tunnel: float
    # The same for every move:
    front_exit_open: float
    rear_exit_open: float
    is_nearest: float  # of the team
    energizer_near: float  # to Pac-Man
    reversal_soon: float
    food_left: float


class Encirclement(Record):
    """How things stand if the ghost takes one way. Distances are its own, in pixels."""

    to_pacman: int
    to_his_next_tile: int
    to_teammate: int
    via_teammate: int
    to_exits: Annotated[Array, int, 2]
    to_gap: int
    to_gap_middle: float
    to_dots: float
    territory: int
    close_territory: int
    junctions: int
    dots: int
    energizers: int


class Scratch(Record):
    """Working memory for one maze and one thread. What it held never changes a result."""

    encirclements: Annotated[list[Encirclement], Encirclement, 4]
    exits: Annotated[Array, int, 2]  # tiles
    to_energizer: int
    # By tile: the pixels that this ghost covers while Pac-Man walks there; 0 outside the gap.
    reach: Annotated[Array, np.int32, MAX_TILES]
    is_junction: Annotated[Array, np.uint8, MAX_TILES]
    shared: pacman.Scratch


@kernel
def _corridor_end(layout: Layout, tile: int, heading: int) -> int:
    """The next junction, going on as if he had entered this tile with this heading."""
    way = (
        heading
        if layout.neighbour[tile, heading] != NONE
        else ONLY_WAY[layout.options[tile, heading]]
    )
    for _ in range(LONGEST_CORRIDOR):
        if way == NONE:
            break
        tile = layout.neighbour[tile, way]
        way = ONLY_WAY[layout.options[tile, way]]
    return tile


@kernel
def _find_gap(scratch: Scratch, state: PacManState, layout: Layout, index: int) -> None:
    shared, pacman_pace = scratch.shared, TILE * PIXEL / state.board.pacman_speed
    for tile in range(layout.tiles):
        shared.threats.arrival[tile] = NEVER
    for other in range(layout.ghost_count):
        if other != index and state.ghosts[other].mode != WAITING:
            add_ghost(shared.threats, shared.distances, state, layout, other)
    head_start, scratch.to_energizer = pixels_to_edge(state.ghosts[index]), FAR
    for tile in range(layout.tiles):
        ticks = shared.from_pacman[tile] * pacman_pace
        pixels = max(1, int(ticks * state.board.ghost_speed / PIXEL) - head_start)
        scratch.reach[tile] = pixels if ticks < shared.threats.arrival[tile] else 0
        scratch.is_junction[tile] = (
            ONLY_WAY[layout.options[tile, 0]] == NONE
            and ONLY_WAY[layout.options[tile, BACK]] == NONE
        )
        if shared.food[tile] == ENERGIZER:
            scratch.to_energizer = min(scratch.to_energizer, shared.from_pacman[tile])


@kernel
def _survey(encirclement: Encirclement, scratch: Scratch, row: Array, food_left: int) -> None:
    shared = scratch.shared
    territory = close = junctions = dots = energizers = gap = gap_pixels = dot_pixels = 0
    to_gap = GHOST_HORIZON
    for tile in range(len(row)):
        pixels, food = min(int(row[tile]), GHOST_HORIZON), shared.food[tile]
        in_gap = scratch.reach[tile] > 0
        his = int(in_gap & (scratch.reach[tile] < row[tile]))
        territory, close = territory + his, close + his * (shared.from_pacman[tile] <= CLOSE_TILES)
        junctions += his * scratch.is_junction[tile]
        dots, energizers = dots + his * (food != 0), energizers + his * (food == ENERGIZER)
        gap, gap_pixels = gap + in_gap, gap_pixels + in_gap * pixels
        to_gap = min(to_gap, pixels if in_gap else GHOST_HORIZON)
        dot_pixels += pixels * (food != 0)
    encirclement.territory, encirclement.close_territory, encirclement.junctions = (
        territory,
        close,
        junctions,
    )
    encirclement.dots, encirclement.energizers, encirclement.to_gap = dots, energizers, to_gap
    encirclement.to_gap_middle, encirclement.to_dots = (
        gap_pixels / max(gap, 1),
        dot_pixels / max(food_left, 1),
    )


@kernel
def _try_way(scratch: Scratch, state: PacManState, layout: Layout, index: int, way: int) -> None:
    encirclement, shared, prey = scratch.encirclements[way], scratch.shared, state.pacman
    start = row_start(
        shared.distances, layout, layout.neighbour[state.ghosts[index].tile, way], way
    )
    row = shared.distances.table[start : start + layout.tiles]
    _survey(encirclement, scratch, row, state.food_left)
    next_tile = layout.neighbour[prey.tile, prey.heading]
    encirclement.to_pacman = row[prey.tile]
    encirclement.to_his_next_tile = FAR if next_tile == NONE else row[next_tile]
    for end in (AHEAD, BEHIND):
        encirclement.to_exits[end] = row[scratch.exits[end]]
    encirclement.to_teammate = encirclement.via_teammate = 2 * FAR
    for other in range(layout.ghost_count):
        mate = state.ghosts[other]
        if other != index and mate.mode == ROAMING and not mate.blue:
            encirclement.to_teammate = min(encirclement.to_teammate, row[mate.tile])
            via = row[mate.tile] + TILE * shared.from_pacman[mate.tile]
            encirclement.via_teammate = min(encirclement.via_teammate, via)


@kernel
def _is_nearest(scratch: Scratch, state: PacManState, layout: Layout, index: int) -> bool:
    tiles = scratch.shared.from_pacman
    for other in range(layout.ghost_count):
        mate = state.ghosts[other]
        if mate.mode == ROAMING and tiles[mate.tile] < tiles[state.ghosts[index].tile]:
            return False
    return True


@kernel
def _describe(
    scratch: Scratch, state: PacManState, layout: Layout, index: int, way: int, legal: int
) -> MoveSenses:
    encirclement = scratch.encirclements[way]
    shortest = tightest = central = True
    for other in range(4):
        if legal >> other & 1:
            shortest &= encirclement.to_pacman <= scratch.encirclements[other].to_pacman
            tightest &= encirclement.territory <= scratch.encirclements[other].territory
            central &= encirclement.to_gap_middle <= scratch.encirclements[other].to_gap_middle
    front, rear = scratch.reach[scratch.exits[AHEAD]], scratch.reach[scratch.exits[BEHIND]]
    return MoveSenses(
        pacman_near=near(encirclement.to_pacman / TILE, 10.0),
        towards_pacman=np.float64(shortest),
        from_the_front=np.float64(encirclement.to_his_next_tile < encirclement.to_pacman),
        follows_teammate=np.float64(encirclement.via_teammate <= encirclement.to_pacman),
        teammate_near=near(encirclement.to_teammate / TILE, 5.0),
        territory=1 - near(float(encirclement.territory), 40.0),
        close_territory=1 - near(float(encirclement.close_territory), 15.0),
        tightest=np.float64(tightest),
        territory_junctions=1 - near(float(encirclement.junctions), 3.0),
        territory_dots=1 - near(float(encirclement.dots), 15.0),
        territory_energizer=np.float64(encirclement.energizers > 0),
        gap_near=near(encirclement.to_gap / TILE, 6.0),
        gap_middle_near=near(encirclement.to_gap_middle / TILE, 15.0),
        towards_gap=np.float64(central),
        front_exit_near=near(encirclement.to_exits[AHEAD] / TILE, 10.0),
        takes_front_exit=np.float64(encirclement.to_exits[AHEAD] < front),
        rear_exit_near=near(encirclement.to_exits[BEHIND] / TILE, 10.0),
        takes_rear_exit=np.float64(encirclement.to_exits[BEHIND] < rear),
        dots_near=near(encirclement.to_dots / TILE, 15.0),
        tunnel=np.float64(layout.tunnel[layout.neighbour[state.ghosts[index].tile, way]]),
        front_exit_open=np.float64(front > 0),
        rear_exit_open=np.float64(rear > 0),
        is_nearest=np.float64(_is_nearest(scratch, state, layout, index)),
        energizer_near=near(float(scratch.to_energizer), 6.0),
        reversal_soon=near(ticks_to_reversal(state), 1.0 * SECOND),
        food_left=state.food_left / layout.food_count,
    )


@kernel
def sense(state: PacManState, layout: Layout, scratch: Scratch, out: Array, index: int) -> int:
    """Fill `out`, shape (4, senses), for this ghost's ways on. Returns those ways, as bits."""
    ghost, prey = state.ghosts[index], state.pacman
    legal = hunting_options(layout, ghost.tile, ghost.heading)
    note_food(scratch.shared, state, layout)
    _find_gap(scratch, state, layout, index)
    scratch.exits[AHEAD] = _corridor_end(layout, prey.tile, prey.heading)
    scratch.exits[BEHIND] = _corridor_end(layout, prey.tile, prey.heading ^ BACK)
    for way in range(4):
        if legal >> way & 1:
            _try_way(scratch, state, layout, index, way)
    for way in range(4):
        if legal >> way & 1:
            for place, value in enumerate(_describe(scratch, state, layout, index, way, legal)):
                out[way, place] = value
    return legal
