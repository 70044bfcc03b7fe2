import json
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from neurocade.game.recording.file import load_recording
from neurocade.game.ui.app import App

SAMPLE = Path(__file__).parents[2] / "game" / "recording" / "samples" / "pacman-1.replay"


@pytest.mark.parametrize(
    "words",
    [
        ("pacman", "neat"),
        ("pacman", "neat", "--rival", "ghosts-neat"),
        ("snake", "dqn", "--size", "8x8"),
        ("snake", "duel-dqn", "--rival", "greedy"),
    ],
)
def test_eval_records_the_very_games_that_it_reports(cli, tmp_path, words):
    command = ["eval", *words, "--games", 2, "--workers", 1, "--json"]
    report = cli(*command, "--record", tmp_path).out
    assert report == cli(*command).out
    facts = [json.loads(cli("check", path, "--json").out) for path in tmp_path.iterdir()]
    assert sorted(
        (f["players"], f["seed"], f["score"], f["moves"], f["end"]) for f in facts
    ) == sorted(
        ([result["agent"]], game["seed"], game["score"], game["steps"], game["end"])
        for result in json.loads(report)["results"]
        for game in result["episodes"]
    )
    assert facts[0]["rivals"] == ([words[-1]] if "--rival" in words else [])


def test_verify_confirms_the_score_and_reports_a_cut_file(cli, tmp_path):
    score = load_recording(SAMPLE).summary.outcome.score
    assert f"verified. Its moves give a score of {score} " in cli("replay", SAMPLE, "--verify").out
    cut = tmp_path / "cut.replay"
    cut.write_bytes(SAMPLE.read_bytes()[:-5])
    for command in (["replay", cut, "--verify"], ["replay", cut], ["check", cut]):
        result = cli(*command)
        assert (result.status, result.out) == (2, "")
        assert result.err == f"{cut} has been changed or cut short. Use another copy.\n"


def test_a_clip_moves_and_lasts_as_long_as_asked(cli, tmp_path):
    gif = tmp_path / "clip.gif"
    assert (
        "3.0 s to 3.5 s" in cli("replay", SAMPLE, "--gif", gif, "--start", 3, "--length", 0.5).out
    )
    with Image.open(gif) as clip:
        first = clip.convert("RGB")
        clip.seek(9)
        assert clip.n_frames == 10
        assert ImageChops.difference(first, clip.convert("RGB")).getbbox()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["replay", SAMPLE, "--start", 1], "Add --gif"),
        (["replay", SAMPLE, "--gif", "a.gif", "--start", 9999], "lasts only"),
        (["replay", SAMPLE, "--gif", "a.gif", "--start", "nan"], "--start"),
        (["replay", SAMPLE, "--gif", "a.gif", "--length", 31], "30 s at most"),
        (["replay", SAMPLE, "--gif", "game.replay"], "ends in .gif"),
        (["check", SAMPLE, "--game", "snake"], "not of snake"),
        (["eval", "snake", "greedy", "--record", "x", "--trial", "takeover"], "whole games"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(cli, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    result = cli(*words)
    assert (result.status, message in result.err) == (2, True)
    assert not list(tmp_path.iterdir())


def test_with_no_flag_the_window_opens_on_the_recording(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("neurocade.cli.play.WarmUp.start", lambda *arguments: None)
    monkeypatch.setattr(
        App, "run", lambda app, until=None: (opened.append(type(app.scene)), app.close())
    )
    assert cli("replay", SAMPLE).status == 0
    assert [scene.__name__ for scene in opened] == ["OpeningRecording"]
