"""`train --rival`: either seat trains against any agent, and is chosen by its games against it."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import BEST, RECORD
from neurocade.ai.agents.user_agents import delete
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import find_role
from neurocade.ai.training.rivals import find_rivals, rivals_of_run
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, read_record
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from tests.ai.training.runs import SMALL, TINY, finish, same_network
from tests.released.commands import SAMPLES

QUICK = [
    *SMALL,
    *TINY,
    "pacman.boards_to_win=1",
    "graph.batch=8",
    "neat.pacman.curriculum=[{moves: 30}]",
    "neat.ghosts.curriculum=[{opponent: dqn, moves: 30}]",
    "neat.duel.curriculum=[{opponent: self, level: 8x8, moves: 20}]",
    "validation.pacman=[{games: 4}]",
    "validation.ghosts=[{games: 2, opponent: dqn, measure: minus_progress},"
    " {games: 2, opponent: neat, measure: minus_progress}]",
]
FLAGS = [word for change in QUICK for word in ("--set", change)]
# It notes each time that it is loaded, and runs into the nearest wall.
BOT = """
from pathlib import Path
with Path(__file__).with_suffix('.log').open('a') as log:
    log.write('loaded ')
def act(view):
    return view.heading
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start(folder, algorithm, game, seat, rivals, *changes, **limits):
    config, limits = load_config(None, [*QUICK, *changes]), Limits(**limits)
    return Run.start(Path(folder), config, game, algorithm, 0, limits, seat=seat, rivals=rivals)


def suggested(result, purpose):
    lines = re.findall(f"^{purpose}: +(.*)", result.out, re.MULTILINE)
    return [shlex.split(line)[1:] for line in lines]


@pytest.mark.parametrize(
    ("algorithm", "game", "seat", "rival"),
    [
        ("neat", "pacman", "player", "ghosts-neat"),
        ("dqn", "pacman", "player", "ghosts-neat"),
        ("dqn", "pacman", "rival", "ppo"),
        ("neat", "snake", "player", "duel-neat"),
        ("neat", "snake", "rival", "easy"),
        ("graph", "snake", "rival", "duel-neat"),
        pytest.param("graph", "pacman", "player", "ghosts-neat", marks=pytest.mark.slow),
        pytest.param("graph", "pacman", "rival", "ppo", marks=pytest.mark.slow),
    ],
)
def test_every_lesson_and_the_choice_of_best_follow_the_rival(algorithm, game, seat, rival):
    run = start("run", algorithm, game, seat, [rival], steps=400)
    assert finish(run).info.budget.steps >= 400
    lessons = [*run._learner.lessons, *run.validation.lessons]
    assert {lesson.opponent_names for lesson in lessons} == {rival}
    best = load_agent(run.folder / BEST).info
    assert best.validation.opponent == rival and f"--rival {rival}" in best.command
    assert re.findall(r"against ([\w-]+)", best.chosen_by) == [rival]
    assert best.seat == ("rival" if game == "snake" else seat)


@pytest.mark.parametrize("algorithm", ["neat", "dqn"])
def test_another_rival_trains_another_agent(algorithm):
    first, second = (
        finish(start(rival, algorithm, "snake", "rival", [rival], "dqn.replay=500", steps=9000))
        for rival in ("greedy", "duel-dqn")
    )
    assert not same_network(first, second)


def test_a_rival_that_thinks_is_kept_as_it_was_when_the_run_began():
    shutil.copy(BUNDLED / "snake" / "duel-neat.safetensors", "mine.safetensors")
    run = start("run", "neat", "snake", "rival", ["think:mine.safetensors"], steps=1)
    shutil.copy(BUNDLED / "snake" / "duel-dqn.safetensors", "mine.safetensors")
    (rival,) = rivals_of_run(run.folder, read_record(run.folder), load_config())
    assert rival.card.is_thinking and rival.card.algorithm == "neat"


def test_several_rivals_have_equal_shares_of_both_starts_of_a_duel():
    run = start("run", "neat", "snake", "rival", ["greedy", "duel-dqn", "duel-neat"], steps=1)
    (lesson,) = run.validation.lessons
    seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + lesson.settings.games)
    met = {(lesson.start(seed).opponent.network.weights.tobytes(), seed % 2) for seed in seeds}
    assert len(met) == len(seeds) == 6
    assert lesson.opponent_names == "greedy, duel-dqn and duel-neat"


@pytest.mark.parametrize(
    ("flags", "reported"),
    [
        ("--level garden --ghosts easy --set pacman.lives=1", "boards on garden ("),
        ("--level garden --rival ghosts-neat", "boards on garden against ghosts-neat"),
        ("--level garden --seat rival --rival ppo", "holds ppo to"),
        ("--set validation.pacman=[{games:_4,level:_tiny,board:_5}]", "boards on tiny"),
    ],
)
def test_measure_it_measures_what_the_run_reported(cli, flags, reported):
    words = [word.replace("_", " ") for word in flags.split()]
    result = cli("train", "pacman", "--algo=neat", "--generations=1", "--out=run", *FLAGS, *words)
    assert reported in result.out
    (command,) = suggested(result, "Measure it")
    measured = cli(*command, "--json", "--games=4", f"--seed={FIRST_VALIDATION_SEED}")
    progress = json.loads(measured.out)["results"][0]["summary"]["progress"]["mean"]
    assert progress == pytest.approx(load_agent(Path("run", BEST)).info.validation.progress)
    (play,) = suggested(result, "(?:Watch|Play) it")
    assert play[play.index("--level") :] == command[command.index("--level") :]


def test_a_duellist_is_measured_against_each_of_its_rivals(cli):
    rivals = ["--rival=greedy", "--rival=duel-neat", "--size=8x8"]
    result = cli("train", "snake", "--algo=neat", "--generations=1", "--out=run", *rivals, *FLAGS)
    assert "beats greedy and duel-neat in" in result.out
    assert suggested(result, "Measure it") == [
        ["eval", "snake", str(Path("run", BEST)), "--rival", rival, "--level", "8x8"]
        for rival in ("greedy", "duel-neat")
    ]


def test_a_run_resumes_against_its_own_copy_of_a_rival_that_is_gone(tmp_path):
    rival = str(
        shutil.copy(BUNDLED / "snake" / "duel-neat.safetensors", tmp_path / "foe.safetensors")
    )
    whole = finish(start("whole", "neat", "snake", "rival", [rival], generations=4))
    finish(start("broken", "neat", "snake", "rival", [rival], generations=2))
    Path(rival).unlink()
    resumed = finish(Run.resume(Path("broken"), Limits(generations=4)))
    assert same_network(resumed, whole) and resumed.info.validation == whole.info.validation
    assert str(tmp_path) not in resumed.info.model_dump_json()


def test_deleting_a_run_deletes_its_copies_of_rivals(scratch_home):
    folder = scratch_home / "runs" / "mine"
    finish(start(folder, "neat", "snake", "rival", ["duel-neat"], generations=1))
    delete(folder)
    assert not folder.exists()


def test_a_plug_in_is_timed_plays_one_game_at_a_time_and_runs_only_when_named(cli):
    Path("bot.py").write_text(BOT, encoding="utf-8")
    first = ["snake", "--algo=dqn", "--rival=bot.py", "--size=8x8", "--steps=200", "--out=run"]
    result = cli("train", *first, "--workers=1")
    assert re.search(r"bot\.py plays from Python.* [\d.,]+ times as long as against", result.err)
    assert "beats bot.py in" in result.out and "(20 validation games)" in result.out
    Path("bot.log").unlink()
    assert "If you trust it, add: --rival" in cli("train", "--resume=run", "--steps=400").err
    assert not Path("bot.log").exists()
    assert "after 400 steps" in cli("train", "--resume=run", "--steps=400", "--rival=bot.py").out
    assert Path("bot.log").exists()


def test_a_run_whose_record_was_edited_to_name_python_runs_none():
    finish(start("run", "neat", "snake", "rival", ["greedy"], generations=1))
    Path("bot.py").write_text(BOT, encoding="utf-8")
    record = json.loads(Path("run", RECORD).read_text(encoding="utf-8"))
    record["rivals"] = [{"name": "bot.py", "is_python": False}]
    Path("run", RECORD).write_text(json.dumps(record), encoding="utf-8")
    with pytest.raises(NeurocadeError, match="cannot run Python"):
        Run.resume(Path("run"))
    assert not Path("bot.log").exists()


def test_a_resumed_run_takes_no_new_rival():
    finish(start("run", "neat", "snake", "rival", ["greedy"], generations=1))
    with pytest.raises(NeurocadeError, match="A run keeps its rivals"):
        Run.resume(Path("run"), rivals=["duel-dqn"])


def test_a_thinking_rival_is_stored_under_a_name_that_lasts(scratch_home):
    for file in (Path("here.safetensors"), scratch_home / "mine.safetensors"):
        file.parent.mkdir(exist_ok=True)
        shutil.copy(BUNDLED / "snake" / "duel-neat.safetensors", file)
    names = ["think:latest", "think:here.safetensors"]
    rivals = find_rivals(load_config(), find_role("snake", "rival"), names)
    lasting = ["think:mine", f"think:{Path('here.safetensors').absolute()}"]
    assert [rival.stored.name for rival in rivals] == lasting


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "rival"),
    [("neat", "planner"), ("dqn", str(SAMPLES / "models" / "pacman-onnx.safetensors"))],
)
def test_ghosts_train_and_resume_against_a_searcher_or_an_imported_model(algorithm, rival):
    run = start("run", algorithm, "pacman", "rival", [rival], "pacman.level=tiny", steps=300)
    assert run.speed_notes()[0].startswith(f"{Path(rival).name} plays from Python")
    steps = finish(run).info.budget.steps
    resumed = finish(Run.resume(run.folder, Limits(steps=steps + 1))).info
    assert resumed.budget.steps > steps and resumed.validation.opponent == Path(rival).name


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("pacman --algo neat --rival dqn", "this agent plays Pac-Man"),
        ("pacman --algo neat --rival ghosts-net", "Try: ghosts-neat"),
        ("pacman --algo clone --rival ghosts-neat", "clone takes no --rival"),
        ("pacman --algo ppo --rival ghosts-neat", "ppo takes no --rival"),
        ("pacman --algo starter --rival ghosts-neat", "starter takes no --rival"),
        ("snake --from dqn --rival greedy", "which train for duels"),
    ],
)
def test_a_rival_that_does_not_fit_is_refused_before_anything_is_written(cli, flags, message):
    assert message in cli("train", *flags.split(), "--out=run").err
    assert not Path("run").exists()
