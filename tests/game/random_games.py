"""Seeded games on random levels, with what must always hold checked after every step."""

import hashlib
import random
from contextlib import suppress

import numpy as np

from neurocade.game.core import events
from neurocade.game.core.directions import NONE
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of
from neurocade.game.pacman.boards import FRUIT_POINTS
from neurocade.game.pacman.level import CENTRE, DOT, ENERGIZER, TILE, load_maze, parse_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import EYES, GHOST_STYLES, ROAMING, RUNNING
from neurocade.game.recording.file import decode, encode, record
from neurocade.game.snake.level import load_field, parse_field
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.snake.view import body_cells
from tests.game.pacman.food import food_in
from tests.game.recording.games import eventful_game

STEPS = 500
GENERATED = 0.3  # the share of levels that are `random:SEED`; the rest are scattered symbols


def scattered_level(chance, parse, floor, pieces):
    """Scattered symbols with no border, so that edges wrap, until the reader takes them."""
    while True:
        width, height = chance.randint(1, 10), chance.randint(1, 10)
        marks = chance.choices(floor + "#" * chance.randint(0, len(floor)), k=width * height)
        for piece in pieces:
            marks[chance.randrange(len(marks))] = piece
        rows = ["".join(marks[y * width :][:width]) for y in range(height)]
        try:
            return parse("\n".join(rows))
        except NeurocadeError:
            continue


def check_actor(maze, actor):
    assert (actor.x // TILE, actor.y // TILE) == maze.cell(actor.tile)
    assert maze.rows[actor.y // TILE][actor.x // TILE] not in "#="


def any_maze(chance):
    if chance.random() < GENERATED:
        return load_maze(f"random:{chance.getrandbits(63)}")
    pieces = "oo......F" + "G" * chance.randint(0, 8) + "P"
    return scattered_level(chance, parse_maze, "-----_=", pieces)


def any_field(chance):
    wraps = chance.random() < 0.5
    if chance.random() < GENERATED:
        return load_field(f"random:{chance.getrandbits(63)}", wraps)
    return scattered_level(chance, lambda text: parse_field(text, wraps=wraps), "......", "P")


def pacman_game(chance, maze=None):
    maze = maze or any_maze(chance)
    course = PacManCourse(maze, chance.choice(GHOST_STYLES), chance.choice([1, 2, 5, 21]), lives=9)
    state, wanted = course.new_state(chance.getrandbits(63)), np.full(course.actors, NONE)
    ghosts, prizes = list(state.ghosts[: maze.layout.ghost_count]), 0
    board_points = 10 * food_in(maze, DOT) + 50 * food_in(maze, ENERGIZER)
    for _ in range(STEPS):
        if state.phase != RUNNING:
            state.phase_ticks = min(state.phase_ticks, 3)
        wanted[chance.choice([0, chance.randrange(course.actors)])] = chance.randint(NONE, 3)
        fruit_points = FRUIT_POINTS[state.board.fruit]
        happened = course.tick(state, wanted)
        prizes += state.prize if happened & events.ATE_GHOST else 0
        prizes += fruit_points if happened & events.ATE_FRUIT else 0
        check_actor(maze, state.pacman)
        assert maze.cell(state.pacman.tile) in maze.walkable
        for ghost in ghosts:
            if ghost.mode in (ROAMING, EYES):
                check_actor(maze, ghost)
                assert CENTRE in (ghost.x % TILE, ghost.y % TILE) or ghost.mode == EYES
            if state.phase == RUNNING and ghost.mode < EYES:
                assert ghost.tile != state.pacman.tile
        food = course.view(state).food
        left = 10 * np.count_nonzero(food == DOT) + 50 * np.count_nonzero(food == ENERGIZER)
        assert np.count_nonzero(food) == state.food_left
        assert state.score == (state.boards_cleared + 1) * board_points - left + prizes
    return state


def safe_way(chance, state, layout, index):
    ahead = layout.neighbour[state.snakes[index].head].tolist()
    safe = [way for way in range(4) if ahead[way] != NONE and not state.owner[ahead[way]]]
    return chance.choice(safe or range(NONE, 4))


def check_snake(state, layout, index):
    snake, body = state.snakes[index], body_cells(state, index)
    assert len(body) == snake.length == 3 + snake.score
    assert (body[0], body[-1]) == (snake.head, snake.tail)
    assert layout.is_floor[body].all()
    assert (layout.neighbour[body[:-1]] == body[1:, None]).any(axis=1).all()
    if state.food == NONE:
        assert np.count_nonzero(state.owner) == layout.floor
    else:
        assert layout.is_floor[state.food] and state.food not in body


def snake_game(chance, field=None):
    field = field or any_field(chance)
    course, layout = SnakeCourse(field), field.layout
    state = course.new_state(chance.getrandbits(63))
    while state.end == events.PLAYING and state.moves < STEPS:
        course.tick(state, np.array([safe_way(chance, state, layout, 0), NONE]))
        check_snake(state, layout, 0)
    return state


def duel_game(chance):
    while True:
        course = SnakeCourse(any_field(chance), is_duel=True)
        with suppress(NeurocadeError):  # there may be no room for two
            state = course.new_state(chance.getrandbits(63))
            break
    layout = course.level.layout
    while state.end == events.PLAYING and state.moves < STEPS:
        course.tick(state, np.array([safe_way(chance, state, layout, each) for each in (0, 1)]))
        for index in (0, 1):
            check_snake(state, layout, index)
    return state


def recorded_game(chance):
    """With takeovers and rewinds. Its file must give back every state."""
    has_rival = chance.random() < 0.5
    if chance.random() < 0.5:
        course = PacManCourse(any_maze(chance), chance.choice(GHOST_STYLES))
    else:
        course = SnakeCourse(any_field(chance))
        try:
            course.with_rival().new_state(0)
        except NeurocadeError:
            has_rival = False
    match, states = eventful_game(course, chance.getrandbits(63), has_rival, turns=5)
    timeline = decode(encode(record(match)), "file").timeline()
    assert timeline.end == len(states) - 1
    for tick in (timeline.end, *chance.choices(range(len(states)), k=10)):
        assert bytes_of(timeline.state_at(tick)) == states[tick]
    return match.state


GAMES = (pacman_game, snake_game, duel_game, recorded_game)


def digest(levels):
    """A hash of the last states of this many games of each kind."""
    games = [game(random.Random(seed)) for seed in range(levels) for game in GAMES]
    return hashlib.sha256(b"".join(map(bytes_of, games))).hexdigest()
