"""Where did I go wrong?, through real input events."""

import pytest

from neurocade.ai.screens.review.offers import LABEL
from neurocade.ai.screens.review.scene import ReviewScene
from neurocade.ai.screens.review.second_try import SecondTry, TryResult
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.ui.play.debrief import GameOver
from tests.ai.review import blunders

STEP = 0.1


def wait_for(player, scene):
    player.wait_until(lambda: isinstance(player.scene, scene), frame=STEP)
    player.settle(drawing=False)
    return player.scene


def review_of(player, path):
    player.drop(path)
    player.press("p")
    player.choose(LABEL)
    player.settle(drawing=False)
    return player.scene


def stored(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("game", "rival"), [("pacman", None), ("snake", None), ("snake", "dqn")])
def test_after_a_loss_the_first_button_opens_the_review(arcade, game, rival):
    player = arcade("pacman.lives=1", whole=True).start(game, rival=rival)
    player.press("up")
    assert wait_for(player, GameOver).rows()[0].label == LABEL
    player.press("return")
    review = wait_for(player, ReviewScene)
    assert review.finding.better and review.playback.tick == review.finding.turn.tick
    player.app.frame(0)
    player.press("escape")
    assert isinstance(player.scene, GameOver) and player.live.ranked


def test_an_agents_game_offers_no_review_in_its_debrief(arcade):
    player = arcade("snake.level=6x6", whole=True).start("snake", "random")
    assert LABEL not in [row.label for row in wait_for(player, GameOver).rows()]


def test_try_it_tells_whether_you_got_out_and_stores_nothing(arcade, tmp_path, scratch_home):
    player = arcade(whole=True)
    review = review_of(player, blunders.saved(blunders.alley_game(tmp_path), tmp_path))
    before = stored(scratch_home)
    player.press("return")
    play = wait_for(player, SecondTry)
    player.wait(1, STEP)
    assert play.live.state.tick < review.finding.turn.tick
    player.press("right")
    assert not wait_for(player, TryResult).has_succeeded
    player.press("return")
    assert player.scene is play and play.live.state.tick == 0
    turns = {(5, 7): "up", (5, 2): "left", (2, 2): "down", (2, 7): "right"}
    player.press("right")
    while player.scene is play:
        if key := turns.get(play.course.view(play.live.state).position):
            player.press(key)
        player.wait(0.05, 0.05)
    assert player.scene.title == "You got out!"
    player.press("return")
    player.settle(drawing=False)
    assert player.scene is review and stored(scratch_home) == before


def test_a_ghost_steps_through_its_chances_and_tries_one_in_its_own_seat(arcade, tmp_path):
    player = arcade(whole=True)
    review = review_of(player, blunders.saved(blunders.idle_ghost_game(), tmp_path))
    ticks = [finding.turn.tick for finding in review.findings]
    for tick in [*ticks[1:], ticks[0]]:
        player.press("right")
        assert review.playback.tick == tick
    player.press("r")
    assert review.playback.tick < ticks[0]
    player.wait_until(lambda: not review.playing, frame=0.5)
    assert review.playback.tick == ticks[0]
    player.press("return")
    play = wait_for(player, SecondTry)
    assert (play.own_seat, play.live.drivers[RIVAL]) == (RIVAL, None)
    assert play.live.drivers[PLAYER].name == "neat"
    player.press("up")
    result = wait_for(player, TryResult)
    assert result.has_succeeded == (play.live.state.lives < review.playback.state.lives)
