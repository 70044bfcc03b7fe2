"""Snake's roles and senses."""

from dataclasses import replace

from neurocade.ai.grid import GRID_RADII, LocalGrid
from neurocade.ai.sensing import SIGNED_ROWS, VALUES, NoScratch, sense_by_filling
from neurocade.ai.snake import roles
from neurocade.ai.snake.late_starts import late_start
from neurocade.ai.snake.search import inputs
from neurocade.ai.snake.senses import basic, board, duel, duel_board, grid, moves, moves_v2
from neurocade.ai.spec import AiSpec, BuiltIn, Rivalry, RoleSpec, Seating, Senses
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.snake.duel import swap_snakes

_BASELINE = "neurocade.ai.snake.baseline"

SNAKE = RoleSpec(
    name="snake",
    game="snake",
    seat=PLAYER,
    title="Snake",
    plural="Snake",
    terms=roles.SnakeTerms,
    step=roles.step,
    is_over=roles.is_over,
    legal_moves=roles.legal_moves,
    pose=roles.pose,
    endings=events.DIED | events.CLEARED,
    actions=len(basic.TURNS),
    heading=roles.heading,
    direction=basic.turned,
    training_start=late_start,
    built_in={
        "planner": BuiltIn("hand-written", True, "neurocade.ai.snake.planner.player:SnakePlanner"),
        "baseline": BuiltIn("hand-written", False, f"{_BASELINE}:baseline"),
    },
    strength="fills {progress:.1%} of {level}",
)
DUEL = RoleSpec(
    name="duel",
    game="snake",
    seat=RIVAL,
    title="Duelling snake",
    plural="duels",
    terms=roles.DuelTerms,
    terms_after=roles.duel_terms,
    is_over=roles.duel_is_over,
    legal_moves=roles.legal_moves,
    endings=events.DIED | events.CLEARED,
    actions=len(basic.TURNS),
    heading=roles.heading,
    direction=basic.turned,
    training_start=roles.duel_start,
    rivalry=Rivalry(RIVAL, ("greedy",)),
    built_in={"greedy": BuiltIn("hand-written", False, f"{_BASELINE}:greedy")},
    strength="beats {opponent} in {won:.0%}",
)

_MOVES = Senses(
    SNAKE, "moves", 1, moves.MoveSenses._fields, moves.sense, moves.Scratch, "snake", SIGNED_ROWS
)
_MOVES_V2 = Senses(
    SNAKE, "moves", 2, moves_v2.LABELS, moves_v2.sense, moves.Scratch, "snake", SIGNED_ROWS
)
_BASIC = Senses(SNAKE, "basic", 1, basic.ROW_LABELS, basic.sense, basic.Scratch, "basic")
_GRIDS = [
    Senses.of_grid(SNAKE, name, 1, LocalGrid(grid.LOCAL_PLANES, radius), grid.sense, grid.Scratch)
    for name, radius in GRID_RADII.items()
]
_BOARD = Senses.of_board(SNAKE, 1, board.FORMAT, board.sense, NoScratch)
_DUEL_MOVES = Senses(
    DUEL, "moves", 1, duel.MoveSenses._fields, duel.sense, duel.Scratch, "duel", SIGNED_ROWS
)
_DUEL_BOARDS = [
    replace(_BOARD, role=DUEL),  # the rival shows as wall
    Senses.of_board(DUEL, 2, duel_board.FORMAT, duel_board.sense, NoScratch),
]
_POSITION = Senses(
    DUEL,
    "position",
    1,
    inputs.LABELS,
    inputs.sense,
    inputs.Survey,
    "duel_position",
    search="neurocade.ai.snake.search.player:SEARCH",
)
# An environment's `basic` is the 14 values alone, and its `grid` the whole board.
_BASIC_VALUES = Senses(
    SNAKE, "basic", 1, basic.LABELS, sense_by_filling(basic.fill_values), NoScratch, "", VALUES
)
SPEC = AiSpec(
    roles=(SNAKE, DUEL),
    senses=(_MOVES, _MOVES_V2, _BASIC, *_GRIDS, _BOARD, _DUEL_MOVES, *_DUEL_BOARDS, _POSITION),
    observations=(
        _MOVES,
        _MOVES_V2,
        Senses.of_planes(SNAKE, grid.PLANES, grid.fill_planes),
        _BASIC_VALUES,
        _BOARD,
        _DUEL_MOVES,
        Senses.of_planes(DUEL, grid.DUEL_PLANES, grid.fill_planes),
        replace(_BASIC_VALUES, role=DUEL),
        *_DUEL_BOARDS,
    ),
    seating=Seating(choosing_rivals=roles.choosing_rivals, swap_seats=swap_snakes),
)
