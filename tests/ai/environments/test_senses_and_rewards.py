"""What `basic` and `grid` show, and what each reward term counts."""

import random

import gymnasium as gym
import numpy as np
import pytest

import neurocade  # noqa: F401
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.environments.task import weights_for
from neurocade.ai.plugins.view import public_view
from neurocade.ai.snake.senses import basic as snake_basic
from neurocade.ai.spec import all_roles, find_role
from neurocade.game.core.config import default_config, load_config
from neurocade.game.pacman.level import DOT, ENERGIZER
from neurocade.game.snake.level import open_field
from neurocade.game.snake.rules import start_game
from neurocade.game.snake.state import SnakeState
from neurocade.game.spec import course_from
from tests.ai.games import play as play_compiled

PACMAN, SNAKE = "Neurocade/PacMan-v0", "Neurocade/Snake-v0"


def view_of(env):
    games = env.unwrapped._games
    return games.task.course.view(games.states[0])


def cells(plane):
    return {(x, y) for y, x in np.argwhere(plane).tolist()}


def lay(state, layout, body, food):
    """On a 6x6 board. `body` is cell numbers, tail first."""
    start_game(state, layout, 0, np.array(body))
    state.food = food


@pytest.mark.parametrize(
    ("body", "food", "wraps", "expected"),
    [
        ([2, 3, 4], 4, False, "danger_left danger_two_ahead danger_two_left heading_right"),
        ([13, 14, 15], 30, False, "heading_right food_left food_below"),
        ([2, 3, 4], 30, True, "heading_right food_right food_above"),
        ([19, 20, 21, 15, 14], 2, False, "danger_left heading_left food_above"),
        ([20, 21, 15, 14], 12, False, "heading_left food_left"),  # the tail moves off in time
    ],
)
def test_basic(body, food, wraps, expected):
    state, layout = SnakeState.blank(), open_field(6, 6, wraps).layout
    lay(state, layout, body, food)
    out = np.full(14, 9, np.float32)
    snake_basic.fill_values(state, layout, out)
    assert out.tolist() == [label in expected.split() for label in snake_basic.LABELS]


def test_a_plug_ins_view_has_the_environments_basic_senses_and_actions():
    env = gym.make(SNAKE, senses="basic")
    observation, _ = env.reset(seed=0)
    for action in (0, 1, 1, 2, 2, 0):
        view = public_view(view_of(env))
        assert view.basic == tuple(observation)
        observation = env.step(action)[0]
        assert view_of(env).heading == view.turns[action]


def test_the_snake_grid_shows_the_board():
    env = gym.make(SNAKE, senses="grid", level="pillars", rival="greedy")
    env.reset(seed=0)
    planes, view = dict(zip(env.unwrapped.labels, env.step(0)[0], strict=True)), view_of(env)
    assert cells(planes["wall"]) == cells([[m == "#" for m in row] for row in view.level.rows])
    assert cells(planes["food"]) == {view.food}
    for who, body in (("", view.body), ("rival_", view.rival_body)):
        assert (cells(planes[f"{who}head"]), cells(planes[f"{who}neck"])) == ({body[0]}, {body[1]})
        assert cells(planes[f"{who}body"]) == set(body)
        assert [planes[f"{who}body"][y, x] for x, y in body] == [255, 170, 85]


def test_the_pacman_grid_shows_the_maze_through_a_game():
    env, planner = gym.make(PACMAN, senses="grid"), AgentRegistry().load("pacman", "dqn")
    env.reset(seed=0)
    ever = 0
    for _ in range(300):
        observation, view = env.step(planner.act(view_of(env)))[0], view_of(env)
        planes = dict(zip(env.unwrapped.labels, map(cells, observation), strict=True))
        assert planes["dot"] == cells(view.food == DOT)
        assert planes["energizer"] == cells(view.food == ENERGIZER)
        (x, y), (dx, dy) = view.position, view.heading.step
        assert (planes["pacman"], planes["pacman_wake"]) == ({(x, y)}, {((x - dx) % 28, y - dy)})
        assert planes["ghost"] == {g.position for g in view.ghosts if not (g.blue or g.eyes)}
        assert planes["blue_ghost"] == {g.position for g in view.ghosts if g.blue}
        assert planes["eyes"] == {g.position for g in view.ghosts if g.eyes}
        assert len(planes["fruit"]) == (view.state.fruit_ticks > 0)
        ever |= observation.any(axis=(1, 2))
    assert planes["wall"] >= cells([[mark in "#=" for mark in row] for row in view.level.rows])
    assert not planes["wall"] & view.level.walkable
    assert ever.all()


@pytest.mark.parametrize(
    ("name", "game", "level"), [(PACMAN, "pacman", "tiny"), (SNAKE, "snake", "7x7")]
)
def test_terms_mean_what_they_mean_to_the_trainers(name, game, level):
    weights = {term: random.Random(term).uniform(-1, 1) for term in find_role(game).terms._fields}
    env, agent = gym.make(name, level=level, rewards=weights), AgentRegistry().load(game, "dqn")
    course = course_from(load_config(assignments=[f"{game}.level={level}"]), game)
    for seed in range(3):
        env.reset(seed=seed)
        state, total, over = env.unwrapped._games.states.copy()[0], 0, False
        expected = play_compiled(
            course, state, agent.network, agent.senses, find_role(game).terms(**weights)
        )
        while not over:
            view = view_of(env)
            way = agent.act(view)
            action = way if game == "pacman" else public_view(view).turns.index(way)
            _, reward, terminated, truncated, _ = env.step(action)
            total, over = total + reward, terminated or truncated
        assert total == pytest.approx(expected.reward)


@pytest.mark.parametrize(
    ("body", "food", "action", "expected"),
    [
        ([12, 13, 14], 17, 0, -0.01 + 0.1),
        ([12, 13, 14], 17, 1, -0.01 - 0.1),
        ([12, 13, 14], 15, 0, -0.01 + 0.1 + 10),
        ([15, 16, 17], 0, 0, -0.01 - 10),
        ([18, 12, 13, 14, 15, 9, 3], 35, 2, -0.01 - 0.1 - 0.5 * (10 - 5) / 10),  # five cells left
    ],
)
def test_the_starter_recipe(body, food, action, expected):
    env = gym.make(SNAKE, senses="basic", size=6, rewards="starter")
    env.reset(seed=0)
    lay(env.unwrapped._games.states[0], open_field(6, 6).layout, body, food)
    assert env.step(action)[1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("body", "action", "expected"),
    [
        ([8, 7, 1], 1, 1),  # it turns away from the corner
        ([8, 7, 1], 2, 0),  # it fills the corner
        ([10, 9, 8, 7, 1], 2, 1),
        ([9, 8, 7, 1], 2, 0),  # the tail is a second way in
        ([14, 15, 16], 0, 0),
    ],
)
def test_dead_ends_are_counted_beside_the_neck(body, action, expected):
    env = gym.make(SNAKE, senses="basic", size=6, rewards={"dead_end": 1})
    env.reset(seed=0)
    lay(env.unwrapped._games.states[0], open_field(6, 6).layout, body, 35)
    assert env.step(action)[1] == expected


def test_every_preset_is_valid():
    config, roles = default_config(), {role.name: role for role in all_roles()}
    for role, presets in config.tree["reward_presets"].items():
        assert all(any(weights_for(config, roles[role], name).values()) for name in presets)


@pytest.mark.parametrize(("rival", "seat"), [(None, "player"), ("greedy", "rival")])
def test_the_terms_are_those_of_the_role_that_is_trained(rival, seat):
    info = gym.make(SNAKE, senses="basic", rival=rival).reset(seed=0)[1]
    assert tuple(info["rewards"]) == find_role("snake", seat).terms._fields
