"""The viewer of a recording, and its menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame
from pygame import Rect, Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.paths import saves_folder
from neurocade.game.recording.file import Recording, Summary
from neurocade.game.recording.library import LATEST, Slot
from neurocade.game.recording.timeline import clock_face
from neurocade.game.spec import find_game
from neurocade.game.ui.graphics.assets import FLOOR, TEXT, WHITE, Colour, Palette, mix
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.page import Page
from neurocade.game.ui.graphics.paint import blank, picture, put
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play import hud
from neurocade.game.ui.play.extensions import WAYS, Stepper
from neurocade.game.ui.play.live_match import changed_speed
from neurocade.game.ui.play.starting import Resuming, TakeoverPoint
from neurocade.game.ui.replay.playback import SECONDS, Playback, draw_recording, save_clip
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.warm_up import warm_up
from neurocade.game.ui.widgets.dialogs import Question
from neurocade.game.ui.widgets.game_view import GameView
from neurocade.game.ui.widgets.menu import GAP, MenuScene, Row
from neurocade.game.ui.widgets.scene import GAME_RATE, PAUSED_RATE, AppContext, Scene

PLAYER_BAND, RIVAL_BAND, MARK = 12, 4, 14  # page units


def title_of(summary: Summary) -> str:
    return f"{find_game(summary.game).title}: {summary.settings.level}"


class TimelineBar:
    """The bar under a recording: who drove when, each death and cleared board, and the place."""

    def __init__(self, playback: Playback, page: Page, place: Rect, palette: Palette) -> None:
        """`place` has room for the marks above the bands."""
        self._playback, self._page, self._palette, self.place = playback, page, palette, place
        self._top = place.top + page.px(MARK + 6)
        self._behind, self._ahead = self._bands(0), self._bands(0.6)
        self._marks = {self._x(tick): event for tick, event in playback.timeline.landmarks}

    def seconds_at(self, x: int) -> float:
        return (x - self.place.left) / self.place.width * self._playback.clock.length

    def draw(self, surface: Surface) -> None:
        px, x, left = self._page.px, self._x(self._playback.tick), self.place.left
        put(surface, self._ahead, topleft=(left, self._top))
        behind = self._behind.subsurface(0, 0, x - left, self._behind.height)
        put(surface, behind, topleft=(left, self._top))
        for at, event in self._marks.items():
            died = event & events.DIED
            colour = self._palette.warning if died else self._palette.gold
            mark = picture("cross" if died else "flag", px(MARK), colour)
            put(surface, mark, midtop=(at, self.place.top))
        centre = x, self._top + px(PLAYER_BAND) // 2
        pygame.draw.aacircle(surface, FLOOR, centre, px(12))
        pygame.draw.aacircle(surface, WHITE, centre, px(9))

    def draw_pin(self, surface: Surface, tick: int, label: str, colour: Colour) -> Rect:
        """Draw a numbered mark on the bands, and return its place."""
        px = self._page.px
        centre = self._x(tick), self._top + px(PLAYER_BAND) // 2
        place = pygame.draw.aacircle(surface, FLOOR, centre, px(14))
        pygame.draw.aacircle(surface, colour, centre, px(12))
        put(surface, text(label, px(15), FLOOR, True), center=centre)
        return place

    def _x(self, tick: int) -> int:
        clock = self._playback.clock
        share = clock.seconds_at(tick) / clock.length if clock.length else 0
        return self.place.left + round(share * self.place.width)

    def _bands(self, dimmed: float) -> Surface:
        px, width = self._page.px, self.place.width
        rows: dict[Seat, tuple[int, int]] = {
            PLAYER: (0, px(PLAYER_BAND)),
            RIVAL: (px(PLAYER_BAND + 3), px(RIVAL_BAND)),
        }
        sheet = blank((width, sum(rows[RIVAL])))
        for tick, seat, agent in self._playback.timeline.stints:  # each covers the one before
            colour: Colour = self._palette.ai if agent else self._palette.person
            x, (y, height) = self._x(tick) - self.place.left, rows[seat]
            sheet.fill(mix(colour, FLOOR, dimmed), (x, y, width, height))
            sheet.fill(FLOOR, (x, y, px(2) if x else 0, height))
        return sheet


BAR = 104  # page units, under the board
SKIP_SECONDS = 5
RUN_UP_SECONDS = 2  # a jump to a mark lands this long before it
LOUDEST_SPEED = 4
BRAIN_KEYS: dict[str, Seat] = {"brain": PLAYER, "opponent_brain": RIVAL}


class Sidebar(Protocol):
    """A panel beside the recording, which each seat's brain key opens and closes."""

    @property
    def width(self) -> int:
        """The width is in page units, and is 0 while it is closed."""

    @property
    def height(self) -> int:
        """It has this height if it goes below the recording instead."""

    def toggle(self, seat: Seat) -> None: ...

    def draw(self, surface: Surface, room: Rect) -> None: ...

    def close(self) -> None: ...


class Viewer(Scene):
    """Shows a playback, which OpeningRecording prepares. Its extension makes it a Sidebar."""

    def __init__(self, app: AppContext, path: Path, playback: Playback) -> None:
        super().__init__(app)
        self.path, self.playback, self.game = path, playback, playback.course.game
        self.playing, self.scrubbing = True, False
        self.speed: float = 1
        self.view, self._stepper = GameView(playback), Stepper()
        self.sidebar: Sidebar | None = next((make(self) for make in app.extensions[Viewer]), None)

    @property
    def caption(self) -> str:
        return f"a recording of {title_of(self.playback.recording.summary)}"

    @property
    def idle_rate(self) -> float:
        return GAME_RATE if self.playing else PAUSED_RATE

    @property
    def has_music(self) -> bool:
        return False

    @property
    def can_take_over(self) -> bool:
        return bool(self.playback.state.end == events.PLAYING)

    def lay_out(self) -> None:
        page, palette, px = self.app.page, self.app.palette, self.app.page.px
        room = Rect(0, 0, page.size[0], page.size[1] - px(BAR))
        beside, self._aside = room, room.move_to(left=room.right)
        if (sidebar := self.sidebar) and sidebar.width:
            beside, self._aside = hud.make_room(
                Page(room.size), room, sidebar.width, sidebar.height
            )
        self.layout = hud.HudLayout(Page(beside.size), beside)
        self.view.lay_out(self.layout.board_area, palette)
        self._bar = Rect(px(8), room.bottom, room.width - px(16), px(BAR - 8))
        line = Rect(px(150), room.bottom + px(8), room.width - px(250), px(44))
        self.timeline_bar = TimelineBar(self.playback, page, line, palette)

    def hidden(self) -> None:
        self.scrubbing, self._stepper = False, Stepper()

    def closed(self) -> None:
        if self.sidebar:
            self.sidebar.close()

    def take_over(self, agent: str | None = None) -> None:
        if self.can_take_over:
            takeover = TakeoverPoint(self.playback.tick, agent)
            self.app.push(Resuming(self.app, self.game, self.path, takeover))

    def pick_agent(self) -> None:
        seat: Seat = RIVAL if self.playback.recording.summary.duel else PLAYER
        self.app.push(Picker(self.app, self.game, self.take_over, seat))

    def take_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            reach = self.timeline_bar.place.inflate(self.app.page.px(24), 0)
            self.scrubbing = reach.collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.scrubbing = False
        if self.scrubbing and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.playback.seek_seconds(self.timeline_bar.seconds_at(event.pos[0]))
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
        elif action in BRAIN_KEYS and self.sidebar:
            self.sidebar.toggle(BRAIN_KEYS[action])
            self.lay_out()
        elif action == "pause":
            self.app.push(RecordingMenu(self.app, self))
        else:
            super().press(action)

    def release(self, action: str) -> None:
        self._stepper.release(action)

    def update(self, seconds: float) -> None:
        playback = self.playback
        rate = playback.course.ticks_per_second(playback.state)
        if due := self._stepper.ticks_due(seconds, rate):
            playback.seek(playback.tick + due)
        is_running = self.playing and not self.scrubbing
        happened = self.view.update(seconds, self.speed if is_running else 0)
        if self.speed <= LOUDEST_SPEED:
            self.app.speaker.react(happened, game_ui(self.game).sounds)
        self.playing &= self.scrubbing or not playback.at_end

    def draw(self, surface: Surface) -> None:
        draw_recording(surface, self.playback, self.view, self.layout)
        if self.sidebar:
            self.sidebar.draw(surface, self._aside)
        bar, line = self._bar, self.timeline_bar.place
        self.pen(surface, bar).panel(16, opacity=0.9)
        self.timeline_bar.draw(surface)
        px = self.app.page.px
        length = text(clock_face(self.playback.clock.length), self.app.page.letters(18), TEXT, True)
        put(surface, length, center=((line.right + bar.right) // 2, line.top + px(26)))
        self.draw_keys(surface, bar)

    def draw_keys(self, surface: Surface, bar: Rect) -> None:
        px, playback, line = self.app.page.px, self.playback, self.timeline_bar.place
        y = line.top + px(26)
        verb = "Again" if playback.at_end else "Pause" if self.playing else "Play"
        self.draw_hint(surface, ("confirm", verb), (bar.left + px(12), y))
        hints = [
            [("rewind", ""), ("step", "Step")],
            [("left", ""), ("right", "Skip")],
            [("slower", ""), ("faster", f"{self.speed:g}×")],
            [("ai", "Take over")],
            [("agents", "AI tries")],
            [("pause", "More")],
            [("back", "Back")],
        ]
        self._draw_groups(surface, hints, bar.bottom - px(22))

    def _draw_groups(self, surface: Surface, groups: list[list[tuple[str, str]]], y: int) -> None:
        page, palette = self.app.page, self.app.palette
        colours = {"ai": palette.person, "agents": palette.ai} if self.can_take_over else {}
        for left, group in zip((26, 164, 302, 446, 602, 730, 836), groups, strict=True):
            x = page.at(left, 0)[0]
            for hint in group:
                place = self.draw_hint(surface, hint, (x, y), colours.get(hint[0], TEXT))
                x = place.right - page.px(8)

    def _jump(self, forwards: bool) -> None:
        playback, clock = self.playback, self.playback.clock
        ticks = (mark.tick for mark in playback.timeline.landmarks)
        marks = [clock.seconds_at(tick) - RUN_UP_SECONDS for tick in ticks]
        later = [mark for mark in marks if mark > playback.seconds + 0.2]
        earlier = [mark for mark in marks if mark < playback.seconds - 1]
        playback.seek_seconds(min(later, default=clock.length) if forwards else max([0, *earlier]))


class OpeningRecording(Scene):
    """Reads a recording and plays it through, then gives way to its viewer."""

    def __init__(self, app: AppContext, path: Path, viewer: type[Viewer] = Viewer) -> None:
        super().__init__(app)
        self._path, self._viewer = path, viewer

    def shown(self) -> None:
        self.app.jobs.start((self, "open"), self._read, self._watch, self.give_up)

    def hidden(self) -> None:
        self.app.jobs.forget(self)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        self.draw_wait(surface, "Opening the recording")

    def _read(self) -> Playback:
        playback = Playback(self.app.archive.load(self._path))
        warm_up(playback.course)
        return playback

    def _watch(self, playback: Playback) -> None:
        self.app.restack([*self.app.scenes[:-1], self._viewer(self.app, self._path, playback)])


UNRANKED = "The new game stays out of the high scores."
KEEPING = f"A kept game stays. So do your own, high scores, and the agents' last {LATEST}."


class RecordingMenu(MenuScene):
    """Lists what can be done with the recording. An extension gives more rows, from the viewer."""

    title, title_y = "Recording", 112
    floats = True
    column = (290, 166, 380, 420)

    def __init__(self, app: AppContext, viewer: Viewer) -> None:
        super().__init__(app)
        self._viewer, self._library = viewer, app.archive.library
        app.speaker.stop()

    def rows(self) -> list[Row]:
        viewer, library = self._viewer, self._library
        idle, ours = not self.app.archive.busy, library.holds(viewer.path)
        kept, saved = library.is_kept(viewer.path), ours and viewer.playback.recording.summary.saved
        playable = viewer.can_take_over
        take_over, pick = self.leave_and(viewer.take_over), self.leave_and(viewer.pick_agent)
        why = UNRANKED if playable else "The game is over here. Go back a little."
        resume = Row("Continue this game", self._continue, note="From where it was left.")
        ask = partial(Question, self.app, "Delete this recording for good?", "Delete", self._delete)
        delete = Row("Delete", (lambda: self.app.push(ask())) if idle else None)
        mark = partial(self._mark, not kept)
        return [
            *([resume] if saved else []),
            *(row for rows in self.app.extensions[RecordingMenu] for row in rows(viewer)),
            Row("Take over from here", take_over if playable else None, note=why),
            Row("Let an agent try", pick if playable else None, note=why),
            Row("Stop keeping" if kept else "Keep", mark if idle else None, note=KEEPING),
            Row("Save a clip", self._save_clip, note=f"A GIF of the {SECONDS} s up to here."),
            *([delete] if ours else []),
        ]

    def press(self, action: str) -> None:
        super().press("back" if action == "pause" else action)

    def draw_behind(self, surface: Surface) -> None:
        self.draw_panel(surface, 260, 62, 440, 164 + (self.row_height + GAP) * len(self.buttons))

    def _continue(self) -> None:
        self.app.pop()
        self.app.push(Resuming(self.app, self._viewer.game, self._viewer.path))

    def _mark(self, kept: bool) -> None:
        def moved(path: Path) -> None:
            self._viewer.path = path

        self.app.archive.do(partial(self._library.mark, self._viewer.path, kept), moved)

    def _delete(self) -> None:
        self.app.archive.do(partial(self._library.delete, self._viewer.path))
        self.app.restack(self.app.scenes[:-2])

    def _save_clip(self) -> None:
        playback = self._viewer.playback
        start = max(0, playback.seconds - SECONDS)
        self.app.pop()
        _make_clip(
            self.app, lambda: playback.recording, f"{self._viewer.path.stem}-{start:.0f}s", start
        )


def _make_clip(
    app: AppContext, read: Callable[[], Recording], name: str, start: float | None
) -> None:
    path = saves_folder() / "clips" / f"{name}.gif"
    app.jobs.start(
        (app, str(path)),
        lambda: save_clip(read(), path, app.palette, start),
        lambda _: app.tell(f"Saved {path}"),
        app.warn,
    )
    app.tell("Making the clip")


def debrief_rows(app: AppContext, slot: Slot) -> list[Row]:
    """Make the rows that show the game that has just ended, or clip its last seconds."""

    def path() -> Path:
        return app.archive.find(slot.path.name) or slot.path  # it may have been kept since

    clip = partial(_make_clip, app, lambda: app.archive.load(path()), f"{slot.path.stem}-end", None)
    watch = Row("Watch", lambda: app.push(OpeningRecording(app, path())), small=True)
    return [watch, Row("Save a clip", clip, small=True)]
