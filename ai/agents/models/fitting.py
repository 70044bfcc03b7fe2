"""Which senses a model reads, and what its answer means.

They are an environment's observation, or else the rows of a network's senses, as `export` has them.
"""

from typing import Any

import numpy as np

from neurocade.ai.agents.agent_file import AgentInfo
from neurocade.ai.agents.models.base import Answer, Model, Shape, shape_text
from neurocade.ai.spec import Senses, find_observation, find_role, find_senses, observations_of
from neurocade.game.controller import PLAYER
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import ai_part
from neurocade.game.spec import course_from, find_game, with_options


def senses_of_model(info: AgentInfo) -> Senses:
    if info.reads_rows:
        return find_senses(info.game, info.senses, info.seat, info.senses_version)
    senses = find_observation(find_role(info.game, info.seat), info.senses, info.senses_version)
    if senses.version != info.senses_version:
        raise NeurocadeError("made by a newer Neurocade. Upgrade to open it.")
    return senses


def model_info(senses: Senses, algorithm: str, chosen_by: str) -> AgentInfo:
    """The header of a model's agent file."""
    return AgentInfo(
        game=senses.game,
        seat=senses.seat,
        algorithm=algorithm,
        senses=senses.name,
        senses_version=senses.version,
        reads_rows=senses not in observations_of(senses.role),
        rules_version=find_game(senses.game).rules_version,
        chosen_by=chosen_by,
    )


def input_shape(senses: Senses) -> Shape:
    """The shape of an observation on the default level. Planes may have any two sides."""
    first, *sides = senses.observation_shape(course_from(default_config(), senses.game).level)
    return first, *[None] * len(sides)


def _fits(model: Model, senses: Senses) -> bool:
    """A flat input of another length than the usual one may be for a level of another size."""
    shape = input_shape(senses)
    takes_any_level = senses.form.shows_level and len(shape) == 1 and model.takes((None,))
    return model.takes(shape) or takes_any_level


def fitting_senses(model: Model, game: str, name: str, version: int | None = None) -> Senses:
    """The senses of this name that fit the model, whose input's shape tells its seat.

    Without a version, the oldest that fits is taken. An environment's senses come before others.
    """
    spec = ai_part(game, "spec")
    offered: list[Senses] = [*spec.observations, *(s for s in spec.senses if s.form.has_rows)]
    if not (named := [each for each in offered if each.name == name]):
        names = ", ".join(dict.fromkeys(each.name for each in offered))
        raise NeurocadeError(f"{game} has no senses named {name!r}. Try: {names}.")
    if version is not None:
        roles = dict.fromkeys(each.role for each in spec.observations if each.name == name)
        named = [find_observation(role, name, version) for role in roles] or named
    exact = (each for each in named if model.takes(input_shape(each)))
    if found := next(exact, None) or next((each for each in named if _fits(model, each)), None):
        return found
    others = [each for each in offered if model.takes(input_shape(each))]
    hint = "Check the game and the senses."
    if others:
        which = f", in version {others[0].version}" if others[0].name == name else ""
        hint = f"It fits the senses `{others[0].name}`{which}."
    raise NeurocadeError(
        f"it takes an input of shape {shape_text(model.input_shape)}, but {game} with `{name}` "
        f"gives {shape_text(input_shape(named[0]))}. {hint}"
    )


def first_view(senses: Senses, level: str | None) -> Any:
    """What the senses' seat sees as a game begins, on the given level or else the default one."""
    course = course_from(with_options(default_config(), senses.game, level=level), senses.game)
    if senses.seat == PLAYER:
        return course.view(course.new_state(0))
    course = course.with_rival()
    return course.view(course.new_state(0), 1)


def chosen_move(
    senses: Senses, view: Any, answer: Answer
) -> tuple[Direction, dict[Direction, float]]:
    """The move that an answer means, and the number that it gives each legal move.

    The highest number wins, and of equal ones the first action's. An action that the model
    chose itself has no numbers, and may lead into a wall, as it may in the environment.
    """
    legal, ways = view.legal, senses.role.moves(view)
    if isinstance(answer.outputs, int):
        return ways[answer.outputs], {}
    pairs = zip(ways, answer.outputs, strict=True)
    numbers = {way: float(number) for way, number in pairs if way in legal}
    if np.isnan([*numbers.values()]).any():
        raise NeurocadeError("it gave NaN for a legal move.")
    return max(numbers, key=numbers.__getitem__), numbers
