"""A game with both seats steered by actions, as a PettingZoo environment."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete, Space
from pettingzoo import ParallelEnv

from neurocade.ai.environments.envs import Info
from neurocade.ai.environments.games import checked_actions
from neurocade.ai.environments.matches import SteeredSeat, SteppedMatch
from neurocade.ai.environments.rendering import Renderer, metadata_for
from neurocade.ai.environments.task import Rewards, Task, task_for
from neurocade.ai.plugins.view import View, public_view
from neurocade.ai.seeds import training_seed
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.core.rng import checked_seed

Step = tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]


class ParallelGame(ParallelEnv[str, Array, Any]):
    """An agent for each actor. A step lasts until one of them has a choice to make."""

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        rival_rewards: Rewards | None = None,
        **arguments: Any,
    ) -> None:
        if taken := sorted(arguments.keys() & {"rival", "seat"}):
            raise NeurocadeError(f"Actions steer both seats here. Leave out `{taken[0]}`.")
        task = task_for(game, ["rival_rewards"], **arguments)
        self._task = replace(task, course=task.course.with_rival())
        self._rival_rewards, rival = rival_rewards, self._rival_task(self._task, rival_rewards)
        self._rivals = rival.spec.rivals(task.course.level)
        self.possible_agents = [PLAYER, *(f"{RIVAL}_{index}" for index in range(self._rivals))]
        tasks = dict(zip(self.possible_agents, [self._task, *[rival] * self._rivals], strict=True))
        self.observation_spaces = {agent: each.space for agent, each in tasks.items()}
        self.action_spaces = {agent: Discrete(each.actions) for agent, each in tasks.items()}
        self._no_reward = {agent: dict.fromkeys(each.weights, 0.0) for agent, each in tasks.items()}
        self.metadata = metadata_for(game) | {"name": f"neurocade_{game}_v0"}
        self.agents, self.render_mode = [], render_mode
        self._renderer, self._seeds = Renderer(render_mode), np.random.default_rng()
        self._match: SteppedMatch | None = None

    @staticmethod
    def _rival_task(task: Task, rewards: Rewards | None) -> Task:
        """The seats of a duel are alike. A team has its own rewards, and its usual senses."""
        if task.course.is_duel:
            return replace(task, seat=RIVAL, rewards=task.rewards if rewards is None else rewards)
        senses = next(iter(task.spec.of_seat(RIVAL).observers))
        rewards = "default" if rewards is None else rewards
        return replace(task, seat=RIVAL, senses=senses, rewards=rewards)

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
        rival = self._rival_task(task, self._rival_rewards)
        if (count := rival.spec.rivals(task.course.level)) != self._rivals:
            name, cure = task.course.level.name, "Make another environment for it."
            raise NeurocadeError(f"{name} has {count} rivals, not {self._rivals}. {cure}")
        self._match = SteppedMatch(seed, {PLAYER: SteeredSeat(task), RIVAL: SteeredSeat(rival)})
        self._task, self.agents = base, list(self.possible_agents)
        self._renderer.follow(task.course, self._match.state, 0, is_new=True)
        return self._observe({})

    def step(self, actions: dict[str, Any]) -> Step:
        """Only the actions of agents that have a choice are read."""
        if not self.agents:
            raise ResetNeeded("Call reset() first.")
        match, given = self._begun(), {}
        for seat in (seat for seat in match.steered if seat.asked):
            if (agent := self.possible_agents[seat.actor]) not in actions:
                raise NeurocadeError(f"{agent} has a choice to make. Give it an action.")
            given[seat] = checked_actions(np.ravel(actions[agent]), 1, seat.task.actions).item()
        for seat, action in given.items():
            seat.give(action)
        self._renderer.follow(match.course, match.state, match.play_on(), is_new=False)
        ends = match.over, match.is_cut_short
        parts = {
            seat: seat.take_reward(seat.view(match.state))
            for seat in match.steered
            if seat.asked or any(ends)
        }
        observations, infos = self._observe(parts)
        rewards = {agent: sum(info["rewards"].values()) for agent, info in infos.items()}
        terminated, truncated = (dict.fromkeys(self.agents, end) for end in ends)
        self.agents = [] if any(ends) else self.agents
        return observations, rewards, terminated, truncated, infos

    def view(self, agent: str) -> View:
        """What a plug-in would be given now in this agent's place."""
        return public_view(self._seen(agent)[1])

    def action_for(self, agent: str, move: Direction) -> int:
        """The action with which this agent makes this move now."""
        seat, view = self._seen(agent)
        return seat.task.spec.action_for(view, move)

    def render(self) -> Any:
        return self._renderer.render()

    def close(self) -> None:
        self._renderer.close()

    def _begun(self) -> SteppedMatch:
        if self._match is None:
            raise ResetNeeded("Call reset() first.")
        return self._match

    def _seen(self, agent: str) -> tuple[SteeredSeat, Any]:
        if agent not in self.possible_agents:
            cure = f"Try: {', '.join(self.possible_agents)}."
            raise NeurocadeError(f"No agent is named {agent!r}. {cure}")
        match, actor = self._begun(), self.possible_agents.index(agent)
        return match.steered[bool(actor)], match.course.view(match.state, actor)

    def _observe(
        self, parts: dict[SteeredSeat, list[float]]
    ) -> tuple[dict[str, Array], dict[str, Info]]:
        """A team's senses describe a choice, so those of a member that has none are zero."""
        observations, infos = {}, {}
        for agent in self.possible_agents:
            seat, view = self._seen(agent)
            task, chooses = seat.task, bool(seat.asked) and seat.actor == view.actor
            if chooses or not task.spec.role.team:
                observations[agent], mask = task.observe(view), seat.mask(view)
            else:
                observations[agent] = np.zeros(task.space.shape, task.space.dtype)
                mask = np.ones(task.actions, np.int8)
            now = task.spec.status(view.state, view.level.layout)
            infos[agent] = {
                "chooses": chooses,
                "action_mask": mask,
                "score": now.score,
                "progress": now.progress,
                "lives": now.lives,
                "rewards": self._no_reward[agent]
                | dict(zip(task.weights, parts.get(seat, ()), strict=False)),
            }
        return observations, infos
