"""How NEAT crosses two genomes, by default and with averaging."""

import json
import shutil
from copy import deepcopy
from statistics import fmean

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import BEST
from neurocade.ai.learners.neat.crossover import mean_genome
from neurocade.ai.learners.registry import training_command
from neurocade.ai.spec import find_senses
from neurocade.ai.training.fine_tuning import find_origin, with_origin
from neurocade.ai.training.learner import make_learner, senses_for
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.game.core.config import load_config
from neurocade.game.core.paths import BUNDLED, SOURCES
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


def enabled_in_children(population, is_fitter=False):
    """What becomes of a link that is disabled in only one parent."""
    first, second = deepcopy(population.genomes[0]), deepcopy(population.genomes[0])
    link = next(iter(first.connections))
    first.fitness, second.fitness = 2 * is_fitter, 1
    first.connections[link].enabled, second.connections[link].enabled = False, True
    return {child_of(population, first, second).connections[link].enabled for _ in range(50)}


@pytest.mark.parametrize("is_fitter", [True, False])
@pytest.mark.parametrize(
    ("algorithm", "changes"), [("neat", []), ("neat", ["neat.averaging=true"]), ("hyperneat", [])]
)
def test_a_link_is_disabled_only_if_the_fitter_parents_is(algorithm, changes, is_fitter):
    made = make_learner(algorithm, load_config(None, changes), senses_for(algorithm, "snake"), 0)
    assert enabled_in_children(made.population, is_fitter) == {not is_fitter}


def test_without_averaging_each_weight_is_one_parents():
    population = learner("neat.averaging=false").population
    first, second = population.genomes[:2]
    first.fitness, second.fitness = 1, 0
    for key, link in child_of(population, first, second).connections.items():
        assert link.weight in (first.connections[key].weight, second.connections[key].weight)


@pytest.mark.parametrize("algorithm", ["neat", "hyperneat"])
def test_an_older_run_keeps_the_old_rule_and_its_agents_command_says_so(cli, tmp_path, algorithm):
    folder = shutil.copytree(SOURCES / "tests" / "samples" / "runs" / algorithm, tmp_path / "run")
    assert False in enabled_in_children(Run.resume(folder)._learner.population)
    command = json.loads(cli("check", folder / BEST, "--json").out)["command"]
    assert command.endswith(f" --set {algorithm}.keep_links=false")


@pytest.mark.parametrize("name", ["neat", "hyperneat"])
def test_a_shipped_agent_was_bred_by_the_old_rule_and_a_run_from_it_is_not(name):
    agent = load_agent(BUNDLED / "snake" / f"{name}.safetensors")
    assert training_command(agent.info).count(f"--set {name}.keep_links=false") == 1
    assert with_origin(load_config(), find_origin("snake", name), name).value(f"{name}.keep_links")


def test_a_mean_is_over_the_genomes_that_have_the_link_and_changes_none_of_them():
    genomes = learner().population.genomes[:3]
    genomes[0].connections[LINK].weight, genomes[1].connections[LINK].weight = 1.0, 4.0
    del genomes[2].connections[LINK]
    assert mean_genome(genomes).connections[LINK].weight == 2.5
    assert genomes[0].connections[LINK].weight == 1


def test_the_champion_is_the_mean_of_the_genomes_that_breed():
    made = learner("neat.survival=0.25", "neat.ini=[compatibility_threshold = 100]")
    population, fitnesses = made.population, range(20)
    best, breeders = population.genomes[:-6:-1], population.best_breeders(fitnesses)
    assert breeders == best
    wanted = fmean(genome.connections[LINK].weight for genome in best)
    assert made.champion_of(breeders).connections[LINK].weight == wanted


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    changes = [*TINY, "neat.averaging=true", "neat.add_node=0.5"]
    whole = finish(start(tmp_path / "whole", "neat", *changes, generations=4))
    finish(start(tmp_path / "parts", "neat", *changes, generations=2))
    assert same_network(whole, finish(Run.resume(tmp_path / "parts", Limits(generations=4))))
