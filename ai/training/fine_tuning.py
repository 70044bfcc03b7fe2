"""Fine-tuning: which learners can start from an agent, and the settings that they take from it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import TrainedAgent, load_agent
from neurocade.ai.agents.local_paths import without_local_paths
from neurocade.ai.agents.registry import LATEST, AgentRegistry
from neurocade.ai.learners.registry import LEARNERS, learner_spec
from neurocade.ai.spec import all_roles
from neurocade.ai.training.run_folder import read_record
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config, default_config
from neurocade.game.core.errors import NeurocadeError

NOT_INHERITED = ("validate_every", "recordings", "player")  # they belong to one run alone


class Origin(NamedTuple):
    """This is the agent that a run starts from."""

    name: str  # as --from takes it
    agent: TrainedAgent
    file: Path


def load_origin(name: str, file: Path, game: str) -> Origin:
    """An agent in its run's folder gets back the paths in its settings, from the run's record."""
    agent = load_agent(file, game)
    with suppress(NeurocadeError):
        whole = {"settings": read_record(file.parent).settings}
        if without_local_paths(whole)["settings"] == agent.info.settings:
            agent = replace(agent, info=agent.info.model_copy(update=whole))
    return Origin(name, agent, file)


def find_origin(game: str, name: str, seat: Seat = PLAYER) -> Origin:
    found, path = AgentRegistry().find_network(game, name, seat)
    return load_origin(found if name == LATEST else name, path, game)


def algorithms_from(agent: TrainedAgent) -> list[str]:
    """Names the learners that can start from it: its own first, and one that imitates last."""
    info, role = agent.info, agent.senses.role.name
    fitting = [
        spec
        for spec in LEARNERS.values()
        if spec.learns(role)
        and info.senses in spec.senses
        and spec.senses_version in (None, info.senses_version)
        and (spec.takes_python or not info.own_senses)
        and spec.shape_settings(agent) is not None
    ]
    fitting.sort(key=lambda spec: (spec.imitates, spec.name != info.algorithm))
    return [spec.name for spec in fitting]


def algorithm_from(origin: Origin, algorithm: str = "") -> str:
    """Chooses the learner that is named, or else the first that can start from the agent."""
    fitting = algorithms_from(origin.agent)
    if algorithm and learner_spec(algorithm).name not in fitting and fitting:
        hint = f"Try: {', '.join(fitting)}."
        raise NeurocadeError(f"{algorithm} cannot start from {origin.name}'s network. {hint}")
    if not fitting:
        raise NeurocadeError(f"{origin.name}: no learner trains a network of its kind.")
    return algorithm or fitting[0]


def fixed_settings(agent: TrainedAgent, algorithm: str) -> dict[str, Any]:
    """Gives the settings that the shape of the agent's network decides, by dotted key."""
    shape = learner_spec(algorithm).shape_settings(agent) or {}
    role = agent.senses.role.name
    return {f"{algorithm}.{key.format(role=role)}": value for key, value in shape.items()}


def _carried_on(own: dict[str, Any], steps: int) -> dict[str, Any]:
    """Moves the schedules on to where training left them: a lower rate, and few random moves.

    rate / (1 + (steps + t) / halves) is the same curve in t, with another rate and `halves`.
    """
    own = own | {"exploration_steps": 1}
    rate, halves = own.get("learning_rate"), own.get("learning_rate_halves")
    if isinstance(rate, int | float) and isinstance(halves, int) and min(halves, steps) > 0:
        own["learning_rate"] = float(f"{rate / (1 + steps / halves):.3g}")
        own["learning_rate_halves"] = halves + steps
    return own


def _inherited(
    defaults: dict[str, Any], own: Any, steps: int, section: str
) -> Iterator[tuple[str, Any]]:
    """Yields the values of `own` that are not the defaults. A reward newer than it weighs 0."""
    own = _carried_on(own if isinstance(own, dict) else {}, steps)
    for name, default in defaults.items():
        if isinstance(default, dict):
            inner = own.get(name)
            if name == "rewards" and isinstance(inner, dict):
                inner = dict.fromkeys(default, 0) | inner
            yield from _inherited(default, inner, steps, f"{section}.{name}")
        elif own.get(name, default) != default and name not in NOT_INHERITED:
            yield f"{section}.{name}", own[name]


def inherited_settings(agent: TrainedAgent, algorithm: str) -> dict[str, Any]:
    """Gives what replaces the defaults in a run that starts from the agent, by dotted key."""
    info, defaults, found = agent.info, default_config().tree, dict[str, Any]()
    others = {role.name for role in all_roles()} - {agent.senses.role.name}
    for section in (algorithm, "senses"):
        known = {key: value for key, value in defaults[section].items() if key not in others}
        found.update(_inherited(known, info.settings.get(section), info.budget.steps, section))
    for key in learner_spec(algorithm).former_settings:  # a new run learns in today's way
        found.pop(f"{algorithm}.{key}", None)
    return found | fixed_settings(agent, algorithm)


def with_origin(config: Config, origin: Origin, algorithm: str) -> Config:
    """Lays the agent's settings under those that were given."""
    given = config.changes()
    for key, value in fixed_settings(origin.agent, algorithm).items():
        if given.get(key, value) != value:
            cause = f"{key} must stay {value}, which is the shape of {origin.name}"
            raise NeurocadeError(f"{config.sources[key]}: {cause}. Leave it out.")
    inherited = inherited_settings(origin.agent, algorithm)
    return config.updated({k: v for k, v in inherited.items() if k not in given}, origin.name)
