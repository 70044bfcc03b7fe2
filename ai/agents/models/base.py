"""What the kinds of model share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from neurocade.game.core.records import Array

Shape = tuple[int | None, ...]  # None stands for any length


def shape_text(shape: Shape) -> str:
    lengths = ["any" if length is None else str(length) for length in shape]
    return f"({', '.join(lengths)}{',' * (len(shape) == 1)})"


class Answer(NamedTuple):
    """What a model gives for one observation."""

    outputs: Array | int  # a number for each action, or the action itself
    memory: Any = None  # to give it with the next observation, if it is recurrent


class Inference(NamedTuple):
    """One pass through a model, which another thread may cancel."""

    run: Callable[[], Answer]
    cancel: Callable[[], None] = lambda: None


class Model(ABC):
    """A checked model. It keeps nothing between two passes, so threads may share it."""

    input_shape: Shape  # as its file declares it

    @abstractmethod
    def takes(self, shape: Shape) -> bool:
        """Whether it can be given an observation of this shape."""

    @abstractmethod
    def inference(self, observation: Array, actions: int, memory: Any) -> Inference:
        """Prepares one pass. `memory` is None at the start of a game."""
