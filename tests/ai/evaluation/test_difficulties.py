import json

import pytest

import neurocade
from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.stand_ins import load_stand_in
from neurocade.game.agents import Agent, RandomController
from neurocade.game.core.config import STORED, default_config, load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.paths import DEFAULT_CONFIG
from neurocade.game.difficulty import read_difficulty
from neurocade.game.handicaps import Lapsing
from neurocade.game.match import Match
from neurocade.game.recording.file import load_recording
from neurocade.game.spec import course_from


@pytest.mark.parametrize(("game", "ticks"), [("pacman", 15), ("snake", 2)])
def test_the_scripted_player_is_blind_to_the_rivals_last_quarter_second(game, ticks):
    """A twin is shown every rival out of place, in just the ticks that it cannot yet have seen."""
    course = course_from(default_config(), game).with_rival()
    match = Match(
        course, 1_000_000, load_stand_in(game, "scripted"), rival=Lapsing(RandomController(), 1)
    )
    states, blind, sighted = [], 0, 0
    while not match.over and len(states) < 60 * ticks:
        states.append(course.view(match.state).state)
        match.tick()

    def choice(now, misplaced):
        twin, views = (
            load_stand_in(game, "scripted"),
            [course.view(s) for s in states[now - ticks : now + 1]],
        )
        for view in views[len(views) - misplaced :]:
            if game == "snake":
                floor = view.state.owner[: course.level.layout.floor]
                floor[floor == 0] = 2
            else:
                ahead = course.level.layout.neighbour[view.state.pacman.tile].max()
                view.state.ghosts[0].tile = ahead
        twin._states.extend(view.state for view in views[:-1])
        return twin.act(views[-1])

    for now in range(ticks, len(states), ticks):
        blind += choice(now, ticks) != choice(now, 0)
        sighted += choice(now, ticks + 1) != choice(now, 0)
    assert blind == 0 < sighted


def test_a_lapse_is_random_but_never_a_crash():
    class Forward(Agent):
        def act(self, view):
            return Direction.RIGHT

    course = course_from(default_config().updated({"snake.level": "6x6"}, ""), "snake")
    match = Match(course, 0, Lapsing(Forward(), 1))
    match.state.food = 0
    for _ in range(20):
        match.tick()
    assert not match.over
    steady = Match(course, 0, Lapsing(Forward(), 0))
    steady.play_out()
    assert steady.state.tick < 6


def test_eval_measures_the_scripted_player_at_a_difficulty(cli):
    def won(difficulty):
        words = "--games", 12, "--seed", 1_000_000, "--json"
        board = json.loads(cli("eval", "snake", "--difficulty", difficulty, *words).out)
        assert (board["rival"], board["results"][0]["agent"]) == (difficulty, "scripted")
        return board["results"][0]["summary"]["won"]["mean"]

    assert won("easy") > 0.5 > won("hard")


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ((), "Name an AGENT"),
        (("--difficulty", "brutal"), "novice, easy, casual"),
        (("--difficulty", "easy", "--rival", "greedy"), "Leave out --rival"),
        (("--rival", "easy", "dqn", "--set", "difficulty.snake.easy.agent=easy"), "cannot be a"),
        (
            ("--difficulty", "easy", "--set", "difficulty.snake.easy.agent=a.py"),
            "cannot run Python",
        ),
    ],
)
def test_eval_refuses_a_muddled_difficulty(cli, words, hint):
    result = cli("eval", "snake", *words)
    assert result.status == 2 and hint in result.err


def test_a_difficulty_is_the_same_opponent_wherever_a_rival_is_named(cli):
    def games(*words):
        board = json.loads(cli("eval", "snake", "greedy", *words, "--games", 4, "--json").out)
        return next(each["episodes"] for each in board["results"] if each["agent"] == "greedy")

    rung = games("--difficulty", "novice")
    assert games("--rival", "novice") == rung != games("--rival", "greedy")
    played = neurocade.evaluate("snake", "greedy", rival="novice", games=4)
    assert played.episodes == rung


def easy_course(config):
    return read_difficulty(config, "pacman", "easy").course(config, "pacman").settings()


def test_the_users_flags_win_over_a_difficulty(cli, tmp_path):
    flags = "--ghosts normal --set pacman.lives=9 --mode time-attack --level tiny --games 1"
    result = cli("eval", "pacman", "--difficulty", "easy", *flags.split(), "--record", tmp_path)
    assert (result.status, result.err) == (0, "")
    played = load_recording(next(tmp_path.iterdir())).summary.settings
    assert (played.ghosts, played.lives, played.mode) == ("normal", 9, "time-attack")
    assert played.boards_to_win == 1


def test_a_settings_file_wins_only_where_it_asks_for_something():
    tuned = easy_course(default_config())
    assert tuned.ghosts == "easy"
    assert easy_course(load_config(DEFAULT_CONFIG)) == tuned
    mine = default_config().updated({"pacman": {"lives": 7, "boards_to_win": 4}}, "mine.yaml")
    assert easy_course(mine) == tuned.model_copy(update={"lives": 7})
    assert easy_course(mine.updated({"difficulty.pacman.easy.lives": 5}, "--set")).lives == 5


def test_what_the_menu_remembers_does_not_change_a_difficulty():
    remembered = default_config().updated({"pacman": {"ghosts": "hunter", "mode": "tour"}}, STORED)
    assert easy_course(remembered) == easy_course(default_config())


@pytest.mark.parametrize("agent", ["hard", "think:hard", "think:think:hard"])
def test_a_difficulty_cannot_be_its_own_agent(agent):
    config = load_config(None, [f"difficulty.snake.hard.agent={agent}"])
    with pytest.raises(neurocade.NeurocadeError, match="cannot be a difficulty itself"):
        AgentRegistry(config).load("snake", "hard", "rival")
