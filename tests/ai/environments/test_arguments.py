"""The settings, seats and levels that an environment takes, and its views."""

import copy
import pickle
import random

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import neurocade
from neurocade import Direction, NeurocadeError

PACMAN, SNAKE = "Neurocade/PacMan-v0", "Neurocade/Snake-v0"


def steps_of(env, seed, act, most=10_000):
    """Each step's view, and what the step that led there returned."""
    observation, info = env.reset(seed=seed)
    step = observation, 0.0, False, False, info
    for _ in range(most):
        yield (view := env.unwrapped.view()), step
        if step[2] or step[3]:
            return
        step = env.step(env.unwrapped.action_for(act(view)))


def by_chance():
    chance = random.Random(0)
    return lambda view: chance.choice(view.legal)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        (PACMAN, {}),
        (PACMAN, {"senses": "grid", "level": "tiny", "rival": "random"}),
        (PACMAN, {"seat": "rival", "rival": "random"}),
        (SNAKE, {"senses": "basic", "wrap": True}),
        (SNAKE, {"senses": "grid", "level": "random"}),
        (SNAKE, {"rival": "greedy"}),
        (SNAKE, {"senses": "grid", "seat": "rival"}),
    ],
)
def test_a_views_observation_is_the_environments(name, arguments):
    env = gym.make(name, **arguments)
    for view, (observation, *_, info) in steps_of(env, 1, by_chance(), 40):
        own = view.observation(arguments.get("senses", "moves"))
        assert data_equivalence(own, observation, exact=True)
        actions = [env.unwrapped.action_for(move) for move in view.legal]
        assert sorted(actions) == np.flatnonzero(info["action_mask"]).tolist()


def test_a_move_into_the_neck_goes_straight_and_a_non_move_is_refused():
    env = gym.make(SNAKE).unwrapped
    with pytest.raises(gym.error.ResetNeeded):
        env.view()
    env.reset(seed=0)
    assert [env.action_for(move) for move in Direction] == [2, 0, 1, 0]
    with pytest.raises(NeurocadeError, match="'up' is not a move"):
        env.action_for("up")
    with pytest.raises(NeurocadeError, match="Try: moves, grid, basic"):
        env.view().observation("sonar")


def test_lives_board_wrap_and_mode():
    env = gym.make(PACMAN, lives=np.int64(2), board=5, mode="classic")
    steps = list(steps_of(env, 0, lambda view: view.heading))
    assert steps[0][0].board == 5
    assert list(dict.fromkeys(step[4]["lives"] for _, step in steps)) == [2, 1, 0]
    for wrap, lives in ((False, 0), (True, 1)):
        *_, (_, step) = steps_of(gym.make(SNAKE, size=6, wrap=wrap), 0, lambda v: v.heading, 9)
        assert step[4]["lives"] == lives


@pytest.mark.parametrize(
    ("name", "game", "player", "rival", "course"),
    [
        (PACMAN, "pacman", "dqn", "ghosts-dqn", {"level": "tiny"}),
        (SNAKE, "snake", "duel-dqn", "greedy", {"size": 8}),
    ],
)
def test_either_seat_and_any_kind_of_rival_give_the_game_of_eval(name, game, player, rival, course):
    [expected] = neurocade.evaluate(game, player, rival=rival, games=1, seed=3, **course).episodes
    first, second = (neurocade.load_agent(each, game) for each in (player, rival))
    for agent, other, seat in (
        (first, rival, "player"),
        (first, second, "player"),
        (first, lambda view: second.act(view), "player"),
        (second, first, "rival"),
    ):
        *_, (view, _) = steps_of(gym.make(name, rival=other, seat=seat, **course), 3, agent.act)
        is_second_snake = game == "snake" and seat == "rival"
        score = len(view.rival_body) - 3 if is_second_snake else view.score
        assert (score, view.moves) == (expected["score"], expected["steps"])


def test_the_rival_seat_is_paid_for_its_own_side():
    env = gym.make(SNAKE, seat="rival", rival=lambda view: view.turns[1], size=8, rewards="score")
    steps = list(steps_of(env, 1, neurocade.load_agent("greedy", "snake").act))
    assert sum(step[1] for _, step in steps) == steps[-1][0].score > 2
    arguments = {"seat": "rival", "rival": "random", "level": "tiny", "rewards": "catches"}
    steps = list(steps_of(gym.make(PACMAN, **arguments), 0, by_chance()))
    assert sum(step[1] for _, step in steps) == steps[0][0].lives == 3
    assert all(view.ghost_index is not None for view, _ in steps)


def test_ghosts_that_never_choose_end_at_the_first_step():
    env = gym.make(PACMAN, seat="rival", rival=lambda v: v.heading, level="tiny", ghosts="still")
    env.reset(seed=0)
    assert any(env.step(0)[2:4])


@pytest.mark.parametrize(("name", "senses"), [(PACMAN, "moves"), (SNAKE, "grid")])
def test_each_game_can_have_a_level_of_its_own(name, senses):
    env, walls = gym.make(name, level="random", senses=senses), []
    for seed in (7, None, None, 7):
        assert env.reset(seed=seed)[0] in env.observation_space
        view = env.unwrapped.view()
        walls.append(tuple(view.is_wall((x, y)) for x in range(40) for y in range(40)))
    assert len(set(walls)) == 3 and walls[0] == walls[3]
    if senses == "moves":
        fixed = gym.make(name, level="random:7")
        fixed.reset(seed=7)
        assert fixed.unwrapped.view() == view


def test_a_reset_can_change_the_level_and_warns_of_other_options():
    env = gym.make(SNAKE, wrap=True)
    env.reset(options={"level": "8x6"})
    with pytest.warns(UserWarning, match="no option 'levle'"):
        env.reset(options={"levle": "rooms"})
    view = env.unwrapped.view()
    assert (view.width, view.ahead(Direction.LEFT, (0, 0))) == (8, (7, 0))
    with pytest.raises(NeurocadeError, match=r"shape \(5, 6, 8\), not \(5, 20, 20\)"):
        gym.make(SNAKE, senses="grid").reset(options={"level": "8x6"})


@pytest.mark.parametrize("fork", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_works_after_a_render(fork):
    env = gym.make(SNAKE, render_mode="rgb_array", size=8)
    env.reset(seed=1)
    frame, twin = env.render(), fork(env)
    assert twin.render().shape == frame.shape
    assert data_equivalence(twin.step(1), env.step(1))


@pytest.mark.parametrize("rival", ["random", "greedy"])
def test_a_copy_takes_its_rival_along(rival):
    env = gym.make(SNAKE, rival=rival)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    assert data_equivalence(*([each.step(1) for _ in range(3)] for each in (twin, env)))
