"""The review's screen: a viewer that steps through the moves that mattered."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from neurocade.ai.review.findings import LOOK_BACK, Finding
from neurocade.ai.review.play_outs import PLAY_OUTS, MoveOdds
from neurocade.ai.review.review import Reviewer, has_rival, people_in, seat_to_review
from neurocade.ai.screens.brain.drawing import draw_arrows, draw_cross, draw_line, draw_path
from neurocade.ai.screens.brain.spec import brain_spec
from neurocade.ai.screens.review.second_try import StartingTry
from neurocade.ai.stopping import Stopped, stopping_when
from neurocade.game.recording.timeline import clock_face
from neurocade.game.ui.graphics.assets import FAINT, TEXT, Colour
from neurocade.game.ui.graphics.pen import Pen
from neurocade.game.ui.play.hud import INNER_WIDTH, PADDING
from neurocade.game.ui.replay.playback import Playback
from neurocade.game.ui.replay.viewer import Viewer
from neurocade.game.ui.widgets.scene import GAME_RATE, MENU_RATE, AppContext

SHOWN_CELLS = 24  # of the better line
RUN_UP_SECONDS, RUN_ON_SECONDS = 2.5, 1.0  # around a finding, when it is watched
STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}
PIN = "finding "  # before its index, the action of a click on a pin


class ReviewScene(Viewer):
    """Reviews a recording in the background, and then shows one finding at a time."""

    # A second try is played above this scene, and comes back to it.
    home_label, ranks_games, is_practice = "Back to the review", False, True

    def __init__(self, app: AppContext, path: Path, playback: Playback) -> None:
        super().__init__(app, path, playback)
        self.playing, self.sidebar = False, None
        self.seat = seat_to_review(playback.recording.summary)
        self.findings: list[Finding] | None = None  # until the review is done
        self.index, self.share_done = 0, 0.0
        self._is_closed = False
        self._who = "You" if self.seat in people_in(playback.recording.summary) else "It"
        ready = partial(app.compiler.can_review, self.game, self.seat, has_rival(playback.timeline))
        app.jobs.start((self, "review"), self._review, self._take, self.give_up, ready)

    @property
    def caption(self) -> str:
        return "where did I go wrong?"

    @property
    def idle_rate(self) -> float:
        return GAME_RATE if self.playing else MENU_RATE

    @property
    def finding(self) -> Finding | None:
        return self.findings[self.index] if self.findings else None

    def closed(self) -> None:
        self._is_closed = True

    def press(self, action: str) -> None:
        finding = self.finding
        if action in ("back", "rewind", "step"):
            super().press(action)
        elif not (finding and self.findings):
            return
        elif action in STEPS:
            self._show((self.index + STEPS[action]) % len(self.findings))
        elif action.startswith(PIN):
            self._show(int(action.removeprefix(PIN)))
        elif action == "restart":
            self.playback.seek_seconds(self._seconds_at(finding.turn.tick) - RUN_UP_SECONDS)
            self.playing = True
        elif action in ("confirm", "ai"):
            self._show(self.index)
            self.app.push(StartingTry(self.app, self.playback, self.seat, finding))

    def update(self, seconds: float) -> None:
        was_playing, playback = self.playing, self.playback
        super().update(seconds)
        if was_playing and self.finding:
            end = self._seconds_at(self.finding.end) + RUN_ON_SECONDS
            if playback.at_end or playback.seconds > end:
                self._show(self.index)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        finding = self.finding
        if finding and self.playback.tick == finding.turn.tick and not self.playing:
            self._draw_outcomes(surface, finding)
        card = Pen(surface, self.layout.page, self.layout.cards(self.view.board.frame)[1])
        card.panel(16, self.app.palette.gold, glow=12)
        if finding:
            self._draw_finding(card, finding)
        elif self.findings is None:
            self._draw_progress(card)
        else:
            self._draw_title(card, "No mistake")
            self._say(card, "No move in this game clearly cost a life or a catch.", 84, TEXT)

    def draw_keys(self, surface: Surface, bar: Rect) -> None:
        px, palette, findings = self.app.page.px, self.app.palette, self.findings or []
        for index in sorted(range(len(findings)), key=self.index.__eq__):
            colour = palette.gold if index == self.index else FAINT
            pin = self.timeline_bar.draw_pin(
                surface, findings[index].turn.tick, str(index + 1), colour
            )
            self.hotspots.append((pin, f"{PIN}{index}"))
        hints = [("left", "Previous"), ("right", "Next")] * (len(findings) > 1)
        if findings:
            y = self.timeline_bar.place.top + px(26)
            self.draw_hint(surface, ("confirm", "Try it"), (bar.left + px(8), y), palette.person)
            hints += [("restart", "Watch it"), ("rewind", "Step back"), ("step", "Step")]
        self.draw_hints(surface, [*hints, ("back", "Back")], (bar.centerx, bar.bottom - px(22)))

    def _review(self) -> list[Finding]:
        """This runs in another thread, so it takes a timeline of its own."""
        with suppress(Stopped), stopping_when(lambda: self._is_closed):
            review = Reviewer(self.playback.recording.timeline(), self.seat)
            return review.findings(partial(setattr, self, "share_done"))
        return []

    def _take(self, findings: list[Finding]) -> None:
        self.findings = findings
        if findings:
            self._show(next((index for index, each in enumerate(findings) if each.better), 0))

    def _show(self, index: int) -> None:
        assert self.findings
        self.index, self.playing = index, False
        self.playback.seek(self.findings[index].turn.tick)
        self.app.speaker.play("move")

    def _seconds_at(self, tick: int) -> float:
        return self.playback.clock.seconds_at(tick)

    def _draw_outcomes(self, surface: Surface, finding: Finding) -> None:
        """What really followed is in the person's colour, and the better line in the AI's."""
        board, palette, spec = self.view.board, self.app.palette, brain_spec(self.game)
        (view, played), better = finding.turn, finding.better
        place = spec.arrow_place(board, view)
        if better:
            cells = spec.trail(view.level, better.cells)
            cells = cells if finding.is_missed_catch else cells[:SHOWN_CELLS]
            draw_path(surface, board, cells, palette.ai)
        draw_line(surface, board, finding.trail, palette.person)
        if len(finding.trail) > 1 and not finding.is_missed_catch:
            draw_cross(surface, board, finding.trail[-1])
        if better:
            draw_arrows(surface, board, place, {better.move: 1}, better.move, palette.ai)
        draw_arrows(surface, board, place, {played: 1}, played, palette.person)

    def _draw_title(self, card: Pen, words: str) -> None:
        card.neon(words, 19, self.app.palette.gold, INNER_WIDTH + 10, center=(card.middle, 36))

    def _say(self, card: Pen, words: str, top: float, colour: Colour = FAINT) -> None:
        card.paragraph(words, 16, colour, INNER_WIDTH, midtop=(card.middle, top))

    def _draw_progress(self, card: Pen) -> None:
        self._draw_title(card, "Looking back")
        card.part(PADDING, 150, INNER_WIDTH, 10).gauge(self.share_done, self.app.palette.gold)
        waiting = "Getting ready. The first review takes longest."
        self._say(card, "Playing other moves out" if self.share_done else waiting, 180)

    def _draw_finding(self, card: Pen, finding: Finding) -> None:
        palette, count = self.app.palette, len(self.findings or [])
        self._draw_title(card, finding.title)
        time = clock_face(self._seconds_at(finding.turn.tick))
        card.write(f"{self.index + 1} of {count}, at {time}", 15, FAINT, center=(card.middle, 66))
        if not (finding.better or finding.is_bad_luck):
            unavoidable = f"This could not be avoided from any of the last {LOOK_BACK} moves."
            self._say(card, unavoidable, 110, TEXT)
            self._say(card, "No move had a clear way out in its play-outs.", 200)
            return
        deed = f"{self._who} {finding.deed}"
        self._draw_odds(card.part(0, 96, card.width, 110), deed, finding.played, palette.person)
        if better := finding.better:
            words = f"{better.move.name.title()} was better"
            self._draw_odds(card.part(0, 212, card.width, 110), words, better, palette.ai)
        else:
            self._say(card, "It was a sound move, and no later one gets out.", 222, TEXT)

    def _draw_odds(self, part: Pen, words: str, odds: MoveOdds, colour: Colour) -> None:
        assert self.finding
        part.write(words, 20, colour, bold=True, width=INNER_WIDTH, center=(part.middle, 14))
        part.part(PADDING, 36, INNER_WIDTH, 9).gauge(odds.successes / PLAY_OUTS, colour)
        self._say(part, f"It {self.finding.record_of(odds)}.", 54)
