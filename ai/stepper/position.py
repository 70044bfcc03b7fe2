"""A game as the stepper's kernels take it: its state, its layout, and whose turn it is."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array, Record

SIDES: dict[Seat, int] = {PLAYER: 0, RIVAL: 1}  # kernels know a seat by this number
MOST_ACTORS = 16  # as many as a recording can tell apart
EVENT_KINDS = 16
LOG_SIZE = 256  # actions. One move of the player's adds far fewer than half as many
TWISTER_WORDS = 624


class Account(Record):
    """An account holds what has happened since a seat last chose, for that seat's reward."""

    happened: int
    counts: Annotated[Array, int, EVENT_KINDS]  # the ticks with each event, by the event's bit
    score: int  # the player's, when the seat chose


class Turns(Record):
    """The turns are what a Match remembers besides the state. One seat alone needs none."""

    answered: int  # a bit for each actor whose answer still holds
    is_due: Annotated[Array, int, 2]  # by side: 1 if play has stopped for its answer from outside
    actors: Annotated[Array, int, 2]  # by side: who was asked last
    answers: Annotated[Array, int, MOST_ACTORS]
    wanted: Annotated[Array, int, MOST_ACTORS]  # the directions that were held in the last tick
    accounts: Annotated[list[Account], Account, 2]
    is_logged: bool
    logged: int
    log: Annotated[Array, int, LOG_SIZE]  # the latest actions, as a timeline holds them
    # By side, the generator of `random`: its words, and then the place of the next one.
    twisters: Annotated[Array, np.uint32, (2, TWISTER_WORDS + 1)]


class Position(NamedTuple):
    """A position is one game. Each record is in an array of one, which numba passes faster."""

    states: Array
    layouts: Array
    turns: Array


@kernel
def times(account: Account, event: int) -> float:
    """Count how often an event has happened on this account."""
    kind = 0
    while event >> kind > 1:
        kind += 1
    return float(np.float64(account.counts[kind]))


@kernel
def add_events(account: Account, happened: int) -> None:
    account.happened |= happened
    for kind in range(EVENT_KINDS):
        account.counts[kind] += happened >> kind & 1


@kernel
def open_account(account: Account, score: int) -> None:
    for kind in range(EVENT_KINDS if account.happened else 0):
        account.counts[kind] = 0
    account.happened, account.score = 0, score


@kernel
def reward_of(terms: Any, weights: Any) -> float:
    total = 0.0
    for index in range(len(terms)):
        total += weights[index] * terms[index]
    return total
