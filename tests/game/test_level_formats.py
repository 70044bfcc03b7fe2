"""`import` reads the same level from lists, tables, drawings and Tiled's maps."""

import base64
import gzip
import json
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.level_import import ForeignLevel
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.symbols import SymbolMeanings

MAZE = [[1, 1, 1, 1, 1, 1], [1, 7, 0, 0, 0, 1], [1, 0, 1, 1, 0, 1], [1, 1, 1, 1, 1, 1]]
OURS = ["######", "#P...#", "#.##.#", "######"]
MEANINGS = "1=wall", "0=dot", "7=start"
FLAT = [tile for row in MAZE for tile in row]
ROWS = [", ".join(map(str, row)) for row in MAZE]
DRAWN = ["".join(map(str, row)) for row in MAZE]
OTHER = [[1, 1, 1], [1, 7, 1], [1, 0, 1], [1, 1, 1]]
FLIPPED = 0xA0000000


@pytest.fixture
def run(cli, tmp_path):
    def run(text, *words, meanings=MEANINGS, game="pacman"):
        file, out = tmp_path / "theirs", tmp_path / "ours.txt"
        file.write_bytes(text.encode())
        out.unlink(missing_ok=True)
        symbols = [f"--symbol={meaning}" for meaning in meanings]
        result = cli("import", file, "--game", game, "--out", out, *symbols, *words)
        result.rows = out.read_text().splitlines()[1:] if out.exists() else None
        return result

    return run


def lines(form, rows=ROWS):
    return "".join(form.replace("@", row) + "\n" for row in rows)


def packed(numbers, compress=bytes):
    return base64.b64encode(compress(struct.pack(f"<{len(numbers)}I", *numbers))).decode()


def layer(content, encoding='encoding="csv"', name="maze", more=""):
    content = content if isinstance(content, str) else ",".join(map(str, content))
    data = f"<data {encoding}>\n{content}\n</data>"
    return f'<layer name="{name}" width="6" height="4" {more}>{data}</layer>'


def tmx(*layers, more=""):
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<map width="6" height="4" {more}>\n'
    return f'{head}<tileset firstgid="1" source="t.tsx"/>{"".join(layers)}<objectgroup/></map>\n'


def tmj(**fields):
    tiles = {"type": "tilelayer", "name": "maze", "width": 6, "height": 4, **fields}
    layers = [{"type": "group", "layers": [tiles]}, {"type": "objectgroup", "objects": []}]
    sizes = {"width": 6, "height": 4, "tilewidth": 8, "infinite": "chunks" in fields}
    return json.dumps({**sizes, "layers": layers}, indent=1)


def chunk(rows, y):
    data = [tile for row in rows for tile in (0, 0, *row)]
    return {"x": -8, "y": y, "width": 8, "height": 2, "data": data}


CHUNKS = [chunk(MAZE[2:], 0), chunk(MAZE[:2], -2)]
XML_CHUNKS = "".join(
    '<chunk x="{x}" y="{y}" width="8" height="2">{}</chunk>'.format(packed(c["data"]), **c)
    for c in CHUNKS
)
FORMS = {
    "JSON": json.dumps(MAZE),
    "indented JSON": json.dumps({"title": "Yard", "hard": False, "grid": MAZE}, indent=2),
    "flat JSON": json.dumps({"width": 6, "height": 4, "tiles": FLAT}),
    "JSON of floats": json.dumps([[float(tile) for tile in row] for row in MAZE]),
    "JSON of strings": json.dumps(DRAWN),
    "JSON in Markdown": f"```json\n{json.dumps(MAZE)}\n```\n",
    "bare rows": lines("[@],"),
    "printed rows": lines("  [@]"),
    "rows below a title": "My maze\n\n" + lines("[@],"),
    "Python": "import os\n\n# [1, 2]\nboard = [\n" + lines("    [@],  # a row") + "]\nos.abort()\n",
    "indented Python": "    self.board = (\n" + lines("        (@),") + "    )\n",
    "numpy": "board = np.array([\n" + lines("[@],") + "], dtype=int)\n",
    "strings": "board = [\n" + lines("    '@',", DRAWN) + "]\n",
    "bare strings": lines('"@",', DRAWN),
    "triple quotes": 'board = """\n' + lines("@", DRAWN) + '"""\n',
    "JavaScript": "// The maze\nexport const map = [\n" + lines("  [@], // it's a row") + "];\n",
    "flat JavaScript": "const layout = [\n" + lines("  @,") + "]\n",
    "C": "/* The\nmaze */\nstatic const int maze[4][6] =\n{\n" + lines("\t{@},") + "};\n",
    "Java": "private int[][] maze = new int[][] {\n" + lines("  {@},") + "};\n",
    "Tiled's rows": lines("@,").rstrip(",\n"),
    "trailing commas": lines("@,"),
    "a table in a margin": "Yard, by me,,,,,,\n,,,,,,,\n" + lines(",@,"),
    "quoted cells": lines('"@"').replace(", ", '","'),
    "double spacing": lines("@\n", DRAWN),
    "TMX, CSV": tmx(layer(FLAT)),
    "TMX, flipped": tmx(layer([tile | FLIPPED if tile else 0 for tile in FLAT])),
    "TMX, XML": tmx(layer("".join(f'<tile gid="{t}"/>' if t else "<tile/>" for t in FLAT), "")),
    "TMX, base64": tmx(layer(packed(FLAT), 'encoding="base64"')),
    "TMX, zlib": tmx(layer(packed(FLAT, zlib.compress), 'encoding="base64" compression="zlib"')),
    "TMX, gzip": tmx(layer(packed(FLAT, gzip.compress), 'encoding="base64" compression="gzip"')),
    "TMX, infinite": tmx(layer(XML_CHUNKS, 'encoding="base64"'), more='infinite="1"'),
    "TMX, with an empty layer": tmx(layer([0] * 24, name="spare"), layer(FLAT)),
    "Tiled's JSON": tmj(data=FLAT),
    "Tiled's JSON, zlib": tmj(data=packed(FLAT, zlib.compress), compression="zlib"),
    "Tiled's JSON, infinite": tmj(chunks=CHUNKS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_maze(run, form):
    for text in (FORMS[form], "\N{BYTE ORDER MARK}" + FORMS[form].replace("\n", "\r\n")):
        result = run(text)
        assert result.rows == OURS and "Play it" in result.out


def test_names_in_a_list_are_symbols_and_others_covers_the_rest(run):
    text = "maze = [\n" + lines("[@],").replace("1", "WALL").replace("0", "_") + "]"
    assert run(text, meanings=["others=wall", "7=start", "_=dot"]).rows == OURS


@pytest.mark.parametrize("form", ["JSON", "Tiled's rows"])
def test_a_meaning_for_a_comma_or_a_bracket_changes_nothing(run, form):
    result = run(FORMS[form], meanings=[*MEANINGS, ",=floor", "[=wall", "]=wall"])
    assert result.rows == OURS and "No tile is ',', '[', ']'." in result.err


@pytest.mark.parametrize("form", ["JSON", "indented JSON", "Python", "strings", "TMX, CSV"])
def test_check_sends_a_list_or_a_map_to_import(cli, tmp_path, form):
    (tmp_path / "theirs").write_text(FORMS[form])
    error = cli("check", tmp_path / "theirs").err
    assert "Convert it: neurocade import" in error and "--symbol" not in error


OTHER_DRAWN = lines("@", ["".join(map(str, row)) for row in OTHER])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (json.dumps([OTHER, MAZE]), "2"),
        (json.dumps([OTHER_DRAWN.split(), DRAWN]), "2"),
        (json.dumps([{"name": "Hut", "map": OTHER}, {"name": "Yard", "map": MAZE}]), "yard"),
        (f"hut = {OTHER}\nyard = {MAZE}\n", "yard"),
        (OTHER_DRAWN + "\n" + lines("@", DRAWN), "2"),
        (f"Level 1\n{OTHER_DRAWN}Level 2\n" + lines("@", DRAWN), "Level 2"),
        ("1,1,1,,,\n1,7,1,,,\n1,0,1,,,\n1,1,1,,,\n,,,,,\n" + lines("@"), "2"),
    ],
)
def test_a_file_of_several_levels_gets_a_choice(run, text, name):
    asked = run(text)
    assert asked.rows is None and "--pick" in asked.err
    assert "3x4), 2 (" in asked.err and "6x4)." in asked.err
    assert run(text, "--pick", name).rows == OURS
    assert run(text, "--pick", "1").rows == ["###", "#P#", "#.#", "###"]
    assert "'3' names no one level" in run(text, "--pick", "3").err


LAYERED = tmx(
    layer([2] * 24, name="dots"),
    layer(FLAT, name="walls"),
    layer([5] * 24, name="sketch", more='visible="0"'),
)


def test_the_visible_layers_of_a_map_can_be_laid_over_each_other(run):
    assert "1 (dots, 6x4), 2 (walls, 6x4), 3 (sketch, 6x4), 4 (all, 6x4)" in run(LAYERED).err
    assert run(LAYERED, "--pick", "walls").rows == OURS
    assert "--symbol 2=MEANING --pick 4" in run(LAYERED, "--pick", "all").err
    assert run(LAYERED, "--pick", "all", meanings=["1=wall", "2=dot", "7=start"]).rows == OURS


def test_the_editor_offers_the_layers_of_a_dropped_map(arcade, tmp_path):
    (tmp_path / "map.tmx").write_text(LAYERED)
    player = arcade()
    player.drop(tmp_path / "map.tmx")
    player.wait_until(lambda: isinstance(player.scene, SymbolMeanings))
    for row in ("Level", "1", "7", "0", "0"):
        player.choose(row, "right")
    player.choose("Open in the editor")
    assert player.scene.draft.rows == ("######", "##   #", "# ## #", "######")


@pytest.mark.parametrize("end", ["   ", ""])
@pytest.mark.parametrize("margin", ["@", "  @  "])
def test_the_spaces_at_a_rows_end_are_tiles(run, end, margin):
    rows = ["XXXXXXX", "X  S  X", "   X" + end, "X     X", "XXXXXXX"]
    result = run(lines(margin, rows), meanings=["X=wall", "S=start", "space=dot"])
    assert result.rows == ["#######", "#..P..#", "...#...", "#.....#", "#######"]


@pytest.mark.parametrize("between", ["", ",", ";", "\t"])
@pytest.mark.parametrize(
    "rows",
    [
        ["X    X", "      ", "      ", "   S  ", "      ", "X    X"],
        ["      ", "      ", " X    ", "   S  ", "      ", "      "],
        [" " * 9, " XXX XXX ", " X     X ", " X  S  X ", " XXXXXXX ", " " * 9],
    ],
)
def test_an_open_field_keeps_its_empty_rows_and_columns(run, rows, between):
    text = lines("@", [between.join(row) for row in rows])
    text = text.replace(" ", "") if between else text
    result = run(text, meanings=["X=wall", "S=start", "space=floor"], game="snake")
    assert result.rows == [row.translate(str.maketrans("XS ", "#P.")) for row in rows]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1111\n1701\n\t101\n1111\n", "line 3, column 1: a tab has no fixed width. Use spaces."),
        (json.dumps([*MAZE, [1, 1, 1, 1]]), "row 5 is 4 wide, but the others are 6"),
        (lines("@") + "1, 1, 1, 1\n", "row 5 is 4 wide, but the others are 6"),
        ("maze = [\n" + lines("[@],") + "[1] * 6]\n", "row 5 is not a plain list of tiles"),
        ("maze = [\n" + lines("[@],"), "line 1: '[' was never closed"),
        (lines("@") + "Made by me\n", "row 5 is 1 wide"),
        ("#REF!" + lines("@")[1:], "no meaning is given for '#REF!'"),
        ("My field,,,\n,,,\n1,,,\n,,7,\n,,,\n", "the empty row below the title"),
        ("\t\t" + "\n\t\t".join(DRAWN), "a tab has no fixed width"),
        ('{"name": "Yard"}', "holds no list of rows"),
        ("[" * 100_000, "nested too deeply"),
        (tmx(layer(FLAT))[:-9], "damaged XML"),
        (tmx(layer(FLAT[1:])), "does not hold 6x4 tiles"),
        (tmx(layer("a,b")), "not a Tiled map, or a damaged one"),
        (tmx(), "Objects are not read"),
        (tmx(layer(FLAT), more='orientation="hexagonal"'), "the map is hexagonal"),
        (tmj(data="AAAA", compression="zstd"), "Tile Layer Format to CSV"),
        (tmj(data="AAAA", width=100_000, height=100_000), "more than 1,000,000 tiles"),
    ],
    ids=lambda value: value[:20].strip(),
)
def test_a_faulty_file_is_refused_with_its_cause(run, text, message):
    result = run(text)
    assert (result.status, result.rows) == (2, None) and message in result.err


@settings(max_examples=300)
@given(
    form=st.sampled_from(sorted(FORMS)),
    edits=st.lists(st.tuples(st.floats(0, 1), st.text("[]{}\"',;=<>/-0\n\t \0x", max_size=2))),
)
def test_any_edit_gives_a_grid_or_our_own_error(tmp_path_factory, form, edits):
    text, file = FORMS[form], tmp_path_factory.getbasetemp() / "edited"
    for share, marks in edits[:4]:
        at = int(share * len(text))
        text = text[:at] + marks + text[at + 1 :]
    file.write_text(text)
    try:
        levels = ForeignLevel.all_in(file, find_game("pacman"))
    except NeurocadeError as error:
        assert str(error).startswith(str(file))
    else:
        assert levels and all(level.counts for level in levels)
