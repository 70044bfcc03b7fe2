"""Agent files of every kind of network, well formed but for a value or two."""

import json
from itertools import pairwise

import numpy as np

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import (
    KINDS,
    TABLES,
    convolutional_network,
    kind_of,
    value_moves,
    workspace,
)
from neurocade.ai.agents.networks.dense import Dense
from neurocade.ai.agents.networks.policy import Policy
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.agents.registry import validated_strength
from neurocade.ai.agents.tensor_file import write_tensors
from neurocade.game.core.config import default_config
from neurocade.game.core.paths import BUNDLED
from neurocade.game.spec import course_from
from tests.fuzz.values import spoil

SHIPPED = [load_agent(path) for path in sorted(BUNDLED.glob("*/*.safetensors"))]
NUMBERS = [-(2**63), -1, 0, 1, 2, 3, 4, 5, 11, 24, 4096, 4097, 2**31, 2**63 - 1]
WEIGHTS = [np.nan, np.inf, -np.inf, 3e38, -3e38, 0, 1e-45]


def _layers(widths):
    return [(np.ones((outputs, inputs)), np.ones(outputs)) for inputs, outputs in pairwise(widths)]


def _other_shape(chance, senses):
    """Its own tables fit together, which no change to a single value achieves."""
    inputs = len(senses.labels)
    rest = [*chance.choices([1, 7, 4096, 4097], k=chance.randrange(2)), chance.randint(1, 5)]
    if not senses.grid:
        widths = [chance.choice([1, inputs, 3 * inputs, 4 * inputs]), *rest]
        return chance.choice([Dense, Policy]).from_layers(_layers(widths))
    side, planes, filters = senses.grid.side, len(senses.grid.planes), []
    for _ in range(chance.randint(1, 3)):
        size, stride, count = chance.randint(1, side), chance.randint(1, 3), chance.randint(1, 40)
        filters.append((np.ones((count, planes, size, size)), np.ones(count), stride))
        side, planes = (side - size) // stride + 1, count
    dense = _layers([side * side * planes, rest[-1]])
    return convolutional_network(senses.grid.side, filters, dense)


def _spoiled(chance, table):
    kind = chance.random()
    if kind < 0.7 and table.size:
        place = chance.choice([0, -1, chance.randrange(table.size)])
        near = [int(table.flat[place]) // 2 * 2 + 1] if table.dtype == np.int64 else []
        table.flat[place] = chance.choice(NUMBERS + near * 9 if near else WEIGHTS)
        return table
    if kind < 0.9:
        length = chance.choice([0, 1, 3, max(table.size - 1, 0), table.size + 1])
        return np.resize(table, length)
    return chance.choice(
        [table.reshape(1, -1), table.astype(np.float64), np.zeros((), table.dtype)]
    )


def _use(agent):
    json.dumps(agent.info.model_dump(exclude={"settings"}), allow_nan=False)
    validated_strength(agent.info)
    if agent.senses.board:
        course = course_from(default_config(), agent.info.game)
        view = course.view(course.new_state(0))
        assert 0 <= NetworkPlayer(agent.network, agent.senses).act(view) < 4
        return
    rows = np.ones((4, len(agent.senses.labels) + len(agent.info.own_senses)), np.float32)
    for legal in (0b0111, 0b1110):
        assert 0 <= value_moves(agent.network, rows, legal, workspace(), np.zeros(4)) < 4


def agent(chance, path):
    model = chance.choice(SHIPPED)
    network = _other_shape(chance, model.senses) if chance.random() < 0.3 else model.network
    header = model.info.model_dump(mode="json", exclude={"settings"})
    tables = {name: getattr(network, name).copy() for name in TABLES}
    names = [None, *[kind_of(network).name] * 3, chance.choice(KINDS).name]
    header["network_kind"] = chance.choice(names)
    if chance.random() < 0.4:
        spoil(chance, header)
    for name in chance.sample(sorted(tables), chance.randrange(3)):
        tables[name] = _spoiled(chance, tables[name])
    if chance.random() < 0.05:
        del tables[chance.choice(sorted(tables))]
    write_tensors(path, header, tables)
    loaded = load_agent(path)
    return lambda: _use(loaded)
