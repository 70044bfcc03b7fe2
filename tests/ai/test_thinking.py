"""`think:AGENT` plays its moves out in its head, without peeking."""

import shutil

import numpy as np
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.seeds import FIRST_VALIDATION_SEED as SEED
from neurocade.ai.spec import find_role
from neurocade.ai.thinking.imagination import Imagination
from neurocade.ai.thinking.spec import find_outlook
from neurocade.ai.thinking.thinker import imagined_rival
from neurocade.game.core.config import load_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.match import Match
from neurocade.game.spec import course_from

SEATINGS = [
    ("pacman", "think:neat", None, "pacman.mode=tour"),
    ("pacman", "think:dqn", "ghosts-neat", "pacman.mode=time-attack"),
    ("pacman", "dqn", "think:ghosts-neat", "pacman.board=3"),
    ("snake", "think:dqn", None, "snake.mode=orchard"),
    ("snake", "greedy", "think:duel-dqn", "snake.mode=battle"),
]


def load(game, name, seat="player"):
    return name and AgentRegistry().load(game, name, seat)


def course_of(game, *settings):
    return course_from(load_config(None, ["snake.level=8x8", *settings]), game)


@pytest.mark.parametrize(("game", "first", "second", "setting"), SEATINGS)
def test_hidden_random_numbers_change_no_choice(game, first, second, setting):
    """A twin is shown the real state, with other random numbers in it at every move."""
    seat = "player" if first.startswith("think:") else "rival"
    course, rival = course_of(game, setting), load(game, second, "rival")
    match = Match(course, SEED, load(game, first), rival=rival)
    thinker, chance, shown = match.seats[seat], np.random.default_rng(0), []
    act = thinker.act
    thinker.act = lambda view: shown.append((view, act(view))) or shown[-1][1]
    twin = Match(course, SEED, load(game, first), rival=rival and rival.copy()).seats[seat]
    while len(shown) < 60 and not match.over:
        match.move()
    for view, move in shown:
        view.state = copy_of(view.state)
        for name in {"rng", "fright_rng"} & set(view.state.dtype.names):
            view.state[name].word = chance.integers(1, 2**62)
        assert twin.act(view) == move
    assert len(shown) > 10


@pytest.mark.parametrize(("game", "first", "second", "setting"), SEATINGS)
def test_eval_plays_the_game_of_the_window(game, first, second, setting):
    course, rival = course_of(game, setting), load(game, second, "rival")
    match = Match(course, SEED, load(game, first), rival=rival)
    for _ in range(80):
        match.move()
    state = match.course.new_state(SEED)
    play_episode(course, SEED, load(game, first), state, 80, rival=rival and rival.copy())
    assert bytes_of(state) == bytes_of(match.state)


def test_it_outlives_the_plain_network():
    course = course_of("pacman", "pacman.ghosts=hunter", "pacman.board=17", "pacman.lives=1")

    def moves(name):
        games = (play_episode(course, SEED + n, load("pacman", name), moves=3000) for n in range(3))
        return sum(game.steps for game in games)

    assert moves("think:dqn") > 1.5 * moves("dqn")


def test_a_line_is_kept_while_the_game_follows_it(monkeypatch):
    imagined, play = [], Imagination._play

    def counting(self, line, *rest):
        before = len(line.steps)
        play(self, line, *rest)
        imagined.append(len(line.steps) - before)

    monkeypatch.setattr(Imagination, "_play", counting)
    course, thinker = course_of("pacman", "pacman.ghosts=arcade"), load("pacman", "think:neat")
    steps = play_episode(course, SEED, thinker, moves=200).steps
    assert steps < sum(imagined) < 15 * steps  # a new line takes 70


def test_it_explains_a_changed_move_by_the_line_that_died():
    course, thinker = course_of("pacman", "pacman.ghosts=hunter"), load("pacman", "think:neat")
    match, plain = Match(course, SEED, thinker), load("pacman", "neat")
    for _ in range(2000):
        match.move()
        view, move = match.decisions["player"]
        if move != plain.act(view):
            break
    told = thinker.explain(view, move)
    [chosen] = [line for line in told.lines if line.is_chosen]
    assert chosen.move == move != plain.act(view) and chosen.cells[0] == view.position
    assert any(line.ends_badly for line in told.lines if line.move == plain.act(view))


@pytest.mark.parametrize(
    ("game", "seat", "faced_seat"),
    [("pacman", "player", "rival"), ("pacman", "rival", "player"), ("snake", "rival", "rival")],
)
def test_it_never_imagines_the_rival_that_it_faces(game, seat, faced_seat, tmp_path):
    outlook = find_outlook(find_role(game, seat))
    for name in outlook.imagined:
        copy = shutil.copy(load(game, name, faced_seat).card.file, tmp_path / "copy.safetensors")
        for disguise in (name, f"think:{name}", str(copy)):
            assert imagined_rival(outlook, load(game, disguise, faced_seat).card).name != name


def test_results_label_it_as_searching_and_code_is_refused(cli):
    result = cli("eval", "snake", "think:dqn", "--size", "6x6", "--games", 2, "--json")
    assert '"searches": true' in result.out.split('"think:dqn"')[1].split('"episodes"')[0]
    for name in ("planner", "random", "think:dqn"):
        with pytest.raises(NeurocadeError, match=f"{name} cannot think ahead, as .*think:dqn"):
            load("snake", f"think:{name}")
