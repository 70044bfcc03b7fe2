"""A trial held on a range of seeds, and its results as tables and as JSON."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial
from statistics import median
from typing import Any

from ai.evaluation.batches import run_batch
from ai.evaluation.entrants import Entrant
from ai.evaluation.episode import Episode
from ai.evaluation.trial import Trial
from game.course import Course
from game.errors import NeurocadeError
from game.pacman.course import PacManCourse
from game.records import copy_of

Table = tuple[list[str], list[list[str]]]  # headings and rows
USUAL_ENDS = ("won", "died", "stalled")


def describe_course(course: Course) -> str:
    words = f"{course.game} on {course.level.name}"
    if isinstance(course, PacManCourse):
        return f"{words} ({course.ghosts} ghosts, from board {course.board}, {course.lives} lives)"
    return f"{words} ({'wrapping' if course.level.layout.wraps else 'walled'})"


def _episode_json(episode: Episode) -> dict[str, Any]:
    fields = asdict(episode)
    notes = fields.pop("notes")
    return {**fields, **notes}


@dataclass(frozen=True)
class Scoreboard:
    trial: Trial
    seeds: range
    results: list[tuple[Entrant, list[Episode]]]

    def title(self) -> str:
        played, trial = len(self.results[0][1]), self.trial
        words = describe_course(trial.course) + (f", {trial.name}" if trial.name else "")
        words += f": {played:,} games, seeds {self.seeds[0]} to {self.seeds[-1]}"
        if missing := len(self.seeds) - played:
            words += f"; {missing:,} of the seeds gave no position to start from"
        return words

    def measures_table(self) -> Table:
        rows = []
        for measure in self.trial.measures:
            for place, (entrant, episodes) in enumerate(self.results):
                estimate = measure.estimate(episodes)
                middle = "" if measure.is_share else measure.show(median(measure.values(episodes)))
                figures = measure.show(estimate.mean), measure.show_interval(estimate), middle
                rows.append(["" if place else measure.label, entrant.name, *figures])
        return ["measure", "agent", "mean", "95% interval", "median"], rows

    def ends_table(self) -> Table:
        counts = [Counter(episode.end for episode in episodes) for _, episodes in self.results]
        ends = [*USUAL_ENDS, *sorted(set().union(*counts) - set(USUAL_ENDS))]
        rows = [
            [entrant.name, entrant.algorithm, "yes" if entrant.searches else "no"]
            + [f"{count[end]:,}" for end in ends]
            for (entrant, _), count in zip(self.results, counts, strict=True)
        ]
        return ["agent", "kind", "searches", *ends], rows

    def to_json(self) -> dict[str, Any]:
        trial, course = self.trial, self.trial.course
        results = [
            {
                "agent": entrant.name,
                "searches": entrant.searches,
                "summary": {m.key: m.estimate(episodes)._asdict() for m in trial.measures},
                "episodes": [_episode_json(episode) for episode in episodes],
            }
            for entrant, episodes in self.results
        ]
        heading = {"game": course.game, "level": course.level.name}
        heading |= {"trial": trial.name} if trial.name else {}
        return {**heading, "rules_version": course.rules_version, "results": results}


def _play_seed(trial: Trial, entrants: Sequence[Entrant], seed: int) -> list[Episode]:
    start = trial.position(seed)
    if start is None:
        return []
    return [trial.play(entrant, seed, copy_of(start)) for entrant in entrants]


def hold(
    trial: Trial,
    entrants: Sequence[Entrant],
    seeds: range,
    workers: Executor,
    on_progress: Callable[[int], None] = lambda done: None,
) -> Scoreboard:
    """A game depends on its seed alone, so the workers change nothing but the time taken."""
    played = run_batch(workers, partial(_play_seed, trial, entrants), seeds, on_progress)
    if not any(played):
        where = describe_course(trial.course)
        raise NeurocadeError(
            f"No seed gave a {trial.name} position for {where}. Try a larger level."
        )
    by_entrant = map(list, zip(*filter(None, played), strict=True))
    return Scoreboard(trial, seeds, list(zip(entrants, by_entrant, strict=True)))
