"""What an agent scores on a seed, worked out away from the frame thread."""

import math
from functools import partial

from neurocade.game.agents import Agent, AgentCard
from neurocade.game.match import Match
from neurocade.game.spec import Course
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.widgets.scene import AppContext

MOST_MOVES = 100_000


class Par:
    """One agent's game. `card` is set once it has loaded, and `score` once it has played."""

    def __init__(
        self, app: AppContext, course: Course, seed: int, agent: str = "", until: float = math.inf
    ) -> None:
        """The agent's game stops at the tick `until`, if it lasts so long."""
        self._app, self._course, self._seed, self._until = app, course, seed, until
        self.card: AgentCard | None = None
        self.score: int | None = None
        self._is_whole = self._is_wanted = True
        self._loader = AgentLoader(app, course)
        self._loader.load(agent, self._start)

    @property
    def words(self) -> str:
        if self.score is None:
            return "…"
        return f"{self.score:,}" if self._is_whole else f"over {self.score:,}"

    def close(self) -> None:
        self._is_wanted = False
        self._loader.close()
        self._app.jobs.forget(self)

    def _start(self, agent: Agent) -> None:
        self.card, done = agent.card, partial(setattr, self, "score")
        self._app.jobs.start((self, "play"), partial(self._play, agent), done, self._app.warn)

    def _play(self, agent: Agent) -> int:
        match = Match(self._course, self._seed, agent)
        while self._is_wanted and self._is_whole and not (match.over or match.stalled):
            if match.state.tick >= self._until:
                break
            match.tick()
            self._is_whole = match.state.moves < MOST_MOVES
        return match.score
