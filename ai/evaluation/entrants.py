"""Who is measured: agents from the shelf, and the untrained controls."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import fmean
from typing import NamedTuple

from ai.evaluation.batches import run_batch
from ai.evaluation.episode import play_episode
from ai.network_player import NetworkPlayer
from ai.seeds import FIRST_VALIDATION_SEED
from ai.senses.catalog import find_senses
from ai.shelf import AgentShelf
from ai.training.learner import ALGORITHMS, find_learner
from game.config import Config
from game.controller import Controller
from game.course import Course

UNTRAINED = "untrained-"
CANDIDATES, CANDIDATE_GAMES = 100, 10


class Entrant(NamedTuple):
    name: str
    algorithm: str
    searches: bool
    player: Callable[[], Controller]  # a new one for each game, so that games cannot touch


def _from_shelf(game: str, agent: str) -> Controller:
    return AgentShelf().load(game, agent)[1]


def shelf_entrant(game: str, agent: str) -> Entrant:
    """A network is read only once, as training may replace its file meanwhile."""
    card, player = AgentShelf().load(game, agent)
    make: Callable[[], Controller] = partial(_from_shelf, game, agent)
    if isinstance(player, NetworkPlayer):
        make = partial(NetworkPlayer, player.network, player.senses)
    return Entrant(agent, card.algorithm, card.searches, make)


def _merit(course: Course, player: Controller) -> float:
    seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + CANDIDATE_GAMES)
    return fmean(play_episode(course, seed, player).progress for seed in seeds)


def untrained_entrant(algorithm: str, config: Config, course: Course, workers: Executor) -> Entrant:
    """The best on validation seeds of many networks that are fresh from the trainer."""
    learner, senses = find_learner(algorithm), find_senses(course.game)
    fresh = [
        NetworkPlayer(learner(config, senses, seed).network(), senses) for seed in range(CANDIDATES)
    ]
    merits = run_batch(workers, partial(_merit, course), fresh)
    make = partial(NetworkPlayer, fresh[merits.index(max(merits))].network, senses)
    return Entrant(UNTRAINED + algorithm, "untrained", False, make)


def find_entrants(
    agents: Sequence[str], config: Config, course: Course, workers: Executor
) -> list[Entrant]:
    """In the order given, with `random` last if it is absent."""
    names = list(agents) if "random" in agents else [*agents, "random"]
    controls = {UNTRAINED + algorithm: algorithm for algorithm in ALGORITHMS}
    # The shelf comes first: a mistyped name is told before the controls are chosen.
    found = {name: shelf_entrant(course.game, name) for name in names if name not in controls}
    for name in controls.keys() & names:
        found[name] = untrained_entrant(controls[name], config, course, workers)
    return [found[name] for name in names]
