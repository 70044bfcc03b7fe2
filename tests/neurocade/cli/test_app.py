import json
import shutil

import pytest

from neurocade.game.core.paths import BUNDLED, DEFAULT_CONFIG, LEVELS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evaluate", "No such command"),
        ("eval", "GAME"),
        ("eval tetris random", "tetris"),
        ("eval snake neet", "Try: neat"),
        ("eval snake random --games 0", "--games"),
        ("eval snake random --seed -1", "--seed"),
        ("eval snake random --size 3x3", "4 to 64"),
        ("eval snake random --size big", "WIDTHxHEIGHT"),
        ("eval snake random --size 8x8 --level cross", "not both"),
        ("eval snake random --ghosts easy", "for Pac-Man"),
        ("eval pacman random --size 8x8", "for Snake"),
        ("eval pacman random --ghosts mean", "--ghosts: pacman.ghosts"),
        ("eval pacman random --trial handover", "Try: takeover"),
        ("eval snake random --trial handover --size 6x6", "handover_length"),
        ("eval snake random --set snake.warp=true", "snake.wrap"),
        ("eval snake random --config absent.yaml", "absent.yaml"),
        ("--set snake.wrap=true eval snake random", "after 'eval'"),
        ("play snake --agent absent.safetensors", "absent.safetensors"),
        ("train snake", "--algo neat"),
        ("train snake --algo sarsa", "Try: neat"),
        ("train snake --algo neat --minutes 0", "--minutes"),
        ("train snake --algo neat --minutes nan", "--minutes"),
        ("train snake --algo neat --name ../up", "--out"),
        ("train snake --algo neat --name neat", "reserved"),
        ("train snake --algo neat --name a --out b", "not both"),
        ("train snake --algo neat --set neat.population=1", "neat.population"),
        ("train --resume absent", "not a training run"),
        ("train --resume absent --seed 0", "only new limits"),
        ("plot absent", "metrics.csv"),
        ("compare absent.yaml", "absent.yaml"),
        ("check absent.txt", "absent.txt"),
        ("bench warp", "Try: moves"),
        ("bench --seconds 0", "--seconds"),
    ],
)
def test_bad_input_gets_two_lines_at_most_and_leaves_nothing(cli, scratch_home, line, cause):
    result = cli(*line.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert len(result.err.splitlines()) <= 2
    assert not list(scratch_home.glob("runs/*"))


@pytest.mark.parametrize(
    "command", ["play", "eval", "train", "agents", "levels", "check", "plot", "compare", "bench"]
)
def test_every_command_takes_settings(cli, command):
    result = cli(command, "--help")
    assert result.status == 0
    assert "--config" in result.out and "--set" in result.out


def test_the_window_opens_with_what_was_asked_for(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("neurocade.cli.play.open_window", lambda *given: opened.append(given))
    cli("--set", "pacman.lives=5")
    cli("play", "Snake", "--agent", "neat", "--seed", 7, "--size", "8X9", "--rival", "easy")
    (menu, *nothing), (config, *choices) = opened
    assert (menu.changes(), nothing) == ({"pacman.lives": 5}, [])
    assert (config.changes(), choices) == ({"snake.level": "8x9"}, ["snake", "neat", 7, "easy"])


def test_agents_lists_good_files_by_their_own_names_and_tells_of_damaged_ones(cli, scratch_home):
    shutil.copy(BUNDLED / "snake" / "neat.safetensors", scratch_home / "[bold]mine.safetensors")
    (scratch_home / "torn.safetensors").write_bytes(b"torn")
    result = cli("agents", "--json")
    cards = {(card["game"], card["name"]): card for card in json.loads(result.out)}
    assert not cards["snake", "[bold]mine"]["shipped"]
    assert ("pacman", "[bold]mine") not in cards
    for game in ("pacman", "snake"):
        assert cards[game, "planner"]["algorithm"] == "hand-written"
        assert cards[game, "planner"]["searches"]
    assert cards["snake", "greedy"]["seat"] == "rival"
    assert result.err.count("torn.safetensors") == 1
    assert "[bold]mine" in cli("agents").out


def test_control_characters_do_not_reach_the_terminal(cli):
    assert "'a\\x1b[2J'" in cli("eval", "snake", "a\x1b[2J").err


def test_levels_lists_the_users_too_and_survives_a_bad_one(cli, scratch_home):
    folder = scratch_home / "levels" / "pacman"
    folder.mkdir(parents=True)
    (folder / "mine.txt").write_text("#####\n#P.o#\n#####\n")
    (folder / "bad.txt").write_text("#####\n#..o#\n#####\n")
    result = cli("levels", "--json")
    levels = {level["name"]: level for level in json.loads(result.out)}
    assert (levels["mine"]["dots"], levels["cross"]["game"]) == (1, "snake")
    assert "bad" not in levels and "bad.txt" in result.err


def test_check_counts_a_maze(cli):
    facts = json.loads(cli("check", LEVELS / "pacman" / "classic.txt", "--json").out)
    counts = {"width": 28, "height": 31, "dots": 240, "energizers": 4, "ghosts": 4}
    assert facts == {"kind": "level", "game": "pacman", **counts}


def test_check_reads_a_level_as_the_game_that_is_named(cli, tmp_path):
    (tmp_path / "room.txt").write_text("#....\n..P..\n.....\n.....\n")
    facts = json.loads(cli("check", tmp_path / "room.txt", "--game", "snake", "--json").out)
    assert facts["floor"] == 19


def test_check_reads_agents_and_configs(cli):
    agent = BUNDLED / "snake" / "neat.safetensors"
    assert json.loads(cli("check", agent, "--json").out)["algorithm"] == "neat"
    assert "plays snake" in cli("check", agent, "--game", "pacman").err
    assert json.loads(cli("check", DEFAULT_CONFIG, "--json").out)["kind"] == "config"


@pytest.mark.parametrize(
    "key",
    ["pacman.lives", "neat.population", "dqn.snake.n_step", "window.volume", "trials.first_apples"],
)
def test_check_finds_a_bad_value_in_any_section(cli, tmp_path, key):
    (tmp_path / "mine.yaml").write_text(f"{key}: -1")
    result = cli("check", tmp_path / "mine.yaml")
    assert result.status == 2
    assert f"mine.yaml: {key}" in result.err
