"""Be the ghost, and two people who take turns as the ghost."""

import pytest

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.directions import Direction
from neurocade.game.ui.play.debrief import Debrief
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.play.turns import TakingTurns, starting_for_two
from tests.game.ui.steps import QUICK


@pytest.fixture
def niche(tmp_path):
    """Pac-Man eats two dots and a fruit, and is caught in a dead end by the red ghost."""
    rows = ["%%%%%%%%%%%%", "%..P     G.%", "%%%%%%%%%%%%"]
    (maze := tmp_path / "niche.txt").write_text("\n".join(rows))
    return f"pacman.level={maze}"


def result(player):
    player.wait_until(lambda: isinstance(player.scene, Debrief), frame=0.25)
    player.settle()
    return player.scene


def facts(player):
    return {fact.label: fact.figure for fact, _ in player.play.score_facts()}


def be_the_ghost(arcade, *settings):
    player = arcade(*QUICK, "pacman.lives=1", *settings)
    player.app.push(Starting(player.app, "pacman", "random", 1, "person", own_seat=RIVAL))
    player.settle()
    return player


def test_an_idle_ghost_does_not_win(arcade):
    player = be_the_ghost(arcade, "pacman.level=tiny", "pacman.ghosts=hunter")
    assert facts(player)["Dots left"] == str(player.state.food_left)
    assert (result(player).verdict.title, player.play.winning_seat()) == ("Not your win", PLAYER)
    player.press("escape")
    assert not player.app.scores.tables()


def test_the_persons_own_catch_wins_and_a_rewind_takes_it_back(arcade, tmp_path):
    rows = ["%%%%%%%", "%   G.%", "%P%%%%%", "%%%%%%%"]
    (maze := tmp_path / "corner.txt").write_text("\n".join(rows))
    player = be_the_ghost(arcade, f"pacman.level={maze}")
    player.live.people[RIVAL].act = lambda view: Direction.DOWN
    scene = result(player)
    assert scene.verdict[:1] + scene.verdict[2:4] == ("You win!", "200", "Caught by:  you")
    assert (scene.figures["your catches"], player.play.winning_seat()) == ("1", RIVAL)
    player.choose("Rewind")
    assert facts(player)["Points"] == "0"


def test_a_game_against_your_own_agent_continues_with_you_as_the_ghost(arcade):
    player = be_the_ghost(arcade)
    player.wait(2.5, 0.1)
    player.app.go_home()
    player.choose("Continue")
    player.settle()
    assert player.play.own_seat == RIVAL and "Points" in facts(player)


def take_turns(arcade, *settings):
    player = arcade(*QUICK, *settings)
    player.app.push(starting_for_two(player.app, "pacman", seed=2))
    player.settle()
    return player


def test_two_people_swap_seats_at_a_catch_and_play_to_the_target(arcade, niche):
    player = take_turns(arcade, niche, "window.target_score=200")
    play = player.play
    assert play.banner() == "Player 1 is Pac-Man first"
    player.wait_until(lambda: play.catches, frame=0.1)
    assert play.scores == {PLAYER: 120, RIVAL: 0} and play.banner() == "Swap! Player 2 is Pac-Man"
    player.press("a", "down")
    wanted = {seat: person.wanted for seat, person in player.live.people.items()}
    assert wanted == {PLAYER: Direction.LEFT, RIVAL: Direction.DOWN}
    player.live.people[RIVAL].act = lambda view: Direction.DOWN
    assert result(player).verdict[:3] == ("Player 1 wins", "First to 200 points.", "320 - 0")
    player.press("r")
    assert play.scores == {PLAYER: 0, RIVAL: 0} and not player.app.scores.tables()


def test_taking_turns_is_continued_with_its_scores_turn_and_target(arcade, niche):
    player = take_turns(arcade, niche, "window.target_score=700")
    player.wait_until(lambda: player.play.catches, frame=0.1)
    player.app.go_home()
    player.settle()
    player = arcade(*QUICK)
    player.choose("Continue")
    player.settle()
    play = player.play
    assert isinstance(play, TakingTurns)
    assert (play.scores, play.runner, play.target) == ({PLAYER: 120, RIVAL: 0}, RIVAL, 700)
