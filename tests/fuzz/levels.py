"""Levels with slips of the hand in them, in files as editors save them."""

from neurocade.game.levels import level_files
from neurocade.game.pacman.level import load_maze
from neurocade.game.snake.level import load_field
from tests.game.random_games import pacman_game, snake_game

MAZES = [
    level_files("pacman")["tiny"].read_text(),
    "#######\n#o.G..#\n  #=#  \n#.#G#.#\n#..P.F#\n#######",
    "########\n#..G...#\n-.#==#.-\n#.#GG#.#\n#..P ..#\n########",
    "%%%%%%\n%o.G.%\n% %% %\n%..P.%\n%%%%%%",
    "P.",
    "P\n.\nG",
]
FIELDS = [
    "......\n..P...\n..##..\n......",
    "######\n#..P.#\n .##. \n#....#\n######",
    "....\n" * 3 + "..P.",
]
MARKS = [*"###...   ==GGoF^_-18Pp%", "", "", "\n", "\r", "\t", "x", "\0", "é", "\ufeff"]


def edited(chance, rows, marks=MARKS):
    rows = list(rows)
    for _ in range(chance.randrange(5)):
        y, kind = chance.randrange(len(rows)), chance.random()
        x = chance.randrange(len(rows[y]) + 1)
        if kind < 0.7:
            rows[y] = rows[y][:x] + chance.choice(marks) + rows[y][x + 1 :]
        elif kind < 0.8:
            rows = [row[:x] + row[x : x + 1] * chance.choice([0, 2]) + row[x + 1 :] for row in rows]
        elif kind < 0.9:
            rows.insert(y, rows[y])
        elif len(rows) > 1:
            del rows[y]
    return rows


def _saved(chance, rows, path):
    above = chance.choice([[], [], [""], ["My level"], ["Level 1", "======="]])
    text = chance.choice(["\n", "\r\n"]).join(above + rows)
    path.write_bytes(text.encode(chance.choice(["utf-8"] * 20 + ["utf-8-sig", "utf-16"])))
    return str(path)


def maze(chance, path):
    level = load_maze(_saved(chance, edited(chance, chance.choice(MAZES).splitlines()), path))
    return lambda: pacman_game(chance, level)


def field(chance, path):
    rows = edited(chance, chance.choice(FIELDS).splitlines(), [*"#. " * 20, *MARKS])
    level = load_field(_saved(chance, rows, path), wraps=chance.random() < 0.5)
    return lambda: snake_game(chance, level)
