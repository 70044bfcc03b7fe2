"""A trial held on a range of seeds, and its results as tables and as JSON."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from itertools import count, islice, product
from statistics import median
from typing import Any

from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.evaluation.forfeits import Failure, failures_in, marks
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.trial import Trial
from neurocade.ai.workers import run_batch
from neurocade.game.controller import PLAYER
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import copy_of
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.spec import Course

Table = tuple[list[str], list[list[str]]]  # headings and rows
USUAL_ENDS = ("won", "died", "stalled")
ROUND_SEEDS = 500  # starting positions held at once


def describe_course(course: Course) -> str:
    words = f"{course.game} on {course.level.name}"
    if isinstance(course, PacManCourse):
        return f"{words} ({course.ghosts} ghosts, from board {course.board}, {course.lives} lives)"
    return f"{words} ({'wrapping' if course.level.layout.wraps else 'walled'})"


def episode_json(episode: Episode) -> dict[str, Any]:
    fields = asdict(episode)
    notes, error = fields.pop("notes"), fields.pop("error")
    return {**fields, **notes} | ({"error": error} if error else {})


@dataclass(frozen=True)
class Scoreboard:
    trial: Trial
    seeds: range
    results: list[tuple[Participant, list[Episode]]]

    def title(self) -> str:
        played, trial = len(self.results[0][1]), self.trial
        words = describe_course(trial.course) + (f", {trial.name}" if trial.name else "")
        words += f" against {trial.rival.name}" if trial.rival else ""
        words += f": {played:,} games, seeds {self.seeds[0]} to {self.seeds[-1]}"
        if missing := len(self.seeds) - played:
            words += f"; {missing:,} of the seeds gave no position to start from"
        return words

    def measures_table(self) -> Table:
        rows = []
        for measure in self.trial.measures:
            for place, (participant, episodes) in enumerate(self.results):
                estimate = measure.estimate(episodes)
                middle = "" if measure.is_share else measure.show(median(measure.values(episodes)))
                figures = measure.show(estimate.mean), measure.show_interval(estimate), middle
                rows.append(["" if place else measure.label, participant.name, *figures])
        return ["measure", "agent", "mean", "95% interval", "median"], rows

    def ends_table(self) -> Table:
        counts = [Counter(episode.end for episode in episodes) for _, episodes in self.results]
        ends = [*USUAL_ENDS, *sorted(set().union(*counts) - set(USUAL_ENDS))]
        rows = [
            [
                participant.name,
                participant.algorithm,
                {True: "yes", False: "no", None: "?"}[participant.searches],
            ]
            + [f"{tally[end]:,}" for end in ends]
            for (participant, _), tally in zip(self.results, counts, strict=True)
        ]
        return ["agent", "kind", "searches", *ends], rows

    def failures(self) -> list[Failure]:
        rival = self.trial.rival.name if self.trial.rival else ""
        return [f for who, games in self.results for f in failures_in(games, who.name, rival)]

    def sheet(self) -> list[list[object]]:
        """A row for each entrant, with the mean of each measure."""
        measures, own = (
            self.trial.measures,
            [f for f in self.failures() if f.forfeit.seat == PLAYER],
        )
        rows: list[list[object]] = [
            [
                who.name,
                len(games),
                *(m.estimate(games).mean for m in measures),
                *marks(own, who.name),
            ]
            for who, games in self.results
        ]
        return [["agent", "games", *(m.key for m in measures), "forfeits", "first_error"], *rows]

    def to_json(self) -> dict[str, Any]:
        trial, course = self.trial, self.trial.course
        results = [
            {
                "agent": participant.name,
                "searches": participant.searches,
                "summary": {m.key: m.estimate(episodes)._asdict() for m in trial.measures},
                "episodes": [episode_json(episode) for episode in episodes],
            }
            for participant, episodes in self.results
        ]
        heading = {"game": course.game, "level": course.level.name}
        heading |= {"trial": trial.name} if trial.name else {}
        heading |= {"rival": trial.rival.name} if trial.rival else {}
        return {**heading, "rules_version": course.rules_version, "results": results}


def run_trial(
    trial: Trial,
    participants: Sequence[Participant],
    seeds: range,
    workers: Executor,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Scoreboard:
    """A game depends on its seed alone, so the workers change nothing but the time taken.

    One entrant plays a whole round before the next begins, so few plug-ins run at a time.
    """
    results: list[tuple[Participant, list[Episode]]] = [
        (participant, []) for participant in participants
    ]
    ticks, total = count(1), len(seeds) * (1 + len(participants))

    def tell(_: int) -> None:
        on_progress(next(ticks) / total)

    def play(game: tuple[Participant, tuple[int, Any]]) -> Episode | None:
        participant, (seed, start) = game
        return None if start is None else trial.play(participant, seed, copy_of(start))

    for first in range(0, len(seeds), ROUND_SEEDS):
        some = seeds[first : first + ROUND_SEEDS]
        starts = zip(some, run_batch(workers, trial.position, some, tell), strict=True)
        played = iter(run_batch(workers, play, product(participants, starts), tell))
        for _, episodes in results:
            episodes += filter(None, islice(played, len(some)))
    if not results[0][1]:
        where = describe_course(trial.course)
        raise NeurocadeError(
            f"No seed gave a {trial.name} position for {where}. Try a larger level."
        )
    return Scoreboard(trial, seeds, results)
