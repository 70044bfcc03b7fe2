"""The role and the senses of Coins. This folder stands for a game's folder under ai/."""

from typing import NamedTuple

from neurocade.ai.spec import AiSpec, RoleSpec, Senses
from neurocade.game.controller import PLAYER
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Record
from tests.third_game.game.spec import NAME, STALL_MOVES, move, place_ahead

EVERY_WAY = 0b1111


class CoinsTerms(NamedTuple):
    """What one move brought. A reward gives each term a weight."""

    coin: float
    step: float


@kernel
def step(state, layout, choice, weights):
    happened = move(state, layout, choice)
    return CoinsTerms(coin=1.0 * bool(happened & events.ATE_FOOD), step=1.0), happened


@kernel
def is_over(state, layout):
    return state.end != events.PLAYING or state.hunger >= STALL_MOVES


@kernel
def legal_moves(state, layout, actor):
    return EVERY_WAY


class Scratch(Record):
    """Working memory, of which these senses need none."""

    unused: int


@kernel
def sense(state, layout, scratch, rows):
    """One sense for each move: how near to the coin it leads, from 0 to 1."""
    for way in range(4):
        ahead, width = place_ahead(state, layout, way), layout.width
        moves = abs(ahead % width - state.coin % width) + abs(ahead // width - state.coin // width)
        rows[way, 0] = 1 / (1 + moves)
    return EVERY_WAY


COINS = RoleSpec(
    name=NAME,
    game=NAME,
    seat=PLAYER,
    title="Coins",
    plural="Coins",
    terms=CoinsTerms,
    step=step,
    is_over=is_over,
    legal_moves=legal_moves,
    actions=4,
)
MOVES = Senses(COINS, "moves", 1, ("near_coin",), sense, Scratch, NAME)
SPEC = AiSpec(roles=(COINS,), senses=(MOVES,), observations=(MOVES,))
