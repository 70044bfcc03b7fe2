"""An agent must meet in the window exactly what it met in training and in `eval`."""

import random

import numpy as np
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.stepper.game import SteppedGame
from neurocade.ai.stepper.policies import OutsidePolicy, _draw_move, policy_of
from neurocade.game.core import events
from neurocade.game.core.config import load_config
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from
from tests.ai.games import play
from tests.released.commands import agent_copy

SETTINGS = ["pacman.boards_to_win=2", "snake.level=8x8"]
SHORT = load_config(None, SETTINGS)
OLD_NEAT = str(agent_copy("pacman", "neat"))  # it has version 1 of the senses
OUTSIDE = "outside:"


def player(game, name, seat="player"):
    return AgentRegistry().load(game, name.removeprefix(OUTSIDE), seat)


def policy(game, name, seat):
    agent = player(game, name, seat)
    return OutsidePolicy(agent) if name.startswith(OUTSIDE) else policy_of(agent)


@pytest.mark.parametrize(
    ("game", "first", "second", "seat", "mode"),
    [
        ("pacman", "neat", None, "player", "classic"),
        ("pacman", "dqn", None, "player", "tour"),
        ("pacman", "random", None, "player", "classic"),
        ("pacman", "dqn", "ghosts-neat", "player", "classic"),
        ("pacman", "dqn", "ghosts-neat", "player", "time-attack"),
        ("pacman", "dqn", "ghosts-neat", "rival", "classic"),
        ("pacman", OLD_NEAT, "ghosts-neat", "rival", "classic"),
        ("pacman", "dqn", "random", "player", "tour"),
        ("pacman", "dqn", "outside:random", "player", "tour"),
        ("pacman", "outside:dqn", "ghosts-neat", "player", "classic"),
        ("pacman", "outside:dqn", "outside:random", "rival", "tour"),
        ("snake", "dqn", None, "player", "orchard"),
        ("snake", "random", None, "player", "classic"),
        ("snake", "duel-dqn", "greedy", "player", "classic"),
        ("snake", "outside:duel-dqn", "greedy", "player", "classic"),
        ("snake", "duel-dqn", "outside:dqn", "player", "classic"),
        ("snake", "outside:random", "random", "player", "classic"),
    ],
    ids=lambda value: "old" if value is OLD_NEAT else None,
)
def test_a_stepped_game_equals_a_match(game, first, second, seat, mode):
    """`seat` is the one that takes the steps. The log must be the Match's timeline too."""
    course = course_from(load_config(None, [*SETTINGS, f"{game}.mode={mode}"]), game)
    names = {"player": first, "rival": second}
    for seed in range(3):
        rival = second and player(game, second, "rival")
        match = Match(course, seed, player(game, first), rival=rival)
        own = policy(game, names[seat], seat)
        other_seat = "rival" if seat == "player" else "player"
        other = names[other_seat] and policy(game, names[other_seat], other_seat)
        is_logged = seat == "player" and (second is not None or mode != "classic")
        start = match.course.new_state(seed)
        stepped = SteppedGame(match.course, start, seat, other, seed, is_logged)
        assert stepped.play(own).end == match.play_out()
        assert bytes_of(stepped.state) == bytes_of(match.state)
        assert match.state.moves > 1
        if is_logged:
            assert stepped.actions().tolist() == list(match.timeline.actions)


def test_a_game_can_be_played_a_few_steps_at_a_time():
    course = course_from(SHORT, "pacman")
    own, team = policy("pacman", "dqn", "player"), policy("pacman", "ghosts-neat", "rival")
    whole, in_parts = (SteppedGame(course, course.new_state(1), other=team) for _ in range(2))
    rewards = whole.role.weights(points=1)
    while not in_parts.is_over:
        in_parts.play(own, rewards, moves=37)
    assert in_parts.outcome == whole.play(own, rewards)
    assert whole.reward == whole.outcome.score > 0


def test_compiled_random_draws_as_python_does_past_the_generators_first_words():
    python = random.Random(5)
    twister = np.array(python.getstate()[1], np.uint32)
    for legal in [*range(1, 16)] * 100:
        ways = [way for way in range(4) if legal >> way & 1]
        assert _draw_move(twister, legal) == python.choice(ways)


def test_each_reward_term_counts_its_own_event():
    def total(game, term):
        course, agent = course_from(SHORT, game), player(game, "neat")
        only = agent.senses.role.weights(**{term: 1})
        return play(course, course.new_state(7), agent.network, agent.senses, only)

    assert total("pacman", "step").end == events.WON
    counts = {term: total("pacman", term).reward for term in ("dot", "energizer", "board")}
    assert counts == {"dot": 480, "energizer": 8, "board": 2}
    scored = total("pacman", "points")
    assert scored.reward == scored.score > 0
    game = total("snake", "food")
    assert game.reward == game.score > 0
    assert total("snake", "step").reward == game.steps
    for term, end in (("win", events.WON), ("death", events.DEAD), ("stall", events.STALLED)):
        assert total("snake", term).reward == (game.end == end)
