"""An agent must meet in the window exactly what it met in training."""

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.compiled_play import Opponent, first_position, play
from neurocade.game.core import events
from neurocade.game.core.config import load_config
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from
from tests.released.commands import agent_copy

SHORT = load_config(None, ["pacman.boards_to_win=2", "snake.level=8x8"])


def player(game, name, seat="player"):
    return AgentRegistry().load(game, name, seat)


@pytest.mark.parametrize("name", ["neat", "dqn"])
@pytest.mark.parametrize("game", ["pacman", "snake"])
def test_a_compiled_game_equals_a_match(game, name):
    course, agent = course_from(SHORT, game), player(game, name)
    match, state = Match(course, 7, agent), course.new_state(7)
    assert play(course, state, agent.network, agent.senses).end == match.play_out()
    assert bytes_of(state) == bytes_of(match.state)
    assert match.progress > 0.5


@pytest.mark.parametrize("name", ["neat", str(agent_copy("pacman", "neat"))], ids=["new", "old"])
@pytest.mark.parametrize("seed", range(2))
def test_a_compiled_hunt_equals_a_match(seed, name):
    """Pac-Man plays on his own version of the senses."""
    course = course_from(SHORT, "pacman")
    prey, team = player("pacman", name), player("pacman", "ghosts-neat", "rival")
    match = Match(course, seed, prey, rival=team)
    opponent = Opponent(prey.network, prey.senses)
    hunt = first_position(course, course.new_state(seed), team.senses, opponent)
    outcome = play(course, hunt, team.network, team.senses, opponent=opponent)
    assert outcome.end == match.play_out()
    assert bytes_of(hunt.game) == bytes_of(match.state)


@pytest.mark.parametrize("seed", range(4))
def test_a_compiled_duel_equals_a_match(seed):
    first, second = player("snake", "duel-dqn"), player("snake", "greedy")
    match = Match(course_from(SHORT, "snake"), seed, first, rival=second)
    state = match.course.new_state(seed)
    opponent = Opponent(second.network, second.senses)
    outcome = play(match.course, state, first.network, first.senses, opponent=opponent)
    assert outcome.end == match.play_out()
    assert bytes_of(state) == bytes_of(match.state)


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
