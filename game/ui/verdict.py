"""Who won a game against a rival, and why."""

from typing import Any, NamedTuple

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.directions import NONE

SNAKES: dict[Seat, str] = {PLAYER: "Snake 1", RIVAL: "Snake 2"}


class Verdict(NamedTuple):
    winner: Seat | None
    headline: str
    reason: str


def pacman_verdict(state: Any, level: Any) -> Verdict:
    if cleared := int(state.boards_cleared):
        boards = "the board" if cleared == 1 else f"{cleared} boards"
        return Verdict(PLAYER, "Pac-Man wins", f"Pac-Man cleared {boards}.")
    dots = "1 dot" if state.food_left == 1 else f"{state.food_left} dots"
    return Verdict(RIVAL, "The ghosts win", f"Pac-Man was caught with {dots} left to clear.")


def duel_verdict(state: Any, level: Any) -> Verdict:
    winners: dict[int, Seat] = {events.WON: PLAYER, events.DEAD: RIVAL}
    winner = winners.get(int(state.end))
    headline = f"{SNAKES[winner]} wins" if winner else "A draw"
    return Verdict(winner, headline, _duel_reason(state, level))


def _duel_reason(state: Any, level: Any) -> str:
    snakes, names = state.snakes, list(SNAKES.values())
    crashed = [index for index in (0, 1) if snakes[index].crashed]
    shorter, longer = sorted(int(snake.length) for snake in snakes)
    lengths = f"both had length {longer}"
    if longer > shorter:
        lengths = f"the longer snake won, {longer} to {shorter}"
    if not crashed:
        return f"Time ran out, and {lengths}."
    # A crash leaves both heads where they were, turned to the cells that they tried to enter.
    cells = [int(level.layout.neighbour[snake.head, snake.heading]) for snake in snakes]
    met = cells[0] == cells[1] != NONE and not state.owner[cells[0]]
    if met or cells == [snakes[1].head, snakes[0].head]:
        return f"They met head on, and {lengths}."
    if len(crashed) == 2:
        return "Both crashed at once."
    (loser,) = crashed
    if cells[loser] == NONE:
        return f"{names[loser]} hit a wall."
    own = state.owner[cells[loser]] == loser + 1
    return f"{names[loser]} ran into {'itself' if own else names[1 - loser]}."
