from game.records import bytes_of


def test_play_rewinds_to_a_tick_and_the_game_is_then_unranked(arcade):
    player = arcade().start("pacman")
    player.wait(2.5, frame=0.1)
    tick, then = int(player.state.tick), bytes_of(player.state)
    player.wait(1, frame=0.1)
    player.play.rewind(tick)
    assert (bytes_of(player.state), player.drive.ranked) == (then, True)
    player.wait(0.1)
    assert not player.drive.ranked
