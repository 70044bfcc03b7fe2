"""What a rival, a recording or the user's own Python costs, beside the plainer way of playing."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import numpy as np

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.bench.environments import DRAWN, RATE, STEPS, batched_steps, random_steps, settled
from neurocade.ai.bench.spec import bench_spec
from neurocade.ai.bench.timing import Figure, rate, ratio
from neurocade.ai.environments.task import GENERATED
from neurocade.ai.evaluation.trial import Trial
from neurocade.ai.extras import needs
from neurocade.ai.plugins.local import LocalAgent
from neurocade.ai.plugins.recorded import decisions
from neurocade.ai.seeds import FIRST_VALIDATION_SEED as SEED
from neurocade.game.agents import Agent
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import Config
from neurocade.game.games import GAMES
from neurocade.game.recording.file import load_recording
from neurocade.game.spec import course_from

BATCH_SIZE = 256

Work = Callable[[], int]  # it returns the steps that it made


def single_steps(config: Config, game: str, render_mode: str | None = None) -> Work:
    """Take random steps in one environment from `gymnasium.make`."""
    name = GAMES[game].environment
    return random_steps(gymnasium.make(name, config=config, render_mode=render_mode))


def parallel_steps(config: Config, game: str) -> Work:
    """Take random steps in the PettingZoo environment."""
    from neurocade.ai.environments.parallel import ParallelGame

    env: Any = ParallelGame(game, config=config)
    chance = np.random.default_rng(SEED)
    agents, choices = env.possible_agents, int(env.action_spaces[env.possible_agents[0]].n)
    rows = chance.integers(choices, size=(DRAWN * STEPS, len(agents))).tolist()
    drawn = cycle([dict(zip(agents, row, strict=True)) for row in rows])
    env.reset(seed=SEED)

    def play() -> int:
        for _ in range(STEPS):
            env.step(next(drawn))
            if not env.agents:
                env.reset()
        return STEPS

    return play


def evaluated_steps(config: Config, game: str, agent: Agent, folder: Path | None = None) -> Work:
    """Play one game of `eval` after another, and record them if there is a folder."""
    trial, seeds = Trial(config, course_from(config, game)), count(SEED)
    trial.record_in = folder

    def play() -> int:
        seed = next(seeds)
        return trial.play(agent, seed, trial.position(seed)).steps

    return play


def _decisions_of(recording: Path) -> Work:
    timeline = load_recording(recording).timeline()
    return lambda: sum(1 for _ in decisions(timeline, range(timeline.end)))


def _any_legal_move(view: Any) -> Any:
    return random.choice(view.legal)


def _batches(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    batch = partial(batched_steps, config, game, BATCH_SIZE, senses="moves")
    alone, spec = settled(batch()), bench_spec(game)
    yield Figure(game, f"{BATCH_SIZE} games", rate(alone, seconds), RATE)
    changes: list[dict[str, str]] = [{"level": GENERATED}, *spec.batches]
    if spec.rival:
        changes[:0] = [{"rival": spec.rival}, {"seat": RIVAL}]
    for change in changes:
        words = ", ".join(f"{name}={value}" for name, value in change.items())
        share = ratio(settled(batch(**change)), alone, seconds)
        yield Figure(game, f"the same with {words}", share, "times")


def measure_interfaces(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    timed = partial(rate, seconds=seconds, clock=time.process_time)

    def compared(name: str, work: Work, base: Work) -> Figure:
        return Figure(game, name, ratio(work, base, seconds), "times")

    yield from _batches(config, game, seconds)
    single = single_steps(config, game)
    yield Figure(game, "one environment", timed(single), RATE)
    if not find_spec("pettingzoo"):
        yield Figure(game, "parallel_env", None, needs("pettingzoo"))
    elif bench_spec(game).rival:
        yield compared("parallel_env over that", parallel_steps(config, game), single)
    function = evaluated_steps(config, game, LocalAgent(_any_legal_move))
    yield compared("a plain function's games over that", function, single)
    registry = AgentRegistry(config)
    agent = registry.load(game, registry.default_agent(game))
    games = partial(evaluated_steps, config, game, agent)
    with TemporaryDirectory() as folder:
        yield compared(f"{agent.name}, recorded over unrecorded", games(Path(folder)), games())
        read = _decisions_of(min(Path(folder).iterdir()))
    yield compared("a recording's decisions over one environment", read, single)
    yield Figure(game, "rendered to an array", timed(single_steps(config, game, "rgb_array")), RATE)
