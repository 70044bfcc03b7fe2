"""The Gymnasium ids. The engine is imported only when an environment is made."""

import gymnasium

from neurocade.game.games import GAMES


def register_environments() -> None:
    """An id for each listed game that has none yet."""
    for game, packages in GAMES.items():
        if packages.environment not in gymnasium.registry:
            gymnasium.register(
                packages.environment,
                entry_point="neurocade.ai.environments.envs:GameEnv",
                vector_entry_point="neurocade.ai.environments.envs:GameBatch",
                kwargs={"game": game},
            )
