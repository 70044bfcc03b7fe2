from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from threading import Event

import numpy as np
import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation import untrained
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.evaluation.scoreboard import run_trial
from neurocade.ai.evaluation.trial import find_trial, way_to_survive
from neurocade.ai.seeds import FIRST_TRAINING_SEED, FIRST_VALIDATION_SEED
from neurocade.ai.snake.evaluation import shortest_path
from neurocade.ai.workers import open_workers, run_batch
from neurocade.game.agents import Agent
from neurocade.game.core.config import load_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of, copy_of
from neurocade.game.snake.rules import start_game
from neurocade.game.spec import course_from


class Script(Agent):
    def __init__(self, moves):
        self._moves = iter(moves)

    def act(self, view):
        return next(self._moves)


def trial_of(name, game, *settings):
    config = load_config(None, settings)
    return find_trial(name, config, course_from(config, game))


def snake_on(cells, food):
    """On 6x6, tail first."""
    course = trial_of(None, "snake", "snake.level=6x6").course
    state = course.new_state(0)
    start_game(state, course.level.layout, 0, np.array([y * 6 + x for x, y in cells]))
    state.food = food[1] * 6 + food[0]
    return course, state


@pytest.mark.parametrize(("game", "agent"), [("snake", "neat"), ("pacman", "dqn")])
def test_a_network_plays_the_same_compiled_as_through_a_match(game, agent):
    course, player = trial_of(None, game).course, AgentRegistry().load(game, agent)
    compiled, matched = course.new_state(3), course.new_state(3)
    first = play_episode(course, 3, player, compiled, 400)
    assert first == play_episode(course, 3, player, matched, 400, until=lambda state: False)
    assert bytes_of(compiled) == bytes_of(matched)
    assert first.score > 0


def test_a_player_that_circles_ends_as_stalled():
    course, state = snake_on([(0, 1), (0, 0), (1, 0)], food=(5, 5))
    circle = Script([Direction.DOWN, Direction.LEFT, Direction.UP, Direction.RIGHT] * 99)
    episode = play_episode(course, 0, circle, state)
    assert (episode.end, episode.steps) == ("stalled", 72)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("snake", ["snake.level=10x10"]),
        ("snake", ["snake.level=pillars", "snake.wrap=true"]),
        ("pacman", []),
    ],
)
def test_takeover_positions_are_mid_game_and_can_really_be_survived(game, settings):
    trial = trial_of("takeover", game, *settings)
    for seed in range(3):
        start = trial.position(seed)
        assert trial.course.score(start) > 0
        line = way_to_survive(trial.course, start, 100)
        witness = Script(line)
        assert trial.play(witness, seed, copy_of(start)).end == "playing"
        assert len(line) == 100


def test_a_snake_in_a_closed_pocket_cannot_be_saved():
    wall = [(4, 0), (3, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]
    course, doomed = snake_on([(5, 2), (5, 1), (5, 0), *wall], food=(5, 5))
    assert way_to_survive(course, doomed, 3)
    assert way_to_survive(course, doomed, 100) is None
    course, in_time = snake_on(wall, food=(5, 5))
    assert way_to_survive(course, in_time, 50)


def test_one_lost_life_fails_a_pacman_takeover():
    trial = trial_of("takeover", "pacman")
    board = run_trial(trial, [AgentRegistry().load("pacman", "random")], range(5), open_workers(1))
    episodes = board.results[0][1]
    assert all(trial.position(episode.seed).lives == 1 for episode in episodes)
    assert trial.measures[0].values(episodes) == [e.end != "died" for e in episodes]
    assert any(episode.end == "died" and episode.steps < 100 for episode in episodes)


def test_the_shortest_path_goes_round_the_body_until_it_has_moved_off():
    course, state = snake_on([(1, 2), (2, 2), (3, 2)], food=(1, 1))
    neighbours = course.level.layout.neighbour[:36].tolist()
    state.food = 2 * 6 + 0  # straight behind the tail
    assert [shortest_path(neighbours, state, blocks) for blocks in (True, False)] == [5, 3]
    state.food = 1 * 6 + 1
    assert shortest_path(neighbours, state, True) == 3


@pytest.mark.parametrize(
    ("moves", "detour"), [("RIGHT RIGHT", 1), ("UP RIGHT RIGHT DOWN", 2), ("UP UP", 1)]
)
def test_first_apples_divides_the_moves_made_by_those_needed(moves, detour):
    trial = trial_of("first-apples", "snake", "snake.level=6x6", "trials.first_apples=1")
    _, state = snake_on([(0, 1), (1, 1), (2, 1)], food=(4, 1))
    line = [Direction[word] for word in moves.split()] + [None] * 9
    episode = trial.play(Script(line), 0, state)
    assert episode.notes["detour"] == detour
    assert episode.end == "died"  # the whole game is played too


def test_handover_starts_at_the_length_and_says_how_many_seeds_gave_no_position():
    settings = ["snake.level=6x6", "trials.handover_from=random"]
    trial = trial_of("handover", "snake", *settings, "trials.handover_length=4")
    starts = [trial.position(seed) for seed in range(40)]
    lengths = [start.snakes[0].length for start in starts if start is not None]
    assert set(lengths) == {4} and len(lengths) < 40
    board = run_trial(trial, [AgentRegistry().load("snake", "planner")], range(40), open_workers(1))
    assert [episode.end for episode in board.results[0][1]] == ["won"] * len(lengths)
    assert f"{40 - len(lengths)} of the seeds gave no position" in board.title()
    hopeless = trial_of("handover", "snake", *settings, "trials.handover_length=30")
    with pytest.raises(NeurocadeError, match="No seed gave"):
        run_trial(hopeless, [AgentRegistry().load("snake", "random")], range(2), open_workers(1))


@pytest.mark.parametrize("name", ["untrained-neat", "untrained-dqn"])
def test_the_untrained_control_is_the_best_candidate_on_validation_seeds(monkeypatch, name):
    played = {}

    def watched(course, seed, player):
        episode = play_episode(course, seed, player)
        played.setdefault(player.network.weights.tobytes(), []).append(episode)
        return episode

    monkeypatch.setattr(untrained, "CANDIDATES", 8)
    monkeypatch.setattr(untrained, "play_episode", watched)
    config = load_config(None, ["snake.level=6x6"])
    control = AgentRegistry(config).load("snake", name)
    scores = {key: fmean(e.progress for e in episodes) for key, episodes in played.items()}
    assert len(scores) == 8
    assert scores[control.copy().network.weights.tobytes()] == max(scores.values())
    seeds = {episode.seed for episodes in played.values() for episode in episodes}
    assert FIRST_VALIDATION_SEED <= min(seeds) <= max(seeds) < FIRST_TRAINING_SEED


def test_a_failed_batch_drops_the_tasks_that_have_not_begun():
    begun, failed = [], Event()

    def task(number):
        begun.append(number)
        if number == 0:
            raise NeurocadeError("no")
        failed.wait()

    with ThreadPoolExecutor(1) as workers:
        with pytest.raises(NeurocadeError):
            run_batch(workers, task, range(50))
        failed.set()
    assert begun in ([0], [0, 1])
