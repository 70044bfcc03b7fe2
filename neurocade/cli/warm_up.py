"""Fills the compile cache in child processes, so that the window still responds on a first start.

A stamp, an empty file, is left for each part that has been compiled. The stamps' folder is named
after all that compiled code depends on, so no stamp outlives the code that it stands for.
"""

import hashlib
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core import codegen

from neurocade.ai.agents.registry import AgentRegistry, shipped_cards
from neurocade.ai.child_process import ChildProcess, Ended, Parent
from neurocade.ai.spec import all_roles
from neurocade.game.agents import THINK
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.config import default_config
from neurocade.game.core.directions import NONE
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import SOURCES, cache_folder
from neurocade.game.games import GAMES
from neurocade.game.spec import course_from, find_game
from neurocade.game.ui.system.warm_up import Compiler, warm_up, warm_up_replay

RULES, NEW_STATE, AGENT, REPLAY = "rules", "new state", "agent", "replay"
REVIEW, REVIEW_WITH_RIVAL = "review", "review with a rival"
EVERYTHING = "everything"  # the stamp that stands for all the others
WORKERS = 2


class Part(NamedTuple):
    """One piece of the work of compiling."""

    kind: str
    game: str
    seat: Seat = PLAYER
    agent: str = ""

    @property
    def needs(self) -> list["Part"]:
        """The parts that it runs. They come first, or two workers would both compile them."""
        rules = dict.fromkeys(Part(RULES, self.game, seat) for seat in (PLAYER, self.seat))
        return [] if self.kind == NEW_STATE else [part for part in rules if part != self]

    @property
    def is_optional(self) -> bool:
        """Many players never need it, so it is compiled only when it is first asked for."""
        return self.kind in (REVIEW, REVIEW_WITH_RIVAL) or self.agent.startswith(THINK)

    @property
    def stamp(self) -> Path:
        agent = self.agent.encode(errors="replace").hex()[:100]
        return _stamp_folder() / f"{self.game}-{self.seat}-{self.kind}-{agent}"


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


def _leave(stamp: Path) -> None:
    with suppress(OSError):  # on a full disk, the next start compiles again
        stamp.parent.mkdir(exist_ok=True)
        stamp.touch()


def compile_part(part: Part) -> None:
    from neurocade.ai.review.play_outs import warm_up_review

    course, spec = course_from(default_config(), part.game), find_game(part.game)
    course = course if part.seat == PLAYER else course.with_rival()
    if part.kind == NEW_STATE:
        course.new_state(0)
    elif part.kind == REPLAY:
        warm_up_replay(course)
    elif part.kind == REVIEW:
        warm_up_review(course, part.seat, has_rival=False)
    elif part.kind == REVIEW_WITH_RIVAL:
        warm_up_review(course.with_rival(), part.seat, has_rival=True)
    elif part.kind == AGENT:
        player = AgentRegistry(runs_python=False).load(part.game, part.agent, part.seat)
        warm_up(course, player, part.seat)
    else:
        # The tick comes first, as another worker may be compiling a new state meanwhile.
        if compile_tick := getattr(spec.tick, "compile", None):
            arguments = spec.state.blank(), course.level.layout, np.full(course.actors, NONE)
            compile_tick(tuple(map(numba.typeof, arguments)))
        warm_up(course, None, part.seat)


def serve(parent: Parent) -> None:
    """A Worker's child runs this."""
    while True:
        part = parent.receive()
        with suppress(NeurocadeError):  # the window meets it too, and tells the player
            compile_part(part)
        parent.send(part)


class Worker:
    """A child process that compiles one part at a time."""

    def __init__(self) -> None:
        self._reports: SimpleQueue[Part | Ended] = SimpleQueue()
        self._child = ChildProcess(f"{__name__}:serve", self._reports.put)

    def begin(self, part: Part) -> None:
        self._child.send(part)

    def has_finished(self) -> bool:
        """Raises EOFError if the child has died."""
        report = None if self._reports.empty() else self._reports.get()
        if isinstance(report, Ended):
            raise EOFError
        return report is not None

    def close(self) -> None:
        self._child.kill()


def _first_parts(games: list[str]) -> list[Part]:
    """List what a first start waits for: the games, and the agents that Tab hands them to."""
    rules = [Part(RULES, game) for game in games]
    agents = [Part(AGENT, game, PLAYER, AgentRegistry().default_agent(game)) for game in games]
    return rules + agents


def _later_parts() -> list[Part]:
    """List the other shipped parts. The searchers take longest, and come last."""
    cards = [(role, card) for role in all_roles() for card in shipped_cards(role)]
    cards.sort(key=lambda pair: (bool(pair[1].searches), pair[0].seat == PLAYER))
    rivals = [Part(RULES, role.game, role.seat) for role in all_roles() if role.seat != PLAYER]
    agents = [Part(AGENT, role.game, role.seat, card.name) for role, card in cards]
    return [*rivals, *(Part(REPLAY, game) for game in GAMES), *agents]


class WarmUp(Compiler):
    """This compiles for the window, in child processes.

    What was asked for last is compiled first. One worker then goes on with every other shipped
    part, which leaves a core to the game, and the other worker to whatever is asked for next.
    """

    def __init__(self) -> None:
        self._first: list[Part] = []
        self._later: list[Part] = []
        self._urgent: list[Part] = []
        self._asked: set[Part] = set()
        self._done: set[Part] = set()
        self._workers: dict[Worker, Part | None] = {}
        self._is_over = True  # there is nothing to wait for

    @property
    def busy(self) -> bool:
        return not self._is_over and not self._done.issuperset(self._first)

    def start(self, game: str | None = None, agent: str | None = None) -> None:
        """Begin to compile, with the game and the agent that the player has chosen coming first."""
        if (_stamp_folder() / EVERYTHING).exists():
            return
        games = sorted(GAMES, key=lambda each: each != game)
        self._is_over = False
        if not Part(RULES, games[0]).stamp.exists():  # before the agents' files are read
            self._urgent = [Part(RULES, games[0]), Part(NEW_STATE, games[0])]
            self.poll()
        self._first, self._later = _first_parts(games), _later_parts()
        chosen = [part for part in self._later if part == (AGENT, game, PLAYER, agent)]
        self._urgent += chosen + self._first
        self._done |= {part for part in self._first + self._later if part.stamp.exists()}
        self.poll()

    def is_ready(self, game: str, agent: str | None = None, seat: Seat = PLAYER) -> bool:
        part = Part(RULES, game, seat) if agent is None else Part(AGENT, game, seat, agent)
        return self._has(part)

    def can_review(self, game: str, seat: Seat, has_rival: bool) -> bool:
        return self._has(Part(REVIEW_WITH_RIVAL if has_rival else REVIEW, game, seat))

    def _has(self, part: Part) -> bool:
        if part.is_optional and part not in self._asked:
            if part.stamp.exists():
                return True
            self._is_over = False
        if self._is_over or part in self._done:
            return True
        if part not in self._asked:
            self._asked.add(part)
            self._urgent[:0] = [*part.needs, part]
        return False

    def poll(self) -> None:
        """Collect and hand out parts. If a child dies, the rest is left to the window's threads."""
        try:
            if not self._is_over:
                self._collect()
                self._hand_out()
        except (EOFError, OSError):
            self.close()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._workers, self._is_over = {}, True

    def _collect(self) -> None:
        for worker, part in self._workers.items():
            if part and worker.has_finished():
                self._workers[worker] = None
                self._done.add(part)
                # A user's own agent may change, and seldom to a kind that has never thought.
                if part.is_optional or part in self._first + self._later:
                    _leave(part.stamp)

    def _hand_out(self) -> None:
        urgent = [part for part in self._urgent if part not in self._done]
        later = [part for part in self._later if part not in self._done]
        if not (urgent or later):
            _leave(_stamp_folder() / EVERYTHING)
            self.close()
        for part in urgent or later:
            running = [each for each in self._workers.values() if each]
            has_room = len(running) < (WORKERS if urgent else 1)
            if has_room and part not in running and self._done.issuperset(part.needs):
                idle = (worker for worker, task in self._workers.items() if task is None)
                worker = next(idle, None) or Worker()
                self._workers[worker] = part
                worker.begin(part)
