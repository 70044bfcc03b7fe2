"""RoleSpec and Senses: all that shared code may know about how agents play a game."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from neurocade.ai.board import BoardFormat
from neurocade.ai.grid import LocalGrid
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core import events
from neurocade.game.core.compiled import Kernel
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.records import Array, Record
from neurocade.game.games import GAMES, ai_part
from neurocade.game.spec import Course


class BuiltIn(NamedTuple):
    """An agent that is code, and has no file."""

    algorithm: str
    searches: bool
    maker: str  # module:name, imported when it is first wanted

    def make(self) -> Agent:
        make: Callable[[], Agent] = resolve_name(self.maker)
        return make()


class Team(NamedTuple):
    """For a role that steers several actors. Its position is a state and whose choice is next."""

    position: Callable[[Any, int], Any]  # from a state, which is copied, and an actor
    state: Callable[[Any], Any]  # the one inside a position
    actor: Callable[[Any], int]
    never_chooses: str = "the team never has a choice"  # why a level is no use for training


class Rivalry(NamedTuple):
    """For a role that plays against a network in the other seat."""

    opponent_seat: Seat  # whose senses that network has. The role's own seat allows self-play
    usual_opponents: tuple[str, ...]  # untrained controls meet the first; trained agents the last
    # Makes the role's `step`, given the kernel (state, layout, opponent) -> the opponent's move.
    step_against: Callable[[Kernel], Kernel]


@dataclass(frozen=True, eq=False, kw_only=True)
class RoleSpec:
    """What a network can be trained as: a seat of a game, with its step and its rewards.

    Its kernels take a position, which is the game's state unless the role is a `team`.
    """

    name: str  # of its sections in config.yaml
    game: str
    seat: Seat
    title: str
    plural: str  # ends the sentence "dqn does not learn ..."
    terms: Any  # a NamedTuple of floats. A reward is the sum of each term times its weight
    # Kernel: (position, layout, choice, weights, opponent) -> (terms, events). A role with a
    # `rivalry` has none of its own.
    step: Kernel | None = None
    # Kernel: (state, layout, events, points) -> terms, for a move that a Match has made.
    terms_after: Kernel | None = None
    is_over: Kernel  # (position, layout) -> whether the game has ended or stalled
    legal_moves: Kernel | None = None  # (state, layout) -> bits; lets `random` play compiled
    # Kernel: (state, layout) -> the player's x and y in tiles, heading, and length in cells.
    pose: Kernel | None = None
    endings: int = events.DIED  # events after which later rewards do not count
    actions: int = 0  # of its environment, and so the outputs of a policy
    # The first state of a training game, from the course, the seed and the lesson's `late`.
    training_start: Callable[[Any, int, float], Any] = lambda course, seed, _: course.new_state(
        seed
    )
    rivalry: Rivalry | None = None
    team: Team | None = None
    built_in: Mapping[str, BuiltIn] = field(default_factory=dict)  # besides `random`
    strength: str = "scores {score:,.1f} on {level}"  # to fill from a Measurement

    @property
    def has_self_play(self) -> bool:
        return self.rivalry is not None and self.rivalry.opponent_seat == self.seat

    def weights(self, **given: float) -> Any:
        """A weight for each of `terms`. Those not given are 0."""
        return self.terms(**{name: float(given.get(name, 0)) for name in self.terms._fields})

    def state_of(self, position: Any) -> Any:
        return self.team.state(position) if self.team else position

    def view(self, course: Course, position: Any) -> Any:
        """What the actor whose choice is next sees."""
        return course.view(self.state_of(position), self.team.actor(position) if self.team else 0)


class _Scratches(threading.local):
    def __init__(self) -> None:
        self.by_level: WeakKeyDictionary[Any, Record] = WeakKeyDictionary()


@dataclass(frozen=True)
class Senses:
    """What a network is told of a game: a row of numbers for each legal move.

    An agent's file holds the name and the version. To change a meaning, add a new version.
    """

    role: RoleSpec
    name: str
    version: int
    labels: tuple[str, ...]
    kernel: Kernel  # (position, layout, scratch, rows) -> the legal moves, as bits
    scratch_type: type[Record]
    glossary: str  # the section of assets/senses.yaml that has words for its `parts`
    grid: LocalGrid | None = None  # if a row is a picture of the cells nearby
    board: BoardFormat | None = None  # if they are one array for the whole level, and not rows
    stored_as: type[np.floating] = np.float32  # in a replay, which long rows would make too large
    _scratches: _Scratches = field(default_factory=_Scratches, repr=False, compare=False)

    @classmethod
    def of_grid(
        cls, role: RoleSpec, name: str, version: int, grid: LocalGrid, kernel: Kernel, scratch: Any
    ) -> "Senses":
        labels = tuple(f"{plane}({x},{y})" for plane, x, y in grid.places)
        return cls(role, name, version, labels, kernel, scratch, f"{role.name}_grid", grid)

    @classmethod
    def of_board(
        cls, role: RoleSpec, version: int, board: BoardFormat, kernel: Kernel, scratch: Any
    ) -> "Senses":
        glossary = f"{role.name}_board"
        return cls(role, "board", version, board.labels, kernel, scratch, glossary, board=board)

    @property
    def game(self) -> str:
        return self.role.game

    @property
    def seat(self) -> Seat:
        return self.role.seat

    def can_face(self, other: "Senses") -> bool:
        """Whether this role's opponent may have those senses: its seat's usual, in any version."""
        if not (rivalry := self.role.rivalry):
            return False
        usual = find_senses(self.game, seat=rivalry.opponent_seat)
        return other.role is usual.role and other.name == usual.name

    @property
    def parts(self) -> dict[str, range]:
        """What can be switched off, by name: each sense, or each plane of a grid."""
        names = self.grid.planes if self.grid else self.labels
        return {name: range(n, len(self.labels), len(names)) for n, name in enumerate(names)}

    def scratch(self, level: Any) -> Record:
        """This thread's working memory for a level."""
        held = self._scratches.by_level
        if level not in held:
            held[level] = self.scratch_type.blank()
        return held[level]

    def blank(self, level: Any = None) -> Array:
        """An array for the kernel to fill. Only `board` senses need the level."""
        if self.board:
            return np.zeros(self.board.size(level.width, level.height), np.uint8)
        return np.zeros((4, len(self.labels)), np.float32)

    def read(
        self, state: Any, level: Any, actor: int = 0, scratch: Record | None = None
    ) -> tuple[Array, int]:
        """The senses, and the legal moves as bits. The row of a move that is not legal is zero."""
        scratch = self.scratch(level) if scratch is None else scratch
        rows, team = self.blank(level), self.role.team
        position = team.position(state, actor) if team else state
        return rows, self.kernel(position, level.layout, scratch, rows)


class SenseReader:
    """Reads the senses for one player, with working memory for the latest level only.

    That memory can take 9 MB. `Senses.scratch` would keep one for each cached level in each thread.
    """

    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self._level: Any = None
        self._scratch: Record | None = None

    def read(self, view: Any) -> tuple[Array, int]:
        if view.level is not self._level:
            self._level, self._scratch = view.level, self._senses.scratch_type.blank()
        return self._senses.read(view.state, view.level, view.actor, self._scratch)


class AiSpec(NamedTuple):
    """A game's roles and their senses. It is the `SPEC` in the game's spec.py under ai/."""

    roles: tuple[RoleSpec, ...]
    senses: tuple[Senses, ...]  # every version. A role's first name is its default


def roles_of(game: str) -> tuple[RoleSpec, ...]:
    spec: AiSpec = ai_part(game, "spec")
    return spec.roles


def all_roles() -> list[RoleSpec]:
    """The players' first, then the rivals'."""
    roles = [role for game in GAMES for role in roles_of(game)]
    return sorted(roles, key=lambda role: role.seat != PLAYER)


def find_role(game: str, seat: Seat = PLAYER) -> RoleSpec:
    for role in roles_of(game):
        if role.seat == seat:
            return role
    raise NeurocadeError(f"{game} has no {seat} seat.")


def senses_of(role: RoleSpec) -> dict[str, Senses]:
    """The newest version of each, by name."""
    listed = [senses for senses in ai_part(role.game, "spec").senses if senses.role is role]
    return {senses.name: senses for senses in sorted(listed, key=lambda senses: senses.version)}


def find_senses(
    game: str, name: str | None = None, seat: Seat = PLAYER, version: int | None = None
) -> Senses:
    """By default, the role's first senses, in their newest version."""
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
