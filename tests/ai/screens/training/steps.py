"""Steps through the arcade to its training screen, set to train in moments."""

import time

from tests.ai.training.runs import SMALL
from tests.game.ui.player import PATIENCE

TINY = [
    *SMALL,
    "neat.snake.curriculum=[{level: 8x8, moves: 300}]",
    "validation.snake=[{games: 4, level: 8x8, moves: 300}]",
]


def open_arcade(arcade, *settings):
    return arcade(*TINY, *settings, whole=True)


def open_setup(arcade, *settings):
    """With Snake chosen."""
    player = open_arcade(arcade, *settings)
    player.choose("Train an agent")
    player.choose("Game", "right")
    player.settle()
    return player


def until(player, condition):
    """Child processes keep their own time."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.08)
        player.app.frame(0.05)


def use(player, label):
    """Walk along a bar of buttons to one, and press it."""
    labels = [row.label for row in player.scene.rows()]
    steps = (labels.index(label) - player.scene.focus) % len(labels)
    player.press(*["right"] * steps, "return")


def values(player):
    return {row.label: row.value for row in player.scene.rows()}
