"""What people share says nothing of where their files lie."""

import pytest

from neurocade.game.agents import RandomController
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.match import Match
from neurocade.game.recording.file import decode, encode, load_summary, record
from neurocade.game.ui.system.history import GameResult, Table
from tests.game.recording.games import course_of, play


@pytest.mark.parametrize(
    ("agent", "stored"),
    [
        ("/home/me/c++/bot.py", "bot.py"),
        ("~/bots/bot.py", "bot.py"),
        ("../../me/bot.py", "bot.py"),
        ("C:\\Users\\me\\bot.py", "bot.py"),
        ("\\\\server\\me\\bot.py", "bot.py"),
        ("mine+/home/me/senses.py", "mine+senses.py"),
        ("/home/me/runs/mine/best.safetensors", "mine"),
        *((name, name) for name in ("dqn", "runs/dqn/best.safetensors", "class/ann/bot.py")),
    ],
)
def test_a_recording_and_a_score_hold_no_path_of_this_computer(agent, stored):
    match = Match(course_of("snake"), 1, RandomController(), rival=RandomController())
    for seat in (PLAYER, RIVAL):
        match.hand_over(RandomController(), seat, agent)
    match.timeline.coaches.append(agent)
    summary = decode(encode(record(play(match, 2))), "file").summary
    assert summary.players == summary.rivals == summary.coaches == [stored]
    score = GameResult(Table.of(match.course, [agent]), 1, [agent]).entry()
    assert score.agents == (stored,) and score.table.settings.endswith(f", against {stored}")


def test_eval_records_no_path_in_a_file_or_in_its_name(cli, tmp_path):
    bots = [tmp_path / student / "bot.py" for student in ("annabel", "bernard")]
    for bot in bots:
        bot.parent.mkdir()
        bot.write_text("def act(view): return view.legal[0]")
    cli("eval", "snake", *bots, "--games", 1, "--size", "4x4", "--record", tmp_path / "games")
    files = list((tmp_path / "games").glob("snake-bot-py-seed*.replay"))
    assert [load_summary(file).players for file in files] == [["bot.py"]] * 2
