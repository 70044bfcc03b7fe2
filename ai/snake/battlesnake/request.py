"""A request from a Battlesnake engine, checked, and turned into one of our own positions."""

from itertools import pairwise
from typing import NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from neurocade.game.core.directions import UP
from neurocade.game.snake import battle
from neurocade.game.snake.battlesnake import STANDARD, USUAL_TIMEOUT, WRAPPED
from neurocade.game.snake.level import MAX_CELLS, MAX_SIDE, MIN_SIDE, START_LENGTH, open_field
from neurocade.game.snake.spec import BATTLE, SnakeCourse
from neurocade.game.snake.state import FREE, SnakeState
from neurocade.game.snake.view import SnakeStateView

MOST_SNAKES = 64
MOST_POINTS = 2 * MAX_CELLS  # in one list, as parts and hazards may be stacked


class WirePoint(BaseModel, frozen=True):
    """A cell, counted from the bottom left."""

    x: int
    y: int


class WireSnake(BaseModel):
    """A snake as the protocol gives it, head first."""

    id: str = Field(max_length=200)
    health: int = battle.FULL_HEALTH
    body: list[WirePoint] = Field(min_length=1, max_length=MOST_POINTS)


class WireBoard(BaseModel):
    """A board as the protocol gives it."""

    width: int = Field(ge=1, le=MAX_SIDE)
    height: int = Field(ge=1, le=MAX_SIDE)
    snakes: list[WireSnake] = Field(max_length=MOST_SNAKES)
    food: list[WirePoint] = Field(default=[], max_length=MOST_POINTS)
    hazards: list[WirePoint] = Field(default=[], max_length=MOST_POINTS)

    def holds(self, point: WirePoint) -> bool:
        return 0 <= point.x < self.width and 0 <= point.y < self.height

    def cell(self, point: WirePoint) -> int:
        return (self.height - 1 - point.y) * self.width + point.x


class _Ruleset(BaseModel):
    name: str = STANDARD


class _Game(BaseModel):
    id: str = Field(max_length=200)
    ruleset: _Ruleset = _Ruleset()
    timeout: int = Field(default=USUAL_TIMEOUT, ge=0)


class Seated(NamedTuple):
    """One snake in one game. A server may be playing both."""

    game_id: str
    snake_id: str


class WireRequest(BaseModel):
    """The body of any of the three POSTs. At the end of a game, a head may be off the board."""

    game: _Game
    turn: int = Field(default=0, ge=0)
    board: WireBoard
    you: WireSnake

    @property
    def seated(self) -> Seated:
        return Seated(self.game.id, self.you.id)


class MoveRequest(WireRequest):
    """A request for a move."""

    @model_validator(mode="after")
    def _lies_on_its_board(self) -> Self:
        parts = [part for snake in (self.you, *self.board.snakes) for part in snake.body]
        if not all(map(self.board.holds, [*parts, *self.board.food])):
            raise ValueError("a snake or a food is off the board")
        return self

    @property
    def rivals(self) -> list[WireSnake]:
        return [snake for snake in self.board.snakes if snake.id != self.you.id]

    @property
    def wraps(self) -> bool:
        return WRAPPED in self.game.ruleset.name

    def view(self) -> SnakeStateView | None:
        """Give the position as a battle, or None if it is not one that our rules can hold."""
        board, is_ours = self.board, self.game.ruleset.name in (STANDARD, WRAPPED)
        fits = min(board.width, board.height) >= MIN_SIDE and not board.hazards
        if not (is_ours and fits and len(self.rivals) == 1):
            return None
        course = SnakeCourse(
            open_field(board.width, board.height, self.wraps), is_duel=True, mode=BATTLE
        )
        state = course.blank_state()
        state.tick = state.moves = min(self.turn, battle.MOST_TURNS // 2)
        for index, snake in enumerate([self.you, *self.rivals]):
            if not self._lay_snake(course, state, index, snake):
                return None
        for cell in map(board.cell, board.food):
            battle.set_food(state, cell, bool(state.owner[cell] == FREE))
        state.hunger = battle.FULL_HEALTH - max(snake.health for snake in state.snakes)
        battle.find_nearest_food(state, course.level.layout)
        return course.view(state)

    def _lay_snake(
        self, course: SnakeCourse, state: SnakeState, index: int, given: WireSnake
    ) -> bool:
        """Return False unless the body is one line of free cells, stacked only at its tail."""
        parts, neighbour = [*map(self.board.cell, given.body)], course.level.layout.neighbour
        cells = [*dict.fromkeys(parts)]
        is_line = all(cell in neighbour[behind] for cell, behind in pairwise(cells))
        is_whole = len(parts) >= START_LENGTH and set(parts[len(cells) - 1 :]) == {cells[-1]}
        if not (is_line and is_whole) or state.owner[cells].any():
            return False
        snake = state.snakes[index]
        snake.head, snake.tail, snake.vacated = cells[0], cells[-1], cells[-1]
        snake.length, snake.stacked = len(parts), len(parts) - len(cells)
        snake.score = len(parts) - START_LENGTH
        snake.health = max(1, min(given.health, battle.FULL_HEALTH))
        snake.heading = neighbour[cells[1]].tolist().index(cells[0]) if len(cells) > 1 else UP
        state.owner[cells], state.onward[cells] = index + 1, [cells[0], *cells[:-1]]
        state.entered[cells] = range(state.tick, state.tick - len(cells), -1)
        return True
