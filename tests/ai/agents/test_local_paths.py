"""An agent's file and its export hold no path of the computer."""

import json
import shutil

import onnx
import pytest

from neurocade.ai.agents.agent_file import load_agent
from neurocade.ai.agents.local_paths import without_local_paths
from neurocade.ai.training.fine_tuning import find_origin, inherited_settings
from neurocade.game.core.paths import BUNDLED, LEVELS, SOURCES
from neurocade.game.core.text import quoted
from tests.ai.training.runs import TINY

PRIVATE = "Zoë's secret c++"


def sets(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


@pytest.fixture
def private(tmp_path):
    (tmp_path / PRIVATE).mkdir()
    return tmp_path / PRIVATE


def leaks(folder):
    files = [*folder.glob("*.safetensors"), *folder.glob("*.onnx")]
    assert files
    return [file.name for file in files if b"secret" in file.read_bytes()]


@pytest.mark.parametrize(
    ("system", "given", "kept"),
    [
        ("linux", f"/home/{PRIVATE}/a b.txt", "a b.txt"),
        ("linux", "/home/secret/runs/mine/best.safetensors", "mine"),
        ("linux", "~/secret/Zoë's.py", "Zoë's.py"),
        ("linux", "../secret/games/", "games"),
        ("linux", "/secret/a.safetensors+/secret/b.py", "a.safetensors+b.py"),
        ("linux", "think:/secret/a.safetensors", "think:a.safetensors"),
        ("win32", rf"C:\Users\{PRIVATE}\maze.txt", "maze.txt"),
        ("win32", r"mine+C:\secret\b.py", "mine+b.py"),
        ("win32", r"\\secret\share\maze.txt", "maze.txt"),
        *(("linux", name, name) for name in ("mine/early", "random:7", "http://host:80/snake")),
    ],
)
def test_a_path_keeps_only_its_name_wherever_it_is_quoted(system, given, kept):
    def header(path):
        lessons = [{"opponent": path}]
        return {
            "command": quoted(["--from", path, "--set", f"lessons={json.dumps(lessons)}"], system),
            "chosen_by": f"games against {path}, on seeds",
            "settings": {"lessons": lessons},
        }

    found, wanted = without_local_paths(header(given)), header(kept)
    for each in (found, wanted):  # a name may keep quotes that only its folders needed
        each["command"] = each["command"].replace("'", "").replace('"', "")
    assert found == wanted


def test_levels_and_origins_are_named_and_fine_tuning_still_finds_them(cli, private):
    level = shutil.copy(next((LEVELS / "snake").glob("*.txt")), private / "field.txt")
    start = shutil.copy(BUNDLED / "snake" / "neat.safetensors", private / "start.safetensors")
    lessons = [{"level": str(level), "moves": 30}]
    own = [f"{key}={json.dumps(lessons)}" for key in ("neat.snake.curriculum", "validation.snake")]
    words = "--from", start, "--generations", 1, "--out", private / "run", *sets(*TINY, *own)
    assert cli("train", "snake", *words).status == 0
    assert leaks(private / "run") == []
    info = load_agent(private / "run" / "final.safetensors").info
    assert info.origin == "start.safetensors" and '"level": "field.txt"' in info.command
    origin = find_origin("snake", str(private / "run"))
    assert inherited_settings(origin.agent, "neat")["neat.snake.curriculum"] == lessons


def test_a_file_of_senses_is_found_through_the_run_or_beside_the_agent(cli, private, tmp_path):
    senses = shutil.copy(SOURCES / "tests" / "released" / "files" / "own_senses.py", private)
    words = "--senses", senses, "--generations", 1, "--out", tmp_path / "run", *sets(*TINY)
    assert cli("train", "snake", "--algo", "neat", *words).status == 0
    assert leaks(tmp_path / "run") == []
    assert load_agent(tmp_path / "run" / "best.safetensors").info.senses_file == str(senses)
    gift = (tmp_path / "run" / "best.safetensors").rename(tmp_path / "gift.safetensors")
    assert load_agent(gift).info.senses_file == str(tmp_path / "own_senses.py")


def test_an_imported_model_loses_the_paths_in_its_exporters_notes(cli, private, tmp_path):
    assert cli("export", "snake", "ppo", "--out", private / "theirs.onnx").status == 0
    model = onnx.load(private / "theirs.onnx")
    model.graph.node[0].doc_string = f'File "{private}/train.py", line 3'
    model.graph.node[1].metadata_props.add(key="pkg.torch.onnx.stack_trace", value=str(private))
    onnx.save(model, private / "theirs.onnx")
    agent = tmp_path / "agent.safetensors"
    assert cli("import", private / "theirs.onnx", "--game", "snake", "--out", agent).status == 0
    assert cli("export", "snake", agent, "--out", tmp_path / "again.onnx").status == 0
    assert leaks(private) and leaks(tmp_path) == []
    assert cli("eval", "snake", agent, "--games", 1, "--size", "5x5").status == 0
