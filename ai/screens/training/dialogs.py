"""Naming and deleting an agent from the window."""

from collections.abc import Callable
from pathlib import Path

from neurocade.ai.agents import user_agents
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.games import GAMES
from neurocade.game.ui.widgets.dialogs import Prompt, Question
from neurocade.game.ui.widgets.scene import AppContext

LONGEST_NAME = 32


def ask_for_name(app: AppContext, offer: str, use: Callable[[str], None]) -> None:
    app.push(Prompt(app, "Name your agent", offer, LONGEST_NAME, use))


def _update_choices(app: AppContext, old: str, new: str) -> None:
    """Replaces the old name wherever it is the chosen agent."""
    for game in GAMES:
        for seat in (PLAYER, RIVAL):
            if app.preferences.chosen_agent(game, seat) == old:
                app.preferences.choose_agent(game, seat, new)


def ask_to_rename(app: AppContext, home: Path, renamed: Callable[[Path], None]) -> None:
    def rename(typed: str) -> None:
        old = user_agents.listed_name(home)
        new = user_agents.rename(home, typed)
        _update_choices(app, old, user_agents.listed_name(new))
        renamed(new)

    ask_for_name(app, home.name if home.is_dir() else home.stem, rename)


def ask_to_delete(app: AppContext, home: Path) -> None:
    """The scene that asks closes with it."""
    name = user_agents.listed_name(home)

    def delete() -> None:
        user_agents.delete(home)
        _update_choices(app, name, "")
        app.pop()
        app.tell(f"Deleted {name}.")

    rest = ", with its snapshots and its checkpoint" * home.is_dir()
    app.push(Question(app, f"Delete {name} for good{rest}?", "Delete", delete))
