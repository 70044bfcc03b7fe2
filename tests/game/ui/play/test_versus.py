import pygame
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core import events
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.paths import SOURCES
from neurocade.game.pacman.state import RUNNING
from neurocade.game.spec import course_from
from neurocade.game.ui.play.debrief import GameOver
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.keyboard import ACTIONS, AT, shown_name

UP, LEFT, DOWN, RIGHT = Direction


def headings(player):
    return [snake.heading for snake in player.state.snakes]


def drivers(player):
    return [card and card.name for card in player.live.drivers.values()]


def finish(player):
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.1)
    return player.scene


def test_the_menu_starts_a_duel_at_a_difficulty_and_says_who_won_and_why(arcade):
    player = arcade()
    for label in ("Versus", "Snake", "Mason", "Practise", "Play"):
        player.choose(label)
    player.settle()
    assert drivers(player) == [None, "medium"]
    player.wait(0.5)
    assert player.state.tick == 0
    player.press("w")  # with no second person, both sets of keys are the player's
    result = finish(player)
    assert result.verdict[:2] == ("The AI wins the round", "You hit a wall.")
    player.press("r")
    assert drivers(player) == [None, "medium"]


def test_a_saved_game_continues_at_its_difficulty(arcade):
    player = arcade().start("snake", rival="hard")
    player.press("down")
    player.wait(0.5)
    player.press("escape")
    player.choose("Main menu")
    player.settle()
    player.choose("Continue")
    player.settle()
    assert (drivers(player), player.state.tick) == ([None, "hard"], 5)


def test_clearing_the_first_board_beats_the_ghosts(arcade, tmp_path):
    maze = tmp_path / "short.txt"
    maze.write_text("%%%%%%%%%%%%%%%%%%\n%..P            G%\n%%%%%%%%%%%%%%%%%%\n")
    player = arcade(f"pacman.level={maze}").start("pacman", rival="easy")
    assert player.play.banner() == "Pac-Man wins by clearing this board"
    player.hold("left")
    result = finish(player)
    assert result.verdict[:2] == ("You win!", "Pac-Man cleared the board.")


def test_two_people_share_a_keyboard_and_each_has_an_ai_key(arcade):
    player = arcade("window.keys.rival_ai=[f9]").start("snake", rival="person")
    player.press("down", "w")
    player.wait(0.05)
    assert headings(player) == [DOWN, UP]
    strongest = AgentRegistry().default_agent("snake", RIVAL)
    player.press("f9")
    assert drivers(player) == [None, strongest]
    player.press("tab", "+")
    assert (drivers(player), player.live.speed) == ([strongest] * 2, 2)
    player.press("a")
    assert (drivers(player), player.live.speed) == ([strongest, None], 1)


def test_each_seat_has_its_own_picker(arcade):
    player = arcade().start("pacman", rival="person")
    player.press("h")
    player.settle()
    player.choose("ghosts-neat")
    player.settle()
    assert drivers(player) == [None, "ghosts-neat"]
    assert player.app.preferences.chosen_agent("pacman", PLAYER) == ""


def test_the_second_gamepad_steers_the_second_snake(arcade):
    player = arcade().start("snake", rival="person")
    player.post(
        pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_DPAD_DOWN, instance_id=7
    )
    axis = pygame.CONTROLLER_AXIS_LEFTY
    player.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=-32000, instance_id=3)
    player.wait(0.05)
    assert headings(player) == [DOWN, UP]
    player.post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_Y, instance_id=3)
    assert [bool(name) for name in drivers(player)] == [False, True]


@pytest.mark.parametrize(("keys", "cell"), [("", (1, 1)), ("s", (9, 3))])
def test_the_red_ghost_goes_straight_on_unless_a_turn_was_tapped(arcade, tmp_path, keys, cell):
    maze = tmp_path / "ladder.txt"
    rows = ["%" * 17, "%              G%", "% %%% %%% %%%%% %", "%               %", "%" * 17]
    maze.write_text("\n".join([*rows, "%P.%%%%%%%%%%%%%%", "%" * 17]))
    player = arcade(f"pacman.level={maze}").start("pacman", rival="person")
    player.wait_until(lambda: player.state.phase == RUNNING, frame=0.1)
    level, ghost = player.play.course.level, player.state.ghosts[0]
    player.wait_until(lambda: level.cell(ghost.tile) == (14, 1), seconds=1)
    player.press(*keys)
    player.wait_until(lambda: level.cell(ghost.tile) == cell, seconds=2 if cell[0] == 1 else 1.1)


def test_high_scores_stay_apart_by_rival(arcade):
    player = arcade("snake.level=8x8")
    for rival in ("greedy", "easy"):
        player.start("snake", "greedy", rival=rival)
        player.state.snakes[0].score = 5
        player.press(*"++++")
        finish(player)
        player.press("return")
    settings = [table.settings for table in player.app.scores.tables()]
    rivals = "Dawdle (easy)", "greedy"
    assert settings == [f"normal speed, walled, against {rival}" for rival in rivals]


@pytest.mark.parametrize(
    ("first", "second", "tick", "end", "reason"),
    [
        ([UP] * 3, [UP] * 3, 0, events.DEAD, "Snake 1 hit a wall."),
        ([UP] * 3, [DOWN] * 3, 0, events.DRAW, "Both crashed at once."),
        ([RIGHT, DOWN, DOWN], [LEFT, UP, LEFT], 0, events.DRAW, "They met head on, and both had"),
        ([DOWN] * 3 + [LEFT], [UP] + [LEFT] * 3, 0, events.WON, "Snake 2 ran into Snake 1."),
        ([RIGHT], [LEFT], 127, events.DRAW, "Time ran out, and both had length 3."),
    ],
)
def test_a_duel_ends_with_its_reason(first, second, tick, end, reason):
    course = course_from(default_config().updated({"snake.level": "8x8"}, ""), "snake").with_rival()
    state = course.new_state(0)
    state.food, state.tick = 7, tick
    for wanted in zip(first, second, strict=False):
        course.tick(state, wanted)
    assert state.end == end
    assert game_ui("snake").winner(state, course.level).reason.startswith(reason)


def test_help_lists_every_key(arcade):
    player = arcade()
    player.press("f1")
    listed = {key for line in player.scene.key_lines() for key in line.keys}
    assert listed == {
        shown_name(key.removeprefix(AT))
        for action in ACTIONS
        for key in player.app.preferences.window.keys[action]
    }


def test_a_dropped_rival_takes_the_rivals_seat(arcade):
    player, shipped = arcade(), SOURCES / "saves" / "bundled" / "pacman"
    for name in ("ghosts-neat", "ghosts-dqn", "neat"):
        player.drop(shipped / f"{name}.safetensors")
        seated = {seat: card and card.algorithm for seat, card in player.live.drivers.items()}
        rival = "neat" if name == "ghosts-neat" else "dqn"
        assert seated == {PLAYER: "neat" if name == "neat" else None, RIVAL: rival}
    assert not player.notices
