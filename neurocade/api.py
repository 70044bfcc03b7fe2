"""The functions that `neurocade` exports. docs/python.md describes them."""

import os
import random
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from neurocade.ai.environments.task import checked_count, configured
from neurocade.ai.evaluation.participants import load_participants
from neurocade.ai.evaluation.scoreboard import Scoreboard, describe_failures, run_trial
from neurocade.ai.evaluation.trial import RivalTrial, Trial
from neurocade.ai.extras import needs
from neurocade.ai.plugins.local import Player, any_agent
from neurocade.ai.plugins.recorded import decisions
from neurocade.ai.plugins.view import View
from neurocade.ai.seeds import GLOBAL_GENERATORS
from neurocade.ai.workers import open_workers
from neurocade.game.agents import Agent, Wrapper
from neurocade.game.controller import RIVAL, Seat
from neurocade.game.core.config import Config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.rng import MAX_SEED
from neurocade.game.recording import file
from neurocade.game.spec import course_from

if TYPE_CHECKING:
    from pettingzoo import ParallelEnv
    from stable_baselines3.common.vec_env import VecEnv

Name = str | os.PathLike[str]
MOST_GAMES, MOST_WORKERS = 100_000, 1024


def load_agent(agent: Name, game: str) -> Player:
    """Load whatever AGENT means on the command line: a name, `latest`, a run or a file."""
    if not isinstance(agent, str | os.PathLike):
        raise NeurocadeError(f"{agent!r:.60} is neither an agent's name nor a path.")
    return Player(os.path.expanduser(agent), game)


class Evaluation:
    """What `evaluate` measured. `episodes` and `summary` are as in `eval --json`."""

    def __init__(self, scoreboard: Scoreboard) -> None:
        [result] = scoreboard.to_json()["results"]
        self.episodes: list[dict[str, Any]] = result["episodes"]
        self.summary: dict[str, dict[str, Any]] = result["summary"]
        self._scoreboard = scoreboard

    def __repr__(self) -> str:
        [(participant, episodes)] = self._scoreboard.results
        lines = [f"{participant.name} at {self._scoreboard.title()}"]
        for measure in self._scoreboard.trial.measures:
            estimate = measure.estimate(episodes)
            interval = f" ({measure.show_interval(estimate)})" if estimate.interval else ""
            lines.append(f"  {measure.label}: {measure.show(estimate.mean)}{interval}")
        return "\n".join([*lines, *describe_failures(self._scoreboard.failures())])


class _Seeded(Wrapper):
    """As in a plug-in's own process, each game starts by seeding the global generators."""

    def reset(self, seed: int) -> None:
        random.seed(seed)
        np.random.seed(seed % 2**32)
        if torch := sys.modules.get("torch"):
            torch.default_generator.manual_seed(seed)
        super().reset(seed)


@contextmanager
def _generators_borrowed() -> Iterator[None]:
    """Take the global generators, one thread at a time, and put them back as they were.

    So evaluating in the middle of the user's training does not disturb it.
    """
    with GLOBAL_GENERATORS, ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_rng_state, torch.get_rng_state())
        yield


def _is_users_code(given: Any) -> bool:
    return not isinstance(given, str | os.PathLike | Player | None)


def _participant(given: Any, game: str, seat: Seat, config: Config, workers: Executor) -> Agent:
    if isinstance(given, str | os.PathLike):
        return load_participants(config, game, [os.path.expanduser(given)], seat, workers)[0]
    agent = any_agent(given, game, seat, config)
    return _Seeded(agent) if _is_users_code(given) else agent


def evaluate(
    game: str,
    agent: Any,
    *,
    games: int = 200,
    seed: int = 0,
    rival: Any = None,
    record: Name | None = None,
    workers: int | None = None,
    **course: Any,
) -> Evaluation:
    """Play the games that `eval` plays, from seed `seed` on.

    `agent` and `rival` may each be an AGENT, a function of a view, or a class or an object with
    `act`. Those of Python play in this thread, and their exceptions pass through. `record` is a
    folder for recordings. `course` takes the environments' level, size, ghosts, lives, board, wrap
    and mode.
    """
    config = configured(game, course, ["games", "seed", "rival", "record", "workers"])
    games = checked_count(games, "games", MOST_GAMES)
    seed = checked_count(seed, "seed", MAX_SEED - games, least=0)
    workers = None if workers is None else checked_count(workers, "workers", MOST_WORKERS)
    is_local = _is_users_code(agent) or _is_users_code(rival)
    trial = Trial(config, course_from(config, game))
    generators = _generators_borrowed() if is_local else nullcontext()
    with open_workers(1 if is_local else workers) as pool, generators:
        if rival is not None:
            trial = RivalTrial(config, trial.course, _participant(rival, game, RIVAL, config, pool))
        trial.record_in = None if record is None else Path(record).expanduser()
        player = _participant(agent, game, trial.course.agent_seat(), config, pool)
        return Evaluation(run_trial(trial, [player], range(seed, seed + games), pool))


class RecordedGame:
    """A recording that `load_recording` has opened and checked."""

    def __init__(self, recording: file.Recording) -> None:
        self._timeline, summary = recording.timeline(), recording.summary
        self.game: str = summary.game
        self.level: str = summary.settings.level
        self.seed: int = summary.seed
        self.score: int = summary.outcome.score
        self.end: str = summary.outcome.end
        self.players: list[str] = [name or "person" for name in summary.players]

    def __repr__(self) -> str:
        return f"<RecordedGame of {self.game} on {self.level}, seed {self.seed}: {self.score:,}>"

    def decisions(self) -> Iterator[tuple[View, Direction]]:
        """Yield each view at which the player's seat was asked, and the move that was made."""
        return decisions(self._timeline, range(self._timeline.end))


def load_recording(path: Name) -> RecordedGame:
    """Open a `.replay` file, from the window or from `eval --record`."""
    return RecordedGame(file.load_recording(Path(path).expanduser()))


def parallel_env(game: str, **arguments: Any) -> "ParallelEnv[str, Any, Any]":
    """Make a PettingZoo environment, in which actions steer the player and the rivals."""
    if not find_spec("pettingzoo"):
        raise NeurocadeError(f"parallel_env {needs('pettingzoo')}")
    from neurocade.ai.environments.parallel import ParallelGame

    return ParallelGame(game, **arguments)


def sb3_env(game: str, num_envs: int = 1, **arguments: Any) -> "VecEnv":
    """Make the batch of `gymnasium.make_vec`, as a `VecEnv` for Stable-Baselines3."""
    if not find_spec("stable_baselines3"):
        raise NeurocadeError(f"sb3_env {needs('sb3')}")
    from neurocade.ai.environments.sb3 import Sb3Batch

    return Sb3Batch(game, num_envs, **arguments)
