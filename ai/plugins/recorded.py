"""The decisions of a recorded game, as an agent in the player's seat would have met them."""

from collections.abc import Iterator

from neurocade.ai.plugins.view import View, public_view
from neurocade.game.core.directions import Direction
from neurocade.game.recording.timeline import Timeline
from neurocade.game.recording.turns import turns_of


def decisions(timeline: Timeline, ticks: range) -> Iterator[tuple[View, Direction]]:
    """Yield each view within these ticks at which an agent is asked, and the move that followed."""
    return ((public_view(view), move) for view, move in turns_of(timeline, ticks))
