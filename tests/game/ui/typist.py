"""Presses real keys on an X server under each layout named, and prints what they did as JSON."""

import json
import subprocess
import sys

import pygame

from neurocade.game.ui.menus.initials import InitialsEntry
from neurocade.game.ui.menus.settings import KeysMenu
from neurocade.game.ui.system.keyboard import ACTIONS, AT
from tests.game.ui.player import Player

ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
X_CODES = {us: str(code) for first, row in ROWS.items() for code, us in enumerate(row, first)}
LAST = "Scroll_Lock"  # does nothing, and shows that the keys before it have arrived


def strike(player, *keys):
    """Each key is named by what a US keyboard has in its place."""
    codes = ["+".join(X_CODES.get(part, part) for part in key.split("+")) for key in keys]
    subprocess.run(["xdotool", "key", "--delay", "2", *codes, LAST], check=True)
    while True:
        event = pygame.event.wait(20_000)
        assert event.type != pygame.NOEVENT, "the keys never arrived"
        if event.type == pygame.KEYUP and event.key == pygame.K_SCROLLLOCK:
            return
        if getattr(event, "key", None) != pygame.K_SCROLLLOCK:
            player.app.handle(event)


def actions_by_place(player):
    found, app = {}, player.app
    app.shortcuts, shortcuts = {}, app.shortcuts
    for us in X_CODES:
        player.scene.press = lambda action, us=us: found.update({us: action})
        strike(player, us)
    del player.scene.press
    app.shortcuts = shortcuts
    return found


def initials(player, keys):
    player.app.preferences.use({"window.initials": "AAA"})
    player.app.push(InitialsEntry(player.app))
    strike(player, *keys)
    return "".join(player.scene.letters)


def editor_steps(player, undo):
    player.choose("Level editor")
    player.choose("Start new")
    draft = player.scene.draft
    strike(player, "2", "f")
    steps = [draft.spec.brushes.index(player.scene.brush), draft.can_undo]
    strike(player, f"ctrl+{undo}")
    return [*steps, draft.can_undo]


def rebound_pause(player):
    player.app.push(KeysMenu(player.app))
    player.choose("Pause")
    strike(player, "q")
    seen = [player.app.inputs.label("pause"), player.app.inputs.action_for(AT + "q")]
    player.choose("Restore the usual keys")
    return seen


def tour(player, layout):
    subprocess.run(["setxkbmap", layout], check=True)
    strike(player)
    app = player.start("snake").app
    seen = {"actions": actions_by_place(player)}
    seen["hints"] = {action: app.inputs.keycaps(action)[-1] for action in ACTIONS}
    seen["initials"] = initials(player, ["w", "q", {"fr": "6", "de": "/"}.get(layout, "-")])
    app.go_home()
    seen["rebound"] = rebound_pause(player)
    app.restack(app.scenes[:1])
    seen["editor"] = editor_steps(player, {"fr": "w", "de": "y"}.get(layout, "z"))
    app.restack(app.scenes[:1])
    return seen


if __name__ == "__main__":
    player = Player("window.agent.snake=random")
    print(json.dumps({layout: tour(player, layout) for layout in sys.argv[1:]}))
    player.app.close()
