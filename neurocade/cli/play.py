"""Opens the window, with the real agents and a compiler behind it."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.cli.warm_up import WarmUp
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.rng import checked_seed
from neurocade.game.difficulty import SECOND_PERSON
from neurocade.game.games import GAMES
from neurocade.game.recording.file import load_recording
from neurocade.game.spec import course_from, find_game

if TYPE_CHECKING:
    from neurocade.game.ui.app import App


def _check_mode(config: Config, game: str, rival: str | None) -> None:
    """Refuse a mode that does not suit the seats. It runs no kernel, as none may be compiled."""
    spec, mode = find_game(game), str(config.tree[game].get("mode"))
    if rival is None and mode in spec.duel_modes.keys() - spec.modes.keys():
        raise NeurocadeError(f"The mode {mode} needs a rival. Name one with --rival.")
    if rival is not None and config.is_from_flag(f"{game}.mode"):
        course_from(config, game).with_rival()


def _check_seats(registry: AgentRegistry, game: str, agent: str | None, rival: str | None) -> None:
    seats = [(agent, PLAYER if rival is None else find_game(game).versus_seat())]
    for name, seat in seats if rival == SECOND_PERSON else [*seats, (rival, RIVAL)]:
        if name is not None:
            registry.load(game, name, seat).close()


def open_window(
    config: Config,
    game: str | None = None,
    agent: str | None = None,
    seed: int | None = None,
    rival: str | None = None,
    recording: Path | None = None,
    until: Callable[["App"], object] = lambda app: False,
) -> None:
    """Open the window at the menu, a game or a recording. Bad input is refused before that."""
    registry = AgentRegistry(config)
    for each in [game] if game else GAMES:
        course_from(config, each)
    if game:
        _check_mode(config, game, rival)
        _check_seats(registry, game, agent, rival)
    if seed is not None:
        checked_seed(seed)
    if recording:
        load_recording(recording).timeline()
    with closing(WarmUp()) as warm_up:
        warm_up.start(game, agent)  # the children work while the window is imported
        from neurocade.ai.screens.arcade import whole_arcade
        from neurocade.game.ui.replay.viewer import OpeningRecording
        from neurocade.game.ui.versus.starting import start_game

        app = whole_arcade(config, registry, warm_up)
        if game:
            start_game(app, game, agent, seed, rival)
        if recording:
            app.push(OpeningRecording(app, recording))
        app.run(lambda: until(app))
