"""The arcade with its training screen, set to train in moments."""

import time

import pygame

from ai.screens.training.doors import TRAIN, card_scene
from tests.ai.training.test_run import SMALL
from tests.game.ui.player import PATIENCE

TINY = [
    *SMALL,
    "neat.snake.curriculum=[{level: 8x8, moves: 300}]",
    "validation.snake=[{games: 4, level: 8x8, moves: 300}]",
]


def open_lab(arcade, *settings):
    player = arcade(*TINY, *settings, entries=[TRAIN])
    player.app.card_scene = card_scene
    return player


def open_setup(arcade, *settings):
    """With Snake chosen."""
    player = open_lab(arcade, *settings)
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


def type_in(player, words):
    """A keyboard sends each key, and then its letter."""
    for letter in words:
        player.post(pygame.KEYDOWN, key=ord(letter.lower()), mod=0, unicode=letter)
        player.post(pygame.TEXTINPUT, text=letter)


def values(player):
    return {row.label: row.value for row in player.scene.rows()}
