def food_in(maze, food):
    return int((maze.layout.food[: maze.places] == food).sum())
