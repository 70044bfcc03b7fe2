"""What the brain view draws on the board: a decision, and what the rivals are doing."""

from typing import Any

from pygame import Surface, Vector2

from neurocade.ai.screens.brain.drawing import (
    draw_arrows,
    draw_cross,
    draw_line,
    draw_path,
    draw_saliency,
    tag,
)
from neurocade.ai.screens.brain.ground import draw_ground
from neurocade.ai.screens.brain.monitor import AgentMonitor
from neurocade.ai.screens.brain.spec import RivalNote, brain_spec
from neurocade.game.agents import Explanation
from neurocade.game.core import events
from neurocade.game.spec import Course
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.board import BoardRenderer
from neurocade.game.ui.graphics.paint import put

LONGEST_LINE = 70  # cells. A line that goes on for longer would fill the board


def draw_rivals(
    surface: Surface,
    board: BoardRenderer,
    course: Course,
    state: Any,
    driver: str | None,
    shows_intent: bool,
) -> list[RivalNote]:
    """Draw and return the game's notes. `driver` has the rival's seat, if anybody has."""
    spec, level = brain_spec(course.game), course.level_at(state)
    is_contested = shows_intent and driver is not None and state.end == events.PLAYING
    if is_contested and (ground := spec.ground(state, level, board.palette)):
        draw_ground(surface, board, ground)
    notes = spec.rival_notes(state, level, driver)
    spec.draw_notes(surface, board, state, notes)
    return notes


def _draw_imagined(surface: Surface, board: BoardRenderer, explanation: Explanation) -> None:
    """The line that it follows is bold, and a cross ends each that went badly."""
    view, palette = explanation.view, board.palette
    for line in explanation.lines:
        cells = brain_spec(view.game).trail(view.level, line.cells[:LONGEST_LINE])
        if line.is_chosen:
            draw_line(surface, board, cells, palette.ai)
        else:
            draw_line(surface, board, cells, palette.warning if line.ends_badly else FAINT, 0.4)
    for line in explanation.lines:
        if line.ends_badly:
            draw_cross(surface, board, line.cells[-1])


def draw_decision(
    surface: Surface, board: BoardRenderer, monitor: AgentMonitor, state: Any
) -> None:
    """Draw the latest decision's lines and arrows, for as long as they hold."""
    explanation, palette = monitor.explanation, board.palette
    if explanation is None or state.end != events.PLAYING:
        return
    view, spec = explanation.view, brain_spec(explanation.view.game)
    if not spec.shows_move(view, state):
        return
    is_made = state.tick != view.state.tick and not spec.moves_take_time
    _draw_imagined(surface, board, explanation)
    if explanation.path:
        cells = explanation.path if is_made else [view.position, *explanation.path]
        draw_path(surface, board, cells, palette.ai)
    if explanation.choice and explanation.choice.saliency is not None:
        draw_saliency(surface, board, explanation.choice.saliency)
    place = spec.arrow_place(board, view)
    if not is_made:
        draw_arrows(surface, board, place, monitor.shades(), explanation.move, palette.ai)
    if explanation.overruled:
        mark = tag("?", max(12, board.margin * 2), palette.gold)
        put(surface, mark, center=place[0] + Vector2(1, -1) * board.tile)
