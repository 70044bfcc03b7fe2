"""What the kinds of model share, and how a model is shown a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.agent_file import AgentInfo
from neurocade.ai.spec import Senses, find_senses, roles_of
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, boxed
from neurocade.game.games import ai_part
from neurocade.game.spec import course_from, find_game, with_options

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


class ModelSenses(NamedTuple):
    """A model's input: an environment's observation, or else the rows of a network's senses.

    The rows are those of the actions, end to end. `export` writes models that take them.
    """

    game: str
    seat: Seat
    name: str
    rows: Senses | None = None

    @classmethod
    def of_agent(cls, info: AgentInfo) -> "ModelSenses":
        named = cls(info.game, info.seat, info.senses)
        if info.reads_rows:
            rows = find_senses(info.game, info.senses, info.seat, info.senses_version)
            return named._replace(rows=rows)
        named.environment.observer(info.senses)
        return named

    @property
    def environment(self) -> Any:
        """The EnvironmentSpec of its game and seat."""
        return ai_part(self.game, "environment").of_seat(self.seat)

    @property
    def actions(self) -> int:
        return int(self.environment.role.actions)

    @property
    def shape(self) -> Shape:
        """The shape of an observation on the default level. Planes may have any two sides."""
        if self.rows:
            return (self.actions * len(self.rows.labels),)
        level, spec = course_from(default_config(), self.game).level, self.environment
        first, *sides = spec.observer(self.name).on(spec, level, boxed(level.layout))[0].shape
        return first, *[None] * len(sides)

    @property
    def depends_on_level(self) -> bool:
        """Whether the shape of an observation changes with the size of the level."""
        return not self.rows and bool(self.environment.observer(self.name).shows_level)

    def takes_any_length(self, model: Model) -> bool:
        """Whether a flat input of another length than `shape` may be for another level's size."""
        return self.depends_on_level and len(self.shape) == 1 and model.takes((None,))

    def directions(self, view: Any) -> list[Direction]:
        """What each action means now."""
        return list(self.environment.moves(view))

    def observation(self, view: Any) -> Array:
        if self.rows is None:
            return np.asarray(self.environment.observation(self.name, view))
        return self.rows.read(view.state, view.level, view.actor)[0][self.directions(view)].ravel()

    def first_view(self, level: str | None) -> Any:
        """What this seat sees as a game begins, on the given level or else the default one."""
        course = course_from(with_options(default_config(), self.game, level=level), self.game)
        if self.seat == PLAYER:
            return course.view(course.new_state(0))
        course = course.with_rival()
        return course.view(course.new_state(0), 1)

    def choice(self, view: Any, answer: Answer) -> tuple[Direction, dict[Direction, float]]:
        """The move that an answer means, and the number that it gives each legal move.

        The highest number wins, and of equal ones the first action's. An action that the model
        chose itself has no numbers, and may lead into a wall, as it may in the environment.
        """
        legal, ways = view.legal, self.directions(view)
        if isinstance(answer.outputs, int):
            return ways[answer.outputs], {}
        pairs = zip(ways, answer.outputs, strict=True)
        numbers = {way: float(number) for way, number in pairs if way in legal}
        if np.isnan([*numbers.values()]).any():
            raise NeurocadeError("it gave NaN for a legal move.")
        return max(numbers, key=numbers.__getitem__), numbers

    def agent_info(self, algorithm: str, chosen_by: str) -> AgentInfo:
        return AgentInfo(
            game=self.game,
            seat=self.seat,
            algorithm=algorithm,
            senses=self.name,
            senses_version=self.rows.version if self.rows else 1,
            reads_rows=self.rows is not None,
            rules_version=find_game(self.game).rules_version,
            chosen_by=chosen_by,
        )


def _all_senses(game: str) -> Iterator[ModelSenses]:
    """Yields the environments' senses first, and the player's before the rival's."""
    environment = ai_part(game, "environment")
    for role in roles_of(game):
        if role is environment.role or environment.rival:
            names = environment.of_seat(role.seat).observers
            yield from (ModelSenses(game, role.seat, name) for name in names)
    for rows in ai_part(game, "spec").senses:
        if rows.role.actions and not getattr(rows, "board", None):
            yield ModelSenses(game, rows.seat, rows.name, rows)


def fitting_senses(model: Model, game: str, name: str) -> ModelSenses:
    """The senses of this name that fit the model, whose input's shape tells its seat."""
    offered = list(_all_senses(game))
    if not (named := [each for each in offered if each.name == name]):
        names = ", ".join(dict.fromkeys(each.name for each in offered))
        raise NeurocadeError(f"{game} has no senses named {name!r}. Try: {names}.")
    for each in named:
        if model.takes(each.shape) or each.takes_any_length(model):
            return each
    others = [each.name for each in offered if model.takes(each.shape)]
    cure = f"It fits the senses `{others[0]}`." if others else "Check the game and the senses."
    raise NeurocadeError(
        f"it takes an input of shape {shape_text(model.input_shape)}, but {game} with `{name}` "
        f"gives {shape_text(named[0].shape)}. {cure}"
    )
