"""Things that a player does in more than one test file."""

from neurocade.game.ui.play.debrief import GameOver

QUICK = ("window.agent.pacman=random", "window.agent.snake=neat")


def finish_snake(player):
    """Eat the food of the first seed by hand, then run into a wall."""
    while not player.live.match.score:
        view = player.play.course.view(player.state)
        (x, y), (food_x, food_y), tick = view.position, view.food, player.state.tick
        across = "right" if food_x > x else "left"
        player.press(across if food_y == y else "down" if food_y > y else "up")
        player.wait_until(lambda tick=tick: player.state.tick > tick, frame=0.1)
    player.wait_until(lambda: isinstance(player.scene, GameOver), frame=0.25)


def steer_as(player, agent, until=lambda: False):
    """Press the keys for an agent's moves in a game of Snake, so that they are a person's."""
    while not (player.play.is_over() or until()):
        tick, move = player.state.tick, agent.act(player.play.course.view(player.state))
        player.press(move.name.lower())
        player.wait_until(lambda tick=tick: player.state.tick > tick, frame=0.06)


def helped_game(arcade):
    player = arcade("snake.level=12x12", "window.agent.snake=neat").start("snake")
    player.press("tab")
    player.wait_until(lambda: player.live.match.score, frame=0.1)
    player.press("tab")
    player.wait_until(lambda: player.live.person_drove, frame=0.1)
    return player


def start_editor(player, game="pacman", source="Blank"):
    player.choose("Level editor")
    if game == "snake":
        player.choose("Game", "right")
    for _ in range(20):
        if source in [row.value for row in player.scene.rows()]:
            break
        player.choose("Start from", "right")
    player.choose("Start new")
    return player.scene


def refuse(warning):
    raise AssertionError(warning)
