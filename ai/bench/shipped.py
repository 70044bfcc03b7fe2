"""The benchmark plays the shipped networks, so it measures the senses that they really use."""

from neurocade.ai.agents.agent_file import SUFFIX, load_agent
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.game.core.paths import BUNDLED


def shipped_networks(game: str) -> dict[str, NetworkPlayer]:
    """By algorithm, NEAT first."""
    paths = [BUNDLED / game / f"{name}{SUFFIX}" for name in ("neat", "dqn")]
    agents = {path.stem: load_agent(path, game) for path in paths if path.is_file()}
    return {name: NetworkPlayer(agent.network, agent.senses) for name, agent in agents.items()}
