"""The two runs that make a person's own rival: a clone of their play, and an agent to beat it."""

from pathlib import Path
from typing import Any

from pydantic import Field

from neurocade.ai.learners import clone
from neurocade.ai.screens.training.plan import RunPlan
from neurocade.ai.spec import find_role
from neurocade.ai.training.curriculum import PartialSettings
from neurocade.ai.training.fine_tuning import find_origin
from neurocade.ai.training.run_folder import Limits
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import Config, Settings
from neurocade.game.spec import find_game

SECTION = "personal_rival"


class _Effort(PartialSettings):
    clone_steps: int = Field(ge=1)
    steps: int = Field(ge=1)
    minutes: float = Field(gt=0)
    learner: dict[str, float]


class _Schooling(Settings):
    origin: str
    curriculum: list[dict[str, Any]]
    validation: list[dict[str, Any]]


def plan_clone(config: Config, game: str) -> tuple[RunPlan, Limits]:
    """Plan a clone of the person as they play against a rival. In a duel, that is a role apart."""
    seat = find_game(game).versus_seat()
    steps = config.read(SECTION, _Effort).clone_steps
    return RunPlan(config, game, seat, clone.SPEC.name), Limits(steps=steps)


def plan_rival(config: Config, game: str, clone_run: Path) -> tuple[RunPlan, Limits]:
    """Plan to fine-tune a shipped rival in games against nobody but that clone."""
    role, effort = find_role(game, RIVAL).name, config.read(SECTION, _Effort)
    schooling = config.read(f"{SECTION}.{role}", _Schooling)
    plan = RunPlan.from_agent(config, find_origin(game, schooling.origin, RIVAL))
    plan.minutes, plan.rivals, plan.earlier = effort.minutes, (str(clone_run),), False
    plan.changes = {
        plan.algorithm: effort.learner | {role: {"curriculum": schooling.curriculum}},
        f"validation.{role}": schooling.validation,
    }
    return plan, Limits(steps=effort.steps, minutes=effort.minutes)
