"""The decisions of a recorded game, as an agent in the player's seat would have met them."""

from collections.abc import Iterator

from neurocade.ai.plugins.view import View, public_view
from neurocade.game.core.directions import Direction
from neurocade.game.recording.timeline import LANDMARKS, Timeline


def decisions(timeline: Timeline, ticks: range) -> Iterator[tuple[View, Direction]]:
    """Each view within these ticks at which an agent is asked, and the move that followed.

    A recording holds keys, and a person presses those at any tick. So a move is read from the
    cell that it led to.
    """
    course, moment, asked = timeline.course, timeline.moment_at(ticks.start), None
    while moment.tick < timeline.end and (asked or moment.tick < ticks.stop):
        if course.is_asking(moment.state):
            asked = public_view(course.view(moment.state))
        happened = timeline.play(moment, moment.tick + 1, lambda state, happened: None)
        if asked and (course.is_asking(moment.state) or happened & LANDMARKS):
            after = course.view(moment.state)
            leading_there = (way for way in asked.legal if asked.ahead(way) == after.position)
            yield asked, next(leading_there, after.heading)
            asked = None
