"""The agents that `train --rival` seats against a learner, and how a run keeps them.

A run holds a copy of each rival that is an agent file, so it resumes against the very same one.
Any other rival is found again by its name. A plug-in or a server must be named again by the user.
"""

import math
import os
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from neurocade.ai.agents.networks import Network
from neurocade.ai.agents.registry import LATEST, AgentRegistry, is_agent_name
from neurocade.ai.plugins.custom_senses import network_policy
from neurocade.ai.plugins.player import ProcessPool
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.spec import RoleSpec, find_role
from neurocade.ai.training.curriculum import Lesson
from neurocade.ai.training.run_folder import RunRecord, StoredRival, rival_file
from neurocade.game.agents import THINK, Agent
from neurocade.game.controller import Seat
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import shareable_name, without_password
from neurocade.game.core.text import quoted
from neurocade.game.spec import find_game

MAX_RIVALS = 100
SLOW_VALIDATION_SHARE = 0.2  # of the validation games are played against a rival in Python
TIMED_SECONDS, TIMED_STRETCH = 1.0, 200  # a rival is timed for so long, so many steps at a time


class Rival(NamedTuple):
    """This is a rival that has just been named for a new run."""

    agent: Agent
    stored: StoredRival
    copy: bytes | None  # of its agent file, if it is nothing more than that, or that thinking ahead


def seat_against(game: str, seat: Seat, rivals: Sequence[str]) -> Seat:
    """Returns the seat to train for. Whoever meets a rival in a duel learns the rival's role."""
    return find_game(game).versus_seat(seat) if rivals else seat


def _from_any_folder(name: str) -> str:
    if name.startswith(THINK) and not is_agent_name(name):
        return THINK + _from_any_folder(name.removeprefix(THINK))
    return os.path.abspath(name) if os.path.exists(name) and not is_agent_name(name) else name


def _label(name: str) -> str:
    """Shortens a rival's name for the progress line and the agent's card."""
    return shareable_name(_from_any_folder(name))


def _whole_file(registry: AgentRegistry, role: RoleSpec, name: str, agent: Agent) -> bytes | None:
    """Reads the agent's file, unless the name adds more than thinking, as a Python file does."""
    name = name.removeprefix(THINK) if agent.card.is_thinking else name
    with suppress(NeurocadeError, OSError):
        _, path = registry.find(role.game, name, role.opponent_seat)
        if path == agent.card.file:
            return path.read_bytes()
    return None


def find_rivals(config: Config, role: RoleSpec, names: Sequence[str]) -> list[Rival]:
    """Loads the rivals that the user has named, which may run Python."""
    if len(names) > MAX_RIVALS:
        raise NeurocadeError(f"A run has at most {MAX_RIVALS} rivals.")
    registry, rivals = AgentRegistry(config, pool=ProcessPool()), []
    for name in names:
        agent = registry.load(role.game, name, role.opponent_seat)
        agent.close()  # each game takes a copy
        copy = _whole_file(registry, role, name, agent)
        is_latest = name in (LATEST, THINK + LATEST)  # which will soon mean this very run
        lasting = agent.name if is_latest else without_password(_from_any_folder(name))
        stored = StoredRival(name=lasting, has_copy=bool(copy), is_python=agent.card.is_plugin)
        stored.is_thinking = agent.card.is_thinking
        rivals.append(Rival(agent.described(name=_label(lasting)), stored, copy))
    return rivals


def _confirmed(folder: Path, stored: list[StoredRival], named: Sequence[str]) -> dict[int, str]:
    """Matches the names that the user gave again to the rivals that are Python, by their places."""
    left, confirmed = list(named), {}
    for place, rival in enumerate(stored):
        if same := [name for name in left if _label(name) == shareable_name(rival.name)]:
            left.remove(same[0])
            confirmed[place] = same[0]
    if left:
        raise NeurocadeError("A run keeps its rivals. With --resume, give only new limits.")
    python = {place: rival.name for place, rival in enumerate(stored) if rival.is_python}
    if python.keys() - confirmed.keys():
        flags = quoted(word for name in python.values() for word in ("--rival", name))
        cause = "this run's rival is a Python file or a server"
        raise NeurocadeError(f"{folder}: {cause}. If you trust it, add: {flags}")
    return {place: confirmed[place] for place in python}


def rivals_of_run(
    folder: Path, record: RunRecord, config: Config, named: Sequence[str] = ()
) -> list[Agent]:
    """Loads a run's rivals again. Only those that the user has `named` may run Python."""
    confirmed, pool, agents = _confirmed(folder, record.rivals, named), ProcessPool(), []
    role = find_role(record.game, record.seat)
    for place, rival in enumerate(record.rivals):
        copy = THINK * rival.is_thinking + str(rival_file(folder, place))
        name = copy if rival.has_copy else rival.name
        registry = AgentRegistry(config, runs_python=place in confirmed, pool=pool)
        agent = registry.load(record.game, confirmed.get(place, name), role.opponent_seat)
        agent.close()
        agents.append(agent.described(name=shareable_name(rival.name)))
    return agents


def with_fewer_validation_games(config: Config, role: RoleSpec) -> Config:
    """Makes validation fit in a run against a slow rival, unless the user has set its games."""
    key = f"validation.{role.name}"
    if key in config.sources:
        return config
    lessons = [
        lesson | {"games": math.ceil(SLOW_VALIDATION_SHARE * lesson["games"])}
        for lesson in config.value(key)
    ]
    return config.updated({key: lessons}, "--rival")


def _seconds_a_step(lesson: Lesson, network: Network, rival: Agent) -> float:
    """Times games of the lesson by the clock, as a plug-in's work is in another process."""
    lesson, policy = replace(lesson, opponents=(rival,)), network_policy(network, lesson.senses)
    seconds, steps = 0.0, 0
    for seed in count(FIRST_TRAINING_SEED):
        with closing(lesson.start(seed).game(lesson.senses.role)) as game:
            game.play(policy, moves=1)  # compiles, or starts a process
            began = time.perf_counter()
            game.play(policy, moves=TIMED_STRETCH)
            seconds, steps = seconds + time.perf_counter() - began, steps + game.steps - 1
        if seconds > TIMED_SECONDS or seed > FIRST_TRAINING_SEED + TIMED_STRETCH:
            break
    return seconds / max(1, steps)


def speed_notes(lesson: Lesson, network: Network) -> list[str]:
    """Measures how much slower the lesson's games are against each rival that is not compiled."""
    role = lesson.senses.role
    if not (slow := [rival for rival in lesson.opponents if rival.compiled is None]):
        return []
    registry, seat = AgentRegistry(runs_python=False), role.opponent_seat
    usual = registry.load(role.game, registry.default_agent(role.game, seat), seat)
    usual_seconds, notes = _seconds_a_step(lesson, network, usual), []
    for rival in slow:
        seconds = _seconds_a_step(lesson, network, rival)
        notes.append(
            f"{rival.name} plays from Python. A step against it takes {1000 * seconds:.2g} ms,"
            f" which is {seconds / usual_seconds:,.1f} times as long as against {usual.name}."
        )
    return notes
