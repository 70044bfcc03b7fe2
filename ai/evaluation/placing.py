"""Placing a newcomer: any agent is given a rating on the scale of a ladder."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from neurocade.ai.evaluation.measures import CONFIDENCE
from neurocade.ai.evaluation.stand_ins import WIN, load_rung, load_stand_in, player_points
from neurocade.ai.stepper.game import OTHER_SEAT
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import default_config
from neurocade.game.ladder import ladder_of, stand_in_ratings, win_chance
from neurocade.game.spec import course_from, find_game, versus_settings

GAMES = 60
PRIOR_SPREAD = 600  # rating points about the opponents' mean, so that a sweep has a finite rating
RATINGS = np.arange(-1000, 5000, 10)  # those that a newcomer may have
REACH = (0, -150, 150)  # each game's opponent is the nearest to the rating so far plus one of these

Pairing = Callable[[str, int], float]  # an opponent's name and a seed -> the newcomer's points


class Placing(NamedTuple):
    """A newcomer's rating after some of its games."""

    rating: int
    low: int  # the ends of its 95% interval
    high: int
    games: int
    wins: int

    @property
    def share_done(self) -> float:
        return self.games / GAMES


def _against_ladder(game: str, newcomer: Agent) -> Pairing:
    rung = cache(lambda name: load_rung(default_config(), game, name))
    return lambda name, seed: player_points(rung(name).course, seed, newcomer, rung(name).agent)


def _against_stand_ins(game: str, newcomer: Agent, seat: Seat) -> Pairing:
    config = default_config().updated({game: versus_settings(default_config(), game)}, "a rating")
    course = course_from(config, game).with_rival()
    stand_in = cache(lambda name: load_stand_in(game, name, OTHER_SEAT[seat]))
    if seat == PLAYER:
        return lambda name, seed: player_points(course, seed, newcomer, stand_in(name))
    return lambda name, seed: WIN - player_points(course, seed, stand_in(name), newcomer)


def rate_agent(game: str, newcomer: Agent, seat: Seat = RIVAL) -> Iterator[Placing]:
    """Rate an agent as an opponent in this seat, on the standard level. It yields after each game.

    In a duel it plays the ladder itself. Otherwise the two would share a seat, so it plays the
    stand-ins that gave the ladder its ratings. Each game is against one of about its own strength.
    """
    if find_game(game).has_duel:
        opponents = {name: each.rating for name, each in ladder_of(game).items()}
        play = _against_ladder(game, newcomer)
    else:
        opponents, play = stand_in_ratings(game, seat), _against_stand_ins(game, newcomer, seat)
    rating, wins = float(np.mean([*opponents.values()])), 0
    belief = np.exp(-0.5 * ((RATINGS - rating) / PRIOR_SPREAD) ** 2)
    for seed in range(GAMES):
        wanted = rating + REACH[seed % len(REACH)]
        _, name = min((abs(theirs - wanted), name) for name, theirs in opponents.items())
        points = play(name, seed)
        chance = np.array([win_chance(each, opponents[name]) for each in RATINGS.tolist()])
        belief *= chance**points * (1 - chance) ** (WIN - points)
        belief /= belief.sum()
        shares = (1 - CONFIDENCE) / 2, 0.5, (1 + CONFIDENCE) / 2
        low, rating, high = RATINGS[np.searchsorted(belief.cumsum(), shares)].tolist()
        wins += points == WIN
        yield Placing(round(rating), low, high, seed + 1, wins)
