"""Key names and bindings. None of this needs a display."""

from functools import cache

import pygame

Bindings = dict[str, list[str]]  # action -> key names

ACTIONS = {
    "up": "Up",
    "left": "Left",
    "down": "Down",
    "right": "Right",
    "ai": "AI drives, and back",
    "agents": "Choose an agent",
    "rival_ai": "AI drives the rival",
    "rival_agents": "Choose a rival",
    "brain": "Brain view, or coach",
    "reload": "Reload a plug-in",
    "slower": "AI slower",
    "faster": "AI faster",
    "pause": "Pause",
    "rewind": "Rewind (hold)",
    "step": "Stop, and step",
    "restart": "Restart",
    "mute": "Mute",
    "full_screen": "Full screen",
    "help": "Help",
}
RESERVED = ("return", "enter", "escape")


def key_name(code: int) -> str:
    """pygame's name, or the letter itself on keyboards that it has no names for."""
    return pygame.key.name(code) or (chr(code) if 32 < code < 0xD800 else "")


@cache
def _known_names() -> set[str]:
    return {key_name(code) for name, code in vars(pygame).items() if name.startswith("K_")}


def is_bindable(name: str) -> bool:
    """Keys pressed with Alt, Ctrl or the system key belong to the desktop."""
    known = len(name) == 1 or (name != "" and name in _known_names())
    return known and name not in RESERVED and not name.endswith((" alt", " ctrl", " meta"))


def check_bindings(bindings: Bindings) -> Bindings:
    bindings = {action: [name.lower() for name in names] for action, names in bindings.items()}
    owners: dict[str, str] = {}
    for action, names in bindings.items():
        for name in names:
            if not is_bindable(name):
                raise ValueError(f"'{name}' cannot be a key for {action}. Try a letter, or space")
            if owners.setdefault(name, action) != action:
                raise ValueError(f"'{name}' is a key for both {owners[name]} and {action}")
    return bindings


def rebound(bindings: Bindings, action: str, name: str) -> Bindings:
    """`name` replaces the action's last key. An action that had it gets that key in exchange."""
    old = bindings[action][-1]
    swap = {old: name, name: old}
    return {each: [swap.get(key, key) for key in names] for each, names in bindings.items()}


def shown_name(name: str) -> str:
    return f"Num {name[1:-1]}" if len(name) > 2 and name[0] == "[" else name.title()
