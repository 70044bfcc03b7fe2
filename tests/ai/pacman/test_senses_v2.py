import numpy as np
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.pacman.senses import moves_v2
from neurocade.ai.spec import find_senses
from neurocade.ai.training.learner import senses_for
from neurocade.game.core.directions import DOWN, LEFT, RIGHT, UP
from neurocade.game.match import Match
from neurocade.game.pacman import rules
from neurocade.game.pacman.irregular import generate_irregular_maze
from neurocade.game.pacman.level import load_maze, parse_maze
from neurocade.game.pacman.spec import PacManCourse
from tests.game.pacman.stage import Stage

FIRST, SECOND = find_senses("pacman", version=1), find_senses("pacman", version=2)
STUB = """
#######################
#.....................#
#.###################.#
#G.........P..........#
###########.###########
###########.###########
###########.###########
#######################
"""


def senses(stage):
    rows = SECOND.read(stage.state, stage.maze)[0].tolist()
    return [dict(zip(SECOND.labels, row, strict=True)) for row in rows]


def positions(maze, ghosts):
    match = Match(PacManCourse(maze, ghosts), 1, AgentRegistry().load("pacman", "neat"))
    while not match.over and match.state.moves < 500:
        match.move()
        yield match.state


@pytest.mark.parametrize("ghosts", ["normal", "still"])
def test_it_begins_with_version_one(ghosts):
    maze, count = load_maze("classic"), len(FIRST.labels)
    assert SECOND.labels[:count] == FIRST.labels
    for state in positions(maze, ghosts):
        assert np.array_equal(SECOND.read(state, maze)[0][:, :count], FIRST.read(state, maze)[0])


@pytest.mark.parametrize("maze", [load_maze("classic"), parse_maze(generate_irregular_maze(2))])
def test_senses_are_in_range_and_depend_neither_on_the_dice_nor_on_earlier_ones(maze):
    for ghosts in ("normal", "hunter"):
        for state in positions(maze, ghosts):
            used, fresh = SECOND.read(state, maze)[0], SECOND.blank()
            assert 0 <= used.min() <= used.max() <= 1
            if state.moves % 50 == 0:
                state.rng.word = state.fright_rng.word = np.uint64(12345)
                moves_v2.sense(state, maze.layout, moves_v2.Scratch.blank(), fresh)
                assert np.array_equal(used, fresh)


def test_a_dead_end_closes_as_a_ghost_nears_its_mouth():
    stage = Stage(STUB)
    far = senses(stage)
    assert [far[way]["dead_end"] for way in (DOWN, LEFT, RIGHT)] == [1, 0, 0]
    stage.put_ghost(0, (7, 3), RIGHT)
    assert far[DOWN]["dead_end_closing"] < 0.5 and senses(stage)[DOWN]["dead_end_closing"] == 1
    stage.put(stage.pacman, (11, 5), DOWN)
    assert [senses(stage)[way]["dead_end"] for way in (DOWN, UP)] == [1, 0]


def test_the_way_to_the_fruit_shows_only_while_there_is_time():
    stage = Stage(STUB).bench()
    stage.put(stage.pacman, (4, 3), RIGHT)
    assert senses(stage)[RIGHT]["towards_fruit"] == senses(stage)[RIGHT]["fruit_worth"] == 0
    stage.state.fruit_ticks = 300
    left, right = senses(stage)[LEFT], senses(stage)[RIGHT]
    assert (left["towards_fruit"], right["towards_fruit"]) == (0, 1)
    assert right["safe_fruit_near"] > 0.5 > left["safe_fruit_near"] and right["fruit_worth"] > 0
    stage.state.fruit_ticks = 30
    assert senses(stage)[RIGHT]["towards_fruit"] == 0


def test_a_ghost_is_a_danger_ahead_until_it_turns_blue():
    stage = Stage(STUB)
    ghost = stage.put_ghost(0, (6, 3), RIGHT)
    left, right = senses(stage)[LEFT], senses(stage)[RIGHT]
    assert left["ghosts_ahead"] > right["ghosts_ahead"] == left["towards_prey"] == 0
    assert left["blockers"] == 1 / 4
    ghost.blue, stage.state.fright_ticks = True, 300
    left, right = senses(stage)[LEFT], senses(stage)[RIGHT]
    assert (left["towards_prey"], left["prey_ahead"], left["ghosts_ahead"]) == (1, 1 / 4, 0)
    assert right["towards_prey"] == right["prey_ahead"] == 0


def test_it_tells_which_move_would_be_a_twitch():
    stage = Stage(STUB).bench()
    rules.move(stage.state, stage.layout, LEFT)
    assert senses(stage)[RIGHT]["twitch"] == 0
    rules.move(stage.state, stage.layout, RIGHT)
    assert (senses(stage)[LEFT]["twitch"], senses(stage)[RIGHT]["twitch"]) == (1, 0)


def test_only_a_hunter_can_come_up_through_a_no_up_zone():
    def coming(ghosts):
        stage = Stage("classic", ghosts).bench()
        stage.put(stage.pacman, (11, 8), RIGHT)
        stage.put_ghost(0, (10, 11), RIGHT)
        return senses(stage)[RIGHT]["ghost_coming"]

    assert coming("hunter") > 2 * coming("normal")


def test_which_learners_get_it():
    versions = {name: senses_for(name, "pacman").version for name in ("neat", "dqn", "ppo")}
    assert versions == {"neat": 2, "dqn": 2, "ppo": 1}
