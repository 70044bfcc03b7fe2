import os
import shutil
from dataclasses import replace

import pytest

from neurocade.ai.agents import registry
from neurocade.ai.agents.registry import AgentRegistry, reserved_names
from neurocade.ai.spec import find_role
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from neurocade.game.games import GAMES
from neurocade.game.match import Match
from neurocade.game.spec import course_from

REGISTRY = AgentRegistry()


def put(home, name, source, age=0):
    path = home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(BUNDLED / f"{source}.safetensors", path)
    os.utime(path, (1e9 - age, 1e9 - age))
    return path


def own_names(game, seat="player"):
    return [card.name for card in REGISTRY.cards(game, seat) if not card.shipped]


@pytest.mark.parametrize("seat", ["player", "rival"])
@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_agent_is_reserved_and_can_take_its_seat(game, seat):
    cards = REGISTRY.cards(game, seat)
    learned = [card for card in cards if (BUNDLED / game / f"{card.name}.safetensors").exists()]
    assert REGISTRY.default_agent(game, seat) == next(c.name for c in learned if not c.searches)
    for card in cards:
        assert card.name in reserved_names()
        if not card.searches:
            seats = {"player": REGISTRY.load(game, "random")}
            seats[seat] = REGISTRY.load(game, card.name, seat)
            match = Match(course_from(default_config(), game), 0, **seats)
            for _ in range(3):
                match.move()
            assert match.state.tick >= 3


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_player_has_a_measured_strength_and_chance_comes_last(game):
    cards = REGISTRY.cards(game)
    assert [card.name for card in cards if not card.strength] == []
    assert cards[-1].name == "random"


def test_own_agents_are_listed_for_their_game_and_seat_newest_first(scratch_home):
    put(scratch_home, "runs/old/best.safetensors", "snake/neat", age=10)
    put(scratch_home, "from a friend.safetensors", "snake/dqn")
    put(scratch_home, "runs/team/best.safetensors", "pacman/ghosts-neat")
    put(scratch_home, "studies/first/one/best.safetensors", "snake/neat")
    assert own_names("snake") == ["from a friend", "old"]
    assert (own_names("pacman"), own_names("pacman", "rival")) == ([], ["team"])
    assert REGISTRY.load("snake", "latest").card.algorithm == "dqn"


def test_latest_is_a_runs_best_and_not_its_final(scratch_home):
    put(scratch_home, "runs/a/best.safetensors", "snake/neat", age=10)
    put(scratch_home, "runs/a/final.safetensors", "snake/neat")
    assert REGISTRY.load("snake", "latest").card.name == "a"


def test_an_own_file_cannot_take_a_shipped_name(scratch_home):
    put(scratch_home, "neat.safetensors", "snake/dqn")
    assert own_names("snake") == ["neat.safetensors"]
    assert REGISTRY.load("snake", "neat").card.algorithm == "neat"


def test_the_names_that_release_one_reserved_still_are():
    algorithms = ["neat", "dqn", "cnn", "ppo", "starter", "hyperneat", "codeepneat"]
    names = {
        "latest",
        "random",
        "planner",
        "champion",
        "greedy",
        "easy",
        "medium",
        "hard",
        "person",
    }
    names |= {prefix + algorithm for prefix in ("", "untrained-") for algorithm in algorithms}
    names |= {prefix + algorithm for prefix in ("ghosts-", "duel-") for algorithm in algorithms[:2]}
    assert names <= reserved_names()


def test_what_a_user_has_under_a_name_stays_listed_and_loads_once_it_is_reserved(
    scratch_home, tmp_path, monkeypatch
):
    put(scratch_home, "runs/sage/best.safetensors", "snake/neat")
    put(scratch_home, "oracle.safetensors", "snake/dqn", age=10)
    (info := tmp_path / "bots-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bots\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[neurocade.agents]\nseer = climber:act\n")
    (tmp_path / "climber.py").write_text("def act(view):\n    return 0\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert own_names("snake") == ["sage", "oracle", "seer"]

    monkeypatch.setitem(registry.LEARNERS, "sage", replace(registry.LEARNERS["dqn"], name="sage"))
    for name in ("oracle", "seer"):
        monkeypatch.setitem(find_role("snake").built_in, name, registry._RANDOM)
    run, file, installed = names = own_names("snake")
    assert names == ["runs/sage/best.safetensors", "oracle.safetensors", "installed:seer"]
    loaded = [REGISTRY.load("snake", name).card for name in (run, file, "latest", "oracle", "seer")]
    assert [card.algorithm for card in loaded] == ["neat", "dqn", "neat", "chance", "chance"]
    course = course_from(default_config(), "snake")
    assert REGISTRY.load("snake", installed).act(course.view(course.new_state(0))) == Direction.UP


def test_a_damaged_file_is_listed_with_its_problem(scratch_home):
    (scratch_home / "cut.safetensors").write_bytes(b"12")
    assert "damaged" in REGISTRY.cards("snake")[-1].problem


@pytest.mark.parametrize(
    ("game", "agent", "seat", "message"),
    [
        ("pacman", "naet", "player", "Try: neat"),
        ("pacman", "ghosts-neat", "player", "plays the ghosts"),
        ("pacman", "dqn", "rival", "plays Pac-Man"),
        ("snake", "latest", "rival", "--seat rival"),
    ],
)
def test_a_wrong_name_or_seat_is_explained(game, agent, seat, message):
    with pytest.raises(NeurocadeError, match=message):
        REGISTRY.load(game, agent, seat)
