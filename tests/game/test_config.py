"""Settings files and `--set`."""

import pytest
import yaml

from neurocade.ai.learners.registry import LEARNERS, algorithms_for
from neurocade.ai.spec import all_roles
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import DEFAULT_CONFIG, SOURCES
from neurocade.game.spec import course_from

CLEAN = "pacman:\n  lives: 5\nsnake:\n  wrap: true\n"


@pytest.fixture
def load(tmp_path):
    def load(text, *assignments):
        (tmp_path / "mine.yaml").write_bytes(text.encode())
        return load_config(tmp_path / "mine.yaml", assignments)

    return load


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "  \r\n"),
        f"\n# Mine\n\n{CLEAN.rstrip()}",
        CLEAN.replace("\n", "\t\r"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        "pacman.lives: 5\nsnake.wrap: yes",
        "pacman: {lives: '5'}\nsnake: {wrap: True}",
    ],
)
def test_a_file_as_saved_changes_only_its_own_keys(load, text):
    config = load(text)
    pacman = course_from(config, "pacman")
    assert (pacman.lives, pacman.ghosts) == (5, "normal")
    assert course_from(config, "snake").level.layout.wraps


def test_set_lies_over_the_file_and_the_defaults_are_untouched(load):
    assert course_from(load(CLEAN, "pacman.lives = 7"), "pacman").lives == 7
    assert course_from(load_config(), "pacman").lives == 3


@pytest.mark.parametrize("text", ["", "# nothing\n", "pacman:\n"])
def test_an_empty_file_or_section_changes_nothing(load, text):
    assert load(text).tree == load_config().tree


def test_a_level_may_be_named_by_a_number(load, scratch_home):
    (scratch_home / "levels" / "pacman").mkdir(parents=True)
    (scratch_home / "levels" / "pacman" / "2.txt").write_text("#P.#")
    assert course_from(load("pacman.level: 2"), "pacman").level.name == "2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pacman:\n  livs: 5", "no setting 'pacman.livs'. Did you mean 'pacman.lives'"),
        ("lives: 5", "Did you mean 'pacman.lives'"),
        ("pacman: 5", "'pacman' is a section"),
        ("pacman:\n  lives: 0", "pacman.lives: .* greater than or equal to 1"),
        ("pacman:\n  lives: many", "pacman.lives: .* integer"),
        ("pacman:\n  lives: {1: 2}\n  board: 2", "pacman.lives: .* integer"),
        ("pacman:\n  ghosts: hard", "pacman.ghosts: .*'hunter'"),
        ("pacman:\n  lives: 1\n  lives: 2", "line 3: 'lives' is given twice"),
        ("pacman:\n\tlives: 5", "line 2, column 1: YAML takes no tabs"),
        ("pacman: {lives: 5", "line 1, column 18: not valid YAML"),
        (f"\nMy settings\n{CLEAN}", "line 2, column 1: .* Put a # before a title"),
        (f"```yaml\n{CLEAN}```", "line 1, column 1: not `key: value`"),
        (CLEAN + "\x1a", "line 5, column 1: a control character"),
        ("dqn:\n  hidden: [1,024]", "line 2: a comma splits a number"),
        ("pacman:\n  lives: 1:30", "pacman.lives: .* integer"),
        ("Pacman:\n  lives: 5", "Did you mean 'pacman'"),
        ("pacman:\n  lives: !!bool x", "line 2: YAML tags"),
        ('pacman:\n  level: "\\UFFFFFFFF"', "not valid YAML"),
        ("- 1", "not a settings file"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(load, text, message):
    with pytest.raises(NeurocadeError, match=f"mine.yaml.*{message}"):
        course_from(load(text), "pacman")


@pytest.mark.parametrize(
    ("assignment", "message"),
    [("snake.wrap", "KEY=VALUE"), ("snake.warp=1", "snake.wrap"), ("snake.speed=9", "snake.speed")],
)
def test_a_bad_assignment_is_blamed_on_set(assignment, message):
    with pytest.raises(NeurocadeError, match=f"--set.*{message}"):
        course_from(load_config(None, [assignment]), "snake")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("010", 10), ("1e-3", 0.001), ("1_000", 1000), ("[64,128]", [64, 128]), ("0x10", "0x10")],
)
def test_a_number_is_read_as_it_was_meant(typed, meant):
    assert load_config(None, [f"dqn.replay={typed}"]).changes() == {"dqn.replay": meant}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("validation.snake: [{gmes: 3}]", "'validation.snake.0.gmes'. Did you mean 'games'"),
        ("self_play.every: 1e+20", "self_play.every: "),
        ("self_play.every: 99999999999999", "self_play.every: no number may be beyond"),
        ("senses.without: 3", "senses.without: "),
        ("difficulty.snake.easy.lapses: 7", "lapses: "),
    ],
)
def test_check_finds_a_slip_deep_in_a_file(cli, tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    result = cli("check", tmp_path / "mine.yaml")
    assert result.status == 2 and "mine.yaml" in result.err and message in result.err


def test_each_section_lies_in_one_file_and_a_learners_in_its_folder():
    files = [DEFAULT_CONFIG, *(SOURCES / "ai").rglob("defaults.yaml")]
    homes = [(name, path) for path in files for name in yaml.safe_load(path.read_bytes())]
    assert sorted(name for name, _ in homes) == sorted([*load_config().tree, "reward_terms"])
    for name, spec in LEARNERS.items():
        assert dict(homes)[name].parent.name == spec.learner.split(".")[3]


def test_a_learner_has_a_weight_for_each_term_of_each_role():
    for role in all_roles():
        for name in {*algorithms_for(role.name)} - {"td"}:  # which learns only from who wins
            assert tuple(load_config().value(f"{name}.{role.name}.rewards")) == role.terms._fields


def test_a_reward_that_the_defaults_leave_out_is_0_and_a_user_changes_only_what_they_name(load):
    usual = load_config().value("hyperneat.snake.rewards")
    assert (usual["food"], usual["death"], usual["step"]) == (1, 0, 0)
    config = load("hyperneat: {snake: {rewards: {death: -2}}}", "hyperneat.snake.rewards.step=-1")
    assert config.value("hyperneat.snake.rewards") == usual | {"death": -2, "step": -1}
    with pytest.raises(NeurocadeError, match=r"Did you mean 'hyperneat\.snake\.rewards\.death'"):
        load("hyperneat.snake.rewards.deth: -2")


def test_an_unknown_key_points_to_the_file_that_lists_its_section(load):
    with pytest.raises(NeurocadeError, match=r"See .*dqn.defaults\.yaml"):
        load(f"dqn.{'q' * 40}: 1")
