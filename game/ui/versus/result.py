"""The screen after a match that counts, or after one of its rounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Surface

from neurocade.game.ladder import Opponent
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.play.debrief import NEW_SEED, GameOver
from neurocade.game.ui.play.hud import opponent_picture
from neurocade.game.ui.system.history import GameResult
from neurocade.game.ui.system.record import HeadToHead
from neurocade.game.ui.versus.rated import RatedPlay
from neurocade.game.ui.widgets.menu import Row

REVIEW = "Where did I go wrong?"  # the label of a row that an extension gives


def wins_and_losses(games: HeadToHead | None) -> str:
    return f"{games.wins:,} won, {games.losses:,} lost" if games else "not played yet"


class MatchResult(GameOver):
    """Shows the change in the player's rating, and offers a rematch and the next opponent."""

    column = (160, 444, 640, 176)
    row_height = 42  # which leaves room on the panel for a note

    def __init__(self, play: RatedPlay, result: GameResult, start: Callable[[str], object]) -> None:
        """`start` begins a match against the opponent that it is given."""
        super().__init__(play, result)
        self._rated, self._start = play, start
        self._name = name = play.ladder.name_of(play.match.opponent)
        winner = play.winning_seat()
        if play.has_won is not None:
            title = f"You beat {name}!" if play.has_won else f"{name} wins"
        elif winner:
            title = "You win the round" if winner == play.own_seat else f"{name} wins the round"
        else:
            title = self.verdict.title
        self.verdict = self.verdict._replace(title=title)
        self.again_label = "Next round" if play.counts else "Rematch"
        self.hints = (("confirm", "Select"), ("restart", self.again_label), ("back", "Leave"))

    def lines(self) -> list[list[Row]]:
        """After a loss, the review comes first. After a win, the next opponent does."""
        app, play = self.app, self._rated
        others = [row for line in super().lines() for row in line]
        review = [replace(row, small=False) for row in others if row.label == REVIEW]
        small = [row for row in others if row.small and row.label != REVIEW]
        note = "If you leave now, the match waits for you." * play.counts
        games = [
            Row(self.again_label, self.passing(NEW_SEED), colour=app.palette.person, note=note)
        ]
        if following := self._following():
            start = partial(self._start, following.difficulty)
            label, colour = f"Next: {following.name}", app.palette.person
            games.insert(
                0 if play.has_won else 1, Row(label, start, colour=colour, note=following.plays)
            )
        games[0] = replace(games[0], lit=True)
        return [review, games, small] if play.has_won is False else [games, review, small]

    def _following(self) -> Opponent | None:
        """Offer whoever suits the player. If they have just beaten that one, offer the next up."""
        play = self._rated
        if play.counts:
            return None
        suited = self.app.record.best_match(play.ladder)
        if suited.difficulty != play.match.opponent:
            return suited
        above = (each for each in play.ladder.opponents.values() if each.rating > suited.rating)
        return next(above, None) if play.has_won else None

    def draw_behind(self, surface: Surface) -> None:
        super().draw_behind(surface)
        app, play, pen = self.app, self._rated, self.pen(surface)
        ladder, opponent = play.ladder, play.match.opponent
        face = opponent_picture(ladder.game, ladder.seat, opponent, pen.px(104), app.palette.ai)
        pen.put(face, center=(216, 212))
        if play.counts:
            return
        record = app.record.on(ladder)
        facts = [f"Against {self._name}: {wins_and_losses(record.against.get(opponent))}"]
        if play.match.rating is not None:
            colour = app.palette.person if play.has_won else app.palette.warning
            pen.write("YOUR RATING", 14, FAINT, bold=True, center=(744, 176))
            pen.neon(str(record.rating), 26, app.palette.gold, center=(744, 208))
            pen.write(f"{play.change:+}", 24, colour, bold=True, center=(744, 244))
        facts.append(f"Nearest to your rating: {app.record.best_match(ladder).name}")
        pen.write("  ·  ".join(facts), 17, FAINT, width=660, center=(480, 417))
