"""The buttons that open a review. Its screens are imported when one is first pressed."""

from pathlib import Path

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.games import optional_ai_part
from neurocade.game.recording.file import Summary
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import PERSON
from neurocade.game.ui.replay.viewer import OpeningRecording, Viewer
from neurocade.game.ui.widgets.menu import Row
from neurocade.game.ui.widgets.scene import AppContext

LABEL = "Where did I go wrong?"


def _open(app: AppContext, path: Path) -> None:
    from neurocade.ai.screens.review.scene import ReviewScene

    app.push(OpeningRecording(app, path, ReviewScene))


def _can_review(game: str) -> bool:
    return bool(optional_ai_part(game, "thinking", ()))


def may_have_gone_wrong(summary: Summary) -> bool:
    """Tell whether a person lost or drew. One of a team can lose although the team has won."""
    if PERSON in summary.rivals and not summary.duel:
        return True
    ends = {PLAYER: ("died", "draw"), RIVAL: ("won", "draw")}
    drivers = {PLAYER: summary.players, RIVAL: summary.rivals}
    return any(PERSON in drivers[seat] and summary.outcome.end in ends[seat] for seat in ends)


def debrief_rows(app: AppContext, slot: Slot) -> list[Row]:
    if not (slot.summary and may_have_gone_wrong(slot.summary) and _can_review(slot.summary.game)):
        return []

    def review() -> None:
        _open(app, app.archive.find(slot.path.name) or slot.path)  # it may have been kept since

    return [Row(LABEL, review, lit=True, colour=app.palette.gold)]


def recording_rows(viewer: Viewer) -> list[Row]:
    def review() -> None:
        viewer.app.pop()
        _open(viewer.app, viewer.path)

    note = "Finds the moves that mattered, by playing others out."
    return [Row(LABEL, review, note=note)] if _can_review(viewer.game) else []
