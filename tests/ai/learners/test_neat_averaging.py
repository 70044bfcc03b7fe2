from statistics import fmean

import pytest

from neurocade.ai.learners.neat.averaging import mean_genome
from neurocade.ai.spec import find_senses
from neurocade.ai.training.learner import make_learner
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.config import load_config
from tests.ai.training.runs import TINY, finish, same_network, start

LINK = (-1, 0)


def learner(*changes):
    config = load_config(None, ["neat.averaging=true", "neat.population=20", *changes])
    return make_learner("neat", config, find_senses("snake"), 0)


def child_of(population, first, second):
    child = population.config.genome_type(-1)
    child.configure_crossover(first, second, population.config.genome_config)
    return child


def test_a_child_has_the_mean_weights_of_its_parents():
    population = learner().population
    first, second = population.genomes[:2]
    first.fitness, second.fitness = 1, 0
    child = child_of(population, first, second)
    for key, link in child.connections.items():
        assert link.weight == fmean([first.connections[key].weight, second.connections[key].weight])
    assert child.nodes[0].bias == fmean([first.nodes[0].bias, second.nodes[0].bias])


@pytest.mark.parametrize("is_fitter", [True, False])
def test_a_link_is_disabled_only_if_the_fitter_parents_is(is_fitter):
    population = learner().population
    first, second = population.genomes[:2]
    first.fitness, second.fitness, first.connections[LINK].enabled = 2 * is_fitter, 1, False
    children = [child_of(population, first, second) for _ in range(20)]
    assert {child.connections[LINK].enabled for child in children} == {not is_fitter}


def test_a_mean_is_over_the_genomes_that_have_the_link_and_changes_none_of_them():
    genomes = learner().population.genomes[:3]
    genomes[0].connections[LINK].weight, genomes[1].connections[LINK].weight = 1.0, 4.0
    del genomes[2].connections[LINK]
    assert mean_genome(genomes).connections[LINK].weight == 2.5
    assert genomes[0].connections[LINK].weight == 1


def test_the_champion_is_the_mean_of_the_genomes_that_breed():
    made = learner("neat.survival=0.25", "neat.ini=[compatibility_threshold = 100]")
    ranked = made.population.genomes[::-1]
    wanted = fmean(genome.connections[LINK].weight for genome in ranked[:5])
    assert made.champion_of(ranked).connections[LINK].weight == wanted


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    changes = [*TINY, "neat.averaging=true", "neat.add_node=0.5"]
    whole = finish(start(tmp_path / "whole", "neat", *changes, generations=4))
    finish(start(tmp_path / "parts", "neat", *changes, generations=2))
    assert same_network(whole, finish(Run.resume(tmp_path / "parts", Limits(generations=4))))
