import json

import pytest

from neurocade.ai.pacman import roles
from neurocade.ai.pacman.spec import PACMAN
from neurocade.game.core.directions import LEFT, RIGHT
from tests.game.pacman.stage import Stage
from tests.released.commands import run

CORRIDOR = "#" * 30 + "\n#" + "." * 14 + "P" + "." * 13 + "#\n" + "#" * 30


def terms_of(moves):
    stage = Stage(CORRIDOR)
    ways = [{"L": LEFT, "R": RIGHT}[move] for move in moves]
    terms = [roles.step(stage.state, stage.layout, way, PACMAN.weights())[0] for way in ways]
    return terms, stage.state


@pytest.mark.parametrize(
    ("moves", "reversals", "twitches"),
    [
        ("LLLL", "0000", "0000"),
        ("LRLR", "0111", "0011"),
        ("LRRRL", "01001", "00001"),
        ("LRRRRL", "010001", "000000"),
    ],
)
def test_a_twitch_is_turning_back_within_three_moves_of_doing_so(moves, reversals, twitches):
    terms, state = terms_of(moves)
    assert [each.reversal for each in terms] == list(map(float, reversals))
    assert [each.twitch for each in terms] == list(map(float, twitches))
    assert state.twitches == twitches.count("1")


def test_the_hunger_term_grows_with_each_move_without_a_dot():
    terms, _ = terms_of("LLRRR")
    assert [each.hunger * 600 for each in terms] == pytest.approx([0, 0, 1, 2, 0])


def test_the_trial_reports_the_twitches_a_board():
    line = "eval pacman neat --trial twitching --games 2 --json --set pacman.boards_to_win=2"
    neat, chance = json.loads(run(line))["results"]
    counts = [game["twitches"] / game["progress"] for game in neat["episodes"]]
    assert neat["summary"]["twitches_a_board"]["mean"] == pytest.approx(sum(counts) / 2)
    assert all(game["twitches"] > game["steps"] / 5 for game in chance["episodes"])


def test_a_dot_counts_as_later_and_an_energizer_as_less_early_as_the_board_empties():
    stage = Stage("#########\n#o..o.P##\n#########")
    terms = [roles.step(stage.state, stage.layout, LEFT, PACMAN.weights())[0] for _ in "12345"]
    assert [each.late_dot for each in terms] == pytest.approx(
        [20 / 24, 20 / 23, 20 / 22, 20 / 21, 1]
    )
    assert [each.early_energizer for each in terms] == pytest.approx([0, 3 / 23, 0, 0, 0])
