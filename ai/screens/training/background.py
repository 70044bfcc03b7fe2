"""Long work in a child process: training, measuring the baselines, and evaluating an agent.

The process reports as it goes, and does not outlive the window.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from neurocade.ai.agents.agent_file import Budget
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.child_process import ChildProcess, Ended, Parent
from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.untrained import untrained_control
from neurocade.ai.screens.training.metrics import role_display
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import RoleSpec, find_role
from neurocade.ai.training.curriculum import Lesson, in_turn
from neurocade.ai.training.rivals import rivals_of_run
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, RunRecord
from neurocade.ai.training.run_settings import config_of_run, senses_of_run
from neurocade.ai.training.validation import Validation
from neurocade.ai.workers import core_count, open_workers
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.spec import course_from

TEST_GAMES = 200

Report = TypeVar("Report")
PAUSE, RESUME, STOP = "pause", "resume", "stop"
OUT_OF_MEMORY = 9  # the signal with which systems end a process that takes too much
Work = Callable[[threading.Event], Iterator[Report]]  # the event asks it to finish


def _follow_commands(parent: Parent, awake: threading.Event, stop: threading.Event) -> None:
    """A window that has closed, or has been killed, counts as STOP."""
    with suppress(EOFError):
        while (command := parent.receive()) != STOP:
            if command == PAUSE:
                awake.clear()
            else:
                awake.set()
    stop.set()
    awake.set()


def run_work(parent: Parent) -> None:
    """A BackgroundProcess's child runs this. It sends each report with a problem, or with ""."""
    work, in_step = parent.receive()
    awake, stop = threading.Event(), threading.Event()
    awake.set()
    threading.Thread(target=_follow_commands, args=(parent, awake, stop), daemon=True).start()
    try:
        for report in work(stop):
            if in_step and not stop.is_set():
                awake.clear()
            parent.send((report, ""))
            if not stop.is_set():
                awake.wait()
    except NeurocadeError as error:
        parent.send((None, str(error)))
    except Exception as error:
        parent.send((None, f"{type(error).__name__}: {error}"))
        raise


def _cause_of_exit(status: int) -> str:
    if status >= 0:
        return f"Its process ended with status {status}." if status else ""
    hint = " The computer may have run out of memory." if -status == OUT_OF_MEMORY else ""
    return f"Its process was ended by signal {-status} ({signal.strsignal(-status)}).{hint}"


class BackgroundProcess(Generic[Report]):
    """A child process that runs a generator, and keeps the `latest` thing that it yielded."""

    def __init__(self, work: Work[Report], grace: float = 0, in_step: bool = False) -> None:
        """Once nobody listens, the work has `grace` seconds to finish.

        With `in_step`, it waits after each report until it is sent RESUME.
        """
        self.latest: Report | None = None
        self.command, self.running = RESUME, True
        self.problem = ""  # why it failed
        self.child = ChildProcess(f"{__name__}:run_work", self._take, grace)
        self.child.send((work, in_step))

    def send(self, command: str) -> None:
        self.command = command
        self.child.send(command)

    def close(self) -> None:
        self.child.hang_up()

    def _take(self, message: Any) -> None:
        if isinstance(message, Ended):
            self.problem, self.running = self.problem or _cause_of_exit(message.status), False
        else:
            report, self.problem = message
            self.latest = self.latest if self.problem else report


def _lower_priority() -> None:
    """Let the window and the trainer come first, on systems that allow it."""
    if hasattr(os, "nice"):
        os.nice(4)


def train(
    folder: Path, limits: Limits | None, open_run: Callable[..., Run], stop: threading.Event
) -> Iterator[Budget]:
    """Start a run or resume one, as `open_run` does, and report what it has spent."""
    run = open_run(folder, limits=limits)
    yield run.budget
    with open_workers(max(1, core_count() - 1)) as workers:  # one core is left to the window
        for report in run.train(workers, stop):
            yield report.budget


def lesson_games(lesson: Lesson, participant: Agent) -> Iterator[Episode]:
    """Plays the games of validation with any agent in the learner's seat."""
    for seed in range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + lesson.settings.games):
        setup, own = lesson.start(seed), participant.copy()
        other = in_turn(lesson.opponents, seed).copy() if lesson.opponents else None
        if other and lesson.senses.role.trains_in == RIVAL:
            yield play_episode(setup.course, seed, other, rival=own)
        else:
            yield play_episode(setup.course, seed, own, setup.state, setup.moves, None, other)


def measure_baselines(
    folder: Path, record: RunRecord, _: threading.Event
) -> Iterator[dict[str, float]]:
    """Measures random moves, and then the untrained control, on the games of the run's curve."""
    _lower_priority()
    config, senses = config_of_run(record), senses_of_run(record)
    rivals = rivals_of_run(folder, record, config)
    lesson = Validation(config, senses, rivals).lessons[0]
    metric = role_display(senses.role).metric
    chance = AgentRegistry(runs_python=False).load(record.game, "random", record.seat)
    found = {"random": metric.estimate(list(lesson_games(lesson, chance))).mean}
    yield found
    course = lesson.start(FIRST_VALIDATION_SEED).course
    control = untrained_control(record.algorithm, config, course, open_workers(1), record.seat)
    yield found | {"untrained": metric.estimate(list(lesson_games(lesson, control))).mean}


def seating(role: RoleSpec, agent: str) -> dict[Seat, tuple[str, Seat]]:
    """For each seat of a game that shows this agent: who sits there, and which seat's agent it is.

    An agent that was trained by self-play sits in the player's seat, whose score is counted.
    """
    if role.rivalry is None:
        return {PLAYER: (agent, role.seat)}
    own, other = (agent, role.seat), (role.rivalry.usual_opponents[-1], role.rivalry.opponent_seat)
    return {PLAYER: own, RIVAL: other} if role.has_self_play else {PLAYER: other, RIVAL: own}


def evaluate(
    game: str, seat: Seat, agent: str, games: int, _: threading.Event
) -> Iterator[list[Episode]]:
    """The games so far, as `eval` plays them on the standard course."""
    _lower_priority()
    course, episodes = course_from(default_config(), game), []
    seats = seating(find_role(game, seat), agent)
    seated = {
        each: AgentRegistry(runs_python=False).load(game, *sitter) for each, sitter in seats.items()
    }
    for seed in range(games):
        rival = seated[RIVAL].copy() if RIVAL in seated else None
        episodes.append(play_episode(course, seed, seated[PLAYER].copy(), rival=rival))
        yield episodes
