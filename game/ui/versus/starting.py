"""Starting a game against an opponent, and continuing a match that was left."""

from collections.abc import Callable
from functools import partial

from neurocade.game.agents import needs_consent
from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.difficulty import SECOND_PERSON
from neurocade.game.recording.timeline import Timeline
from neurocade.game.spec import Course
from neurocade.game.ui.play.agent_loader import AgentLoader
from neurocade.game.ui.play.scene import Play
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.play.turns import starting_for_two
from neurocade.game.ui.system.record import Ladder, OpenMatch
from neurocade.game.ui.versus.rated import (
    RatedPlay,
    abandon,
    cost_of_losing,
    is_standard,
    standard_course,
)
from neurocade.game.ui.versus.result import MatchResult
from neurocade.game.ui.widgets.dialogs import Consent, Question
from neurocade.game.ui.widgets.scene import AppContext

CHANGED_SETTINGS = "Your settings change this game. To continue the match, start without them."


class StartingAgainst(Starting):
    """Loads a game against an opponent, with the player's own settings. It does not count."""

    def __init__(self, app: AppContext, ladder: Ladder, agent: str) -> None:
        player, rival = (None, agent) if ladder.seat == RIVAL else (agent, SECOND_PERSON)
        super().__init__(app, ladder.game, player, rival=rival, own_seat=ladder.own_seat)


class StartingMatch(StartingAgainst):
    """Loads a match that counts: a new one, or one that was left."""

    def __init__(self, app: AppContext, ladder: Ladder, agent: str, match: OpenMatch) -> None:
        super().__init__(app, ladder, agent)
        self._ladder, self._match = ladder, match
        self._timeline: Timeline | None = None

    def read_course(self) -> Course:
        try:
            self._timeline = self.app.archive.load(self._match.position).timeline()
        except NeurocadeError:
            if self._match.position.exists():  # else the round has not begun
                raise
            return standard_course(self._ladder, self._match.opponent)
        return self._timeline.course

    def make_play(self, course: Course, loader: AgentLoader, rival: AgentLoader | None) -> Play:
        assert rival
        app, ladder, match = self.app, self._ladder, self._match
        start = partial(start_match, app, ladder)
        rematch, result = partial(start, match.opponent), partial(MatchResult, start=start)
        play = RatedPlay(app, course, (loader, rival), ladder, match, rematch, result)
        if self._timeline:
            play.carry_on(self._timeline)
            play.live.waiting = True  # until the player steers
        return play


def with_consent(app: AppContext, opponent: str, use: Callable[[str], object]) -> None:
    """Pass on the name to load. A stored plug-in or address is confirmed once in each run."""
    confirmed = app.record.confirmed

    def agree() -> None:
        use(confirmed.setdefault(opponent, opponent))

    if needs_consent(opponent) and opponent not in confirmed:
        app.push(Consent(app, opponent, {"Play it": agree}))
    else:
        use(confirmed.get(opponent, opponent))


def start_match(app: AppContext, ladder: Ladder, opponent: str) -> None:
    """Start a match against a difficulty or an agent. It takes the place of one that was left."""
    record = app.record

    def begin(agent: str, left: OpenMatch | None = None) -> None:
        if left:
            abandon(app, ladder, left)
        record.choose(ladder, opponent)
        match = OpenMatch(opponent=opponent, rating=record.rating_of(ladder, opponent))
        app.go_home(StartingMatch(app, ladder, agent, match))

    def ask(agent: str) -> None:
        record.file.refresh()
        if not is_standard(app.preferences.given, ladder, opponent):
            app.go_home(StartingAgainst(app, ladder, agent))
        elif left := record.on(ladder).match:
            words = f"You have a match to finish. A new one is {cost_of_losing(app, ladder, left)}."
            app.push(Question(app, words, "Give it up", partial(begin, agent, left)))
        else:
            begin(agent)

    with_consent(app, opponent, ask)


def continue_match(app: AppContext, ladder: Ladder) -> None:
    app.record.file.refresh()
    match = app.record.on(ladder).match
    if not match:
        app.tell("That match has ended in another window.")
    elif not is_standard(app.preferences.given, ladder, match.opponent):
        app.warn(CHANGED_SETTINGS)
    else:
        with_consent(
            app, match.opponent, lambda agent: app.push(StartingMatch(app, ladder, agent, match))
        )


def standing_of(ladder: Ladder, match: OpenMatch) -> str:
    """Say whom an open match is against and, in a duel, how it stands."""
    won, lost = match.rounds.count(PLAYER), match.rounds.count(RIVAL)
    return ladder.name_of(match.opponent) + f", {won}-{lost}" * bool(match.rounds)


def start_game(
    app: AppContext, game: str, agent: str | None, seed: int | None, rival: str | None
) -> None:
    """Start what the command line asks for. A person's standard game at a difficulty counts."""
    ladder = Ladder(game)
    is_match = agent is None and seed is None and rival in ladder.opponents
    if rival and is_match and is_standard(app.preferences.config, ladder, rival):
        start_match(app, ladder, rival)
    elif rival == SECOND_PERSON and agent is None:
        app.push(starting_for_two(app, game, seed))
    else:
        app.push(Starting(app, game, agent, seed, rival))
