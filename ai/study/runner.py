"""Training and testing a study's runs. Whatever is already in its folder is not done again."""

import hashlib
import json
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from neurocade.ai.agents.agent_file import Budget, load_agent
from neurocade.ai.agents.registry import UNTRAINED
from neurocade.ai.agents.run_files import BEST, CHECKPOINT, FINAL, RECORD
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.measures import Measure
from neurocade.ai.evaluation.participants import load_participants
from neurocade.ai.evaluation.scoreboard import describe_course, run_trial
from neurocade.ai.evaluation.spec import measures_of
from neurocade.ai.evaluation.trial import Trial
from neurocade.ai.spec import find_senses
from neurocade.ai.study.plan import Arm, Study
from neurocade.ai.training.curves import Metrics, read_metrics
from neurocade.ai.training.learner import senses_for
from neurocade.ai.training.run import Run, require_same_levels
from neurocade.ai.training.run_folder import WouldOverwrite
from neurocade.ai.training.run_settings import own_settings
from neurocade.game.controller import PLAYER
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import read_bytes, write_atomically
from neurocade.game.spec import course_from, find_game

MAX_TEST_BYTES = 8 * 1024 * 1024


class _TestGames(BaseModel):
    format: Literal[1] = 1
    episodes: list[Episode] = Field(min_length=1)


@dataclass(frozen=True)
class TestedRun:
    """One training run, and the test games of its best agent."""

    episodes: list[Episode]
    budget: Budget
    metrics: Metrics


@dataclass(frozen=True)
class GameResults:
    """All that a study measured in one game."""

    game: str
    course: str
    arms: list[tuple[Arm, list[TestedRun]]]  # a run for each seed
    baselines: dict[str, list[Episode]]
    measures: list[Measure]  # progress first


def _fingerprint(game: str, *facts: Any) -> str:
    """Goes in the names of folders and files, so an edited study reuses only what still holds."""
    versions = find_game(game).rules_version, find_senses(game).version
    text = json.dumps([versions, facts], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _open_run(arm: Arm, seed: int, folder: Path) -> Run:
    begun = (folder / RECORD).exists()
    try:
        if begun:
            return Run.resume(folder, arm.limits)
        return Run.start(folder, arm.config, arm.game, arm.algorithm, seed, arm.limits, arm.senses)
    except WouldOverwrite as error:
        if not begun and (folder / RECORD).exists():
            raise NeurocadeError(f"{folder}: this run is training already.") from error
        cause = f"{CHECKPOINT if begun else RECORD} is missing, so this run cannot carry on"
        hint = "Put that file back, or move the folder away to train the run again."
        raise NeurocadeError(f"{folder}: {cause}. {hint}") from error


class _Stopped(Exception):
    pass


@dataclass
class StudyRunner:
    """Trains and tests every run of a study, until all are done or `stop` is set."""

    study: Study
    folder: Path
    workers: Executor
    stop: threading.Event
    show: Callable[[float, str], None]
    _done: int = 0  # runs

    def run(self) -> list[GameResults] | None:
        """Train and test every arm. Return the results, or None if it was stopped."""
        try:
            return [self._results(game) for game in dict.fromkeys(a.game for a in self.study.arms)]
        except _Stopped:
            return None

    def _results(self, game: str) -> GameResults:
        config, arms = self.study.config, [arm for arm in self.study.arms if arm.game == game]
        tested = [(arm, [self._run(arm, n) for n in range(self.study.seeds)]) for arm in arms]
        baselines = {}
        for algorithm in dict.fromkeys(arm.algorithm for arm in arms):
            name = UNTRAINED + algorithm
            digest = _fingerprint(game, own_settings(config, find_senses(game), algorithm))
            baselines[name] = self._test(game, name, self.folder / game / f"{name}-{digest}")
        baselines["random"] = self._test(game, "random", self.folder / game / "random")
        course = course_from(config, game)
        return GameResults(game, describe_course(course), tested, baselines, measures_of(course))

    def _check_stop(self) -> None:
        if self.stop.is_set():
            raise _Stopped

    def _run(self, arm: Arm, seed: int) -> TestedRun:
        settings = own_settings(arm.config, find_senses(arm.game), arm.algorithm)
        senses = senses_for(arm.algorithm, arm.game, name=arm.senses)
        limits = arm.limits.model_dump()
        digest = _fingerprint(arm.game, senses.name, senses.version, settings, limits)
        folder = self.folder / arm.game / f"{arm.algorithm}-{digest}" / f"seed-{seed}"
        if self._test_file(arm.game, folder).exists():
            require_same_levels(folder)
        else:
            self._train(arm, seed, folder)
        episodes = self._test(arm.game, str(folder / BEST), folder)
        self._done += 1
        return TestedRun(episodes, load_agent(folder / FINAL).info.budget, read_metrics(folder))

    def _train(self, arm: Arm, seed: int, folder: Path) -> None:
        self._check_stop()
        for report in _open_run(arm, seed, folder).train(self.workers, self.stop):
            share = (self._done + report.share_spent) / self.study.runs
            self.show(share, f"{arm.game}: training {arm.name}, seed {seed}")
        self._check_stop()

    def _test_file(self, game: str, folder: Path) -> Path:
        digest = _fingerprint(game, self.study.config.tree[game], self.study.test_games)
        return folder / f"test-{digest}.json"

    def _test(self, game: str, agent: str, folder: Path) -> list[Episode]:
        path = self._test_file(game, folder)
        if not path.exists():
            self._check_stop()
            config = self.study.config
            trial = Trial(config, course_from(config, game))
            players = load_participants(config, game, [agent], PLAYER, self.workers)
            board = run_trial(trial, players, range(self.study.test_games), self.workers)
            games = _TestGames(episodes=board.results[0][1])
            write_atomically(path, games.model_dump_json().encode())
        try:
            return _TestGames.model_validate_json(read_bytes(path, MAX_TEST_BYTES)).episodes
        except ValidationError as error:
            hint = "Move it away to play these games again."
            raise NeurocadeError(f"{path}: damaged, or from a newer Neurocade. {hint}") from error
