import random
from itertools import islice

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation import placing
from neurocade.game.agents import Agent, PluginError, RandomController
from neurocade.game.controller import RIVAL
from neurocade.game.ladder import ladder_of, win_chance


@pytest.mark.parametrize("rung", ["easy", "medium", "hard"])
def test_the_interval_holds_the_rating_of_a_newcomer_that_wins_as_its_rating_says(
    monkeypatch, rung
):
    ladder, chance = ladder_of("snake"), random.Random(0)
    true = ladder[rung].rating + 50

    def play(name, seed):
        return float(chance.random() < win_chance(true, ladder[name].rating))

    monkeypatch.setattr(placing, "_against_ladder", lambda game, newcomer: play)
    found = [[*placing.rate_agent("snake", RandomController())][-1] for _ in range(10)]
    assert sum(each.low <= true <= each.high for each in found) >= 8
    assert all(each.high - each.low < 250 and each.share_done == 1 for each in found)


def test_a_newcomer_that_forfeits_every_game_is_rated_below_the_ladder():
    class Broken(Agent):
        def act(self, view):
            raise PluginError("it broke", "bot.py")

    *_, last = placing.rate_agent("snake", Broken())
    assert last.wins == 0 and last.high < ladder_of("snake")["novice"].rating


def test_a_trained_ghost_team_is_rated_above_a_random_one():
    def rating(name):
        agent = AgentRegistry().load("pacman", name, RIVAL)
        return [*islice(placing.rate_agent("pacman", agent), 8)][-1].rating

    assert rating("ghosts-dqn") > rating("random") + 100
