"""The search for the few moves of a recorded game that mattered."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator

from neurocade.ai.review.findings import LOOK_BACK, Finding
from neurocade.ai.review.play_outs import PLAY_OUTS, MoveOdds, PlayOuts
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core import events
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.match import FIRST_RIVAL
from neurocade.game.recording.file import Summary
from neurocade.game.recording.timeline import LONGEST_STEP, PERSON, Timeline
from neurocade.game.recording.turns import RecordedTurn, turns_of

OUTLIVE = 30  # moves past the real death, so that merely putting it off does not count
CATCH_WITHIN = 30  # moves
CLEAR_LEAD = 5  # successes by which a better move must beat the one played
SOUND = 9  # successes. With so many, the move played was no mistake, and nor was an earlier one
MOST_MISSED_CATCHES = 5

Progress = Callable[[float], object]  # takes the share that is done. It may raise, to cancel


def losing_seat(summary: Summary) -> Seat:
    return RIVAL if summary.rivals and summary.outcome.end == "won" else PLAYER


def people_in(summary: Summary) -> list[Seat]:
    drivers: dict[Seat, list[str]] = {PLAYER: summary.players, RIVAL: summary.rivals}
    return [seat for seat, names in drivers.items() if PERSON in names]


def seat_to_review(summary: Summary) -> Seat:
    """Choose the one person's seat, or else the loser's. Between agents, a team is passed over."""
    people = people_in(summary)
    if len(people) == 1:
        return people[0]
    return losing_seat(summary) if people or summary.duel else PLAYER


def has_rival(timeline: Timeline) -> bool:
    return timeline.course.is_duel or timeline.driver_at(timeline.end, RIVAL) is not None


def deaths_of(timeline: Timeline, seat: Seat) -> list[int]:
    """List the ticks at which a seat lost a life, or failed to win a duel."""
    if seat == PLAYER:
        return [mark.tick for mark in timeline.landmarks if mark.event & events.DIED]
    end = timeline.state_at(timeline.end).end
    return [timeline.end] if timeline.course.is_duel and end in (events.WON, events.DRAW) else []


def _is_clearly_better(better: MoveOdds, played: MoveOdds) -> bool:
    is_decisive = 2 * better.successes > PLAY_OUTS > 2 * played.successes
    return is_decisive and better.successes - played.successes >= CLEAR_LEAD


class Reviewer:
    """Finds a seat's mistakes: the last clear way out before each death, or its missed catches."""

    def __init__(self, timeline: Timeline, seat: Seat) -> None:
        if seat == RIVAL and not has_rival(timeline):
            raise NeurocadeError("Nobody had the rival's seat in this game. Review the player's.")
        self._timeline, self._seat = timeline, seat
        self._play_outs = PlayOuts(timeline.course, seat, has_rival(timeline))

    def findings(self, progress: Progress = lambda share: None) -> list[Finding]:
        """Return them in the order of the game. The same recording always gives the same."""
        if self._play_outs.hunts:
            return self._missed_catches(progress)
        deaths, found = deaths_of(self._timeline, self._seat), []
        for count, (born, died) in enumerate(zip([0, *deaths], deaths, strict=False)):

            def within(share: float, count: int = count) -> None:
                progress((count + share) / len(deaths))

            found.append(self._explain_death(born, died, within))
        return list(filter(None, found))

    def _explain_death(self, born: int, died: int, progress: Progress) -> Finding | None:
        """Go back to the latest turn with a way out. An earlier slip had been made good by then."""
        ticks = range(max(born, died - LOOK_BACK * LONGEST_STEP), died)
        turns = list(deque(turns_of(self._timeline, ticks, self._seat), LOOK_BACK))
        last_move, all_odds = self._moves_at(died) + OUTLIVE, list[MoveOdds]()
        for turn in reversed(turns):
            progress(len(all_odds) / len(turns))
            horizon = last_move - int(turn.view.state.moves)
            self._play_outs.cast(self._timeline, turn)
            played = self._play_outs.judge(turn.view, turn.move, horizon)
            if played.successes >= SOUND:
                return self._finding(turn, played, None, died, last_move)
            better = self._best_other(turn, horizon)
            if better and _is_clearly_better(better, played):
                return self._finding(turn, played, better, died, last_move)
            all_odds.append(played)
        return self._finding(turns[-1], all_odds[0], None, died, last_move) if turns else None

    def _missed_catches(self, progress: Progress) -> list[Finding]:
        """Keep the clearest few. Of several turns in one chase, the last chance stands for all."""
        timeline, found = self._timeline, list[Finding]()
        catches = [(tick, self._moves_at(tick)) for tick in deaths_of(timeline, PLAYER)]
        for turn in self._own_turns():
            progress(turn.tick / timeline.end)
            last_move = int(turn.view.state.moves) + CATCH_WITHIN
            if any(turn.tick < tick and move <= last_move for tick, move in catches):
                continue
            self._play_outs.cast(timeline, turn)
            better = self._best_other(turn, CATCH_WITHIN)
            if not better or 2 * better.successes <= PLAY_OUTS:
                continue
            played = self._play_outs.judge(turn.view, turn.move, CATCH_WITHIN)
            if _is_clearly_better(better, played):
                if found and turn.view.state.moves < found[-1].last_move:
                    found.pop()
                end = self._tick_of_move(turn.tick, last_move)
                found.append(self._finding(turn, played, better, end, last_move))
        clearest = sorted(found, key=_lead, reverse=True)[:MOST_MISSED_CATCHES]
        return sorted(clearest, key=lambda finding: finding.turn.tick)

    def _own_turns(self) -> Iterator[RecordedTurn]:
        """Yield a team's turns, but for those of the members that a person does not steer."""
        for turn in turns_of(self._timeline, range(self._timeline.end), self._seat):
            is_person = self._timeline.driver_at(turn.tick, self._seat) == PERSON
            if turn.move in turn.view.legal and (turn.view.actor == FIRST_RIVAL or not is_person):
                yield turn

    def _best_other(self, turn: RecordedTurn, horizon: int) -> MoveOdds | None:
        moves = (move for move in turn.view.legal if move != turn.move)
        all_odds = (self._play_outs.judge_if_promising(turn.view, move, horizon) for move in moves)
        return max(filter(None, all_odds), key=lambda odds: odds.successes, default=None)

    def _moves_at(self, tick: int) -> int:
        return int(self._timeline.state_at(tick).moves)

    def _tick_of_move(self, tick: int, move: int) -> int:
        """Find when the game reached a move, or if sooner, the next landmark or its end."""
        later = (mark.tick for mark in self._timeline.landmarks if mark.tick > tick)
        ticks = range(tick, min(later, default=self._timeline.end))
        return tick + bisect_left(ticks, move, key=self._moves_at)

    def _finding(
        self,
        turn: RecordedTurn,
        played: MoveOdds,
        better: MoveOdds | None,
        end: int,
        last_move: int,
    ) -> Finding:
        timeline, trail = self._timeline, [turn.view.position]
        moment = timeline.moment_at(turn.tick)
        while moment.tick < end:
            timeline.play(moment, moment.tick + 1, lambda state, happened: None)
            if (cell := timeline.course.view(moment.state, turn.view.actor).position) != trail[-1]:
                trail.append(cell)
        return Finding(
            turn=turn,
            played=played,
            better=better,
            trail=trail,
            end=end,
            last_move=last_move,
            is_missed_catch=self._play_outs.hunts,
        )


def _lead(finding: Finding) -> int:
    return finding.better.successes - finding.played.successes if finding.better else 0
