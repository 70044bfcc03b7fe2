"""`express`: a HyperNEAT agent for a grid of another size."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from neurocade.cli import options
from neurocade.cli.terminal import command_line, say
from neurocade.game.core.errors import NeurocadeError

NO_CPPN = "this agent has no CPPN. Name one that hyperneat trained."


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
    """Rebuild a HyperNEAT agent for a grid of another size, with no training."""
    from neurocade.ai.agents.agent_file import SUFFIX, Agent, load_agent, save_agent
    from neurocade.ai.agents.cppn import paint
    from neurocade.ai.agents.registry import AgentRegistry, built_in_agents
    from neurocade.ai.spec import find_role, senses_of

    options.read_config(config_file, assignments)
    if out.suffix != SUFFIX:
        raise NeurocadeError(f"--out: an agent's file ends in {SUFFIX}.")
    if os.path.lexists(out):
        raise NeurocadeError(f"{out}: already exists. Choose another.")
    if agent in built_in_agents(find_role(game)):
        raise NeurocadeError(f"{agent}: {NO_CPPN}")
    name, path = AgentRegistry().find(game, agent)
    info = load_agent(path, game).info
    if info.cppn is None:
        raise NeurocadeError(f"{name}: {NO_CPPN}")
    offered = senses_of(find_role(game, info.seat))
    grids = {each.name: each.grid for each in offered.values() if each.grid}
    if senses not in grids:
        raise NeurocadeError(f"A CPPN cannot paint '{senses}'. Try: {', '.join(grids)}.")
    changes = {
        "senses": senses,
        "senses_version": offered[senses].version,
        "validation": None,  # it measured other weights
        "chosen_by": f"`express`, from {name} on {info.senses}",
    }
    painted = Agent(info.model_copy(update=changes), paint(info.cppn, grids[senses]))
    save_agent(out, painted)
    say(f"Painted {len(painted.network.weights):,} weights on {senses}, in {out}.")
    say(f"Compare them: {command_line('eval', game, agent, out)}")
