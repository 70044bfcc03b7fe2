import shutil

import pytest
from filelock import FileLock

from neurocade.ai.agents.registry import user_files
from neurocade.ai.agents.user_agents import (
    checked_name,
    delete,
    free_name,
    home_of,
    listed_name,
    rename,
)
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from tests.ai.training.runs import finish, start

SHIPPED = BUNDLED / "snake" / "neat.safetensors"


@pytest.fixture
def run(scratch_home):
    folder = scratch_home / "runs" / "mine"
    finish(start(folder, "neat", "neat.validate_every=1", generations=3))
    return folder


@pytest.fixture
def loose(scratch_home):
    return shutil.copy(SHIPPED, scratch_home / "gift.safetensors")


@pytest.mark.parametrize(
    "typed",
    ["", " ", "..", "../up", "a/b", "a\\b", "/top", "C:x", "a\0b", "NEAT", "con", "x.py", "GIFT"],
)
def test_a_bad_name_changes_nothing(scratch_home, loose, typed):
    other = shutil.copy(SHIPPED, scratch_home / "other.safetensors")
    with pytest.raises(NeurocadeError):
        rename(other, typed)
    assert set(user_files()) == {"gift", "other"}


def test_names_are_tidied():
    assert checked_name("  Zoe\u0308 2.0 ") == "Zo\xeb 2.0"


def test_a_run_is_renamed_whole(run):
    assert home_of(user_files()["mine"]) == run and free_name("mine") == "mine-1"
    assert listed_name(rename(run, "Mine")) == "Mine"
    assert listed_name(rename(run.with_name("Mine"), "mine-1")) == "mine-1"
    assert "mine-1/early" in user_files() and free_name("mine") == "mine-2"


def test_renaming_never_overwrites(scratch_home, run):
    (scratch_home / "box").mkdir()
    first = shutil.copy(SHIPPED, scratch_home / "box" / "first.safetensors")
    (second := first.with_stem("second")).write_bytes(b"keep me")
    (run.parent / "empty").mkdir()
    for home, name in ((first, "second"), (run, "empty")):
        with pytest.raises(NeurocadeError, match="taken"):
            rename(home, name)
    assert second.read_bytes() == b"keep me"


def test_deleting_removes_only_the_agents_own_files(run, loose):
    copy = shutil.copytree(run, run.with_name("copy"))
    (run / "notes.txt").write_text("mine")
    delete(run)
    delete(copy)
    assert [path.name for path in run.iterdir()] == ["notes.txt"] and not copy.exists()
    assert set(user_files()) == {"gift"}


def test_what_is_shipped_training_or_elsewhere_stays(run, tmp_path, monkeypatch):
    outside = shutil.copy(SHIPPED, tmp_path / "outside.safetensors")
    bundled = run.parent.with_name("bundled")  # in a checkout, it is inside the saves folder
    bundled.mkdir()
    monkeypatch.setattr("neurocade.ai.agents.user_agents.BUNDLED", bundled)
    homes = {
        shutil.copy(SHIPPED, bundled / "neat.safetensors"): "Shipped",
        outside: "not in your saves",
        run: "training",
        run / "final.safetensors": "part of the run",
    }
    with FileLock(run / ".lock"):
        for home, reason in homes.items():
            for change in (delete, lambda home: rename(home, "new")):
                with pytest.raises(NeurocadeError, match=reason):
                    change(home)
            assert home.exists()
