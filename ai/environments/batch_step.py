"""The kernels that step and observe many games in one call, by way of the stepper."""

from functools import cache
from typing import Any, NamedTuple

from neurocade.ai.environments.spec import EnvironmentSpec
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.stepper.position import Position
from neurocade.ai.stepper.steps import StepKernels, kernel_if_possible
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.core.records import Array, Record
from neurocade.game.core.rng import Rng, random_below

TRAINING_SEEDS = 1 << 62
MOST_ACTIONS = 4
# In place of an action: leave the game as it is, start it again, or play on in its next level.
CARRY_ON, RESTART, RESUME = -1, -2, -3


class EpisodeState(Record):
    """What an environment keeps about a game, beside the game's own state."""

    seed: int
    is_seed_given: bool  # and not yet played
    later_seeds: Rng
    steps: int
    happened: int  # the last move's events
    over: bool


class StepResult(NamedTuple):
    """What a step brought, with an entry for each game. `reward` and `terms` start at zero."""

    reward: Array
    terminated: Array
    truncated: Array
    terms: Array  # (games, terms), weighted
    score: Array
    progress: Array
    lives: Array
    mask: Array  # (games, actions)


@kernel
def are_actions(actions: Array, choices: int) -> bool:
    lowest = highest = 0
    for index in range(len(actions)):
        lowest, highest = min(lowest, actions[index]), max(highest, actions[index])
    return lowest >= 0 and highest < choices


@kernel
def begin_episode(episode: EpisodeState) -> None:
    """Start an episode, from the seed that was given or else the next of its own series."""
    if not episode.is_seed_given:
        episode.seed = FIRST_TRAINING_SEED + random_below(episode.later_seeds, TRAINING_SEEDS)
    episode.steps, episode.happened, episode.is_seed_given = 0, 0, False


@kernel
def one_of(states: Array, layouts: Array, turns: Array, index: int) -> Position:
    return Position(states[index : index + 1], layouts, turns[index : index + 1])


@cache
def step_all_for(spec: EnvironmentSpec, stepper: StepKernels) -> Kernel:
    restart, status = spec.restart, spec.status
    heading, direction = spec.role.heading, spec.role.direction
    begin, step, actor_of, is_over = stepper.begin, stepper.step, stepper.actor, stepper.is_over

    @kernel_if_possible
    def step_all(
        indices: Array,
        states: Array,
        layouts: Array,
        turns: Array,
        other: Any,
        setups: Array,
        episodes: Array,
        actions: Array,
        weights: Any,
        most_steps: int,
        reward: Array,
        terminated: Array,
        truncated: Array,
        terms: Array,
        score: Array,
        progress: Array,
        lives: Array,
        mask: Array,
    ) -> None:
        """Step each game, or start it again if it is over. The last eight are a StepResult."""
        for index in indices:
            episode, state, action = episodes[index], states[index], actions[index]
            position = one_of(states, layouts, turns, index)
            if action == RESTART or (episode.over and action >= 0):
                begin_episode(episode)
                restart(setups[0], states, index, layouts[0], episode.seed)
                begin(position, other)
            elif action != CARRY_ON:
                choice, total = NONE, 0.0
                if action != RESUME:
                    choice = direction(heading(state, actor_of(position)), action)
                    episode.steps += 1
                amounts, episode.happened = step(position, choice, weights, other)
                if episode.steps:  # no action has earned what comes before the first
                    for term, amount in enumerate(amounts):
                        terms[index, term] = part = weights[term] * amount + 0.0  # never -0.0
                        total += part
                reward[index] = total
            # A game that ends before the first action is due ends at the first step.
            has_ended, has_moved = state.end != events.PLAYING, episode.steps > 0
            is_cut_short = (is_over(position) and not has_ended) or episode.steps >= most_steps
            terminated[index], truncated[index] = has_moved & has_ended, has_moved & is_cut_short
            episode.over = has_moved & (has_ended | is_cut_short)
            now = status(state, layouts[0], actor_of(position))
            score[index], progress[index], lives[index] = now.score, now.progress, now.lives
            for way in range(MOST_ACTIONS):  # a fixed count, so that the loop is unrolled
                if way < mask.shape[1]:
                    mask[index, way] = now.legal >> way & 1

    return step_all


@cache
def observe_all_for(observe: Kernel, actor_of: Kernel) -> Kernel:
    @kernel
    def observe_all(
        indices: Array,
        states: Array,
        layouts: Array,
        turns: Array,
        scratches: Array,
        rows: Array,
        out: Array,
    ) -> None:
        for index in indices:
            position = one_of(states, layouts, turns, index)
            observe(position.states, layouts, actor_of(position), scratches, rows, out[index])

    return observe_all
