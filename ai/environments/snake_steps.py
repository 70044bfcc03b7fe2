"""One step of Snake, alone or in a duel. An action is a turn: straight, right or left."""

from typing import Annotated, NamedTuple

import numpy as np

from neurocade.ai.environments.episode import Episode, Standing
from neurocade.ai.snake.senses.basic import offset_to, turned
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.snake import duel, rules
from neurocade.game.snake.level import START_LENGTH, Layout
from neurocade.game.snake.state import ACTORS, FREE, SnakeState

ROOMY = 10  # cells; with fewer within reach, the snake is cramped
EVERY_TURN = 0b111  # fatal moves are legal


class Terms(NamedTuple):
    food: float
    win: float
    death: float
    stall: float
    step: float
    closer: float
    revisit: float
    cramped: float


class DuelTerms(NamedTuple):
    food: float
    rival_food: float
    win: float
    loss: float
    draw: float
    step: float


class Setup(Record):
    """The costly terms are counted only for a reward that uses them."""

    counts_closer: bool
    counts_room: bool
    reached: Annotated[Array, int, 1 + ROOMY]  # working memory


class DuelSetup(Record):
    bodies: Annotated[Array, int, (ACTORS, START_LENGTH)]


@kernel
def restart(setup: Setup, states: Array, index: int, layout: Layout, seed: int) -> None:
    rules.start_game(states[index], layout, seed, layout.start)


@kernel
def _room(reached: Array, state: SnakeState, layout: Layout) -> int:
    """The free cells within reach of the head, counted up to ROOMY."""
    reached[0], done, room = state.snakes[0].head, 0, 0
    while done <= room:
        for way in range(4):
            cell = layout.neighbour[reached[done], way]
            is_new = cell != NONE and state.owner[cell] == FREE
            for place in range(1, room + 1):
                is_new &= reached[place] != cell
            if is_new:
                room += 1
                if room == ROOMY:
                    return room
                reached[room] = cell
        done += 1
    return room


@kernel
def _closer(layout: Layout, start: int, end: int, food: int) -> float:
    before, after = offset_to(layout, start, food), offset_to(layout, end, food)
    return 1.0 * (abs(before[0]) + abs(before[1]) - abs(after[0]) - abs(after[1]))


@kernel
def play(setup: Setup, episode: Episode, state: SnakeState, layout: Layout, action: int) -> Terms:
    snake, food, neck = state.snakes[0], state.food, state.snakes[0].head
    episode.happened = rules.move(state, layout, turned(snake.heading, action))
    counts_room = setup.counts_room and state.end == events.PLAYING
    return Terms(
        food=1.0 * bool(episode.happened & events.ATE_FOOD),
        win=1.0 * bool(episode.happened & events.CLEARED),
        death=1.0 * bool(episode.happened & events.DIED),
        stall=1.0 * rules.is_stalled(state, layout),
        step=1.0,
        closer=_closer(layout, neck, snake.head, food) if setup.counts_closer else 0.0,
        revisit=1.0 * (state.visits[np.uint64(snake.head)] > 1),
        cramped=1 - _room(setup.reached, state, layout) / ROOMY if counts_room else 0.0,
    )


@kernel
def standing(setup: Setup | DuelSetup, state: SnakeState, layout: Layout) -> Standing:
    progress = rules.progress(state, layout)
    return Standing(state.snakes[0].score, progress, rules.is_stalled(state, layout), EVERY_TURN)


@kernel
def restart_duel(setup: DuelSetup, states: Array, index: int, layout: Layout, seed: int) -> None:
    duel.start_duel(states[index], layout, seed, setup.bodies)


@kernel
def play_duel(
    setup: DuelSetup, episode: Episode, state: SnakeState, layout: Layout, action: int
) -> DuelTerms:
    """A match has made the move, and left its events in the episode."""
    return DuelTerms(
        food=1.0 * bool(episode.happened & events.ATE_FOOD),
        rival_food=1.0 * bool(episode.happened & events.RIVAL_ATE),
        win=1.0 * (state.end == events.WON),
        loss=1.0 * (state.end == events.DEAD),
        draw=1.0 * (state.end == events.DRAW),
        step=1.0,
    )
