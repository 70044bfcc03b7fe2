"""The `position` senses, which are what the value network is told of a duel."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.snake.bitboards import ONE, count_bits, holds
from neurocade.ai.snake.search.position import Lookahead, Turn, begin_line, walls_beside
from neurocade.ai.snake.search.territory import NEVER, Floods, flood_from_heads, nearness
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import BACK
from neurocade.game.core.records import Array, Record
from neurocade.game.snake.battle import FULL_HEALTH
from neurocade.game.snake.level import Layout
from neurocade.game.snake.rules import cells_apart
from neurocade.game.snake.state import SnakeState

STANDARD_FLOOR = 11 * 11


class SideInputs(NamedTuple):
    """The inputs that each snake has. assets/senses.yaml says what they mean."""

    territory: float
    some_territory: float
    territory_for_length: float
    within_one: float
    within_two: float
    within_four: float
    within_seven: float
    inland: float
    wide: float
    depth: float
    foods: float
    food_near: float
    food_pull: float
    health: float
    starving: float
    length: float
    trapped: float
    trapped_soon: float
    exit_near: float
    exit_slack: float
    holds_own_tail: float
    holds_other_tail: float
    off_centre: float
    walls: float


class SharedInputs(NamedTuple):
    """The inputs that are about both snakes, or about the game."""

    longer: float
    shorter: float
    small_lead: float
    length_lead: float
    lead_for_time: float
    heads_near: float
    heads_apart: float
    heads_can_meet: float
    no_food: float
    time_ending: float
    battle: float
    small_board: float


SIDE_INPUTS = len(SideInputs._fields)
LABELS = (
    *SideInputs._fields,
    *(f"rival_{name}" for name in SideInputs._fields),
    *SharedInputs._fields,
)
INPUTS = len(LABELS)


class Survey(Record):
    """A line of play, and the inputs of the position on it that was last described."""

    inputs: Annotated[Array, np.float32, INPUTS]
    floods: Floods
    line: Lookahead


@kernel
def _off_centre(layout: Layout, cell: int) -> float:
    across = abs(2 * layout.column[np.uint64(cell)] + 1 - layout.width)
    down = abs(2 * layout.row[np.uint64(cell)] + 1 - layout.height)
    return 0.0 if layout.wraps else (across + down) / (layout.width + layout.height)


@kernel
def _describe_side(survey: Survey, layout: Layout, turn: Turn, side: int) -> SideInputs:
    line, territory, duellist = survey.line, survey.floods.territories[side], turn.sides[side]
    cells, sizes, size, time = territory.cells, territory.sizes, territory.area, survey.floods.time
    inland = squares = foods = 0
    cells[line.words + 1] = cells[1] >> np.uint64(layout.width - 1) >> ONE
    for word in range(1, line.words + 1):
        pairs = cells[word] & cells[word + 1]
        squares += count_bits(pairs & pairs >> ONE & ~line.last_column)
        inland += count_bits(cells[word] & line.inland[word])
        foods += count_bits(cells[word] & turn.food[word])
    slack = (sizes[min(territory.to_exit, time)] - territory.to_exit) * (territory.to_exit != NEVER)
    spare_health = duellist.health - min(territory.to_food, 30)
    share = 2 / layout.floor
    return SideInputs(
        territory=size * share,
        some_territory=size / (size + 8),
        territory_for_length=size / (size + duellist.length),
        within_one=sizes[1] * (1 / 3),
        within_two=sizes[min(2, time)] * (1 / 8),
        within_four=sizes[min(4, time)] * (1 / 24),
        within_seven=sizes[min(7, time)] * (1 / 50),
        inland=inland * share,
        wide=squares / (size + 1),
        depth=territory.depth / (layout.width + layout.height),
        foods=min(foods, 9) * (1 / 3),
        food_near=nearness(territory.to_food),
        food_pull=min(territory.food_pull, 3.0),
        health=duellist.health * (1 / FULL_HEALTH),
        starving=max(0, 20 - spare_health) * (1 / 20),
        length=duellist.length * 2 * share,
        trapped=np.float64(territory.trapped_at != NEVER),
        trapped_soon=nearness(territory.trapped_at),
        exit_near=nearness(territory.to_exit),
        exit_slack=min(slack, 12) * (1 / 12),
        holds_own_tail=np.float64(holds(line, cells, duellist.tail_cell)),
        holds_other_tail=np.float64(holds(line, cells, turn.sides[1 - side].tail_cell)),
        off_centre=_off_centre(layout, duellist.head_cell),
        walls=walls_beside(layout, duellist.head_cell) * 0.5,
    )


@kernel
def _describe_both(line: Lookahead, layout: Layout, turn: Turn, turns_left: int) -> SharedInputs:
    lead = turn.sides[0].length - turn.sides[1].length
    apart = cells_apart(layout, turn.sides[0].head_cell, turn.sides[1].head_cell)
    foods = 0
    for word in range(1, line.words + 1):
        foods += count_bits(turn.food[word])
    # The foods still to come can change a lead by about the root of their number.
    swing = math.sqrt(1 + max(0, turns_left) / (layout.width + layout.height))
    is_timed = not line.is_battle
    return SharedInputs(
        longer=np.float64(lead > 0),
        shorter=np.float64(lead < 0),
        small_lead=max(-3, min(lead, 3)) * (1 / 3),
        length_lead=2 * lead / (abs(lead) + 8),
        lead_for_time=is_timed * 3 * lead / (abs(lead) + 3 * swing),
        heads_near=2 / (apart + 1),
        heads_apart=apart / (layout.width + layout.height),
        heads_can_meet=np.float64(apart % 2 == 0),
        no_food=np.float64(foods == 0),
        time_ending=is_timed / swing,
        battle=np.float64(line.is_battle),
        small_board=math.sqrt(STANDARD_FLOOR / layout.floor),
    )


@kernel
def describe(survey: Survey, layout: Layout, number: int) -> None:
    """Fill the inputs for the turn of the line that has this number."""
    line, turn = survey.line, survey.line.turns[np.uint64(number)]
    flood_from_heads(line, layout, turn, survey.floods)
    for side in range(2):
        for index, value in enumerate(_describe_side(survey, layout, turn, side)):
            survey.inputs[np.uint64(side * SIDE_INPUTS + index)] = value
    for index, value in enumerate(_describe_both(line, layout, turn, line.turns_left - number)):
        survey.inputs[np.uint64(2 * SIDE_INPUTS + index)] = value


@kernel
def sense(state: SnakeState, layout: Layout, survey: Survey, out: Array) -> int:
    """Give every move the position's own inputs, as only a search tells moves apart by them."""
    if state.snakes[1].length > 0:
        begin_line(survey.line, state, layout, 0)
        describe(survey, layout, 0)
    legal = 0b1111 ^ 1 << (state.snakes[0].heading ^ BACK)
    for way in range(4):
        for index in range(INPUTS if legal >> way & 1 else 0):
            out[way, index] = survey.inputs[index]
    return legal
