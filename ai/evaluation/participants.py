"""Who is measured: agents from the registry, plug-ins, and the untrained controls."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple, NoReturn

from neurocade.ai.agents.models.player import ModelPlayer
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import PLUGIN, UNTRAINED, AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.plugins.player import PluginPlayer, ProcessPool
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.training.learner import make_learner, senses_for
from neurocade.ai.workers import run_batch
from neurocade.game.agents import PluginError
from neurocade.game.controller import PLAYER, Controller, Seat
from neurocade.game.core.config import Config
from neurocade.game.spec import Course

CANDIDATES, CANDIDATE_GAMES = 100, 10


class Participant(NamedTuple):
    """An agent that is to be measured: how the results describe it, and how to make it."""

    name: str
    algorithm: str
    searches: bool | None  # nobody knows whether a plug-in does
    player: Callable[[], Controller]  # a new one for each game, so that games share nothing
    warning: str = ""


class _BrokenPlugin:
    """A plug-in that does not load forfeits every game, so that the others can still play."""

    def __init__(self, error: PluginError) -> None:
        self._fault = error.cause, error.file, error.line

    def check(self) -> NoReturn:
        raise PluginError(*self._fault, self)

    def act(self, view: Any) -> NoReturn:
        self.check()


def broken_plugin(name: str, error: PluginError) -> Participant:
    return Participant(name, PLUGIN, None, partial(_BrokenPlugin, error))


def _from_registry(game: str, agent: str, seat: Seat) -> Controller:
    return AgentRegistry().load(game, agent, seat)[1]


def load_participant(
    game: str,
    agent: str,
    seat: Seat = PLAYER,
    registry: AgentRegistry | None = None,
    pool: ProcessPool | None = None,
) -> Participant:
    """A file is read only once, as it may be replaced meanwhile. Python needs a `registry`."""
    try:
        card, player = (registry or AgentRegistry(runs_python=False)).load(game, agent, seat)
    except PluginError as error:
        return broken_plugin(agent, error)
    make: Callable[[], Controller] = partial(_from_registry, game, agent, seat)
    if isinstance(player, NetworkPlayer):
        make = partial(NetworkPlayer, player.network, player.senses)
    elif isinstance(player, ModelPlayer):
        make = partial(ModelPlayer, player.setup)
    elif isinstance(player, PluginPlayer):
        player.pool = pool or ProcessPool()
        make = partial(PluginPlayer, player.setup, player.pool)
        player.close()
    searches = None if card.is_plugin else card.searches
    return Participant(agent, card.algorithm, searches, make, card.warning)


def _validation_score(
    course: Course, opponent: Participant | None, make: Callable[[], Controller]
) -> float:
    candidate = make()
    seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + CANDIDATE_GAMES)
    if opponent is None:
        return fmean(play_episode(course, seed, candidate).progress for seed in seeds)
    games = [play_episode(course, seed, opponent.player(), rival=candidate) for seed in seeds]
    is_duel = course.with_rival().is_duel
    return fmean(game.end == "died" if is_duel else -game.progress for game in games)


def untrained_control(
    algorithm: str, config: Config, course: Course, workers: Executor, seat: Seat = PLAYER
) -> Participant:
    """The best on validation seeds of many networks that are fresh from the trainer."""
    senses = senses_for(algorithm, course.game, seat)
    fresh = [
        partial(NetworkPlayer, make_learner(algorithm, config, senses, seed).network(), senses)
        for seed in range(CANDIDATES)
    ]
    rivalry = senses.role.rivalry
    opponent = load_participant(course.game, rivalry.usual_opponents[0]) if rivalry else None
    scores = run_batch(workers, partial(_validation_score, course, opponent), fresh)
    return Participant(UNTRAINED + algorithm, "untrained", False, fresh[scores.index(max(scores))])


class ParticipantLoader:
    """Finds the participants of one course, by the names that the user gave."""

    def __init__(self, config: Config, course: Course, workers: Executor) -> None:
        self._config, self._course, self._workers = config, course, workers
        self._registry, self._pool = AgentRegistry(config), ProcessPool()

    def find(self, names: Sequence[str], seat: Seat = PLAYER) -> list[Participant]:
        """In the order given. Both sides of a duel are found as the rival seat's."""
        controls = {UNTRAINED + algorithm: algorithm for algorithm in LEARNERS}
        # The registry comes first: a mistyped name is told before the controls are chosen.
        found = {
            name: load_participant(self._course.game, name, seat, self._registry, self._pool)
            for name in dict.fromkeys(names)
            if name not in controls
        }
        for name in controls.keys() & names:
            setting = self._config, self._course, self._workers
            found[name] = untrained_control(controls[name], *setting, seat)
        return [found[name] for name in names]
