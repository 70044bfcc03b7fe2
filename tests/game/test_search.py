"""The breadth-first search, and the distances that a view gives with it."""

import math
from itertools import islice, product

import pytest

from neurocade.ai.plugins import view as views
from neurocade.game.core.directions import NONE
from neurocade.game.core.search import FAR, distances_from, shortest_route, within_reach
from neurocade.game.pacman.level import load_maze

# 0 - 1 - 2 - 3 and 0 - 4 - 3. From 5 there is a way out, but none leads in.
NEIGHBOURS = [[1, 4], [0, 2], [1, 3], [2, 4], [0, 3], [NONE, 2]]


def test_places_come_nearest_first_and_only_when_asked_for():
    assert list(within_reach(5, NEIGHBOURS.__getitem__)) == [5, 2, 1, 3, 0, 4]
    assert list(islice(within_reach(0, lambda number: [number + 1]), 3)) == [0, 1, 2]


def test_distances_go_round_walls():
    assert distances_from(0, NEIGHBOURS) == [0, 1, 2, 2, 1, FAR]


@pytest.mark.parametrize(("goals", "route"), [({3}, [0, 4, 3]), ({0, 1}, [0]), ({5}, [])])
def test_a_route_leads_to_the_nearest_goal(goals, route):
    assert shortest_route(0, NEIGHBOURS.__getitem__, goals.__contains__) == route


@pytest.mark.parametrize("kept", [0, 10**6])
def test_a_views_distance_is_the_same_whichever_end_was_searched_from(kept, monkeypatch):
    """The maze has a door, which can be left and not entered."""
    monkeypatch.setattr(views, "KEPT_DISTANCES", kept)
    maze = load_maze("cottage")
    graph, tiles = views.CellGraph("pacman", maze), maze.layout.tiles
    neighbours = maze.layout.neighbour[:tiles].tolist()
    tables = [distances_from(tile, neighbours) for tile in range(tiles)]
    assert any(tables[a][b] != tables[b][a] for a, b in product(range(tiles), repeat=2))
    for start, end in product(range(tiles), repeat=2):
        expected = math.inf if tables[end][start] == FAR else tables[end][start]
        assert graph.distance(maze.cell(start), maze.cell(end)) == expected
    assert graph.distance(list(maze.cell(0)), maze.cell(0)) == 0


def test_the_way_to_every_dot_takes_two_searches(monkeypatch):
    maze, searches = load_maze("metropolis"), []
    monkeypatch.setattr(
        views, "distances_from", lambda *given: searches.append(given) or distances_from(*given)
    )
    graph, start = views.CellGraph("pacman", maze), maze.cell(maze.layout.start.tile)
    assert max(graph.distance(start, cell) for cell in maze.walkable) < FAR
    assert len(searches) == 2
