"""Maze files as people save them, and Berkeley's layouts."""

import pytest

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of
from neurocade.game.pacman.level import DOT, ENERGIZER, load_maze, parse_maze
from tests.game.pacman.food import food_in

CLEAN = "#######\n#o.G..#\n  .#.  \n#..P..#\n#######\n"
LAY = "%%%%%%%\n%o.G..%\n% %%% %\n%..P..%\n%%%%%%%\n"


def same(one, other):
    return bytes_of(one.layout) == bytes_of(other.layout)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param("\ufeff" + CLEAN, id="byte-order mark"),
        pytest.param(CLEAN.replace("\n", "  \n"), id="trailing spaces"),
        pytest.param(f"\n \n{CLEAN}\n\n", id="blank lines"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
        pytest.param(CLEAN.replace(" ", "\N{NO-BREAK SPACE}"), id="from a web page"),
        pytest.param(f"Maze\n====\n{CLEAN}", id="underlined title"),
        pytest.param(CLEAN.lower(), id="lower case"),
        pytest.param(CLEAN.replace(".  \n", ".\n"), id="trimmed tunnel"),
        pytest.param(CLEAN.replace("  .#.  ", "s-.#.-s"), id="other floors"),
        pytest.param("".join(f"    {row}" for row in CLEAN.splitlines(True)), id="indented"),
        *(
            pytest.param(f"{title}\n{CLEAN}", id=title)
            for title in ["My maze", "Level 1\n", "# Map 2", "### Level 1 ###", "Pogo", "迷路"]
        ),
    ],
)
def test_a_file_as_saved_gives_the_same_maze(text, tmp_path):
    (tmp_path / "maze.txt").write_bytes(text.encode())
    assert same(load_maze(str(tmp_path / "maze.txt")), parse_maze(CLEAN))


def test_short_rows_are_padded_where_nobody_can_go():
    maze = parse_maze("  ###\n###.###\n#..P..#\n#######")
    assert (maze.width, len(maze.walkable)) == (7, 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("P..#", "P.."), "line 4, column 7: this row is shorter"),
        (CLEAN.replace("P..#", "P..##"), "line 4, column 8: this row is longer"),
        (CLEAN.replace("G", "\t"), "line 2, column 4: a tab"),
        (CLEAN.replace("G", "P"), "line 4, column 4: a second start"),
        ("Title\n\n" + CLEAN.replace("G", "?"), r"line 4, column 4: unknown symbol '\?'"),
        ("###xy##" + CLEAN[7:], "line 1, column 4: unknown symbols 'x', 'y'"),
        ("#####\n#P#.#\n#####", "line 2, column 4: Pac-Man cannot reach this dot"),
        ("######\n#P.#F#\n######", "line 2, column 5: Pac-Man cannot reach the fruit"),
        ("######\n#P.FF#\n######", "line 2, column 5: a second fruit"),
        ("#P." + "G" * 9 + "#", "line 1, column 12: more than 8 ghosts"),
        ("Title\n" + CLEAN.replace("P", "."), "lines 2 to 6: there is no start"),
        ("####\n#P #\n####", "lines 1 to 3: there are no dots"),
        (CLEAN.replace("  .#.  ", "\n  .#.  "), "line 3, column 1: a blank line inside"),
        (CLEAN.replace("  .#.  ", "  .#.#"), "line 3, column 7: this row is shorter"),
        ("######\n#P.#G\n######", "line 2, column 6: this row is shorter"),
        (LAY + "by me", "line 6, column 1: this line is no row"),
        (LAY.replace("%o", "%\to"), "line 2, column 2: a tab"),
        (LAY.replace("%o", "%oo"), "line 2, column 8: this row is longer"),
        (LAY.replace("..P", "…P"), "line 4, column 2: unknown symbol '…'"),
        (LAY.encode("utf-16-le").decode(), "line 1, column 2: unknown symbol"),
        ("P" + "." * 100, "101x1"),
        (" \n\n", "empty"),
    ],
)
def test_an_ambiguous_maze_gets_its_place_and_cause(text, message):
    with pytest.raises(NeurocadeError, match=message):
        parse_maze(text)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(LAY, id="clean"),
        pytest.param(LAY.rstrip() + "%", id="last line too long"),
        pytest.param(LAY.replace("\n", " \n") + "\n", id="trailing spaces and a blank line"),
        pytest.param(LAY.replace("\n", "\n "), id="lines are trimmed"),
        pytest.param(LAY.replace("G", "1"), id="numbered ghost"),
        pytest.param(LAY.replace("% %%% %", "%x%%%=%"), id="anything else is floor"),
    ],
)
def test_a_berkeley_layout_is_the_same_maze_as_ours(text):
    maze = parse_maze(text)
    assert same(maze, parse_maze(LAY.replace("%", "#")))
    assert (food_in(maze, DOT), food_in(maze, ENERGIZER), maze.layout.ghost_count) == (7, 1, 1)


@pytest.mark.parametrize(
    ("text", "message"), [("%%%%%%\n%1..2%\n%%%%%%", "no start"), ("%%%%\n%PG%\n%%%%", "no dots")]
)
def test_a_berkeley_layout_for_another_task_is_refused(text, message):
    with pytest.raises(NeurocadeError, match=message):
        parse_maze(text)


def test_a_maze_from_another_game_needs_no_house_energizer_or_border():
    maze = parse_maze("#######\n#Gss..#\n###.###\n...P...\n###.###\nss#-#ss\n#######")
    assert (food_in(maze, DOT), food_in(maze, ENERGIZER), maze.layout.ghost_count) == (10, 0, 1)
    assert len(maze.walkable) == 15
