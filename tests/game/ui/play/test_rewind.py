import pygame
import pytest

from neurocade.game.core.records import bytes_of
from neurocade.game.ui.play.debrief import GameOver


def test_play_rewinds_to_a_tick_and_the_game_is_then_unranked(arcade):
    player = arcade().start("pacman")
    player.wait(2.5, frame=0.1)
    tick, then = int(player.state.tick), bytes_of(player.state)
    player.wait(1, frame=0.1)
    player.play.rewind(tick)
    assert (bytes_of(player.state), player.live.ranked) == (then, True)
    player.wait(0.1)
    assert not player.live.ranked


def hold_for(player, key, seconds):
    player.hold(key)
    player.wait(seconds, frame=0.1)
    player.let_go(key)


def crash(player):
    """A snake that has eaten, and then met the wall."""
    player.press("tab")
    player.wait_until(lambda: player.live.match.score, frame=0.1)
    player.press("tab")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.1)


def scores(player):
    return [entry.score for entry in player.app.scores.file.content.entries]


@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_the_step_key_stops_time_and_then_plays_one_move_a_press(arcade, game):
    player = arcade().start(game, "neat")
    player.wait(2.3 if game == "pacman" else 0.3, frame=0.1)
    player.press("x", "x")
    moves, stopped = int(player.state.moves), bytes_of(player.state)
    player.wait(0.5, frame=0.1)
    assert (player.scene, bytes_of(player.state)) == (player.play, stopped)
    player.press("x", "x")
    assert player.state.moves == moves + 2
    player.press("z", "z")
    assert bytes_of(player.state) == stopped
    player.press("x", "x", "return")
    player.wait(0.5, frame=0.1)
    assert player.state.moves > moves + 2
    assert player.live.ranked


def test_holding_rewind_goes_back_over_thirty_seconds_and_a_person_carries_on(arcade):
    player = arcade().start("pacman", "dqn")
    while player.state.tick < 40 * 60:
        player.live.tick(player.play.board.react)
    hold_for(player, "z", 5.2)
    tick = int(player.state.tick)
    assert 0 < tick < 10 * 60
    player.press("left")
    player.wait(0.5, frame=0.1)
    assert tick < player.state.tick == player.live.match.timeline.end
    assert player.live.match.timeline.stints == [(0, "player", "dqn"), (tick, "player", "")]
    assert not player.live.ranked


def test_after_game_over_an_agent_tries_again_and_only_the_first_score_counts(arcade):
    player = arcade("snake.level=8x8", "window.agent.snake=neat").start("snake")
    crash(player)
    first = player.live.match.score
    player.choose("Rewind")
    assert (player.scene, player.live.match.over) == (player.play, False)
    player.press("tab")
    player.wait_until(lambda: player.live.match.score > first, frame=0.1)
    player.press("tab")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.1)
    assert not player.scene.place
    player.press("escape")
    player.settle()
    assert scores(player) == [first]
    games = [entry.summary for entry in player.app.archive.entries]
    assert [(game.rewound, game.outcome.end) for game in games] == [(True, "died"), (False, "died")]


def test_stepping_back_to_the_end_does_not_score_twice(arcade):
    player = arcade("snake.level=8x8", "window.agent.snake=neat").start("snake")
    crash(player)
    player.press(",", "x")
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.1)
    player.press("escape")
    assert len(scores(player)) == len(player.app.archive.entries) == 1


def test_a_trigger_rewinds(arcade):
    player = arcade().start("snake", "neat")
    player.wait(1, frame=0.1)
    tick = int(player.state.tick)
    for value in (30_000, 32_000, 0):
        player.post(
            pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_TRIGGERLEFT, value=value
        )
    player.wait(0.5, frame=0.1)
    assert player.state.tick == tick - 1
