"""All that the editor can do besides painting. The side panel, the keys and the menu share it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from neurocade.game.ui.inputs import DIRECTIONS

if TYPE_CHECKING:
    from neurocade.game.ui.app import App
    from neurocade.game.ui.editor.screen import Editor


class Command(NamedTuple):
    label: str
    key: str  # a letter
    act: Callable[[], object]
    enabled: bool = True
    on: bool | None = None  # for a switch


def commands(editor: "Editor") -> list[Command]:
    draft = editor.draft

    def switch(label: str, key: str, name: str) -> Command:
        on = getattr(draft, name)
        return Command(label, key, partial(setattr, draft, name, not on), on=on)

    fill = [Command("Fill with dots", "f", draft.fill_with_dots)] * (editor.game == "pacman")
    return [
        Command("Test by hand", "t", editor.test),
        Command("Test by AI", "i", editor.test_by_ai),
        Command("Save", "s", editor.save),
        Command("Undo", "z", draft.undo, draft.can_undo),
        Command("Redo", "y", draft.redo, draft.can_redo),
        *fill,
        switch("Mirror left-right", "x", "left_right"),
        switch("Mirror up-down", "v", "top_bottom"),
        Command("Reflect left half", "l", partial(draft.copy_half, True)),
        Command("Reflect top half", "u", partial(draft.copy_half, False)),
    ]


def is_free(app: "App", key: str) -> bool:
    """A key that moves the cursor or works on every screen gives a command only with Ctrl."""
    action = app.inputs.action_for(app.inputs.keyboard.key_for(key) if len(key) == 1 else key)
    return action not in (*DIRECTIONS, *app.shortcuts)


def keycap_of(app: "App", letter: str) -> str:
    """What is printed on the key that gives a command or a brush."""
    keyboard = app.inputs.keyboard
    return letter if letter.isdigit() else keyboard.shown(keyboard.key_for(letter))
