"""The Gymnasium ids. The engine is imported only when an environment is made."""

import gymnasium


def register_environments() -> None:
    for game in ("PacMan", "Snake"):
        gymnasium.register(
            f"Neurocade/{game}-v0",
            entry_point=f"neurocade.ai.environments.single:{game}Env",
            vector_entry_point=f"neurocade.ai.environments.batched:{game}Batch",
        )
