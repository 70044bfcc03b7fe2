"""Stopping a game with its board in full view, to step through it or to rewind it."""

from typing import TYPE_CHECKING

from pygame import Rect, Surface

from neurocade.game.controller import Controller
from neurocade.game.recording.timeline import LONGEST_STEP
from neurocade.game.ui import hud
from neurocade.game.ui.assets import FAINT, PANEL, TEXT
from neurocade.game.ui.attachment import Attachment
from neurocade.game.ui.inputs import DIRECTIONS, seat_of
from neurocade.game.ui.lettering import neon, text
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.replay.stepping import WAYS, Stepper

if TYPE_CHECKING:
    from neurocade.game.ui.scenes.play import Play

FREEZE = "freeze"  # an action for menus to send; a finished game goes back to before its end
RUN_UP_SECONDS = 2


class TimeTravel(Attachment):
    def __init__(self, play: "Play") -> None:
        super().__init__(play)
        self.frozen = False
        self._stepper = Stepper()
        self._seated: list[Controller] = []
        self._new_ticks = 0  # to be played, unless the move ends first

    @property
    def holds_clock(self) -> bool:
        return self.frozen

    @property
    def _tick(self) -> int:
        return int(self.play.drive.match.state.tick)

    @property
    def _rate(self) -> float:
        return self.play.course.ticks_per_second(self.play.drive.match.state)

    def new_game(self) -> None:
        self._thaw()

    def press(self, action: str) -> bool:
        match = self.play.drive.match
        if action == FREEZE:
            self._freeze()
            if match.over:
                ending = max(match.timeline.landmarks, default=(self._tick, 0))[0]
                self.play.rewind(ending - round(RUN_UP_SECONDS * self._rate))
        elif action == "step" and self._tick == match.timeline.end:
            self._stepper.press(action, match.timeline, self._tick)
            self._new_ticks = LONGEST_STEP if self.frozen else 0
            self._freeze()
        elif action in WAYS:
            self._freeze()
            self._new_ticks = 0
            self.play.rewind(self._stepper.press(action, match.timeline, self._tick))
        elif self.frozen and action in ("confirm", "pause"):
            self._carry_on()
        else:
            seat, plain = seat_of(action)
            if self.frozen and plain in DIRECTIONS and seat in match.seats:
                self._carry_on()
            return False
        return True

    def release(self, action: str) -> None:
        self._stepper.release(action)

    def hidden(self) -> None:
        self._stepper = Stepper()

    def update(self, seconds: float) -> None:
        if not self.frozen:
            return
        match = self.play.drive.match
        due = self._stepper.ticks_due(seconds, self._rate)
        if due > 0 and self._tick == match.timeline.end:
            self._new_ticks = max(self._new_ticks, due)
        elif due:
            self.play.rewind(self._tick + due)
        self._play_new_ticks()
        if match.over or self._seated != list(match.seats.values()):
            self._carry_on()

    def draw_over_cards(self, surface: Surface) -> None:
        play = self.play
        score_card, driver_card = play.layout.cards(play.board.frame)
        if self.frozen:
            self._draw_card(surface, driver_card)
        elif play.layout.wide:
            play.draw_hint(surface, ("rewind", "Rewind"), play.layout.below(score_card))

    def _draw_card(self, surface: Surface, card: Rect) -> None:
        play, drive = self.play, self.play.drive
        px, palette = play.app.page.px, play.app.palette
        play.hotspots[:] = [spot for spot in play.hotspots if not card.colliderect(spot[0])]
        put(surface, plate(card.size, px(16), PANEL, palette.gold, 1, px(12)), center=card.center)
        x, width = card.centerx, card.width - 2 * px(hud.PADDING)
        behind = (drive.match.timeline.end - self._tick) / self._rate
        title = neon("Rewind" if behind else "Paused", px(22), palette.gold, width)
        put(surface, title, center=(x, card.top + px(40)))
        driver = f"{drive.driver.name} drives" if drive.driver else "You drive"
        where = f"{max(behind, 0.1):.1f} s back" if behind else driver
        put(surface, text(where, px(19), TEXT, True, width), center=(x, card.top + px(80)))
        note = "No high score from here" if behind or not drive.ranked else ""
        put(surface, text(note, px(15), FAINT, False, width), center=(x, card.top + px(106)))
        swap = ("Take control", palette.person) if drive.driver else ("Let the AI try", palette.ai)
        hints = [
            ("rewind", "Hold to rewind", TEXT),
            ("step", "Step", TEXT),
            ("confirm", "Carry on", palette.gold),
            ("ai", *swap),
            ("agents", "Choose agent", TEXT),
        ]
        for line, (action, words, colour) in enumerate(hints):
            at = card.left + px(hud.PADDING), card.top + px(158 + 36 * line)
            play.draw_hint(surface, (action, words), at, colour)

    def _play_new_ticks(self) -> None:
        drive = self.play.drive
        while self._new_ticks and not drive.match.over:
            self.play.app.speaker.react(drive.tick(self.play.board.react))
            if drive.match.waiting:
                return
            drive.waiting = False
            is_done = drive.match.course.is_asking(drive.match.state)
            self._new_ticks = 0 if is_done else self._new_ticks - 1

    def _freeze(self) -> None:
        drive = self.play.drive
        self.frozen, self._seated = True, list(drive.match.seats.values())
        drive.fraction, drive.slow_motion = 1, 0
        self.play.app.speaker.hush()

    def _thaw(self) -> None:
        self.frozen, self._new_ticks, self._stepper = False, 0, Stepper()

    def _carry_on(self) -> None:
        self._thaw()
        self.play.drive.ease_in()
