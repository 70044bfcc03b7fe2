"""How a duel looks to a snake that reacts late, or sees only so far."""

from neurocade.game.core.directions import NONE
from neurocade.game.snake.state import FREE
from neurocade.game.snake.view import SnakeStateView, body_cells

LEAST_SEEN = 2  # cells of the rival, which give it a heading


def _take_back_moves(view: SnakeStateView, moves: int) -> None:
    """Put the rival's head where it was. Its length is still known."""
    body = list(dict.fromkeys(body_cells(view.state, 1).tolist()))
    moves = min(moves, len(body) - LEAST_SEEN)
    if moves > 0:
        rival, (head, neck) = view.state.snakes[1], body[moves : moves + LEAST_SEEN]
        view.state.owner[body[:moves]] = FREE
        rival.head, rival.heading = head, view.level.layout.neighbour[neck].tolist().index(head)


def perceive(
    view: SnakeStateView, remembered: tuple[()], late: int, sight: int
) -> tuple[SnakeStateView, tuple[()]]:
    """It misses the rival's last `late` moves, and an apple that is as new or out of sight."""
    noticed = SnakeStateView(view.state, view.level)
    if late:
        _take_back_moves(noticed, late)
    if apple := view.food:
        x, y = view.position
        if view.state.hunger < late or 0 < sight < abs(x - apple[0]) + abs(y - apple[1]):
            noticed.state.food = NONE
    return noticed, remembered


SPEC = perceive
