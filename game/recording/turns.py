"""The turns of a recorded game: each position at which a seat had to choose, and its move."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from neurocade.game.controller import PLAYER, Seat
from neurocade.game.core.directions import Direction
from neurocade.game.recording.timeline import LANDMARKS, SHORT_WAY, Timeline
from neurocade.game.spec import Course


class RecordedTurn(NamedTuple):
    """A state view at which an agent would have been asked, and the move that followed."""

    view: Any
    move: Direction

    @property
    def tick(self) -> int:
        return int(self.view.state.tick)


def questions_of(course: Course, state: Any, seat: Seat) -> list[tuple[int, int]]:
    """List the open choices of either seat, as `Course.rival_questions` does."""
    if seat == PLAYER:
        return [(0, int(state.tick))] * course.is_asking(state)
    return course.rival_questions(state)


def way_between(start: tuple[int, int], end: tuple[int, int]) -> Direction:
    """Tell the move from a cell to the next. A long step goes through a tunnel or over the edge."""
    across, down = end[0] - start[0], end[1] - start[1]
    way = Direction.RIGHT if across > 0 else Direction.LEFT
    if not across:
        way = Direction.DOWN if down > 0 else Direction.UP
    return way.opposite if abs(across or down) > 1 else way


def _move_made(before: Any, after: Any) -> Direction:
    if after.position == before.position:
        heading: Direction = after.heading
        return heading
    return way_between(before.position, after.position)


def turns_of(timeline: Timeline, ticks: range, seat: Seat = PLAYER) -> Iterator[RecordedTurn]:
    """Yield the seat's turns that begin within these ticks.

    A recording holds keys, and a person presses those at any tick. So a move is read from where
    it led: the player's lasts until its next turn. A rival's is the way that it held when its
    question closed, as a fright can close it before the ghost has turned.
    """
    course, moment = timeline.course, timeline.moment_at(ticks.start)
    state, views = moment.state, dict[tuple[int, int], Any]()
    questions = questions_of(course, state, seat)
    while moment.tick < timeline.end and (views or moment.tick < ticks.stop):
        for question in questions if moment.tick < ticks.stop else ():
            if question not in views:
                views[question] = course.view(state, question[0])
        if seat == PLAYER:
            happened = timeline.play_move(moment, is_compiled=len(ticks) > SHORT_WAY)
        else:
            happened = timeline.play(moment, moment.tick + 1, lambda state, happened: None)
        questions = questions_of(course, state, seat)
        for question in list(views):
            has_closed = bool(questions) if seat == PLAYER else question not in questions
            if has_closed or happened & LANDMARKS:
                view = views.pop(question)
                held = int(moment.wanted[view.actor])
                if seat != PLAYER and held in view.legal:
                    yield RecordedTurn(view, Direction(held))
                else:
                    yield RecordedTurn(view, _move_made(view, course.view(state, view.actor)))
