"""A place in a recording, which moves with the clock."""

import math
from collections.abc import Callable
from typing import Any

from pygame import Rect, Surface

from neurocade.game.controller import RIVAL
from neurocade.game.recording.file import Recording, Summary
from neurocade.game.recording.timeline import Clock, clock_face
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FAINT, PANEL, TEXT, Palette
from neurocade.game.ui.graphics.board import Fact
from neurocade.game.ui.graphics.lettering import neon, text
from neurocade.game.ui.graphics.page import Page, backdrop
from neurocade.game.ui.graphics.paint import lit_picture, plate, put
from neurocade.game.ui.play import hud
from neurocade.game.ui.spec import board_for, game_ui

SLACK = 1e-6  # of a tick, for rounding on the way to seconds and back


class Playback:
    def __init__(self, recording: Recording) -> None:
        """Plays the whole game through first, so the window makes it away from the frame thread."""
        self.recording, self.timeline = recording, recording.timeline()
        self.course, self.clock = self.timeline.course, Clock(self.timeline)
        self.seek(0)

    @property
    def state(self) -> Any:
        return self._moment.state

    @property
    def tick(self) -> int:
        return self._moment.tick

    @property
    def at_end(self) -> bool:
        return self.seconds >= self.clock.length

    @property
    def fraction(self) -> float:
        """Of the way from the previous tick to the state's."""
        return min(1 - self.tick + self.clock.tick_at(self.seconds), 1)

    def seek(self, tick: int) -> None:
        self._moment = self.timeline.moment_at(tick)
        self.seconds = self.clock.seconds_at(self.tick)

    def seek_seconds(self, seconds: float) -> None:
        self.seek(round(self.clock.tick_at(seconds)))

    def advance(self, seconds: float, react: Callable[[Any, int], None]) -> int:
        """Calls `react` after each eventful tick, and returns all the events."""
        self.seconds = min(self.seconds + seconds, self.clock.length)
        until = math.ceil(self.clock.tick_at(self.seconds) - SLACK)
        return self.timeline.play(self._moment, until, react)


def title_of(summary: Summary) -> str:
    return f"{find_game(summary.game).title}: {summary.settings.level}"


class RecordingPicture:
    def __init__(self, playback: Playback, room: Rect, palette: Palette) -> None:
        self.playback, self.page, self.palette = playback, Page(room.size), palette
        self.layout = layout = hud.Layout(self.page, room)
        self.board = board_for(playback.course, layout.board_area, palette)
        self.score_card, self.driver_card = layout.cards(self.board.frame)

    def advance(self, seconds: float, speed: float = 1) -> int:
        """Returns the events."""
        self.board.seconds += seconds
        return self.playback.advance(seconds * speed, self.board.react) if speed else 0

    def draw(self, surface: Surface) -> None:
        playback, state = self.playback, self.playback.state
        surface.blit(backdrop(surface.size))
        self.board.draw_game(surface, state, playback.fraction)
        self.board.draw_effects(surface)
        numbers = [
            (Fact("Score", str(playback.course.score(state))), self.palette.gold),
            (Fact("Time", clock_face(playback.seconds)), self.palette.accent),
            *((fact, TEXT) for fact in self.board.facts(state, self.page.px(26))),
        ]
        if playback.course.is_duel:
            numbers = game_ui(playback.course.game).duel_facts(playback.course, state, self.palette)
        hud.draw_score_card(surface, self.page, self.score_card, numbers)
        self._draw_driver_card(surface)

    def _draw_driver_card(self, surface: Surface) -> None:
        card, px, playback = self.driver_card, self.page.px, self.playback
        summary, agent = playback.recording.summary, playback.timeline.driver_at(playback.tick)
        rival = playback.timeline.driver_at(playback.tick, RIVAL)
        colour = self.palette.ai if agent else self.palette.person
        put(surface, plate(card.size, px(16), PANEL, colour, 0.85, px(12)), center=card.center)
        x, width = card.centerx, card.width - 2 * px(hud.PADDING)
        icon = lit_picture("network" if agent else "person", px(44), colour)
        put(surface, icon, center=(x, card.top + px(54)))
        words = neon("AI drives" if agent else "By hand", px(20), colour, width + px(10))
        put(surface, words, center=(x, card.top + px(108)))
        lines = [
            (146, agent or "a person", True),
            (172, "" if rival is None else f"against {rival or 'a person'}", False),
            (234, find_game(summary.game).title, True),
            (260, summary.settings.level, False),
            (284, f"seed {summary.seed}", False),
            (308, "rewound" if summary.rewound else "", False),
        ]
        for y, line, bold in lines:
            sprite = text(line, px(19 if bold else 16), TEXT if bold else FAINT, bold, width)
            put(surface, sprite, center=(x, card.top + px(y)))
