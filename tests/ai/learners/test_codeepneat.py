import csv
import json
from itertools import pairwise

import numpy as np
import pytest
import torch

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import network_fault, value_moves, workspace
from neurocade.ai.agents.run_files import FINAL, METRICS
from neurocade.ai.learners.codeepneat.assembly import Assembly, AssemblyLayer, flat_widths
from neurocade.ai.learners.codeepneat.codeepneat import (
    CoDeepNeatSettings,
    FitSettings,
    ValuedStates,
    fit,
)
from neurocade.ai.learners.codeepneat.coevolution import Coevolution
from neurocade.ai.learners.dqn.dqn import legal_mask
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError

TINY = {"assemblies": 3, "updates": 5, "final_updates": 5, "examples": 200, "steps": 1500}
TINY |= {"champion.replay": 2000, "snake.trial": "[{level: 8x8}]"}


def config_with(**changes):
    changes = [f"codeepneat.{key}={value}" for key, value in changes.items()]
    checks = ["validation.snake=[{games: 10, level: 8x8}]", "validation.pacman=[{games: 4}]"]
    return load_config(None, changes + checks)


def populations(seed=0, **changes):
    return Coevolution(config_with(**changes).read("codeepneat", CoDeepNeatSettings), seed)


def evolve(both, generations, fitness, count=12):
    """Returns each generation's designs, with their fitnesses."""
    history = []
    for _ in range(generations):
        generator = np.random.default_rng(both.generation)
        designs = both.designs(count, generator)
        history.append((designs, [fitness(design.layers) for design in designs]))
        both.breed(*history[-1], generator)
    return history


def joins(layers):
    return sum(len(layer.sources) - 1 for layer in layers)


def train(folder, generations, game="snake", seed=0, workers=1, **changes):
    limits = Limits(generations=generations)
    run = Run.start(folder, config_with(**changes), game, "codeepneat", seed, limits)
    with open_workers(workers) as pool:
        list(run.train(pool))
    return load_agent(folder / FINAL).network


def column(folder, name):
    return [row[name] for row in csv.DictReader((folder / METRICS).read_text().splitlines())]


@pytest.mark.parametrize("outputs", [1, 2])
def test_flattening_keeps_the_values_of_evolved_skips_and_joins(outputs):
    designs = evolve(populations(widths=[2, 9]), 12, joins)[-1][0]
    assert sum(joins(design.layers) > 1 for design in designs) > 5
    senses_skip = [AssemblyLayer((0,), 4), AssemblyLayer((1,), 3), AssemblyLayer((2, 0, 1, 0), 5)]
    generator, values = np.random.default_rng(0), np.zeros(4)
    for seed, layers in enumerate([senses_skip, *(design.layers for design in designs)]):
        assembly = Assembly(6, layers, outputs, seed)
        network = assembly.flattened()
        assert not network_fault(network, 6)
        assert network.widths.tolist() == flat_widths(6, layers, outputs)
        for legal in (0b1011, 0b0110):
            senses = generator.normal(0, 5, (1, 4, 6)).astype(np.float32)
            wanted = assembly(torch.from_numpy(senses), legal_mask(torch.tensor([legal])))
            value_moves(network, senses[0], legal, workspace(), values)
            assert values == pytest.approx(wanted[0].tolist(), abs=1e-5)


def test_coevolution_finds_a_network_for_a_task_that_the_first_ones_cannot_learn():
    """Supervised: |x| + |y| + |z| takes more than the first generation's three ReLUs or fewer."""
    points = np.random.default_rng(0).uniform(-1, 1, (256, 4, 3)).astype(np.float32)
    taught, unseen = (
        ValuedStates(half, np.full(128, 0b1111), np.abs(half).sum(2))
        for half in np.split(points, 2)
    )

    def explained(layers):
        assembly = Assembly(3, layers, 1, seed=0)
        fit(assembly, taught, FitSettings(40, 32, 0.1, 0))
        answers = assembly.heads(torch.from_numpy(unseen.senses).flatten(0, 1)).numpy(force=True)
        return 1 - np.mean((answers.ravel() - unseen.targets.ravel()) ** 2) / unseen.targets.var()

    both = populations(widths=[1, 12], **{"modules.mutation": 0.8})
    for module in both.modules.genomes:
        module.nodes[0].width = 1 + module.key % 3
    history = [fitnesses for _, fitnesses in evolve(both, 6, explained, count=8)]
    assert max(history[0]) < 0.6 and max(history[-1]) > 0.85
    assert np.mean(history[-1]) > max(history[0])


@pytest.mark.parametrize("sign", [1, -1])
def test_fitness_reaches_both_populations(sign):
    both = populations()
    evolve(both, 15, lambda layers: sign * len(layers))
    for population in (both.modules, both.blueprints):
        nodes = np.mean([len(genome.nodes) for genome in population.genomes])
        assert nodes > 2 if sign > 0 else nodes < 1.7


def test_both_populations_keep_species_and_resume_exactly():
    whole, broken, resumed = populations(), populations(), populations(seed=9)
    evolve(broken, 10, joins)
    resumed.restore(json.loads(json.dumps(broken.to_json())))
    assert evolve(resumed, 20, joins) == evolve(whole, 30, joins)[10:]
    assert whole.modules.species > 1 and whole.blueprints.species > 1


@pytest.mark.slow
def test_the_seed_fixes_the_agent_whatever_the_worker_count_and_a_run_resumes(tmp_path):
    one = train(tmp_path / "one", 2, **TINY)
    assert all(map(np.array_equal, one, train(tmp_path / "three", 2, workers=3, **TINY)))
    assert not np.array_equal(one.weights, train(tmp_path / "other", 2, seed=1, **TINY).weights)
    resumed = Run.resume(tmp_path / "one", Limits(generations=3))
    assert all(map(np.array_equal, one, resumed._learner.network()))
    list(resumed.train(open_workers(1)))
    assert column(tmp_path / "one", "generation") == ["", "1", "2", "3"]


def test_an_assembly_past_the_limit_never_becomes_champion(tmp_path):
    small = {"widths": [8, 8], "most_weights": 240, "blueprints.add_node": 1, "modules.add_node": 1}
    network = train(tmp_path, 4, **TINY, **small)
    assert sum(a * b for a, b in pairwise(network.widths)) <= 240


@pytest.mark.parametrize(
    ("change", "message"),
    [({"widths": [9, 2]}, "widths: Give the least first"), ({"most_weights": 9}, "too few")],
)
def test_bad_settings_are_told(tmp_path, change, message):
    with pytest.raises(NeurocadeError, match=message):
        train(tmp_path, 1, **change)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "generations", "least"), [("snake", 4, 0.3), ("pacman", 3, 1.5)])
def test_the_games_are_learned(tmp_path, game, generations, least):
    train(tmp_path, generations, game, assemblies=6)
    results = [float(result) for result in column(tmp_path, "validation")]
    assert results[0] < least / 3 and max(results) > least
