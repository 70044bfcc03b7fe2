"""Training styles: presets of config.yaml that say what an agent is to play for."""

from typing import Any

from neurocade.ai.spec import RoleSpec
from neurocade.ai.training.curriculum import MeasureName, PartialSettings, read_lessons
from neurocade.game.core.config import Config, Settings

SECTION = "training_styles"


class _Paying(PartialSettings):
    rewards: dict[str, float]


class Style(Settings):
    """A style sets some of a learner's rewards, and the measure that chooses its best agent."""

    title: str
    note: str
    measure: MeasureName
    unit: dict[str, float]  # how much of each term one piece of progress brings, on average
    rewards: dict[str, float]  # as multiples of what the learner pays for that unit

    def changes(self, config: Config, algorithm: str, role: RoleSpec) -> dict[str, Any]:
        """Gives the settings that train this learner in this style, by their dotted keys."""
        section, validation = f"{algorithm}.{role.name}", f"validation.{role.name}"
        weights = config.read(section, _Paying).rewards
        unit = sum(weights[term] * amount for term, amount in self.unit.items())
        changes: dict[str, Any] = {
            f"{section}.rewards.{term}": float(f"{times * unit:.3g}")
            for term, times in self.rewards.items()
        }
        lessons = read_lessons(config, role, f"{section}.curriculum")
        if any(lesson.rewards.keys() & self.rewards.keys() for lesson in lessons):
            listed = config.value(f"{section}.curriculum")
            changes[f"{section}.curriculum"] = [self._yielding(lesson) for lesson in listed]
        first, *others = config.value(validation)
        return changes | {validation: [first | {"measure": self.measure}, *others]}

    def _yielding(self, lesson: dict[str, Any]) -> dict[str, Any]:
        """Takes the style's terms out of a lesson's own rewards, which would override them."""
        if "rewards" not in lesson:
            return lesson
        kept = {term: own for term, own in lesson["rewards"].items() if term not in self.rewards}
        return lesson | {"rewards": kept}


def read_styles(config: Config, role: RoleSpec) -> dict[str, Style]:
    """Reads a role's styles, by name. Most roles have none."""
    names = config.tree[SECTION].get(role.name, ())
    return {name: config.read(f"{SECTION}.{role.name}.{name}", Style) for name in names}
