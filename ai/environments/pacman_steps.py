"""One step of Pac-Man. An action is a direction."""

from typing import NamedTuple

from neurocade.ai.environments.episode import Episode, Standing
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.pacman import rules
from neurocade.game.pacman.level import Layout
from neurocade.game.pacman.state import PacManState


class Terms(NamedTuple):
    dot: float
    energizer: float
    ghost: float
    fruit: float
    board: float
    death: float
    stall: float
    step: float
    points: float


class Setup(Record):
    opening: PacManState  # blank but for the settings, as `start_game` expects
    board: int
    has_rival: bool  # a match then makes the move, and leaves its events in the episode


@kernel
def restart(setup: Setup, states: Array, index: int, layout: Layout, seed: int) -> None:
    states[index] = setup.opening
    rules.start_game(states[index], layout, seed, setup.board)
    rules.move(states[index], layout, NONE)  # through READY, so that the first step is a move


@kernel
def play(setup: Setup, episode: Episode, state: PacManState, layout: Layout, action: int) -> Terms:
    if not setup.has_rival:
        episode.happened = rules.move(state, layout, action)
    return Terms(
        dot=1.0 * bool(episode.happened & events.ATE_DOT),
        energizer=1.0 * bool(episode.happened & events.ATE_ENERGIZER),
        ghost=1.0 * bool(episode.happened & events.ATE_GHOST),
        fruit=1.0 * bool(episode.happened & events.ATE_FRUIT),
        board=1.0 * bool(episode.happened & events.CLEARED),
        death=1.0 * bool(episode.happened & events.DIED),
        stall=1.0 * rules.is_stalled(state, layout),
        step=1.0,
        points=1.0 * (state.score - episode.score),
    )


@kernel
def standing(setup: Setup, state: PacManState, layout: Layout) -> Standing:
    legal = 0
    for way in range(4):
        legal |= int(layout.neighbour[state.pacman.tile, way] != NONE) << way
    progress = rules.progress(state, layout)
    return Standing(state.score, progress, rules.is_stalled(state, layout), legal)
