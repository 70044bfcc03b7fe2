"""Whatever the text, a reader gives a playable level or our own error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neurocade.game.agents import RandomController
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.match import Match
from neurocade.game.pacman.level import parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.snake.level import parse_field
from neurocade.game.snake.spec import SnakeCourse

MARKS = st.text("#.oPG=F^3- \n\t%x", max_size=2) | st.text(max_size=2)


def pacman(text):
    return PacManCourse(parse_maze(text, "edited"))


def snake(text):
    return SnakeCourse(parse_field(text, "edited"))


@pytest.mark.parametrize(
    ("read", "text"),
    [
        pytest.param(pacman, "#######\n#o.G..#\n  #=#  \n#.#G#.#\n#..P.F#\n#######", id="maze"),
        pytest.param(pacman, "%%%%%%\n%o.G.%\n% %% %\n%..P.%\n%%%%%%", id="Berkeley"),
        pytest.param(pacman, "P.", id="least"),
        pytest.param(snake, "......\n..P...\n..##..\n......\n", id="Snake"),
    ],
)
@settings(max_examples=150)
@given(edits=st.lists(st.tuples(st.integers(0, 50), MARKS), max_size=5))
def test_any_edit_gives_a_playable_level_or_our_own_error(read, text, edits):
    for at, marks in edits:
        text = text[:at] + marks + text[at + 1 :]
    try:
        course = read(text)
    except NeurocadeError as error:
        assert str(error).startswith("edited")
        assert "\n" not in str(error)
    else:
        match = Match(course, 0, RandomController())
        match.move()
        x, y = course.view(match.state).position
        assert course.level.rows[y][x] not in "#="
