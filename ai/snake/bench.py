"""For the benchmark: Snake's boards, and the senses that the plain-Python baseline also has."""

from functools import partial

from neurocade.ai.bench.spec import BenchSpec, LevelSizes
from neurocade.game.snake.level import open_field
from neurocade.game.snake.spec import SnakeCourse

_READERS = [partial(open_field.__wrapped__, *size) for size in ((20, 20), (64, 63))]

SPEC = BenchSpec(
    rival="duel-neat", gym_senses="basic", sizes=LevelSizes(lambda: _READERS, SnakeCourse)
)
