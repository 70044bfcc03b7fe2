"""The Gymnasium environments give the same observations and rewards for the same actions."""

import copy
import random
from functools import cache

import gymnasium as gym
import numpy as np
import pytest
import yaml

import neurocade  # noqa: F401
from tests.released.commands import FILES, SAMPLES, agent_copy
from tests.released.episodes import EVERY, IDS, TERMS, figures
from tests.released.recorded import assert_as_released, checksum, digest, recorded

GHOSTS, DUELLIST = agent_copy("pacman", "ghosts-neat"), agent_copy("snake", "duel-neat")
MAZES = "classic citadel cottage crossroads garden harbour metropolis tiny random:7"
FIELDS = "cross pillars rooms spiral random:7"

# A case's name starts with its game. In one that ends in "idle", every action is 1.
SINGLE = {
    "pacman": (600, {}),
    "pacman grid": (300, {"senses": "grid", "level": "cottage", "rewards": "score"}),
    "pacman grid tiny": (900, {"senses": "grid", "level": "tiny", "ghosts": "easy"}),
    "pacman every term": (2500, {"level": "tiny", "ghosts": "easy", "rewards": EVERY["pacman"]}),
    "pacman still": (900, {"level": "tiny", "ghosts": "still", "rewards": EVERY["pacman"]}),
    "pacman idle": (700, {"ghosts": "still", "rewards": EVERY["pacman"]}),
    **{f"pacman {style}": (300, {"ghosts": style}) for style in ("normal", "arcade", "hunter")},
    **{f"pacman on {level}": (100, {"level": level}) for level in MAZES.split()},
    "pacman from a file": (100, {"level": SAMPLES / "levels" / "maze.txt"}),
    "pacman rival": (300, {"rival": GHOSTS, "senses": "moves", "rewards": "default"}),
    "pacman rival grid": (100, {"rival": str(GHOSTS), "senses": "grid", "level": "tiny"}),
    "snake": (500, {}),
    "snake basic": (400, {"senses": "basic", "size": "12x8", "rewards": "starter"}),
    "snake grid": (300, {"senses": "grid", "size": (7, 5), "rewards": "score"}),
    "snake every term": (2000, {"size": 4, "rewards": EVERY["snake"]}),
    "snake idle": (200, {"size": 6, "rewards": EVERY["snake"]}),
    **{f"snake on {level}": (100, {"level": level}) for level in FIELDS.split()},
    "snake from a file": (100, {"level": str(SAMPLES / "levels" / "field.txt")}),
    "snake duel": (200, {"rival": DUELLIST, "size": 10}),
    "snake duel every term": (500, {"rival": DUELLIST, "size": 6, "rewards": EVERY["duel"]}),
    "snake duel cramped": (300, {"rival": DUELLIST, "size": "5x4", "rewards": EVERY["duel"]}),
    "snake duel grid": (100, {"rival": DUELLIST, "size": 8, "senses": "grid", "rewards": "result"}),
    "snake duel basic": (100, {"rival": DUELLIST, "senses": "basic", "rewards": "score"}),
}
BATCHES = {
    "pacman batch": (400, {"level": "tiny", "rewards": EVERY["pacman"]}),
    "pacman batch grid": (80, {"senses": "grid", "ghosts": "hunter", "max_episode_steps": 30}),
    "pacman batch rival": (80, {"level": "tiny", "rival": GHOSTS}),
    "pacman batch idle": (620, {"level": "tiny", "ghosts": "still"}),
    "snake batch": (200, {"size": 5, "rewards": EVERY["snake"]}),
    "snake batch basic": (100, {"senses": "basic", "level": "rooms", "max_episode_steps": 30}),
    "snake batch grid": (100, {"senses": "grid", "size": "6x5", "rewards": "starter"}),
    "snake batch sync": (100, {"size": 5, "vectorization_mode": "sync"}),
    "snake batch duel": (80, {"size": 7, "rival": DUELLIST}),
}
GAMES_IN_A_BATCH = 3


class Player:
    """Seeded moves that are mostly sensible, so that games get somewhere and also end."""

    def __init__(self, case):
        self.is_idle, self.chance, self.last = case.endswith("idle"), random.Random(1).random, 0

    def act(self, mask, basic=None):
        if self.is_idle:
            return 1
        if self.chance() < 0.02:
            choices = range(len(mask))
        elif basic is None:
            choices = [way for way in mask.nonzero()[0] if way != self.last ^ 2] or [self.last ^ 2]
        else:
            choices = self._snake_choices(basic)
        self.last = int(choices[int(self.chance() * len(choices))])
        return self.last

    def _snake_choices(self, basic):
        safe = [action for action in range(3) if not basic[action]] or [0]
        heading, has_food = int(np.argmax(basic[6:10])), basic[[12, 10, 13, 11]]
        nearer = [action for action in safe if has_food[(heading + (0, 3, 1)[action]) % 4]]
        return nearer if nearer and self.chance() < 0.7 else safe


def play_single(case, steps, arguments):
    """A snake is steered by the `basic` senses of a second environment that plays along."""
    game, player, log = case.split()[0], Player(case), []
    envs = [gym.make(IDS[game], **arguments)]
    if game == "snake":
        envs.append(gym.make(IDS[game], **arguments | {"senses": "basic"}))
    over = True
    for step in range(steps):
        if over:
            starts = [env.reset(seed=None if step else 11) for env in envs]
            results = [(observation, 0.0, False, False, info) for observation, info in starts]
        else:
            basic = results[1][0] if game == "snake" else None
            action = player.act(results[0][4]["action_mask"], basic)
            results = [env.step(action) for env in envs]
        log.append(copy.deepcopy(results[0]))
        over = results[0][2] or results[0][3]
    for env in envs:
        env.close()
    return envs[0], log


@cache
def played(case):
    return play_single(case, *SINGLE[case])


def play_batch(case, steps, arguments):
    game, players = case.split()[0], [Player(case) for _ in range(GAMES_IN_A_BATCH)]
    envs = [gym.make_vec(IDS[game], len(players), **arguments)]
    if game == "snake":
        envs.append(gym.make_vec(IDS[game], len(players), **arguments | {"senses": "basic"}))
    results, log = [env.reset(seed=11) for env in envs], []
    for _ in range(steps):
        basics = results[1][0] if game == "snake" else [None] * len(players)
        seen = zip(players, results[0][-1]["action_mask"], basics, strict=True)
        actions = np.array([player.act(mask, basic) for player, mask, basic in seen])
        results = [env.step(actions) for env in envs]
        log.append(copy.deepcopy(results[0]))
    for env in envs:
        env.close()
    return envs[0], log


def spaces(env, log):
    space, actions = env.observation_space, env.action_space
    bounds = f"{space.low.min():g} to {space.high.max():g}"
    types = f"{space.dtype} {log[0][0].dtype} {log[0][4]['action_mask'].dtype}"
    return f"{space.shape} {bounds}; {types}; {actions}"


@pytest.mark.parametrize("case", SINGLE)
def test_one_game_at_a_time(case):
    env, log = played(case)
    found = {"spaces": spaces(env, log), "labels": digest(list(env.unwrapped.labels))}
    assert_as_released("environments", case, found | figures(log))


@pytest.mark.parametrize("case", BATCHES)
def test_a_batch(case):
    env, log = play_batch(case, *BATCHES[case])
    assert_as_released("environments", case, {"spaces": spaces(env, log)} | figures(log))


@pytest.mark.parametrize(
    ("role", "cases"),
    [
        ("pacman", ["pacman every term", "pacman still", "pacman idle"]),
        ("snake", ["snake every term", "snake idle"]),
        ("duel", ["snake duel every term", "snake duel cramped"]),
    ],
)
def test_the_cases_meet_every_reward_term_and_both_ends(role, cases):
    counts = [recorded("environments")[case]["counts"] for case in cases]
    met = {event for count in counts for event in count if count[event]}
    assert met >= {*EVERY[role], "terminated"}
    assert "truncated" in met or role == "duel"


@pytest.mark.parametrize("game", IDS)
def test_a_batch_takes_a_list_of_seeds_and_a_reset_mask(game):
    envs = gym.make_vec(IDS[game], num_envs=3)
    seen = [envs.reset(seed=[5, 2_000_000, 1])[0].copy()]
    seen += [envs.step(np.array([0, 1, 2]))[0].copy() for _ in range(5)]
    seen.append(envs.reset(options={"reset_mask": np.array([True, False, True])})[0].copy())
    seen += [envs.step(np.array([1, 0, 1]))[0].copy() for _ in range(20)]
    envs.close()
    assert_as_released("environments", f"{game} reset mask", checksum(seen))


@pytest.mark.parametrize("game", IDS)
def test_a_copy_forks_the_game_and_masks_come_as_booleans(game):
    env = gym.make(IDS[game])
    env.reset(seed=3)
    fork = copy.deepcopy(env)
    ahead = [env.step(1) for _ in range(6)]
    for observation, reward, *_, info in ahead:
        forked = fork.step(1)
        assert np.array_equal(forked[0], observation) and forked[1] == reward
        mask = fork.unwrapped.action_masks()
        assert mask.dtype == bool and np.array_equal(mask, info["action_mask"])


@pytest.mark.parametrize(
    ("case", "arguments"),
    [
        ("pacman", {"level": "tiny"}),
        ("snake", {"level": "pillars"}),
        ("snake duel", {"size": 8, "rival": DUELLIST}),
    ],
)
def test_the_board_as_text(case, arguments):
    with gym.make(IDS[case.split()[0]], render_mode="ansi", **arguments) as env:
        _, info = env.reset(seed=2)
        player, frames = Player(case), []
        for _ in range(150):
            *_, terminated, truncated, info = env.step(player.act(info["action_mask"]))
            frames.append(env.render())
            if terminated or truncated:
                _, info = env.reset()
    assert_as_released("environments", f"{case} as text", digest(frames))


@pytest.mark.parametrize("game", IDS)
def test_the_board_as_a_picture(game):
    with gym.make(IDS[game], render_mode="rgb_array") as env:
        env.reset(seed=0)
        picture = env.render()
    assert picture.dtype == np.uint8 and picture.any()
    assert_as_released("environments", f"{game} as a picture", picture.shape)


@pytest.mark.parametrize(("game", "rival"), [("pacman", "ghosts-dqn"), ("snake", "duel-dqn")])
def test_a_window_and_a_rival_by_name(game, rival):
    with gym.make(IDS[game], render_mode="human", rival=rival) as env:
        env.reset(seed=0)
        assert env.step(1)[0] in env.observation_space
        assert env.render() is None


@pytest.mark.parametrize(
    ("role", "preset"),
    [(role, preset) for role in TERMS for preset in ("default", "score")]
    + [("snake", "starter"), ("duel", "result")],
)
def test_a_preset_keeps_its_weights(role, preset):
    """Step by step, against the release's weights times the amounts in a recorded case."""
    config = yaml.safe_load((FILES / "config.yaml").read_text(encoding="utf-8"))
    weights = config["reward_presets"][role][preset]
    case = "snake duel cramped" if role == "duel" else f"{role} every term"
    steps, arguments = SINGLE[case]
    _, log = play_single(case, steps, arguments | {"rewards": preset})
    amounts = [
        {term: info["rewards"][term] / weight for term, weight in EVERY[role].items()}
        for *_, info in played(case)[1]
    ]
    expected = [sum(weights[term] * step[term] for term in weights) for step in amounts]
    assert [reward for _, reward, *_ in log] == pytest.approx(expected, abs=1e-5)
