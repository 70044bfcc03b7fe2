import csv

import numpy as np
import pytest
from neat.nn import FeedForwardNetwork

from neurocade.ai.agents.agent_file import load_agent, save_agent
from neurocade.ai.agents.cppn import Cppn, Node, geometry, paint
from neurocade.ai.agents.networks import network_fault
from neurocade.ai.agents.run_files import BEST, FINAL, METRICS
from neurocade.ai.learners.hyperneat.hyperneat import HyperNeatSettings, cppn_of
from neurocade.ai.learners.neat.neat import first_population
from neurocade.ai.spec import find_senses
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError

WINDOW, WIDE = (find_senses("snake", name).grid for name in ("grid", "wide_grid"))
SMALL = ["hyperneat.population=10", "hyperneat.heats=[]", "hyperneat.add_node=0.8"]
CHECKS = ["validation.snake=[{games: 10, level: 10x10}]", "validation.pacman=[{games: 10}]"]


def finish(run, workers=1):
    with open_workers(workers) as pool:
        list(run.train(pool))
    return load_agent(run.folder / FINAL)


def start(folder, generations, *changes, game="snake", **more):
    config, limits = load_config(None, [*CHECKS, *changes]), Limits(generations=generations)
    return Run.start(folder, config, game, "hyperneat", 0, limits, **more)


def one_node(links, threshold=0, bias=0):
    node = Node(activation="identity", aggregation="sum", bias=bias, links=links)
    return Cppn(nodes=[node], outputs={"food": 4}, threshold=threshold)


def test_all_cells_at_once_equal_neat_python_cell_by_cell():
    changes = [*SMALL, "hyperneat.function_mutation=0.5"]
    changes.append("hyperneat.aggregations=[sum, product, max, min]")
    settings = load_config(None, changes).read("hyperneat", HyperNeatSettings)
    population, inputs, used = (
        first_population(settings, 4, 0, outputs=3),
        geometry(WINDOW)[0],
        set(),
    )
    for _ in range(8):
        population.breed([len(genome.nodes) for genome in population.genomes])
    for genome in population.genomes:
        cppn = cppn_of(genome, population.config, {"a": 0, "b": 1, "c": 2}, 0)
        theirs = FeedForwardNetwork.create(genome, population.config)
        wanted = np.array([theirs.activate(cell) for cell in inputs.T.tolist()]).T
        assert np.array([*cppn.answers(inputs).values()]) == pytest.approx(wanted, abs=1e-9)
        used |= {name for node in cppn.nodes for name in (node.activation, node.aggregation)}
    assert used == {*settings.activations, *settings.aggregations}


@pytest.mark.parametrize("grid", [WINDOW, WIDE])
def test_each_weight_lands_on_the_sense_whose_place_it_was_painted_for(grid):
    weights = paint(one_node([(0, 1), (1, 10), (3, 100)]), grid).weights
    for (plane, x, y), weight in zip(grid.places, weights, strict=True):
        output = (x + 10 * y) / grid.radius + 100 * ((x, y) == (0, -1))
        wanted = output / (1 + abs(x) + abs(y + 1)) if plane == "food" else 0
        assert weight == pytest.approx(wanted, abs=1e-5)


def test_weak_links_vanish_and_huge_ones_stay_numbers():
    assert np.count_nonzero(paint(one_node([(2, 1)], threshold=0.3), WINDOW).weights) == 5
    huge = paint(one_node([(0, 1e308), (0, 1e308)], bias=1e308), WINDOW)
    assert not network_fault(huge, len(WINDOW.places))


def test_a_resumed_run_on_three_workers_equals_an_unbroken_one_and_keeps_its_cppn(tmp_path):
    finish(start(tmp_path / "broken", 2, *SMALL), workers=3)
    resumed = finish(Run.resume(tmp_path / "broken", Limits(generations=4)), workers=3)
    assert resumed.info.cppn == finish(start(tmp_path / "whole", 4, *SMALL)).info.cppn
    for agent in (resumed, load_agent(tmp_path / "broken" / BEST)):
        assert np.array_equal(paint(agent.info.cppn, WINDOW).weights, agent.network.weights)


def test_a_plane_that_is_switched_off_stays_off_in_any_window(tmp_path):
    cppn = finish(start(tmp_path, 1, *SMALL, "senses.without=[food]")).info.cppn
    planes = paint(cppn, WIDE).weights.reshape(-1, len(WIDE.planes)).any(axis=0)
    assert planes.tolist() == [plane != "food" for plane in WIDE.planes]


def test_a_cppn_with_a_cycle_is_a_damaged_file(tmp_path):
    agent = finish(start(tmp_path, 1, *SMALL))
    agent.info.cppn.nodes[0].links.append((4, 1.0))
    save_agent(tmp_path / BEST, agent)
    with pytest.raises(NeurocadeError, match="damaged: its 'cppn'"):
        load_agent(tmp_path / BEST)


@pytest.mark.parametrize(
    ("flags", "message"),
    [({"seat": "rival"}, "does not learn duels"), ({"senses": "moves"}, "Try: grid, wide_grid")],
)
def test_what_it_does_not_offer_is_refused(tmp_path, flags, message):
    with pytest.raises(NeurocadeError, match=message):
        start(tmp_path, 1, **flags)


@pytest.mark.parametrize(
    ("game", "generations", "least"),
    [("snake", 12, 0.18), pytest.param("pacman", 6, 0.7, marks=pytest.mark.slow)],
)
def test_the_games_are_learned(tmp_path, game, generations, least):
    finish(start(tmp_path, generations, "hyperneat.population=50", game=game))
    rows = csv.DictReader((tmp_path / METRICS).read_text().splitlines())
    results = [float(row["validation"]) for row in rows]
    assert results[0] < least / 2 and results[1] < least < max(results)
