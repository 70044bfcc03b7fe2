import json

import pygame

from neurocade.game.core.directions import DOWN
from tests.ai.snake.battlesnake.bots import running_bot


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


def test_a_bot_is_played_rewound_asked_again_and_its_position_saved(arcade, scratch_home):
    with running_bot() as bot:
        player = arcade("snake.mode=battle", "battlesnake.timeout_ms=60000")
        player.start("snake", "greedy", rival=bot.address.replace("//", "//me:secret@"))
        player.wait_until(lambda: player.state.tick == 4, seconds=600)
        assert player.live.drivers["rival"].name == bot.address
        board = player.app.screen.surface.subsurface(player.play.board.rect)
        assert pygame.mask.from_threshold(board, (0x20, 0x60, 0xFF), (20, 20, 30)).count() > 100
        player.press(",", "escape")
        player.choose("Save the position")
        (file,) = scratch_home.rglob("turn-3-*.json")
        player.press("escape", "return")
        player.wait_until(lambda: player.state.tick == 4, seconds=600)
    first, again = [r for path, r in bot.seen if path == "/move" and r["turn"] == 3]
    saved = json.loads(file.read_text())
    for request in (again, saved):
        assert request["you"]["body"] == first["you"]["body"]
        assert request["board"]["food"] == first["board"]["food"]


def test_a_stored_address_is_not_contacted(arcade):
    with running_bot() as bot:
        player = arcade("snake.mode=battle", f"window.rival.snake={bot.address}")
        player.start("snake", rival="greedy")
    assert bot.seen == [] and player.play.loader.agent
