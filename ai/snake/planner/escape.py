"""Gets out a head that its own body has shut in, by using up moves until the body opens a way.

The room is the free cells that the head can reach. A door is a body cell beside the room, once the
tail has left it.
"""

from neurocade.ai.snake.planner.routes import Router, begin_search, prepare
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import has_food
from neurocade.game.snake.state import SnakeState

BUDGET = 1_000_000  # cells looked at


@kernel
def _opens(router: Router, cell: int) -> int:
    """As `router.opens`, but the candidate's cells have become body too."""
    place = router.place[cell]
    return int(place + router.length if place else router.opens[cell])


@kernel
def _is_open(router: Router, cell: int, tail_moves: int) -> bool:
    return bool(cell != NONE and _opens(router, cell) <= tail_moves)


@kernel
def _room(router: Router, layout: Layout, start: int) -> tuple[int, int]:
    """How many free cells lie round `start`, and when the first body cell beside them opens."""
    begin_search(router, start, router.candidate.moves)
    done, queued, door = 0, 1, 2 * layout.floor
    while done < queued:
        for way in range(4):
            cell = layout.neighbour[router.queue[done], way]
            if cell == NONE or router.seen[cell] == router.search:
                continue
            if _opens(router, cell):
                door = min(door, _opens(router, cell))
            else:
                router.seen[cell], router.queue[queued], queued = router.search, cell, queued + 1
        done += 1
    return queued, door


@kernel
def _next_choice(router: Router, layout: Layout, head: int, tail_moves: int, tried: int) -> int:
    """Ranks the moves, a door first and then the tightest cell. Returns the rank after `tried`."""
    best = NONE
    for way in range(4):
        cell = layout.neighbour[head, way]
        if _is_open(router, cell, tail_moves):
            freedom = 0
            for onward in range(4):
                freedom += _is_open(router, layout.neighbour[cell, onward], tail_moves)
            rank = way if _opens(router, cell) else way + 4 * (1 + freedom)
            if rank > tried and (best == NONE or rank < best):
                best = rank
    return best


@kernel
def _meals(router: Router, state: SnakeState) -> int:
    """The food on the candidate. Each holds the tail back for a move."""
    meals = int(router.place[state.food] > 0)
    for apple in state.apples:
        meals += apple != state.food and has_food(state, apple) and router.place[apple] > 0
    return meals


@kernel
def _keep_candidate(router: Router) -> None:
    router.route.moves = router.candidate.moves
    for place in range(router.candidate.moves + 1):
        router.route.cells[place] = router.candidate.cells[place]


@kernel
def escape(router: Router, layout: Layout, state: SnakeState, is_doomed: bool) -> bool:
    """Search depth first for a route through a door, and say whether there is one.

    With `is_doomed`, rooms that open too late are searched too, for the longest way to last.
    """
    prepare(router, layout, state)
    candidate, spent = router.candidate, 0
    tried = router.came_from  # a rank for each depth
    candidate.moves, candidate.cells[0], tried[0] = 0, state.snakes[0].head, NONE
    while candidate.moves >= 0 and spent < BUDGET:
        depth, head = candidate.moves, candidate.cells[candidate.moves]
        tail_moves = depth + 1 - _meals(router, state)
        tried[depth] = _next_choice(router, layout, head, tail_moves, tried[depth])
        if tried[depth] == NONE:
            router.place[head], candidate.moves = 0, depth - 1
            continue
        cell = layout.neighbour[head, tried[depth] % 4]
        candidate.moves, candidate.cells[depth + 1], tried[depth + 1] = depth + 1, cell, NONE
        is_door, router.place[cell] = _opens(router, cell) > 0, depth + 1
        if is_door or candidate.moves > router.route.moves:
            _keep_candidate(router)
        if is_door:
            return True
        room, door = _room(router, layout, cell)
        spent += room
        may_last_longer = is_doomed and depth + room > router.route.moves
        if door > tail_moves + room and not may_last_longer:
            router.place[cell], candidate.moves = 0, depth
    return False
