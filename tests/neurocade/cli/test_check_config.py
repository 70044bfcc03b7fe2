"""`check` passes every file of settings that plays, on any install, and prints it readably."""

import json
import sys

import pytest
import yaml

from neurocade.game.core.config import default_config
from neurocade.game.core.paths import DEFAULT_CONFIG


@pytest.fixture
def check(cli, tmp_path):
    def run(text, *words):
        (tmp_path / "mine.yaml").write_text(text)
        return cli("check", tmp_path / "mine.yaml", *words)

    return run


@pytest.fixture
def plain_install(monkeypatch):
    for learner in ("ppo", "starter"):
        monkeypatch.delitem(sys.modules, f"neurocade.ai.learners.sb3.{learner}", raising=False)
    monkeypatch.setitem(sys.modules, "stable_baselines3", None)


def test_a_copy_of_all_the_defaults_passes_without_extras_in_short_lines(check, plain_install):
    result = check(yaml.safe_dump(default_config().tree))
    assert result.status == 0 and "unchecked" not in result.out
    lines = result.out.splitlines()[1:]
    assert "  pacman.lives: 3" in lines and max(map(len, lines)) < 150


def test_a_section_whose_library_is_missing_is_named_and_the_rest_is_checked(check, plain_install):
    (unchecked,) = json.loads(check("ppo.clip: 0.15", "--json").out)["unchecked"]
    assert "`ppo` section" in unchecked and "`sb3` extra" in unchecked
    assert "pacman.lives" in check("ppo.clip: 0.15\npacman.lives: -1").err


@pytest.mark.parametrize(
    "text",
    [
        "snake.mode: orchard",
        "snake.mode: time-attack\nneat.population: 20",
        "snake.level: 4x4",
        "senses.without: [room]\nneat.population: 20",
    ],
)
def test_settings_need_not_suit_every_role(check, text):
    result = check(text)
    assert (result.status, result.err) == (0, "")


def test_a_sense_that_no_role_has_is_refused(check):
    assert "no sense is named 'rooom'. Try: room." in check("senses.without: [rooom]").err


@pytest.mark.parametrize("section", yaml.safe_load(DEFAULT_CONFIG.read_bytes()))
def test_a_bad_value_is_refused_in_every_section_of_config_yaml(check, section):
    key, config = section, default_config()
    while isinstance(inner := config.value(key), dict):
        key += f".{next(iter(inner))}"
    assert check(f"{key}: [[]]").status == 2
