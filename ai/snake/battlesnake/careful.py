"""The hand-written move that `serve` makes where its agent cannot: in other games, or when late."""

from neurocade.ai.snake.battlesnake.request import MoveRequest
from neurocade.game.core.directions import DIRECTIONS, Direction

ROOM_ENOUGH = 60  # cells; it counts no further, so that it is quick on any board

Place = tuple[int, int]


def careful_move(request: MoveRequest) -> Direction:
    """Keep off walls, bodies and hazards, out of pockets and away from heads, and go for food."""
    board, you = request.board, request.you

    def ahead(place: Place, way: Direction) -> Place:
        x, y = place[0] + way.step[0], place[1] - way.step[1]
        return (x % board.width, y % board.height) if request.wraps else (x, y)

    def is_open(place: Place) -> bool:
        return 0 <= place[0] < board.width and 0 <= place[1] < board.height and place not in bodies

    def room_from(start: Place) -> int:
        reached, enough = [start], min(len(you.body), ROOM_ENOUGH)
        for place in reached:
            if len(reached) >= enough:
                return enough
            beside = (ahead(place, way) for way in DIRECTIONS)
            reached += [each for each in beside if is_open(each) and each not in reached]
        return len(reached)

    def preference(way: Direction) -> tuple[int, ...]:
        x, y = place = ahead((you.body[0].x, you.body[0].y), way)
        if not is_open(place):
            return (False,)
        to_food = min((abs(food.x - x) + abs(food.y - y) for food in board.food), default=0)
        return True, place not in hazards, room_from(place), place not in contested, -to_food

    # A last part moves off in time. Where a tail is stacked, the part before it holds the cell.
    snakes = [you, *request.rivals]
    bodies = {(part.x, part.y) for snake in snakes for part in snake.body[:-1] or snake.body}
    bodies |= {(neck.x, neck.y) for neck in you.body[1:2]}
    hazards = {(hazard.x, hazard.y) for hazard in board.hazards}
    heads = [rival.body[0] for rival in request.rivals if len(rival.body) >= len(you.body)]
    contested = {ahead((head.x, head.y), way) for head in heads for way in DIRECTIONS}
    return max(DIRECTIONS, key=preference)
