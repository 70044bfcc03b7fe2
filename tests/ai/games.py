"""A network's game in the stepper, for the tests that compare it with another way of playing."""

from neurocade.ai.stepper.game import NO_LIMIT, SteppedGame
from neurocade.ai.stepper.policies import NetworkPolicy
from neurocade.game.core.records import boxed


def play(course, state, network, senses, rewards=None, moves=NO_LIMIT):
    """Play on from the state, which changes."""
    game = SteppedGame(course, state)
    outcome = game.play(NetworkPolicy(network, senses), rewards, moves)
    boxed(state)[0] = game.state
    return outcome
