import signal

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.evaluation import untrained
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.spec import measures_of
from neurocade.ai.learners.neat.neat import NeatLearner
from neurocade.ai.study import runner as runner
from neurocade.ai.study.plan import Arm, read_study
from neurocade.ai.study.report import progress_table, verdicts
from neurocade.game.core.config import default_config, load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import SOURCES
from neurocade.game.spec import course_from
from tests.ai.training.runs import contents

PLAN = "games: [pacman, snake]\nlearners: [neat, dqn]\nbudget: {steps: 1000}\n"
QUICK = """
title: <b>Sizes</b> | [x](y)
games: snake
learners: neat
seeds: 2
test_games: 4
budget: {generations: 2}
settings: {snake.level: 5x5, neat.validate_every: 1}
sweep: {neat.population: [8, 10]}
"""


@pytest.fixture
def study_file(tmp_path):
    def write(text):
        (tmp_path / "study.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "study.yaml"

    return write


def test_the_shipped_study_sets_both_learners_on_both_games_five_times():
    study = read_study(SOURCES / "studies" / "neat-vs-dqn.yaml", load_config())
    assert (study.seeds, study.runs) == (5, 20)


def test_a_sweep_multiplies_only_the_runs_that_it_bears_on(study_file):
    text = PLAN + "sweep: {dqn.snake.n_step: [1, 3]}\nbudgets: {snake: {neat: {generations: 4}}}"
    arms = read_study(study_file(text), load_config()).arms
    assert [(arm.game, arm.name, arm.limits.steps) for arm in arms] == [
        ("pacman", "neat", 1000),
        ("pacman", "dqn", 1000),
        ("snake", "neat", None),
        ("snake", "dqn dqn.snake.n_step=1", 1000),
        ("snake", "dqn dqn.snake.n_step=3", 1000),
    ]
    assert [arm.config.tree["dqn"]["snake"]["n_step"] for arm in arms[3:]] == [1, 3]


def test_a_variant_changes_only_its_own_runs(study_file):
    text = PLAN + (
        "variants:\n"
        "  single: {learner: DQN, settings: {dqn.double: false}}\n"
        "  blind: {learner: neat, games: snake, senses: basic, budget: {generations: 3}}"
    )
    arms = read_study(study_file(text), load_config()).arms
    assert [
        (arm.name, arm.algorithm, arm.senses, arm.limits.steps, arm.config.tree["dqn"]["double"])
        for arm in arms
        if arm.game == "snake"
    ] == [
        ("neat", "neat", "", 1000, True),
        ("dqn", "dqn", "", 1000, True),
        ("single", "dqn", "", 1000, False),
        ("blind", "neat", "basic", None, True),
    ]
    assert [arm.name for arm in arms if arm.game == "pacman"] == ["neat", "dqn", "single"]


def test_runs_that_differ_only_in_their_senses_are_trained_apart(cli, study_file, tmp_path):
    text = QUICK.replace("sweep: {neat.population: [8, 10]}", "variants:")
    study = study_file(text + "  blind: {learner: neat, senses: basic}")
    cli("compare", study, "--out", tmp_path / "out", "--set", "neat.population=8")
    agents = [load_agent(path) for path in tmp_path.glob("out/snake/*/seed-*/best.safetensors")]
    assert sorted(agent.info.senses for agent in agents) == ["basic", "basic", "moves", "moves"]


def test_senses_can_be_swept_for_every_learner(study_file):
    text = PLAN.replace("pacman, ", "") + "sweep: {senses.without: [[], [eats]]}"
    arms = read_study(study_file(text), load_config()).arms
    assert [arm.config.tree["senses"]["without"] for arm in arms] == [[], ["eats"]] * 2


def test_a_study_pasted_from_a_web_page_with_no_title_reads_the_same(study_file):
    study = read_study(study_file("title:\n" + PLAN.replace(" ", "\xa0")), load_config())
    assert (study.title, study.runs, study.arms[0].limits.steps) == ("study", 20, 1000)


def test_the_command_line_lies_over_the_studys_settings(study_file):
    study = read_study(study_file(QUICK), load_config(None, ["snake.level=7x7"]))
    assert study.config.changes() == {"snake.level": "7x7", "neat.validate_every": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a study"),
        (PLAN + "format: 2", "newer"),
        (PLAN + "variants: {dqn: {learner: dqn}}", "has this name too"),
        (PLAN + "variants: {a: {learner: dqm}}", "no learner is named 'dqm'"),
        (PLAN + "variants: {a: {learner: dqn, sense: basic}}", "Use learner, games, senses"),
        (PLAN + "variants: {a: {learner: dqn, senses: basic}}", "basic"),
        (PLAN + "variants: {a: {learner: neat, settings: {dqn.double: no}}}", "bears on none"),
        (QUICK + "variants: {a: {learner: neat, games: pacman}}", "not among"),
        (PLAN + "seeds: 1", "seeds"),
        (PLAN.replace("learners", "learner"), "learner: there is no such key. Use .*learners"),
        (PLAN.replace("dqn", "sarsa"), "sarsa"),
        (PLAN.replace("steps: 1000", "minutes: 3"), "Use steps, episodes, generations"),
        (PLAN.replace("1000", "1,000"), "line 3: a comma splits a number"),
        (PLAN.replace("steps", "generations"), "dqn has no generations"),
        (PLAN.replace("budget: {steps: 1000}", ""), "no budget"),
        (PLAN + "sweep: {dqn.doubel: [true]}", "dqn.double"),
        (PLAN + "sweep: {window.volume: [1, 2]}", "bears on none"),
        (PLAN + "sweep: {dqn.batch: [8, 8]}", "twice"),
        (PLAN + "sweep: {neat.population: [8, 1]}", "neat.population"),
        (PLAN + f"sweep: {{dqn.batch: {list(range(1, 34))}}}", "more than 32"),
    ],
)
def test_a_faulty_study_is_refused_before_any_training(study_file, text, cause):
    with pytest.raises(NeurocadeError, match=f"study.yaml.*{cause}"):
        read_study(study_file(text), load_config())


def finding_of(**progress_by_seed):
    def runs(means):
        games = [[Episode(n, 0, 0, mean, "died") for n in range(50)] for mean in means]
        return [runner.TestedRun(episodes, None, []) for episodes in games]

    arms = [(Arm("pacman", n, n, None, None), runs(means)) for n, means in progress_by_seed.items()]
    measures = measures_of(course_from(default_config(), "pacman"))
    return runner.GameResults("pacman", "", arms, {}, measures)


def test_the_evidence_is_training_runs_and_not_games():
    close = finding_of(neat=[1, 2, 3, 4, 5], dqn=[2, 3, 4, 5, 6])
    assert progress_table(close)[1][0][:2] == ["neat", "3.00 [1.04 to 4.96]"]
    assert verdicts(close) == [
        "dqn against neat: no clear difference. "
        "The gap in progress (boards) is 1.00, 95% interval -1.31 to 3.31."
    ]
    assert "dqn is ahead" in verdicts(finding_of(neat=[1, 2, 3], dqn=[7, 8, 9]))[0]


def test_an_interrupted_study_carries_on_to_the_same_answer(cli, study_file, tmp_path, monkeypatch):
    advance, generations = NeatLearner.advance, []

    def interrupted_in_the_second_run(learner, *others):
        generations.append(learner.population.generation)
        if len(generations) == 3:
            signal.raise_signal(signal.SIGINT)
        return advance(learner, *others)

    monkeypatch.setattr(untrained, "CANDIDATES", 2)
    path, whole, broken = study_file(QUICK), tmp_path / "whole", tmp_path / "broken"
    answer = cli("compare", path, "--out", whole).out
    monkeypatch.setattr(NeatLearner, "advance", interrupted_in_the_second_run)
    assert "Stopped" in cli("compare", path, "--out", broken).out
    assert cli("compare", path, "--out", broken).out == answer.replace("whole", "broken")
    assert generations == [0, 1] * 4  # nothing was trained twice

    report = (broken / "report.md").read_text(encoding="utf-8")
    assert report.startswith(r"# \<b\>Sizes\</b\> \| [x]\(y)")
    for name in ("neat neat.population=8", "neat neat.population=10", "untrained-neat", "random"):
        assert f"| {name} |" in report
    assert (broken / "snake.png").is_file()

    cli("compare", study_file(QUICK.replace("[8, 10]", "[8, 12]")), "--out", broken)
    assert generations == [0, 1] * 6  # only the new setting's runs

    damaged = next(broken.glob("snake/random/test-*.json"))
    damaged.write_text("{")
    assert "damaged" in cli("compare", path, "--out", broken).err
    assert damaged.read_text() == "{"


@pytest.mark.parametrize("own", ["{dqn.snake.n_step: 5}", "{dqn: {snake: {n_step: 5}}}"])
@pytest.mark.parametrize(
    "swept", ["dqn.snake.n_step: [1, 3]", "dqn.snake: [{n_step: 1}, {n_step: 3}]"]
)
def test_a_variants_settings_lie_over_the_sweep(study_file, own, swept):
    text = "games: snake\nlearners: dqn\nbudget: {steps: 1000}\n"
    text += f"sweep: {{{swept}, dqn.batch: [8, 16]}}\n"
    text += f"variants: {{long: {{learner: dqn, settings: {own}}}}}"
    trees = [arm.config.tree["dqn"] for arm in read_study(study_file(text), load_config()).arms]
    found = [(tree["snake"]["n_step"], tree["batch"]) for tree in trees]
    assert found == [(steps, batch) for steps in (1, 3, 5) for batch in (8, 16)]


@pytest.mark.parametrize("lost", ["checkpoint.state", "run.json"])
def test_a_study_never_starts_over_a_trained_run(cli, study_file, tmp_path, monkeypatch, lost):
    monkeypatch.setattr(untrained, "CANDIDATES", 2)
    command = "compare", study_file(QUICK.replace("[8, 10]", "[8]")), "--out", tmp_path / "out"
    answer = cli(*command).out
    folder = next(tmp_path.glob("out/snake/*/seed-0"))
    for path in (folder / lost, *folder.glob("test-*.json")):
        path.unlink()
    before, refusal = contents(folder), cli(*command).err
    assert f"{lost} is missing" in refusal and "move the folder away" in refusal
    assert contents(folder) == before
    folder.rename(tmp_path / "away")
    assert cli(*command).out == answer
