"""The stepper's kernels, made from a role's. A step is one choice, and play up to the next."""

from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

from neurocade.ai.spec import RoleSpec, seating_of
from neurocade.ai.stepper.position import (
    LOG_SIZE,
    SIDES,
    Position,
    Turns,
    add_events,
    open_account,
)
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.compiled import Function, Kernel, kernel
from neurocade.game.core.directions import NONE
from neurocade.game.recording.timeline import action
from neurocade.game.spec import find_game

LATER = -2  # in place of a move: the answer will come from outside

_action = kernel(action)


def is_plain_python(part: object) -> bool:
    return isinstance(part, FunctionType)


def kernel_if_possible(function: Function) -> Function:
    """Compile an inner function, unless it encloses plain Python. It then runs as Python too."""
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    return function if any(map(is_plain_python, enclosed)) else kernel(function)


@kernel
def choose_later(position: Position, actor: int, memory: Any) -> int:
    return LATER


@kernel
def choose_nothing(position: Position, actor: int, memory: Any) -> int:
    return NONE


@kernel
def _no_terms(state: Any, layout: Any, account: Any, actor: int, weights: Any) -> tuple[float]:
    return (0.0,)


@kernel
def _take_answer(turns: Turns, side: int, actor: int, move: int) -> None:
    turns.actors[side], turns.is_due[side] = actor, move == LATER
    if move != LATER:
        turns.answers[actor] = move
        turns.answered |= 1 << actor


@kernel
def _hold(turns: Turns, tick: int, actor: int, direction: int) -> None:
    """Set the direction that an actor holds in the coming tick."""
    if turns.is_logged and direction != turns.wanted[actor]:
        turns.log[turns.logged % LOG_SIZE] = _action(tick, actor, direction)
        turns.logged += 1
    turns.wanted[actor] = direction


@cache
def play_on_for(role: RoleSpec, choose_player: Kernel, choose_rival: Kernel) -> Kernel:
    """Make `play_on`, which asks and ticks as a Match does, until an answer is due from outside.

    At least one of the seats is played from outside, so there is one `memory`: the other seat's.
    """
    game, seating, is_over = find_game(role.game), seating_of(role.game), role.is_over
    tick, is_asking, actors = game.tick, game.is_asking, game.actors
    steer, choosing_rivals = seating.steer, seating.choosing_rivals
    # The answers that a move of the player's uses up. In a duel, both snakes move at once.
    used_up = 0b11 if game.has_duel else 0b01

    @kernel
    def play_on(position: Position, memory: Any, has_rival: bool) -> None:
        state, layout, turns = position.states[0], position.layouts[0], position.turns[0]
        turns.is_due[0] = turns.is_due[1] = 0
        while not is_over(state, layout):
            if not turns.answered & 1:
                _take_answer(turns, 0, 0, choose_player(position, 0, memory))
            choosing = choosing_rivals(state, layout) if has_rival else 0
            turns.answered &= choosing | 1  # a rival's answer lapses with its choice
            for actor in range(1, actors):
                is_unanswered = (choosing & ~turns.answered) >> actor & 1
                if is_unanswered and not turns.is_due[1]:
                    _take_answer(turns, 1, actor, choose_rival(position, actor, memory))
            if turns.is_due[0] or turns.is_due[1]:
                return
            _hold(turns, state.tick, 0, steer(state, layout, turns.answers[0]))
            for actor in range(1, actors):
                answer = turns.answers[actor] if choosing >> actor & 1 else NONE
                _hold(turns, state.tick, actor, answer)
            happened = tick(state, layout, turns.wanted)
            if happened:
                add_events(turns.accounts[0], happened)
                add_events(turns.accounts[1], happened)
            if is_asking(state):
                turns.answered &= ~used_up

    return play_on


@cache
def answer_for(game: str) -> Kernel:
    """Make `answer`, which gives a move to the actor of one side whose answer is due."""
    score = seating_of(game).score

    @kernel
    def answer(position: Position, side: int, move: int) -> None:
        turns = position.turns[0]
        if turns.is_due[side]:
            _take_answer(turns, side, turns.actors[side], move)
            open_account(turns.accounts[side], score(position.states[0]))

    return answer


@kernel
def clear_turns(position: Position) -> None:
    """Forget the last game. The generators of `random` and the switch for the log stay."""
    turns = position.turns[0]
    turns.answered = turns.logged = 0
    for side in range(2):
        turns.actors[side] = side
        open_account(turns.accounts[side], 0)
    for actor in range(len(turns.wanted)):
        turns.wanted[actor] = NONE


class StepKernels(NamedTuple):
    """The kernels that step a game for one seat. `other` is the memory of the other seat's policy.

    They are plain Python if that policy is.
    """

    begin: Kernel  # (position, other): play from any state up to the seat's first choice
    # If the seat has no choice to make, as after a change of level, a step only plays on.
    step: Kernel  # (position, choice, weights, other) -> the reward's terms, and the events
    actor: Kernel  # (position) -> the actor whose choice is next
    is_over: Kernel  # (position) -> whether the game has ended or stalled
    is_log_full: Kernel  # (position) -> whether the log must be emptied before the next step
    needs_turns: bool


@cache
def _is_over_for(is_game_over: Kernel) -> Kernel:
    @kernel
    def is_over(position: Position) -> bool:
        return bool(is_game_over(position.states[0], position.layouts[0]))

    return is_over


@kernel
def _stay(position: Position, other: Any) -> None:
    pass


@kernel
def _first_actor(position: Position) -> int:
    return 0


@kernel
def _never(position: Position) -> bool:
    return False


@kernel
def _is_log_half_full(position: Position) -> bool:
    return bool(position.turns[0].logged >= LOG_SIZE // 2)


def _stepper_by_moves(role: RoleSpec) -> StepKernels:
    """Make the kernels for one seat and no log, where the game's own `move` runs the ticks."""
    step_alone: Any = role.step

    @kernel
    def step(position: Position, choice: int, weights: Any, other: Any) -> Any:
        return step_alone(position.states[0], position.layouts[0], choice, weights)

    is_over = _is_over_for(role.is_over)
    return StepKernels(_stay, step, _first_actor, is_over, _never, needs_turns=False)


def _resumer(role: RoleSpec, seat: Seat, choose_other: Kernel | None) -> Kernel:
    """Make the function (position, other) that plays on until this seat's answer is due."""
    has_rival, is_python = int(choose_other is not None), is_plain_python(choose_other)
    in_other_seat = choose_later if is_python else choose_other or choose_nothing
    if seat == PLAYER:
        play_on = play_on_for(role, choose_later, in_other_seat)
    else:
        play_on = play_on_for(role, in_other_seat, choose_later)
    if not is_python:

        @kernel
        def resume(position: Position, other: Any) -> None:
            play_on(position, other, has_rival != 0)

        return resume

    own, answer, ask = SIDES[seat], answer_for(role.game), choose_other
    others = 1 - own
    assert ask

    def resume_asking(position: Position, other: Any) -> None:
        """Play on, and ask the other seat only while this one is not due."""
        turns = position.turns[0]
        play_on(position, None, True)
        while turns.is_due[others] and not turns.is_due[own]:
            answer(position, others, ask(position, int(turns.actors[others]), other))
            play_on(position, None, True)

    return resume_asking


@cache
def settle_for(role: RoleSpec, seat: Seat) -> Kernel:
    """Make `settle`, which gives the terms and the events of all since a seat last chose."""
    side, terms_after = SIDES[seat], role.terms_after or _no_terms

    @kernel
    def settle(position: Position, weights: Any) -> Any:
        turns = position.turns[0]
        account, actor = turns.accounts[side], turns.actors[side]
        terms = terms_after(position.states[0], position.layouts[0], account, actor, weights)
        return terms, account.happened

    return settle


def _stepper_by_ticks(role: RoleSpec, seat: Seat, choose_other: Kernel | None) -> StepKernels:
    side, answer = SIDES[seat], answer_for(role.game)
    resume, settle = _resumer(role, seat, choose_other), settle_for(role, seat)

    @kernel_if_possible
    def begin(position: Position, other: Any) -> None:
        clear_turns(position)
        resume(position, other)

    @kernel_if_possible
    def step(position: Position, choice: int, weights: Any, other: Any) -> Any:
        answer(position, side, choice)
        resume(position, other)
        return settle(position, weights)

    @kernel
    def actor(position: Position) -> int:
        due: int = position.turns[0].actors[side]
        return due

    is_over = _is_over_for(role.is_over)
    return StepKernels(begin, step, actor, is_over, _is_log_half_full, needs_turns=True)


@cache
def stepper_for(
    role: RoleSpec, seat: Seat, choose_other: Kernel | None, by_ticks: bool
) -> StepKernels:
    """Make the kernels that step a game for one seat.

    `choose_other` plays the other seat, if any. A log or a change of level needs `by_ticks`.
    """
    if choose_other is None and role.step and not by_ticks:
        return _stepper_by_moves(role)
    return _stepper_by_ticks(role, seat, choose_other)
