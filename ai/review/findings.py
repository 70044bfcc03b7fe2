"""What a review finds, and the words in which it is told."""

from dataclasses import dataclass

from neurocade.ai.review.play_outs import PLAY_OUTS, MoveOdds
from neurocade.game.recording.turns import RecordedTurn

LOOK_BACK = 80  # moves before a death


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A turn that mattered. It is a mistake if there was a better move.

    Otherwise it belongs to a death that no mistake explains, and `played` tells whether the move
    usually survives.
    """

    turn: RecordedTurn
    played: MoveOdds
    better: MoveOdds | None = None
    trail: list[tuple[int, int]]  # where the seat really went from here
    end: int  # the tick of the death, or the one by which no catch had come
    last_move: int  # the game's move up to which the play-outs went, at least
    is_missed_catch: bool = False

    @property
    def number(self) -> int:
        """The number of the game's move, from 1."""
        return int(self.turn.view.state.moves) + 1

    @property
    def is_bad_luck(self) -> bool:
        return not self.better and 2 * self.played.successes > PLAY_OUTS

    @property
    def title(self) -> str:
        if self.better:
            return "A missed catch" if self.is_missed_catch else "A mistake"
        return "Bad luck" if self.is_bad_luck else "No way out"

    @property
    def deed(self) -> str:
        """What the seat did, as in "went left"."""
        is_blocked = self.turn.move not in self.turn.view.legal
        return "stood still" if is_blocked else f"went {self.turn.move.name.lower()}"

    def record_of(self, odds: MoveOdds) -> str:
        """How a move fared, as in "survives 11 of 12 play-outs"."""
        verb = "makes a catch in" if self.is_missed_catch else "survives"
        return f"{verb} {odds.successes} of {PLAY_OUTS} play-outs"

    @property
    def outcome(self) -> str:
        """The finding in a sentence or two."""
        played = f"{self.deed.capitalize()}, which {self.record_of(self.played)}."
        if self.better:
            return f"{played} {self.better.move.name.title()} {self.record_of(self.better)}."
        if self.is_bad_luck:
            return f"{played} It was a sound move, and no later one gets out."
        return f"This could not be avoided: none of the last {LOOK_BACK} moves had a clear way out."
