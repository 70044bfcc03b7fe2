"""The settings that a run stores, and the command that gives them again."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import Field

from neurocade.ai.agents.agent_file import Budget
from neurocade.ai.learners.registry import LEARNERS, learner_spec
from neurocade.ai.spec import Senses, all_roles, find_role
from neurocade.ai.training.learner import senses_for
from neurocade.ai.training.run_folder import Limits, RunRecord
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import Config, Settings, default_config
from neurocade.game.core.text import quoted
from neurocade.game.spec import find_game

DEFAULT_LIMITS = Limits(minutes=3)
RIVAL_SECTIONS = ("plugins", "think", "search")  # of the settings; they change how a rival plays


class SelfPlaySettings(Settings):
    """This is the `self_play` section of the settings."""

    every: int = Field(ge=1)
    pool: int = Field(ge=1, le=1000)


def default_limits(algorithm: str) -> Limits:
    steps = learner_spec(algorithm).default_steps
    return Limits(steps=steps) if steps else DEFAULT_LIMITS


def own_settings(config: Config, senses: Senses, algorithm: str) -> dict[str, Any]:
    """Returns the part of the settings that a run of this learner depends on."""
    others = {role.name for role in all_roles()} - {senses.role.name}
    sections = [senses.game, "curriculum", "senses", algorithm, "validation"]
    if senses.role.has_self_play:
        sections.append("self_play")
    return {
        section: {key: value for key, value in config.tree[section].items() if key not in others}
        for section in sections
    }


def senses_of_run(record: RunRecord) -> Senses:
    """Finds the run's senses, in the version that it began with."""
    version = record.version_of("senses")
    return senses_for(record.algorithm, record.game, record.seat, record.senses, version)


def config_of_run(record: RunRecord, source: str = "the run's settings") -> Config:
    """Lays the run's settings over the defaults. A reward term that is newer than it weighs 0."""
    role = find_role(record.game, record.seat).name
    defaults = default_config().tree.get(record.algorithm, {}).get(role, {}).get("rewards", ())
    unrewarded = {f"{record.algorithm}.{role}.rewards.{term}": 0 for term in defaults}
    spec = LEARNERS.get(record.algorithm)
    former = spec.unstored_settings(record.settings) if spec else {}
    return default_config().updated(unrewarded | former, source).updated(record.settings, source)


def assignments(
    tree: dict[str, Any], defaults: dict[str, Any], always: Collection[str] = (), prefix: str = ""
) -> Iterator[str]:
    """Spells as `--set` takes it each value that is not its default, or whose key is `always`."""
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from assignments(value, defaults[key], always, f"{prefix}{key}.")
        elif value != defaults[key] or f"{prefix}{key}" in always:
            yield f"{prefix}{key}={json.dumps(value)}"


def command_of_run(record: RunRecord, budget: Budget) -> str:
    """Returns the command that repeats the run until it has spent this budget."""
    spec = learner_spec(record.algorithm)
    words = ["train", record.game, "--algo", record.algorithm, "--seed", str(record.seed)]
    if record.seat != PLAYER:
        words += ["--seat", record.seat]
    if record.origin:
        words += ["--from", record.origin]
    for rival in record.rivals:
        words += ["--rival", rival.name]
    if record.senses_file:
        words += ["--senses", record.senses_file]
    if record.senses != spec.senses[0] and not record.origin:
        words += ["--senses", record.senses]
    limit = "generations" if spec.has_generations else "steps"
    words += [f"--{limit}", str(max(1, getattr(budget, limit)))]
    always = set(record.inherited)
    if record.settings[record.game].get("mode") in find_game(record.game).mode_levels:
        always.add(f"{record.game}.level")  # left out, it would be the mode's own
    for assignment in assignments(record.settings, default_config().tree, always):
        words += ["--set", assignment]
    return quoted(words)
