"""Agent, the one interface of all that plays but people, and where the window gets its agents."""
# ruff: noqa: B027  (most of what an Agent can be told, it may ignore)

import random
import uuid
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

from neurocade.game.controller import PLAYER, Seat, Thinking
from neurocade.game.core.directions import Direction
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import ADDRESS, without_password

Values = dict[Direction, float]
THINK = "think:"  # before a network's name, it names that network thinking ahead


@dataclass(frozen=True)
class AgentCard:
    """What lists and results say of an agent."""

    name: str
    algorithm: str = ""
    strength: str = ""  # one measured line of text, or "" if it was never measured
    shipped: bool = False
    searches: bool | None = False  # whether it simulates the game ahead; None if nobody knows
    problem: str = ""  # why a damaged file cannot play
    is_plugin: bool = False  # it runs somebody's code: their Python, or their server
    # A file that the registry merely found. Show this path and ask, before loading `name`.
    python_to_confirm: str = ""
    algorithm_title: str = ""  # for lists, if the algorithm's name alone says too little
    style: str = ""  # a line about how it plays
    warning: str = ""  # why an imported agent may play badly
    handicap: str = ""  # a few words, such as "30% at random"
    is_thinking: bool = False  # it is `think:` and another agent's name
    file: Path | None = field(default=None, compare=False)  # once loaded, if it has an agent file
    colour: tuple[int, ...] | None = None  # that it asks to be drawn in

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", without_password(self.name))


SOMEBODY = AgentCard("somebody")  # stands for a person, or for actions from outside


def is_python(agent: str) -> bool:
    """Whether loading this runs a file. Load it only if the user has just named or confirmed it.

    A name that comes from a card, a stored choice or any other file is not enough.
    """
    return agent.lower().endswith(".py")


def needs_consent(agent: str) -> bool:
    """Whether loading this runs a file or contacts an address. No stored name may do either."""
    return is_python(agent) or bool(ADDRESS.search(agent))


class PluginError(NeurocadeError):
    """A plug-in raised, returned nonsense, exited or took too long. The message is one line."""

    def __init__(self, cause: str, file: str, line: int | None = None) -> None:
        super().__init__(f"{file}{f', line {line}' if line else ''}: {cause.rstrip('.')}.")
        self.cause, self.file, self.line = cause, file, line


class Conduct(NamedTuple):
    """How a plug-in has played one game, or several. Importing and compiling are not counted."""

    moves: int = 0
    illegal_moves: int = 0  # not in `view.legal`
    seconds: float = 0.0
    slowest: float = 0.0  # seconds, for one move
    missed_moves: int = 0  # a server's late or bad answers, for which its last move was repeated

    def joined(self, other: "Conduct") -> "Conduct":
        return Conduct(
            self.moves + other.moves,
            self.illegal_moves + other.illegal_moves,
            self.seconds + other.seconds,
            max(self.slowest, other.slowest),
            self.missed_moves + other.missed_moves,
        )


class ImaginedLine(NamedTuple):
    """A way in which an agent imagined that play would go on."""

    move: Direction  # its first
    cells: list[tuple[int, int]]  # from where the agent is
    ends_badly: bool  # in a death or a stall, or for the ghosts with Pac-Man's escape
    is_chosen: bool


@dataclass(frozen=True, eq=False)
class Explanation:
    """One decision of an agent, with all that the agent can tell about it."""

    view: Any
    move: Direction | None
    values: Values | None = None  # on the agent's own scale
    path: list[tuple[int, int]] | None = None  # the cells that it means to visit
    details: Any = None  # more of its plan, which the game's BrainSpec draws
    lines: Sequence[ImaginedLine] = ()  # if it thinks ahead
    overruled: str = ""  # a sentence, if something other than its values decided the move
    choice: Any = None  # a network's reasons, as a Choice
    chooser: Any = None  # the NetworkPlayer that made that choice


class Sitting:
    """What the seats of one game share besides its state: its name, and what they have shouted."""

    def __init__(self) -> None:
        self._shouts: dict[int, dict[int, str]] = {}  # by tick, and then by actor

    @cached_property
    def id(self) -> str:
        """No other game has this, even one with the same seed."""
        return str(uuid.uuid4())

    def note_shout(self, actor: int, tick: int, words: str) -> None:
        self._shouts.setdefault(tick, {})[actor] = words
        self._shouts.pop(tick - 2, None)

    def shouts_before(self, tick: int) -> dict[int, str]:
        return self._shouts.get(tick - 1, {})


class Agent(ABC):
    """Whatever plays a seat and is not a person. A subclass needs only `act`.

    An agent plays one game at a time. For another game or thread, take a `copy`.
    """

    card = AgentCard("an agent")
    _arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, *given: Any, **named: Any) -> Self:
        agent = super().__new__(cls)
        agent._arguments = given, named  # for `copy`
        return agent

    def __init_subclass__(cls) -> None:
        """A class with an `act` of its own inherits no shortcut that would bypass it."""
        for shortcut in ("compiled", "foresee"):
            nearest = next(each for each in cls.__mro__ if {"act", shortcut} & vars(each).keys())
            if shortcut not in vars(nearest):
                setattr(cls, shortcut, vars(Agent)[shortcut])

    @property
    def name(self) -> str:
        return self.card.name

    def described(self, **facts: Any) -> Self:
        """Change these fields of its card, and return the agent."""
        self.card = replace(self.card, **facts)
        return self

    @abstractmethod
    def act(self, view: Any) -> Direction | Thinking | None:
        """Answer as a Controller does.

        After a PluginError the game is untouched, and the agent starts afresh if it is asked again.
        """

    def reset(self, seed: int) -> None:
        """Forget the last game. The seed is for the agent's own randomness."""

    def meet(self, rival: AgentCard | None) -> None:
        """Learn who has the other seat, if anybody does. It gets a card, and never the agent."""

    def join(self, sitting: Sitting) -> None:
        """Take a seat at this game. After a rewind, the game is a new one."""

    def finish(self, view: Any) -> None:
        """See how its game has ended. Only an agent whose card `is_plugin` is shown that."""

    def copy(self) -> Self:
        """Make the same agent anew. The two share its arguments, apart from any that are agents."""

        def own(argument: Any) -> Any:
            return argument.copy() if isinstance(argument, Agent) else argument

        given, named = self._arguments
        twin = type(self)(*map(own, given), **{key: own(each) for key, each in named.items()})
        twin.card = self.card
        return twin

    def close(self) -> None:
        """Let go of any process or connection. If it plays again, it opens another."""

    def hurry(self) -> None:
        """From now on, answer THINKING rather than keep the caller waiting for a frame."""

    def allow(self, seconds: float) -> None:
        """From now on, search by the clock for up to so long. Its games then do not repeat."""

    def warm_up(self, view: Any) -> None:
        """Load the compiled code that a few moves would not reach."""

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        """Tell about its latest answer, which was this move for this view."""
        return Explanation(view, move, self.values)

    def foresee(self, view: Any) -> Explanation | None:
        """Tell what it would answer next, if that is quick and changes nothing in the agent."""
        return None

    @property
    def values(self) -> Values | None:
        """How good it found each move at its latest answer. None if it never values moves."""
        return None

    @property
    def conduct(self) -> Conduct | None:
        """How it has played since `reset`, if its moves are timed."""
        return None

    @property
    def shout(self) -> str:
        """What it said with its latest move. This is a stranger's text."""
        return ""

    @property
    def compiled(self) -> Any:
        """The `network` and `senses` with which compiled code makes its very moves, or None."""
        return None


class Wrapper(Agent):
    """An agent that changes the play of any other. It passes on all that a subclass leaves out."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.card = agent, agent.card

    def act(self, view: Any) -> Direction | Thinking | None:
        return self.agent.act(view)

    def reset(self, seed: int) -> None:
        self.agent.reset(seed)

    def meet(self, rival: AgentCard | None) -> None:
        self.agent.meet(rival)

    def join(self, sitting: Sitting) -> None:
        self.agent.join(sitting)

    def finish(self, view: Any) -> None:
        self.agent.finish(view)

    def close(self) -> None:
        self.agent.close()

    def hurry(self) -> None:
        self.agent.hurry()

    def allow(self, seconds: float) -> None:
        self.agent.allow(seconds)

    def warm_up(self, view: Any) -> None:
        self.agent.warm_up(view)

    def explain(self, view: Any, move: Direction | None) -> Explanation:
        return self.agent.explain(view, move)

    @property
    def values(self) -> Values | None:
        return self.agent.values

    @property
    def conduct(self) -> Conduct | None:
        return self.agent.conduct

    @property
    def shout(self) -> str:
        return self.agent.shout


class Chance(NamedTuple):
    """The compiled form of `random`, which needs neither a network nor senses."""

    network: None = None
    senses: None = None


class RandomController(Agent):
    """Picks any legal move, each as likely as the next."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def reset(self, seed: int) -> None:
        self._random.seed(seed)

    def act(self, view: Any) -> Direction | None:
        legal: list[Direction] = view.legal
        return self._random.choice(legal)

    @property
    def compiled(self) -> Chance:
        return Chance()


def _agents_of(seats: Mapping[Seat, Any]) -> dict[Seat, Agent]:
    """Leave out the people, and any other plain controller."""
    return {seat: each for seat, each in seats.items() if isinstance(each, Agent)}


def introduce(seats: Mapping[Seat, Any], sitting: Sitting) -> None:
    """Let each agent `join` the game, and `meet` whoever has the other seat."""
    agents = _agents_of(seats)
    for seat, agent in agents.items():
        others = (other for other in seats if other != seat)
        agent.meet(next((agents[o].card if o in agents else SOMEBODY for o in others), None))
        agent.join(sitting)


def show_ending(seats: Mapping[Seat, Any], course: Any, state: Any) -> None:
    """Let each plug-in and server `finish` a game that is over."""
    for seat, agent in _agents_of(seats).items():
        if agent.card.is_plugin:
            agent.finish(course.view(state, int(seat != PLAYER)))


class AgentSource(Protocol):
    """Lists and loads agents, so that `game` never imports `ai`.

    It reads files, so the window calls it off the frame thread. In a duel, ask for the rival seat's
    agents for either seat.
    """

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """List every agent that fits the game, the strongest first, and the damaged files."""

    def default_agent(self, game: str, seat: Seat = PLAYER) -> str:
        """Name the strongest shipped agent that is learned and does not search, if there is one."""

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> Agent:
        """Make a new agent from an AGENT string, or raise NeurocadeError.

        A Python file is read and run anew on each call, and raises PluginError if it fails to load.
        """
