"""A file of the wrong kind is named for what it is, by every way in."""

import gzip
import io
import pickle
import zipfile

import numpy as np
import pytest
import safetensors.numpy

from neurocade.game.core.paths import BUNDLED, LEVELS

LARGE = np.random.default_rng(0).bytes(100_000)  # past the limit for a level


def zipped(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, LARGE)
    return data.getvalue()


FILES = {
    "model.zip": (zipped("data", "policy.pth"), "Stable-Baselines3 model", "neurocade import"),
    "model.pth": (zipped("model/data.pkl"), "PyTorch file", "ONNX"),
    "old.pt": (pickle.dumps(LARGE, 2), "PyTorch file", "ONNX"),
    "winner.pkl": (pickle.dumps([1], 0), "pickle", "save_agent"),
    "winner": (pickle.dumps([1]), "pickle", "save_agent"),
    "neat-checkpoint-9": (gzip.compress(pickle.dumps([1])), "pickle", "save_agent"),
    "mazes.zip": (zipped("a.txt"), "archive", "Unpack"),
    "theirs.safetensors": (safetensors.numpy.save({"w": np.zeros(3)}), "weights", "ONNX"),
    "config-feedforward.txt": (
        b"# XOR\r\n[NEAT]\r\npop_size = 9\r\n",
        "neat-python",
        "--neat-config",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_commands_name_the_kind_and_the_way_in(name, tmp_path, cli):
    data, kind, way_in = FILES[name]
    file = tmp_path / name
    file.write_bytes(data)
    for words in (
        ("check", file),
        ("eval", "snake", file),
        ("eval", "snake", "neat", "--level", file),
        ("eval", "snake", "neat", "--config", file),
        ("replay", file, "--verify"),
    ):
        result = cli(*words)
        assert result.status == 2
        assert kind in result.err.replace(str(file), ""), words
        assert way_in in result.err


def test_a_drop_says_the_same(arcade, tmp_path):
    player = arcade()
    for name, (data, kind, way_in) in FILES.items():
        (tmp_path / name).write_bytes(data)
        player.drop(tmp_path / name)
        assert any(name in told and kind in told and way_in in told for told in player.notices)


def test_our_own_files_are_named_in_each_others_place(cli):
    agent, level = BUNDLED / "snake" / "neat.safetensors", LEVELS / "snake" / "rooms.txt"
    assert "is a level, not an agent" in cli("eval", "snake", level).err
    assert "is an agent, not a level" in cli("eval", "snake", "neat", "--level", agent).err
