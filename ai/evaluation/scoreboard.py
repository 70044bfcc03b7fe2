"""Running a trial on a range of seeds, and its results as tables, CSV rows and JSON."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import count, islice, product
from statistics import fmean, median
from typing import Any, NamedTuple

from neurocade.ai.evaluation.comparison import Comparison, compare_agents
from neurocade.ai.evaluation.episode import Episode, Forfeit
from neurocade.ai.evaluation.marking import (
    CONDUCT_HEADINGS,
    conduct_cells,
    conduct_in,
    conduct_words,
    game_rows,
    missed_cell,
)
from neurocade.ai.evaluation.spec import measures_of
from neurocade.ai.evaluation.spreadsheets import marks_headings
from neurocade.ai.evaluation.trial import Trial
from neurocade.ai.workers import run_batch
from neurocade.game.agents import Agent, PluginError
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import copy_of
from neurocade.game.spec import Course, find_game

USUAL_ENDS = ("won", "died", "stalled")
ROUND_SEEDS = 500  # starting positions held at once
LISTED_GAMES, LISTED_FAULTS = 5, 10  # for each fault, and for each agent; JSON has them all


class TextTable(NamedTuple):
    """A table of results, with every cell already written out as text."""

    headings: list[str]
    rows: list[list[str]]
    labels: int = 1  # columns that come before the figures


class Failure(NamedTuple):
    """A forfeit, with the agent that made it and the game's seed."""

    agent: str
    seed: int
    forfeit: Forfeit

    @property
    def fault(self) -> str:
        return str(PluginError(self.forfeit.cause, self.forfeit.file, self.forfeit.line))

    @property
    def moment(self) -> str:
        return f"seed {self.seed}, move {self.forfeit.move}"


def failures_in(episodes: Iterable[Episode], player: str, rival: str) -> list[Failure]:
    return [
        Failure(player if episode.error.seat == PLAYER else rival, episode.seed, episode.error)
        for episode in episodes
        if episode.error
    ]


def forfeit_cells(failures: Iterable[Failure], agent: str) -> list[object]:
    """An agent's `forfeits` and `first_error`, for a spreadsheet."""
    own = [failure for failure in failures if failure.agent == agent]
    return [len(own), f"{own[0].fault} ({own[0].moment})" if own else ""]


def describe_failures(failures: Iterable[Failure]) -> list[str]:
    """Describes the forfeits in lines for people to read, by agent and then by fault."""
    agents: dict[str, dict[str, list[str]]] = {}
    for failure in failures:
        agents.setdefault(failure.agent, {}).setdefault(failure.fault, []).append(failure.moment)
    lines = []
    for agent, faults in agents.items():
        games = sum(map(len, faults.values()))
        lines.append(f"{agent} forfeited {games:,} game{'s' * (games > 1)}:")
        for fault, moments in list(faults.items())[:LISTED_FAULTS]:
            listed = moments[:LISTED_GAMES]
            if len(moments) > LISTED_GAMES:
                listed.append(f"and {len(moments) - LISTED_GAMES:,} more")
            lines += [f"  {fault}", f"    {'; '.join(listed)}"]
        if len(faults) > LISTED_FAULTS:
            lines.append(f"  and {len(faults) - LISTED_FAULTS:,} more. --json lists them all.")
    return lines


def describe_course(course: Course, level_name: str = "") -> str:
    return f"{course.game} on {level_name or course.level.name} ({course.describe()})"


@dataclass(frozen=True)
class Scoreboard:
    """Every participant's games in one trial."""

    trial: Trial
    seeds: range
    results: list[tuple[Agent, list[Episode]]]

    def title(self) -> str:
        played, trial = len(self.results[0][1]), self.trial
        words = describe_course(trial.course, trial.level_name)
        words += f", {trial.name}" if trial.name else ""
        words += f" against {trial.rival.name}" if trial.rival else ""
        words += f": {played:,} games, seeds {self.seeds[0]} to {self.seeds[-1]}"
        if missing := len(self.seeds) - played:
            words += f"; {missing:,} of the seeds gave no position to start from"
        return words

    def tables(self) -> list[TextTable]:
        tables = [
            self._measures_table(),
            self._ends_table(),
            self._plugins_table(),
            self._rival_plugin_table(),
            self._comparisons_table(),
        ]
        return [table for table in tables if table.rows]

    def comparisons(self) -> list[Comparison]:
        """Says who is better than whom, in the trial's first measure."""
        games = {who.name: episodes for who, episodes in self.results}
        return compare_agents(self.trial.measures[0], games)

    def _comparisons_table(self) -> TextTable:
        measure, rows = self.trial.measures[0], []
        for each in self.comparisons():
            figures = measure.show(each.difference.mean), measure.show_interval(each.difference)
            rows.append([each.agent, each.other, each.verdict, *figures])
        headings = ["agent", "compared with", "verdict", f"gap: {measure.label}", "95% interval"]
        return TextTable(headings, rows, labels=3)

    def _measures_table(self) -> TextTable:
        rows = []
        for measure in self.trial.measures:
            for place, (participant, episodes) in enumerate(self.results):
                estimate = measure.estimate(episodes)
                middle = "" if measure.is_share else measure.show(median(measure.values(episodes)))
                figures = measure.show(estimate.mean), measure.show_interval(estimate), middle
                rows.append(["" if place else measure.label, participant.name, *figures])
        return TextTable(["measure", "agent", "mean", "95% interval", "median"], rows, labels=2)

    def _ends_table(self) -> TextTable:
        counts = [Counter(episode.end for episode in episodes) for _, episodes in self.results]
        ends = [*USUAL_ENDS, *sorted(set().union(*counts) - set(USUAL_ENDS))]
        searches = {True: "yes", False: "no", None: "?"}
        rows = [
            [
                who.name,
                who.card.algorithm,
                searches[who.card.searches],
                *(f"{tally[end]:,}" for end in ends),
            ]
            for (who, _), tally in zip(self.results, counts, strict=True)
        ]
        return TextTable(["agent", "kind", "searches", *ends], rows, labels=3)

    def _plugins_table(self) -> TextTable:
        show, rows = measures_of(self.trial.course)[0].show, []
        for who, games in self.results:
            if conduct := conduct_in((game, PLAYER) for game in games):
                progress = fmean(game.progress for game in games)
                reached = fmean(game.progress_reached for game in games)
                rows.append([who.name, show(progress), show(reached), *conduct_words(conduct)])
        return TextTable(["plug-in", "progress", "before forfeits", *CONDUCT_HEADINGS], rows)

    def _rival_plugin_table(self) -> TextTable:
        rival, rows = self.trial.rival, []
        conduct = conduct_in((game, RIVAL) for _, games in self.results for game in games)
        if rival and conduct:
            rows.append([rival.name, *conduct_words(conduct)])
        return TextTable(["rival plug-in", *CONDUCT_HEADINGS], rows)

    def failures(self) -> list[Failure]:
        rival = self.trial.rival.name if self.trial.rival else ""
        return [f for who, games in self.results for f in failures_in(games, who.name, rival)]

    def csv_rows(self) -> list[list[object]]:
        """A row for each participant, with the mean of each measure."""
        measures = self.trial.measures
        own = [failure for failure in self.failures() if failure.forfeit.seat == PLAYER]
        rows: list[list[object]] = [[*marks_headings([measure.key for measure in measures])]]
        for who, games in self.results:
            estimates = [measure.estimate(games) for measure in measures]
            row = [
                who.name,
                len(games),
                *(e.mean for e in estimates),
                *forfeit_cells(own, who.name),
            ]
            row += [end for estimate in estimates for end in estimate.interval or (None, None)]
            row += [fmean(game.progress_reached for game in games)]
            conduct = conduct_in((game, PLAYER) for game in games)
            rows.append([*row, *conduct_cells(conduct), missed_cell(conduct)])
        return rows

    def game_rows(self) -> list[list[object]]:
        rival = self.trial.rival.name if self.trial.rival else ""
        return game_rows((who.name, rival, game) for who, games in self.results for game in games)

    def to_json(self) -> dict[str, Any]:
        trial, course = self.trial, self.trial.course
        results = [
            {
                "agent": participant.name,
                "searches": participant.card.searches,
                "summary": {m.key: m.estimate(episodes)._asdict() for m in trial.measures},
                "episodes": [episode.to_json() for episode in episodes],
            }
            for participant, episodes in self.results
        ]
        heading: dict[str, Any] = {"game": course.game, "level": trial.level_name}
        heading |= {"trial": trial.name} if trial.name else {}
        heading |= {"rival": trial.rival.name} if trial.rival else {}
        heading |= {"rules_version": find_game(course.game).rules_version}
        comparisons = [comparison.to_json() for comparison in self.comparisons()]
        return {**heading, "results": results, "comparisons": comparisons}


def run_trial(
    trial: Trial,
    participants: Sequence[Agent],
    seeds: range,
    workers: Executor,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Scoreboard:
    """Play a trial. A game depends on its seed alone, so the workers change only the time.

    One participant plays a whole round before the next begins, so few plug-ins run at a time.
    """
    results: list[tuple[Agent, list[Episode]]] = [(who, []) for who in participants]
    ticks, total = count(1), len(seeds) * (1 + len(participants))

    def tell(_: int) -> None:
        on_progress(next(ticks) / total)

    def play(game: tuple[Agent, tuple[int, Any]]) -> Episode | None:
        participant, (seed, start) = game
        return None if start is None else trial.play(participant, seed, copy_of(start))

    for first in range(0, len(seeds), ROUND_SEEDS):
        some = seeds[first : first + ROUND_SEEDS]
        starts = zip(some, run_batch(workers, trial.position, some, tell), strict=True)
        played = iter(run_batch(workers, play, product(participants, starts), tell))
        for _, episodes in results:
            episodes += filter(None, islice(played, len(some)))
    if not results[0][1]:
        where = describe_course(trial.course, trial.level_name)
        hint = "Try a larger level."
        raise NeurocadeError(f"No seed gave a {trial.name} position for {where}. {hint}")
    return Scoreboard(trial, seeds, results)
