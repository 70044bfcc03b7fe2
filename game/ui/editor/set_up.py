"""The screen before the editor: choose a game, and a draft or a level to start from."""

from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.levels import level_files
from neurocade.game.spec import find_game
from neurocade.game.ui.editor.canvas import LevelCanvas
from neurocade.game.ui.editor.draft import Draft, Drafts, is_shipped
from neurocade.game.ui.editor.scene import Editor
from neurocade.game.ui.editor.spec import editor_specs
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.spec import fresh_seed
from neurocade.game.ui.widgets.dialogs import Question
from neurocade.game.ui.widgets.levels import draw_problem, level_names, seed_rows
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

PREVIEW = (464, 116, 470, 510)
BLANK, SOLID, RANDOM = "/blank", "/solid", "/random"  # no file has such a name


class EditorSetUp(MenuScene):
    """Offers the last draft, or a new one from a blank or a level."""

    title = "Level editor"
    column = (36, 126, 410, 420)

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._drafts, self._seed = Drafts(app.warn), fresh_seed()
        self._canvas: LevelCanvas | None = None
        self._specs = editor_specs()
        self._choose_game(next(iter(self._specs)))

    def rows(self) -> list[Row]:
        palette, draft = self.app.palette, self._drafts.of(self.game)
        games = {game: find_game(game).title for game in self._specs}
        seeds = seed_rows(self.app, self._seed, self._choose_seed) if self._source == RANDOM else []
        start = partial(self._start, self._fresh) if self._fresh else None
        rows = [
            Row("Start new", start, lit=bool(start), colour=palette.accent),
            choice("Game", games, self.game, self._turn_game),
            choice("Start from", self._sources, self._source, self._choose_source),
            *seeds,
        ]
        if draft:
            note = f"{draft.name or 'Your ' + draft.spec.noun}, as you left it."
            carry_on = partial(self._open, draft)
            rows.insert(
                0, Row("Continue draft", carry_on, lit=True, colour=palette.person, note=note)
            )
        return rows

    def lay_out(self) -> None:
        super().lay_out()
        self._canvas = None

    def shown(self) -> None:
        self._list_sources()
        super().shown()

    def take_level(self, path: Path) -> bool:
        try:
            self._start(self._read(str(path)))
        except NeurocadeError as error:
            self.app.warn(str(error))
        return True

    def draw_behind(self, surface: Surface) -> None:
        page, kept = self.app.page, self._drafts.of(self.game)
        draft = kept if kept and self.focus == 0 else self._fresh
        if draft is None:
            draw_problem(surface, self, PREVIEW, self._problem)
            return
        if not self._canvas or (type(self._canvas), self._canvas.size) != (
            draft.spec.canvas,
            draft.size,
        ):
            self._canvas = draft.spec.canvas(draft.size, page.rect(*PREVIEW), self.app.palette)
        self._canvas.draw(surface, draft.rows)
        frame, size = self._canvas.frame, text("{} × {}".format(*draft.size), page.px(17), FAINT)
        put(surface, size, midtop=(frame.centerx, frame.bottom + page.px(6)))

    def _turn_game(self, game: str) -> None:
        """The focus stays on its row, though a draft's row above it may come or go."""
        self.focus += bool(self._drafts.of(game)) - bool(self._drafts.of(self.game))
        self._choose_game(game)

    def _choose_game(self, game: str) -> None:
        self.game, self._source = game, BLANK
        self._list_sources()

    def _list_sources(self) -> None:
        blanks = {BLANK: "Blank", SOLID: "Solid wall", RANDOM: "Random"}
        self._sources = blanks | level_names(self.game)
        self._choose_source(self._source)

    def _choose_seed(self, seed: int) -> None:
        self._seed = seed
        self._choose_source(RANDOM)

    def _choose_source(self, source: str) -> None:
        self._source, self._problem = source, ""
        try:
            self._fresh: Draft | None = self._read(source)
        except NeurocadeError as error:
            self._fresh, self._problem = None, str(error)

    def _read(self, source: str) -> Draft:
        spec, path = self._specs[self.game], level_files(self.game).get(source)
        if source in (BLANK, SOLID):
            return Draft(spec, spec.blank(solid=source == SOLID))
        rows = spec.rows_of(f"random:{self._seed}" if source == RANDOM else source)
        return Draft(spec, rows, source if path and not is_shipped(self.game, path) else "")

    def _start(self, draft: Draft) -> None:
        kept = self._drafts.of(self.game)
        if kept and kept.unsaved:
            words = f"Your draft is not saved, and a new {draft.spec.noun} would take its place."
            self.app.push(
                Question(self.app, words, "Discard the draft", partial(self._open, draft))
            )
        else:
            self._open(draft)

    def _open(self, draft: Draft) -> None:
        scenes, self.focus = self.app.scenes, 0
        self.app.restack(scenes[: scenes.index(self) + 1])  # an open editor puts its draft away
        self._drafts.keep(draft)
        self.app.push(Editor(self.app, draft, self._drafts))
