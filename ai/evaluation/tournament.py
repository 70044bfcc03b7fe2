"""All pairings on the same seeds: snakes in both seats, or each Pac-Man against each team."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import permutations, product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.evaluation.contest import wins_duel
from neurocade.ai.evaluation.episode import Episode, play_episode
from neurocade.ai.evaluation.forfeits import Failure, failures_in, marks
from neurocade.ai.evaluation.participants import Participant
from neurocade.ai.evaluation.ratings import ratings
from neurocade.ai.evaluation.scoreboard import Table, episode_json
from neurocade.ai.workers import run_batch
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.records import Array
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.spec import Course

Side = Participant | str  # a ghost style needs no controller
Pairing = tuple[str, str]  # the player's name, and the rival's


class Standing(NamedTuple):
    agent: str
    seat: Seat | None  # None in Snake, where each takes both
    rating: float


def _name(side: Side) -> str:
    return side if isinstance(side, str) else side.name


def _reach(episode: Episode) -> float:
    """How far Pac-Man came. A forfeit is worse, for whoever made it, than any game."""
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
    course: Course
    seeds: range
    players: list[str]
    rivals: list[str]  # in Snake, the same
    games: dict[Pairing, list[Episode]]

    def title(self) -> str:
        seats = " in each seat" * (self.course.game == "snake")
        words = f"{self.course.game} on {self.course.level.name}: {len(self.seeds):,} games"
        return f"{words} a pairing{seats}, seeds {self.seeds[0]} to {self.seeds[-1]}"

    def failures(self) -> list[Failure]:
        return [f for pairing, games in self.games.items() for f in failures_in(games, *pairing)]

    def record(self, agent: str, other: str) -> tuple[int, int, int]:
        """A snake's wins, draws and losses, over both seats."""
        home, away = self.games[agent, other], self.games[other, agent]
        draws = sum(game.end == "draw" for game in home + away)
        wins = sum(map(wins_duel, home))
        wins += sum(not wins_duel(game) and game.end != "draw" for game in away)
        return wins, draws, len(home + away) - wins - draws

    def _duel_points(self, agent: str, other: str) -> float:
        wins, draws, _ = (0, 0, 0) if agent == other else self.record(agent, other)
        return wins + draws / 2

    def standings(self) -> list[Standing]:
        """Best first. Pac-Man's players are rated among themselves, and so are the teams."""
        players, rivals = self.players, self.rivals
        tables: dict[Seat | None, tuple[list[str], Array]]
        if self.course.game == "snake":
            points = np.array([[self._duel_points(a, b) for b in players] for a in players])
            tables = {None: (players, points)}
        else:
            reach = np.array([[[*map(_reach, self.games[p, r])] for r in rivals] for p in players])
            tables = {
                PLAYER: (players, _points(reach.reshape(len(players), -1))),
                RIVAL: (rivals, _points(-reach.swapaxes(0, 1).reshape(len(rivals), -1))),
            }
        return [
            Standing(name, seat, rating)
            for seat, (names, points) in tables.items()
            for rating, name in sorted(
                zip(ratings(points), names, strict=True), key=lambda pair: (-pair[0], pair[1])
            )
        ]

    def _mean_progress(self, player: str, rival: str) -> float:
        return fmean(game.progress for game in self.games[player, rival])

    def _cell(self, player: str, rival: str) -> str:
        if self.course.game == "snake":
            return "" if player == rival else "{}-{}-{}".format(*self.record(player, rival))
        stalled = fmean(game.end == "stalled" for game in self.games[player, rival])
        return f"{self._mean_progress(player, rival):.2f} ({stalled:.0%})"

    def cross_table(self) -> Table:
        standings = self.standings()
        rows = [each.agent for each in standings if each.seat != RIVAL]
        columns = [each.agent for each in standings if each.seat != PLAYER]
        corner = "won-drawn-lost" if self.course.game == "snake" else "boards (stalled)"
        return [corner, *columns], [[row, *(self._cell(row, c) for c in columns)] for row in rows]

    def ratings_table(self) -> Table:
        failures = self.failures()
        rows = [
            [agent, seat or "both", f"{rating:.0f}", str(self._marks(failures, agent, seat)[0])]
            for agent, seat, rating in self.standings()
        ]
        return ["agent", "seat", "rating", "forfeits"], rows

    def sheet(self) -> list[list[object]]:
        """A row for each agent. Against each other one: its share of the points, or the boards."""
        failures, rows = self.failures(), []
        for agent, seat, rating in self.standings():
            against = [self._against(agent, seat, rival) for rival in self.rivals]
            own = self._marks(failures, agent, seat)
            rows.append([agent, seat or "both", rating, *own, *against])
        headings = ["agent", "seat", "rating", "forfeits", "first_error"]
        return [[*headings, *(f"against {rival}" for rival in self.rivals)], *rows]

    def _marks(self, failures: list[Failure], agent: str, seat: Seat | None) -> list[object]:
        return marks((f for f in failures if seat in (None, f.forfeit.seat)), agent)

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
                {"player": player, "rival": rival, "episodes": [*map(episode_json, games)]}
                for (player, rival), games in self.games.items()
            ],
        }


def hold_tournament(
    course: Course,
    players: Sequence[Participant],
    teams: Sequence[Side],
    seeds: range,
    workers: Executor,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Tournament:
    """Snake has no `teams`. Names must not repeat among the players, or among the teams."""
    pairs: list[tuple[Participant, Side]] = [*product(players, teams)] or [
        *permutations(players, 2)
    ]

    def play(game: tuple[tuple[Participant, Side], int]) -> Episode:
        (player, rival), seed = game
        if isinstance(rival, str):
            assert isinstance(course, PacManCourse)
            return play_episode(replace(course, ghosts=rival), seed, player.player())
        return play_episode(course, seed, player.player(), rival=rival.player())

    count, total = len(seeds), len(pairs) * len(seeds)
    played = run_batch(workers, play, product(pairs, seeds), lambda n: on_progress(n / total))
    games = {
        (player.name, _name(rival)): played[place * count : (place + 1) * count]
        for place, (player, rival) in enumerate(pairs)
    }
    return Tournament(course, seeds, [*map(_name, players)], [*map(_name, teams or players)], games)
