"""One training run: a learner, its limits, validation, and a folder to resume from."""

import math
import os
import platform
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from neurocade.ai.agents.agent_file import AgentInfo, Budget, TrainedAgent, load_agent, save_agent
from neurocade.ai.agents.networks import (
    Network,
    kind_of,
    network_fault,
    stored_network,
    tables_of,
)
from neurocade.ai.agents.run_files import BEST, CHECKPOINT, FINAL, LOCK, METRICS, RECORD
from neurocade.ai.learners.registry import LEARNERS, learner_spec
from neurocade.ai.plugins.custom_senses import with_script
from neurocade.ai.plugins.source import read_source
from neurocade.ai.seeds import FIRST_TRAINING_SEED
from neurocade.ai.spec import Senses
from neurocade.ai.stepper.game import NO_LIMIT, Outcome
from neurocade.ai.stopping import Stopped, stopping_when
from neurocade.ai.training import run_folder
from neurocade.ai.training.curriculum import level_digests
from neurocade.ai.training.curves import (
    TensorBoardLog,
    keep_earlier_curve,
    read_metrics,
    write_metrics,
)
from neurocade.ai.training.fine_tuning import (
    Origin,
    algorithm_from,
    inherited_settings,
    with_origin,
)
from neurocade.ai.training.learner import (
    Generation,
    TrainingContext,
    TrainResult,
    device_for,
    find_learner,
    make_learner,
    senses_for,
)
from neurocade.ai.training.rivals import (
    find_rivals,
    rivals_of_run,
    seat_against,
    speed_notes,
    with_fewer_validation_games,
)
from neurocade.ai.training.run_folder import Checkpoint, Limits, RunRecord, keep_snapshots
from neurocade.ai.training.run_settings import (
    DEFAULT_LIMITS,
    RIVAL_SECTIONS,
    SelfPlaySettings,
    command_of_run,
    config_of_run,
    own_settings,
    senses_of_run,
)
from neurocade.ai.training.validation import Validation, ValidationResult
from neurocade.ai.workers import on_this_machine
from neurocade.game.agents import Agent, is_python
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import Config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import Stamp
from neurocade.game.spec import course_from, find_game

GRACE = 4.0  # seconds that a validation may take past the time limit, or a request to stop
LONG_STEP_SECONDS = 2.0
EARLY_PARTS = (16, 4)  # a run also validates at a 16th and a 4th of the learner's first interval
EARLIEST_STEPS = 25_000  # but no sooner, as there would be nothing to show


class Progress(NamedTuple):
    """This is how far a run has come."""

    budget: Budget
    share_spent: float  # of the nearest limit
    best: AgentInfo


def _senses_from(origin: Origin, seat: Seat, name: str, python: str) -> Senses:
    """Returns the agent's own senses. `name` and `python` are what --senses gave."""
    info = origin.agent.info
    if seat != info.seat:
        would_duel = info.seat == PLAYER and find_game(info.game).has_duel
        flags = "--seat and --rival, which train for duels" if would_duel else "--seat"
        raise NeurocadeError(f"{origin.name} plays in the {info.seat}'s seat. Leave out {flags}.")
    if name not in ("", info.senses):
        raise NeurocadeError(f"{origin.name} has the `{info.senses}` senses. Leave out --senses.")
    if info.own_senses and not python:
        hint = f"If you trust it, add: --senses {info.senses_file}"
        raise NeurocadeError(f"{origin.name} needs senses from a Python file. {hint}")
    return origin.agent.senses


def _steps_reached(folder: Path) -> dict[str, float]:
    """Reads, by name, the steps in each file that is written from the checkpoint.

    One that is missing or damaged is left out: resuming writes it again.
    """
    reached: dict[str, float] = {}
    with suppress(NeurocadeError):
        reached[BEST] = load_agent(folder / BEST).info.budget.steps
    with suppress(NeurocadeError):
        reached[METRICS] = max((row.get("steps", 0) for row in read_metrics(folder)), default=0)
    return reached


class Run:
    """This is a training run. Make one with `start` or `resume`, then iterate over `train`."""

    device = "auto"

    def __init__(
        self,
        folder: Path,
        record: RunRecord,
        python: str = "",
        given: Config | None = None,
        rivals: Sequence[Agent] = (),
    ) -> None:
        """Open a run.

        `python` is a file of senses that the user has named. A new run was `given` settings.
        """
        config = config_of_run(record)
        self._spec, self._senses = learner_spec(record.algorithm), senses_of_run(record)
        if record.version_of("rules") > find_game(record.game).rules_version:
            raise NeurocadeError(f"{folder}: made by a newer Neurocade. Upgrade to open it.")
        if python and not self._spec.takes_python:
            others = ", ".join(name for name, spec in LEARNERS.items() if spec.takes_python)
            raise NeurocadeError(f"{record.algorithm} takes no Python senses. Try: {others}.")
        if python:
            course = course_from(config, record.game)
            self._senses = own = with_script(self._senses, read_source(python), course)
            found = {"senses_file": os.path.abspath(python), "own_senses": list(own.own)}
            record = record.model_copy(update=found)
        if given:  # so that a message names whoever gave a bad value
            config = Config(config.tree, given.sources)
        self._learner = make_learner(record.algorithm, config, self._senses, record.seed, rivals)
        self.validation = Validation(config, self._senses, rivals)
        levels = level_digests([*self._learner.lessons, *self.validation.lessons])
        for name, digest in levels.items():
            if record.levels.get(name, digest) != digest:
                hint = "Put it back as it was, or train a new run."
                raise NeurocadeError(
                    f"{folder}: the level {name} has changed since this run began. {hint}"
                )
        self.folder, self.record = folder, record.model_copy(update={"levels": levels})
        if record.limits.generations and not self._spec.has_generations:
            hint = "Use --steps, --episodes or --minutes."
            raise NeurocadeError(f"{record.algorithm} has no generations. {hint}")
        if record.limits.episodes and self._spec.imitates:
            raise NeurocadeError(f"{record.algorithm} plays no games. Use --steps or --minutes.")
        self.notes: list[str] = []  # for the user, about how it began
        self.budget = Budget()
        self.best: TrainedAgent | None = None
        self._best_result = self._clock = self._validation_time = 0.0
        self.on_long_step: Callable[[float, str], None] = lambda share, activity: None
        self._self_play = config.read("self_play", SelfPlaySettings)
        self._context = TrainingContext()
        self._rows: list[dict[str, float]] = []
        self.generation: Generation | None = None  # the latest
        self._episodes: list[Outcome] = []  # since the last row
        self._metrics: dict[str, float] = {}
        self._log: TensorBoardLog | None = None
        self._stamp: Stamp = ()  # of the folder, as this run last read or wrote it

    @classmethod
    def start(
        cls,
        folder: Path,
        config: Config,
        game: str,
        algorithm: str,
        seed: int = 0,
        limits: Limits = DEFAULT_LIMITS,
        senses: str = "",
        seat: Seat = PLAYER,
        origin: Origin | None = None,
        rivals: Sequence[str] = (),
    ) -> "Run":
        """Begin a run in a new or empty folder. Nothing is written until the settings pass."""
        run_folder.require_vacant(folder)
        find_learner(algorithm)
        if rivals and not LEARNERS[algorithm].takes_rivals:
            others = ", ".join(name for name, spec in LEARNERS.items() if spec.takes_rivals)
            raise NeurocadeError(f"{algorithm} takes no --rival. Try: {others}.")
        seat = seat_against(game, seat, rivals)
        level = config.tree[game]["level"]
        if isinstance(level, str) and Path(level).suffix:  # so that it resumes from any folder
            config = config.updated({f"{game}.level": os.path.abspath(level)}, "--level")
        python, senses = (senses, "") if is_python(senses) else ("", senses)
        if origin:
            chosen = _senses_from(origin, seat, senses, python)
            config = with_origin(config, origin, algorithm_from(origin, algorithm))
        else:
            chosen = senses_for(algorithm, game, seat, senses)
        found = find_rivals(config, chosen.role, rivals)
        agents, rival_settings = [rival.agent for rival in found], {}
        if any(agent.compiled is None for agent in agents):
            config = with_fewer_validation_games(config, chosen.role)
            rival_settings = {section: config.tree[section] for section in RIVAL_SECTIONS}
        spec, rule = LEARNERS[algorithm], Validation(config, chosen, rivals=agents).rule
        packages = ("numpy", "numba", spec.requires.distribution)
        versions: dict[str, str | int] = {name: metadata.version(name) for name in packages}
        versions |= {"python": platform.python_version(), "rules": find_game(game).rules_version}
        record = RunRecord.model_validate(
            {
                "game": game,
                "seat": seat,
                "algorithm": algorithm,
                "senses": chosen.name,
                "origin": origin.name if origin else "",
                "inherited": [*inherited_settings(origin.agent, algorithm)] if origin else [],
                "rivals": [rival.stored for rival in found],
                "seed": seed,
                "limits": limits,
                "game_seeds": f"drawn from `seed`, all {FIRST_TRAINING_SEED:,} or more",
                "best_chosen_by": spec.best_rule or rule,
                "versions": versions | {"senses": chosen.version},
                "settings": own_settings(config, chosen, algorithm) | rival_settings,
            }
        )
        run = cls(folder, record, python, config, agents)
        first = origin.agent if origin else None
        run._begin(first)
        run._stamp = run_folder.claim(folder, run.record, first, [rival.copy for rival in found])
        if origin:
            keep_earlier_curve(folder, origin.file, origin.agent.info)
        return run

    @classmethod
    def resume(
        cls,
        folder: Path,
        limits: Limits | None = None,
        python: str = "",
        rivals: Sequence[str] = (),
    ) -> "Run":
        """Opens a run again. It runs only the Python that `python` and `rivals` name."""
        stamp = run_folder.stamp(folder)
        record = run_folder.read_record(folder)
        run_folder.require_resumable(folder)
        if python and not record.senses_file:
            raise NeurocadeError("A run keeps its senses. With --resume, give only new limits.")
        if record.senses_file and not python:
            hint = f"If you trust it, add: --senses {record.senses_file}"
            raise NeurocadeError(f"{folder}: this run needs a Python file. {hint}")
        agents = rivals_of_run(folder, record, config_of_run(record), rivals)
        record = record.model_copy(update={"limits": limits or record.limits})
        run = cls(folder, record, python, rivals=agents)
        run._stamp = stamp
        if run.record.own_senses != record.own_senses:
            names = ", ".join(record.own_senses) or "none"
            raise NeurocadeError(f"{python}: its senses must stay as the run began: {names}.")
        if (folder / CHECKPOINT).exists():  # or it was killed before its first
            # Read first, as another process may be training: these never lead the checkpoint.
            reached = _steps_reached(folder)
            try:
                run._restore(*run_folder.read_checkpoint(folder))
            except (KeyError, ValueError, TypeError, RuntimeError) as error:
                raise NeurocadeError(f"{folder / CHECKPOINT}: does not fit this run.") from error
            if newer := " and ".join(name for name in reached if reached[name] > run.budget.steps):
                cause = f"{CHECKPOINT} is older than {newer}, which resuming would set back"
                hint = (
                    f"Put the newest checkpoint back, or move {newer} away to resume from this one."
                )
                raise NeurocadeError(f"{folder}: {cause}. {hint}")
        else:
            run._begin(load_agent(run_folder.origin_file(folder)) if record.origin else None)
        return run

    def _begin(self, origin: TrainedAgent | None) -> None:
        """Prepares a run that has no checkpoint yet."""
        if origin and origin.info.own_senses != self.record.own_senses:
            names = ", ".join(origin.info.own_senses) or "none"
            cause = f"its senses must be those that {self.record.origin} has from Python: {names}"
            raise NeurocadeError(f"{self.record.senses_file}: {cause}.")
        if origin:
            self._learner.start_from(origin)
        if self._spec.imitates:
            self.notes = self._learner.read_recordings()

    @property
    def senses(self) -> Senses:
        return self._senses

    @property
    def finished(self) -> bool:
        return self.record.limits.share_spent(self.budget) >= 1

    def speed_notes(self) -> list[str]:
        """Measures how much any rival that plays from Python slows the games, and says so."""
        return speed_notes(self.validation.lessons[0], self._learner.network())

    def train(
        self, workers: Executor, stop: threading.Event | None = None, tensorboard: bool = False
    ) -> Iterator[Progress]:
        """Trains until a limit is reached or `stop` is set. Either way, it saves before it ends."""
        try:
            with FileLock(self.folder / LOCK, blocking=False, thread_local=False):
                run_folder.require_unchanged(self.folder, self._stamp)
                run_folder.sweep(self.folder)
                run_folder.write_record(self.folder, self.record)
                self._stamp = run_folder.stamp(self.folder)
                self._log = TensorBoardLog(self.folder) if tensorboard else None
                yield from self._train(workers, stop or threading.Event())
        except Timeout as error:
            raise NeurocadeError(f"{self.folder}: this run is training already.") from error
        finally:
            if self._log:
                self._log.close()

    def _train(self, workers: Executor, stop: threading.Event) -> Iterator[Progress]:
        if not self._spec.has_generations:  # only a population is worth sending away
            workers = on_this_machine(workers)
        if self._spec.uses_gpu:
            self._learner.move_to(device_for(self._spec.name, self.device))
        self._learner.compile()
        if self._spec.searches:  # then validation has a loop of its own
            self.validation.compile(self._learner.network())
        self._clock = time.perf_counter()
        if self.best is None:
            self._add_to_pool()
        if not (self._rows or self.budget.steps):  # also if the first validation was given up
            self._validate(workers, stop, is_due=True)
        else:
            self._publish()  # a kill may have come between the checkpoint and the other files
        limits, saved, has_closed = self.record.limits, True, False
        while not (self.finished or stop.is_set()):
            before = self.budget
            self._count(self._advance(workers, stop))
            is_due = self._has_come_due(before)
            is_early = any(before.steps < n <= self.budget.steps for n in self._early_steps())
            # A slow validation would not fit after the time limit, so it is made just before.
            closes = not has_closed and self._seconds_left() + GRACE < 1.5 * self._validation_time
            if saved := is_due or is_early or closes:
                has_closed |= closes
                self._validate(workers, stop, is_due)
            assert self.best
            paused = time.perf_counter()
            yield Progress(self.budget, min(1.0, limits.share_spent(self.budget)), self.best.info)
            self._clock += time.perf_counter() - paused  # a pause spends none of the minutes
        if not saved:
            self._validate(workers, stop, is_due=False)

    def _has_come_due(self, before: Budget) -> bool:
        """Tells whether the last round passed a multiple of the interval, or was generation 1."""
        now, every = self.budget, self._learner.validate_every
        if self._spec.has_generations:
            first, last = before.generations, now.generations
            return first // every < last // every or (first, last) == (0, 1)
        return before.steps // every < now.steps // every

    def _early_steps(self) -> list[int]:
        """Lists the steps of the extra validations that come before the learner's first."""
        every = 0 if self._spec.has_generations else self._learner.validate_every
        return [every // part for part in EARLY_PARTS if every // part >= EARLIEST_STEPS]

    def _seconds_spent(self) -> float:
        return self.budget.seconds + time.perf_counter() - self._clock

    def _seconds_left(self) -> float:
        return 60 * (self.record.limits.minutes or math.inf) - self._seconds_spent()

    def _overdue(self, activity: str, stop: threading.Event, grace: float) -> Callable[[], bool]:
        """Tells when to give up a long step: `grace` seconds after the time limit or a stop.

        Games ask this often, so it also reports on a step that takes long.
        """
        told = time.perf_counter()
        deadline = told + self._seconds_left() + grace

        def is_overdue() -> bool:
            nonlocal told, deadline
            now = time.perf_counter()
            if stop.is_set():
                deadline = min(deadline, now + grace)
            if now - told > LONG_STEP_SECONDS:
                told = now
                spent = self.budget.model_copy(update={"seconds": self._seconds_spent()})
                self.on_long_step(min(1.0, self.record.limits.share_spent(spent)), activity)
            return now > deadline

        return is_overdue

    def _advance(self, workers: Executor, stop: threading.Event) -> TrainResult:
        """Learn for one round. One that is given up counts for nothing, and is played again."""
        steps = self.record.limits.steps
        steps_left = steps - self.budget.steps if steps else NO_LIMIT
        with suppress(Stopped), stopping_when(self._overdue("playing", stop, GRACE / 4)):
            return self._learner.advance(workers, self._context, steps_left)
        return TrainResult(0, [], 0, self._metrics)

    def _count(self, result: TrainResult) -> None:
        before, self._clock = self._clock, time.perf_counter()
        self.budget = Budget(
            steps=self.budget.steps + result.steps,
            episodes=self.budget.episodes + len(result.episodes),
            generations=self.budget.generations + result.generations,
            seconds=self.budget.seconds + self._clock - before,
        )
        self._episodes += result.episodes
        self._metrics, self.generation = result.metrics, result.generation or self.generation
        if self.budget.steps % self._self_play.every < result.steps:
            self._add_to_pool()

    def _add_to_pool(self) -> None:
        if self._senses.role.has_self_play:
            pool = [*self._context.pool, self._learner.network()]
            self._context.pool = pool[-self._self_play.pool :]

    def _validate(self, workers: Executor, stop: threading.Event, is_due: bool) -> None:
        """Measure the network, and save. It saves even if the validation has to be given up."""
        network, began = self._learner.network(), time.perf_counter()
        if fault := network_fault(network, len(self._senses.labels), board=self._senses.board):
            raise NeurocadeError(f"{self.folder}: training broke down: {fault}. `best` is kept.")
        validated = None
        with suppress(Stopped), stopping_when(self._overdue("validating", stop, GRACE)):
            validated = self.validation.judge(network, workers)
        self._validation_time = time.perf_counter() - began
        if validated:
            self._take_result(network, validated)
            if is_due:  # one that is early, or made as the run stops, must not change the training
                self._context.mastery = max(self._context.mastery, validated.first_lesson.progress)
        else:
            self._count(TrainResult(0, [], 0, self._metrics))
            if not (self.best and self.best.info.validation):
                self.best = self._agent(network, None, "the last, as no validation was finished")
        # Before the checkpoint, from which a finished run could not make it again.
        save_agent(self.folder / FINAL, self._agent(network, validated, "the last"))
        self._save()

    def _take_result(self, network: Network, validated: ValidationResult) -> None:
        if own := self._learner.own_validation():
            validated, self._metrics = validated._replace(result=own.result), own.metrics
        if not (self.best and self.best.info.validation) or validated.result > self._best_result:
            self.best = self._agent(network, validated, self.record.best_chosen_by)
            self._best_result = validated.result
        number = len(self._rows)
        keep_snapshots(self.folder, number, self._agent(network, validated, f"validation {number}"))
        self._add_row(validated)

    def _add_row(self, validated: ValidationResult) -> None:
        row = self.budget.model_dump(exclude={"generations"}) | self._metrics
        if self._episodes:
            row["episode_reward"] = fmean(episode.reward for episode in self._episodes)
            row["score"] = fmean(episode.score for episode in self._episodes)
        row["validation"] = validated.result
        row["validation_progress"] = validated.first_lesson.progress
        row["validation_score"] = validated.first_lesson.score
        row["validation_won"] = validated.first_lesson.won
        self._rows.append(row)
        self._episodes = []

    def _agent(
        self, network: Network, validated: ValidationResult | None, chosen_by: str
    ) -> TrainedAgent:
        record = self.record
        info = AgentInfo(
            game=record.game,
            seat=record.seat,
            algorithm=record.algorithm,
            senses=record.senses,
            senses_version=self._senses.version,
            own_senses=record.own_senses,
            senses_file=record.senses_file if record.own_senses else "",
            rules_version=find_game(self._senses.game).rules_version,
            seed=record.seed,
            command=command_of_run(record, self.budget),
            origin=record.origin,
            settings=record.settings,
            budget=self.budget,
            chosen_by=chosen_by,
            validation=validated.first_lesson if validated else None,
            **self._learner.agent_fields(),
        )
        return TrainedAgent(info, network)

    def _save(self) -> None:
        """Writes the checkpoint, and then the files that can be made again from it."""
        assert self.best
        data, arrays = self._learner.snapshot()
        pool = {f"pool.{place}": network for place, network in enumerate(self._context.pool)}
        for owner, network in ({"best": self.best.network} | pool).items():
            arrays |= tables_of(network, f"{owner}.")
        checkpoint = Checkpoint(
            budget=self.budget,
            mastery=self._context.mastery,
            pool=len(pool),
            best_result=self._best_result,
            best=self.best.info,
            network_kind=kind_of(self.best.network).name,
            metrics=self._rows,
            learner=data,
        )
        run_folder.write_checkpoint(self.folder, checkpoint, arrays)
        self._stamp = run_folder.stamp(self.folder)
        self._publish()

    def _publish(self) -> None:
        assert self.best
        save_agent(self.folder / BEST, self.best)
        write_metrics(self.folder / METRICS, [*run_folder.COLUMNS, *self._spec.columns], self._rows)
        if self._log:
            self._log.add_new(self._rows)

    def _restore(self, checkpoint: Checkpoint, arrays: dict[str, Any]) -> None:
        owners = ["best", *(f"pool.{place}" for place in range(checkpoint.pool))]
        best, *pool = (
            stored_network(checkpoint.network_kind, arrays, f"{owner}.") for owner in owners
        )
        for network in (best, *pool):
            if fault := network_fault(network, len(self._senses.labels), board=self._senses.board):
                raise ValueError(fault)
        self.best, self._best_result = TrainedAgent(checkpoint.best, best), checkpoint.best_result
        self.budget, self._rows = checkpoint.budget, checkpoint.metrics
        self._context = TrainingContext(checkpoint.mastery, pool)
        self._learner.restore(checkpoint.learner, arrays)


def require_same_levels(folder: Path) -> None:
    """Makes the check that resuming makes, for a run whose results are only to be reused."""
    if (folder / RECORD).exists() and (record := run_folder.read_record(folder)).levels:
        Run(folder, record)
