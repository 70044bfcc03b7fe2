"""A new kind of network takes one class, and its place in ROW_KINDS."""

from dataclasses import replace

import numpy as np
import pytest

from neurocade.ai.agents import explanation, networks, player
from neurocade.ai.agents.agent_file import load_agent, save_agent
from neurocade.ai.agents.networks.base import LayerDiagram, NetworkKind, best_scoring_move
from neurocade.game.core.compiled import kernel
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from neurocade.game.match import Match
from neurocade.game.spec import course_from

SHIPPED = load_agent(BUNDLED / "snake/dqn.safetensors")
LABELS = SHIPPED.senses.labels
FATAL, TOWARDS_FOOD = LABELS.index("fatal"), LABELS.index("towards_food")


@kernel
def _score(network, senses, work):
    distance = 0.0
    for index in range(len(senses)):
        distance += network.weights[index] * abs(senses[index] - network.biases[index])
    return -distance, 0.0


class Prototype(NetworkKind):
    """Takes the move whose senses are nearest to `biases`."""

    name = "prototype"
    tables = ("weights", "biases")
    value_moves = staticmethod(best_scoring_move(_score))

    def fault(self, inputs, actions):
        return (
            "" if len(self.network.weights) == len(self.network.biases) == inputs else "too short"
        )

    def without_senses(self, senses):
        kept = ~np.isin(np.arange(len(self.network.weights)), senses)
        return self.network._replace(weights=self.network.weights * kept)

    def signals(self, senses, legal, move, work):
        return senses[move]

    def picture(self, signals, grid):
        return LayerDiagram([("senses", signals)])


@pytest.fixture
def listed(monkeypatch):
    """What one more entry in ROW_KINDS does when the package is imported."""
    monkeypatch.setattr(networks, "KINDS", [*networks.KINDS, Prototype])
    monkeypatch.setattr(networks, "ROW_KINDS", [*networks.ROW_KINDS, Prototype])
    value_moves = networks.value_moves_of(networks.ROW_KINDS)
    for module in (networks, explanation):
        monkeypatch.setattr(module, "value_moves", value_moves)


def stored(folder, missing=0):
    weights, biases = np.zeros((2, len(LABELS) - missing))
    weights[[FATAL, TOWARDS_FOOD]], biases[TOWARDS_FOOD] = (10, 1), 1
    network = Prototype.build(weights=weights, biases=biases)
    save_agent(folder / "agent", replace(SHIPPED, network=network))
    return load_agent(folder / "agent")


def apples(network):
    controller = player.NetworkPlayer(network, SHIPPED.senses)
    match = Match(course_from(default_config(), "snake"), 0, controller)
    for _ in range(100):
        match.move()
    return match.course.score(match.state)


def test_it_is_stored_and_played_beside_the_other_kinds(listed, tmp_path):
    network = stored(tmp_path).network
    assert isinstance(networks.kind_of(network), Prototype)
    assert min(apples(network), apples(SHIPPED.network)) >= 5
    assert apples(networks.without_senses(network, [TOWARDS_FOOD])) < 2


def test_it_is_checked(listed, tmp_path):
    with pytest.raises(NeurocadeError, match="damaged: too short"):
        stored(tmp_path, missing=1)


def test_it_is_explained(listed, tmp_path):
    rows = SHIPPED.senses.blank()
    rows[1, TOWARDS_FOOD] = 1
    choice = explanation.explain(stored(tmp_path).network, rows, 0b0011, networks.workspace())
    assert (choice.best, choice.reasons) == (1, [(TOWARDS_FOOD, 1)])
    assert choice.signals.tolist() == rows[1].tolist()


def test_the_kinds_have_names_and_numbers_of_their_own():
    assert len({kind.number() for kind in networks.KINDS}) == len(networks.KINDS)
