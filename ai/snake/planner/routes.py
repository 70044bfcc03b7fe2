"""Finds a route to the food that is short, and that leaves the free cells near its end.

Time is counted in moves from now. A route may cross cells that the tail will have left by then.
`exits` says where a head may go from each cell: along the cycle cover, or to every neighbour.
"""

from typing import Annotated

from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng, random_below
from neurocade.game.snake.level import MAX_CELLS, Layout
from neurocade.game.snake.rules import STALL_LAPS, has_food, moves_until_free
from neurocade.game.snake.state import FREE, SnakeState

FATAL = 1e18
NEXT_FOOD_WEIGHT = 2.5  # above 1, since a far cell stays far while several foods fall
LEAST_TRIES, TRIES_A_MOVE, MOST_TRIES = 400, 30, 10_000  # detours tried on one route
SPAN_DOUBLINGS = 6  # a detour replaces up to 1, 2, 4 ... 32 moves
TOLERANCE = 2.0  # in moves: how much worse the first detours may be; it shrinks to nothing
LONGEST_DETOUR = 40  # moves, beyond the stretch that it replaces


class Route(Record):
    """A path of the head, cell by cell."""

    moves: int
    cells: Annotated[Array, int, MAX_CELLS + 1]  # the head's own cell, then one for each move


class Router(Record):
    """The working memory of the route searches: the best route so far, and a candidate."""

    rng: Rng
    route: Route
    candidate: Route
    length: int  # of the snake
    spare: int  # free cells once it has eaten
    opens: Annotated[Array, int, MAX_CELLS]  # the first move that may enter a cell; 0 if free
    opens_after: Annotated[Array, int, MAX_CELLS]  # the same, once the candidate is played
    place: Annotated[Array, int, MAX_CELLS]  # in the route; 0 if off it

    search: int  # numbers the searches, so that `seen` never needs clearing
    seen: Annotated[Array, int, MAX_CELLS]
    arrival: Annotated[Array, int, MAX_CELLS]
    came_from: Annotated[Array, int, MAX_CELLS]
    queue: Annotated[Array, int, MAX_CELLS]


@kernel
def prepare(router: Router, layout: Layout, state: SnakeState) -> None:
    """Read the position, and start with an empty route."""
    snake = state.snakes[0]
    router.length, router.spare = snake.length, layout.floor - snake.length - 1
    router.route.moves, router.route.cells[0] = 0, snake.head
    for cell in range(layout.width * layout.height):
        opens = 0 if state.owner[cell] == FREE else moves_until_free(state, cell)
        router.opens[cell], router.opens_after[cell], router.place[cell] = opens, opens, 0


@kernel
def begin_search(router: Router, start: int, time: int) -> None:
    router.search += 1
    router.queue[0], router.seen[start], router.arrival[start] = start, router.search, time


@kernel
def _find_stretch(router: Router, exits: Array, leave: int, rejoin: int) -> int:
    """The quickest other way from one place in the route to another, or to any beyond that.

    Returns the cell at which it rejoins, or NONE.
    """
    start, ways = router.route.cells[leave], exits.shape[1]
    begin_search(router, start, leave)
    done, queued, first_way = 0, 1, random_below(router.rng, ways)
    while done < queued:
        cell, done = router.queue[done], done + 1
        time = router.arrival[cell] + 1
        if time > rejoin + LONGEST_DETOUR:
            break
        for way in range(first_way, first_way + ways):
            onward = exits[cell, way if way < ways else way - ways]
            if (
                onward == NONE
                or router.seen[onward] == router.search
                or router.opens[onward] > time
            ):
                continue
            place = router.place[onward]
            if 0 < place <= leave or (cell == start and place == leave + 1):
                continue
            router.seen[onward], router.arrival[onward] = router.search, time
            router.came_from[onward], router.queue[queued], queued = cell, onward, queued + 1
            if place >= rejoin:
                return int(onward)
    return NONE


@kernel
def _splice(router: Router, leave: int, end: int) -> bool:
    """Make the candidate: the route with the stretch just found. False if it meets the body."""
    route, candidate, time = router.route, router.candidate, router.arrival[end]
    for place in range(leave + 1):
        candidate.cells[place] = route.cells[place]
    cell = end
    for place in range(time, leave, -1):
        candidate.cells[place], cell = cell, router.came_from[cell]
    for place in range(router.place[end] + 1, route.moves + 1):
        time += 1
        candidate.cells[time] = route.cells[place]
        if router.opens[route.cells[place]] > time:
            return False
    candidate.moves = time
    return True


@kernel
def _adopt_candidate(router: Router) -> None:
    route, candidate = router.route, router.candidate
    for place in range(1, route.moves + 1):
        router.place[route.cells[place]] = 0
    route.moves = candidate.moves
    for place in range(1, route.moves + 1):
        route.cells[place], router.place[candidate.cells[place]] = candidate.cells[place], place


@kernel
def _next_food_cost(router: Router, exits: Array, limit: float) -> float:
    """The cost of reaching the next food after the candidate. Gives up beyond `limit`."""
    eaten, weight = router.candidate.moves, NEXT_FOOD_WEIGHT / router.spare
    begin_search(router, router.candidate.cells[eaten], eaten)
    done, queued, time, unseen, cost, finds_tail = 0, 1, eaten, router.spare, 0.0, False
    while done < queued and (unseen > 0 or not finds_tail):
        time += 1
        price, ring_end = weight * (time - eaten), queued
        if cost + unseen * price > limit:
            return FATAL
        for index in range(done, ring_end):
            for way in range(exits.shape[1]):
                cell = exits[router.queue[index], way]
                if cell == NONE or router.seen[cell] == router.search:
                    continue
                if router.opens_after[cell] < time:  # eating holds the tail back for one move
                    router.seen[cell], router.queue[queued] = router.search, cell
                    queued += 1
                    if router.opens_after[cell] < eaten:
                        unseen, cost = unseen - 1, cost + price
                    else:
                        finds_tail = True
        done = ring_end
    return cost + unseen * weight * (router.length + router.spare) if finds_tail else FATAL


@kernel
def _candidate_cost(router: Router, exits: Array, limit: float) -> float:
    candidate = router.candidate
    if router.spare == 0:
        return float(candidate.moves)
    for place in range(1, candidate.moves + 1):
        router.opens_after[candidate.cells[place]] = place + router.length
    cost = candidate.moves + _next_food_cost(router, exits, limit - candidate.moves)
    for place in range(1, candidate.moves + 1):
        router.opens_after[candidate.cells[place]] = router.opens[candidate.cells[place]]
    return cost


@kernel
def _find_shortest(router: Router, exits: Array, goal: int) -> bool:
    """Make the empty route into the quickest way to `goal`, if there is one."""
    router.place[goal] = MAX_CELLS  # as if it lay far along the route
    end = _find_stretch(router, exits, router.route.moves, router.place[goal])
    router.place[goal] = 0
    if end == NONE:
        return False
    _splice(router, router.route.moves, end)
    _adopt_candidate(router)
    return True


@kernel
def route_to_tail(router: Router, exits: Array, layout: Layout, state: SnakeState) -> bool:
    """Find the quickest way to the tail through cells that are free now."""
    prepare(router, layout, state)
    for cell in range(layout.width * layout.height):
        if router.opens[cell] > 1:
            router.opens[cell] = 2 * MAX_CELLS
    return _find_shortest(router, exits, state.snakes[0].tail)


@kernel
def route_to_food(router: Router, exits: Array, layout: Layout, state: SnakeState) -> bool:
    """Improve the shortest route by random detours. False if none found is safe to eat by."""
    prepare(router, layout, state)
    for apple in state.apples:
        if apple != state.food and has_food(state, apple):  # eating it would hold the tail back
            router.opens[apple] = 2 * MAX_CELLS
    if not _find_shortest(router, exits, state.food):
        return False
    route, longest = router.route, STALL_LAPS * layout.floor - state.hunger
    cost = _candidate_cost(router, exits, FATAL)
    tries = min(LEAST_TRIES + TRIES_A_MOVE * route.moves, MOST_TRIES)
    for attempt in range(tries):
        leave = random_below(router.rng, route.moves)
        span = 1 + random_below(router.rng, 1 << random_below(router.rng, SPAN_DOUBLINGS))
        end = _find_stretch(router, exits, leave, min(leave + span, route.moves))
        if end != NONE and _splice(router, leave, end) and router.candidate.moves <= longest:
            limit = cost + TOLERANCE * (1 - attempt / tries)
            changed = _candidate_cost(router, exits, limit)
            if changed <= limit:
                cost = changed
                _adopt_candidate(router)
    return cost < FATAL
