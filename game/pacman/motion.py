"""Moving an actor by pixels, and Pac-Man's steering."""

import numpy as np

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK, DX, DY, NONE
from neurocade.game.pacman.boards import PIXEL
from neurocade.game.pacman.level import CENTRE, TILE, Layout, Spot
from neurocade.game.pacman.state import Actor, PacMan, PacManState

IN_TILE = TILE - 1  # a mask for the pixel within a tile: `%` costs more, as it handles signs
_DX, _DY = np.array(DX), np.array(DY)  # indexing a tuple branches


@kernel
def place(actor: Actor, spot: Spot, heading: int) -> None:
    actor.tile, actor.x, actor.y = spot.tile, spot.x, spot.y
    actor.heading, actor.stride = heading, 0


@kernel
def pixels_due(actor: Actor, speed: int) -> int:
    """How many pixels this tick brings, at most 2."""
    stride = actor.stride + speed
    pixels = int(stride >= PIXEL) + int(stride >= 2 * PIXEL)
    actor.stride = stride - pixels * PIXEL
    return pixels


@kernel
def past_centre(actor: Actor) -> int:
    """Pixels beyond the centre of the tile, along the heading. Negative before it."""
    along = ((actor.x if actor.heading & 1 else actor.y) & IN_TILE) - CENTRE
    return along if actor.heading & BACK else -along


@kernel
def advance(actor: Actor, layout: Layout) -> bool:
    """One pixel ahead. True on entering a tile."""
    x, y = actor.x + _DX[actor.heading], actor.y + _DY[actor.heading]
    entered: bool = ((x ^ actor.x) | (y ^ actor.y)) & ~IN_TILE != 0
    if entered:
        actor.tile = layout.neighbour[actor.tile, actor.heading]
        x = layout.column[actor.tile] * TILE + (x & IN_TILE)  # by the tile, so that tunnels wrap
        y = layout.row[actor.tile] * TILE + (y & IN_TILE)
    actor.x, actor.y = x, y
    return entered


@kernel
def sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@kernel
def is_blocked(pacman: PacMan, layout: Layout) -> bool:
    return layout.neighbour[pacman.tile, pacman.heading] == NONE and past_centre(pacman) >= 0


@kernel
def step_pacman(pacman: PacMan, layout: Layout, wanted: int) -> bool:
    """One pixel. He may turn anywhere in a tile, and then cuts the corner. True on a new tile."""
    if wanted != NONE and layout.neighbour[pacman.tile, wanted] != NONE:
        pacman.heading = wanted
    if is_blocked(pacman, layout):
        return False
    if pacman.heading & 1:
        pacman.y += sign(CENTRE - (pacman.y & IN_TILE))
    else:
        pacman.x += sign(CENTRE - (pacman.x & IN_TILE))
    return advance(pacman, layout)


@kernel
def steer(state: PacManState, layout: Layout, choice: int) -> int:
    """The direction to hold this tick for an agent's choice.

    A reversal waits for the centre of the tile, or the agent would be asked again within a pixel.
    A choice of a wall is dropped, so that it cannot become a turn in the next tile.
    """
    pacman = state.pacman
    if choice == NONE or layout.neighbour[pacman.tile, choice] == NONE:
        return NONE
    return NONE if choice == pacman.heading ^ BACK and past_centre(pacman) < 0 else choice
