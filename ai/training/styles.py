"""Training styles: presets of config.yaml that say what an agent is to play for."""

from typing import Any

from neurocade.ai.spec import RoleSpec
from neurocade.ai.training.curriculum import MeasureName
from neurocade.game.core.config import Config, Settings

SECTION = "training_styles"


class Style(Settings):
    """One preset. config.yaml explains its keys."""

    title: str
    note: str
    measure: MeasureName
    rewards: dict[str, float]

    def reward_changes(self, config: Config, algorithm: str, role: RoleSpec) -> dict[str, Any]:
        """By dotted key. Learners differ in scale, so the unit is the role's first term."""
        weights = config.tree[algorithm][role.name]["rewards"]
        unit = weights[role.terms._fields[0]]
        return {
            f"{algorithm}.{role.name}.rewards.{term}": round(times * unit, 9)
            for term, times in self.rewards.items()
            if term in weights
        }


def read_styles(config: Config, role: RoleSpec) -> dict[str, Style]:
    """By name. Most roles have none."""
    names = config.tree[SECTION].get(role.name, ())
    return {name: config.read(f"{SECTION}.{role.name}.{name}", Style) for name in names}
