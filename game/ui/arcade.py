"""Puts the window together: the main menu, the keys that work everywhere, and dropped files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from neurocade.game.agents import AgentSource, is_python
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import file_kinds
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES
from neurocade.game.level_import import ForeignLevel
from neurocade.game.level_import.grid import FEWEST_TILES
from neurocade.game.levels import SUFFIXES
from neurocade.game.recording.file import SUFFIX as RECORDING
from neurocade.game.spec import course_from, find_game
from neurocade.game.ui.app import App
from neurocade.game.ui.editor.scene import EditorSetUp
from neurocade.game.ui.editor.spec import editor_specs
from neurocade.game.ui.goals.challenges import Challenges
from neurocade.game.ui.goals.daily import continue_daily
from neurocade.game.ui.graphics.page import without_folder
from neurocade.game.ui.menus.high_scores import HighScores
from neurocade.game.ui.menus.settings import SettingsMenu, toggle_help
from neurocade.game.ui.play.debrief import Debrief
from neurocade.game.ui.play.extensions import Recorder, Rewinder, Skipper
from neurocade.game.ui.play.guests import Guests, position_rows
from neurocade.game.ui.play.new_game import NewGame
from neurocade.game.ui.play.overlays import Pause
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.play.shadow import Shadow
from neurocade.game.ui.play.starting import Resuming, Starting
from neurocade.game.ui.play.turns import continue_turns
from neurocade.game.ui.replay.viewer import OpeningRecording, debrief_rows
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.warm_up import Compiler
from neurocade.game.ui.title import MenuEntry, Title, YourGames
from neurocade.game.ui.widgets.dialogs import Consent

Use = TypeVar("Use")
NO_LEVELS = (".py", ".safetensors", ".yaml", ".yml")  # any other plain file may be one


def _first_that_fits(uses: Sequence[Use], load: Callable[[Use], object]) -> Use:
    """Find the first use that loads. If none does, the error is that of the last."""
    for use in uses[:-1]:
        try:
            load(use)
        except NeurocadeError:
            continue
        return use
    load(uses[-1])
    return uses[-1]


def _seats_to_try(game: str) -> tuple[Seat, ...]:
    """List the seats for a dropped agent. One that is made for a duel can also play alone."""
    return (PLAYER,) if find_game(game).has_duel else (RIVAL, PLAYER)


def _is_foreign(path: Path, game: str) -> bool:
    """Whether it reads as rows of tiles, but has strange symbols or no start."""
    spec = find_game(game)
    try:
        level, *others = ForeignLevel.all_in(path, spec)
    except NeurocadeError:
        return False
    usual = level.usual_meanings(spec)
    is_ours = not others and len(usual) == len(level.counts) and "start" in usual.values()
    return len(level.tiles) >= FEWEST_TILES and (level.is_delimited or not is_ours)


def open_dropped(app: App, path: Path) -> None:
    """A level is offered for a new game, a recording is shown, and an agent drives."""
    config = app.preferences.config
    current = [scene.game for scene in app.scenes if scene.game][-1:]

    def refuse(problem: str) -> None:
        app.warn(without_folder(problem, path))

    def read_level(game: str) -> object:
        return course_from(config.updated({f"{game}.level": str(path)}, path.name), game)

    def offer_level(game: str) -> None:
        app.preferences.use({f"{game}.level": str(path)})
        app.restack([*(s for s in app.scenes if not isinstance(s, NewGame)), NewGame(app, game)])

    def find_level() -> str:
        games = current or sorted(GAMES, key=lambda game: game_ui(game).reads_most_levels)
        return _first_that_fits(games, read_level)

    def edit_level(problem: str) -> None:
        """Another project's level opens in the editor. Any other fault is only told."""
        game = (current or list(editor_specs()))[0]
        if game in editor_specs() and _is_foreign(path, game):
            app.push(set_up := EditorSetUp(app, game))
            set_up.take_level(path)
        else:
            refuse(problem)

    def find_seat() -> tuple[str, Seat]:
        uses = [(game, seat) for game in current or GAMES for seat in _seats_to_try(game)]
        return _first_that_fits(uses, lambda use: app.registry.load(use[0], str(path), use[1]))

    def start(game: str, seat: Seat = PLAYER) -> None:
        agent, rival = (str(path), None) if seat == PLAYER else (None, str(path))
        app.push(Starting(app, game, agent, rival=rival))

    def run(game: str) -> None:
        if not any(scene.take_agent(path) for scene in reversed(app.scenes)):
            start(game)

    try:
        file_kinds.refuse_other_kind(path, None)
    except NeurocadeError as error:
        refuse(str(error))
        return
    kind, suffix = file_kinds.kind_of(path), path.suffix.lower()
    if suffix == RECORDING or kind == file_kinds.RECORDING:
        app.push(OpeningRecording(app, path))
    elif suffix in SUFFIXES or (path.is_file() and not kind and suffix not in NO_LEVELS):
        if not any(scene.take_level(path) for scene in reversed(app.scenes)):
            app.jobs.start((app, "drop"), find_level, offer_level, edit_level)
    elif is_python(path.name):
        choices = {f"Run it in {find_game(g).title}": partial(run, g) for g in current or GAMES}
        app.push(Consent(app, str(path), dict(choices)))
    elif not any(scene.take_agent(path) for scene in reversed(app.scenes)):
        app.jobs.start((app, "drop"), find_seat, lambda use: start(*use), refuse)


def build_arcade(
    config: Config,
    registry: AgentSource,
    compiler: Compiler,
    entries: Sequence[MenuEntry] = (),
    extensions: Sequence[Callable[[Play], PlayExtension]] = (),
) -> App:
    """Make an app at its main menu, with `entries` among its rows and `extensions` for Play."""
    app = App(config, registry, compiler)
    app.extensions[Play] = [*extensions, Shadow, Guests, Rewinder, Skipper, Recorder]
    app.extensions[Pause] = [position_rows]
    app.extensions[Debrief], app.extensions[HighScores] = [debrief_rows], [OpeningRecording]
    app.extensions[Resuming] = [continue_daily, continue_turns]
    app.shortcuts["help"] = partial(toggle_help, app)
    app.open_dropped = partial(open_dropped, app)
    lesser = [MenuEntry(menu.title, menu) for menu in (YourGames, EditorSetUp, SettingsMenu)]
    app.push(Title(app, [MenuEntry(Challenges.title, Challenges), *entries], lesser))
    return app
