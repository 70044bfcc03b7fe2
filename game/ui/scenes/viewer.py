"""Watching a recording."""

from pathlib import Path
from typing import Protocol

import pygame
from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.recording.timeline import clock_face
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import PANEL, RULE, TEXT
from neurocade.game.ui.drive import changed_speed
from neurocade.game.ui.lettering import text
from neurocade.game.ui.page import Page
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.rehearsal import rehearse
from neurocade.game.ui.replay.picture import Picture, title_of
from neurocade.game.ui.replay.playback import Playback
from neurocade.game.ui.replay.stepping import WAYS, Stepper
from neurocade.game.ui.replay.strip import Strip
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.scenes.picker import Picker
from neurocade.game.ui.scenes.recording_menu import RecordingMenu
from neurocade.game.ui.scenes.resuming import Resuming, Takeover

BAR = 104  # page units, under the board
SKIP_SECONDS = 5
RUN_UP_SECONDS = 2  # a jump to a mark lands this long before it
LOUDEST_SPEED = 4


class Sidebar(Protocol):
    """A panel beside the recording, which the brain key opens and closes."""

    @property
    def width(self) -> int:
        """In page units; 0 while it is closed."""

    def toggle(self) -> None: ...

    def draw(self, surface: Surface, room: Rect) -> None: ...

    def close(self) -> None: ...


class Viewer(Scene):
    """Needs a playback that is ready: `Opening` makes one."""

    game: str

    def __init__(self, app: App, path: Path, playback: Playback) -> None:
        super().__init__(app)
        self.path, self.playback, self.game = path, playback, playback.course.game
        self.playing, self.scrubbing = True, False
        self.speed: float = 1
        self._stepper = Stepper()
        self.sidebar = app.sidebar(self) if app.sidebar else None

    @property
    def caption(self) -> str:
        return f"a recording of {title_of(self.playback.recording.summary)}"

    @property
    def can_take_over(self) -> bool:
        return bool(self.playback.state.end == events.PLAYING)

    def lay_out(self) -> None:
        page, palette, px = self.app.page, self.app.palette, self.app.page.px
        room = Rect(0, 0, page.size[0], page.size[1] - px(BAR))
        aside = round(Page(room.size).unit * self.sidebar.width) if self.sidebar else 0
        self.picture = Picture(self.playback, room.move_to(width=room.width - aside), palette)
        self._aside = room.move_to(left=room.right - aside)
        self._bar = Rect(px(8), room.bottom, room.width - px(16), px(BAR - 8))
        line = Rect(px(150), room.bottom + px(8), room.width - px(250), px(44))
        self.strip = Strip(self.playback, page, line, palette)

    def hidden(self) -> None:
        self.scrubbing, self._stepper = False, Stepper()

    def closed(self) -> None:
        if self.sidebar:
            self.sidebar.close()

    def take_over(self, agent: str | None = None) -> None:
        if self.can_take_over:
            takeover = Takeover(self.playback.tick, agent)
            self.app.push(Resuming(self.app, self.game, self.path, takeover))

    def pick_agent(self) -> None:
        seat: Seat = RIVAL if self.playback.recording.summary.duel else PLAYER
        self.app.push(Picker(self.app, self.game, self.take_over, seat))

    def take_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            reach = self.strip.place.inflate(self.app.page.px(24), 0)
            self.scrubbing = reach.collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.scrubbing = False
        if self.scrubbing and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.playback.seek_seconds(self.strip.seconds_at(event.pos[0]))
            return True
        return False

    def press(self, action: str) -> None:
        playback = self.playback
        if action == "confirm":
            self.playing = not self.playing
            if playback.at_end:
                self.press("restart")
        elif action == "restart":
            playback.seek(0)
            self.playing = True
        elif action in WAYS:
            self.playing = False
            playback.seek(self._stepper.press(action, playback.timeline, playback.tick))
        elif action in ("left", "right"):
            way = 1 if action == "right" else -1
            playback.seek_seconds(playback.seconds + way * SKIP_SECONDS)
        elif action in ("up", "down"):
            self._jump(forwards=action == "down")
        elif action in ("slower", "faster"):
            self.speed = changed_speed(self.speed, 1 if action == "faster" else -1)
        elif action in ("ai", "agents") and not self.can_take_over:
            self.app.tell("The game is over here. Go back a little to take over.")
        elif action in ("ai", "agents"):
            (self.take_over if action == "ai" else self.pick_agent)()
        elif action == "brain" and self.sidebar:
            self.sidebar.toggle()
            self.lay_out()
        elif action == "pause":
            self.app.push(RecordingMenu(self.app, self))
        else:
            super().press(action)

    def release(self, action: str) -> None:
        self._stepper.release(action)

    def update(self, seconds: float) -> None:
        playback = self.playback
        if due := self._stepper.ticks_due(
            seconds, playback.course.ticks_per_second(playback.state)
        ):
            playback.seek(playback.tick + due)
        happened = self.picture.advance(seconds, self.speed * (self.playing and not self.scrubbing))
        if self.speed <= LOUDEST_SPEED:
            self.app.speaker.react(happened)
        self.playing &= self.scrubbing or not playback.at_end

    def draw(self, surface: Surface) -> None:
        px, bar, line, playback = self.app.page.px, self._bar, self.strip.place, self.playback
        self.picture.draw(surface)
        if self.sidebar:
            self.sidebar.draw(surface, self._aside)
        put(surface, plate(bar.size, px(16), PANEL, RULE, 0.9), topleft=bar.topleft)
        self.strip.draw(surface)
        y = line.top + px(26)
        verb = "Again" if playback.at_end else "Pause" if self.playing else "Play"
        self.draw_hint(surface, ("confirm", verb), (bar.left + px(12), y))
        length = text(clock_face(playback.clock.length), px(18), TEXT, True)
        put(surface, length, center=((line.right + bar.right) // 2, y))
        hints = [
            [("rewind", ""), ("step", "Step")],
            [("left", ""), ("right", "Skip")],
            [("slower", ""), ("faster", f"{self.speed:g}×")],
            [("ai", "Take over")],
            [("agents", "AI tries")],
            [("pause", "More")],
            [("back", "Back")],
        ]
        self._draw_keys(surface, hints, bar.bottom - px(22))

    def _draw_keys(self, surface: Surface, groups: list[list[tuple[str, str]]], y: int) -> None:
        page, palette = self.app.page, self.app.palette
        colours = {"ai": palette.person, "agents": palette.ai} if self.can_take_over else {}
        for left, group in zip((26, 164, 302, 446, 602, 730, 836), groups, strict=True):
            x = page.at(left, 0)[0]
            for hint in group:
                place = self.draw_hint(surface, hint, (x, y), colours.get(hint[0], TEXT))
                x = place.right - page.px(8)

    def _jump(self, forwards: bool) -> None:
        playback, clock = self.playback, self.playback.clock
        marks = [
            clock.seconds_at(mark.tick) - RUN_UP_SECONDS for mark in playback.timeline.landmarks
        ]
        later = [mark for mark in marks if mark > playback.seconds + 0.2]
        earlier = [mark for mark in marks if mark < playback.seconds - 1]
        playback.seek_seconds(min(later, default=clock.length) if forwards else max([0, *earlier]))


class Opening(Scene):
    """Reads a recording and plays it through, then gives way to its viewer."""

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self._path = path

    def shown(self) -> None:
        self.app.jobs.start((self, "open"), self._read, self._watch, self._refuse)

    def hidden(self) -> None:
        self.app.jobs.forget(self)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        self.draw_wait(surface, "Opening the recording")

    def _read(self) -> Playback:
        playback = Playback(self.app.archive.load(self._path))
        rehearse(playback.course)
        return playback

    def _watch(self, playback: Playback) -> None:
        self.app.restack([*self.app.scenes[:-1], Viewer(self.app, self._path, playback)])

    def _refuse(self, problem: str) -> None:
        self.app.warn(problem)
        self.app.pop()
