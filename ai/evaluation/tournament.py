"""All pairings on the same seeds, and ratings from them.

In a game of duels, every two agents meet in both seats. Otherwise each player meets each team.
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.marking import (
    CONDUCT_HEADINGS,
    conduct_cells,
    conduct_in,
    conduct_words,
    game_rows,
    missed_cell,
)
from neurocade.ai.evaluation.ratings import rating_intervals, ratings
from neurocade.ai.evaluation.roster import Loader
from neurocade.ai.evaluation.scoreboard import Failure, TextTable, failures_in, forfeit_cells
from neurocade.ai.evaluation.spec import find_evaluation
from neurocade.ai.evaluation.spreadsheets import ratings_headings
from neurocade.ai.spec import find_role
from neurocade.ai.workers import run_batch
from neurocade.game.agents import Agent, Conduct
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import without_password
from neurocade.game.core.records import Array
from neurocade.game.spec import Course, find_game

Pairing = tuple[str, str]  # the player's name, and the rival's


class Rating(NamedTuple):
    """One agent's place in a tournament's results."""

    agent: str
    seat: Seat | None  # None in duels, where each takes both
    rating: float
    interval: tuple[float, float] | None  # None for one that has nobody to be rated against

    def words(self) -> list[str]:
        """The rating and its interval as text. A lone agent's rating says nothing, and is blank."""
        if self.interval is None:
            return ["", ""]
        return [f"{self.rating:.0f}", "{:.0f} to {:.0f}".format(*self.interval)]


def _rated(names: list[str], seat: Seat | None, points_by_seed: Array) -> list[Rating]:
    """Rates agents against each other, and puts the best first."""
    values = ratings(points_by_seed.sum(axis=0))
    intervals = rating_intervals(points_by_seed) if len(names) > 1 else [None]
    rated = [
        Rating(name, seat, value, interval)
        for name, value, interval in zip(names, values, intervals, strict=True)
    ]
    return sorted(rated, key=lambda each: (-each.rating, each.agent))


def _ranked_progress(episode: Episode) -> float:
    """How far the player came. A forfeit is worse, for whoever made it, than any game."""
    if episode.error:
        return -math.inf if episode.error.seat == PLAYER else math.inf
    return episode.progress


def _points_by_seed(results: Array) -> Array:
    """Turns results of shape (agents, opponents, seeds) into the points that agents took.

    Of two agents that met the same opponent on the same seed, the higher result wins.
    """
    points = np.array([((own > results) + (own == results) / 2).sum(axis=1) for own in results])
    points *= 1 - np.eye(len(results))[:, :, None]  # none from itself
    return points.transpose(2, 0, 1)


@dataclass(frozen=True)
class Tournament:
    """The games of every pairing, and the tables that they give."""

    course: Course
    seeds: range
    players: list[str]
    rivals: list[str]  # in duels, the same
    games: dict[Pairing, list[Episode]]

    @property
    def _is_duel(self) -> bool:
        return find_game(self.course.game).has_duel

    def title(self) -> str:
        seats = " in each seat" if self._is_duel else ""
        words = f"{self.course.game} on {self.course.level.name}: {len(self.seeds):,} games"
        return f"{words} a pairing{seats}, seeds {self.seeds[0]} to {self.seeds[-1]}"

    def failures(self) -> list[Failure]:
        return [f for pairing, games in self.games.items() for f in failures_in(games, *pairing)]

    def _points(self, agent: str, other: str) -> list[float]:
        home, away = self.games[agent, other], self.games[other, agent]
        return [game.points for game in home] + [1 - game.points for game in away]

    def record(self, agent: str, other: str) -> tuple[int, int, int]:
        """Count a duellist's wins, draws and losses, over both seats."""
        points = self._points(agent, other)
        return points.count(1), points.count(0.5), points.count(0)

    def _duel_points_by_seed(self, names: list[str]) -> Array:
        points = np.zeros((len(self.seeds), len(names), len(names)))
        for (home, player), (away, rival) in permutations(enumerate(names), 2):
            taken = np.array([game.points for game in self.games[player, rival]])
            points[:, home, away] += taken
            points[:, away, home] += 1 - taken
        return points

    @cached_property
    def standings(self) -> list[Rating]:
        """The ratings, best first. Unless they duel, the players and the teams are rated apart."""
        # Sorted, so that the intervals do not depend on the order in which agents were named.
        players, rivals = sorted(self.players), sorted(self.rivals)
        if self._is_duel:
            return _rated(players, None, self._duel_points_by_seed(players))
        progress = np.array(
            [[[*map(_ranked_progress, self.games[p, r])] for r in rivals] for p in players]
        )
        rated_players = _rated(players, PLAYER, _points_by_seed(progress))
        return rated_players + _rated(rivals, RIVAL, _points_by_seed(-progress.swapaxes(0, 1)))

    def _mean_progress(self, player: str, rival: str) -> float:
        return fmean(game.progress for game in self.games[player, rival])

    def _cell(self, player: str, rival: str) -> str:
        if self._is_duel:
            return "" if player == rival else "{}-{}-{}".format(*self.record(player, rival))
        stalled = fmean(game.end == "stalled" for game in self.games[player, rival])
        return f"{self._mean_progress(player, rival):.2f} ({stalled:.0%})"

    def tables(self) -> list[TextTable]:
        return [self._cross_table(), self._ratings_table()]

    def _cross_table(self) -> TextTable:
        rows = [each.agent for each in self.standings if each.seat != RIVAL]
        columns = [each.agent for each in self.standings if each.seat != PLAYER]
        unit = find_evaluation(self.course.game).progress_unit
        corner = "won-drawn-lost" if self._is_duel else f"{unit} (stalled)"
        cells = [[row, *(self._cell(row, column) for column in columns)] for row in rows]
        return TextTable([corner, *columns], cells)

    def _ratings_table(self) -> TextTable:
        failures, rows = self.failures(), []
        has_plugins = any(game.marking.plugins for games in self.games.values() for game in games)
        for each in self.standings:
            forfeits = self._forfeits(failures, each.agent, each.seat)[0]
            row = [each.agent, each.seat or "both", *each.words(), str(forfeits)]
            if has_plugins:
                row += conduct_words(self._conduct(each.agent, each.seat))
            rows.append(row)
        headings = ["agent", "seat", "rating", "95% interval", "forfeits"]
        if has_plugins:
            headings += CONDUCT_HEADINGS
        return TextTable(headings, rows, labels=2)

    def _conduct(self, agent: str, seat: Seat | None) -> Conduct | None:
        seats: tuple[Seat, Seat] = PLAYER, RIVAL
        return conduct_in(
            (game, taken)
            for pairing, games in self.games.items()
            for taken, name in zip(seats, pairing, strict=True)
            if name == agent and seat in (None, taken)
            for game in games
        )

    def game_rows(self) -> list[list[object]]:
        return game_rows(
            (*pairing, game) for pairing, games in self.games.items() for game in games
        )

    def csv_rows(self) -> list[list[object]]:
        """Each agent gets a row, with its share of the points or progress against each rival."""
        failures, rows = self.failures(), []
        for agent, seat, rating, interval in self.standings:
            against = [self._against(agent, seat, rival) for rival in self.rivals]
            own = self._forfeits(failures, agent, seat)
            conduct, ends = self._conduct(agent, seat), interval or (None, None)
            figures = [*conduct_cells(conduct), *ends, missed_cell(conduct)]
            rows.append([agent, seat or "both", rating, *own, *against, *figures])
        return [[*ratings_headings(self.rivals)], *rows]

    def _forfeits(self, failures: list[Failure], agent: str, seat: Seat | None) -> list[object]:
        return forfeit_cells((f for f in failures if seat in (None, f.forfeit.seat)), agent)

    def _against(self, agent: str, seat: Seat | None, rival: str) -> float | None:
        if seat == PLAYER:
            return self._mean_progress(agent, rival)
        if seat == RIVAL or agent == rival:
            return None
        return fmean(self._points(agent, rival))

    def to_json(self) -> dict[str, Any]:
        course = self.course
        return {
            "game": course.game,
            "level": course.level.name,
            "rules_version": find_game(course.game).rules_version,
            "ratings": [standing._asdict() for standing in self.standings],
            "pairings": [
                {"player": player, "rival": rival, "episodes": [e.to_json() for e in games]}
                for (player, rival), games in self.games.items()
            ],
        }


def sort_sides(course: Course, agents: list[str], rivals: list[str]) -> tuple[list[str], list[str]]:
    """Sort the names that the user gave into players and teams. Each comes once."""
    game, spec = course.game, find_evaluation(course.game)
    role = find_role(game, RIVAL)
    example = role.rivalry.usual_opponents[-1] if role.rivalry else "random"
    if find_game(game).has_duel:
        players = [*dict.fromkeys(agents + rivals)]
        if len({*map(without_password, players)}) < len(players):
            raise NeurocadeError("Two addresses differ only in their logins. Give each its own.")
        if len(players) < 2:
            hint = f"Add one, such as {example}."
            raise NeurocadeError(f"A tournament needs two {spec.players} or more. {hint}")
        return players, []
    styles, registry = spec.styles.names if spec.styles else (), AgentRegistry()
    teams = [name for name in agents if name in styles or registry.is_rival(game, name)]
    players = [name for name in agents if name not in teams]
    if not players:
        hint = f"Add a {find_role(game).title}, such as {example}."
        raise NeurocadeError(f"These are all {role.plural}. {hint}")
    usual = getattr(course.settings(), spec.styles.option) if spec.styles else "random"
    teams = teams + rivals or [usual]
    return [*dict.fromkeys(players)], [*dict.fromkeys(teams)]


def _play(game: tuple[tuple[Course, Agent, Agent | None], int]) -> Episode:
    """Play one game. A style of rival is part of the course, and needs no agent."""
    (course, player, rival), seed = game
    return play_episode(course, seed, player.copy(), rival=rival.copy() if rival else None)


def run_tournament(
    course: Course,
    load: Loader,
    players: list[str],
    teams: list[str],
    seeds: range,
    workers: Executor,
    on_progress: Callable[[float], None],
) -> Tournament:
    """Play every pairing of the sides from `sort_sides`. Duels have no `teams`."""
    styles = find_evaluation(course.game).styles
    styled = {name: styles.apply(course, name) for name in styles.names} if styles else {}
    agents = dict(zip(players, load(players, PLAYER if teams else RIVAL), strict=True))
    named = [name for name in teams if name not in styled]
    rivals = dict(zip(named, load(named, RIVAL), strict=True)) if teams else agents
    pairs = [*product(players, teams)] if teams else [*permutations(players, 2)]
    meetings = [(styled.get(rival, course), agents[own], rivals.get(rival)) for own, rival in pairs]
    count, total = len(seeds), len(pairs) * len(seeds)
    played = run_batch(workers, _play, product(meetings, seeds), lambda n: on_progress(n / total))
    players, teams = ([*map(without_password, names)] for names in (players, teams))
    pairs = [(without_password(own), without_password(rival)) for own, rival in pairs]
    games = {pair: played[n * count : (n + 1) * count] for n, pair in enumerate(pairs)}
    return Tournament(course, seeds, players, teams or players, games)
