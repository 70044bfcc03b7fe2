"""The modes besides `classic`: their rules, and that recordings and agents follow them."""

import pytest

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.evaluation.episode import play_episode
from neurocade.ai.plugins.view import public_view
from neurocade.ai.snake.planner.player import SnakePlanner
from neurocade.game.core import events
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import bytes_of
from neurocade.game.match import Match
from neurocade.game.pacman.level import load_maze
from neurocade.game.pacman.spec import PacManCourse
from neurocade.game.pacman.state import RUNNING, SECOND
from neurocade.game.recording.file import decode, encode, record
from neurocade.game.snake.level import load_field
from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.spec import course_from, with_options
from neurocade.game.ui.spec import game_ui

TIMED = PacManCourse(load_maze("classic"), lives=50, mode="time-attack")
TOUR = PacManCourse(load_maze("tiny"), lives=50, boards_to_win=3, mode="tour")
TIMED_SNAKE = SnakeCourse(load_field("20x20"), "rising", mode="time-attack")
ORCHARD = SnakeCourse(load_field("8x8"), mode="orchard")


def network(course):
    return AgentRegistry().load(course.game, "neat")


def test_a_timed_maze_refills_with_no_pause_and_the_pace_rises_for_three_minutes():
    match, running, refills, speeds = Match(TIMED, 0, network(TIMED)), 0, 0, []
    while not match.over:
        running += match.state.phase == RUNNING
        place = match.state.pacman.tile
        if match.tick() & events.CLEARED:
            refills += 1
            assert match.state.food_left == 244
            assert match.state.pacman.tile in TIMED.level.layout.neighbour[place]
            assert match.state.phase_ticks == 0
        speeds.append(int(match.state.board.ghost_speed))
    assert (match.state.end, running) == (events.TIMEOUT, 180 * SECOND)
    assert refills == match.state.boards_cleared >= 1
    assert speeds == sorted(speeds)
    assert speeds[0] == 75
    assert speeds[-1] - 20 in (85, 95)


@pytest.mark.parametrize(("speed", "moves"), [("slow", 1080), ("normal", 1620), ("fast", 2520)])
def test_a_timed_snake_has_the_moves_that_the_window_shows_in_three_minutes(speed, moves):
    course = SnakeCourse(load_field("20x20"), speed, mode="time-attack")
    episode = play_episode(course, 0, network(course))
    assert (episode.end, episode.steps) == ("timeout", moves)


def test_a_rising_speed_uses_the_windows_clock_too():
    match, seconds = Match(TIMED_SNAKE, 0, network(TIMED_SNAKE)), 0
    while not match.over:
        seconds += 1 / TIMED_SNAKE.ticks_per_second(match.state)
        match.tick()
    assert seconds == pytest.approx(180, abs=0.06)


def test_a_tour_has_another_maze_on_each_board_and_always_the_same_ones():
    match, names = Match(TOUR, 0, network(TOUR)), ["tiny"]
    while not match.over:
        match.move()
        if (level := TOUR.view(match.state).level).name != names[-1]:
            names.append(level.name)
            assert match.state.food_left == level.layout.food_count
            assert match.state.pacman.tile == level.layout.start.tile
    assert names == ["tiny", "random:1900001", "random:1900002"]
    assert (match.state.end, match.progress, match.state.board.number) == (events.WON, 3, 4)


def test_a_learner_meets_many_mazes_of_a_tour():
    assert len({TOUR.for_training(seed).level.name for seed in range(4)}) == 4
    assert TIMED.for_training(1) is TIMED


@pytest.mark.parametrize("wraps", [False, True])
def test_an_orchard_has_five_apples_while_there_is_room_and_food_is_the_nearest(wraps):
    course = SnakeCourse(load_field("6x6", wraps), mode="orchard")
    match = Match(course, 3, SnakePlanner())
    while not match.over:
        view = public_view(course.view(match.state))
        assert len(view.apples) == min(5, 36 - len(view.body))
        assert not set(view.apples) & set(view.body)
        distances = [view.distance(view.position, apple) for apple in view.apples]
        assert view.distance(view.position, view.food) == min(distances)
        match.move()
        grew = match.state.snakes[0].length - len(view.body)
        assert grew == (course.view(match.state).position in view.apples)


@pytest.mark.parametrize("size", ["6x6", "10x10"])
def test_the_planner_fills_an_orchard(size):
    course = SnakeCourse(load_field(size), mode="orchard")
    assert {play_episode(course, seed, SnakePlanner()).end for seed in range(4)} == {"won"}


@pytest.mark.parametrize("course", [TIMED, TOUR, TIMED_SNAKE, ORCHARD], ids=lambda c: c.describe())
def test_a_match_its_recording_and_the_compiled_loop_agree(course):
    match, passed = Match(course, 5, network(course)), {}
    while not match.over and not match.stalled:
        match.move()
        passed[int(match.state.tick)] = bytes_of(match.state)
    state = course.new_state(5)
    play_episode(course, 5, network(course), state)
    assert bytes_of(state) == bytes_of(match.state)
    timeline = decode(encode(record(match)), "it").timeline()
    assert timeline.course.mode == course.mode
    for tick in list(passed)[::-37]:
        assert bytes_of(timeline.state_at(tick)) == passed[tick]


def test_a_limit_on_moves_holds_across_the_mazes_of_a_tour():
    compiled = play_episode(TOUR, 1, network(TOUR), moves=400)
    assert compiled == play_episode(TOUR, 1, network(TOUR), moves=400, until=lambda _: False)
    assert compiled.progress > 1


@pytest.mark.slow
@pytest.mark.parametrize("course", [TIMED, TOUR, TIMED_SNAKE, ORCHARD], ids=lambda c: c.describe())
def test_every_shipped_agent_can_take_over(course):
    registry = AgentRegistry()
    for card in registry.cards(course.game):
        match = Match(course, 0, network(course))
        while match.progress < (1 if course.game == "pacman" else 0.05):
            match.move()
        score, state = match.score, match.state
        episode = play_episode(course, 0, registry.load(course.game, card.name), state, 150)
        assert episode.score > score or card.name == "random", card.name


def test_each_mode_has_its_own_high_scores():
    for game, modes in {"pacman": ("tour",), "snake": ("orchard",)}.items():
        configs = [
            with_options(default_config(), game, mode=mode)
            for mode in ("classic", "Time attack", *modes)
        ]
        assert len({game_ui(game).score_key(course_from(each, game)) for each in configs}) == 3


def test_the_other_games_mode_and_a_duel_in_a_mode_are_refused():
    with pytest.raises(NeurocadeError, match="no mode named 'tour'"):
        with_options(default_config(), "snake", mode="tour")
    with pytest.raises(NeurocadeError, match="A duel cannot be played in the mode orchard"):
        ORCHARD.with_rival()
