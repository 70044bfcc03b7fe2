"""`think:AGENT`, a network that keeps its own move unless it sees that move end in trouble."""

import filecmp
import random
from dataclasses import replace
from functools import cache
from typing import Any

from neurocade.ai.agents.registry import AgentRegistry, Wanted
from neurocade.ai.plugins.view import view_spec
from neurocade.ai.spec import RoleSpec, find_role
from neurocade.ai.stepper.policies import NetworkPolicy
from neurocade.ai.thinking.imagination import Imagination, PlayedLine
from neurocade.ai.thinking.spec import RoleOutlook, ThinkSettings, find_outlook
from neurocade.game.agents import THINK, Agent, AgentCard, Explanation, ImaginedLine, Wrapper
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import boxed

WARM_UP_MOVES = 30  # in which a team has two choices, as following a line needs


@cache
def _shipped_rivals(outlook: RoleOutlook) -> tuple[Agent, ...]:
    """Load them once. All thinkers can share them, as only their networks are read."""
    role, registry = outlook.role, AgentRegistry(runs_python=False)
    return tuple(registry.load(role.game, name, role.opponent_seat) for name in outlook.imagined)


def imagined_rival(outlook: RoleOutlook, faced: AgentCard | None) -> Agent:
    """The first of the role's shipped opponents that is not the one faced, nor a copy of it."""
    for agent in _shipped_rivals(outlook):
        own, theirs = agent.card.file, faced.file if faced else None
        if not (own and theirs and theirs.exists() and filecmp.cmp(own, theirs)):
            return agent
    raise NeurocadeError(f"{outlook.role.title} has no rival to imagine.")


def role_of(view: Any) -> RoleSpec:
    return find_role(view.game, view_spec(view.game).seat(view))


class Thinker(Wrapper):
    """Plays its network's move out in its head, and tries the others if that ends in trouble.

    It keeps a line for as long as the game follows it, so most moves cost only one more step.
    """

    def __init__(self, agent: Agent, settings: ThinkSettings) -> None:
        super().__init__(agent)
        form = agent.compiled
        if not (form and form.senses):
            hint = "Name a network that Neurocade trained or ships, such as think:dqn."
            cause = "it would have to answer for thousands of imagined moves in compiled code"
            raise NeurocadeError(f"{agent.name} cannot think ahead, as {cause}. {hint}")
        self._policy, self._settings = NetworkPolicy(form.network, form.senses), settings
        self.described(name=THINK + agent.name, searches=True, strength="", is_thinking=True)
        self._faced: AgentCard | None = None
        self._imagination: Imagination | None = None
        self.reset(0)

    def __deepcopy__(self, memo: Any) -> "Thinker":
        """A copy goes on as this one would, but for the line that it has to imagine again."""
        twin = self.copy()
        twin.meet(self._faced)
        twin._random.setstate(self._random.getstate())
        return twin

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._random = random.Random(f"thinking {seed}")
        self._plan: PlayedLine | None = None
        self._lines: list[PlayedLine] = []  # of the latest decision

    def meet(self, rival: AgentCard | None) -> None:
        if rival != self._faced:
            self._imagination = self._plan = None
        self._faced = rival

    def act(self, view: Any) -> Direction:
        imagination, first = self._imagination_for(view), self.agent.act(view)
        assert isinstance(first, Direction)
        outlook, plan = imagination.outlook, self._plan
        horizon = max(1, round(outlook.reach * self._settings.horizon))
        if not (plan and imagination.follow(plan, view, first, horizon)):
            plan = imagination.line(view, first, self._new_seed(), horizon)
        # An imagined rival always chooses alike, so samples would only repeat the line.
        is_exposed = self._faced is None and outlook.is_exposed(
            boxed(view.state), boxed(view.level.layout)
        )
        seeds = [self._new_seed() for _ in range(self._settings.samples if is_exposed else 0)]
        tried = [[plan, *self._samples(view, first, seeds)]]
        if plan.costs_within(outlook.wary_steps) or any(line.is_in_trouble for line in tried[0]):
            for move in view.legal:
                if move != first:
                    line = imagination.line(view, move, plan.seed, horizon)
                    tried.append([line, *self._samples(view, move, seeds)])
            if plan.has_stalled:  # a change that is no worse may open a way out later
                self._random.shuffle(tried)
            self._plan = max(tried, key=self._worth)[0]
        else:
            self._plan = plan
        self._lines = [line for lines in tried for line in lines]
        return Direction(self._plan.move)

    def warm_up(self, view: Any) -> None:
        """Load the kernels for every rival that it may imagine, as a seat can change hands."""
        super().warm_up(view)
        outlook, move = find_outlook(role_of(view)), (view.safe or view.legal)[0]
        others = [rival.compiled for rival in _shipped_rivals(outlook)]
        for other in others if outlook.role.rivalry else [None, *others]:
            imagination = Imagination(outlook, self._policy, other, view.level, WARM_UP_MOVES)
            line = imagination.sample(view, move, 1, WARM_UP_MOVES)
            imagination.follow(line, view, move, WARM_UP_MOVES)

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        start = [view.position]
        lines = [
            ImaginedLine(
                Direction(line.move),
                start + line.cells,
                line.ends_badly,
                line is self._plan,
            )
            for line in self._lines
        ]
        return replace(self.agent.explain(view, move), lines=lines)

    def _new_seed(self) -> int:
        return self._random.getrandbits(40) + 1

    def _samples(self, view: Any, move: int, seeds: list[int]) -> list[PlayedLine]:
        """Short lines under other random numbers, for the dangers that one long line may miss."""
        assert self._imagination
        sample, moves = self._imagination.sample, self._settings.sample_moves
        return [sample(view, move, seed, moves) for seed in seeds]

    def _worth(self, lines: list[PlayedLine]) -> float:
        assert self._imagination
        return sum(line.worth(self._imagination.outlook.discount) for line in lines)

    def _imagination_for(self, view: Any) -> Imagination:
        if self._imagination is None or self._imagination.level is not view.level:
            outlook = find_outlook(role_of(view))
            has_rival = outlook.role.rivalry is not None or self._faced is not None
            other = imagined_rival(outlook, self._faced).compiled if has_rival else None
            most_steps = self._settings.most_moves
            self._imagination = Imagination(outlook, self._policy, other, view.level, most_steps)
            self._plan = None
        return self._imagination


def load(wanted: Wanted) -> Agent:
    registry, name = wanted.registry, wanted.name.removeprefix(THINK)
    find_outlook(wanted.roles[0])
    agent = registry.load(wanted.game, name, wanted.seat)
    try:
        return Thinker(agent, registry.config.read("think", ThinkSettings))
    except NeurocadeError:
        agent.close()
        raise
