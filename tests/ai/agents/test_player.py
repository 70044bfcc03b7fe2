"""The working memory of a network's senses, which takes 9 MB for a maze."""

import gc
import tracemalloc

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.ai.bench.growth import peak_bytes
from neurocade.ai.evaluation import untrained
from neurocade.ai.workers import open_workers
from neurocade.game.core.config import load_config
from neurocade.game.spec import course_from


def first_views():
    configs = [load_config(None, [f"pacman.level=random:{seed}"]) for seed in range(900, 905)]
    courses = [course_from(config, "pacman") for config in configs]
    return [course.view(course.new_state(0)) for course in courses]


def test_a_player_keeps_memory_for_one_maze_and_leaves_none_behind():
    first, *others = first_views()
    player = AgentRegistry().load("pacman", "neat")
    one_maze = player.senses.scratch_type.dtype.itemsize
    player.act(first)  # compiles
    tracemalloc.start()
    try:
        for view in others:
            player.act(view)
        while_it_plays = tracemalloc.get_traced_memory()[0]
        del player
        gc.collect()
        afterwards = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert (round(while_it_plays / one_maze), round(afterwards / one_maze)) == (1, 0)


def test_a_player_that_changes_mazes_senses_each_afresh():
    player = AgentRegistry().load("pacman", "neat")
    for view in first_views() * 2:
        rows, legal = player.sensed(view)
        expected_rows, expected_legal = player.senses.read(view.state, view.level)
        assert (rows.tolist(), legal) == (expected_rows.tolist(), expected_legal)


def test_the_untrained_control_keeps_no_memory_for_candidates_that_have_played(monkeypatch):
    """They all play in the stepper, with the memory that this thread has for the maze already."""
    config = load_config(None, ["pacman.mode=tour", "pacman.boards_to_win=1", "pacman.lives=1"])
    course = course_from(config, "pacman")
    monkeypatch.setattr(untrained, "CANDIDATE_GAMES", 1)

    def choose_among(count):
        monkeypatch.setattr(untrained, "CANDIDATES", count)
        return untrained.untrained_control("neat", config, course, open_workers(1), "rival")

    one_maze = choose_among(1).copy().senses.scratch_type.dtype.itemsize  # compiles
    peak = peak_bytes(lambda: choose_among(6))
    assert round(peak / one_maze) == 0
