"""The review finds planted blunders, in both games and both seats, and invents none."""

import json

import pytest

from neurocade.ai.review.play_outs import PLAY_OUTS
from neurocade.ai.review.review import Reviewer, seat_to_review
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.match import Match
from neurocade.game.recording.file import record
from neurocade.game.recording.turns import turns_of
from tests.ai.review import blunders
from tests.ai.review.blunders import Blundering, Holding, load, saved, until_a_death
from tests.game.recording.games import course_of


def findings_of(match, seat=PLAYER):
    return Reviewer(record(match).timeline(), seat).findings()


def is_backed(finding):
    return finding.better.successes > PLAY_OUTS / 2 > finding.played.successes


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("game", "fatal_move"), [("pacman", blunders.into_a_ghost), ("snake", blunders.into_a_wall)]
)
def test_a_planted_blunder_is_the_one_mistake(game, fatal_move, seed):
    player = Blundering(load(game, "dqn"), 40, fatal_move)
    (finding,) = findings_of(until_a_death(Match(course_of(game), seed, player)))
    assert (finding.number, finding.turn.move) == player.planted
    assert is_backed(finding)


@pytest.mark.parametrize("mode", ["classic", "battle"])
@pytest.mark.parametrize("seat", [PLAYER, RIVAL])
def test_a_duel_is_reviewed_for_whoever_lost_it(seat, mode):
    """The loser goes straight on, into the wall."""
    loser, winner = Holding(), load("snake", "duel-dqn", RIVAL)
    player, rival = (loser, winner) if seat == PLAYER else (winner, loser)
    match = Match(course_of("snake", f"snake.mode={mode}"), 1, player, rival=rival)
    match.play_out()
    assert seat_to_review(record(match).summary) == seat
    (finding,) = findings_of(match, seat)
    assert finding.number == match.state.moves and is_backed(finding)
    assert findings_of(match, RIVAL if seat == PLAYER else PLAYER) == []


def test_the_mistake_is_entering_a_dead_end_and_not_the_crash(tmp_path):
    (finding,) = findings_of(blunders.alley_game(tmp_path))
    assert (finding.turn.view.position, finding.trail[-1]) == ((6, 7), (10, 7))
    assert (finding.turn.move, finding.better.move) == (Direction.RIGHT, Direction.UP)
    assert finding.better.cells[:2] == [(6, 7), (6, 6)]


def test_a_death_that_no_move_avoids_is_no_mistake(tmp_path, cli):
    rows = ["############", *["#..P.......#"], "############", "############"]
    (tmp_path / "tube.txt").write_text("\n".join(rows))
    course = course_of("snake", f"snake.level={tmp_path / 'tube.txt'}")
    path = saved(until_a_death(Match(course, 1, Holding())), tmp_path)
    report = json.loads(cli("review", path, "--json").out)
    assert report["mistakes"] == [] and len(report["unavoidable"]) == 1
    assert "could not be avoided" in cli("review", path).out


def test_a_ghost_is_shown_the_catches_that_it_missed():
    match = blunders.idle_ghost_game()
    assert seat_to_review(record(match).summary) == RIVAL
    findings = findings_of(match, RIVAL)
    assert 0 < len(findings) <= 5
    for finding in findings:
        assert is_backed(finding) and finding.turn.view.actor == 1
        assert finding.better.move in finding.turn.view.legal and "catch" in finding.outcome


def test_a_ghosts_turns_are_the_moves_that_its_team_chose():
    match = Match(
        course_of("pacman"), 1, load("pacman", "dqn"), rival=load("pacman", "random", RIVAL)
    )
    team, chosen = match.seats[RIVAL], {}

    def act(view, act=team.act):
        return chosen.setdefault((view.state.tick, view.actor), act(view))

    team.act = act
    until_a_death(match, 150)
    turns = list(turns_of(match.timeline, range(match.timeline.end - 20), RIVAL))
    same = [chosen[turn.tick, turn.view.actor] == turn.move for turn in turns]
    assert len(same) > 20 and sum(same) >= len(same) - 4  # an energizer may turn all four first


@pytest.mark.parametrize("seed", [1, 2])
def test_champion_makes_no_mistake(seed):
    course = course_of("pacman", "pacman.ghosts=hunter")
    match = until_a_death(Match(course, seed, load("pacman", "champion")), 300)
    assert not [finding for finding in findings_of(match) if finding.better]


def test_the_command_prints_the_same_as_text_and_as_json(tmp_path, cli):
    path = saved(blunders.alley_game(tmp_path), tmp_path)
    before = path.read_bytes()
    (mistake,) = json.loads(cli("review", path, "--json").out)["mistakes"]
    assert (mistake["move"], mistake["played"], mistake["better"]) == (4, "right", "up")
    assert f"Move 4, at 0:00. A mistake. {mistake['outcome']}" in cli("review", path).out
    assert path.read_bytes() == before


def test_the_command_refuses_what_it_cannot_review(tmp_path, cli):
    path = saved(blunders.alley_game(tmp_path), tmp_path)
    (cut := tmp_path / "cut.replay").write_bytes(path.read_bytes()[:-9])
    for words, cause in (([path, "--seat", "rival"], "Nobody had"), ([cut], "cut short")):
        result = cli("review", *words)
        assert result.status == 2 and cause in result.err and not result.out
