import json

import pytest

from neurocade.ai.evaluation.spec import find_evaluation
from neurocade.game.controller import RandomController
from neurocade.game.core.config import default_config, load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import DEFAULT_CONFIG
from neurocade.game.difficulty import Lapsing, ignored_settings
from neurocade.game.match import Match
from neurocade.game.spec import course_from


@pytest.mark.parametrize(("game", "ticks"), [("pacman", 15), ("snake", 2)])
def test_the_scripted_player_is_blind_to_the_rivals_last_quarter_second(game, ticks):
    """A twin is shown every rival out of place, in just the ticks that it cannot yet have seen."""
    course = course_from(default_config(), game).with_rival()
    match = Match(
        course, 1_000_000, find_evaluation(game).scripted(), rival=Lapsing(RandomController(), 1)
    )
    states, blind, sighted = [], 0, 0
    while not match.over and len(states) < 60 * ticks:
        states.append(course.view(match.state).state)
        match.tick()

    def choice(now, misplaced):
        twin, views = (
            find_evaluation(game).scripted(),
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
    class Forward:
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
    ("words", "cure"),
    [
        ((), "Name an AGENT"),
        (("--difficulty", "brutal"), "easy, medium, hard"),
        (("--difficulty", "easy", "--rival", "greedy"), "Leave out --rival"),
        (("greedy", "--rival", "hard"), "--difficulty hard"),
        (
            ("--difficulty", "easy", "--set", "difficulty.snake.easy.agent=a.py"),
            "cannot run Python",
        ),
    ],
)
def test_eval_refuses_a_muddled_difficulty(cli, words, cure):
    result = cli("eval", "snake", *words)
    assert result.status == 2 and cure in result.err


@pytest.mark.parametrize("words", ["eval pacman --difficulty", "play pacman --rival"])
def test_flags_that_a_difficulty_replaces_are_warned_of(cli, monkeypatch, words):
    def stop(*_):
        raise NeurocadeError("stopped")

    monkeypatch.setattr("neurocade.ai.workers.open_workers", stop)
    monkeypatch.setattr("neurocade.cli.play.WarmUp", stop)
    flags = "easy --ghosts normal --set pacman.lives=9 --set pacman.board=1 --level tiny"
    ghosts, lives, last = cli(*words.split(), *flags.split()).err.splitlines()
    assert ghosts.startswith("--ghosts: pacman.ghosts=normal is ignored") and last == "stopped"
    assert lives.endswith("makes it 3. Write: --set difficulty.pacman.easy.lives=9")


def test_a_settings_file_is_warned_of_only_where_it_asks_for_something():
    assert not ignored_settings(load_config(DEFAULT_CONFIG), "pacman", "easy")
    config = default_config().updated({"pacman.boards_to_win": 7}, "mine.yaml")
    (warning,) = ignored_settings(config, "pacman", "hard")
    assert warning.startswith("mine.yaml: pacman.boards_to_win=7") and warning.endswith("it 1.")
