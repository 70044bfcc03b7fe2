"""Puts the window together."""

from collections.abc import Callable, Sequence
from functools import partial

from neurocade.game.agents import AgentSource
from neurocade.game.core.config import Config
from neurocade.game.ui.app import App
from neurocade.game.ui.attachment import Attachment
from neurocade.game.ui.drops import open_dropped
from neurocade.game.ui.editor.opening import Opening
from neurocade.game.ui.race.set_up import RaceSetUp
from neurocade.game.ui.rehearsal import Compiler
from neurocade.game.ui.replay.recorder import Recorder
from neurocade.game.ui.replay.time_travel import TimeTravel
from neurocade.game.ui.scenes.help import Help, toggle_help
from neurocade.game.ui.scenes.high_scores import HighScores
from neurocade.game.ui.scenes.play import Play
from neurocade.game.ui.scenes.recordings import Recordings
from neurocade.game.ui.scenes.settings import SettingsMenu
from neurocade.game.ui.scenes.title import MenuEntry, Title
from neurocade.game.ui.scenes.versus import Versus


def build_arcade(
    config: Config,
    registry: AgentSource,
    compiler: Compiler,
    entries: Sequence[MenuEntry] = (),
    attachments: Sequence[Callable[[Play], Attachment]] = (),
) -> App:
    """An app at its main menu, where `entries` join the leading rows. Play gets `attachments`."""
    app = App(config, registry, compiler)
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
