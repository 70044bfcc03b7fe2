import random

import numpy as np
import pytest
import torch
from neat.nn import FeedForwardNetwork

from neurocade.ai.agents.networks import (
    ACTIVATIONS,
    AGGREGATIONS,
    dense_network,
    network_fault,
    value_moves,
    without_senses,
    workspace,
)
from neurocade.ai.learners.dqn.dqn import QNetwork, legal_mask
from neurocade.ai.learners.neat.neat import NeatSettings, first_population, flatten
from neurocade.game.core.config import load_config

INPUTS = 5


def valued(network, senses, legal=0b1111):
    values = np.zeros(4)
    return value_moves(network, senses, legal, workspace(), values), values


def some_senses(seed):
    return np.random.default_rng(seed).uniform(-1, 1, (4, INPUTS)).astype(np.float32)


@pytest.fixture(scope="module")
def tangled():
    """A population bred at random until it uses every kind of node."""
    changes = ["population=30", "add_node=0.6", "add_link=0.9", "function_mutation=0.3"]
    changes.append(f"activations=[{', '.join(ACTIVATIONS)}]")
    settings = load_config(None, [f"neat.{change}" for change in changes]).read(
        "neat", NeatSettings
    )
    population, chance = first_population(settings, INPUTS, seed=1), random.Random(0)
    for _ in range(30):
        population.breed([len(genome.nodes) + chance.random() for genome in population.genomes])
    return population


def test_a_flattened_genome_equals_neat_pythons_network(tangled):
    activations, aggregations = set(), set()
    for number, genome in enumerate(tangled.genomes):
        network, senses = flatten(genome, tangled.config), some_senses(number)
        theirs = FeedForwardNetwork.create(genome, tangled.config)
        expected = [theirs.activate(row.tolist())[0] for row in senses]
        assert network_fault(network, INPUTS) == ""
        assert valued(network, senses)[1] == pytest.approx(expected, rel=1e-3, abs=1e-4)
        activations.update(network.activations)
        aggregations.update(network.aggregations)
    assert (len(activations), len(aggregations)) == (len(ACTIVATIONS), len(AGGREGATIONS))


@pytest.mark.parametrize("dueling", [False, True])
@pytest.mark.parametrize("hidden", [[], [7], [16, 9, 4]])
def test_a_flattened_q_network_equals_torch(hidden, dueling):
    model = QNetwork(INPUTS, hidden, dueling, seed=3)
    for legal in range(1, 16):
        senses = some_senses(legal)
        expected = model(torch.from_numpy(senses)[None], legal_mask(torch.tensor([legal])))[0]
        best, values = valued(model.flattened(), senses, legal)
        assert values == pytest.approx(expected.tolist(), abs=1e-5)
        assert values[best] == values.max() and legal >> best & 1


def test_ties_go_to_the_first_legal_move():
    network = dense_network([(np.zeros((1, INPUTS)), np.zeros(1))])
    assert valued(network, some_senses(0), 0b1100)[0] == 2


def test_a_sense_that_is_switched_off_counts_as_zero(tangled):
    genomes = [flatten(genome, tangled.config) for genome in tangled.genomes]
    for network in [QNetwork(INPUTS, [8], True, 0).flattened(), *genomes]:
        senses = some_senses(0)
        blind = valued(without_senses(network, [1, 3]), senses)[1]
        senses[:, [1, 3]] = 0
        assert blind == pytest.approx(valued(network, senses)[1])
