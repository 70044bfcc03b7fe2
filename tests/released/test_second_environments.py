"""The environments of the second release give the same observations and rewards."""

import copy
import random

import gymnasium as gym
import numpy as np
import pytest

import neurocade
from tests.released.commands import second_copy
from tests.released.episodes import EVERY, IDS, figures
from tests.released.recorded import assert_as_released, checksum, digest

GHOSTS, PACMAN = second_copy("pacman", "ghosts-neat"), second_copy("pacman", "dqn")
DUELLIST, SNAKE = second_copy("snake", "duel-dqn"), second_copy("snake", "graph")
GHOST_TERMS = {"catch": 3, "dot": -0.25, "energizer": 2, "ghost": -5, "board": -7, "step": 0.125}
NEW_TERMS = {
    "pacman": {"reversal": -1, "twitch": 2, "hunger": -3, "late_dot": 4, "early_energizer": -5},
    "snake": {"dead_end": -1, "split": 3},
}
AS_GHOSTS = {"seat": "rival", "rival": PACMAN, "rewards": GHOST_TERMS}
AS_SECOND_SNAKE = {"seat": "rival", "rival": DUELLIST, "rewards": EVERY["duel"]}


def first_legal(view):
    return view.legal[0]


# A case's name starts with its game.
SINGLE = {
    "pacman board": (300, {"senses": "board", "level": "cottage", "lives": 2, "board": 5}),
    "pacman new terms": (500, {"level": "tiny", "rewards": NEW_TERMS["pacman"]}),
    "pacman time-attack": (400, {"level": "tiny", "mode": "time-attack", "ghosts": "still"}),
    "pacman tour": (500, {"level": "tiny", "mode": "tour", "ghosts": "still"}),
    "pacman random": (200, {"level": "random", "lives": 1}),
    "pacman rival": (300, {"rival": GHOSTS, "rewards": EVERY["pacman"] | NEW_TERMS["pacman"]}),
    "pacman rival board": (200, {"rival": GHOSTS, "senses": "board", "level": "tiny"}),
    "pacman rival tour": (300, {"rival": GHOSTS, "mode": "tour", "level": "tiny", "lives": 9}),
    "pacman rival random": (150, {"rival": "random", "level": "tiny"}),
    "pacman rival function": (100, {"rival": first_legal, "level": "tiny"}),
    "pacman as ghosts": (400, AS_GHOSTS | {"level": "cottage", "lives": 1}),
    "pacman as ghosts tiny": (200, AS_GHOSTS | {"level": "tiny", "rewards": "default"}),
    "pacman as ghosts against random": (100, AS_GHOSTS | {"rival": "random"}),
    "snake board": (300, {"senses": "board", "size": "7x6", "wrap": True}),
    "snake new terms": (500, {"size": 5, "rewards": NEW_TERMS["snake"]}),
    "snake time-attack": (200, {"size": 8, "mode": "time-attack"}),
    "snake orchard": (200, {"size": 8, "mode": "orchard", "senses": "board"}),
    "snake random": (200, {"level": "random"}),
    "snake duel": (300, {"rival": DUELLIST, "size": 7, "rewards": EVERY["duel"]}),
    "snake duel board": (200, {"rival": SNAKE, "size": 7, "senses": "board"}),
    "snake duel random": (100, {"rival": "random", "size": 6}),
    "snake as second": (300, AS_SECOND_SNAKE | {"size": 7}),
    **{
        f"snake as second {senses}": (100, AS_SECOND_SNAKE | {"size": 7, "senses": senses})
        for senses in ("basic", "board", "grid")
    },
}
BATCHES = {
    "pacman batch board": (100, {"senses": "board", "level": "tiny", "lives": 1}),
    "pacman batch rival": (150, {"rival": GHOSTS, "level": "tiny", "rewards": EVERY["pacman"]}),
    "pacman batch as ghosts": (150, AS_GHOSTS | {"level": "tiny", "lives": 1}),
    "pacman batch tour": (300, {"level": "tiny", "mode": "tour", "ghosts": "still"}),
    "pacman batch random": (100, {"level": "random", "lives": 1}),
    "snake batch board": (100, {"senses": "board", "size": 6, "mode": "orchard"}),
    "snake batch same step": (100, {"size": 5, "autoreset_mode": "SameStep", "workers": 2}),
    "snake batch duel": (100, {"rival": DUELLIST, "size": 7, "rewards": EVERY["duel"]}),
    "snake batch duel same step": (60, {"rival": SNAKE, "size": 6, "autoreset_mode": "SameStep"}),
    "snake batch as second": (100, AS_SECOND_SNAKE | {"size": 7, "max_episode_steps": 9}),
}
BOTH_SEATS = {
    "pacman both seats": (500, {"level": "cottage", "lives": 1, "rival_rewards": GHOST_TERMS}),
    "pacman both seats board": (500, {"level": "tiny", "senses": "board", "rewards": "score"}),
    "snake both seats": (300, {"size": 6, "rewards": EVERY["duel"]}),
    "snake both seats board": (150, {"size": 7, "senses": "board", "rival_rewards": "result"}),
    "snake both seats grid": (100, {"size": "8x6", "senses": "grid", "wrap": True}),
}


def wander(view, chance):
    """A seeded move that is seldom fatal and seldom turns back, so that games get somewhere."""
    if view.game == "snake":
        moves = [move for move in view.legal if not view.is_fatal(move)]
    else:
        moves = [move for move in view.legal if move != view.heading.opposite]
    moves = view.legal if chance() < 0.08 else moves or view.legal
    return moves[int(chance() * len(moves))]


def any_legal(mask, chance):
    legal = mask.nonzero()[0]
    return legal[int(chance() * len(legal))]


@pytest.mark.parametrize("case", SINGLE)
def test_one_game_at_a_time(case):
    (steps, arguments), chance = SINGLE[case], random.Random(1).random
    log, over = [], True
    with gym.make(IDS[case.split()[0]], **arguments) as env:
        for step in range(steps):
            if over:
                observation, info = env.reset(seed=None if step else 11)
                result = observation, 0.0, False, False, info
            else:
                result = env.step(env.unwrapped.action_for(wander(env.unwrapped.view(), chance)))
            log.append(copy.deepcopy(result))
            over = result[2] or result[3]
        found = {"shape": env.observation_space.shape, "labels": digest(list(env.unwrapped.labels))}
    found["lives"] = digest([int(info["lives"]) for *_, info in log])
    assert_as_released("second_environments", case, found | figures(log))


@pytest.mark.parametrize("case", BATCHES)
def test_a_batch(case):
    (steps, arguments), chance = BATCHES[case], random.Random(1).random
    envs, log, last_views = gym.make_vec(IDS[case.split()[0]], 3, **arguments), [], []
    infos = envs.reset(seed=11)[1]
    for _ in range(steps):
        actions = [any_legal(mask, chance) for mask in infos["action_mask"]]
        log.append(copy.deepcopy(envs.step(np.array(actions))))
        infos = log[-1][-1]
        if "final_obs" in infos:
            last_views += list(infos["final_obs"][infos["_final_obs"]])
    envs.close()
    assert_as_released("second_environments", case, figures(log) | {"last": checksum(last_views)})


@pytest.mark.parametrize("case", BOTH_SEATS)
def test_both_seats_with_pettingzoo(case):
    (steps, arguments), chance = BOTH_SEATS[case], random.Random(1).random
    env = neurocade.parallel_env(case.split()[0], **arguments)
    logs = {name: [] for name in env.possible_agents}
    infos = env.reset(seed=11)[1]
    for _ in range(steps):
        if not env.agents:
            infos = env.reset()[1]
        choosers = [name for name in env.agents if infos[name]["chooses"]]
        actions = {name: env.action_for(name, wander(env.view(name), chance)) for name in choosers}
        result = copy.deepcopy(env.step(dict.fromkeys(env.agents, 0) | actions))
        for name, log in logs.items():
            log.append([part[name] for part in result])
        infos = result[-1]
    env.close()
    found = {
        name: figures(log) | {"chooses": digest([bool(info["chooses"]) for *_, info in log])}
        for name, log in logs.items()
    }
    assert_as_released("second_environments", case, found)


@pytest.mark.parametrize("game", IDS)
def test_a_reset_changes_the_level(game):
    with gym.make(IDS[game]) as env:
        seen = [env.reset(seed=1, options={"level": "random:3"})[0].copy()]
        seen += [env.step(1)[0].copy(), env.reset()[0].copy()]
    assert_as_released("second_environments", f"{game} on another level", checksum(seen))


def test_a_batch_for_stable_baselines3():
    envs = neurocade.sb3_env("snake", 3, size=6, rival=DUELLIST)
    envs.seed(11)
    envs.reset()
    log = [copy.deepcopy(envs.step((np.arange(3) + step // 2) % 3)) for step in range(40)]
    envs.close()
    observations, rewards, ends, _ = zip(*log, strict=True)
    found = [checksum(observations), checksum(rewards), digest(np.array(ends).tolist())]
    assert_as_released("second_environments", "sb3", found)
