"""Views as values, and the ghosts' moves as Pac-Man's view lists and chooses them."""

import copy
import pickle
import random
from itertools import product

import gymnasium as gym
import pytest

from neurocade import Direction, NeurocadeError

PACMAN, SNAKE = "Neurocade/PacMan-v0", "Neurocade/Snake-v0"


def first_view(name, **arguments):
    env = gym.make(name, **arguments)
    env.reset(seed=0)
    return env.unwrapped.view()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [(PACMAN, {}), (SNAKE, {}), (PACMAN, {"seat": "rival"}), (SNAKE, {"seat": "rival"})],
)
def test_views_compare_hash_and_pickle_by_value(name, arguments):
    view = first_view(name, **arguments)
    first, second, *_ = view.legal
    table = {view: 0, view.simulate(first): 1, view.simulate(second): 2}
    for same in (
        first_view(name, **arguments),
        copy.deepcopy(view),
        pickle.loads(pickle.dumps(view)),
    ):
        keys = same, same.simulate(first), same.simulate(second)
        assert [table[key] for key in keys] == [0, 1, 2]
        assert (same.position, same.senses) == (view.position, view.senses)
    assert view != view.position and len(pickle.dumps(view)) < 50_000


def test_the_level_is_part_of_the_value():
    assert first_view(SNAKE, wrap=True) != first_view(SNAKE)


def test_each_listed_move_of_a_ghost_leads_elsewhere_and_they_cover_its_own():
    view, chance, choices = first_view(PACMAN, ghosts="arcade"), random.Random(0), 0
    while view.end == "playing":
        move = chance.choice(view.legal)
        listed, own = view.ghost_moves(move), view.simulate(move)
        afters = {turns: view.simulate(move, ghosts=turns) for turns in product(*listed)}
        assert view.simulate(move, ghosts=[None] * 4) == own
        assert own.ghosts in [after.ghosts for after in afters.values()]
        if all(after.lives == view.lives for after in afters.values()):
            assert len(set(afters.values())) == len(afters)
            for turns, after in afters.items():
                for ways, turn, ghost in zip(listed, turns, after.ghosts, strict=True):
                    assert len(ways) == 1 or ghost.heading == turn
        view, choices = own, choices + (len(afters) > 1)
    assert choices > 20


def test_the_ghosts_moves_are_checked():
    with pytest.raises(NeurocadeError, match="each of the 4 ghosts, not 1"):
        first_view(PACMAN).simulate(Direction.LEFT, ghosts=[Direction.UP])
    with pytest.raises(ValueError, match="9 is not a valid Direction"):
        first_view(PACMAN).simulate(Direction.LEFT, ghosts=[9] * 4)
    with pytest.raises(NeurocadeError, match="Only Pac-Man's view"):
        first_view(PACMAN, seat="rival").ghost_moves(Direction.LEFT)
