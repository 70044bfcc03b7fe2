"""Key names, key bindings, and the keys that they stand for on the user's keyboard layout.

A key that types a character is known by its place: `at w` is where a US keyboard has W, whatever
is printed on it. Any other key is known by pygame's name for it.
"""

import string
from functools import cache

import pygame

from neurocade.game.core.config import default_config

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
    "opponent_brain": "Opponent's brain",
    "think": "Think ahead, and back",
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
GIVING_WAY = ("opponent_brain", "think")  # people's own bindings may be older than these actions
RESERVED = ("return", "enter", "escape")
AT = "at "  # before a character: the key in the place that it has on a US keyboard
PLACES = {  # by scancode, which USB defines
    scancode: AT + character
    for first, run in (
        (pygame.KSCAN_A, string.ascii_lowercase + "1234567890"),
        (pygame.KSCAN_MINUS, "-=[]\\#;'`,./"),
        (pygame.KSCAN_NONUSBACKSLASH, "<"),
    )
    for scancode, character in enumerate(run, first)
}


def key_name(code: int) -> str:
    """pygame's name, or the letter itself on keyboards that it has no names for."""
    return pygame.key.name(code) or (chr(code) if 32 < code < 0xD800 else "")


@cache
def _known_names() -> set[str]:
    return {key_name(code) for name, code in vars(pygame).items() if name.startswith("K_")}


def is_bindable(name: str) -> bool:
    """Keys pressed with Alt, Ctrl or the system key belong to the desktop."""
    known = len(name) == 1 or name in PLACES.values() or (name != "" and name in _known_names())
    return known and name not in RESERVED and not name.endswith((" alt", " ctrl", " meta"))


def _give_way(bindings: Bindings, action: str) -> None:
    """Move an action from its usual key to a free one, if the user has given that key away."""
    taken = {name for other, names in bindings.items() if other != action for name in names}
    usual = default_config().tree["window"]["keys"][action]
    if bindings.get(action) == usual and taken.intersection(usual):
        free = (key for key in PLACES.values() if not {key, key.removeprefix(AT)} & taken)
        bindings[action] = [next(free, usual[0])]


def check_bindings(bindings: Bindings) -> Bindings:
    bindings = {action: [name.lower() for name in names] for action, names in bindings.items()}
    for action in GIVING_WAY:
        _give_way(bindings, action)
    owners: dict[str, str] = {}
    for action, names in bindings.items():
        for name in names:
            if not is_bindable(name):
                raise ValueError(f"'{name}' cannot be a key for {action}. Try a letter, or space")
            if owners.setdefault(name, action) != action:
                raise ValueError(f"'{name}' is a key for both {owners[name]} and {action}")
    return bindings


def rebound(bindings: Bindings, keys: dict[str, str], action: str, key: str) -> Bindings:
    """`key` replaces the action's last key. An action that had it gets that key in exchange.

    `keys` has the key that each name stands for now.
    """
    own, used = bindings[action], [name for names in bindings.values() for name in names]
    owners = {keys.get(name, name): name for name in sorted(used, key=keys.__contains__)}
    last = next((name for name in reversed(own[1:]) if name in keys), own[-1])
    # Each is stored as its place, unless the bindings already have that name in them.
    new = owners.get(key, key) if key in used else key
    old = last if keys.get(last, last) in used else keys[last]
    swap = {owners.get(key, key): old, last: new}
    return {each: [swap.get(name, name) for name in names] for each, names in bindings.items()}


def shown_name(name: str) -> str:
    if len(name) == 1:
        return name.upper() if len(name.upper()) == 1 else name  # ß is not SS
    return f"Num {name[1:-1]}" if name[0] == "[" else name.title()


KeyboardLayout = dict[str, str]  # place -> the character that the key there types
SCANCODES = 512
CHARACTERS = range(0x21, 0x2000)  # every alphabet that keyboards have
PLAIN = frozenset(string.ascii_lowercase + string.digits)


def read_layout() -> KeyboardLayout:
    # pygame's only way to ask for a character's scancode: this tuple turns its index into one.
    scancodes = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
    return {PLACES[at]: chr(code) for code in CHARACTERS if (at := scancodes[code]) in PLACES}


class Keyboard:
    """A keyboard layout: finds the key for an event, a letter or a binding."""

    def __init__(self, layout: KeyboardLayout) -> None:
        self._layout = layout
        self._places = {character: place for place, character in layout.items()}

    def key_of(self, event: pygame.Event) -> str:
        name = key_name(event.key)
        return PLACES.get(getattr(event, "scancode", 0)) or self._places.get(name, name)

    def letter_of(self, event: pygame.Event) -> str:
        """The key's name in a shortcut. A Latin letter or digit that the layout lacks is typed
        in its US place."""
        key = self.key_of(event)
        own, american = self._layout.get(key, key), key.removeprefix(AT)
        stands_in = own not in PLAIN and american in PLAIN and american not in self._places
        return american if stands_in else own

    def key_for(self, letter: str) -> str:
        """The reverse of `letter_of`."""
        return self._places.get(letter, AT + letter)

    def shown(self, key: str) -> str:
        return shown_name(self._layout.get(key, key.removeprefix(AT)))

    def resolve(self, bindings: Bindings) -> dict[str, str]:
        """The key for each name in the bindings. No two share one, and some may have none.

        A character that the user chose comes first, then the places, then the default characters.
        """
        usual = default_config().tree["window"]["keys"]
        pairs = [(action, name) for action, names in bindings.items() for name in names]
        defaults = {name for action, name in pairs if name in usual[action]}
        names = sorted(
            (name for _, name in pairs),
            key=lambda name: 1 if name.startswith(AT) else 2 * (name in defaults),
        )
        keys: dict[str, str] = {}
        for choose in (self._first_choice, self._second_choice):
            for name in names:
                if name not in keys and (key := choose(name)) and key not in keys.values():
                    keys[name] = key
        spare = (key for key in PLACES.values() if key in self._layout and key not in keys.values())
        for own in bindings.values():
            may_move = own[-1] in defaults or own[-1].startswith(AT)
            if may_move and not any(name in keys for name in own):
                keys[own[-1]] = next(spare, own[-1])
        return keys

    def _first_choice(self, name: str) -> str | None:
        return self._places.get(name) if len(name) == 1 else name

    def _second_choice(self, name: str) -> str | None:
        """Give a place's US character, or a character's US place."""
        if name.startswith(AT):
            return self._places.get(name.removeprefix(AT))
        return AT + name if AT + name in self._layout else None
