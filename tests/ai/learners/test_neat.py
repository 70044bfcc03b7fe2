import json
import random

from neurocade.ai.learners.neat.neat import NeatSettings, first_population
from neurocade.game.core.config import load_config

SETTINGS = load_config(None, ["neat.population=40", "neat.add_node=0.4"]).read("neat", NeatSettings)


def breed(population, generations):
    for _ in range(generations):
        links = (genome.connections.values() for genome in population.genomes)
        population.breed([-abs(3 - sum(link.weight for link in own)) for own in links])
    return population


def test_three_generations_a_save_and_three_more_equal_six():
    resumed = first_population(SETTINGS, 4, seed=99)
    resumed.restore(
        json.loads(json.dumps(breed(first_population(SETTINGS, 4, seed=1), 3).to_json()))
    )
    assert breed(resumed, 3).to_json() == breed(first_population(SETTINGS, 4, seed=1), 6).to_json()


def test_it_neither_uses_nor_disturbs_the_global_generator():
    results = []
    for seed in (1, 2):
        random.seed(seed)
        before = random.getstate()
        results.append(breed(first_population(SETTINGS, 4, seed=0), 2).to_json())
        assert random.getstate() == before
    assert results[0] == results[1]


def test_species_neither_collapse_nor_multiply():
    population = breed(first_population(SETTINGS, 4, seed=0), 10)
    counts = [breed(population, 1).species for _ in range(50)]
    assert SETTINGS.species - 2 <= sum(counts) / len(counts) <= SETTINGS.species + 2
    assert max(counts) <= 2 * SETTINGS.species and len(population.genomes) == 40
