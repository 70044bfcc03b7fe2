import numpy as np
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import dense_network, workspace
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.pacman.planner.champion import (
    CHAMPION_BUDGET,
    DEATH_REWARD,
    FATAL_DEVIATION,
    NETWORK_FILE,
    SAFE_VALUE,
    Critic,
    Futures,
    PacManChampion,
    risk,
)
from neurocade.ai.pacman.planner.danger import ThreatMap
from neurocade.ai.spec import find_senses
from neurocade.game.controller import RandomController
from neurocade.game.core import events
from neurocade.game.core.records import copy_of
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze
from neurocade.game.pacman.rules import move
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import ARCADE, NORMAL, RUNNING

SEED = 1_000_000
CLASSIC = load_maze("classic")
NO_FRIGHT = PacManCourse(CLASSIC, board=19, lives=1)
SENSES = find_senses("pacman")


def network_that_says(value):
    return dense_network([(np.zeros((1, len(SENSES.labels))), np.array([value]))])


def risks(positions, value):
    memory = SENSES.scratch(CLASSIC), Futures.blank(), SENSES.blank(), workspace(), np.zeros(4)
    critic, threat_map = Critic(network_that_says(value), *memory), ThreatMap.blank()
    return np.array(
        [risk(critic, threat_map, state, CLASSIC.layout, way) for state, way in positions]
    )


def dies(state, way, style, word=0):
    future = copy_of(state)
    future.style, future.rng.word = style, np.uint64(word)
    return bool(move(future, CLASSIC.layout, way) & events.DIED)


def is_near_a_ghost(view):
    x, y = view.position
    return any(abs(x - g.position[0]) + abs(y - g.position[1]) <= 3 for g in view.ghosts)


@pytest.fixture(scope="module")
def close_calls():
    """Positions and moves that are safe if every ghost takes its usual turn."""
    found = []
    for seed in range(SEED, SEED + 30):
        match = Match(NO_FRIGHT, seed, RandomController())
        while not match.over:
            match.move()
            view = NO_FRIGHT.view(match.state)
            view.state.style = ARCADE
            if view.state.phase == RUNNING and is_near_a_ghost(view):
                found += [(view.state, int(way)) for way in view.legal]
    return [(state, way) for state, way in found if not dies(state, way, ARCADE)]


def test_the_fatal_deviations_are_those_that_the_real_generator_can_bring(close_calls):
    can_die = [any(dies(*call, NORMAL, word) for word in range(250)) for call in close_calls]
    assert 3 <= sum(can_die) < len(can_die)
    assert (risks(close_calls, SAFE_VALUE) >= FATAL_DEVIATION).tolist() == can_die


def test_risk_grows_as_the_network_s_value_falls_to_that_of_a_death(close_calls):
    values = SAFE_VALUE + np.array([-1, 0, 0.5, 1, 2]) * DEATH_REWARD
    rosy, safe, halfway, dead, worse = (risks(close_calls, value).sum() for value in values)
    assert rosy == safe < dead == worse
    assert halfway == pytest.approx((safe + dead) / 2)


def test_the_network_changes_the_moves():
    def walk(network):
        match = Match(NO_FRIGHT, SEED, PacManChampion(CHAMPION_BUDGET, network))
        return [(match.move(), int(match.state.pacman.tile)) for _ in range(200)]

    assert walk(None) != walk(network_that_says(SAFE_VALUE))


def test_the_shipped_network_has_the_senses_and_scale_that_the_champion_assumes():
    info = load_agent(NETWORK_FILE).info
    assert info.senses == SENSES.name
    assert info.settings["dqn"]["pacman"]["rewards"]["death"] == DEATH_REWARD


def test_the_registry_offers_it_as_a_searcher():
    card, player = AgentRegistry().load("pacman", "champion")
    assert card.searches
    assert isinstance(player, PacManChampion)
