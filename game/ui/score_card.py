"""The numbers of a game in play, with the best score that it has to beat."""

from pygame import Rect, Surface

from neurocade.game.snake.spec import SnakeCourse
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import TEXT, Colour
from neurocade.game.ui.board import Board, Fact
from neurocade.game.ui.drive import Drive
from neurocade.game.ui.hud import draw_score_card, duel_numbers
from neurocade.game.ui.scores import Table


class ScoreCard:
    def __init__(self, app: App, drive: Drive) -> None:
        self._app, self._drive = app, drive
        self._bests: dict[tuple[tuple[str, ...], bool], int] = {}  # by rivals, and AI help

    def draw(self, surface: Surface, card: Rect, board: Board) -> None:
        draw_score_card(surface, self._app.page, card, self._numbers(board))

    def _best(self, assisted: bool) -> int:
        rivals = tuple(self._drive.rivals or self._drive.rival_now)
        if (rivals, assisted) not in self._bests:
            table = Table.of(self._drive.match.course, rivals)
            self._bests[rivals, assisted] = self._app.scores.best(table, assisted)
        return self._bests[rivals, assisted]

    def _numbers(self, board: Board) -> list[tuple[Fact, Colour]]:
        match, palette = self._drive.match, self._app.palette
        if isinstance(match.course, SnakeCourse) and match.course.is_duel:
            return duel_numbers(match.course, match.state, palette)
        assisted = bool(self._drive.helpers)
        label, colour = ("Best with AI", palette.ai) if assisted else ("Your best", palette.person)
        return [
            (Fact("Score", str(match.score)), palette.gold),
            (Fact(label, str(max(self._best(assisted), match.score))), colour),
            *((fact, TEXT) for fact in board.facts(match.state, self._app.page.px(26))),
        ]
