"""The panel beside the board. Its picture is drawn anew only when there is a new thought."""

from collections.abc import Sequence

from pygame import Rect, Surface

from neurocade.ai.agents.explanation import Choice
from neurocade.ai.agents.player import NetworkPlayer
from neurocade.ai.screens.brain import choice_picture, dense_picture, plan_picture
from neurocade.ai.screens.brain.genome_picture import GenomePicture
from neurocade.ai.screens.brain.ghost_aims import Aim, ghost_name
from neurocade.ai.screens.brain.sheet import HEIGHT, WIDTH, Sheet
from neurocade.ai.screens.brain.substrate_picture import draw_substrate, is_substrate
from neurocade.ai.screens.brain.thought import Mind, Thought
from neurocade.game.ui.graphics.assets import FAINT, PANEL, TEXT
from neurocade.game.ui.graphics.lettering import neon, neon_margin, text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import plate, put
from neurocade.game.ui.play.hud import HudLayout
from neurocade.game.ui.widgets.scene import Hint, Scene

CARD = (WIDTH + 36, 696)  # in page units
PANEL_WIDTH = CARD[0] + 14
KINDS = {
    "neat": "an evolved network",
    "hyperneat": "painted weights",
    "codeepneat": "an evolved Q-network",
    "dqn": "a Q-network",
    "cnn": "a convolutional Q-network",
    "ppo": "a policy network",
    "starter": "the tutorials' Q-network",
    "hand-written": "hand-written",
    "chance": "pure chance",
}
VALUES_TOP, REASONS_TOP, SEAM, NETWORK_TOP, LAYERS_TOP = 10, 112, 233, 246, 470


def _kind(mind: Mind) -> str:
    card, thought = mind.card, mind.thought
    kind = "a plug-in" if card.is_plugin else KINDS.get(card.algorithm, card.algorithm)
    if thought and thought.view.game == "pacman" and thought.view.actor:
        kind = f"steers {ghost_name(thought.view.actor - 1)}"
    elif card.searches:
        kind = "searches ahead"
    return f"{kind}, {mind.lapses:.0%} at random" if mind.lapses else kind


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    return [
        outer.move_to(height=inner.top - outer.top),
        outer.move_to(top=inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]


def draw_opener(surface: Surface, scene: Scene, layout: HudLayout, board: Rect, words: str) -> None:
    """The key that opens the panel: under the cards, or else in the corner of the first."""
    (first, second), px = layout.cards(board), layout.page.px
    if layout.wide:
        scene.draw_hint(surface, ("brain", words), layout.below(second))
    else:
        x = first.right - scene.app.page.px(56)
        scene.draw_hints(surface, [("brain", words)], (x, first.top + px(24)))


class Panel:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._sheet: Sheet | None = None
        self._drawn: object = None
        self._genome: GenomePicture | None = None
        self._choice: Choice | None = None  # in the upper half
        self._lit: Choice | None = None  # in the lower

    def draw(
        self,
        surface: Surface,
        room: Rect,
        title: str,
        mind: Mind | None,
        aims: list[Aim],
        hints: Sequence[Hint],
    ) -> None:
        app, page = self._scene.app, Page((surface.width, room.height))
        px, picture = page.px, self._picture(page, mind, aims)
        card = Rect(0, 0, px(CARD[0]), px(CARD[1])).move_to(midleft=room.midleft)
        inner = surface.blit(picture, (card.left + px(18), card.top + px(48)))
        body = plate(card.size, px(16), PANEL, app.palette.ai, 1, px(12))
        for strip in _around(inner, room.inflate(px(24), 0)):  # blending it all takes twice as long
            surface.set_clip(strip)
            put(surface, body, center=card.center)
        surface.set_clip(None)
        left, right, y = card.left + px(18), card.right - px(18), card.top + px(28)
        sign = neon(title, px(20), app.palette.ai)
        end = put(surface, sign, midleft=(left - neon_margin(px(20)), y)).right
        if mind:
            name = text(mind.card.name, px(17), TEXT, True, right - end)
            put(surface, name, midright=(right, y - px(8)))
            put(
                surface,
                text(_kind(mind), px(13), FAINT, False, right - end),
                midright=(right, y + px(10)),
            )
        self._scene.draw_hints(surface, hints, (card.centerx, card.bottom - px(22)))

    def _picture(self, page: Page, mind: Mind | None, aims: list[Aim]) -> Surface:
        """To keep frames short, a network lights up one frame after the choice above it."""
        palette = self._scene.app.palette
        if not self._sheet or (self._sheet.unit, self._sheet.palette) != (page.unit, palette):
            self._sheet, self._drawn = Sheet(page, palette), None
        sheet, thought = self._sheet, mind.thought if mind else None
        if not (mind and thought and thought.choice):
            if self._drawn != (shown := (mind, thought, [aim.words for aim in aims])):
                self._drawn = shown
                sheet.surface.fill(PANEL)
                self._draw_without_values(sheet, mind, thought, aims)
        elif self._drawn is not mind:
            self._drawn, self._genome = mind, None
            self._draw_choice(sheet, mind, thought.choice)
            self._draw_network(sheet, mind, thought.choice)
        elif self._choice and self._choice is not self._lit:
            self._draw_network(sheet, mind, self._choice)
        elif self._choice is not thought.choice:
            self._draw_choice(sheet, mind, thought.choice)
        return sheet.surface

    def _draw_choice(self, sheet: Sheet, mind: Mind, choice: Choice) -> None:
        assert isinstance(mind.controller, NetworkPlayer)
        self._choice, words = choice, choice_picture.sense_words(mind.controller.senses)
        sheet.surface.fill(PANEL, sheet.rect(0, 0, WIDTH, SEAM + 1))
        choice_picture.draw_values(sheet, mind, choice, VALUES_TOP)
        choice_picture.draw_reasons(sheet, words, choice, REASONS_TOP)

    def _draw_network(self, sheet: Sheet, mind: Mind, choice: Choice) -> None:
        assert isinstance(mind.controller, NetworkPlayer)
        self._lit, network = choice, mind.controller.network
        sheet.surface.fill(PANEL, sheet.rect(0, SEAM, WIDTH, HEIGHT))
        if (window := mind.controller.senses.grid) and is_substrate(network, window):
            draw_substrate(sheet, network, window, choice, NETWORK_TOP, HEIGHT)
            return
        if len(network.widths):
            dense_picture.draw_trace(sheet, mind, NETWORK_TOP, LAYERS_TOP - 14)
            dense_picture.draw_layers(sheet, network, choice, LAYERS_TOP, HEIGHT)
            return
        if not self._genome:
            words = choice_picture.sense_words(mind.controller.senses)
            self._genome = GenomePicture(network, words, NETWORK_TOP, HEIGHT)
        self._genome.draw(sheet, choice)

    def _draw_without_values(
        self, sheet: Sheet, mind: Mind | None, thought: Thought | None, aims: list[Aim]
    ) -> None:
        if mind and thought:
            draw = plan_picture.draw_move if thought.path is None else plan_picture.draw_plan
            draw(sheet, thought, VALUES_TOP)
            sheet.heading("How it thinks", 214)
            sheet.say(plan_picture.method(mind.card, thought), 232, TEXT)
            if thought.loop is None:
                sheet.say(plan_picture.NO_NETWORK, 326)
            else:
                sheet.say(plan_picture.NO_NETWORK, 280)
                plan_picture.draw_loop(sheet, thought, 326, HEIGHT)
        else:
            sheet.say("Waiting for its first choice" if mind else "No agent is ready yet", 150)
        if aims:
            plan_picture.draw_ghosts(sheet, aims, 390, HEIGHT)
