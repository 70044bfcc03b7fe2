"""The panel beside the board: a network's values and reasons, or a planner's plan."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import pygame
from pygame import Rect, Surface

from neurocade.ai.agents.networks import Network, kind_of
from neurocade.ai.agents.networks.base import HeatMaps, LayerDiagram, NodeDiagram
from neurocade.ai.agents.registry import CHANCE
from neurocade.ai.learners.registry import LEARNERS
from neurocade.ai.screens.brain import network_pictures
from neurocade.ai.screens.brain.drawing import HEIGHT, TROUGH, WIDTH, Sheet, figure, stretches_of
from neurocade.ai.screens.brain.monitor import AgentMonitor, shares_of
from neurocade.ai.screens.brain.network_pictures import NodePicture
from neurocade.ai.screens.brain.rationale import Rationale, overruling, rationale_of
from neurocade.ai.screens.brain.spec import RivalNote, brain_spec
from neurocade.ai.spec import Senses
from neurocade.game.agents import AgentCard, Explanation
from neurocade.game.core.definitions import definitions
from neurocade.game.core.directions import DIRECTIONS, Direction
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, mix
from neurocade.game.ui.graphics.lettering import neon, neon_margin
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import plate, put
from neurocade.game.ui.graphics.pen import fitted
from neurocade.game.ui.play.hud import HudLayout
from neurocade.game.ui.widgets.scene import Hint, Scene

CARD = (WIDTH + 36, 696)  # in page units
PANEL_WIDTH = CARD[0] + 14
LOW_CARD = (2 * WIDTH + 66, 464)  # below the board, with its two halves side by side
PANEL_HEIGHT = LOW_CARD[1] + 12
VALUES_TOP, REASONS_TOP, SEAM, NETWORK_TOP, LAYERS_TOP = 10, 112, 233, 246, 470
MOVE_ROW, REASON_ROW = 19, 35
ACROSS, ROWS, CHIP_GAP, CHIP_HEIGHT = 6, 2, 6, 36
NO_NETWORK = "To see a network think, choose NEAT or DQN."

ByMove = dict[Direction, float]


@cache
def sense_words(senses: Senses) -> list[str]:
    words = definitions("senses")[senses.glossary]
    if senses.grid:
        return [f"{words[place.plane]} {place.bearing}" for place in senses.grid.places]
    return [words.get(label, label.replace("_", " ")) for label in senses.labels]


def _draw_values(sheet: Sheet, monitor: AgentMonitor, explanation: Explanation, top: float) -> None:
    choice, learner = explanation.choice, LEARNERS.get(monitor.card.algorithm)
    is_q = learner and learner.gives_q_values
    sheet.heading("Q-value: the reward it expects" if is_q else "Its score for each move", top)
    low, high = monitor.scale
    shares = {
        way: max(0, (value - low) / (high - low or 1)) for way, value in choice.values.items()
    }
    _draw_bars(sheet, choice.values, shares, explanation.move, top)


def _draw_bars(
    sheet: Sheet, values: ByMove, shares: ByMove, move: Direction | None, top: float
) -> None:
    for way in DIRECTIONS:
        y, chosen, legal = top + 21 + MOVE_ROW * way, way == move, way in values
        colour = WHITE if chosen else FAINT if legal else RULE
        sheet.arrow(way, 14, colour, 8, y)
        sheet.write(way.name.title(), 14, colour, chosen, midleft=(22, y))
        if legal:
            light = sheet.palette.ai if chosen else mix(PANEL, sheet.palette.ai, 0.42)
            place = sheet.rect(80, y - 5.5, WIDTH - 136, 11)
            sheet.bar(place, shares[way], light)
            sheet.write(figure(values[way]), 14, colour, chosen, midright=(WIDTH, y))


def _draw_reasons(sheet: Sheet, words: list[str], rationale: Rationale, top: float) -> None:
    sheet.heading(rationale.heading, top)
    if rationale.remark:
        sheet.say(rationale.remark, top + 36, TEXT)
    heaviest = max((abs(each.reason.weight) for each in rationale.reasons), default=1)
    for row, ((sense, weight), label, readings) in enumerate(rationale.reasons):
        y, colour = top + 22 + REASON_ROW * row, sheet.palette.gold if weight > 0 else FAINT
        end = sheet.write(label, 15, colour, True, midleft=(0, y)).right + 5
        sheet.write(words[sense], 15, TEXT, width=WIDTH - end, midleft=(end, y))
        sheet.bar(sheet.rect(0, y + 13, WIDTH - 116, 5), abs(weight) / heaviest, colour)
        for x, (way, reading) in zip((WIDTH - 98, WIDTH - 42), readings, strict=True):
            sheet.arrow(way, 10, FAINT, x, y + 16)
            sheet.write(figure(reading), 12, FAINT, midleft=(x + 9, y + 16))


def _method(card: AgentCard, explanation: Explanation) -> str:
    if explanation.overruled:
        return overruling(explanation)
    if card.is_plugin:
        return "This plug-in gives no values. To show some, let `act` return an ExplainedMove."
    if explanation.path is not None:
        return brain_spec(explanation.view.game).planner_method(card)
    if card.algorithm == CHANCE:
        return "It draws one of the legal moves at random, so there are no values to show."
    return "It gives a move and nothing else, so there are no values to show."


def _draw_plan(sheet: Sheet, explanation: Explanation, top: float) -> None:
    """Each straight stretch is an arrow and a count."""
    sheet.heading("The plan", top)
    view, path, colour = explanation.view, explanation.path or [], sheet.palette.ai
    facts = [(len(path), "moves planned"), *brain_spec(view.game).plan_facts(view, path)]
    for index, (number, words) in enumerate(facts):
        x = WIDTH * (index + 0.5) / len(facts)
        sheet.write(str(number), 32, WHITE, True, center=(x, top + 38))
        sheet.write(words, 14, FAINT, center=(x, top + 68))
    stretches = stretches_of([view.position, *path])
    step = (WIDTH + CHIP_GAP) / ACROSS
    for index, stretch in enumerate(stretches[: ACROSS * ROWS]):
        x, y = step * (index % ACROSS), top + 92 + (CHIP_HEIGHT + CHIP_GAP) * (index // ACROSS)
        place = sheet.rect(x, y, step - CHIP_GAP, CHIP_HEIGHT)
        fill = mix(TROUGH, colour, 0.3 / index) if index else colour
        pygame.draw.rect(sheet.surface, fill, place, border_radius=sheet.px(9))
        ink, y = TEXT if index else PANEL, y + CHIP_HEIGHT / 2
        sheet.arrow(stretch.way, 17, ink, x + 16, y)
        sheet.write(str(stretch.cells), 16, ink, True, center=(x + 39, y))


def _draw_move(sheet: Sheet, explanation: Explanation, top: float) -> None:
    sheet.heading("Its move", top)
    if explanation.move is not None:
        sheet.arrow(explanation.move, 64, sheet.palette.ai, WIDTH / 2, top + 76)
    words = "Carries on" if explanation.move is None else explanation.move.name.title()
    sheet.write(words, 20, WHITE, True, center=(WIDTH / 2, top + 136))


def _kind(monitor: AgentMonitor) -> str:
    """Write the line under the agent's name."""
    card, view = monitor.card, monitor.explanation.view if monitor.explanation else None
    if view and (name := brain_spec(view.game).actor_name(view.actor)):
        kind = f"steers {name}"
    elif card.is_thinking:
        kind = "thinks ahead"
    elif card.searches:
        kind = "searches ahead"
    elif card.is_plugin:
        kind = "a plug-in"
    elif learner := LEARNERS.get(card.algorithm):
        kind = learner.network_noun
    else:
        kind = "pure chance" if card.algorithm == CHANCE else card.algorithm_title or card.algorithm
    return f"{kind}, {card.handicap}" if card.handicap else kind


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    """Return four strips that cover what lies between the two."""
    return [
        outer.move_to(height=inner.top - outer.top),
        outer.move_to(top=inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]


def draw_openers(
    surface: Surface, scene: Scene, layout: HudLayout, board: Rect, hints: Sequence[Hint]
) -> None:
    """Draw the keys under the cards. Without room there, only the first is drawn, on a card."""
    (first, second), px = layout.cards(board), layout.page.px
    if layout.wide:
        x, y = layout.below(second)
        for line, hint in enumerate(hints):
            scene.draw_hint(surface, hint, (x, y + px(36) * line))
    else:
        x = first.right - px(68)
        scene.draw_hints(surface, hints[:1], (x, first.top + px(24)))


class Panel:
    """It keeps its picture, and draws that anew only when there is a new decision."""

    def __init__(self, scene: Scene, game: str) -> None:
        self._scene, self._spec = scene, brain_spec(game)
        self._sheet: Sheet | None = None
        self._drawn: object = None
        self._nodes: NodePicture | None = None
        self._network: Network | None = None  # whose nodes those are
        self._seam: float = SEAM  # where the picture may be cut in two

    def draw(
        self,
        surface: Surface,
        room: Rect,
        title: str,
        monitor: AgentMonitor | None,
        notes: list[RivalNote],
        hints: Sequence[Hint],
    ) -> None:
        app, is_low = self._scene.app, room.left == 0
        page = replace(app.page, size=(surface.width, room.bottom))
        px, picture = page.px, self._picture(page, monitor, notes)
        if is_low:
            card = Rect(0, 0, px(LOW_CARD[0]), px(LOW_CARD[1])).move_to(midtop=room.midtop)
            inner = surface.fill(
                PANEL, card.inflate(-px(36), -px(84)).move_to(top=card.top + px(48))
            )
            upper = Rect(0, 0, picture.width, px(self._seam))
            surface.blit(picture, inner.topleft, upper)
            lower = Rect(0, upper.bottom, picture.width, inner.height)
            surface.blit(picture, (inner.right - picture.width, inner.top), lower)
        else:
            card = Rect(0, 0, px(CARD[0]), px(CARD[1])).move_to(midleft=room.midleft)
            inner = surface.blit(picture, (card.left + px(18), card.top + px(48)))
        body = plate(card.size, px(16), PANEL, app.palette.ai, 1, px(12))
        # Blending the whole plate would take twice as long.
        for strip in _around(inner, room.inflate(px(24), px(24) * is_low)):
            surface.set_clip(strip)
            put(surface, body, center=card.center)
        surface.set_clip(None)
        left, right, y = card.left + px(18), card.right - px(18), card.top + px(28)
        sign = neon(title, px(20), app.palette.ai)
        end = put(surface, sign, midleft=(left - neon_margin(px(20)), y)).right
        if monitor:
            name = fitted(page, monitor.card.name, 17, TEXT, True, right - end)
            put(surface, name, midright=(right, y - px(8)))
            kind = fitted(page, _kind(monitor), 13, FAINT, False, right - end)
            put(surface, kind, midright=(right, y + px(10)))
        self._scene.draw_hints(surface, hints, (card.centerx, card.bottom - px(22)))

    def _picture(self, page: Page, monitor: AgentMonitor | None, notes: list[RivalNote]) -> Surface:
        """The whole sheet is drawn at once, so that all of it is about one decision."""
        palette = self._scene.app.palette
        if not self._sheet or (self._sheet.page, self._sheet.palette) != (page, palette):
            self._sheet, self._drawn, self._nodes = Sheet(page, palette), None, None
        sheet, explanation = self._sheet, monitor.explanation if monitor else None
        has_choice = bool(explanation and explanation.choice)
        shown = monitor, explanation, [note.words for note in notes if not has_choice]
        if self._drawn != shown:
            self._drawn = shown
            sheet.surface.fill(PANEL)
            if monitor and explanation and has_choice:
                self._draw_choice(sheet, monitor, explanation)
            else:
                self._draw_without_values(sheet, monitor, explanation, notes)
        return sheet.surface

    def _draw_choice(self, sheet: Sheet, monitor: AgentMonitor, explanation: Explanation) -> None:
        if explanation.chooser.network is not self._network:
            self._network, self._nodes = explanation.chooser.network, None
        senses, rationale, self._seam = explanation.chooser.senses, rationale_of(explanation), SEAM
        _draw_values(sheet, monitor, explanation, VALUES_TOP)
        _draw_reasons(sheet, sense_words(senses), rationale, REASONS_TOP)
        choice = replace(explanation.choice, reasons=[each.reason for each in rationale.reasons])
        match kind_of(explanation.chooser.network).picture(choice.signals, senses.grid):
            case HeatMaps() as maps:
                network_pictures.draw_heat_maps(sheet, maps, choice, NETWORK_TOP, HEIGHT)
            case LayerDiagram() as layers:
                network_pictures.draw_trace(sheet, monitor, NETWORK_TOP, LAYERS_TOP - 14)
                network_pictures.draw_layers(sheet, layers, choice, LAYERS_TOP, HEIGHT)
            case NodeDiagram() as nodes:
                if not self._nodes:
                    self._nodes = NodePicture(nodes, sense_words(senses), NETWORK_TOP, HEIGHT)
                self._nodes.draw(sheet, choice)

    def _draw_without_values(
        self,
        sheet: Sheet,
        monitor: AgentMonitor | None,
        explanation: Explanation | None,
        notes: list[RivalNote],
    ) -> None:
        self._seam = 298 if explanation and explanation.values else 320
        if explanation and explanation.values:
            sheet.heading("Its value for each move", VALUES_TOP)
            shares = shares_of(explanation.values)
            _draw_bars(sheet, explanation.values, shares, explanation.move, VALUES_TOP)
            if explanation.path is not None:
                _draw_plan(sheet, explanation, REASONS_TOP + 4)
            if monitor and (monitor.card.searches or explanation.overruled):
                sheet.heading("How it thinks", 308)
                sheet.say(_method(monitor.card, explanation), 324, TEXT)
        elif monitor and explanation:
            draw = _draw_move if explanation.path is None else _draw_plan
            draw(sheet, explanation, VALUES_TOP)
            sheet.heading("How it thinks", 214)
            sheet.say(_method(monitor.card, explanation), 232, TEXT)
            if explanation.details is None:
                sheet.say(NO_NETWORK, 326)
            else:
                sheet.say(NO_NETWORK, 280)
                self._spec.draw_plan_details(sheet, explanation.view, explanation.details, 326)
        else:
            sheet.say("Waiting for its first choice" if monitor else "No agent is ready yet", 150)
        if notes:
            self._spec.list_notes(sheet, notes, 408)
