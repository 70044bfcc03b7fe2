"""What the games tell the window."""

import pytest

from neurocade.game.core.config import default_config, load_config
from neurocade.game.ui.spec import versus_course, window_course
from neurocade.game.ui.system.history import Table


@pytest.mark.parametrize(
    ("game", "rival", "key"),
    [
        ("pacman", None, "normal ghosts, from board 1, 3 lives"),
        ("pacman", "neat", "normal ghosts, from board 1, 3 lives"),
        ("pacman", "person", "normal ghosts, from board 1, 3 lives, one board to clear"),
        ("snake", None, "normal speed, walled"),
        ("snake", "person", "normal speed, walled"),
    ],
)
def test_high_scores_stay_under_their_released_keys(game, rival, key):
    config = default_config()
    course = versus_course(config, game, rival) if rival else window_course(config, game)
    assert Table.of(course).settings == key


@pytest.mark.parametrize("rival", ["person", "easy", "ghosts-neat"])
def test_a_mode_from_the_command_line_is_played_against_any_rival(rival):
    config = load_config(None, ["pacman.mode=time-attack"])
    assert versus_course(config, "pacman", rival).mode == "time-attack"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--mode orchard --rival person", "A duel cannot be played in the mode orchard"),
        ("--mode orchard --rival easy", "A duel cannot be played in the mode orchard"),
        ("--mode battle", "The mode battle needs a rival"),
    ],
)
def test_a_mode_that_does_not_suit_the_seats_is_refused_before_the_window(cli, flags, message):
    assert message in cli("play", "snake", *flags.split()).err
