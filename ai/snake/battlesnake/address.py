"""Plays an address, or answers at one. This much needs no library, and says which to install."""

import threading
from collections.abc import Callable
from importlib.util import find_spec

from pydantic import Field

from neurocade.ai.agents.registry import AgentRegistry, Wanted, plays_only_alone
from neurocade.ai.extras import needs
from neurocade.ai.plugins.player import ProcessPool
from neurocade.game.agents import Agent
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.config import Config, Settings
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import without_password
from neurocade.game.snake.spec import SnakeCourse

LONGEST_TIMEOUT = 600_000  # milliseconds, which is enough to sit in a debugger


class BattlesnakeSettings(Settings):
    """This is the `battlesnake` section of config.yaml."""

    timeout_ms: int = Field(ge=1, le=LONGEST_TIMEOUT)
    margin_ms: int = Field(ge=0, le=LONGEST_TIMEOUT)


def read_settings(config: Config, user: str) -> BattlesnakeSettings:
    """Read the section, or say that this `user` of the protocol needs its library."""
    if not find_spec("aiohttp"):
        raise NeurocadeError(f"{user} {needs('battlesnake')}")
    return config.read("battlesnake", BattlesnakeSettings)


def load(wanted: Wanted) -> Agent:
    name = without_password(wanted.name)
    if not wanted.registry.runs_python:
        raise NeurocadeError(f"{name}: a setting cannot name an address. Name another agent.")
    if wanted.game != SnakeCourse.game:
        raise NeurocadeError(f"{name}: a Battlesnake server plays only Snake.")
    settings = read_settings(wanted.registry.config, "An address")
    from neurocade.ai.snake.battlesnake.client import greet

    return greet(wanted.name, settings.timeout_ms)


def serve(config: Config, name: str, host: str, port: int, tell: Callable[[str], None]) -> None:
    """Answer at an address with the agent of this name, until the process is interrupted."""
    settings = read_settings(config, "serve")
    if not host.strip():  # which the system would take for every network
        raise NeurocadeError("--host is empty. Leave it out, or give 0.0.0.0 for every network.")
    from neurocade.ai.snake.battlesnake.server import SnakeServer

    game, registry = SnakeCourse.game, AgentRegistry(config, pool=ProcessPool())
    can_duel = not plays_only_alone(game, name)
    agent = registry.load(game, name, RIVAL if can_duel else PLAYER)
    server = SnakeServer(agent, settings.margin_ms, tell, can_duel)
    server.warm_up()

    def announce(address: str) -> None:
        tell(f"{agent.name} answers at {address}. Ctrl+C stops it.")

    server.run(host, port, announce, threading.Event())
