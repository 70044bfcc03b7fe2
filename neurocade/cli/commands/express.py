"""`express`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import command_line, say
from neurocade.game.core.errors import NeurocadeError


def express(
    game: Annotated[
        str, Argument(metavar="GAME", callback=options.known_game, help=options.ANY_GAME)
    ],
    agent: Annotated[str, Argument(metavar="AGENT", help="One that `hyperneat` trained.")],
    out: Annotated[Path, Option(metavar="FILE", help="A new .safetensors file.")],
    senses: Annotated[str, Option(metavar="S", help="`wide_grid` or `grid`.")] = "wide_grid",
    config_file: options.ConfigFile = None,
    assignments: options.Assignments = None,
) -> None:
    """Paint a HyperNEAT agent's weights over another window, with no training."""
    from neurocade.ai.agents.agent_file import SUFFIX, load_agent, save_agent
    from neurocade.ai.agents.expression import NO_CPPN, expressed
    from neurocade.ai.agents.registry import BUILT_IN, AgentRegistry

    options.read_config(config_file, assignments)
    if out.suffix != SUFFIX:
        raise NeurocadeError(f"--out: an agent's file ends in {SUFFIX}.")
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another.")
    if agent in BUILT_IN[game]:
        raise NeurocadeError(f"{agent}: {NO_CPPN}")
    name, path = AgentRegistry().find(game, agent)
    painted = expressed(name, load_agent(path, game), senses)
    save_agent(out, painted)
    say(f"Painted {len(painted.network.weights):,} weights on {senses}, in {out}.")
    say(f"Compare them: {command_line('eval', game, agent, out)}")
