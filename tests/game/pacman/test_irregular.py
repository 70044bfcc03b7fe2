from neurocade.game.generation import beside
from neurocade.game.pacman.irregular import generate_irregular_maze
from neurocade.game.pacman.level import parse_maze


def has_dead_end(maze):
    return any(
        len(beside(cell) & maze.walkable) == 1 and 0 < cell[0] < maze.width - 1
        for cell in maze.walkable
    )


def has_room(maze):
    return any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= maze.walkable for x, y in maze.walkable)


def test_every_maze_is_valid_and_together_they_vary():
    mazes = [parse_maze(generate_irregular_maze(seed)) for seed in range(60)]
    assert all(maze.walkable == set(maze.tile_at) for maze in mazes)
    assert {int(maze.layout.ghost_count) for maze in mazes} == {1, 2, 3, 4}
    assert sum(map(has_dead_end, mazes)) > 45
    assert 20 < sum(map(has_room, mazes)) < 55


def test_a_seed_always_gives_the_same_maze():
    assert generate_irregular_maze(7) == generate_irregular_maze(7) != generate_irregular_maze(8)
