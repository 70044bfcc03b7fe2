"""Levels in other projects' symbols: `import`, the errors that lead to it, and the editor."""

import json

import pytest

from neurocade.game.ui.editor.scene import Editor
from neurocade.game.ui.editor.symbols import SymbolMeanings

THEIRS = ["WWWWWWW", "W* e  W", "W WWW W", "W  @ *W", "WWWWWWW"]
OURS = ["#######", "#o.G..#", "#.###.#", "#..P.o#", "#######"]
MEANINGS = ["W=wall", "*=energizer", "e=ghost", "@=start", " =dot"]
NUMBERS = {"W": "10", "*": "3", "e": "-1", "@": "1", " ": "0"}


@pytest.fixture
def write(tmp_path):
    def write(lines, name="theirs.txt"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def run_import(cli, scratch_home):
    def run(file, meanings, game="pacman"):
        result = cli("import", file, "--game", game, *(f"--symbol={m}" for m in meanings))
        made = scratch_home / "levels" / game / "theirs.txt"
        result.rows = made.read_text().splitlines()[1:] if made.exists() else None
        return result

    return run


@pytest.mark.parametrize("between", ["", " ", ",", ", ", ";", "\t"])
@pytest.mark.parametrize("title", [[], ["Their first level"]])
def test_a_level_imports_with_anything_between_its_tiles(write, run_import, between, title):
    result = run_import(write(title + [between.join(row) for row in THEIRS]), MEANINGS)
    assert (result.status, result.rows) == (0, OURS)


@pytest.mark.parametrize("between", [" ", ","])
def test_numbers_have_no_meaning_until_they_are_given_one(write, run_import, between):
    file = write([between.join(NUMBERS[tile] for tile in row) for row in THEIRS])
    meanings = [NUMBERS[pair[0]] + pair[1:] for pair in MEANINGS]
    refused = run_import(file, meanings[:3])
    assert "no meaning is given for '0', '1'" in refused.err
    assert refused.rows is None
    assert run_import(file, meanings).rows == OURS


def test_our_own_symbols_keep_their_meaning_openly_unless_given_another(write, run_import):
    file = write(["#####", "#P.=#", "#.%.#", "#####"])
    result = run_import(file, ["==ghost", "%=Fruit"])
    assert result.rows == ["#####", "#P.G#", "#.F.#", "#####"]
    assert "'P' is start, as in Neurocade's own files: 1 tile" in result.out
    assert "already exists" in run_import(file, ["%=floor"]).err


def test_a_level_with_no_start_is_kept_for_the_editor(write, run_import):
    result = run_import(write(THEIRS), [*MEANINGS[:3], "@=floor", "space=dot"])
    assert result.rows[3] == "#.. .o#"
    assert "does not play yet" in result.err
    assert "there is no start" in result.err


def test_a_snake_level_imports_and_a_wrong_meaning_is_refused(write, run_import):
    file = write(["WWWWWWW", "W     W", "W   @ W", "WWWWWWW"])
    assert "one of wall, floor, start" in run_import(file, ["W=dot"], "snake").err
    assert "two meanings" in run_import(file, ["W=wall", "W=floor"], "snake").err
    assert run_import(file, ["W=wall", "@=start"], "snake").rows[2] == "#   P #"


def test_the_error_lists_every_unknown_symbol_from_the_first_line_on(write, cli):
    error = cli("check", write(THEIRS)).err
    assert "line 1, column 1: unknown symbols 'W', '*', 'e', '@'" in error
    assert "--game pacman --symbol W=MEANING" in error


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_a_header_is_refused_as_text_and_gives_no_false_size(write, cli, run_import, game):
    file = write(["Yard", "author = " + "somebody " * 20, "", "begin", *OURS])
    for error in (cli("check", file, "--game", game).err, run_import(file, [], game).err):
        assert "line 2, column 1: this line is text" in error


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        (["#####", "#.P.#", "##-##", "#G G#", "#####"], "A door is ="),
        (["#####", "#.P=#", "#####"], "There is no ghost: = is a door"),
        (["#####", "-.PG-", "#####"], None),
    ],
)
def test_check_remarks_on_a_maze_that_may_not_be_as_meant(write, cli, rows, remark):
    facts = json.loads(cli("check", write(rows), "--json").out)
    assert remark in facts["remark"] if remark else "remark" not in facts


def test_a_dropped_table_opens_in_the_editor_once_every_symbol_has_a_meaning(arcade, write):
    player = arcade()
    player.drop(write(["1,1,1,1", "1,0,0,1", "1,1,1,1"], "table.csv"))
    player.wait_until(lambda: isinstance(player.scene, SymbolMeanings))
    player.choose("1", "right")
    player.choose("Open in the editor")
    assert isinstance(player.scene, SymbolMeanings)
    player.choose("0", "right")
    player.choose("0", "right")
    player.choose("Open in the editor")
    assert player.scene.draft.rows == ("####", "#  #", "####")
    player.wait_until(lambda: player.scene.review)
    assert "no start" in player.scene.review.words


def test_a_dropped_berkeley_layout_with_no_start_opens_in_the_editor(arcade, write):
    player = arcade()
    player.drop(write(["%%%%%", "%1.2%", "%%%%%"], "teams.lay"))
    player.wait_until(lambda: isinstance(player.scene, Editor))
    assert player.scene.draft.rows == ("#####", "#1.2#", "#####")
