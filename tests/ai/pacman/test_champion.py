from collections import Counter

import numpy as np
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.pacman.planner.champion import PacManChampion
from neurocade.ai.pacman.planner.deviations import Deviation, fatal_deviations
from neurocade.ai.pacman.planner.player import PacManPlanner
from neurocade.ai.pacman.planner.steering import SteeringDetector
from neurocade.game.agents import RandomController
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


def dies(state, way, style, word=0):
    future = copy_of(state)
    future.style, future.rng.word = style, np.uint64(word)
    return bool(move(future, CLASSIC.layout, way) & events.DIED)


def nearest_ghost(view):
    x, y = view.position
    return min(abs(x - g.position[0]) + abs(y - g.position[1]) for g in view.ghosts)


@pytest.fixture(scope="module")
def positions():
    """States, with the distance to the nearest ghost, and moves that usual turns leave safe."""
    found = []
    for seed in range(SEED, SEED + 30):
        match = Match(NO_FRIGHT, seed, RandomController())
        while not match.over:
            match.move()
            view = NO_FRIGHT.view(match.state)
            view.state.style = ARCADE
            if view.state.phase == RUNNING:
                found += [(view.state, nearest_ghost(view), int(way)) for way in view.legal]
    return [each for each in found if not dies(each[0], each[2], ARCADE)]


def test_it_finds_every_death_that_the_real_generator_can_bring(positions):
    calls = [(state, way) for state, tiles, way in positions if tiles <= 3]
    fatal = [call for call in calls if any(dies(*call, NORMAL, word) for word in range(250))]
    assert 3 <= len(fatal) < len(calls)
    for state, way in fatal:
        assert fatal_deviations(Deviation.blank(), state, CLASSIC.layout, way)


def test_far_ghosts_have_no_fatal_deviation(positions):
    calls = [(state, way) for state, tiles, way in positions if 10 <= tiles <= 15]
    assert calls
    for state, way in calls:
        assert not fatal_deviations(Deviation.blank(), state, CLASSIC.layout, way)


def test_it_eats_most_ghosts_and_the_fruit_where_planner_does_not():
    def first_boards(searcher):
        match, eaten = Match(PacManCourse(CLASSIC, boards_to_win=2), SEED, searcher), Counter()
        while not match.over:
            happened = match.move()
            eaten.update(each for each in (events.ATE_GHOST, events.ATE_FRUIT) if happened & each)
        return match.state.score, eaten

    score, eaten = first_boards(PacManChampion())
    assert eaten[events.ATE_GHOST] >= 24 and eaten[events.ATE_FRUIT] >= 3  # of 32 and 4
    assert score > 2 * first_boards(PacManPlanner())[0]


@pytest.mark.parametrize("searcher", [PacManPlanner, PacManChampion])
def test_the_move_that_a_searcher_makes_has_the_highest_value(searcher):
    player = searcher()
    match, choices = Match(NO_FRIGHT, SEED, RandomController()), 0
    assert player.values == {}
    for _ in range(60):
        view = NO_FRIGHT.view(match.state)
        way, values = player.act(view), player.values
        assert values[way] == max(values.values()) and set(values) <= set(view.legal)
        choices += len(set(values.values())) > 1
        move(match.state, CLASSIC.layout, int(way))
    assert choices >= 10


def test_the_registry_offers_it_as_a_hand_written_searcher():
    player = AgentRegistry().load("pacman", "champion")
    assert (player.card.searches, player.card.algorithm) == (True, "hand-written")
    assert isinstance(player, PacManChampion)


@pytest.mark.parametrize("team", [None, "ghosts-neat", "ghosts-dqn"])
def test_steering_is_noticed_only_when_a_team_steers(team):
    registry, detector, noticed = AgentRegistry(), SteeringDetector(), False
    rival = team and registry.load("pacman", team, "rival")
    course = PacManCourse(CLASSIC, lives=5, boards_to_win=3)
    match = Match(course, SEED, registry.load("pacman", "baseline"), rival=rival)
    while not match.over:
        detector.watch(match.state, CLASSIC.layout)
        noticed |= detector.is_steered
        match.move()
    assert noticed == bool(team)
