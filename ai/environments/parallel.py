"""A game with both seats steered by actions, as a PettingZoo environment."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, Space
from pettingzoo import ParallelEnv

from neurocade.ai.environments.both_seats import MASKS, NO_ACTION, BothSeats
from neurocade.ai.environments.envs import Info
from neurocade.ai.environments.games import checked_actions
from neurocade.ai.environments.rendering import Renderer, metadata_for
from neurocade.ai.environments.task import Rewards, Task, task_for
from neurocade.ai.plugins.view import View, public_view
from neurocade.ai.seeds import training_seed
from neurocade.ai.spec import observations_of
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.core.rng import checked_seed

EVERY_ACTION = 0b1111
Step = tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]


def _state_size(task: Task) -> int:
    """The length of `state()`, which has room for the largest level that the games can be on."""
    senses, level = task.spec.whole_position, task.course.level
    assert senses and senses.board
    size = senses.board.size(level.width, level.height)
    if task.changes_level or task.course.changes_level:
        return max(size, senses.board.size(*task.spec.largest_generated))
    return size


class ParallelGame(ParallelEnv[str, Array, Any]):
    """This environment has an agent for each actor. A step lasts until one has a choice."""

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        rival_rewards: Rewards | None = None,
        rival_senses: str | None = None,
        **arguments: Any,
    ) -> None:
        if taken := sorted(arguments.keys() & {"rival", "seat"}):
            raise NeurocadeError(f"Actions steer both seats here. Leave out `{taken[0]}`.")
        task = task_for(game, ["rival_rewards", "rival_senses"], **arguments)
        self._task = task = replace(task, course=task.course.with_rival())
        self._rival_rewards, self._rival_senses = rival_rewards, rival_senses
        rival = self._rival_task(task)
        self.possible_agents = [PLAYER, *(f"{RIVAL}_{index}" for index in range(task.rivals))]
        tasks = dict(zip(self.possible_agents, [task, *[rival] * task.rivals], strict=True))
        self.observation_spaces = {agent: each.space for agent, each in tasks.items()}
        self.action_spaces = {agent: Discrete(each.actions) for agent, each in tasks.items()}
        self.state_space = Box(0, 255, (_state_size(task),), np.uint8)
        self._no_rewards = [dict.fromkeys(each.weights, 0.0) for each in (task, rival)]
        self.metadata = metadata_for(game) | {"name": f"neurocade_{game}_v0"}
        self.agents, self.render_mode = [], render_mode
        self._renderer, self._seeds = Renderer(render_mode), np.random.default_rng()
        self._game: BothSeats | None = None

    def _rival_task(self, task: Task) -> Task:
        """Make the rivals' task. A duel's seats are alike, and a team has rewards of its own."""
        senses, rewards = task.senses_name, task.rewards
        if not task.course.is_duel:
            senses, rewards = observations_of(task.spec.of_seat(RIVAL).role)[0].name, "default"
        senses = senses if self._rival_senses is None else self._rival_senses
        rewards = rewards if self._rival_rewards is None else self._rival_rewards
        rival = replace(task, seat=RIVAL, senses_name=senses, rewards=rewards)
        rival.require_steady_shape()
        return rival

    def observation_space(self, agent: str) -> Space[Array]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Array], dict[str, Info]]:
        base = self._task.after_reset(options)
        if seed is not None:
            self._seeds = np.random.default_rng(checked_seed(seed))
        seed = training_seed(self._seeds) if seed is None else int(seed)
        task = base.for_game(seed)
        if self._game and self._game.tasks[0] is task:
            rival = self._game.tasks[1]
        else:
            rival = self._rival_task(task)
            self._require_same_agents(rival)
        self._game = BothSeats(task, rival, seed)
        self._task, self.agents = base, list(self.possible_agents)
        self._renderer.follow(task.course, self._game.state, 0, is_new=True)
        observations, _, infos = self._observe(self._game, is_paid=False)
        return observations, infos

    def step(self, actions: dict[str, Any]) -> Step:
        """Only the actions of agents that have a choice are read."""
        game = self._begun()
        if not self.agents:
            if actions:
                raise ResetNeeded("Call reset() first.")
            return {}, {}, {}, {}, {}
        game.step(self._action_of(game, 0, actions), self._action_of(game, 1, actions))
        if self.render_mode:
            self._renderer.follow(game.course, game.state, game.happened, is_new=False)
        observations, rewards, infos = self._observe(game, is_paid=True)
        is_over = game.is_over
        terminated = dict.fromkeys(self.agents, game.has_ended)
        truncated = dict.fromkeys(self.agents, is_over and not game.has_ended)
        if is_over:
            self.agents = []
        return observations, rewards, terminated, truncated, infos

    def state(self) -> Array:
        """The whole position, as the player's `board` senses. Zeros fill any room to spare."""
        game = self._begun()
        view, senses = game.course.view(game.state), game.tasks[0].spec.whole_position
        assert senses
        board, size = senses.observation(view), self.state_space.shape[0]
        if len(board) > size:
            hint = "Make another environment for it."
            raise NeurocadeError(f"{view.level.name} is too large for `state_space`. {hint}")
        return np.pad(board, (0, size - len(board)))

    def view(self, agent: str) -> View:
        """What a plug-in would be given now in this agent's place."""
        return public_view(self._state_view(agent))

    def action_for(self, agent: str, move: Direction) -> int:
        """The action with which this agent makes this move now."""
        view = self._state_view(agent)
        return self._begun().tasks[bool(view.actor)].action_for(view, move)

    def render(self) -> Any:
        return self._renderer.render()

    def close(self) -> None:
        self._renderer.close()

    def _require_same_agents(self, rival: Task) -> None:
        name, hint = rival.course.level.name, "Make another environment for it."
        if rival.rivals != (count := len(self.possible_agents) - 1):
            raise NeurocadeError(f"{name} has {rival.rivals} rivals, not {count}. {hint}")
        if count and rival.shape != self.observation_spaces[self.possible_agents[1]].shape:
            raise NeurocadeError(f"On {name}, the rivals' senses have another shape. {hint}")

    def _begun(self) -> BothSeats:
        if self._game is None:
            raise ResetNeeded("Call reset() first.")
        return self._game

    def _state_view(self, agent: str) -> Any:
        if agent not in self.possible_agents:
            hint = f"Try: {', '.join(self.possible_agents)}."
            raise NeurocadeError(f"No agent is named {agent!r}. {hint}")
        game = self._begun()
        return game.course.view(game.state, self.possible_agents.index(agent))

    def _action_of(self, game: BothSeats, side: int, actions: dict[str, Any]) -> int:
        report, choices = game.reports[side], game.tasks[side].actions
        if not report.is_due:
            return NO_ACTION
        if (agent := self.possible_agents[report.actor]) not in actions:
            raise NeurocadeError(f"{agent} has a choice to make. Give it an action.")
        action = actions[agent]
        if type(action) in (int, np.int64) and 0 <= action < choices:
            return int(action)
        return int(checked_actions(np.ravel(action), 1, choices)[0])

    def _observe(
        self, game: BothSeats, is_paid: bool
    ) -> tuple[dict[str, Array], dict[str, float], dict[str, Info]]:
        """Give each agent its observation, reward and info. A member with no choice sees zeros."""
        observations, rewards, infos = {}, {}, {}
        agents, is_over, all_parts = self.possible_agents, game.is_over, game.parts.tolist()
        for side, members in enumerate((agents[:1], agents[1:])):
            task = game.tasks[side]
            is_due, actor, score, progress, lives, legal = game.reports[side]
            parts, masks = self._no_rewards[side], MASKS[task.actions]
            if is_paid and (is_due or is_over):
                parts = dict(zip(parts, all_parts[side], strict=False))
            reward, is_team = sum(parts.values()), task.spec.role.team
            for agent in members:
                chooses = is_due and agent == agents[actor]
                is_shown = chooses or not is_team
                if is_shown:
                    observations[agent] = game.observation(side)
                else:
                    observations[agent] = np.zeros(task.shape, task.senses.form.dtype)
                rewards[agent] = reward
                infos[agent] = {
                    "chooses": chooses,
                    "action_mask": masks[legal if is_shown else EVERY_ACTION].copy(),
                    "score": score,
                    "progress": progress,
                    "lives": lives,
                    "rewards": parts.copy(),
                }
        return observations, rewards, infos
