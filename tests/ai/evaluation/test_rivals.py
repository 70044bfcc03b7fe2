import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import Episode, Forfeit, play_episode
from neurocade.ai.evaluation.tournament import Tournament
from neurocade.game.core.config import load_config
from neurocade.game.core.records import bytes_of
from neurocade.game.spec import course_from

CONFIG = load_config(None, ["snake.level=10x10", "pacman.lives=2", "pacman.boards_to_win=1"])


@pytest.mark.parametrize(
    ("game", "player", "rival"),
    [
        ("snake", "duel-dqn", "greedy"),
        ("snake", "neat", "duel-dqn"),
        ("snake", "greedy", "dqn"),
        ("pacman", "dqn", "ghosts-neat"),
    ],
)
def test_two_networks_play_as_they_do_in_a_match(game, player, rival):
    course, registry = course_from(CONFIG, game).with_rival(), AgentRegistry()
    player, rival = registry.load(game, player), registry.load(game, rival, "rival")
    for seed in range(3):
        quick, slow = course.new_state(seed), course.new_state(seed)
        episode = play_episode(course, seed, player, quick, rival=rival)
        assert episode == play_episode(course, seed, player, slow, until=lambda _: 0, rival=rival)
        assert bytes_of(quick) == bytes_of(slow)
        assert episode.end in ("won", "died", "draw")


def game(end, progress=0.0, forfeit=None):
    return Episode(0, 0, 0, progress, end, error=forfeit and Forfeit(forfeit, 1, "", "", 1))


def test_a_snake_that_forfeits_loses_in_either_seat():
    home = [game("won"), game("draw"), game("error", forfeit="rival")]
    away = [game("died"), game("error", forfeit="player"), game("error", forfeit="rival")]
    games, names = {("a", "b"): home, ("b", "a"): away}, ["a", "b"]
    held = Tournament(course_from(CONFIG, "snake"), range(3), names, names, games)
    assert (held.record("a", "b"), held.record("b", "a")) == ((4, 1, 1), (1, 1, 4))
    assert [failure.agent for failure in held.failures()] == ["b", "b", "a"]


def test_a_team_gains_nothing_by_forfeiting_early():
    games = {("p", "quits"): [game("error", 0.01, "rival")], ("p", "plays"): [game("won", 25)]}
    held = Tournament(course_from(CONFIG, "pacman"), range(1), ["p"], ["quits", "plays"], games)
    assert [standing.agent for standing in held.standings] == ["p", "plays", "quits"]
