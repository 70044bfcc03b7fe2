"""The extensions that every game has: rewinding and stepping, skipping, and recording."""

import time

from pygame import Rect, Surface

from neurocade.game.controller import Controller
from neurocade.game.recording.library import Slot
from neurocade.game.recording.timeline import LONGEST_STEP, Timeline
from neurocade.game.ui.graphics.assets import FAINT, PANEL, TEXT
from neurocade.game.ui.play import hud
from neurocade.game.ui.play.overlays import FREEZE
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.system.inputs import DIRECTIONS, seat_of

WAYS = {"rewind": -1, "step": 1}
TAP_SECONDS = 0.25
FIRST_SPEED, GAIN, TOP_SPEED = 1.0, 2.5, 10.0  # of rewinding; the gain is per second held
SLOW_MOTION = 0.3  # the speed of a held step


class Stepper:
    """The rewind and step keys: a tap is one move, and holding one runs on."""

    def __init__(self) -> None:
        self.way = 0  # of the key that is held
        self._seconds = self._owed = 0.0

    def press(self, action: str, timeline: Timeline, tick: int) -> int:
        """Start to rewind or step, and return the tick to go to."""
        self.way, self._seconds, self._owed = WAYS[action], 0, 0
        return timeline.step(tick, self.way)

    def release(self, action: str) -> None:
        if WAYS.get(action) == self.way:
            self.way = 0

    def ticks_due(self, seconds: float, rate: float) -> int:
        """Count the ticks to move by, negative while rewinding. `rate` is in ticks a second."""
        self._seconds += seconds
        held = self._seconds - TAP_SECONDS
        if not self.way or held < 0:
            return 0
        speed = SLOW_MOTION if self.way > 0 else min(FIRST_SPEED + GAIN * held, TOP_SPEED)
        due, self._owed = divmod(self._owed + seconds * speed * rate, 1)
        return self.way * int(due)


RUN_UP_SECONDS = 2


class Rewinder(PlayExtension):
    """Stops the game with its board in full view, to step through it or to rewind it."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.frozen = False
        self._stepper = Stepper()
        self._seated: list[Controller] = []
        self._new_ticks = 0  # to be played, unless the move ends first

    @property
    def holds_clock(self) -> bool:
        return self.frozen

    @property
    def has_paused(self) -> bool:
        return self.frozen and not self._new_ticks

    @property
    def _tick(self) -> int:
        return int(self.play.live.match.state.tick)

    @property
    def _rate(self) -> float:
        return self.play.course.ticks_per_second(self.play.live.match.state)

    def new_game(self) -> None:
        self._unfreeze()

    def press(self, action: str) -> bool:
        match = self.play.live.match
        if action == FREEZE:
            self._freeze()
            if self.play.is_over():
                last = max(match.timeline.landmarks, default=(0, 0))[0]
                is_recent = self._tick - last <= RUN_UP_SECONDS * self._rate  # a death takes time
                ending = last if is_recent else self._tick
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
        match = self.play.live.match
        due = self._stepper.ticks_due(seconds, self._rate)
        if due > 0 and self._tick == match.timeline.end:
            self._new_ticks = max(self._new_ticks, due)
        elif due:
            self.play.rewind(self._tick + due)
        self._play_new_ticks()
        if self.play.is_over() or self._seated != list(match.seats.values()):
            self._carry_on()

    def draw_over_cards(self, surface: Surface) -> None:
        play = self.play
        score_card, driver_card = play.layout.cards(play.board.frame)
        if self.frozen and play.layout.is_slim:
            hints = [("rewind", "Rewind"), ("step", "Step"), ("confirm", "Carry on")]
            hud.draw_strip(surface, play, play.layout.strip, "Paused", play.app.palette.gold, hints)
        elif self.frozen:
            self._draw_card(surface, driver_card)
        elif play.layout.wide:
            play.draw_hint(surface, ("rewind", "Rewind"), play.layout.below(score_card))

    def _draw_card(self, surface: Surface, place: Rect) -> None:
        play, live, palette = self.play, self.play.live, self.play.app.palette
        play.hotspots[:] = [spot for spot in play.hotspots if not place.colliderect(spot[0])]
        card, width = play.pen(surface, place), hud.INNER_WIDTH
        card.panel(16, palette.gold, glow=12)
        behind = (live.match.timeline.end - self._tick) / self._rate
        title = "Rewind" if behind else "Paused"
        card.neon(title, 22, palette.gold, width, center=(card.middle, 40))
        driver = f"{live.driver.name} drives" if live.driver else "You drive"
        where = f"{max(behind, 0.1):.1f} s back" if behind else driver
        card.write(where, 19, bold=True, width=width, center=(card.middle, 80))
        note = "No high score from here" if behind or not live.ranked else ""
        card.write(note, 15, FAINT, width=width, center=(card.middle, 106))
        swap = ("Take control", palette.person) if live.driver else ("Let the AI try", palette.ai)
        hints = [
            ("rewind", "Hold to rewind", TEXT),
            ("step", "Step", TEXT),
            ("confirm", "Carry on", palette.gold),
            ("ai", *swap),
            ("agents", "Choose agent", TEXT),
        ]
        for line, (action, words, colour) in enumerate(hints):
            play.draw_hint(surface, (action, words), card.at(hud.PADDING, 158 + 36 * line), colour)

    def _play_new_ticks(self) -> None:
        live = self.play.live
        while self._new_ticks and not self.play.is_over():
            self.play.app.speaker.react(
                live.tick(self.play.board.react), game_ui(self.play.game).sounds
            )
            if live.match.waiting:
                return
            live.waiting = False
            is_done = live.match.course.is_asking(live.match.state)
            self._new_ticks = 0 if is_done else self._new_ticks - 1

    def _freeze(self) -> None:
        live = self.play.live
        self.frozen, self._seated = True, list(live.match.seats.values())
        live.fraction, live.slow_motion = 1, 0
        self.play.app.speaker.stop()

    def _unfreeze(self) -> None:
        self.frozen, self._new_ticks, self._stepper = False, 0, Stepper()

    def _carry_on(self) -> None:
        self._unfreeze()
        self.play.live.ease_in()


SKIP_SECONDS = 0.03  # of each frame
SKIP_AFTER = 100  # moves


class Skipper(PlayExtension):
    """Plays an agent's long game to its end, as fast as the computer can. Any key stops it."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.skipping = False

    @property
    def is_offered(self) -> bool:
        live, play = self.play.live, self.play
        is_running = not (live.attended or play.is_over() or live.match.stalled)
        return game_ui(play.game).can_skip and is_running and live.match.state.moves >= SKIP_AFTER

    @property
    def holds_clock(self) -> bool:
        return self.skipping

    @property
    def banner(self) -> str:
        return "Skipping to the end. Any key stops it." if self.skipping else ""

    def press(self, action: str) -> bool:
        was_skipping = self.skipping
        self.skipping = action == "confirm" and self.is_offered and not was_skipping
        return was_skipping or self.skipping

    def update(self, seconds: float) -> None:
        live, until = self.play.live, time.perf_counter() + SKIP_SECONDS
        while self.skipping and time.perf_counter() < until:
            live.tick(lambda state, happened: None)
            live.fraction, self.skipping = 1, self.is_offered

    def draw_over_cards(self, surface: Surface) -> None:
        play, frame = self.play, self.play.board.frame
        is_held = any(each.holds_clock for each in play.extensions)
        if self.is_offered and not is_held:
            board = play.pen(surface, frame)
            offer = board.part(board.middle - 115, board.height - 50, 230, 40)
            offer.panel(14, PANEL, 0.75)
            play.draw_hints(surface, [("confirm", "Skip to the end")], offer.area.center)


AUTOSAVE_SECONDS = 30  # all that a crash or a power cut can lose


class Recorder(PlayExtension):
    """Records every game, and saves one that is left half-way."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._archive = play.app.archive
        self._is_practice = play.app.home.is_practice  # and so it cannot be continued

    def new_game(self) -> None:
        self.slot: Slot | None = None  # until the game is over, each save replaces the last
        self._changed = False
        self._seconds = 0.0

    def continue_in(self, slot: Slot) -> None:
        """A saved game stays a real game, even if it was opened above the editor or a challenge."""
        self.slot, self._is_practice = slot, False

    def ticked(self, happened: int) -> None:
        self._changed = True

    def ended(self) -> None:
        if self._changed or self.slot:
            self._store(saved=False)
            self.play.recorded = self.slot
            self.new_game()  # if it is rewound, that is another game

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._changed and self._seconds > AUTOSAVE_SECONDS and not self.play.saves_itself:
            self._store(saved=not self._is_practice)

    def leave_game(self) -> None:
        """A restart gives the game up, and any other way out saves it."""
        play = self.play
        is_restart = play in play.app.scenes
        if play.series and not play.series.winner and play.is_over() and not is_restart:
            self.slot = play.recorded  # the match goes on from the end of this round
        if (self._changed or self.slot) and not play.saves_itself:
            self._store(not (self._is_practice or is_restart), is_restart)
            self.new_game()

    def _store(self, saved: bool, is_restart: bool = False) -> None:
        self._seconds, self._changed = 0, False
        match, is_practice = self.play.live.match, self._is_practice or is_restart
        occasion = self.play.occasion or (self.play.series.occasion if self.play.series else "")
        self.slot = self._archive.store(match, saved, self.slot, is_practice, occasion)
