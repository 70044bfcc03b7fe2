"""How a duel looks to a snake that reacts late, or sees only so far."""

from neurocade.game.core.directions import NONE
from neurocade.game.snake.state import FREE
from neurocade.game.snake.view import SnakeStateView, apple_cells, body_cells

LEAST_SEEN = 2  # cells of the rival, which give it a heading


def _take_back_moves(view: SnakeStateView, moves: int) -> None:
    """Put the rival's head where it was. Its length is still known."""
    body = list(dict.fromkeys(body_cells(view.state, 1).tolist()))
    moves = min(moves, len(body) - LEAST_SEEN)
    if moves > 0:
        rival, (head, neck) = view.state.snakes[1], body[moves : moves + LEAST_SEEN]
        view.state.owner[body[:moves]] = FREE
        view.state.onward[head] = head  # for senses that follow a body from its tail
        rival.head, rival.heading = head, view.level.layout.neighbour[neck].tolist().index(head)


def perceive(
    view: SnakeStateView, remembered: tuple[()], late: int, sight: int
) -> tuple[SnakeStateView, tuple[()]]:
    """It misses the rival's last `late` moves, and any apple that is as new or out of sight."""
    noticed = SnakeStateView(view.state, view.level)
    if late:
        _take_back_moves(noticed, late)
    state, (x, y) = noticed.state, view.position
    is_new = state.hunger < late and not state.is_battle  # whose food comes at any time
    for apple in apple_cells(state):
        apple_x, apple_y = view.level.cell(apple)
        if is_new or 0 < sight < abs(x - apple_x) + abs(y - apple_y):
            state.foods[apple // 8] &= 0xFF ^ 1 << apple % 8
            state.food = NONE if apple == state.food else state.food
    return noticed, remembered


SPEC = perceive
