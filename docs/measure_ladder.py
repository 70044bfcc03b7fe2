"""Measures a ladder: `python -m docs.measure_ladder panel|styles|replays GAME [--seat player]`.

`--validation` plays the seeds that tuning may use, and `--set` tries other handicaps.
"""

import argparse
from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

import numpy as np

from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.evaluation.ratings import ratings
from neurocade.ai.evaluation.spec import SCRIPTED
from neurocade.ai.evaluation.stand_ins import WIN, Rung, load_rung, load_stand_in, player_points
from neurocade.ai.pacman.roles import formation
from neurocade.ai.seeds import FIRST_VALIDATION_SEED
from neurocade.ai.snake.roles import stance
from neurocade.ai.stepper.game import OTHER_SEAT
from neurocade.game.agents import Agent, Wrapper
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import copy_of
from neurocade.game.difficulty import DIFFICULTIES
from neurocade.game.ladder import stand_in_ratings

FIRST_TEST_SEED = 2000
SCRIPTED_RATING = 1200  # this fixes the scale
WATCHED_AGAINST = {"pacman": "baseline", "snake": SCRIPTED}  # no style met these in training
WINNERS = {"pacman": "dqn", "snake": "duel-dqn"}
SEARCH_COST = 3  # an opponent that searches is slow to run, so it plays a third as many games
MOST_TRIES = 60  # seeds, to find a won game


def show(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def stand_in_points(rung: Rung, seat: Seat, stand_in: Agent, seeds: Iterable[int]) -> list[float]:
    if seat == RIVAL:
        return [player_points(rung.course, seed, stand_in, rung.agent) for seed in seeds]
    return [WIN - player_points(rung.course, seed, rung.agent, stand_in) for seed in seeds]


def measure_panel(
    game: str, seat: Seat, rungs: dict[str, Rung], stand_ins: Iterable[str], seeds: range
) -> None:
    """Print the share of the games that each stand-in wins, and the ratings that fit them."""
    panel = [load_stand_in(game, name, OTHER_SEAT[seat]) for name in stand_ins]
    names = [*rungs, *(each.name for each in panel)]
    points = np.zeros((len(names), len(names)))
    show("", *names[len(rungs) :], "panel")
    for row, (name, rung) in enumerate(rungs.items()):
        won, own = [], seeds[: len(seeds) // SEARCH_COST] if rung.agent.card.searches else seeds
        for column, stand_in in enumerate(panel, len(rungs)):
            results = stand_in_points(rung, seat, stand_in, own)
            points[column, row], points[row, column] = sum(results), len(own) - sum(results)
            won.append(results.count(WIN) / len(own))
        show(name, *(f"{share:.0%}" for share in [*won, fmean(won)]))
    fitted = dict(zip(names, ratings(points), strict=True))
    if SCRIPTED in fitted:
        shift = SCRIPTED_RATING - fitted[SCRIPTED]
        print({name: round(round(rating + shift, -1)) for name, rating in fitted.items()})


def _ghost_counts(rung: Rung, states: Sequence[Any]) -> dict[str, float]:
    layout = rung.course.level.layout
    pack, ahead, guard = np.mean([formation(state, layout) for state in states], axis=0)
    behind = (pack - ahead) / 2  # a ghost that is level with him counts as half
    return {
        "on his tail": behind * layout.ghost_count,
        "of those near, in front": 1 - behind / max(pack, 1e-9),
        "guarding": guard,
    }


def _snake_counts(rung: Rung, states: Sequence[Any]) -> dict[str, float]:
    layout, rival = rung.course.level.layout, states[-1].snakes[1]
    ground, threat = np.mean([stance(state, layout, 1) for state in states], axis=0)
    apples = 100 * rival.score / len(states)
    return {"apples in 100 moves": apples, "ground": (1 + ground) / 2, "threatening": threat}


def measure_styles(game: str, rungs: dict[str, Rung], seeds: range) -> None:
    """Print the means over games of what each style was trained for, with their standard errors."""
    count = {"pacman": _ghost_counts, "snake": _snake_counts}[game]
    player = load_stand_in(game, WATCHED_AGAINST[game])
    for name, rung in rungs.items():
        games = []
        for seed in seeds:
            states: list[Any] = []

            def watch(state: Any, states: list[Any] = states) -> bool:
                states.append(copy_of(state))
                return False

            play_episode(rung.course, seed, player.copy(), until=watch, rival=rung.agent.copy())
            games.append(count(rung, states))
        counts = {key: np.array([each[key] for each in games]) for key in games[0]}
        errors = {key: each.std(ddof=1) / len(each) ** 0.5 for key, each in counts.items()}
        show(name, *(f"{key} {counts[key].mean():.3f} ± {errors[key]:.3f}" for key in counts))


class Noting(Wrapper):
    """Notes down an agent's moves."""

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self.moves: list[Any] = []

    def act(self, view: Any) -> Any:
        self.moves.append(self.agent.act(view))
        return self.moves[-1]


class Route(Agent):
    """Makes the same moves in every game, whatever the rival does."""

    def __init__(self, moves: Sequence[Direction]) -> None:
        self._moves = moves

    def reset(self, seed: int) -> None:
        self._coming = iter(self._moves)

    def act(self, view: Any) -> Direction | None:
        return next(self._coming, None)


def measure_replays(game: str, rungs: dict[str, Rung], seeds: range) -> None:
    """Print how often the moves of a won game win on its own seed, and on other seeds."""
    winner = Noting(load_stand_in(game, WINNERS[game]))
    for name, (rival, course) in rungs.items():
        with suppress(StopIteration):
            won = next(
                seed
                for seed in range(seeds.stop, seeds.stop + MOST_TRIES)
                if play_episode(course, seed, winner, rival=rival.copy()).wins_duel
            )
            route = Route(winner.moves)
            route.card = winner.card  # a rival that thinks ahead goes by whom it faces
            own, *others = (player_points(course, seed, route, rival) for seed in (won, *seeds))
            show(name, f"own seed: {own:g}", f"others: {others.count(WIN)} of {len(others)}")


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["panel", "styles", "replays"])
    parser.add_argument("game")
    parser.add_argument("--seat", choices=[RIVAL, PLAYER], default=RIVAL, help="the ladder's")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--only", nargs="+", choices=DIFFICULTIES, default=DIFFICULTIES)
    parser.add_argument("--stand-ins", nargs="+", help="in place of the panel")
    parser.add_argument("--validation", action="store_true")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args(words)
    config = load_config(None, given.set)
    first = FIRST_VALIDATION_SEED if given.validation else FIRST_TEST_SEED
    seeds = range(first, first + given.games)
    rungs = {name: load_rung(config, given.game, name, given.seat) for name in given.only}
    if given.measure == "panel":
        stand_ins = given.stand_ins or stand_in_ratings(given.game, given.seat)
        measure_panel(given.game, given.seat, rungs, stand_ins, seeds)
    elif given.measure == "styles":
        measure_styles(given.game, rungs, seeds)
    else:
        measure_replays(given.game, rungs, seeds)


if __name__ == "__main__":
    main()
