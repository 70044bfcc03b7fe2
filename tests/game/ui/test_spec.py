"""What the games tell the window."""

import pytest

from neurocade.game.core.config import default_config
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
