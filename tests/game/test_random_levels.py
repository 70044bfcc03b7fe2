"""`random:SEED`: the names, and what every generated level has."""

import hashlib
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES
from neurocade.game.levels import MAX_LEVEL_SEED, read_level
from neurocade.game.pacman.level import DOT, ENERGIZER, load_maze
from neurocade.game.pacman.maze_text import cells_beside
from neurocade.game.snake.level import load_field
from neurocade.game.spec import course_from, find_game
from tests.game.pacman.food import food_in

SEEDS = st.integers(0, MAX_LEVEL_SEED)
SQUARE = list(product((0, 1), repeat=2))


def check_maze(seed):
    maze = load_maze(f"random:{seed}")
    floor, layout = maze.walkable, maze.layout
    assert 28 <= maze.width <= 32 and 30 <= maze.height <= 32
    assert 200 <= food_in(maze, DOT) <= 340
    food = {cell: layout.food[maze.tile_at[cell]] for cell in floor}
    assert food == {(maze.width - 1 - x, y): kind for (x, y), kind in food.items()}
    energizers = [cell for cell, kind in food.items() if kind == ENERGIZER]
    assert sorted((2 * x // maze.width, 2 * y // maze.height) for x, y in energizers) == SQUARE
    assert layout.tiles - len(floor) == 6 * 3 + 2  # all but the house and its door is in reach
    assert [home.housed for home in layout.homes[: layout.ghost_count]] == [False, True, True, True]
    assert layout.tunnel.any()
    assert layout.fruit.tile != layout.start.tile
    assert all(len(cells_beside(maze.rows, cell)) > 1 for cell in floor)
    assert not any(all((x + dx, y + dy) in floor for dx, dy in SQUARE) for x, y in floor)


def check_field(seed):
    field = load_field(f"random:{seed}")
    rows = list(field.rows)
    assert (
        rows
        == read_level("snake", field.name, find_game("snake").generate_level)[1]
        .replace("P", ".")
        .split()
    )  # all in reach
    assert rows == rows[::-1] == [row[::-1] for row in rows]
    assert rows[::2] == rows[1::2]
    assert all(row[::2] == row[1::2] for row in rows)
    assert 0.8 <= field.layout.floor / (field.width * field.height) <= 0.9
    x, y = field.cell(field.layout.start[-1])
    assert rows[y][x - 2 : x + 6] == "." * 8


@given(SEEDS)
def test_a_maze_is_symmetric_and_connected_with_the_arcades_furniture(seed):
    check_maze(seed)


@given(SEEDS)
def test_a_snake_board_is_symmetric_connected_blocks_with_a_clear_start(seed):
    check_field(seed)


@pytest.mark.slow
def test_the_first_thousand_seeds():
    for seed in range(1000):
        check_maze(seed)
        check_field(seed)


@pytest.mark.parametrize(
    ("game", "seed", "digest"),
    [
        ("pacman", 0, "f2ceb044f04f"),
        ("pacman", 1, "966857fd9b9e"),
        ("pacman", 2_000_000, "be1d4ceffc30"),
        ("pacman", MAX_LEVEL_SEED, "f229d33c8854"),
        ("snake", 0, "a5ec7f90942d"),
        ("snake", 1, "1098faf9f307"),
        ("snake", 2_000_000, "8aee3a6ec8f4"),
        ("snake", MAX_LEVEL_SEED, "3af269570fac"),
    ],
)
def test_a_seed_gives_the_same_level_everywhere(game, seed, digest):
    text = read_level(game, f"random:{seed}", find_game(game).generate_level)[1]
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("game", GAMES)
def test_seeds_give_different_levels_of_several_sizes(game):
    texts = {
        read_level(game, f"random:{seed}", find_game(game).generate_level)[1] for seed in range(50)
    }
    assert len(texts) == 50
    assert len(set(map(len, texts))) > 3


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["random:7", "Random:007", "' random: 7 '"])
def test_a_name_as_typed_works_as_a_setting(game, name):
    assert course_from(load_config(None, [f"{game}.level={name}"]), game).level.name == "random:7"


@pytest.mark.parametrize("load", [load_maze, load_field])
@pytest.mark.parametrize(
    "seed",
    ["", ":", ":-1", ":1.5", ":SEED", ":²", f":{2**63}", pytest.param(":" + "9" * 5000, id="long")],
)
def test_a_bad_seed_is_refused_with_an_example(load, seed):
    with pytest.raises(NeurocadeError, match=r"no usable seed.*such as random:7"):
        load(f"random{seed}")


def test_a_users_level_may_be_named_random(scratch_home):
    folder = scratch_home / "levels" / "pacman"
    folder.mkdir(parents=True)
    (folder / "random.txt").write_text("#P.#")
    assert load_maze("random").width == 4
