"""Small training runs, and what they leave in their folders."""

import csv

import numpy as np

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import FINAL, LOCK, METRICS
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config

SMALL = [
    "neat.population=20",
    "neat.heats=[0.3]",
    "dqn.replay=20000",
    "dqn.batch=64",
    "dqn.hidden=[16]",
    "dqn.exploration_steps=40000",
    "dqn.steps_per_update=100",
    "self_play.every=500",
    "validation.snake=[{games: 10, level: 8x8}]",
    "validation.duel=[{games: 4, level: 8x8, opponent: greedy, measure: won}]",
    "neat.duel.curriculum=[{opponent: self, level: 8x8, games: 2}]",
]


def start(folder, algorithm, *changes, game="snake", seat="player", seed=0, **limits):
    config = load_config(None, [*SMALL, *changes])
    return Run.start(folder, config, game, algorithm, seed, Limits(**limits), seat=seat)


def finish(run, workers=1):
    with open_workers(workers) as pool:
        list(run.train(pool))
    return load_agent(run.folder / FINAL)


def rows(folder):
    return list(csv.DictReader((folder / METRICS).read_text().splitlines()))


def same_network(first, second):
    return all(map(np.array_equal, first.network, second.network))


TINY = [
    "neat.population=8",
    "neat.heats=[]",
    "neat.validate_every=1",
    "neat.snake.curriculum=[{level: 6x6, moves: 60}]",
    "validation.snake=[{games: 2, level: 6x6, moves: 60}]",
]


def outcome(folder):
    """All that a run leaves, but for its timings."""
    agents = {path.name: load_agent(path) for path in folder.glob("*.safetensors")}
    return (
        {path.name for path in folder.iterdir()} - {LOCK},
        {
            name: [np.asarray(part).tolist() for part in agent.network]
            for name, agent in agents.items()
        },
        {name: agent.info.budget.steps for name, agent in agents.items()},
        [row | {"seconds": 0} for row in rows(folder)],
    )


def contents(folder):
    """Every file of a run, by name."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != LOCK}
