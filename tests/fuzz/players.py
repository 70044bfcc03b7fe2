"""The shipped agents, with their senses and searches, on levels that they have never seen."""

from functools import cache

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.match import Match
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import GHOST_STYLES
from neurocade.game.snake.spec import SnakeCourse
from tests.game.random_games import any_field, any_maze

SEATS = {  # the player, and the rival
    "pacman": [("dqn", "ghosts-neat"), ("cnn", None), ("ppo", None), ("planner", None)],
    "snake": [
        ("duel-dqn", "greedy"),
        *((name, None) for name in ("neat", "cnn", "starter", "planner")),
    ],
}


@cache
def _controller(game, name, seat):
    return name and AgentRegistry().load(game, name, seat)


def _play(match):
    for _ in range(100):
        match.move()


def players(chance, path):
    if chance.random() < 0.5:
        course = PacManCourse(any_maze(chance), chance.choice(GHOST_STYLES))
    else:
        course = SnakeCourse(any_field(chance))
    names = chance.choice(SEATS[course.game])
    player, rival = (
        _controller(course.game, *each) for each in zip(names, (PLAYER, RIVAL), strict=True)
    )
    match = Match(course, chance.getrandbits(63), player, rival=rival)
    return lambda: _play(match)
