"""A duel in the small form that a search can copy millions of times a second.

A whole state is too large for that. This form plays by the rules of both kinds of duel, but no new
food ever appears in it. The searching snake is side 0.
"""

from typing import Annotated

import numpy as np

from neurocade.ai.snake.bitboards import ZERO, Cells, Deal, deal_rows, flip, holds
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.duel import moves_left
from neurocade.game.snake.level import MAX_CELLS, Layout
from neurocade.game.snake.rules import has_food
from neurocade.game.snake.state import FREE, SnakeState

MOST_TURNS = 60  # that a search looks ahead


class Duellist(Record):
    """One snake of a position. Its cells are those of its trail from `tail` to `head`."""

    head: int  # these two are places in the trail
    tail: int
    head_cell: int
    tail_cell: int
    length: int
    stacked: int
    health: int


class Turn(Record):
    """The position at one turn of the line that is being searched."""

    sides: Annotated[list[Duellist], Duellist, 2]
    free: Cells
    food: Cells


class Lookahead(Deal):
    """A level's sets of cells, and a line of play on it. Turn 0 is the game's own position."""

    is_battle: bool
    turns_left: int  # at turn 0
    inland: Cells  # the floor that touches no wall
    trails: Annotated[Array, np.uint16, (2, MAX_CELLS + MOST_TURNS)]
    turns: Annotated[list[Turn], Turn, MOST_TURNS + 1]


@kernel
def walls_beside(layout: Layout, cell: int) -> int:
    walls = 0
    for way in range(4):
        walls += layout.neighbour[np.uint64(cell), way] == NONE
    return walls


@kernel
def _take_snake(line: Lookahead, side: int, state: SnakeState, index: int) -> None:
    snake, duellist = state.snakes[index], line.turns[0].sides[side]
    duellist.tail, duellist.head = 0, snake.length - snake.stacked - 1
    duellist.head_cell, duellist.tail_cell = snake.head, snake.tail
    duellist.length, duellist.stacked = snake.length, snake.stacked
    duellist.health = snake.health if state.is_battle else FULL_HEALTH
    line.trails[side, 0] = snake.tail
    for place in range(duellist.head):
        line.trails[side, place + 1] = state.onward[line.trails[side, place]]


@kernel
def begin_line(line: Lookahead, state: SnakeState, layout: Layout, actor: int) -> None:
    """Make turn 0 a duel's position, with this actor's snake as side 0."""
    line.is_battle, line.turns_left = state.is_battle, moves_left(state, layout)
    deal_rows(line, layout)
    first = line.turns[0]
    for word in range(line.words + 2):
        first.free[word] = first.food[word] = line.inland[word] = ZERO
    for cell in range(layout.width * layout.height):
        if layout.is_floor[cell] and state.owner[cell] == FREE:
            flip(line, first.free, cell)
        if layout.is_floor[cell] and walls_beside(layout, cell) == 0:
            flip(line, line.inland, cell)
        if has_food(state, cell):
            flip(line, first.food, cell)
    _take_snake(line, 0, state, actor)
    _take_snake(line, 1, state, 1 - actor)


@kernel
def open_moves(line: Lookahead, layout: Layout, turn: Turn, side: int) -> int:
    """Return, as bits, the moves to a free cell or to a tail that can move off."""
    moves = 0
    for way in range(4):
        cell = layout.neighbour[np.uint64(turn.sides[side].head_cell), way]
        if cell != NONE:
            is_open = holds(line, turn.free, cell)
            for each in range(2):
                is_open |= (cell == turn.sides[each].tail_cell) & (turn.sides[each].stacked == 0)
            moves |= is_open << way
    return moves


@kernel
def _move_tail(line: Lookahead, before: Turn, after: Turn, side: int, eats: bool) -> None:
    old, new = before.sides[side], after.sides[side]
    new.tail, new.tail_cell, new.stacked = old.tail, old.tail_cell, old.stacked
    new.length, new.health = old.length + eats, FULL_HEALTH if eats else old.health - line.is_battle
    if old.stacked:
        new.stacked -= 1
    elif line.is_battle or not eats:
        flip(line, after.free, old.tail_cell)
        new.tail += 1
        new.tail_cell = line.trails[side, np.uint64(new.tail)]
    new.stacked += eats and line.is_battle


@kernel
def _move_head(
    line: Lookahead, before: Turn, after: Turn, side: int, cell: int, eats: bool
) -> None:
    new = after.sides[side]
    new.head, new.head_cell = before.sides[side].head + 1, cell
    line.trails[side, np.uint64(new.head)] = cell
    flip(line, after.free, cell)
    if eats:
        flip(line, after.food, cell)


@kernel
def _end_by(lead: int) -> int:
    return events.DRAW if lead == 0 else events.WON if lead > 0 else events.DEAD


@kernel
def play_turn(line: Lookahead, layout: Layout, number: int, way: int, rival_way: int) -> int:
    """Make the next turn from the one with this number, by two open moves. Returns its end."""
    before, after = line.turns[np.uint64(number)], line.turns[np.uint64(number + 1)]
    cell = layout.neighbour[np.uint64(before.sides[0].head_cell), np.uint64(way)]
    rival_cell = layout.neighbour[np.uint64(before.sides[1].head_cell), np.uint64(rival_way)]
    eats, rival_eats = holds(line, before.food, cell), holds(line, before.food, rival_cell)
    for word in range(1, line.words + 1):
        after.free[word], after.food[word] = before.free[word], before.food[word]
    _move_tail(line, before, after, 0, eats)
    _move_tail(line, before, after, 1, rival_eats)
    own, rival = after.sides[0], after.sides[1]
    lives = own.health > 0 and holds(line, after.free, cell)
    rival_lives = rival.health > 0 and holds(line, after.free, rival_cell)
    if not (lives and rival_lives):
        return _end_by(int(lives) - int(rival_lives))
    if cell == rival_cell:
        return _end_by(own.length - rival.length)
    _move_head(line, before, after, 0, cell, eats)
    _move_head(line, before, after, 1, rival_cell, rival_eats)
    if number + 1 >= line.turns_left:
        return _end_by(0 if line.is_battle else own.length - rival.length)
    return events.PLAYING
