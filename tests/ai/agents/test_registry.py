import os
import shutil

import pytest

from neurocade.ai.agents.registry import AgentRegistry, reserved_names
from neurocade.game.core.config import default_config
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
    assert REGISTRY.strongest(game, seat) == cards[0].name != "random"
    for card in cards:
        assert card.name in reserved_names()
        if not card.searches:
            seats = {"player": REGISTRY.load(game, "random")[1]}
            seats[seat] = REGISTRY.load(game, card.name, seat)[1]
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
    assert REGISTRY.load("snake", "latest")[0].algorithm == "dqn"


def test_latest_is_a_runs_best_and_not_its_final(scratch_home):
    put(scratch_home, "runs/a/best.safetensors", "snake/neat", age=10)
    put(scratch_home, "runs/a/final.safetensors", "snake/neat")
    assert REGISTRY.load("snake", "latest")[0].name == "a"


def test_an_own_file_cannot_take_a_shipped_name(scratch_home):
    put(scratch_home, "neat.safetensors", "snake/dqn")
    assert own_names("snake") == ["neat.safetensors"]
    assert REGISTRY.load("snake", "neat")[0].algorithm == "neat"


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
