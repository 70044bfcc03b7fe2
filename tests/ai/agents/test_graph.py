"""The compiled graph network, against the same network in torch."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from neurocade.ai.agents.agent_file import load_agent, save_agent
from neurocade.ai.agents.graph import design as rows
from neurocade.ai.agents.graph.backward import add_gradient, tables_for
from neurocade.ai.agents.graph.design import Design, board_sizes
from neurocade.ai.agents.graph.forward import new_sweep
from neurocade.ai.agents.graph.tree import MAX_CELLS
from neurocade.ai.agents.networks import dense_network, without_senses
from neurocade.ai.agents.networks.graph import Graph, graph_network
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.saliency import explain_board
from neurocade.ai.learners.graph.updates import first_weights
from neurocade.ai.snake.late_starts import late_start
from neurocade.ai.spec import find_senses
from neurocade.game.agents import RandomController
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from neurocade.game.match import Match
from neurocade.game.pacman.level import MAX_TILES, parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.spec import course_from
from tests.ai.agents.graph_model import GraphModel
from tests.ai.boards import Board
from tests.ai.games import play

SWEEPS = {"pacman": (3, 22, 0, 32), "snake": (1, 0, 1, 12)}  # routes, reach, per_move, forks
SWEEP = new_sweep()


def random_graph(game, sweep=None):
    """No weight is 0, so that a mistake in the use of any row shows."""
    design = Design(*board_sizes(find_senses(game, "board").board), *(sweep or SWEEPS[game]))
    generator = np.random.default_rng(1)
    table = first_weights(design, generator)
    table[rows.STEPS :] += generator.normal(0, 0.01, table[rows.STEPS :].shape)
    return Graph(graph_network(design, table))


def position(game, *changes):
    course = course_from(load_config(None, list(changes)), game)
    if game == "snake":
        state = late_start(course, 4, 0.6)
        state.visits[::3] = 2
        return course, state
    match = Match(course, 0, RandomController())
    for _ in range(40):
        match.move()
    return course, match.state


def board_of(course, state):
    return find_senses(course.game, "board").read(state, course.level)


def lead_of(graph, board, legal, choice):
    values = np.zeros(4)
    graph.value_moves(graph.network, board, legal, SWEEP, values)
    return values[choice.best] - values[choice.runner_up]


@pytest.mark.parametrize(
    ("game", "changes", "sweep"),
    [
        ("pacman", ["pacman.board=5"], None),
        ("pacman", ["pacman.level=random:1"], (2, 9, 1, 5)),
        ("snake", ["snake.level=8x8"], None),
        ("snake", ["snake.level=7x5", "snake.wrap=true"], (3, 4, 0, 256)),
        ("snake", ["snake.level=4x4"], (1, 0, 1, 0)),
    ],
)
def test_its_values_and_its_gradient_are_torchs(game, changes, sweep):
    graph, (board, legal) = random_graph(game, sweep), board_of(*position(game, *changes))
    ways, slopes = [way for way in range(4) if legal >> way & 1], np.array([0.7, -1.0, 0.2, 1.5])
    model = GraphModel(graph.design, graph.table)
    expected = model(Board(find_senses(game, "board").board, board), legal)
    (expected * torch.tensor(slopes[ways])).sum().backward()
    values, tables = np.zeros(4), tables_for(graph.table)
    best = graph.value_moves(graph.network, board, legal, SWEEP, values)
    add_gradient(graph.design, tables, board, SWEEP, slopes)
    assert values[ways] == pytest.approx(expected.tolist(), abs=1e-5)
    assert best == np.argmax(values) and np.isneginf(np.delete(values, ways)).all()
    assert np.count_nonzero(tables.gradient[rows.TERRAIN :]) > 100
    np.testing.assert_allclose(tables.gradient, model.table.grad, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("game", SWEEPS)
def test_the_compiled_loop_plays_as_a_match_does(game):
    network, senses = random_graph(game).network, find_senses(game, "board")
    course = course_from(load_config(None, []), game)
    match, state = Match(course, 3, NetworkPlayer(network, senses)), course.new_state(3)
    outcome = play(course, state, network, senses, moves=60)
    while match.state.tick < state.tick:
        match.move()
    assert outcome.steps > 1 and match.state.tobytes() == state.tobytes()


def test_the_tree_is_whole_and_linear_in_the_floor_on_the_largest_levels():
    inside = ["." * 100] * 98
    maze = parse_maze("\n".join(["P" + "." * 99, *inside, "." * 99 + "G"]), "open", "open")
    field = course_from(load_config(None, ["snake.level=64x64"]), "snake")
    assert MAX_CELLS == MAX_TILES
    for course, floor, most in ((PacManCourse(maze), 10_000, 3), (field, 4096, 3)):
        graph, (board, legal) = random_graph(course.game), board_of(course, course.new_state(0))
        values = np.zeros(4)
        assert np.isfinite(values[graph.value_moves(graph.network, board, legal, SWEEP, values)])
        assert len(set(SWEEP.tree.entry[: SWEEP.tree.nodes] >> 4)) == floor - 1
        assert SWEEP.tree.nodes <= most * floor


def test_a_sense_that_is_switched_off_is_not_read():
    graph, (course, state) = random_graph("snake"), position("snake", "snake.level=8x8")
    labels, (board, legal) = find_senses("snake", "board").labels, board_of(course, state)
    blind = without_senses(graph.network, [labels.index("visits"), labels.index("hunger")])
    state.visits[:], state.hunger = 0, 50
    answers = np.zeros((4, 4))
    for index, values in enumerate(answers):
        seen = board_of(course, state)[0] if index % 2 else board
        graph.value_moves(blind if index < 2 else graph.network, seen, legal, SWEEP, values)
    assert np.array_equal(answers[0], answers[1]) and not np.array_equal(answers[2], answers[3])


def test_a_cells_saliency_is_the_lead_that_goes_as_its_contents_fade():
    graph, (course, state) = random_graph("snake"), position("snake", "snake.level=8x8")
    state.visits[:] = 0
    board, legal = board_of(course, state)
    choice, food = explain_board(graph.network, board, legal, SWEEP), rows.TERRAIN + 2
    faded = Graph(graph_network(graph.design, graph.table))
    faded.table[food] += 0.01 * (faded.table[rows.TERRAIN + 1] - faded.table[food])
    lost = lead_of(graph, board, legal, choice) - lead_of(faded, board, legal, choice)
    assert abs(lost) > 1e-6
    assert choice.saliency.ravel()[state.food] == pytest.approx(lost / 0.01, rel=0.05)
    assert not choice.saliency[
        Board(find_senses("snake", "board").board, board).planes[0] == 1
    ].any()
    x, y = np.add(course.level.cell(state.snakes[0].head), choice.offsets[0])
    assert (
        choice.reasons[0].weight == choice.saliency[y, x] == max(choice.saliency.ravel(), key=abs)
    )


def stored(folder, network, senses="board"):
    agent = load_agent(BUNDLED / "snake" / "dqn.safetensors")
    info = agent.info.model_copy(update={"senses": senses, "senses_version": 1})
    save_agent(folder / "agent", replace(agent, info=info, network=network))
    return load_agent(folder / "agent")


def test_it_is_stored_whole(tmp_path):
    network = random_graph("snake").network
    assert all(map(np.array_equal, stored(tmp_path, network).network, network))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"routes": 9}, "1 to 8 routes"),
        ({"forks": 257}, "at most 256 forks"),
        ({"per_move": 2}, "shapes do not match"),
        ({"planes": 3}, "does not fit its senses"),
        ({"pieces": -1}, "does not fit its senses"),
    ],
)
def test_a_design_that_would_read_out_of_bounds_is_refused(tmp_path, change, message):
    graph = random_graph("snake")
    with pytest.raises(NeurocadeError, match=message):
        stored(tmp_path, graph_network(graph.design._replace(**change), graph.table))


def test_so_is_a_short_table_and_a_network_with_another_kinds_senses(tmp_path):
    graph, inputs = random_graph("snake"), len(find_senses("snake", "board").labels)
    with pytest.raises(NeurocadeError, match="shapes do not match"):
        stored(tmp_path, graph_network(graph.design, graph.table[:-1]))
    dense = dense_network([(np.ones((1, inputs)), np.zeros(1))])
    for network, senses in ((graph.network, "moves"), (dense, "board")):
        with pytest.raises(NeurocadeError, match="does not fit its senses"):
            stored(tmp_path, network, senses)
