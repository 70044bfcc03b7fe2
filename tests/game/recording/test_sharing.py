"""What people share says nothing of where their files lie."""

import pytest

from neurocade.game.agents import RandomController
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.match import Match
from neurocade.game.recording.file import decode, encode, record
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
