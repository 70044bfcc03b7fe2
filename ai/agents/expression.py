"""A HyperNEAT agent at another size of window: the same CPPN paints it anew."""

from neurocade.ai.agents.agent_file import Agent
from neurocade.ai.agents.cppn import paint
from neurocade.ai.grid import GRID_RADII
from neurocade.ai.spec import find_senses
from neurocade.game.core.errors import NeurocadeError

NO_CPPN = "this agent has no CPPN. Name one that hyperneat trained."


def expressed(name: str, agent: Agent, senses_name: str) -> Agent:
    """Its validation is dropped, as that measured other weights."""
    info = agent.info
    if info.cppn is None:
        raise NeurocadeError(f"{name}: {NO_CPPN}")
    if senses_name not in GRID_RADII:
        raise NeurocadeError(f"A CPPN cannot paint '{senses_name}'. Try: {', '.join(GRID_RADII)}.")
    senses = find_senses(info.game, senses_name, info.seat)
    assert senses.grid
    changes = {"senses": senses.name, "senses_version": senses.version, "validation": None}
    changes["chosen_by"] = f"`express`, from {name} on {info.senses}"
    return Agent(info.model_copy(update=changes), paint(info.cppn, senses.grid))
