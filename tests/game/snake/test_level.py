"""Snake's sizes and level files."""

import pytest

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of
from neurocade.game.snake.level import load_field, parse_field
from neurocade.game.snake.spec import SnakeCourse

CLEAN = "......\n..P...\n..##..\n......\n"


@pytest.mark.parametrize("size", ["12x8", "12X8", " 12 x 8 ", "12×8"])
def test_a_size_as_typed(size):
    field = load_field(size)
    assert (field.name, field.width, field.height, field.layout.floor) == ("12x8", 12, 8, 96)


@pytest.mark.parametrize("size", ["3x10", "10x65", "0x0", "999999999x4"])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(NeurocadeError, match="4 to 64"):
        load_field(size)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", " \r\n"),
        f"\nMy level\n\n{CLEAN.lower()}\n",
        CLEAN.replace(".", "-").rstrip(),
        "".join(f"  {row}" for row in CLEAN.splitlines(True)),
    ],
)
def test_a_file_as_saved_gives_the_same_level(text):
    assert bytes_of(parse_field(text).layout) == bytes_of(parse_field(CLEAN).layout)


def test_floor_out_of_reach_becomes_wall():
    field = parse_field("..P.#.\n....##\n......\n......")
    assert (field.rows[0], field.layout.floor) == ("....##", 20)


def test_the_snake_faces_the_way_that_has_room():
    course = SnakeCourse(parse_field("....\nP...\n....\n...."))
    assert course.view(course.new_state(0)).body == [(0, 1), (0, 2), (0, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("##..", "##."), "line 3, column 6: this row is shorter"),
        (CLEAN.replace("##", "#G"), "line 3, column 4: unknown symbol 'G'"),
        ("..xy.." + CLEAN[6:], "line 1, column 3: unknown symbols 'x', 'y'"),
        (CLEAN.replace("##", "#P"), "line 3, column 4: a second start"),
        ("P...\n....\n....\n....", "line 1, column 1: the snake needs two free cells"),
        (CLEAN.replace("P", "."), "no start"),
        ("..P.\n....", "4x2"),
    ],
)
def test_an_ambiguous_level_gets_its_place_and_cause(text, message):
    with pytest.raises(NeurocadeError, match=message):
        parse_field(text)
