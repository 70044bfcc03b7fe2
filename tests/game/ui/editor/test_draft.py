import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.levels import level_files
from neurocade.game.pacman.editor import HOUSE_BRUSH, with_dots
from neurocade.game.pacman.level import load_maze
from neurocade.game.pacman.maze_text import read_maze
from neurocade.game.snake.level import load_field
from neurocade.game.ui.editor import grid
from neurocade.game.ui.editor.draft import Draft, Drafts, level_path, save_level
from neurocade.game.ui.editor.spec import editor_specs

MAZE, FIELD = editor_specs()["pacman"], editor_specs()["snake"]
LOAD = {"pacman": load_maze, "snake": load_field}
LEVELS = [(game, name) for game in editor_specs() for name in [*level_files(game), "random:3"]]
cells = st.tuples(st.integers(-3, 34), st.integers(-3, 34))


def draft_of(picture, spec=MAZE):
    return Draft(spec, tuple(picture.split("/")))


def paint(draft, brush, first, *others):
    draft.begin_stroke(brush, first)
    for cell in others:
        draft.drag_to(cell)
    draft.end_stroke()


@pytest.mark.parametrize(("game", "name"), LEVELS)
def test_a_level_opened_and_saved_is_the_same_game(game, name):
    draft = Draft(editor_specs()[game], editor_specs()[game].rows_of(name))
    save_level(draft, level_path(game, "copy"))
    original, copy = LOAD[game](name), LOAD[game]("copy")
    assert copy.rows == original.rows and copy.layout.tobytes() == original.layout.tobytes()
    assert editor_specs()[game].rows_of("copy") == draft.rows
    verdict = draft.spec.review(draft.rows)
    assert verdict.plays and not verdict.doubtful


@pytest.mark.parametrize(
    "picture", ["oPo/###", "     / P.  /     ", "P/.", " #P.# / ## # ", "1P2o/####"]
)
def test_saving_keeps_rows_that_look_like_titles_or_margins(picture):
    draft = draft_of(picture)
    assert tuple(read_maze(draft.text, "text").rows) == draft.rows


@given(cells, cells)
def test_a_line_has_no_gap_and_no_detour(start, end):
    path = list(grid.line(start, end))
    assert (path[0], path[-1]) == (start, end)
    assert len(path) == 1 + abs(start[0] - end[0]) + abs(start[1] - end[1])
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path))


strokes = st.tuples(
    st.sampled_from(MAZE.symbols + HOUSE_BRUSH), st.lists(cells, min_size=1, max_size=3)
)


@given(st.lists(strokes, max_size=6))
def test_any_strokes_can_be_reviewed_undone_and_redone(all_strokes):
    draft = Draft(MAZE, MAZE.rows_of("cottage"))
    history = [draft.rows]
    for brush, path in all_strokes:
        paint(draft, brush, *path)
        history += [draft.rows] * (draft.rows != history[-1])
    assert MAZE.fits(draft.rows) and len(grid.find(draft.rows, "P")) <= 1
    assert all(map(draft.contains, MAZE.review(draft.rows).marks))
    for rows in reversed(history):
        assert draft.rows == rows
        draft.undo()
    for rows in history:
        assert draft.rows == rows
        draft.redo()


def test_mirrors_repeat_walls_but_not_the_start():
    draft = draft_of("..../..../..../....", FIELD)
    draft.left_right = draft.top_bottom = True
    paint(draft, "#", (0, 0))
    paint(draft, "P", (1, 1))
    assert draft.rows == ("#..#", ".P..", "....", "#..#")


def test_a_dragged_start_leaves_no_trail():
    draft = draft_of("P....")
    paint(draft, "P", (1, 0), (2, 0), (4, 0))
    assert draft.rows == (" ...P",)


def test_copying_a_half_keeps_the_actors_single():
    draft = draft_of("#P. G /o#    /      ")
    draft.copy_half(left_right=True)
    assert draft.rows[:2] == ("#P..G#", "o#  #o")
    draft.copy_half(left_right=False)
    assert draft.rows[2] == "# .. #"


@pytest.mark.parametrize("start", ["P", " "])
def test_dots_fill_the_corridors_but_not_the_house_or_a_pocket(start):
    draft = draft_of(f"#########/#{start} _ o  #/##=######/# G # ###/#########")
    draft.apply(with_dots)
    assert draft.rows[1] == f"#{start.replace(' ', '.')}.^.o..#" and draft.rows[3] == "# G # ###"


def test_the_house_is_moved_onto_the_board_or_refused():
    draft = Draft(MAZE, MAZE.blank())
    paint(draft, HOUSE_BRUSH, (99, 99))
    assert len(grid.find(draft.rows, "G")) == 4 and draft.size == (28, 31)
    with pytest.raises(NeurocadeError, match="10 × 7"):
        draft_of("###/# #/###").begin_stroke(HOUSE_BRUSH, (1, 1))


def test_resizing_moves_the_border_and_gives_back_what_it_cut():
    draft = draft_of("#####/#P.o#/ ... /#####")
    before = draft.rows
    draft.resize(-2, -1)
    assert draft.rows == ("###", "#P#", "###")
    draft.resize(-1, 0)
    assert draft.size == (3, 3)
    draft.resize(3, 2)
    assert draft.rows == ("######", "#P.o #", " ...  ", "#    #", "######")
    draft.undo()
    assert draft.rows == before and not draft.can_undo
    draft.resize(500, 500)
    assert draft.size == (100, 100)


@pytest.mark.parametrize(
    ("spec", "picture", "plays", "words", "marks"),
    [
        (MAZE, "####/#..#/####", False, "no start", []),
        (MAZE, "####/#P #/####", False, "no dots", []),
        (MAZE, "######/#P#.o#/######", False, "cannot reach 2 dots", [(3, 1), (4, 1)]),
        (MAZE, "######/#P.#F#/######", False, "reach the fruit", [(4, 1)]),
        (MAZE, "P.GGGGGGGGG", False, "More than 8", [(x, 0) for x in range(2, 11)]),
        (MAZE, "######/#P.#G#/######", True, "walled off", [(4, 1)]),
        (MAZE, "####/ P.#/####", True, "no tunnel", [(0, 1)]),
        (MAZE, "#####/#P.G#/#####", True, "1 dot, 0 energizers, 1 ghost", []),
        (FIELD, "P.../..../..../....", False, "behind its head", [(0, 0)]),
        (FIELD, "..P./..../##../.#..", True, "become wall", [(0, 3)]),
        (FIELD, "..P./..../..../#.#.", True, "no snake can fill", []),
    ],
)
def test_a_review_says_what_is_wrong_and_where(spec, picture, plays, words, marks):
    verdict = spec.review(tuple(picture.split("/")))
    assert (verdict.plays, verdict.marks) == (plays, marks) and words in verdict.words


@pytest.mark.parametrize(
    "name",
    [
        *("", "  ", "../up", "a/b", "a\\b", "C:x", "..", ".hidden", "~", "-flag", "=1+1", "<b>"),
        *("a\0b", "a\u202eb", "x" * 33, "classic", " CLASSIC.txt", "Random", "12 x 9", "NUL"),
    ],
)
def test_a_name_that_would_escape_hide_or_mislead_is_refused(name):
    with pytest.raises(NeurocadeError):
        level_path("pacman", name)


@pytest.mark.parametrize("name", ["My maze 2", "迷路", "भूलभुलैया", "007", "no"])
def test_a_plain_name_is_a_level_of_that_name(name, scratch_home):
    save_level(draft_of("P.."), level_path("pacman", f" {name}.txt"))
    assert level_files("pacman")[name] == scratch_home / "levels" / "pacman" / f"{name}.txt"


def test_a_namesake_in_another_case_or_suffix_is_the_same_level(scratch_home):
    path = scratch_home / "levels" / "pacman" / "Mine.lay"
    path.parent.mkdir(parents=True)
    path.write_text("%%%%\n%P.%\n%%%%\n")
    assert level_path("pacman", "mine") == path
    assert MAZE.rows_of("Mine") == ("####", "#P.#", "####")


def test_a_level_that_does_not_play_opens_unless_it_is_no_level_at_all(tmp_path):
    path = tmp_path / "broken.txt"
    path.write_bytes(b"\xef\xbb\xbf#####\r\n#p#O#\r\n#####")
    assert MAZE.rows_of(str(path)) == ("#####", "#P#o#", "#####")
    for text, cause in (("###\n#?#\n", "unknown symbol"), ("#" * 30_000 + "\n#" * 9_000, "side")):
        path.write_text(text)
        with pytest.raises(NeurocadeError, match=cause):
            MAZE.rows_of(str(path))


@pytest.mark.parametrize("rows", [[], [""], ["#", "##"], ["?"], ["#" * 101]])
def test_a_damaged_drafts_file_is_reported_and_left_alone(rows, scratch_home):
    kept = {"pacman": {"rows": rows, "name": "", "unsaved": True}}
    text, warnings = json.dumps({"version": 1, "drafts": kept}), []
    (scratch_home / "drafts.json").write_text(text)
    drafts = Drafts(warnings.append)
    assert drafts.of("pacman") is None
    drafts.keep(draft_of("P."))
    assert "has a bad value: drafts" in warnings[0]
    assert (scratch_home / "drafts.json").read_text() == text
