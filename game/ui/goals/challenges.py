"""The ladder of challenges, a challenge in play, and its result."""

import math
from datetime import date
from functools import lru_cache, partial

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.games import GAMES
from neurocade.game.goals.challenges import MEDALS, MOVES_TO_WIN, Attempt, Challenge, all_challenges
from neurocade.game.goals.daily import daily_course
from neurocade.game.recording.tally import Tally
from neurocade.game.recording.timeline import PERSON, drivers_of
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.goals.daily import Daily
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, Colour, mix
from neurocade.game.ui.graphics.board import Fact, time_fact
from neurocade.game.ui.graphics.paint import Canvas, glowing
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.debrief import Debrief, Verdict
from neurocade.game.ui.play.scene import Play, PlayExtension
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.system.progress import Award
from neurocade.game.ui.widgets.levels import Preview
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

METALS: tuple[Colour, ...] = (RULE, (205, 127, 72), (200, 212, 232), (255, 217, 61))  # as MEDALS
TASK_SECONDS = 4  # for which the task stands over the board
FIRST_ROW = 1  # of the challenges in their list, which begins with the daily game
DAILY = "Three minutes of play, the same for everybody, and new every day."
SHOW_ME = "ai"  # the action, in the list and after a game
UNTAUGHT = {  # why a lesson earns no medal
    "ai": "Drive part of the way, and let the AI drive the rest: press {key}.",
    "brain": "Press {key} to let the coach advise you.",
    "rewind": "Hold {key} to go back, at least once.",
}


@lru_cache(maxsize=16)
def medal_picture(medal: int, side: int) -> Surface:
    """Each medal has as many pips as its rank, so that colour is not the only sign."""
    canvas, metal = Canvas.square(side), METALS[medal]
    canvas.disc(metal, 0, 0, 0.8)
    canvas.disc(mix(metal, PANEL, 0.45 if medal else 0.85), 0, 0, 0.66)
    for pip in range(medal):
        angle, reach = math.tau * pip / medal, 0.3 * (medal > 1)
        canvas.disc(mix(metal, WHITE, 0.5), reach * math.sin(angle), -reach * math.cos(angle), 0.17)
    return glowing(canvas.finish(), side / 5, 0.5 * bool(medal))


def task_of(app: AppContext, challenge: Challenge) -> str:
    return challenge.task.format(
        key=app.inputs.label(challenge.teaches) if challenge.teaches else ""
    )


class _Judge(PlayExtension):
    """Keeps the attempt in step with the game, and awards its medal."""

    def __init__(self, play: Play, challenge: Challenge) -> None:
        super().__init__(play)
        self._challenge = challenge
        self.new_game()

    def new_game(self) -> None:
        self.attempt = Attempt(self._challenge)

    def ticked(self, happened: int) -> None:
        self.attempt.tally.note(self.play.live.match.state, happened)

    def rewound(self) -> None:
        match = self.play.live.match
        self.attempt = Attempt(self._challenge, Tally.of(match.timeline, int(match.state.tick)))

    def ended(self) -> None:
        challenge, figure = self._challenge, self.attempt.figure(self.play.live.match.state)
        if figure is not None and (medal := challenge.medal_for(figure)) and not self.objection():
            award = Award(medal=medal, figure=figure)
            self.play.app.achievements.add_award(challenge.name, award, challenge.lower_is_better)

    def objection(self) -> str:
        """Why this game earns no medal, or "". A lesson needs the help that it teaches."""
        live, lesson = self.play.live, self._challenge.teaches
        players = drivers_of(live.match.timeline.stints, PLAYER)
        used = {
            "ai": any(players),
            "brain": bool(live.match.timeline.coaches),
            "rewind": live.match.rewound,
        }
        if PERSON not in players:
            return "An agent's game earns no medal."
        if lesson:
            return (
                ""
                if used[lesson]
                else UNTAUGHT[lesson].format(key=self.play.app.inputs.label(lesson))
            )
        if live.is_unaided() and live.rivals == [*filter(None, [self._challenge.rival])]:
            return ""
        return "No medal with an agent, a coach or a rewind."


class ChallengePlay(Play):
    """A challenge in play. A restart is always the person's own attempt."""

    shadow = "none"

    def __init__(
        self, app: AppContext, challenge: Challenge, loader: AgentLoader, rival: AgentLoader | None
    ) -> None:
        super().__init__(app, challenge.course, loader, challenge.seed, rival)
        self.challenge, self.series, self._began = challenge, None, app.seconds
        self.occasion = f"the challenge {challenge.title}"
        self.price_of_help = "" if challenge.teaches else "With help, this try earns no medal."
        self.judge = _Judge(self, challenge)
        self.extensions.insert(0, self.judge)

    def is_over(self) -> bool:
        return self.judge.attempt.is_over(self.live.match.state)

    def restart(self, same_seed: bool = False) -> None:
        self.live.person_drove = True
        if self.challenge.rival and (rival := self.seats[RIVAL].loader.agent):
            self.live.hand_to(rival, RIVAL)
        super().restart()

    def open_result(self) -> None:
        self.app.push(ChallengeResult(self))

    def banner(self) -> str:
        is_new = self.live.waiting or self.app.seconds - self._began < TASK_SECONDS
        if is_new and not any(each.banner for each in self.extensions):
            return task_of(self.app, self.challenge)
        return super().banner() if not self.live.versus else ""

    def score_facts(self) -> list[tuple[Fact, Colour]]:
        challenge, attempt, state = self.challenge, self.judge.attempt, self.live.match.state
        seconds, figure = attempt.seconds_at(state), attempt.figure(state)
        if figure is None:
            figure = int(state.moves) if challenge.measure == MOVES_TO_WIN else seconds
        reached = challenge.medal_for(figure)
        goal = max(reached, 1) if challenge.lower_is_better else min(reached + 1, len(MEDALS) - 1)
        target = Fact(f"For {MEDALS[goal]}", note=challenge.show(challenge.medals[goal - 1]))
        last = Fact("Challenge", note=challenge.title), FAINT
        if challenge.lower_is_better and not self.course.is_duel:  # how much is left to do
            last = self.board.facts(state, self.app.page.px(26))[-1], TEXT
        return [
            (Fact(challenge.label, f"{int(figure)}"), self.app.palette.gold),
            (target, METALS[goal]),
            (time_fact(max(0, challenge.seconds - seconds)), TEXT),
            last,
        ]


class StartingChallenge(Starting):
    """With `is_shown`, the challenge's own agent plays it."""

    def __init__(self, app: AppContext, challenge: Challenge, is_shown: bool = False) -> None:
        agent = challenge.shown_by if is_shown else None
        super().__init__(app, challenge.game, agent, rival=challenge.rival)
        self._challenge = challenge

    def read_course(self) -> Course:
        return self._challenge.course

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        return ChallengePlay(self.app, self._challenge, loader, rival)


def _targets(challenge: Challenge) -> str:
    pairs = zip(MEDALS[1:], challenge.medals, strict=True)
    return "   ".join(f"{medal.capitalize()} {challenge.show(figure)}" for medal, figure in pairs)


class ChallengeResult(Debrief):
    """The medal, or why there is none."""

    again_label = "Retry"

    def __init__(self, play: ChallengePlay) -> None:
        self._challenge = challenge = play.challenge
        figure, objection = play.judge.attempt.figure(play.live.match.state), play.judge.objection()
        self.medal = 0 if objection else challenge.medal_for(figure)
        headline = MEDALS[self.medal] if self.medal else "No medal"
        remark = "Not finished" if figure is None else challenge.show(figure).capitalize()
        remark += f". {objection}" * bool(objection)
        colour = METALS[self.medal] if self.medal else FAINT
        super().__init__(
            play, Verdict(challenge.title, _targets(challenge), headline, remark, colour)
        )
        if self.medal:
            self.app.speaker.play("medal")

    def leading_rows(self) -> list[Row]:
        app, ladder = self.app, all_challenges()
        rows = [
            *super().leading_rows(),
            Row("Show me", self._show, action=SHOW_ME, colour=app.palette.ai),
        ]
        for later in ladder[ladder.index(self._challenge) + 1 :][:1]:
            rows.append(Row("Next", partial(self._start, later)))
        return rows

    def _show(self) -> None:
        self._start(self._challenge, True)

    def _start(self, challenge: Challenge, is_shown: bool = False) -> None:
        if isinstance(ladder := self.app.home, Challenges):
            ladder.focus = FIRST_ROW + all_challenges().index(challenge)
        self.app.go_home(StartingChallenge(self.app, challenge, is_shown))


class Challenges(MenuScene):
    """Lists the daily game and the challenges, beside the chosen one's level, task and targets."""

    title = "Challenges"
    home_label, ranks_games, is_practice = "Challenges", False, True
    column = (36, 136, 400, 520)
    row_height = 44
    hints = (("confirm", "Play"), (SHOW_ME, "Show me"), ("right", Daily.title), ("back", "Back"))

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        app.achievements.file.refresh()
        self.preview, self._previewed = Preview(self, (480, 116, 444, 330)), -1
        medals = [self._medal(challenge) for challenge in all_challenges()]
        self.focus = FIRST_ROW + medals.index(0) if 0 in medals else 0

    @property
    def _challenge(self) -> Challenge | None:
        return all_challenges()[self.focus - FIRST_ROW] if self.focus >= FIRST_ROW else None

    def rows(self) -> list[Row]:
        daily = Row(Daily.title, self._open_daily, lit=True, colour=self.app.palette.gold)
        return [daily] + [
            Row(
                challenge.title,
                partial(self._start, challenge),
                value=find_game(challenge.game).title,
                icon=partial(medal_picture, self._medal(challenge)),
            )
            for challenge in all_challenges()
        ]

    def press(self, action: str) -> None:
        if action == SHOW_ME and self._challenge:
            self._start(self._challenge, True)
        elif action == "right":  # the daily game's row may be scrolled out of sight
            self._open_daily()
        else:
            super().press(action)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.focus != self._previewed:
            challenge, self._previewed = self._challenge, self.focus
            todays = partial(daily_course, next(iter(GAMES)), date.today())
            self.preview.load_from(lambda: challenge.course if challenge else todays())

    def draw_behind(self, surface: Surface) -> None:
        app, pen, challenge = self.app, self.pen(surface), self._challenge
        medals = [self._medal(each) for each in all_challenges()]
        won = f"{sum(map(bool, medals))} of {len(medals)} have a medal, {medals.count(3)} gold"
        pen.write(won, 17, FAINT, center=(236, 116))
        self.preview.draw(surface)
        self.draw_panel(surface, 480, 478, 444, 178)
        if not challenge:
            pen.paragraph(DAILY, 19, TEXT, width=400, center=(702, 567))
            return
        pen.paragraph(task_of(app, challenge), 17, TEXT, width=412, center=(702, 524))
        for medal, figure in enumerate(challenge.medals, 1):
            x = 362 + 144 * medal
            pen.put(medal_picture(medal, pen.px(28)), center=(x, 594))
            target = challenge.show(figure)
            pen.write(target, 16, METALS[medal], bold=True, width=108, midleft=(x + 19, 594))
        award = app.achievements.award(challenge.name)
        best = f"Your best: {challenge.show(award.figure)}" if award else "No medal yet"
        pen.write(best, 16, FAINT, center=(702, 632))

    def _open_daily(self) -> None:
        self.app.push(Daily(self.app))

    def _medal(self, challenge: Challenge) -> int:
        award = self.app.achievements.award(challenge.name)
        return award.medal if award else 0

    def _start(self, challenge: Challenge, is_shown: bool = False) -> None:
        self.app.push(StartingChallenge(self.app, challenge, is_shown))
