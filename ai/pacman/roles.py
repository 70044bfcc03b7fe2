"""The moves and the reward terms of Pac-Man and of the ghost team."""

from typing import Any, NamedTuple

from neurocade.ai.stepper.position import Account, times
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import DX, DY, NONE
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import CENTRE, ENERGIZER, TILE, Layout
from neurocade.game.pacman.state import ROAMING, PacManState
from neurocade.game.pacman.targets import choosing_ghosts, hunting_options

FEW_DOTS = 20  # with this many left, a dot counts as half late
NEAR_TILES = 8  # across plus down, within which a ghost counts as near to Pac-Man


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
    return state.end != events.PLAYING or (state.asking and rules.is_stalled(state, layout))


@kernel
def choosing_rivals(state: PacManState, layout: Layout) -> int:
    return choosing_ghosts(state, layout) << 1


@kernel
def score(state: PacManState) -> int:
    return state.score


@kernel
def legal_moves(state: PacManState, layout: Layout, actor: int) -> int:
    legal = 0
    for way in range(4):
        legal |= int(layout.neighbour[state.pacman.tile, way] != NONE) << way
    return legal


@kernel
def pose(state: PacManState, layout: Layout) -> tuple[float, float, int, int]:
    pacman = state.pacman
    return (pacman.x - CENTRE) / TILE, (pacman.y - CENTRE) / TILE, pacman.heading, 1


@kernel
def _terms(state: PacManState, layout: Layout, happened: int, points: int) -> PacManTerms:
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
    state: PacManState, layout: Layout, choice: int, weights: PacManTerms
) -> tuple[PacManTerms, int]:
    before = state.score
    happened = rules.move(state, layout, choice)
    return _terms(state, layout, happened, state.score - before), happened


@kernel
def terms_after(
    state: PacManState, layout: Layout, account: Account, actor: int, weights: Any
) -> PacManTerms:
    return _terms(state, layout, account.happened, state.score - account.score)


class GhostTerms(NamedTuple):
    """What happened between two choices of the ghost team, and how the ghosts then stand."""

    catch: float
    dot: float  # this and the next three are what Pac-Man eats or clears
    energizer: float
    ghost: float
    board: float
    step: float
    pack: float  # the share of the ghosts that are near him and dangerous
    ahead: float  # the share that are also in front of him, less the share that are behind
    guard: float  # 1 if a dangerous ghost is nearer than he is to his nearest energizer


PACK, AHEAD, GUARD = map(GhostTerms._fields.index, ("pack", "ahead", "guard"))


@kernel
def ghost_moves(state: PacManState, layout: Layout, actor: int) -> int:
    ghost = state.ghosts[actor - 1]
    return hunting_options(layout, ghost.tile, ghost.heading)


@kernel
def _tiles_apart(layout: Layout, tile: int, other: int) -> int:
    across = layout.column[tile] - layout.column[other]
    return int(abs(across) + abs(layout.row[tile] - layout.row[other]))


@kernel
def _nearest_energizer(state: PacManState, layout: Layout) -> int:
    nearest, least = NONE, layout.width + layout.height
    for tile in range(layout.tiles):
        if layout.food[tile] == ENERGIZER and rules.food_at(state, layout, tile):
            apart = _tiles_apart(layout, tile, state.pacman.tile)
            if apart < least:
                nearest, least = tile, apart
    return nearest


@kernel
def formation(state: PacManState, layout: Layout) -> tuple[float, float, float]:
    """Work out the terms `pack`, `ahead` and `guard`."""
    pacman, energizer = state.pacman, _nearest_energizer(state, layout)
    near = ahead = guards = 0
    for index in range(layout.ghost_count):
        ghost = state.ghosts[index]
        if ghost.mode != ROAMING or ghost.blue:
            continue
        if _tiles_apart(layout, ghost.tile, pacman.tile) <= NEAR_TILES:
            across = layout.column[ghost.tile] - layout.column[pacman.tile]
            down = layout.row[ghost.tile] - layout.row[pacman.tile]
            in_front = across * DX[pacman.heading] + down * DY[pacman.heading]
            near, ahead = near + 1, ahead + int(in_front > 0) - int(in_front < 0)
        if energizer != NONE:
            his_way = _tiles_apart(layout, pacman.tile, energizer)
            guards += _tiles_apart(layout, ghost.tile, energizer) < his_way
    team = max(1, layout.ghost_count)
    return near / team, ahead / team, 1.0 * (guards > 0)


@kernel
def ghost_terms(
    state: PacManState, layout: Layout, account: Account, actor: int, weights: Any
) -> GhostTerms:
    """Count the team's terms. The formation is costly, so only a reward that uses it gets it."""
    is_wanted = weights[PACK] != 0 or weights[AHEAD] != 0 or weights[GUARD] != 0
    pack, ahead, guard = formation(state, layout) if is_wanted else (0.0, 0.0, 0.0)
    return GhostTerms(
        catch=times(account, events.DIED),
        dot=times(account, events.ATE_DOT),
        energizer=times(account, events.ATE_ENERGIZER),
        ghost=times(account, events.ATE_GHOST),
        board=times(account, events.CLEARED),
        step=1.0,
        pack=pack,
        ahead=ahead,
        guard=guard,
    )
