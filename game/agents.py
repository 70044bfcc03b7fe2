"""What the window knows of agents. It is given an AgentSource, so `game` never imports `ai`."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from neurocade.game.controller import PLAYER, Controller, Seat
from neurocade.game.core.errors import NeurocadeError


@dataclass(frozen=True)
class AgentCard:
    """An agent as lists show it."""

    name: str
    algorithm: str
    strength: str  # one measured line of text, or "" if it was never measured
    shipped: bool
    searches: bool = False  # looks ahead by simulating the game
    problem: str = ""  # why a damaged file cannot play
    is_plugin: bool = False  # it runs somebody's Python, and its controller is a `Plugin`
    # A file that the registry merely found. Show this path and ask, before loading `name`.
    python_to_confirm: str = ""
    algorithm_title: str = ""  # for lists, if the algorithm's name alone says too little
    style: str = ""  # a line about how it plays
    warning: str = ""  # why an imported agent may play badly


def is_python(agent: str) -> bool:
    """Whether loading this runs a file. Load it only if the user has just named or confirmed it.

    A name that comes from a card, a stored choice or any other file is not enough.
    """
    return agent.lower().endswith(".py")


class PluginError(NeurocadeError):
    """A plug-in raised, returned nonsense, exited or took too long. The message is one line."""

    def __init__(
        self, cause: str, file: str, line: int | None = None, controller: object = None
    ) -> None:
        super().__init__(f"{file}{f', line {line}' if line else ''}: {cause.rstrip('.')}.")
        self.cause, self.file, self.line = cause, file, line
        self.controller = controller  # tells which seat failed


@runtime_checkable
class Plugin(Controller, Protocol):
    """A controller whose code runs in a child process.

    `act`, and so `Match.tick`, may raise PluginError. The state is then untouched, and the seat can
    be handed over. If the plug-in is asked again, it starts afresh.
    """

    patient: bool  # set it to False, and `act` returns THINKING after 2 ms rather than block

    def close(self) -> None:
        """End the process at once. Dropping the controller does too."""


class AgentSource(Protocol):
    """Lists and loads agents. That reads files, so the window calls it off the frame thread.

    In a duel, list the rival seat's agents for either seat.
    """

    def cards(self, game: str, seat: Seat = PLAYER) -> list[AgentCard]:
        """Every agent that fits the game, the strongest first, and the damaged files."""

    def default_agent(self, game: str, seat: Seat = PLAYER) -> str:
        """The strongest shipped agent that is learned and does not search, if there is one."""

    def load(self, game: str, agent: str, seat: Seat = PLAYER) -> tuple[AgentCard, Controller]:
        """By name, `latest` or path. A damaged file, or another game's, raises NeurocadeError.

        A Python file is read and run anew on each call, and raises PluginError if it fails to load.
        """
