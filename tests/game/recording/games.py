"""Games with everything in them that a recording has to hold."""

import random

from neurocade.game.agents import RandomController
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from


class Fidget:
    """A person who presses keys at random."""

    is_person = True

    def reset(self, seed):
        self._random, self._key = random.Random(seed), None

    def act(self, view):
        if self._random.random() < 0.1:
            self._key = self._random.choice([None, *Direction])
        return self._key


def course_of(game, *settings):
    return course_from(load_config(assignments=settings), game)


def play(match, ticks, states=None):
    """`states` holds the game's state at each tick."""
    for _ in range(ticks):
        if match.over:
            break
        match.tick()
        if states is not None:
            states[int(match.state.tick) :] = [bytes_of(match.state)]
    return match


def eventful_game(course, seed, rival=False, turns=8):
    """Takeovers and rewinds at random. Returns the match and every state on its timeline."""
    chance = random.Random(seed)
    match = Match(course, seed, Fidget(), rival=RandomController() if rival else None)
    states = [bytes_of(match.state)]
    for turn in range(turns):
        if turn and (match.over or chance.random() < 0.4):
            match.rewind(match.timeline.end - chance.randrange(1, 60))
        seat = chance.choice([PLAYER, RIVAL]) if rival else PLAYER
        match.hand_over(chance.choice([Fidget, RandomController])(), seat, f"agent {turn}")
        play(match, chance.randrange(1, 200), states)
    return match, states
