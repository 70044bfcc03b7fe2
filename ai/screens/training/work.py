"""What the child processes do: train, measure the baselines, and evaluate an agent."""

import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from neurocade.ai.agents.agent_file import Budget
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.participants import Participant, load_participant, untrained_control
from neurocade.ai.screens.training.gauges import GAUGES
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.spec import find_senses
from neurocade.ai.training.curriculum import Lesson
from neurocade.ai.training.run import Run
from neurocade.ai.training.run_folder import Limits, RunRecord
from neurocade.ai.training.validation import Validation
from neurocade.ai.workers import core_count, open_workers
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import Config, default_config
from neurocade.game.spec import course_from

TEST_GAMES = 200
TEST_OPPONENTS = {"pacman": "dqn", "snake": "greedy"}  # of an agent in the rival seat


class NewRun(NamedTuple):
    config: Config
    game: str
    seat: Seat
    algorithm: str
    seed: int


def spare_cores() -> int:
    """One is left to the window."""
    return max(1, core_count() - 1)


def _give_way() -> None:
    """To the window and the trainer, where the system lets a process say so."""
    if hasattr(os, "nice"):
        os.nice(4)


def train(
    folder: Path, limits: Limits | None, new: NewRun | None, stop: threading.Event
) -> Iterator[Budget]:
    """Without `new`, it resumes."""
    if new and limits:
        run = Run.start(
            folder, new.config, new.game, new.algorithm, new.seed, limits, seat=new.seat
        )
    else:
        run = Run.resume(folder, limits)
    yield run.budget
    with open_workers(spare_cores()) as workers:
        for report in run.train(workers, stop):
            yield report.budget


def lesson_games(lesson: Lesson, entrant: Participant) -> Iterator[Episode]:
    """The games that validation plays, with any controller in the learner's seat."""
    senses = lesson.senses
    for seed in range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + lesson.settings.games):
        bout = lesson.start(seed)
        other = NetworkPlayer(bout.opponent, senses.opponent) if senses.opponent else None
        if other and senses.role.name == "ghosts":
            yield play_episode(bout.course, seed, other, rival=entrant.player())
        else:
            yield play_episode(
                bout.course, seed, entrant.player(), bout.state, bout.moves, None, other
            )


def measure_baselines(record: RunRecord, _: threading.Event) -> Iterator[dict[str, float]]:
    """On the games of the run's curve."""
    _give_way()
    config = default_config().updated(record.settings, "the run's settings")
    senses = find_senses(record.game, record.senses, record.seat)
    lesson, gauge = Validation(config, senses).lessons[0], GAUGES[senses.role.name]
    chance = load_participant(record.game, "random", record.seat)
    found = {"random": gauge.estimate(list(lesson_games(lesson, chance))).mean}
    yield found
    course = lesson.start(FIRST_VALIDATION_SEED).course
    control = untrained_control(record.algorithm, config, course, open_workers(1), record.seat)
    yield found | {"untrained": gauge.estimate(list(lesson_games(lesson, control))).mean}


def evaluate(
    game: str, seat: Seat, agent: str, games: int, _: threading.Event
) -> Iterator[list[Episode]]:
    """The games so far, as `eval` plays them on the standard course."""
    _give_way()
    course, episodes = course_from(default_config(), game), []
    player, rival = load_participant(game, agent, seat), None
    if seat == RIVAL:
        rival = load_participant(game, TEST_OPPONENTS[game], PLAYER if game == "pacman" else RIVAL)
        player, rival = (rival, player) if game == "pacman" else (player, rival)
    for seed in range(games):
        episodes.append(
            play_episode(course, seed, player.player(), rival=rival.player() if rival else None)
        )
        yield episodes
