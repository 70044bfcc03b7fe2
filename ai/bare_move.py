"""One move by the rules of either game, with no senses and no reward."""

from game.linking import Switch
from game.pacman import rules as pacman_rules
from game.pacman.state import PacManState
from game.snake import rules as snake_rules
from game.snake.state import SnakeState

move = Switch({PacManState.dtype: pacman_rules.move, SnakeState.dtype: snake_rules.move})
