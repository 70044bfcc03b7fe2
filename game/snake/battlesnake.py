"""A position as the body of a request in Battlesnake's protocol, version 1.

The protocol counts rows from the bottom. It has no walls, so ours are sent as deadly hazards.
"""

from collections.abc import Mapping
from typing import Any

from neurocade.game.core.directions import DIRECTIONS
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.level import WALL, Field
from neurocade.game.snake.view import SnakeStateView, apple_cells, body_cells

MOVES = {way.name.lower(): way for way in DIRECTIONS}
STANDARD, WRAPPED, SOLO = "standard", "wrapped", "solo"  # the names of rule sets
USUAL_TIMEOUT = 500  # milliseconds
FOOD_SETTING = 15  # is what the protocol calls a chance of 14 in 100

Json = dict[str, Any]


def _point(level: Field, cell: int) -> Json:
    x, y = level.cell(cell)
    return {"x": x, "y": level.height - 1 - y}


def _snake(view: SnakeStateView, index: int, game_id: str, shouts: Mapping[int, str]) -> Json:
    """The view has its own snake first, whichever actor that is."""
    snake, actor = view.state.snakes[index], index ^ view.actor
    body = [_point(view.level, cell) for cell in body_cells(view.state, index)]
    return {
        "id": f"{game_id}-{actor + 1}",
        "name": f"Snake {actor + 1}",
        "latency": "0",
        "health": int(snake.health) if view.state.is_battle else FULL_HEALTH,
        "body": body,
        "head": dict(body[0]),
        "length": len(body),
        "shout": shouts.get(actor, ""),
        "squad": "",
        "customizations": {"color": "", "head": "", "tail": ""},
    }


def _ruleset(view: SnakeStateView, has_walls: bool) -> Json:
    name = STANDARD if view.state.snakes[1].length else SOLO
    squad = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")
    settings = {
        "foodSpawnChance": FOOD_SETTING if view.state.is_battle else 0,
        "minimumFood": 1,
        "hazardDamagePerTurn": FULL_HEALTH if has_walls else 0,
        "hazardMap": "",
        "hazardMapAuthor": "",
        "royale": {"shrinkEveryNTurns": 0},
        "squad": dict.fromkeys(squad, False),
    }
    name = WRAPPED if view.level.layout.wraps else name
    return {"name": name, "version": "neurocade", "settings": settings}


def request_for(
    view: SnakeStateView,
    game_id: str,
    timeout: int = USUAL_TIMEOUT,
    shouts: Mapping[int, str] | None = None,
) -> Json:
    """Write the request for the view's own snake. `shouts` are those of the last turn, by actor."""
    level, snakes, shouts = view.level, view.state.snakes, shouts or {}
    walls = [cell for cell, symbol in enumerate("".join(level.rows)) if symbol == WALL]
    seated = (view.actor, 1 - view.actor)  # so that both snakes are sent the same list
    living = [index for index in seated if snakes[index].length and not snakes[index].crashed]
    return {
        "game": {
            "id": game_id,
            "ruleset": _ruleset(view, bool(walls)),
            "map": STANDARD,
            "timeout": timeout,
            "source": "",
        },
        "turn": int(view.state.tick),
        "board": {
            "height": level.height,
            "width": level.width,
            "snakes": [_snake(view, index, game_id, shouts) for index in living],
            "food": [_point(level, cell) for cell in sorted(apple_cells(view.state))],
            "hazards": [_point(level, cell) for cell in walls],
        },
        "you": _snake(view, 0, game_id, shouts),
    }
