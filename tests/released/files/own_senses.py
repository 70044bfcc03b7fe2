"""Senses and a reward of a user's own, for `train --senses`."""


def senses(view, move):
    x, y = view.ahead(move) or view.position
    return {"at_edge": x in (0, view.width - 1) or y in (0, view.height - 1)}


def reward(before, move, after):
    return -0.01 if move != before.heading else 0
