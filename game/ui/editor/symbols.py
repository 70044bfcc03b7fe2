"""The screen that asks what each symbol of another project's level means."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.level_import import SPACE, ForeignLevel
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.canvas import LevelCanvas
from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.editor.grid import Rows, size_of
from neurocade.game.ui.editor.spec import count_of, editor_specs
from neurocade.game.ui.widgets.levels import PREVIEW, draw_problem
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

UNSAID = ""


class SymbolMeanings(MenuScene):
    """A menu with a row for each symbol, beside the level as it reads so far."""

    title = "What does each mean?"
    column = (36, 116, 410, 490)
    row_height = 41

    def __init__(
        self, app: AppContext, game: str, levels: list[ForeignLevel], start: Callable[[Draft], None]
    ) -> None:
        super().__init__(app)
        self._levels, self._picked, self._start = levels, 0, start
        self._canvas: LevelCanvas | None = None
        self._choose_game(game)

    def rows(self) -> list[Row]:
        games = {game: find_game(game).title for game in editor_specs()}
        unsaid = [symbol for symbol in self._counts if not self._meaning(symbol)]
        note = f"First give a meaning to {count_of(len(unsaid), 'symbol')}." if unsaid else ""
        act = self._open if self._rows and not unsaid else None
        return [
            *([self._level_row()] if len(self._levels) > 1 else []),
            *map(self._symbol_row, self._counts),
            choice("Game", games, self.game, self._choose_game),
            Row("Open in the editor", act, lit=bool(act), note=note),
        ]

    def lay_out(self) -> None:
        super().lay_out()
        self._canvas = None

    def draw_behind(self, surface: Surface) -> None:
        if not self._rows:
            draw_problem(surface, self, PREVIEW, self._problem)
            return
        if self._canvas is None:
            area = self.app.page.rect(*PREVIEW)
            self._canvas = self._editor.canvas(size_of(self._rows), area, self.app.palette)
        self._canvas.draw(surface, self._rows)

    def _meaning(self, symbol: str) -> str:
        return self._given.get(symbol) or self._usual.get(symbol, UNSAID)

    def _level_row(self) -> Row:
        names = {
            index: f"{index + 1}: {level.name or level.size}"
            for index, level in enumerate(self._levels)
        }
        note = f"The file holds {len(names)} levels or layers."
        return choice("Level", names, self._picked, self._pick, note)

    def _pick(self, index: int) -> None:
        """Symbols keep the meanings that they were given on another level of the file."""
        self._picked, self._level = index, self._levels[index]
        self._counts, self._usual = self._level.counts, self._level.usual_meanings(self._spec)
        self._canvas = None
        self._translate()

    def _symbol_row(self, symbol: str) -> Row:
        meanings = {meaning: meaning.capitalize() for meaning in self._spec.level_meanings}
        meanings = meanings if self._meaning(symbol) else {UNSAID: "?"} | meanings
        note = f"It is on {count_of(self._counts[symbol], 'tile')}."
        if symbol in self._usual and symbol not in self._given:
            note += " This is its meaning in Neurocade. Change it if the file differs."
        label = SPACE.capitalize() if symbol == " " else symbol
        return choice(label, meanings, self._meaning(symbol), partial(self._give, symbol), note)

    def _choose_game(self, game: str) -> None:
        self.game, self._spec, self._editor = game, find_game(game), editor_specs()[game]
        self._given: dict[str, str] = {}
        self._pick(self._picked)

    def _give(self, symbol: str, meaning: str) -> None:
        self._given[symbol] = meaning
        self._translate()

    def _translate(self) -> None:
        """In the picture, a symbol with no meaning yet is floor."""
        unsaid = {symbol: "floor" for symbol in self._counts if not self._meaning(symbol)}
        text = self._level.translated(self._spec, unsaid | self._given)
        try:
            self._rows: Rows = self._editor.rows_in(text, self._level.source)
        except NeurocadeError as error:
            self._rows, self._problem = (), str(error)

    def _open(self) -> None:
        self._start(Draft(self._editor, self._rows, unsaved=True))
