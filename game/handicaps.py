"""Handicaps, which make any agent err: as people do, or at random."""

import random
from bisect import bisect_left
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

from neurocade.game.agents import Agent, Explanation, Wrapper
from neurocade.game.controller import THINKING, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.games import game_part
from neurocade.game.spec import Difficulty

# The `SPEC` in a game's perception.py. It takes a state view, what it returned to be remembered
# last time, `late` and `sight`. It returns the view as it is noticed, and what to remember.
Perception = Callable[[Any, tuple[Any, ...], int, int], tuple[Any, tuple[Any, ...]]]
LAPSE = "A lapse: this move was drawn at random."
DOUBT = "A doubt: it tossed a coin between its two best moves."


def overruled(explanation: Explanation, move: Direction | None, cause: str) -> Explanation:
    """Put another move in an explanation. The agent's plan was for its own, and is dropped."""
    return replace(explanation, move=move, overruled=cause, path=None, details=None, lines=())


class Inattentive(Wrapper):
    """An agent that notices things `late` moves after they happen, and only within `sight`.

    A fraction of a move is the chance of one more, which is drawn anew at each of the player's.
    """

    def __init__(self, agent: Agent, late: float, sight: int) -> None:
        super().__init__(agent)
        self.late, self.sight, self._random = late, sight, random.Random(0)
        self._lags: dict[int, int] = {}  # by the player's move, so that thinking draws no more
        self._remembered: tuple[Any, ...] = ()
        self._noticed: Any = None

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._random.seed(f"late {seed}")
        self._lags, self._remembered, self._noticed = {}, (), None

    def act(self, view: Any) -> Direction | Thinking | None:
        perceive: Perception = game_part(view.game, "perception")
        if (move := int(view.state.moves)) not in self._lags:
            self._lags = {move: int(self.late + self._random.random())}
        lag = self._lags[move]
        self._noticed, self._remembered = perceive(view, self._remembered, lag, self.sight)
        return self.agent.act(self._noticed)

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        """The agent's reasons are about the game as it noticed it."""
        return replace(self.agent.explain(self._noticed or view, move), view=view)


class Doubting(Wrapper):
    """An agent that tosses a coin between its two best moves when they are nearly as good.

    `doubt` is the share of its choices that count as close. They are ranked among those of the game
    so far, as each agent values moves on a scale of its own. A doubt never crashes or turns back.
    """

    def __init__(self, agent: Agent, doubt: float) -> None:
        super().__init__(agent)
        self.doubt, self._random = doubt, random.Random(0)
        self._gaps: list[float] = []  # between the two best values, from the smallest
        self._has_doubted = False

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._random.seed(f"doubt {seed}")
        self._gaps = []

    def act(self, view: Any) -> Direction | Thinking | None:
        answer, self._has_doubted = self.agent.act(view), False
        if not isinstance(answer, Direction) or not (values := self.agent.values):
            return answer
        others = set(view.safe) & values.keys() - {answer, view.heading.opposite}
        if not others:
            return answer
        second = max(sorted(others), key=values.__getitem__)
        gap = values[answer] - values[second]
        if gap < 0:  # it has thought ahead, and overruled its values
            return answer
        rank = bisect_left(self._gaps, gap)
        self._gaps.insert(rank, gap)
        is_close = rank < self.doubt * len(self._gaps)
        self._has_doubted = is_close and self._random.random() < 0.5
        return second if self._has_doubted else answer

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        explanation = self.agent.explain(view, move)
        return overruled(explanation, move, DOUBT) if self._has_doubted else explanation


class Lapsing(Wrapper):
    """An agent that makes a share of its choices at random, though never a crash."""

    def __init__(self, agent: Agent, lapses: float) -> None:
        super().__init__(agent)
        self.lapses, self._random = lapses, random.Random(0)
        self._has_lapsed = self._is_waiting = False

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._random.seed(f"lapses {seed}")
        self._is_waiting = False

    def act(self, view: Any) -> Direction | Thinking | None:
        # One draw for each question, however often a slow agent is asked it.
        lapse = None if self._is_waiting else self._lapse(view, self._random)
        answer = self.agent.act(view) if lapse is None else lapse
        self._has_lapsed, self._is_waiting = lapse is not None, answer is THINKING
        return answer

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        """At a lapse the agent was not asked, so its latest plan is about another moment."""
        if not self._has_lapsed:
            return self.agent.explain(view, move)
        return overruled(self.agent.foresee(view) or Explanation(view, move), move, LAPSE)

    def foresee(self, view: Any) -> Explanation | None:
        foreseen, lapse = self.agent.foresee(view), self._lapse(view, copy(self._random))
        return overruled(foreseen, lapse, LAPSE) if foreseen and lapse is not None else foreseen

    def _lapse(self, view: Any, chance: random.Random) -> Direction | None:
        if chance.random() < self.lapses and (ways := view.safe):
            return Direction(chance.choice(ways))
        return None


def handicapped(agent: Agent, difficulty: Difficulty) -> Agent:
    """Give an agent the handicaps of a difficulty, and say so on its card."""
    words = ["late"] * bool(difficulty.late) + ["short-sighted"] * bool(difficulty.sight)
    if words:
        agent = Inattentive(agent, difficulty.late, difficulty.sight)
    if difficulty.doubt:
        agent = Doubting(agent, difficulty.doubt)
    if difficulty.lapses:
        agent, words = Lapsing(agent, difficulty.lapses), [f"{difficulty.lapses:.0%} at random"]
    return agent.described(handicap=", ".join(words))
