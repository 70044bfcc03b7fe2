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
from neurocade.ai.bench.environments import DRAWN, RATE, batch_rate
from neurocade.ai.bench.spec import bench_spec
from neurocade.ai.bench.timing import Figure, rate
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
STEPS = 64  # of one environment, between two looks at the clock

Work = Callable[[], int]  # it returns the steps that it made


def _drawn_actions(choices: int) -> Iterator[list[int]]:
    return cycle(np.random.default_rng(SEED).integers(choices, size=(DRAWN, STEPS)).tolist())


def single_steps(config: Config, game: str, render_mode: str | None = None) -> Work:
    """Random steps of one environment from `gymnasium.make`."""
    env: Any = gymnasium.make(GAMES[game].environment, config=config, render_mode=render_mode)
    drawn = _drawn_actions(int(env.action_space.n))
    env.reset(seed=SEED)

    def play() -> int:
        for action in next(drawn):
            _, _, terminated, truncated, _ = env.step(action)
            if render_mode:
                env.render()
            if terminated or truncated:
                env.reset()
        return STEPS

    return play


def parallel_steps(config: Config, game: str) -> Work:
    """Random steps of the PettingZoo environment."""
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
    """One game of `eval` after another, which are recorded if there is a folder."""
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
    batch = partial(batch_rate, config, game, seconds, games=BATCH_SIZE, senses="moves")
    alone, spec = batch(), bench_spec(game)
    yield Figure(game, f"{BATCH_SIZE} games", alone, RATE)
    changes: list[dict[str, str]] = [{"level": GENERATED}, *spec.batches]
    if spec.rival:
        changes[:0] = [{"rival": spec.rival}, {"seat": RIVAL}]
    for change in changes:
        words = ", ".join(f"{name}={value}" for name, value in change.items())
        yield Figure(game, f"the same with {words}", batch(**change) / alone, "times")


def measure_interfaces(config: Config, game: str, seconds: float) -> Iterator[Figure]:
    timed = partial(rate, seconds=seconds, clock=time.process_time)
    yield from _batches(config, game, seconds)
    single = timed(single_steps(config, game))
    yield Figure(game, "one environment", single, RATE)
    if not find_spec("pettingzoo"):
        yield Figure(game, "parallel_env", None, needs("pettingzoo"))
    elif bench_spec(game).rival:
        both = timed(parallel_steps(config, game))
        yield Figure(game, "parallel_env over that", both / single, "times")
    function = timed(evaluated_steps(config, game, LocalAgent(_any_legal_move)))
    yield Figure(game, "a plain function's games over that", function / single, "times")
    registry = AgentRegistry(config)
    agent = registry.load(game, registry.default_agent(game))
    unrecorded = timed(evaluated_steps(config, game, agent))
    with TemporaryDirectory() as folder:
        recorded = timed(evaluated_steps(config, game, agent, Path(folder)))
        read = timed(_decisions_of(min(Path(folder).iterdir())))
    yield Figure(game, f"{agent.name}, recorded over unrecorded", recorded / unrecorded, "times")
    yield Figure(game, "a recording's decisions over one environment", read / single, "times")
    yield Figure(game, "rendered to an array", timed(single_steps(config, game, "rgb_array")), RATE)
