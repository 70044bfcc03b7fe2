"""A run that is cut off at each of its writes in turn."""

from pathlib import Path

import numpy as np
import pytest

from neurocade.ai.agents import user_agents as own_agents
from neurocade.ai.agents.networks import MAX_WEIGHTS
from neurocade.ai.agents.run_files import CHECKPOINT, RECORD
from neurocade.ai.agents.tensor_file import Megabytes
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, read_checkpoint, write_checkpoint
from neurocade.game.core.errors import NeurocadeError
from tests.ai.training.runs import TINY, finish, outcome, start


def carry_on(folder):
    begun = (folder / RECORD).exists()
    finish(Run.resume(folder) if begun else start(folder, "neat", *TINY, generations=3))


def test_wherever_the_disk_fills_the_run_ends_as_an_unbroken_one(tmp_path, disk):
    carry_on(tmp_path / "whole")
    whole, writes = outcome(tmp_path / "whole"), disk.writes
    assert writes > 20
    for count in range(writes):
        disk.fill(after=count)
        with pytest.raises(NeurocadeError, match="No space left"):
            carry_on(tmp_path / str(count))
        disk.free()
        carry_on(tmp_path / str(count))
        assert outcome(tmp_path / str(count)) == whole, f"full after {count} files"


def cut_off(folder, disk, after):
    """As a kill does, this leaves half a file behind."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(NeurocadeError, match="space"):
        patch.setattr(Path, "unlink", lambda *_, **__: None)
        disk.fill(after)
        carry_on(folder)
    disk.free()
    assert any(folder.glob("*.part"))


@pytest.mark.parametrize("after", [0, 9])
def test_half_a_file_neither_blocks_a_run_nor_stays(tmp_path, disk, after):
    cut_off(tmp_path, disk, after)
    carry_on(tmp_path)
    assert not any(tmp_path.glob("*.part"))


def test_a_killed_run_is_deleted_whole(scratch_home, disk):
    cut_off(folder := scratch_home / "runs" / "mine", disk, 9)
    own_agents.delete(folder)
    assert not folder.exists()


def test_a_checkpoint_too_large_to_open_does_not_replace_the_last(tmp_path, monkeypatch):
    carry_on(tmp_path)
    run = Run.resume(tmp_path, Limits(generations=4))
    with monkeypatch.context() as patch, pytest.raises(NeurocadeError, match="limit of 0 MB"):
        patch.setattr("neurocade.ai.training.run_folder.MAX_CHECKPOINT", Megabytes(0, 0))
        finish(run)
    assert Run.resume(tmp_path).budget.generations == 3


def test_a_checkpoint_holds_the_largest_network_six_times_over(tmp_path):
    carry_on(tmp_path)
    weights = np.zeros((6, MAX_WEIGHTS), np.float32)
    write_checkpoint(tmp_path, read_checkpoint(tmp_path)[0], {"weights": weights})
    assert read_checkpoint(tmp_path)[1]["weights"].shape == weights.shape
    (tmp_path / CHECKPOINT).unlink()
