"""RoleSpec and Senses: all that shared code may know about how agents play a game."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from pkgutil import resolve_name
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from neurocade.ai.board import BoardFormat
from neurocade.ai.grid import LocalGrid
from neurocade.ai.sensing import (
    PLANES,
    ROWS,
    Form,
    NoScratch,
    board_form,
    member_sensor,
    own_sensor,
    row_observer,
    sense_by_drawing,
    whole_observer,
)
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record, boxed
from neurocade.game.games import GAMES, ai_part
from neurocade.game.spec import Course


class BuiltIn(NamedTuple):
    """A built-in agent is code, and has no file."""

    algorithm: str
    searches: bool
    maker: str  # module:name, imported when it is first wanted

    def make(self) -> Agent:
        make: Callable[[], Agent] = resolve_name(self.maker)
        return make()


class Team(NamedTuple):
    """A team is a role that steers several actors. Its senses' kernels also take the member."""

    size: Callable[[Any], int]  # the most members that a game on this course can have
    never_chooses: str = "the team never has a choice"  # why a level is no use for training


class Rivalry(NamedTuple):
    """A rivalry says whom a role meets, if it always has an opponent."""

    opponent_seat: Seat  # whose agents can be that opponent. The role's own seat allows self-play
    usual_opponents: tuple[str, ...]  # untrained controls meet the first; trained agents the last


@kernel
def _no_heading(state: Any, actor: int) -> int:
    return 0


@kernel
def _action_is_direction(heading: int, action: int) -> int:
    return action


def _new_state(course: Course, seed: int, late: float) -> Any:
    return course.new_state(seed)


@dataclass(frozen=True, eq=False, kw_only=True)
class RoleSpec:
    """A role is what a network trains as: a seat of a game, with its moves and rewards."""

    name: str  # of its sections in the settings
    game: str
    seat: Seat
    title: str
    plural: str  # ends the sentence "dqn does not learn ..."
    terms: Any  # a NamedTuple of floats. A reward is the sum of each term times its weight
    # Kernel: (state, layout, choice, weights) -> (terms, events), for a move with no rival seated.
    step: Kernel | None = None
    # Kernel: (state, layout, account, actor, weights) -> terms, for a step with a rival seated.
    # Its weights may be an array, so it reads them by their places.
    terms_after: Kernel | None = None
    is_over: Kernel  # (state, layout) -> whether the game has ended, or stalled between two moves
    legal_moves: Kernel  # (state, layout, actor) -> a bit for each direction
    # Kernel: (state, layout) -> the player's x and y in tiles, heading, and length in cells.
    pose: Kernel | None = None
    endings: int = events.DIED  # events after which later rewards do not count
    actions: int = 0  # of its environment, and so the outputs of a policy
    heading: Kernel = _no_heading  # (state, actor) -> the direction that its actions turn from
    direction: Kernel = _action_is_direction  # (that heading, action) -> the move that it means
    # The first state of a training game, from the course, the seed and the lesson's `late`.
    training_start: Callable[[Any, int, float], Any] = _new_state
    rivalry: Rivalry | None = None
    team: Team | None = None
    built_in: Mapping[str, BuiltIn] = field(default_factory=dict)  # besides `random`
    strength: str = "scores {score:,.1f} on {level}"  # to fill from a Measurement

    @property
    def has_self_play(self) -> bool:
        return self.rivalry is not None and self.rivalry.opponent_seat == self.seat

    @property
    def trains_in(self) -> Seat:
        """The seat that a learner takes. The seats of a duel are alike, so it takes the first."""
        return PLAYER if self.has_self_play else self.seat

    @property
    def opponent_seat(self) -> Seat:
        """The seat whose agents can play against this role."""
        return self.rivalry.opponent_seat if self.rivalry else RIVAL

    def weights(self, **given: float) -> Any:
        """Give a weight for each of `terms`. Those not given are 0."""
        return self.terms(**{name: float(given.get(name, 0)) for name in self.terms._fields})

    def moves(self, view: Any) -> list[Direction]:
        """The direction that each action means in a state view."""
        heading = int(view.heading)
        return [DIRECTIONS[self.direction(heading, action)] for action in range(self.actions)]


@kernel
def _hold_choice(state: Any, layout: Any, choice: int) -> int:
    return choice


@kernel
def _no_rivals(state: Any, layout: Any) -> int:
    return 0


@kernel
def _swap_nothing(state: Any, layout: Any) -> None:
    pass


@kernel
def _no_score(state: Any) -> int:
    return 0


class Seating(NamedTuple):
    """The kernels by which the stepper asks a game's seats, as a Match does through the Course.

    The defaults suit a game with one seat, in which each tick is a move.
    """

    steer: Kernel = _hold_choice  # (state, layout, choice) -> the direction to hold in this tick
    choosing_rivals: Kernel = _no_rivals  # (state, layout) -> a bit for each actor with a choice
    swap_seats: Kernel = _swap_nothing  # (state, layout): a duel becomes as the other seat sees it
    score: Kernel = _no_score  # (state) -> the player's, if a reward counts points


class _Scratches(threading.local):
    def __init__(self) -> None:
        self.by_level: WeakKeyDictionary[Any, Record] = WeakKeyDictionary()


@dataclass(frozen=True)
class Senses:
    """Senses are what a network is told of a game, in our learners or in an environment.

    An agent's file holds the name and the version. To change a meaning, add a new version.
    """

    role: RoleSpec
    name: str
    version: int
    labels: tuple[str, ...]
    kernel: Kernel  # (state, layout, scratch, out) -> the legal moves, as bits
    scratch_type: type[Record]
    glossary: str  # the section of assets/senses.yaml that has words for its `parts`
    form: Form = ROWS
    grid: LocalGrid | None = None  # if a row is a picture of the cells nearby
    board: BoardFormat | None = None  # if they are one array for the whole level, and not rows
    stored_as: type[np.floating] = np.float32  # in a replay, which long rows would make too large
    search: str = ""  # module:name of a ValueSearch, if a network values positions by them
    _scratches: _Scratches = field(default_factory=_Scratches, repr=False, compare=False)

    @classmethod
    def of_grid(
        cls, role: RoleSpec, name: str, version: int, grid: LocalGrid, kernel: Kernel, scratch: Any
    ) -> "Senses":
        labels = tuple(f"{plane}({x},{y})" for plane, x, y in grid.places)
        return cls(role, name, version, labels, kernel, scratch, f"{role.name}_grid", grid=grid)

    @classmethod
    def of_board(
        cls, role: RoleSpec, version: int, board: BoardFormat, kernel: Kernel, scratch: Any
    ) -> "Senses":
        glossary, form, labels = f"{role.name}_board", board_form(board), board.labels
        return cls(role, "board", version, labels, kernel, scratch, glossary, form, board=board)

    @classmethod
    def of_planes(cls, role: RoleSpec, planes: tuple[str, ...], draw: Kernel) -> "Senses":
        """Make senses that show the level as planes of bytes: an environment's `grid`."""
        return cls(role, "grid", 1, planes, sense_by_drawing(draw), NoScratch, "", PLANES)

    @property
    def game(self) -> str:
        return self.role.game

    @property
    def seat(self) -> Seat:
        return self.role.seat

    @cached_property
    def sensor(self) -> Kernel:
        """This kernel fills `out` with an actor's senses, and returns its legal moves.

        It takes (states, layouts, actor, scratches, out).
        """
        if self.role.team:
            return member_sensor(self.kernel)
        return own_sensor(self.kernel, seating_of(self.game).swap_seats)

    @cached_property
    def observer(self) -> Kernel:
        """This kernel writes an actor's observation to `out`.

        It takes (states, layouts, actor, scratches, rows, out).
        """
        if self.form.has_rows:
            return row_observer(self.sensor, self.role.heading, self.role.direction)
        return whole_observer(self.sensor)

    @property
    def parts(self) -> dict[str, range]:
        """List what can be switched off, by name: each sense, or each plane of a grid."""
        names = self.grid.planes if self.grid else self.labels
        return {name: range(n, len(self.labels), len(names)) for n, name in enumerate(names)}

    def scratch(self, level: Any) -> Record:
        """Give this thread's working memory for a level."""
        held = self._scratches.by_level
        if level not in held:
            held[level] = self.scratch_type.blank()
        return held[level]

    def blank(self, level: Any = None) -> Array:
        """Make an array for the kernel to fill. Only senses of the whole level need `level`."""
        return np.zeros(self.form.shape(len(self.labels), level), self.form.dtype)

    def read(
        self, state: Any, level: Any, actor: int = 0, scratch: Record | None = None
    ) -> tuple[Array, int]:
        """Read a state's senses, and the legal moves as bits. Other moves' rows are zero."""
        rows = self.blank(level)
        return rows, self.sensor(*self._arguments(state, level, actor, scratch), rows)

    def observation_shape(self, level: Any) -> tuple[int, ...]:
        if self.form.has_rows:
            return (self.role.actions * len(self.labels),)
        return self.form.shape(len(self.labels), level)

    def observation(self, view: Any) -> Array:
        """Show a state view as an environment does, with any rows end to end by action."""
        out = np.empty(self.observation_shape(view.level), self.form.dtype)
        self.observer(*self._arguments(view.state, view.level, view.actor), self.blank_rows(), out)
        return out

    def blank_rows(self) -> Array:
        """Make the rows that `observer` works in."""
        return np.zeros((4, len(self.labels)), np.float32)

    def _arguments(
        self, state: Any, level: Any, actor: int, scratch: Record | None = None
    ) -> tuple[Array, Array, int, Array]:
        """Box a kernel's arguments. Only a team's actor matters, as a duellist's view is turned."""
        scratch = self.scratch(level) if scratch is None else scratch
        return boxed(state), boxed(level.layout), actor if self.role.team else 0, boxed(scratch)


class AiSpec(NamedTuple):
    """A game's roles and their senses. It is the `SPEC` in the game's spec.py under ai/."""

    roles: tuple[RoleSpec, ...]
    senses: tuple[Senses, ...]  # every version. A role's first name is its default
    observations: tuple[Senses, ...] = ()  # those that the environments offer, in the same way
    seating: Seating = Seating()


def roles_of(game: str) -> tuple[RoleSpec, ...]:
    spec: AiSpec = ai_part(game, "spec")
    return spec.roles


def seating_of(game: str) -> Seating:
    spec: AiSpec = ai_part(game, "spec")
    return spec.seating


def all_roles() -> list[RoleSpec]:
    """List every game's roles: the players' first, and then the rivals'."""
    roles = [role for game in GAMES for role in roles_of(game)]
    return sorted(roles, key=lambda role: role.seat != PLAYER)


def find_role(game: str, seat: Seat = PLAYER) -> RoleSpec:
    for role in roles_of(game):
        if role.seat == seat:
            return role
    raise NeurocadeError(f"{game} has no {seat} seat.")


def role_in(course: Course, seat: Seat) -> RoleSpec:
    """Find the role of whoever has this seat. In a duel, both have the rival's."""
    return find_role(course.game, course.agent_seat(seat))


def senses_of(role: RoleSpec) -> dict[str, Senses]:
    """Give the newest version of each of a role's senses, by name."""
    listed = [senses for senses in ai_part(role.game, "spec").senses if senses.role is role]
    return {senses.name: senses for senses in sorted(listed, key=lambda senses: senses.version)}


def find_senses(
    game: str, name: str | None = None, seat: Seat = PLAYER, version: int | None = None
) -> Senses:
    """Find a role's senses. By default they are its first, in their newest version."""
    role = find_role(game, seat)
    offered = senses_of(role)
    name = next(iter(offered)) if name is None else name
    if name not in offered:
        who = game if seat == PLAYER else f"{game}'s rival seat"
        raise NeurocadeError(f"{who} has no senses named {name!r}. Try: {', '.join(offered)}.")
    version = offered[name].version if version is None else version
    spec: AiSpec = ai_part(game, "spec")
    for senses in spec.senses:
        if (senses.role, senses.name, senses.version) == (role, name, version):
            return senses
    if version > offered[name].version:
        raise NeurocadeError("made by a newer Neurocade. Upgrade to open it.")
    raise NeurocadeError(f"damaged: the `{name}` senses have no version {version}.")


def observations_of(role: RoleSpec) -> list[Senses]:
    """List every version of the senses that the role's environment offers."""
    spec: AiSpec = ai_part(role.game, "spec")
    return [senses for senses in spec.observations if senses.role is role]


def find_observation(role: RoleSpec, name: str, version: int = 1) -> Senses:
    """Find an environment's senses, in their newest version up to this one."""
    offered = observations_of(role)
    if not (named := [senses for senses in offered if senses.name == name]):
        names = ", ".join(dict.fromkeys(senses.name for senses in offered))
        raise NeurocadeError(f"senses: {role.name} has none named {name!r}. Try: {names}.")
    newest = max(senses.version for senses in ai_part(role.game, "spec").observations)
    if not isinstance(version, Integral) or not 1 <= version <= newest:
        raise NeurocadeError(f"senses_version cannot be {version!r}. Use 1 to {newest}.")
    fitting = [senses for senses in named if senses.version <= version]
    return max(fitting or named[:1], key=lambda senses: senses.version)
