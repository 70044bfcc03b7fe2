"""`planner` and `greedy` play as in release 0.1.0. Record a case anew if its play is improved."""

import pytest

from tests.released.commands import games_of
from tests.released.recorded import assert_as_released

CASES = {
    "pacman planner": "--games 1 --level cottage --set pacman.boards_to_win=1",
    "snake planner": "--games 2 --size 8x8",
    "snake planner among walls": "--games 1 --level pillars --trial first-apples",
    "snake greedy": "--games 3 --size 10x10",
    "snake greedy in a duel": "--games 3 --size 10x10 --rival greedy",
}


@pytest.mark.parametrize("case", CASES)
def test_the_same_games(case):
    game, agent = case.split()[:2]
    assert_as_released("hand_written", case, games_of(game, agent, CASES[case]))
