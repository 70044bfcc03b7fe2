"""A file past a limit of docs/limits.md is refused by name, and in little memory."""

import numpy as np
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.networks import TABLES, tables_of
from neurocade.ai.agents.tensor_file import write_tensors
from neurocade.ai.bench.growth import peak_bytes
from neurocade.cli.facts import file_facts
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED
from neurocade.game.recording.file import load_summary
from tests.fuzz.recordings import DUEL, opened, sealed

MEGABYTE = 1024 * 1024
WIDE_CONVOLUTION = "cnn.convolutions=[{filters: 256, size: 8, stride: 1}]"
LAUGHS = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.fixture(autouse=True)
def small_read(monkeypatch):
    """A read reserves room for the whole limit, which is never touched, but would be counted."""
    monkeypatch.setattr("neurocade.game.recording.file.MAX_FILE_BYTES", MEGABYTE)


def text(content):
    return lambda path: path.write_text(content)


def zeros(size):
    def write(path):
        with path.open("wb") as file:
            file.truncate(size)

    return write


def agent(header=None, **lengths):
    def write(path):
        model = load_agent(BUNDLED / "snake" / "dqn.safetensors")
        tables = tables_of(model.network)
        tables |= {name: np.ones(length, TABLES[name]) for name, length in lengths.items()}
        write_tensors(path, model.info.model_dump() | (header or {}), tables)

    return write


def recording(size=0, ticks=1000, **changes):
    summary = opened(DUEL)[0] | changes
    summary["outcome"]["ticks"] = ticks
    return lambda path: path.write_bytes(sealed(summary, bytes(size)))


@pytest.mark.parametrize(
    ("suffix", "write", "message"),
    [
        ("txt", zeros(50 * MEGABYTE), "limit of 64 KB"),
        ("txt", text("#" * 5000 + "\n#" * 5000), "5000x5001. Each side must be 1 to 100"),
        ("yaml", zeros(50 * MEGABYTE), "limit of 64 KB"),
        ("yaml", text("[" * 100), "nested more than 20 deep"),
        ("yaml", text("a: &a [*a]"), "nested more than 20 deep"),
        ("yaml", text(LAUGHS), "more than 20,000 values"),
        ("yaml", text(f"a: &a {'x' * 2000}\nb: [{'*a, ' * 600}]"), "1,000,000 characters"),
        ("py", zeros(50 * MEGABYTE), "limit of 1 MB"),
        ("safetensors", zeros(65 * MEGABYTE), "limit of 64 MB"),
        ("safetensors", agent({"command": "x" * 8 * MEGABYTE}), "header is over 1 MB"),
        ("safetensors", agent(weights=4_000_001), "limit of 4,000,000 weights"),
        ("safetensors", agent(widths=1002), "more than 1,000 layers"),
        ("replay", recording(30 * MEGABYTE), "does not hold"),
        ("replay", recording(actions=10_000_001), "actions: .* 10000000"),
        ("replay", recording(ticks=200_000_001), "outcome: .* 200000000"),
        ("replay", recording(coaches=["x" * 8 * MEGABYTE]), "damaged"),
    ],
)
def test_a_file_past_a_limit(tmp_path, suffix, write, message):
    path, config = tmp_path / f"large.{suffix}", load_config()
    write(path)

    def check():
        with pytest.raises(NeurocadeError, match=f"large.{suffix}.*{message}"):
            file_facts(path, None, config)

    assert peak_bytes(check) < 5 * MEGABYTE


def test_listing_a_recording_does_not_unpack_its_actions(tmp_path):
    path = tmp_path / "long.replay"
    recording(25_000_000, ticks=10**7, actions=5_000_000)(path)
    assert load_summary(path).actions == 5_000_000
    assert peak_bytes(lambda: load_summary(path)) < 5 * MEGABYTE


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["neat", "--senses", "grid", "--set", "neat.population=5000"], "the most is 2,066"),
        (["neat", "--set", "neat.snake.curriculum=[{games: 9000}, {games: 9000}]"], "10,000 games"),
        (["neat", "--set", "neat.snake.rewards.food=1e+30"], "no number may be beyond"),
        (["cnn", "--set", WIDE_CONVOLUTION, "--set", "cnn.hidden=[1024]"], "4,000,000 weights"),
    ],
)
def test_settings_past_a_limit_start_no_run(cli, scratch_home, flags, message):
    result = cli("train", "snake", "--steps", 1, "--algo", *flags)
    assert result.status == 2 and message in result.err
    assert not list(scratch_home.rglob("run.json"))
