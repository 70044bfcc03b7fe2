"""All pairings on the same seeds, and ratings from them.

In a game of duels, every two agents meet in both seats. Otherwise each player meets each team.
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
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
)
from neurocade.ai.evaluation.roster import Loader
from neurocade.ai.evaluation.scoreboard import Failure, TextTable, failures_in, forfeit_cells
from neurocade.ai.evaluation.spec import find_evaluation
from neurocade.ai.evaluation.spreadsheets import ratings_headings
from neurocade.ai.spec import find_role
from neurocade.ai.workers import run_batch
from neurocade.game.agents import Agent, Conduct
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array
from neurocade.game.spec import Course, find_game

ELO_MEAN, ELO_SCALE = 1500, 400 / math.log(10)

Pairing = tuple[str, str]  # the player's name, and the rival's


class Rating(NamedTuple):
    """One agent's place in a tournament's results."""

    agent: str
    seat: Seat | None  # None in duels, where each takes both
    rating: float


def ratings(points: Array) -> list[float]:
    """Bradley-Terry ratings on the Elo scale. They depend on the totals, and not on any order.

    `points[a, b]` is what a took from b: 1 for a win, and a half for a draw.
    Each pair also gets one drawn game, so that a clean sweep has a finite rating.
    """
    count = len(points)
    points = points + 0.5 * (1 - np.eye(count))
    games, strength = points + points.T, np.zeros(count)
    for _ in range(200):  # Newton's method, with short steps while far off
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope, spread = (points - games * chance).sum(axis=1), games * chance * (1 - chance)
        step = np.linalg.solve(np.diag(spread.sum(axis=1)) - spread + 1, slope)  # + 1: mean 0
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return [round(ELO_MEAN + ELO_SCALE * float(value), 1) for value in strength]


def _ranked_progress(episode: Episode) -> float:
    """How far the player came. A forfeit is worse, for whoever made it, than any game."""
    if episode.error:
        return -math.inf if episode.error.seat == PLAYER else math.inf
    return episode.progress


def _points(results: Array) -> Array:
    """From a row for each agent and a column for each shared game: the higher one wins."""
    points = np.array([(row > results).sum(1) + (row == results).sum(1) / 2 for row in results])
    np.fill_diagonal(points, 0)
    return points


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
        seats = " in each seat" * self._is_duel
        words = f"{self.course.game} on {self.course.level.name}: {len(self.seeds):,} games"
        return f"{words} a pairing{seats}, seeds {self.seeds[0]} to {self.seeds[-1]}"

    def failures(self) -> list[Failure]:
        return [f for pairing, games in self.games.items() for f in failures_in(games, *pairing)]

    def record(self, agent: str, other: str) -> tuple[int, int, int]:
        """A duellist's wins, draws and losses, over both seats."""
        home, away = self.games[agent, other], self.games[other, agent]
        draws = sum(game.end == "draw" for game in home + away)
        wins = sum(game.wins_duel for game in home)
        wins += sum(not game.wins_duel and game.end != "draw" for game in away)
        return wins, draws, len(home + away) - wins - draws

    def _duel_points(self, agent: str, other: str) -> float:
        wins, draws, _ = (0, 0, 0) if agent == other else self.record(agent, other)
        return wins + draws / 2

    def standings(self) -> list[Rating]:
        """Best first. Unless they duel, the players and the teams are rated apart."""
        players, rivals = self.players, self.rivals
        tables: dict[Seat | None, tuple[list[str], Array]]
        if self._is_duel:
            points = np.array([[self._duel_points(a, b) for b in players] for a in players])
            tables = {None: (players, points)}
        else:
            progress = np.array(
                [[[*map(_ranked_progress, self.games[p, r])] for r in rivals] for p in players]
            )
            tables = {
                PLAYER: (players, _points(progress.reshape(len(players), -1))),
                RIVAL: (rivals, _points(-progress.swapaxes(0, 1).reshape(len(rivals), -1))),
            }
        return [
            Rating(name, seat, rating)
            for seat, (names, points) in tables.items()
            for rating, name in sorted(
                zip(ratings(points), names, strict=True), key=lambda pair: (-pair[0], pair[1])
            )
        ]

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
        standings = self.standings()
        rows = [each.agent for each in standings if each.seat != RIVAL]
        columns = [each.agent for each in standings if each.seat != PLAYER]
        unit = find_evaluation(self.course.game).progress_unit
        corner = "won-drawn-lost" if self._is_duel else f"{unit} (stalled)"
        cells = [[row, *(self._cell(row, column) for column in columns)] for row in rows]
        return TextTable([corner, *columns], cells)

    def _ratings_table(self) -> TextTable:
        failures, rows = self.failures(), []
        has_plugins = any(game.marking.plugins for games in self.games.values() for game in games)
        for agent, seat, rating in self.standings():
            forfeits = self._forfeits(failures, agent, seat)[0]
            conduct = conduct_words(self._conduct(agent, seat)) * has_plugins
            rows.append([agent, seat or "both", f"{rating:.0f}", str(forfeits), *conduct])
        headings = ["agent", "seat", "rating", "forfeits", *CONDUCT_HEADINGS * has_plugins]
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
        """A row for each agent. Against each other one: its share of the points, or progress."""
        failures, rows = self.failures(), []
        for agent, seat, rating in self.standings():
            against = [self._against(agent, seat, rival) for rival in self.rivals]
            own = self._forfeits(failures, agent, seat)
            conduct = conduct_cells(self._conduct(agent, seat))
            rows.append([agent, seat or "both", rating, *own, *against, *conduct])
        return [[*ratings_headings(self.rivals)], *rows]

    def _forfeits(self, failures: list[Failure], agent: str, seat: Seat | None) -> list[object]:
        return forfeit_cells((f for f in failures if seat in (None, f.forfeit.seat)), agent)

    def _against(self, agent: str, seat: Seat | None, rival: str) -> float | None:
        if seat == PLAYER:
            return self._mean_progress(agent, rival)
        if seat == RIVAL or agent == rival:
            return None
        return self._duel_points(agent, rival) / (2 * len(self.seeds))

    def to_json(self) -> dict[str, Any]:
        course = self.course
        return {
            "game": course.game,
            "level": course.level.name,
            "rules_version": course.rules_version,
            "ratings": [standing._asdict() for standing in self.standings()],
            "pairings": [
                {"player": player, "rival": rival, "episodes": [e.to_json() for e in games]}
                for (player, rival), games in self.games.items()
            ],
        }


def sort_sides(course: Course, agents: list[str], rivals: list[str]) -> tuple[list[str], list[str]]:
    """The players' names and the teams', from those that the user gave. Each comes once."""
    game, spec = course.game, find_evaluation(course.game)
    role = find_role(game, RIVAL)
    example = role.rivalry.usual_opponents[-1] if role.rivalry else "random"
    if find_game(game).has_duel:
        players = [*dict.fromkeys(agents + rivals)]
        if len(players) < 2:
            cure = f"Add one, such as {example}."
            raise NeurocadeError(f"A tournament needs two {spec.players} or more. {cure}")
        return players, []
    styles, registry = spec.styles.names if spec.styles else (), AgentRegistry()
    teams = [name for name in agents if name in styles or registry.is_rival(game, name)]
    players = [name for name in agents if name not in teams]
    if not players:
        cure = f"Add a {find_role(game).title}, such as {example}."
        raise NeurocadeError(f"These are all {role.plural}. {cure}")
    usual = getattr(course.settings(), spec.styles.option) if spec.styles else "random"
    teams = teams + rivals or [usual]
    return [*dict.fromkeys(players)], [*dict.fromkeys(teams)]


def _play(game: tuple[tuple[Course, Agent, Agent | None], int]) -> Episode:
    """A style of rival is part of the course, and needs no participant."""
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
    """The names are from `sort_sides`. Duels have no `teams`, and load agents as rivals."""
    styles = find_evaluation(course.game).styles
    styled = {name: styles.apply(course, name) for name in styles.names} if styles else {}
    agents = dict(zip(players, load(players, PLAYER if teams else RIVAL), strict=True))
    named = [name for name in teams if name not in styled]
    rivals = dict(zip(named, load(named, RIVAL), strict=True)) if teams else agents
    pairs = [*product(players, teams)] if teams else [*permutations(players, 2)]
    meetings = [(styled.get(rival, course), agents[own], rivals.get(rival)) for own, rival in pairs]
    count, total = len(seeds), len(pairs) * len(seeds)
    played = run_batch(workers, _play, product(meetings, seeds), lambda n: on_progress(n / total))
    games = {pair: played[n * count : (n + 1) * count] for n, pair in enumerate(pairs)}
    return Tournament(course, seeds, players, teams or players, games)
