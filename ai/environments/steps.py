"""The compiled loop over a batch of games. The kind of `setup` picks the game."""

from typing import Any, NamedTuple

from neurocade.ai.environments import pacman_steps as pacman
from neurocade.ai.environments import snake_steps as snake
from neurocade.ai.environments.episode import Episode
from neurocade.ai.environments.switch import Switch
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.game.core import events
from neurocade.game.core.compiled import kernel
from neurocade.game.core.records import Array
from neurocade.game.core.rng import random_below

TRAINING_SEEDS = 1 << 62
MOST_ACTIONS = 4
CARRY_ON, RESTART = -1, -2  # in place of an action


class Report(NamedTuple):
    """An entry for each game. `reward` and `terms` start at zero."""

    reward: Array
    terminated: Array
    truncated: Array
    terms: Array  # (games, terms), weighted
    score: Array
    progress: Array
    mask: Array  # (games, actions)


def _by_setup(*kernels: Any) -> Switch:
    setups = (pacman.Setup.dtype, snake.Setup.dtype, snake.DuelSetup.dtype)
    return Switch(dict(zip(setups, kernels, strict=True)))


_restart = _by_setup(pacman.restart, snake.restart, snake.restart_duel)
_play = _by_setup(pacman.play, snake.play, snake.play_duel)
_standing = _by_setup(pacman.standing, snake.standing, snake.standing)


@kernel
def are_actions(actions: Array, choices: int) -> bool:
    lowest = highest = 0
    for index in range(len(actions)):
        lowest, highest = min(lowest, actions[index]), max(highest, actions[index])
    return lowest >= 0 and highest < choices


@kernel
def _begin(episode: Episode) -> None:
    """A game's seed is the one that was given, or else the next of its own series."""
    if not episode.is_seed_given:
        episode.seed = FIRST_TRAINING_SEED + random_below(episode.later_seeds, TRAINING_SEEDS)
    episode.steps, episode.happened, episode.is_seed_given = 0, 0, False


@kernel
def step_all(
    setups: Array,
    layouts: Array,
    episodes: Array,
    states: Array,
    actions: Array,
    weights: Array,
    most_steps: int,
    reward: Array,
    terminated: Array,
    truncated: Array,
    terms: Array,
    score: Array,
    progress: Array,
    mask: Array,
) -> None:
    """A game that is over starts again instead of moving. The last arguments are a `Report`."""
    setup, layout = setups[0], layouts[0]
    for index in range(len(states)):
        episode, state, action = episodes[index], states[index], actions[index]
        if action == RESTART or (episode.over and action != CARRY_ON):
            _begin(episode)
            _restart(setup, states, index, layout, episode.seed)
        elif action != CARRY_ON:
            episode.steps, total = episode.steps + 1, 0.0
            for term, amount in enumerate(_play(setup, episode, state, layout, action)):
                terms[index, term] = part = weights[term] * amount + 0.0  # never -0.0
                total += part
            reward[index] = total
        standing, has_ended = _standing(setup, state, layout), state.end != events.PLAYING
        is_cut_short = (standing.stalled and not has_ended) or episode.steps >= most_steps
        terminated[index], truncated[index] = has_ended, is_cut_short
        score[index], progress[index] = standing.score, standing.progress
        for way in range(MOST_ACTIONS):  # a fixed count, so that the loop is unrolled
            if way < mask.shape[1]:
                mask[index, way] = standing.legal >> way & 1
        episode.score, episode.over = standing.score, has_ended or is_cut_short
