"""`import`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import command_line, note, say
from neurocade.game.controller import RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import is_device
from neurocade.game.core.paths import saves_folder


def _destination(file: Path, name: str | None, out: Path | None) -> Path:
    from neurocade.ai.agents.agent_file import SUFFIX
    from neurocade.ai.agents.user_agents import NAME, checked_name, free_name

    if name is not None and out is not None:
        raise NeurocadeError("Give --name or --out, not both.")
    if out is None:
        try:
            name = checked_name(file.stem if name is None else name)
        except NeurocadeError as error:
            if name is not None:
                raise NeurocadeError(f"--name: {error}") from error
            is_fit = NAME.fullmatch(file.stem) and not is_device(file.stem)
            name = free_name(file.stem.casefold() if is_fit else "imported")
        out = saves_folder() / f"{name}{SUFFIX}"
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another name.")
    if out.suffix != SUFFIX:
        raise NeurocadeError(f"--out: end the agent's name in {SUFFIX}.")
    return out


def import_model(
    file: Annotated[Path, Argument(metavar="FILE.zip", help="A saved DQN or PPO MlpPolicy.")],
    game: Annotated[
        str,
        Option("--game", metavar="GAME", callback=options.known_game, help=options.ANY_GAME),
    ],
    senses: Annotated[
        str, Option(metavar="S", help="As it was trained: moves or basic.")
    ] = "moves",
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="In the saves folder; else the file's.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="A new .safetensors file.")] = None,
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Turn a Stable-Baselines3 model into an agent, running no code from its file."""
    from neurocade.ai.agents.agent_file import save_agent
    from neurocade.ai.learners.sb3 import archive

    options.read_config(config_file, assignments)
    out = _destination(file, name, out)
    agent, was_normalised = archive.import_model(file, game, senses.lower())
    save_agent(out, agent)
    if was_normalised:
        note("It was trained under VecNormalize. If that scaled observations, it will play badly.")
    say(f"Wrote {out}")
    if agent.info.seat == RIVAL:
        say(f"Play it:    {command_line('play', game, '--rival', out)}")
    else:
        say(f"Watch it:   {command_line('play', game, '--agent', out)}")
        say(f"Measure it: {command_line('eval', game, out)}")
