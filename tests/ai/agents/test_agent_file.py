import random
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load_file

from neurocade.ai.agents.agent_file import MAX_SIZE, load_agent, save_agent
from neurocade.ai.agents.networks import TABLES, kind_of
from neurocade.ai.agents.tensor_file import open_tensors, write_tensors
from neurocade.ai.snake import spec as snake
from neurocade.ai.spec import find_senses
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED, SOURCES

SHIPPED = sorted(BUNDLED.glob("*/*.safetensors"))
FIRST = SOURCES / "tests/samples/first-release/snake"
GENOME, DENSE = FIRST / "neat.safetensors", FIRST / "dqn.safetensors"


def spoiled(folder, source, header=None, **tables):
    agent, path = load_agent(source), folder / "spoiled.safetensors"
    arrays = {name: tables.get(name, np.copy)(getattr(agent.network, name)) for name in TABLES}
    write_tensors(path, agent.info.model_dump() | (header or {}), arrays)
    return path


def test_a_file_holds_only_the_tables_of_its_kind(tmp_path):
    save_agent(tmp_path / "dense", load_agent(DENSE))
    assert load_file(tmp_path / "dense").keys() == {"weights", "biases", "widths", "activations"}


def with_first(value):
    return lambda table: np.concatenate([np.array([value], table.dtype), table[1:]])


@pytest.mark.parametrize("source", SHIPPED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_shipped_agent_records_its_training_and_survives_a_round_trip(source, tmp_path):
    agent = load_agent(source, source.parent.name)
    assert agent.info.command.startswith(f"train {agent.info.game} --algo {agent.info.algorithm}")
    # `td` and the opponents' styles keep their last network, and so are chosen on no seeds at all.
    chosen_by = agent.info.chosen_by
    assert "1,000,000" in chosen_by or chosen_by.startswith(("the latest", "the last"))
    assert agent.info.budget.steps > 0
    save_agent(tmp_path / "copy", agent)
    again = load_agent(tmp_path / "copy")
    assert again.info == agent.info
    assert all(map(np.array_equal, again.network, agent.network))


@pytest.mark.parametrize(
    ("source", "tables", "message"),
    [
        (DENSE, {"weights": with_first(np.nan)}, "not numbers"),
        (GENOME, {"biases": with_first(np.inf)}, "not numbers"),
        (DENSE, {"weights": lambda table: table[:-1]}, "shapes do not match"),
        (DENSE, {"widths": with_first(7)}, "takes 7 senses where there are 24"),
        (DENSE, {"widths": with_first(-1)}, "layers must be"),
        (DENSE, {"weights": lambda table: table.astype(np.float64)}, "flat float32"),
        (GENOME, {"sources": lambda table: np.full_like(table, 25)}, "cycle"),
        (GENOME, {"sources": with_first(-1)}, "out of range"),
        (GENOME, {"link_ends": with_first(10**9)}, "shapes do not match"),
        (GENOME, {"activations": with_first(99)}, "unknown function"),
    ],
)
def test_a_network_that_compiled_code_must_not_see_is_refused(tmp_path, source, tables, message):
    with pytest.raises(NeurocadeError, match=message):
        load_agent(spoiled(tmp_path, source, **tables))


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({"format": 2}, "newer Neurocade"),
        ({"senses_version": 99}, "newer Neurocade"),
        ({"rules_version": 99}, "newer Neurocade"),
        ({"senses_version": 0}, "`moves` senses have no version 0"),
        ({"network_kind": "quantum"}, "newer Neurocade"),
        ({"network_kind": "genome"}, "a genome network has no 'widths'"),
        ({"network_kind": "policy"}, "not the actions"),
        ({"kind": "checkpoint"}, "checkpoint, not an agent"),
        ({"game": "chess"}, "'game' is missing or wrong"),
        ({"senses": "smell"}, "no senses named 'smell'"),
    ],
)
def test_a_strange_header_is_explained(tmp_path, header, message):
    with pytest.raises(NeurocadeError, match=message):
        load_agent(spoiled(tmp_path, DENSE, header))


def test_another_games_agent_is_refused():
    with pytest.raises(NeurocadeError, match="plays snake, not pacman"):
        load_agent(DENSE, "pacman")


def test_a_mangled_file_loads_or_raises_our_own_error(tmp_path):
    whole, chance, path, refused = GENOME.read_bytes(), random.Random(0), tmp_path / "a", 0
    for trial in range(400):
        data = bytearray(whole[: chance.randrange(len(whole))] if trial % 4 == 0 else whole)
        for _ in range(2 if data else 0):
            data[chance.randrange(len(data))] = chance.randrange(128)
        path.write_bytes(data)
        try:
            assert np.isfinite(load_agent(path).network.weights).all()
        except NeurocadeError:
            refused += 1
    assert 100 <= refused < 400


@pytest.mark.parametrize(
    ("name", "kind"),
    [("neat", "genome"), ("dqn", "dense"), ("cnn", "convolutional"), ("starter", "policy")],
)
def test_a_file_that_names_no_kind_gets_one_and_is_saved_with_it(tmp_path, name, kind):
    agent = load_agent(spoiled(tmp_path, BUNDLED / f"snake/{name}.safetensors"))
    assert kind_of(agent.network).name == kind
    save_agent(tmp_path / "new", agent)
    with open_tensors(tmp_path / "new", "agent", 1, MAX_SIZE) as (header, _):
        assert (header["format"], header["network_kind"]) == (1, kind)


def test_an_agent_keeps_its_version_of_the_senses_when_a_newer_one_comes(tmp_path, monkeypatch):
    first = find_senses("snake", "moves", version=1)
    second = replace(first, version=find_senses("snake", "moves").version + 1)
    monkeypatch.setattr(snake, "SPEC", snake.SPEC._replace(senses=(*snake.SPEC.senses, second)))
    assert find_senses("snake", "moves") is second
    assert load_agent(spoiled(tmp_path, DENSE, {"senses_version": 1})).senses is first
    assert load_agent(spoiled(tmp_path, DENSE, {"senses_version": second.version})).senses is second
