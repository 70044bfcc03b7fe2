"""Pac-Man's roles and senses."""

import numpy as np

from neurocade.ai.grid import GRID_RADII, LocalGrid
from neurocade.ai.pacman import roles
from neurocade.ai.pacman.senses import (
    board,
    ghost_board,
    ghost_guard,
    ghosts,
    grid,
    moves,
    moves_v2,
)
from neurocade.ai.spec import AiSpec, BuiltIn, Rivalry, RoleSpec, Seating, Senses, Team
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.pacman.motion import steer
from neurocade.game.pacman.spec import PacManCourse

_PLANNER = "neurocade.ai.pacman.planner"
GENERATED_GHOSTS = 4  # in each maze of a tour


def _most_ghosts(course: PacManCourse) -> int:
    own = int(course.level.layout.ghost_count)
    return max(own, GENERATED_GHOSTS) if course.changes_level else own


PACMAN = RoleSpec(
    name="pacman",
    game="pacman",
    seat=PLAYER,
    title="Pac-Man",
    plural="Pac-Man",
    terms=roles.PacManTerms,
    step=roles.step,
    terms_after=roles.terms_after,
    is_over=roles.is_over,
    legal_moves=roles.legal_moves,
    pose=roles.pose,
    actions=4,
    built_in={
        "champion": BuiltIn("hand-written", True, f"{_PLANNER}.champion:PacManChampion"),
        "planner": BuiltIn("hand-written", True, f"{_PLANNER}.player:PacManPlanner"),
        "baseline": BuiltIn("hand-written", False, "neurocade.ai.pacman.baseline:baseline"),
    },
    strength="{progress:.1f} boards on {level}",
)
GHOSTS = RoleSpec(
    name="ghosts",
    game="pacman",
    seat=RIVAL,
    title="Ghost team",
    plural="ghost teams",
    terms=roles.GhostTerms,
    terms_after=roles.ghost_terms,
    is_over=roles.is_over,
    legal_moves=roles.ghost_moves,
    actions=4,
    rivalry=Rivalry(PLAYER, ("neat", "dqn")),
    team=Team(_most_ghosts, "no ghost ever reaches a junction"),
    strength="holds {opponent} to {progress:.1f} boards",
)

MOVES = Senses(PACMAN, "moves", 1, moves.MoveSenses._fields, moves.sense, moves.Scratch, "pacman")
_MOVES_V2 = Senses(
    PACMAN,
    "moves",
    2,
    moves_v2.LABELS,
    moves_v2.sense,
    moves_v2.Scratch,
    "pacman",
    stored_as=np.float16,
)
_GRIDS = [
    Senses.of_grid(PACMAN, name, 1, LocalGrid(grid.LOCAL_PLANES, radius), grid.sense, grid.Scratch)
    for name, radius in GRID_RADII.items()
]
_BOARD = Senses.of_board(PACMAN, 1, board.FORMAT, board.sense, board.Scratch)
_GHOST_MOVES = Senses(
    GHOSTS, "moves", 1, ghosts.MoveSenses._fields, ghosts.sense, ghosts.Scratch, "ghosts"
)
_GHOST_GUARD = Senses(
    GHOSTS, "guard", 1, ghost_guard.LABELS, ghost_guard.sense, ghosts.Scratch, "ghosts_guard"
)
_GHOST_BOARD = Senses.of_board(GHOSTS, 1, ghost_board.FORMAT, ghost_board.sense, board.Scratch)
_PLANES = Senses.of_planes(PACMAN, grid.PLANES, grid.fill_planes)
SPEC = AiSpec(
    roles=(PACMAN, GHOSTS),
    senses=(MOVES, _MOVES_V2, *_GRIDS, _BOARD, _GHOST_MOVES, _GHOST_GUARD, _GHOST_BOARD),
    observations=(MOVES, _MOVES_V2, _PLANES, _BOARD, _GHOST_MOVES, _GHOST_BOARD),
    seating=Seating(steer, roles.choosing_rivals, score=roles.score),
)
