from neurocade.game.core.directions import DOWN


def test_battle_is_chosen_on_the_rivals_screen_and_a_game_alone_stays_classic(arcade):
    player = arcade()
    player.choose("Two players")
    player.choose("Game", "right")
    player.choose("Mode", "right")
    player.choose("Play")
    player.settle()
    assert (player.play.course.mode, player.play.course.level.name) == ("battle", "11x11")
    assert arcade().start("snake").play.course.mode == "classic"


def test_any_first_move_can_be_made_and_the_cards_show_health(arcade):
    player = arcade("snake.mode=battle").start("snake", rival="duel-dqn")
    player.press("down")
    player.wait_until(lambda: player.state.tick == 1)
    assert player.state.snakes[0].heading == DOWN
    gauges = [fact.gauge for fact, _ in player.play.score_facts() if fact.gauge]
    assert [(gauge.words, gauge.share) for gauge in gauges] == [("health 99", 0.99)] * 2
