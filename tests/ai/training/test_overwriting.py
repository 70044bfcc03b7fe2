"""No fresh start replaces what a run has trained."""

import threading

import pytest
from filelock import FileLock

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.run_files import BEST, CHECKPOINT, FINAL, LOCK, METRICS, RECORD
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits
from neurocade.ai.workers import open_workers
from neurocade.game.core.errors import NeurocadeError
from tests.ai.training.runs import TINY, contents, finish, outcome, start


def begin(folder, seed=0):
    return start(folder, "neat", *TINY, seed=seed, generations=3)


@pytest.mark.parametrize(
    "kept", [BEST, FINAL, METRICS, "early.safetensors", "middle.safetensors", "next-middle.state"]
)
def test_any_trained_file_without_a_checkpoint_stops_a_resume(tmp_path, kept):
    finish(begin(tmp_path))
    for name in contents(tmp_path).keys() - {RECORD, kept}:
        (tmp_path / name).unlink()
    before = contents(tmp_path)
    with pytest.raises(NeurocadeError, match=r"checkpoint\.state is missing.*Put that file back"):
        finish(Run.resume(tmp_path, Limits(generations=4)))
    assert contents(tmp_path) == before and kept in before


@pytest.mark.parametrize("lost", [CHECKPOINT, RECORD])
def test_train_refuses_a_run_that_lacks_a_file_until_it_is_back(cli, scratch_home, lost):
    finish(begin(folder := scratch_home / "runs" / "mine"))
    (folder / lost).rename(scratch_home / lost)
    before = contents(folder)
    resumed = cli("train", "--resume", "mine", "--generations", 4)
    assert resumed.status == 2 and lost in resumed.err
    for place in (["--name", "mine"], ["--out", folder]):
        started = cli("train", "snake", "--algo", "neat", "--generations", 1, *place)
        assert "already exists" in started.err and "--resume" not in started.err
    assert contents(folder) == before
    (scratch_home / lost).rename(folder / lost)
    assert "at generation 4" in cli("train", "--resume", "mine", "--generations", 4).out


def test_a_run_cut_off_just_before_its_first_checkpoint_resumes(tmp_path):
    run = begin(tmp_path)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "_save", interrupt)
        finish(run)
    assert contents(tmp_path).keys() == {RECORD, FINAL, "untrained.safetensors"}
    assert finish(Run.resume(tmp_path)).info.budget.generations == 3


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("trained", [False, True])
def test_a_run_that_another_process_trained_meanwhile_is_not_set_back(tmp_path, trained):
    late = begin(tmp_path)
    if trained:
        finish(late)
        late = Run.resume(tmp_path)
    finish(Run.resume(tmp_path, Limits(generations=5)))
    before = contents(tmp_path)
    with pytest.raises(NeurocadeError, match="another process has changed"):
        finish(late)
    assert contents(tmp_path) == before


def test_the_loser_of_two_starts_at_once_writes_nothing(tmp_path, monkeypatch):
    build, written = Run.__init__, {}

    def overtaken(*arguments):
        monkeypatch.setattr(Run, "__init__", build)
        begin(tmp_path, seed=1)
        written.update(contents(tmp_path))
        build(*arguments)

    monkeypatch.setattr(Run, "__init__", overtaken)
    with pytest.raises(NeurocadeError, match="already exists"):
        begin(tmp_path, seed=2)
    assert contents(tmp_path) == written and Run.resume(tmp_path).record.seed == 1


def test_a_record_is_written_only_under_the_lock(tmp_path):
    with FileLock(tmp_path / LOCK), pytest.raises(NeurocadeError, match="already exists"):
        begin(tmp_path)
    assert not contents(tmp_path)
    assert finish(begin(tmp_path)).info.budget.generations == 3


def put_back_the_first_checkpoint(folder):
    """Returns the newest, of a run whose best agent came after that one."""
    run = start(folder, "neat", *TINY, "neat.population=40", generations=3)
    reports = run.train(open_workers(1), stop := threading.Event())
    stop.set()
    list(reports)
    first = (folder / CHECKPOINT).read_bytes()
    finish(Run.resume(folder))
    assert load_agent(folder / BEST).info.budget.steps > 0
    newest = (folder / CHECKPOINT).read_bytes()
    (folder / CHECKPOINT).write_bytes(first)
    return newest


@pytest.mark.parametrize(("kept", "lost"), [(BEST, METRICS), (METRICS, BEST)])
def test_an_older_checkpoint_sets_neither_the_best_nor_the_curve_back(tmp_path, kept, lost):
    newest = put_back_the_first_checkpoint(tmp_path)
    (tmp_path / lost).unlink()
    before = contents(tmp_path)
    with pytest.raises(NeurocadeError, match=f"older than {kept},.*Put the newest checkpoint back"):
        finish(Run.resume(tmp_path, Limits(generations=1)))
    assert contents(tmp_path) == before
    (tmp_path / CHECKPOINT).write_bytes(newest)
    assert finish(Run.resume(tmp_path, Limits(generations=4))).info.budget.generations == 4


def test_an_older_checkpoint_resumes_once_the_newer_files_are_moved_away(tmp_path):
    put_back_the_first_checkpoint(tmp_path)
    with pytest.raises(NeurocadeError, match=f"move {BEST} and {METRICS} away"):
        Run.resume(tmp_path)
    for name in (BEST, METRICS):
        (tmp_path / name).unlink()
    assert finish(Run.resume(tmp_path, Limits(generations=1))).info.budget.generations == 1


def test_a_damaged_best_and_curve_are_written_again_from_the_checkpoint(tmp_path):
    finish(begin(tmp_path))
    before = outcome(tmp_path)
    for name in (BEST, METRICS):
        (tmp_path / name).write_bytes(b"torn")
    finish(Run.resume(tmp_path))
    assert outcome(tmp_path) == before
