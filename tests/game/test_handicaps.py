import pytest

from neurocade.ai.spec import find_senses
from neurocade.game.agents import Agent, RandomController
from neurocade.game.core.config import default_config, load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.paths import DEFAULT_CONFIG
from neurocade.game.difficulty import read_difficulty
from neurocade.game.handicaps import Doubting, Inattentive, Lapsing, handicapped
from neurocade.game.match import Match
from neurocade.game.pacman.state import WAITING
from neurocade.game.spec import Difficulty, course_from

PACMAN = course_from(default_config(), "pacman")
DUEL = course_from(default_config(), "snake").with_rival()


class Witness(Agent):
    """Moves at random without crashing, and keeps what it was shown."""

    def reset(self, seed):
        self.views, self.chance = [], Lapsing(RandomController(), 1)
        self.chance.reset(seed)

    def act(self, view):
        self.views.append(view)
        return self.chance.act(view)


def shown(course, seat, late=0, sight=0, ticks=1500):
    """Pairs of what was so, and what an inattentive agent in this seat took to be so."""
    truths, witness = [], Witness()

    class Watched(Inattentive):
        def act(self, view):
            truths.append(view)
            before = view.state.tobytes()
            move = super().act(view)
            assert view.state.tobytes() == before
            return move

    seats = {"player": Witness(), "rival": Witness()} | {seat: Watched(witness, late, sight)}
    match = Match(course, 3, seats["player"], rival=seats["rival"])
    while not match.over and match.state.tick < ticks:
        match.tick()
    return list(zip(truths, witness.views, strict=True))


def apart(cell, other):
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def test_late_ghosts_see_pacman_where_they_last_saw_him_that_long_ago():
    pairs = shown(PACMAN, "rival", late=3)
    for now, (truth, noticed) in enumerate(pairs):
        old = [each for each, _ in pairs[:now] if each.state.moves <= truth.state.moves - 3]
        assert noticed.state.pacman.tile == (old or [pairs[0][0]])[-1].state.pacman.tile
        assert noticed.position == truth.position and noticed.legal == truth.legal
    assert any(truth.state.pacman.tile != each.state.pacman.tile for truth, each in pairs)


def test_short_sighted_ghosts_search_where_they_last_saw_him():
    pairs, lost = shown(PACMAN, "rival", sight=8, ticks=4000), 0
    last_seen = pairs[0][0].state.pacman.tile
    for truth, noticed in pairs:
        him = truth.level.cell(truth.state.pacman.tile)
        if any(apart(ghost.position, him) <= 8 for ghost in truth.ghosts):
            last_seen = truth.state.pacman.tile
        lost += last_seen != truth.state.pacman.tile
        assert noticed.state.pacman.tile == last_seen
    assert 0 < lost < len(pairs)


def test_pacman_sees_the_near_ghosts_late_and_the_far_ones_not_at_all():
    pairs, seen = shown(PACMAN, "player", late=2, sight=8), set()
    for (earlier, _), (truth, noticed) in zip(pairs, pairs[2:], strict=False):
        if earlier.state.moves == truth.state.moves - 2:
            for index, ghost in enumerate(earlier.ghosts):
                is_near = apart(ghost.position, truth.position) <= 8
                mode = earlier.state.ghosts[index].mode if is_near else WAITING
                assert noticed.state.ghosts[index].mode == mode
                assert noticed.ghosts[index].position == ghost.position
                seen.add(is_near)
    assert seen == {True, False}


def test_a_late_snake_misses_the_rivals_last_move_and_a_new_apple():
    for truth, noticed in shown(DUEL, "rival", late=1, ticks=200):
        assert noticed.rival_body == truth.rival_body[1:] and noticed.body == truth.body
        assert noticed.food == (truth.food if truth.state.hunger else None)


@pytest.mark.parametrize(("name", "version"), [("board", 1), ("board", 2)])
def test_a_late_snakes_senses_do_not_show_the_rivals_last_move(name, version):
    senses, cells = find_senses("snake", name, "rival", version), DUEL.level.places
    for truth, noticed in shown(DUEL, "rival", late=1, ticks=50):
        x, y = truth.rival_body[0]
        terrain = senses.observation(noticed)[senses.board.planes_start :][:cells]
        assert senses.board.terrain[terrain[y * DUEL.level.width + x]] == "floor"


def test_a_fraction_of_a_move_is_the_chance_of_being_late():
    pairs = shown(DUEL, "rival", late=0.25, ticks=300)
    missed = [len(truth.rival_body) - len(noticed.rival_body) for truth, noticed in pairs]
    assert set(missed) == {0, 1} and sum(missed) / len(missed) == pytest.approx(0.25, abs=0.1)


def test_a_short_sighted_snake_sees_only_a_near_apple():
    pairs = shown(DUEL, "rival", sight=12, ticks=300)
    for truth, noticed in pairs:
        assert noticed.food == (truth.food if apart(truth.food, truth.position) <= 12 else None)
    assert {noticed.food is None for _, noticed in pairs} == {True, False}


class Valuing(Agent):
    """Goes straight on, and finds every other move worse by the next of some gaps."""

    def __init__(self, gaps):
        self.gaps = iter(gaps)

    def act(self, view):
        self.best, self.gap = view.heading, next(self.gaps)
        return self.best

    @property
    def values(self):
        return {way: -self.gap * (way != self.best) for way in Direction}


@pytest.mark.parametrize("scale", [0.001, 1000])
def test_doubt_falls_on_the_closest_choices_whatever_the_scale_of_the_values(scale):
    gaps, view = [*range(1, 11)] * 100, DUEL.view(DUEL.new_state(0))
    agent = Doubting(Valuing([gap * scale for gap in gaps]), 0.19)
    agent.reset(0)
    moves = [agent.act(view) for _ in gaps]
    doubted = [gap for gap, move in zip(gaps, moves, strict=True) if move != view.heading]
    assert set(doubted) == {1, 2} and 80 < len(doubted) < 120


def test_doubt_never_turns_pacman_back():
    view = PACMAN.view(PACMAN.new_state(0))
    agent = Doubting(Valuing([0] * 50), 1)
    assert view.heading.opposite in view.legal
    assert {agent.act(view) for _ in range(50)} == {view.heading}


def test_an_agent_with_no_handicap_is_left_as_it_is():
    agent = RandomController()
    assert handicapped(agent, Difficulty(agent="random", lapses=0)) is agent


def test_an_agent_that_the_user_names_has_only_the_handicaps_that_they_give_it():
    def easy(*assignments, file=None):
        found = read_difficulty(load_config(file, assignments), "pacman", "easy")
        return found.lapses, found.late, found.sight, found.doubt

    key = "difficulty.pacman.easy"
    assert any(easy()) and easy(file=DEFAULT_CONFIG) == easy()
    assert easy(f"{key}={{agent: ghosts-neat, lapses: 0.6}}") == (0.6, 0, 0, 0)
    assert easy(f"{key}={{agent: ghosts-neat, late: 7}}") == (0, 7, 0, 0)
    assert easy(f"{key}.lapses=0.5") == (0.5, *easy()[1:])
