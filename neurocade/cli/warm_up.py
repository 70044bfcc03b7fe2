"""Fills the compile cache in child processes, so that the window still responds on a first start.

A child leaves a stamp, an empty file, for each thing that it has compiled. The stamps' folder is
named after all that compiled code depends on, so no stamp outlives the code that it stands for.
"""

import hashlib
import multiprocessing
import signal
import sys
from contextlib import suppress
from functools import cache
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import numba
from numba.core import codegen

from neurocade.ai.agents.registry import AgentRegistry
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import default_config
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.files import write_atomically
from neurocade.game.core.paths import SOURCES, cache_folder
from neurocade.game.games import GAMES
from neurocade.game.spec import course_from
from neurocade.game.ui.system.warm_up import warm_up, warm_up_replay

RULES, EVERYTHING = "rules", "everything"


def _toolchain() -> tuple[Any, ...]:
    """What, besides the sources, makes numba compile again."""
    settings: Any = numba.config
    host: Any = codegen
    cpu = settings.CPU_NAME or host.ll.get_host_cpu_name()
    features = settings.CPU_FEATURES or host.get_host_cpu_features()
    return sys.version, numba.__version__, settings.BOUNDSCHECK, cpu, features


@cache
def _stamp_folder() -> Path:
    """Games are found by name at run time, so imports cannot tell which sources matter."""
    digest = hashlib.sha256(repr(_toolchain()).encode())
    for path in sorted(p for package in ("game", "ai") for p in (SOURCES / package).rglob("*.py")):
        digest.update(path.read_bytes())
    return cache_folder() / f"warm-up-{digest.hexdigest()[:16]}"


def _stamp(game: str, seat: Seat, part: str) -> Path:
    return _stamp_folder() / f"{game}-{seat}-{part.encode(errors='replace').hex()[:100]}"


def _leave_stamp(game: str, seat: Seat, part: str) -> None:
    with suppress(NeurocadeError):  # on a full disk, the window waits for the child's end instead
        write_atomically(_stamp(game, seat, part), b"")


def compile_seat(game: str, seat: Seat, first_agent: str | None) -> None:
    """The rules, then the agents in the order in which they are likely to be needed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to answer
    registry, course = AgentRegistry(), course_from(default_config(), game)
    course = course if seat == PLAYER else course.with_rival()
    warm_up(course, None, seat)
    _leave_stamp(game, seat, RULES)
    shipped = [card for card in registry.cards(game, seat) if card.shipped]
    for card in sorted(shipped, key=lambda card: (card.name != first_agent, card.searches)):
        warm_up(course, registry.load(game, card.name, seat)[1], seat)
        _leave_stamp(game, seat, f"agent {card.name}")
    warm_up_replay(course)
    _leave_stamp(game, seat, EVERYTHING)


class WarmUp:
    """The window's Compiler: one child process for each game and seat that is asked for."""

    def __init__(self) -> None:
        self._children: dict[tuple[str, Seat], BaseProcess] = {}

    @property
    def busy(self) -> bool:
        return any(child.is_alive() for child in self._children.values())

    def start(self, game: str | None, agent: str | None = None, seat: Seat = PLAYER) -> None:
        """The chosen game has the computer to itself; the rest waits until it is asked for."""
        for each in [game] if game else GAMES:
            if (each, seat) not in self._children and not _stamp(each, seat, EVERYTHING).exists():
                context = multiprocessing.get_context("spawn")
                child = context.Process(target=compile_seat, args=(each, seat, agent), daemon=True)
                child.start()
                self._children[each, seat] = child

    def is_ready(self, game: str, agent: str | None = None, seat: Seat = PLAYER) -> bool:
        """If a child has failed, there is nothing to wait for: the window compiles by itself."""
        if seat != PLAYER and not self.is_ready(game):  # or two children would compile the rules
            return False
        self.start(game, agent, seat)
        child, part = self._children.get((game, seat)), RULES if agent is None else f"agent {agent}"
        return child is None or not child.is_alive() or _stamp(game, seat, part).exists()

    def close(self) -> None:
        for child in self._children.values():
            child.terminate()
            child.join()
