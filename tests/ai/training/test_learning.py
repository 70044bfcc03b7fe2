"""Short proofs that the learners learn: each must end far above where it began."""

from tests.ai.training.runs import finish, rows, start

ONE_BOARD = "validation.pacman=[{games: 10, boards_to_win: 1}]"


def curve(folder, column="validation_progress"):
    return [float(row[column]) for row in rows(folder) if row[column]]


def test_neat_learns_pacman(tmp_path):
    """The genomes start with no links, so picking the best of the first ones could not pass."""
    changes = [
        "neat.ini=[initial_connection = unconnected]",
        "neat.population=40",
        "neat.add_link=0.8",
        "neat.validate_every=4",
        "neat.pacman.curriculum=[{lives: 1, boards_to_win: 1, moves: 300}]",
    ]
    finish(start(tmp_path, "neat", ONE_BOARD, *changes, game="pacman", generations=8))
    untrained, first_generation, *_, last = curve(tmp_path)
    assert max(untrained, first_generation) < 0.2 and last > 0.6


def test_dqn_learns_pacman(tmp_path):
    changes = ["dqn.exploration_steps=15000", "dqn.average_rate=0.05", "dqn.learning_rate=0.005"]
    changes += ["dqn.pacman.curriculum=[{boards_to_win: 1, games: 4}]"]
    finish(start(tmp_path, "dqn", ONE_BOARD, *changes, game="pacman", steps=48_000))
    untrained, *_, last = curve(tmp_path)
    assert untrained < 0.4 and last > 0.8


def test_graph_learns_snake(tmp_path):
    """Its usual rewards teach caution first, which takes too long to turn into apples."""
    changes = ["graph.exploration_steps=15000", "graph.average_rate=0.05", "graph.batch=64"]
    changes += ["graph.learning_rate=0.003", "graph.steps_per_update=100"]
    changes += ["graph.snake.curriculum=[{level: 6x6, games: 8}]"]
    changes += ["graph.snake.rewards={food: 1, death: -1, dead_end: 0}", "graph.snake.discount=0.9"]
    changes += ["validation.snake=[{games: 20, level: 6x6}]"]
    finish(start(tmp_path, "graph", *changes, steps=60_000))
    untrained, *_, last = curve(tmp_path)
    assert untrained < 0.15 and last > 0.4
