"""What went wrong in plug-ins, gathered for people to read."""

from collections.abc import Iterable
from typing import NamedTuple

from neurocade.ai.evaluation.episode import Episode, Forfeit
from neurocade.game.agents import PluginError
from neurocade.game.controller import PLAYER

LISTED_GAMES, LISTED_FAULTS = 5, 10  # for each fault, and for each agent; JSON has them all


class Failure(NamedTuple):
    agent: str
    seed: int
    forfeit: Forfeit

    @property
    def fault(self) -> str:
        return str(PluginError(self.forfeit.cause, self.forfeit.file, self.forfeit.line))

    @property
    def moment(self) -> str:
        return f"seed {self.seed}, move {self.forfeit.move}"


def failures_in(episodes: Iterable[Episode], player: str, rival: str) -> list[Failure]:
    return [
        Failure(player if episode.error.seat == PLAYER else rival, episode.seed, episode.error)
        for episode in episodes
        if episode.error
    ]


def marks(failures: Iterable[Failure], agent: str) -> list[object]:
    """An agent's `forfeits` and `first_error`, for a spreadsheet."""
    own = [failure for failure in failures if failure.agent == agent]
    return [len(own), f"{own[0].fault} ({own[0].moment})" if own else ""]


def describe_failures(failures: Iterable[Failure]) -> list[str]:
    agents: dict[str, dict[str, list[str]]] = {}
    for failure in failures:
        agents.setdefault(failure.agent, {}).setdefault(failure.fault, []).append(failure.moment)
    lines = []
    for agent, faults in agents.items():
        games = sum(map(len, faults.values()))
        lines.append(f"{agent} forfeited {games:,} game{'s' * (games > 1)}:")
        for fault, moments in list(faults.items())[:LISTED_FAULTS]:
            more = len(moments) - LISTED_GAMES
            listed = [*moments[:LISTED_GAMES], *[f"and {more:,} more"] * (more > 0)]
            lines += [f"  {fault}", f"    {'; '.join(listed)}"]
        if len(faults) > LISTED_FAULTS:
            lines.append(f"  and {len(faults) - LISTED_FAULTS:,} more. --json lists them all.")
    return lines
