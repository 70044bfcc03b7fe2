"""Policies, which choose a seat's moves in the stepper: a network, chance, or any agent."""

import random
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from neurocade.ai.agents.networks import Network, kernel_of, kind_of
from neurocade.ai.spec import RoleSpec, Senses
from neurocade.ai.stepper.position import SIDES, TWISTER_WORDS, Position
from neurocade.ai.stopping import check_stop
from neurocade.game.agents import Agent
from neurocade.game.controller import THINKING, Seat
from neurocade.game.core.compiled import Kernel, kernel
from neurocade.game.core.directions import NONE, Direction
from neurocade.game.core.records import Array, Record, boxed
from neurocade.game.spec import Course


@kernel
def _note_nothing(
    position: Position, memory: Any, choice: int, reward: float, happened: int
) -> float:
    return reward


class SeatPolicy(ABC):
    """A policy plays one seat. If its functions are plain Python, so is the loop around them."""

    needs_reset = False  # before each game
    is_shared = True  # it keeps nothing of a game elsewhere, so that one can play many at once

    @abstractmethod
    def chooser(self, role: RoleSpec) -> Kernel:
        """Give the function (position, actor, memory) that returns a move in this role."""

    def noter(self, role: RoleSpec) -> Kernel:
        """Give the function that sees each step, and returns the reward to pay for it.

        It takes (position, memory, choice, reward, events).
        """
        return _note_nothing

    def memory(self, course: Course, level: Any) -> Any:
        """Make what its chooser and its noter work with, on this level and in this thread."""
        return None

    def reset(self, turns: Array, seat: Seat, seed: int) -> None:  # noqa: B027
        """Take a seat in a new game. The seed is for the policy's own randomness."""


class NetworkMemory(NamedTuple):
    """A network, and the arrays that it plays with."""

    network: Network
    scratches: Array  # the senses' working memory, in an array of one
    rows: Array  # the senses at its last choice
    work: Any
    values: Array  # of each move at that choice; -inf for one that was not legal


class _Workspaces(threading.local):
    """Each thread keeps its networks' workspaces, as a new one can cost more than a short game."""

    def __init__(self) -> None:
        self.by_kind: dict[int, Any] = {}


_WORKSPACES = _Workspaces()


@cache
def _network_chooser(sense: Kernel, value_moves: Kernel) -> Kernel:
    @kernel
    def choose(position: Position, actor: int, memory: NetworkMemory) -> int:
        legal = sense(position.states, position.layouts, actor, memory.scratches, memory.rows)
        best: int = value_moves(memory.network, memory.rows, legal, memory.work, memory.values)
        return best

    return choose


@dataclass(frozen=True, eq=False)
class NetworkPolicy(SeatPolicy):
    """This policy takes the move that a network values most."""

    network: Network
    senses: Senses

    def chooser(self, role: RoleSpec) -> Kernel:
        return _network_chooser(self.senses.sensor, kernel_of(self.network))

    def memory(self, course: Course, level: Any) -> Any:
        work = _WORKSPACES.by_kind.get(self.network.kind)
        if work is None:
            work = _WORKSPACES.by_kind[self.network.kind] = kind_of(self.network).workspace()
        return self._memory_with(self.senses.scratch(level), work, level)

    def own_memory(self, level: Any) -> NetworkMemory:
        """Make memory that nothing else shares, and that goes when its owner does."""
        work = kind_of(self.network).workspace()
        return self._memory_with(self.senses.scratch_type.blank(), work, level)

    def _memory_with(self, scratch: Record, work: Any, level: Any) -> NetworkMemory:
        rows = self.senses.blank(level)
        return NetworkMemory(self.network, boxed(scratch), rows, work, np.zeros(4))


@kernel
def _next_word(twister: Array) -> int:
    """Draw 32 bits from the Mersenne Twister, which is the generator of Python's `random`."""
    place = np.int64(twister[TWISTER_WORDS])
    if place == TWISTER_WORDS:
        for index in range(TWISTER_WORDS):
            high = np.int64(twister[index]) & 0x80000000
            joined = high | np.int64(twister[(index + 1) % TWISTER_WORDS]) & 0x7FFFFFFF
            far = np.int64(twister[(index + 397) % TWISTER_WORDS])
            twister[index] = far ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
        place = np.int64(0)
    word, twister[TWISTER_WORDS] = np.int64(twister[place]), place + 1
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return int(word ^ word >> 18)


@kernel
def _draw_move(twister: Array, legal: int) -> int:
    """Draw as `random.choice` does: take as many bits as the count has, until they are less."""
    count = (legal & 1) + (legal >> 1 & 1) + (legal >> 2 & 1) + (legal >> 3 & 1)
    bits = 3 if count == 4 else 2 if count > 1 else 1
    index = count
    while count > 0 and index >= count:
        index = _next_word(twister) >> (32 - bits)
    for way in range(4):
        if legal >> way & 1:
            if index == 0:
                return way
            index -= 1
    return NONE


@cache
def _random_chooser(legal_moves: Kernel) -> Kernel:
    @kernel
    def choose(position: Position, actor: int, memory: None) -> int:
        legal = legal_moves(position.states[0], position.layouts[0], actor)
        side = min(actor, 1)  # every later actor is the rival's
        return _draw_move(position.turns[0].twisters[side], legal)

    return choose


class RandomPolicy(SeatPolicy):
    """This policy makes the very moves that a RandomController makes."""

    needs_reset = True

    def chooser(self, role: RoleSpec) -> Kernel:
        return _random_chooser(role.legal_moves)

    def reset(self, turns: Array, seat: Seat, seed: int) -> None:
        turns[0].twisters[SIDES[seat]] = random.Random(seed).getstate()[1]


def _ask_agent(position: Position, actor: int, memory: tuple[Agent, Course]) -> int:
    agent, course = memory
    view = course.view(position.states[0], actor)
    check_stop()
    while (answer := agent.act(view)) is THINKING:
        check_stop()
    return NONE if answer is None else int(Direction(answer))  # kernels check no bounds


@dataclass(frozen=True, eq=False)
class OutsidePolicy(SeatPolicy):
    """This policy asks an agent from Python, with the view that a Match would give it."""

    agent: Agent
    needs_reset, is_shared = True, False

    def chooser(self, role: RoleSpec) -> Kernel:
        return _ask_agent

    def memory(self, course: Course, level: Any) -> Any:
        return self.agent, course

    def reset(self, turns: Array, seat: Seat, seed: int) -> None:
        self.agent.reset(seed)


def policy_of(agent: Agent) -> SeatPolicy:
    """Give the policy that makes an agent's very moves, in compiled code if it can."""
    if (form := agent.compiled) is None:
        return OutsidePolicy(agent)
    return NetworkPolicy(form.network, form.senses) if form.senses else RandomPolicy()
