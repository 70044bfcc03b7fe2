"""Whether one agent is better than another, on the same seeds."""

import json

import numpy as np
import pytest

from neurocade.ai.evaluation.comparison import compare_agents
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import WON, progress


def games(figures):
    return [Episode(0, 0, 0, figure, "won" if figure == 1 else "died") for figure in figures]


def compared(measure=None, **figures):
    return compare_agents(measure or progress(), {n: games(f) for n, f in figures.items()})


def test_pairing_finds_a_small_steady_lead_among_seeds_that_differ_widely():
    seeds = np.arange(6) * 100.0
    [found] = compared(weak=seeds, strong=seeds + np.array([1, 2, 3, 3, 4, 5]))
    assert (found.agent, found.other, found.verdict) == ("strong", "weak", "better")
    assert found.difference.mean == 3
    assert found.difference.interval == pytest.approx((1.516, 4.484), abs=0.001)


@pytest.mark.parametrize(
    ("first", "second"),
    [([2], [1]), ([2, 2, 2], [1, 1, 1]), ([1] * 50, [1] * 50), ([3, 0] * 9, [0, 2] * 9)],
)
def test_few_games_equal_games_and_noise_give_no_clear_difference(first, second):
    [found] = compared(a=first, b=second)
    assert not found.is_clear and found.verdict.startswith("no clear difference")


@pytest.mark.parametrize("measure", [progress(), WON])
@pytest.mark.parametrize("lead", [0, 0.2])
def test_19_in_20_intervals_hold_the_true_difference(measure, lead):
    chance, held = np.random.default_rng(0), 0
    for _ in range(400):
        odds = chance.uniform(0, 0.8, 50)  # some seeds are kinder to both
        [found] = compared(
            measure, a=1.0 * (chance.random(50) < odds + lead), b=1.0 * (chance.random(50) < odds)
        )
        low, high = found.difference.interval
        held += low <= (lead if found.agent == "a" else -lead) <= high
    assert 368 <= held <= 394


def test_a_few_agents_meet_in_all_pairs_and_many_meet_the_next_one_down():
    def pairs(names):
        found = compared(**{name: [ord(name)] for name in names})
        return " ".join(each.agent + each.other for each in found)

    assert pairs("abc") == "cb ca ba"
    assert pairs("abcdef") == "fe ed dc cb ba"


def test_eval_gives_the_difference_of_the_games_that_it_played(cli):
    words = "eval", "snake", "random", "planner", "--size", "6x6", "--games", 8
    board = json.loads(cli(*words, "--json").out)
    chance, planner = (result["summary"]["progress"]["mean"] for result in board["results"])
    [found] = board["comparisons"]
    assert (found["agent"], found["other"], found["clear"]) == ("planner", "random", True)
    assert found["difference"] == pytest.approx(planner - chance)
    low, high = found["interval"]
    last_line = " ".join(cli(*words).out.splitlines()[-1].split())
    assert last_line == f"planner random better {planner - chance:.1%} {low:.1%} to {high:.1%}"


def test_the_shorter_way_to_the_food_is_the_better_one(cli):
    words = "eval", "snake", "greedy", "--trial", "first-apples", "--games", 8, "--json"
    [found] = json.loads(cli(*words, "--set", "trials.first_apples=3").out)["comparisons"]
    assert found["agent"] == "greedy" and found["difference"] < 0
