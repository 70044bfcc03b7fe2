"""`bench`: the command that measures speed and memory."""

import platform
from itertools import product
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import progress_bar, say, say_json, say_table
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES

MAX_SECONDS = 600


def _shown(value: float | None) -> str:
    return "" if value is None else f"{value:,.{0 if value >= 100 else 2}f}"


def bench(
    parts: Annotated[
        list[str] | None,
        Argument(
            metavar="[PART]...",
            help="moves, gym, interfaces, cores, frames, start, training or growth;"
            " all by default.",
        ),
    ] = None,
    game: Annotated[str | None, options.game_flag("Only this game.")] = None,
    seconds: Annotated[
        float, Option(metavar="S", help="For each figure; ten times as long for training.")
    ] = 2,
    as_json: options.AsJson = False,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Measure speed and memory. Run it on an idle computer."""
    from neurocade.ai.bench import environments, growth, interfaces, speed, training
    from neurocade.ai.workers import core_count
    from neurocade.cli.first_start import measure_first_start

    config = options.read_config(config_file, assignments)
    if not 0 < seconds <= MAX_SECONDS:
        raise NeurocadeError(f"--seconds must be above 0, and at most {MAX_SECONDS}.")
    offered = {
        "moves": speed.measure_moves,
        "gym": environments.measure_environments,
        "interfaces": interfaces.measure_interfaces,
        "cores": training.measure_second_core,
        "frames": speed.measure_frames,
        "start": measure_first_start,
        "training": training.measure_training,
        "growth": growth.measure_growth,
    }
    for part in parts or ():
        if part not in offered:
            raise NeurocadeError(f"The benchmark has no part '{part}'. Try: {', '.join(offered)}.")
    jobs, figures = list(product(dict.fromkeys(parts or offered), [game] if game else GAMES)), []
    with progress_bar("starting") as show:
        for done, (part, played) in enumerate(jobs):
            show(done / len(jobs), f"{played}: {part}")
            figures += [(part, figure) for figure in offered[part](config, played, seconds)]
    computer = f"{platform.system()} {platform.machine()}, {core_count()} cores"
    computer += f", Python {platform.python_version()}"
    if as_json:
        listed = [{"part": part} | figure._asdict() for part, figure in figures]
        say_json({"computer": computer, "figures": listed})
        return
    say(computer)
    rows = [(part, f.game, f.name, _shown(f.value), f.unit) for part, f in figures]
    say_table(("part", "game", "measure", "value", "unit"), rows, labels=3)
