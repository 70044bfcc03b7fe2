"""Puts the window together."""

from collections.abc import Callable, Sequence
from functools import partial

from game.config import Config
from game.shelf import Shelf
from game.ui.app import App
from game.ui.attachment import Attachment
from game.ui.drops import open_dropped
from game.ui.editor.opening import Opening
from game.ui.race.set_up import RaceSetUp
from game.ui.rehearsal import Compiler
from game.ui.replay.recorder import Recorder
from game.ui.replay.time_travel import TimeTravel
from game.ui.scenes.help import Help, toggle_help
from game.ui.scenes.high_scores import HighScores
from game.ui.scenes.play import Play
from game.ui.scenes.recordings import Recordings
from game.ui.scenes.settings import SettingsMenu
from game.ui.scenes.title import MenuEntry, Title
from game.ui.scenes.versus import Versus


def build_arcade(
    config: Config,
    shelf: Shelf,
    compiler: Compiler,
    entries: Sequence[MenuEntry] = (),
    attachments: Sequence[Callable[[Play], Attachment]] = (),
) -> App:
    """An app at its main menu, where `entries` join the leading rows. Play gets `attachments`."""
    app = App(config, shelf, compiler)
    app.attachments = [*attachments, TimeTravel, Recorder]
    app.shortcuts["help"] = partial(toggle_help, app)
    app.open_dropped = partial(open_dropped, app)
    lesser = [
        MenuEntry(RaceSetUp.title, RaceSetUp),
        MenuEntry(Opening.title, Opening),
        MenuEntry(Recordings.title, Recordings),
        MenuEntry(HighScores.title, HighScores),
        MenuEntry(SettingsMenu.title, SettingsMenu),
        MenuEntry(Help.title, Help),
    ]
    app.push(Title(app, [MenuEntry(Versus.title, Versus), *entries], lesser))
    return app
