"""The `guard` senses of a ghost: its `moves` senses, and its way to Pac-Man's nearest energizer."""

from typing import NamedTuple

import numpy as np

from neurocade.ai.pacman.senses import ghosts
from neurocade.ai.pacman.senses.distances import row_start
from neurocade.ai.pacman.senses.moves import near
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array
from neurocade.game.core.search import FAR
from neurocade.game.pacman.level import ENERGIZER, TILE, Layout
from neurocade.game.pacman.state import PacManState


class GuardSenses(NamedTuple):
    """The further senses of one way on. The post is the energizer that is nearest to Pac-Man."""

    post_near: float
    towards_post: float  # no way is shorter
    first_to_post: float


LABELS = (*ghosts.MoveSenses._fields, *GuardSenses._fields)
FIRST = len(ghosts.MoveSenses._fields)


@kernel
def _post(scratch: ghosts.Scratch, layout: Layout) -> int:
    shared = scratch.shared
    for tile in range(layout.tiles):
        if shared.food[tile] == ENERGIZER and shared.from_pacman[tile] == scratch.to_energizer:
            return tile
    return NONE


@kernel
def _pixels_to(scratch: ghosts.Scratch, layout: Layout, tile: int, way: int, post: int) -> int:
    if post == NONE:
        return FAR
    distances = scratch.shared.distances
    start = row_start(distances, layout, layout.neighbour[tile, way], way)
    return int(distances.table[start + post])


@kernel
def sense(
    state: PacManState, layout: Layout, scratch: ghosts.Scratch, out: Array, index: int
) -> int:
    """Fill `out`, shape (4, senses), for this ghost's ways on. Returns those ways, as bits."""
    legal = ghosts.sense(state, layout, scratch, out, index)
    tile, post, least = state.ghosts[index].tile, _post(scratch, layout), FAR - 1
    for way in range(4):
        if legal >> way & 1:
            least = min(least, _pixels_to(scratch, layout, tile, way, post))
    for way in range(4):
        if legal >> way & 1:
            pixels = _pixels_to(scratch, layout, tile, way, post)
            senses = GuardSenses(
                post_near=near(pixels / TILE, 10.0),
                towards_post=np.float64(pixels == least),
                first_to_post=np.float64(pixels < min(FAR, TILE * scratch.to_energizer)),
            )
            for place, value in enumerate(senses):
                out[way, FIRST + place] = value
    return legal
