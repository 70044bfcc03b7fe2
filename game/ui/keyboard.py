"""The user's keyboard layout, and the keys that the bindings come to on it.

A key that types a character is known by its place: `at w` is where a US keyboard has W, whatever
is printed on it. Any other key is known by pygame's name for it.
"""

import string

import pygame

from neurocade.game.core.config import default_config
from neurocade.game.ui.keys import AT, PLACES, Bindings, key_name, shown_name

Layout = dict[str, str]  # place -> the character that the key there types
SCANCODES = 512
CHARACTERS = range(0x21, 0x2000)  # every alphabet that keyboards have
PLAIN = frozenset(string.ascii_lowercase + string.digits)


def read_layout() -> Layout:
    # pygame's only way to ask for a character's scancode: this tuple turns its index into one.
    scancodes = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
    return {PLACES[at]: chr(code) for code in CHARACTERS if (at := scancodes[code]) in PLACES}


class Keyboard:
    def __init__(self, layout: Layout) -> None:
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
        """For a place, its US character; for a character, its US place."""
        if name.startswith(AT):
            return self._places.get(name.removeprefix(AT))
        return AT + name if AT + name in self._layout else None
