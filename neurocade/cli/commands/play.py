"""`play`, `replay` and the menu: the commands that open the window."""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import say
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError


def play(
    game: options.Game,
    agent: Annotated[
        str | None, Option("--agent", metavar="AGENT", help="Starts at the controls.")
    ] = None,
    rival: Annotated[
        str | None,
        Option(
            "--rival",
            metavar="AGENT",
            help="Steers the ghosts, or a second snake. Also: person, or novice to master.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(metavar="N", min=0, max=options.MAX_SEED, help="The same seed gives the same game."),
    ] = None,
    level: options.Level = None,
    size: options.Size = None,
    ghosts: options.Ghosts = None,
    mode: options.Mode = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Go straight into a game."""
    from neurocade.cli.play import open_window

    config = options.read_config(config_file, assignments)
    open_window(
        options.with_course(config, game, level, size, ghosts, mode), game, agent, seed, rival
    )


def _verify(file: Path) -> None:
    from neurocade.game.recording.file import load_recording

    recording = load_recording(file)
    recording.timeline()
    summary, outcome = recording.summary, recording.summary.outcome
    say(f"{file}: verified. Its moves give a score of {outcome.score} ({outcome.end}).")
    drivers = " and ".join(name or "a person" for name in summary.players) or "nobody"
    game = f"{summary.game} on {summary.settings.level}, seed {summary.seed}"
    say(f"{game}, driven by {drivers}{', rewound' if summary.rewound else ''}.")


def _export(
    file: Path, gif: Path, start: float | None, length: float | None, config: Config
) -> None:
    from neurocade.game.recording.file import load_recording
    from neurocade.game.ui.graphics.assets import palette_named
    from neurocade.game.ui.replay.playback import MOST_SECONDS, SECONDS, save_clip
    from neurocade.game.ui.system.storage import WindowSettings

    length = SECONDS if length is None else length
    if gif.suffix.lower() != ".gif":
        raise NeurocadeError(f"--gif {gif}: give a name that ends in .gif.")
    if not 0 < length <= MOST_SECONDS:
        raise NeurocadeError(f"--length: a clip lasts more than 0 s, and {MOST_SECONDS} s at most.")
    if start is not None and not 0 <= start < math.inf:
        raise NeurocadeError("--start: give the seconds from the beginning of the game.")
    palette = palette_named(config.read("window", WindowSettings).palette)
    first, last = save_clip(load_recording(file), gif, palette, start, length)
    say(f"Saved {gif}: from {first:.1f} s to {last:.1f} s of the game.")


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A recording.")],
    verify: Annotated[
        bool, Option("--verify", help="Play its moves again, and confirm the score.")
    ] = False,
    gif: Annotated[Path | None, Option(metavar="OUT", help="Save a clip as a GIF.")] = None,
    start: Annotated[
        float | None, Option(metavar="SECONDS", help="The clip's start. By default, the ending.")
    ] = None,
    length: Annotated[
        float | None, Option(metavar="SECONDS", help="The clip's length: 10, or up to 30.")
    ] = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Watch, verify or export a recorded game."""
    config = options.read_config(config_file, assignments)
    if gif is None and (start, length) != (None, None):
        raise NeurocadeError("--start and --length are for a clip. Add --gif OUT.")
    if verify:
        _verify(file)
    if gif is not None:
        _export(file, gif, start, length, config)
    elif not verify:
        from neurocade.cli.play import open_window

        open_window(config, recording=file)
