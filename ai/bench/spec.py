"""BenchSpec: what the benchmark measures in one game only. Also the networks that it plays."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import SUFFIX, load_agent
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.bench.timing import Figure
from neurocade.ai.learners.registry import LEARNERS
from neurocade.game.core.config import Config
from neurocade.game.core.paths import BUNDLED
from neurocade.game.games import optional_ai_part
from neurocade.game.recording.file import Recording
from neurocade.game.spec import Course


class LevelSizes(NamedTuple):
    """A usual level, and one of ten times its area."""

    readers: Callable[[], Sequence[Callable[[], Any]]]  # each reads its level, past any cache
    course: Callable[[Any], Course]  # on such a level, with the default settings


class BenchSpec(NamedTuple):
    """This is what a game adds to `bench`: the `SPEC` in its bench.py under ai/, if it has one."""

    gym_senses: str | None = None  # for the batched environment, if not the default ones
    rival: str | None = None  # a shipped network for the rival's seat
    batches: Sequence[dict[str, str]] = ()  # the arguments of any further batches to time
    sizes: LevelSizes | None = None
    long_recording: Callable[[int], Recording] | None = None  # of this many ticks
    # The speed of the game's own search, given the settings and the seconds for each figure.
    search: Callable[[Config, float], Iterable[Figure]] = lambda config, seconds: ()
    # Another program's speed, given each network's moves a second and the seconds to spend.
    baseline: Callable[[dict[str, float], float], Iterable[Figure]] = lambda rates, seconds: ()


def bench_spec(game: str) -> BenchSpec:
    return optional_ai_part(game, "bench", BenchSpec())


def shipped_networks(game: str) -> dict[str, NetworkPlayer]:
    """The shipped agents of the first learner that has generations, and of the first that has none.

    They are keyed by learner. With these, the benchmark measures the senses that are really used.
    """
    paths = {name: BUNDLED / game / f"{name}{SUFFIX}" for name in LEARNERS}
    shipped = [name for name, path in paths.items() if path.is_file()]
    evolved = [name for name in shipped if LEARNERS[name].has_generations]
    others = [name for name in shipped if name not in evolved]
    agents = {name: load_agent(paths[name], game) for name in evolved[:1] + others[:1]}
    return {name: NetworkPlayer(agent.network, agent.senses) for name, agent in agents.items()}
