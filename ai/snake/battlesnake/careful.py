"""The hand-written move that `serve` makes where its agent cannot: in other games, or when late."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from neurocade.ai.snake.battlesnake.request import MoveRequest, WireSnake
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.search import within_reach

ROOM_ENOUGH = 60  # cells; it counts no further, so that it is quick on any board

Place = tuple[int, int]


def _ahead(request: MoveRequest, place: Place, way: Direction) -> Place:
    x, y = place[0] + way.step[0], place[1] - way.step[1]
    return (x % request.board.width, y % request.board.height) if request.wraps else (x, y)


def _head_of(snake: WireSnake) -> Place:
    return snake.body[0].x, snake.body[0].y


def _open_places(request: MoveRequest) -> Callable[[Place], bool]:
    """Make the test of whether a place will be free after this turn."""
    board, you = request.board, request.you
    # A last part moves off in time. Where a tail is stacked, the part before it holds the cell.
    snakes = [you, *request.rivals]
    bodies = {(part.x, part.y) for snake in snakes for part in snake.body[:-1] or snake.body}
    bodies |= {(neck.x, neck.y) for neck in you.body[1:2]}
    return lambda at: 0 <= at[0] < board.width and 0 <= at[1] < board.height and at not in bodies


def crashes(request: MoveRequest, way: Direction) -> bool:
    """Tell whether a move leads into a wall or a body."""
    return not _open_places(request)(_ahead(request, _head_of(request.you), way))


def careful_move(request: MoveRequest) -> Direction:
    """Keep off walls, bodies and hazards, out of pockets and away from heads, and go for food."""
    board, you = request.board, request.you
    ahead, is_open = partial(_ahead, request), _open_places(request)

    def room_from(start: Place) -> int:
        def beside(place: Place) -> Iterator[Place]:
            return filter(is_open, (ahead(place, way) for way in DIRECTIONS))

        return len([*islice(within_reach(start, beside), min(len(you.body), ROOM_ENOUGH))])

    def preference(way: Direction) -> tuple[int, ...]:
        x, y = place = ahead(_head_of(you), way)
        if not is_open(place):
            return (False,)
        to_food = min((abs(food.x - x) + abs(food.y - y) for food in board.food), default=0)
        return True, place not in hazards, room_from(place), place not in contested, -to_food

    hazards = {(hazard.x, hazard.y) for hazard in board.hazards}
    heads = [_head_of(rival) for rival in request.rivals if len(rival.body) >= len(you.body)]
    contested = {ahead(head, way) for head in heads for way in DIRECTIONS}
    return max(DIRECTIONS, key=preference)
