import json

import pytest

import neurocade
from neurocade.ai.plugins.folders import plugins_in

BOT = """
import json, pathlib
LOG = pathlib.Path(__file__).with_name("calls.jsonl")

def note(name, game_state):
    with LOG.open("a") as log:
        print(json.dumps([name, game_state]), file=log)

def info():
    return {"apiversion": "1"}

def start(game_state):
    note("start", game_state)

def end(game_state):
    note("end", game_state)

def move(game_state):
    note("move", game_state)
    return {"move": "left"}

if __name__ == "__main__":
    from server import run_server
"""


def test_a_starter_plays_as_a_plug_in_and_hears_of_the_start_and_the_end(tmp_path):
    (tmp_path / "main.py").write_text(BOT)
    result = neurocade.evaluate(
        "snake", tmp_path / "main.py", rival="greedy", mode="battle", games=1
    )
    calls = [json.loads(line) for line in (tmp_path / "calls.jsonl").read_text().splitlines()]
    (game,) = result.episodes
    assert game["end"] == "died"
    assert [name for name, _ in calls] == ["start", *["move"] * game["steps"], "end"]
    assert calls[-2][1]["you"]["head"]["x"] == 0 and len(calls[-1][1]["board"]["snakes"]) == 1


@pytest.mark.parametrize(
    ("game", "cause"), [("snake", "move returned 'left'"), ("pacman", "plays only Snake")]
)
def test_a_starter_that_cannot_play_forfeits_with_the_cause(game, cause, tmp_path):
    (tmp_path / "main.py").write_text(BOT.replace('{"move": "left"}', '"left"'))
    (episode,) = neurocade.evaluate(game, tmp_path / "main.py", games=1).episodes
    assert cause in episode["error"]["cause"]


def test_a_class_of_starters_is_marked_by_their_main_files(tmp_path):
    for student in ("a", "b"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "main.py").write_text(BOT)
        (tmp_path / student / "board.py").write_text("def move(cell, way): ...")
    assert plugins_in(tmp_path).entered == [tmp_path / "a/main.py", tmp_path / "b/main.py"]
