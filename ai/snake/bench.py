"""For the benchmark: Snake's boards, its battles, and the speed of its search."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import count

from neurocade.ai.agents.agent_file import SUFFIX, load_agent
from neurocade.ai.agents.value_search import SearchSettings
from neurocade.ai.bench.spec import BenchSpec, LevelSizes
from neurocade.ai.bench.timing import Figure
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.snake.baseline import greedy
from neurocade.ai.snake.search.player import SearchingSnake
from neurocade.game.core.config import Config
from neurocade.game.core.paths import BUNDLED
from neurocade.game.match import Match
from neurocade.game.snake.level import open_field
from neurocade.game.snake.spec import BATTLE, SnakeCourse
from neurocade.game.spec import CLASSIC

CHAMPION = "duel-champion"

_READERS = [partial(open_field.__wrapped__, *size) for size in ((20, 20), (64, 63))]


def _nodes_of_moves(agent: SearchingSnake, course: SnakeCourse) -> Iterator[int]:
    """Play on for ever against `greedy`, and give the nodes of each move."""
    for seed in count(FIRST_VALIDATION_SEED):
        match = Match(course, seed, agent, rival=greedy())
        while not match.over:
            match.move()
            yield agent.nodes


def _measure_search(config: Config, seconds: float) -> Iterator[Figure]:
    network = load_agent(BUNDLED / "snake" / f"{CHAMPION}{SUFFIX}").network
    agent = SearchingSnake(network, config.read("search", SearchSettings).nodes)
    for mode, side in ((BATTLE, 11), (CLASSIC, 20)):
        moves = _nodes_of_moves(agent, SnakeCourse(open_field(side, side), mode=mode))
        next(moves)  # it may compile
        began, nodes = time.thread_time(), [next(moves)]
        while (spent := time.thread_time() - began) < seconds:
            nodes.append(next(moves))
        name = f"{CHAMPION} on {side}x{side}"
        yield Figure("snake", name, sum(nodes) / spent, "nodes/s")
        yield Figure("snake", f"{name}, a move", 1000 * spent / len(nodes), "ms")


SPEC = BenchSpec(
    rival="duel-neat",
    gym_senses="basic",
    batches=({"mode": BATTLE, "rival": "random"},),
    sizes=LevelSizes(lambda: _READERS, SnakeCourse),
    search=_measure_search,
)
