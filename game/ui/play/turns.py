"""A game for two people who swap seats at each catch, until one of them has a target score."""

import re

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.difficulty import SECOND_PERSON
from neurocade.game.recording.file import Summary
from neurocade.game.spec import Course, course_from, versus_settings
from neurocade.game.ui.graphics.assets import FAINT, TEXT, Colour
from neurocade.game.ui.graphics.board import Fact, Gauge
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.debrief import Debrief, Verdict
from neurocade.game.ui.play.hud import PEOPLE
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.scene import AppContext

TARGETS = (3_000, 5_000, 10_000, 20_000)
OCCASION = "two players, to {}"  # in a recording, which so keeps the target
OTHER: dict[Seat, Seat] = {PLAYER: RIVAL, RIVAL: PLAYER}
NEWS_SECONDS = 5  # for which the banner says whose turn it is


class TakingTurns(Play):
    """Each person keeps their keys, and is known by them: as PLAYER, or as RIVAL.

    They score the player's points in that seat, and their own catches in the other.
    """

    shadow, ranks_games = "none", False

    def __init__(
        self,
        app: AppContext,
        course: Course,
        loaders: tuple[AgentLoader, AgentLoader],
        target: int,
        seed: int | None = None,
    ) -> None:
        self.target = target
        super().__init__(app, course, loaders[0], seed, loaders[1])
        self.occasion = OCCASION.format(target)

    @property
    def scores(self) -> dict[Seat, int]:
        scores = dict(self._banked)
        scores[self.runner] += self.live.match.score - self._score_at_swap
        return scores

    def count_catches(self) -> None:
        """Work out whose turn it is, and what earlier turns brought. The seed says who begins."""
        match = self.live.match
        hunt = game_ui(self.game).hunt(match.timeline, int(match.state.tick))
        self.catches = hunt.catches if hunt else []
        self.runner: Seat = RIVAL if match.seed % 2 else PLAYER  # who has the player's seat now
        self._banked, self._score_at_swap = dict.fromkeys(OTHER, 0), 0
        for catch in self.catches:
            score = self.course.score(match.timeline.state_at(catch.tick))
            self._banked[self.runner] += score - self._score_at_swap
            self._banked[OTHER[self.runner]] += catch.points
            self.runner, self._score_at_swap = OTHER[self.runner], score

    def keys_of(self, seat: Seat) -> Seat:
        return seat if self.runner == PLAYER else OTHER[seat]

    def is_over(self) -> bool:
        return super().is_over() or max(self.scores.values()) >= self.target

    def score_facts(self) -> list[tuple[Fact, Colour]]:
        palette, ui, facts = self.app.palette, game_ui(self.game), []
        for person, score in self.scores.items():
            side = ui.side(self.keys_of(person), palette, by_person=True)
            gauge = Gauge(side.name, score / self.target, side.colour)
            facts.append((Fact(PEOPLE[person], str(score), gauge=gauge), side.colour))
        rule = Fact("Taking turns", note="You swap sides at each catch.")
        return [*facts, (Fact("To win", str(self.target)), TEXT), (rule, FAINT)]

    def banner(self) -> str:
        state, last = self.live.match.state, self.catches[-1] if self.catches else None
        since = (state.tick - (last.tick if last else 0)) / self.course.ticks_per_second(state)
        if since > NEWS_SECONDS or self.is_over() or any(each.banner for each in self.extensions):
            return "" if self.is_over() else super().banner()
        turn = f"{PEOPLE[self.runner]} is {game_ui(self.game).side(PLAYER, self.app.palette).name}"
        if not last:
            return f"{turn} first"
        return f"Swap! {turn}" + f", and has {last.points} for that catch" * bool(last.points)

    def open_result(self) -> None:
        scores = self.scores
        first, second = scores[PLAYER], scores[RIVAL]
        winner = PEOPLE[PLAYER if first > second else RIVAL]
        title = "A draw" if first == second else f"{winner} wins"
        has_reached = max(first, second) >= self.target
        spent = "time" if self.live.match.state.end == events.TIMEOUT else "lives"
        reason = f"First to {self.target:,} points." if has_reached else f"The {spent} ran out."
        figures = {PEOPLE[person]: f"{score:,}" for person, score in scores.items()}
        figures["swaps"] = str(len(self.catches))
        headline = f"{first:,} - {second:,}"
        self.app.push(Debrief(self, Verdict(title, reason, headline, figures=figures)))

    def _ticked(self, happened: int) -> None:
        super()._ticked(happened)
        if happened & events.DIED:  # so that nobody inherits a turn that the other had tapped
            for person in self.live.people.values():
                person.reset(0)


class StartingTurns(Starting):
    """Loads a game for two people who take turns."""

    def __init__(self, app: AppContext, game: str, seed: int | None = None) -> None:
        super().__init__(app, game, seed=seed, rival=SECOND_PERSON)

    def read_course(self) -> Course:
        config, game = self.app.preferences.config, self.game
        changes = versus_settings(config, game) | dict(game_ui(game).turn_settings)
        return course_from(config.updated({game: changes}, "taking turns"), game).with_rival()

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        assert rival
        target = self.app.preferences.window.target_score
        return TakingTurns(self.app, course, (loader, rival), target, self._seed)


def starting_for_two(app: AppContext, game: str, seed: int | None = None) -> Starting:
    """Start a game for two people. They take turns if its seats are not equal."""
    if game_ui(game).turn_settings:
        return StartingTurns(app, game, seed)
    return Starting(app, game, seed=seed, rival=SECOND_PERSON)


def continue_turns(
    app: AppContext, saved: Summary, course: Course, loader: AgentLoader
) -> TakingTurns | None:
    """Make the scene for a saved game, if two people took turns in it."""
    found = re.fullmatch(OCCASION.format(r"([1-9][0-9]{0,8})"), saved.occasion)
    if not (found and game_ui(course.game).turn_settings):
        return None
    return TakingTurns(app, course, (loader, AgentLoader(app, course, RIVAL)), int(found[1]))
