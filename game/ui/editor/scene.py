"""The editor's screens: the one that opens it, the editor itself, and the start of a test game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from neurocade.game.controller import PLAYER
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.generation import Cell
from neurocade.game.level_import import ForeignLevel
from neurocade.game.levels import level_files
from neurocade.game.recording.library import EDITOR_TEST
from neurocade.game.spec import Course, find_game
from neurocade.game.ui.editor import panels
from neurocade.game.ui.editor.canvas import LevelCanvas
from neurocade.game.ui.editor.draft import (
    LONGEST_NAME,
    Draft,
    Drafts,
    fresh_name,
    is_shipped,
    level_path,
    save_level,
)
from neurocade.game.ui.editor.grid import Review, size_of, stamp_corner
from neurocade.game.ui.editor.panels import BRUSH_KEYS, Command, EditorMenu, EditorState
from neurocade.game.ui.editor.spec import editor_specs
from neurocade.game.ui.editor.symbols import SymbolMeanings
from neurocade.game.ui.graphics.assets import FAINT, FLOOR, WHITE, mix
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.page import backdrop, without_folder
from neurocade.game.ui.graphics.paint import plate, put
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.spec import fresh_seed, window_config
from neurocade.game.ui.system.inputs import DIRECTIONS, FIRST_REPEAT, NEXT_REPEAT
from neurocade.game.ui.widgets.dialogs import Prompt, Question
from neurocade.game.ui.widgets.levels import PREVIEW, draw_problem, level_names, seed_rows
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

KEEP_SECONDS = 2  # the most work that a crash can cost
COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_GUI
ERASERS = ("delete", "backspace")


class Playtest(Starting):
    """Starts a test game, with the new-game screen's settings and the draft for a level."""

    def __init__(self, app: AppContext, draft: Draft, agent: str | None) -> None:
        super().__init__(app, draft.spec.game, agent)
        self._text, self._name = draft.text, draft.name or "draft"

    def read_course(self) -> Course:
        spec, config = find_game(self.game), window_config(self.app.preferences.config, self.game)
        return config.read(self.game, spec.settings).course_on(self._name, self._text)


class Editor(EditorState):
    """Paints a draft with a brush at a cursor."""

    home_label = "Back to the editor"
    ranks_games, is_practice, occasion = False, True, EDITOR_TEST

    def __init__(self, app: AppContext, draft: Draft, drafts: Drafts) -> None:
        super().__init__(app, draft)
        self._drafts = drafts
        self._held: object = None  # the key or button that is making the stroke
        self._canvas: LevelCanvas | None = None
        self._resizing, self._resize_at = "", 0.0  # the way that is held, and when it repeats
        self._reviewing = False
        self._kept_at = app.seconds

    @property
    def caption(self) -> str:
        return f"editing {self.draft.name or 'a new ' + self.draft.spec.noun}"

    @property
    def canvas(self) -> LevelCanvas:
        if self._canvas is None or self._canvas.size != self.draft.size:
            area = self._panels.board_area
            self._canvas = self.draft.spec.canvas(self.draft.size, area, self.app.palette)
        return self._canvas

    def lay_out(self) -> None:
        self._panels = panels.Panels(self)
        self._canvas = None

    def hidden(self) -> None:
        self._resizing = ""
        self.draft.end_stroke()
        self._drafts.keep(self.draft)

    def closed(self) -> None:
        self._drafts.keep(self.draft)

    def commands(self) -> list[Command]:
        draft = self.draft

        def switch(label: str, key: str, name: str) -> Command:
            on = getattr(draft, name)
            return Command(label, key, partial(setattr, draft, name, not on), on=on)

        return [
            Command("Test by hand", "t", self.test),
            Command("Test by AI", "i", self.test_by_ai),
            Command("Save", "s", self.save),
            Command("Undo", "z", draft.undo, draft.can_undo),
            Command("Redo", "y", draft.redo, draft.can_redo),
            *(Command(t.label, t.key, partial(draft.apply, t.apply)) for t in draft.spec.tools),
            switch("Mirror left-right", "x", "left_right"),
            switch("Mirror up-down", "v", "top_bottom"),
            Command("Reflect left half", "l", partial(draft.copy_half, True)),
            Command("Reflect top half", "u", partial(draft.copy_half, False)),
        ]

    def test(self, agent: str | None = None) -> None:
        if self._plays():
            self.app.push(Playtest(self.app, self.draft, agent))

    def test_by_ai(self) -> None:
        self.test(self.app.preferences.chosen_agent(self.game, PLAYER))

    def save(self) -> None:
        if self._plays("Your draft is kept, but it must play before it can be saved. "):
            name = self.draft.name or fresh_name(self.draft.spec)
            self.app.push(Prompt(self.app, "Save as", name, LONGEST_NAME, self._save_as))

    def take_agent(self, path: Path) -> bool:
        self.test(str(path))
        return True

    def take_event(self, event: pygame.Event) -> bool:
        keyboard = self.app.inputs.keyboard
        if event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._resizing = ""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._take_mouse(event)
        if event.type == pygame.MOUSEWHEEL:
            self._turn_brush(-event.y)
        elif event.type == pygame.KEYDOWN:
            return self._take_key(keyboard.letter_of(event), event.mod)
        elif event.type == pygame.KEYUP and keyboard.key_of(event) in ERASERS:
            self.release("agents")
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.draft.end_stroke()
        return False

    def press(self, action: str) -> None:
        """The editor reuses the actions of play, so that each gamepad button does something."""
        kind, _, which = action.partition(" ")
        acts: dict[str, Callable[[], object]] = {
            "confirm": lambda: self._begin(action, self.brush.symbol),
            "agents": lambda: self._begin(action, self.draft.spec.floor),
            "slower": lambda: self._turn_brush(-1),
            "faster": lambda: self._turn_brush(1),
            "restart": self.draft.undo,
            "ai": self.test_by_ai,
            "back": lambda: self.app.push(EditorMenu(self)),
            "pause": lambda: self.press("back"),
            "brush": lambda: self._choose_brush(int(which)),
            "command": lambda: self._run(which),
            "resize": lambda: self._resize(which, FIRST_REPEAT),
        }
        if action in DIRECTIONS:
            across, down = DIRECTIONS[action].step
            self._move_to(self._on_board((self.cursor[0] + across, self.cursor[1] + down)))
        elif kind in acts:
            acts[kind]()

    def release(self, action: str) -> None:
        if action == self._held:
            self.draft.end_stroke()

    def update(self, seconds: float) -> None:
        draft, app = self.draft, self.app
        if self._resizing and app.seconds > self._resize_at:
            self._resize(self._resizing, NEXT_REPEAT)
        self.cursor = self._on_board(self.cursor)
        if draft.painting:
            return
        if not self._reviewing and not (self.review and self.review.rows == draft.rows):
            self._reviewing = True
            work = partial(draft.spec.review, draft.rows)
            app.jobs.start((self, "review"), work, self._reviewed, app.warn)
        if app.seconds - self._kept_at > KEEP_SECONDS:
            self._kept_at = app.seconds
            self._drafts.keep(draft)

    def draw(self, surface: Surface) -> None:
        surface.blit(backdrop(self.app.page.size))
        self.canvas.draw(surface, self.draft.rows, self.review)
        self._draw_mirrors(surface)
        self._draw_cursor(surface)
        self._panels.draw(surface)

    def _take_mouse(self, event: pygame.Event) -> bool:
        self.pointer, cell = event.pos, self.canvas.cell_at(event.pos)
        is_inside = self.draft.contains(cell)
        if is_inside or (self.draft.painting and isinstance(self._held, int)):
            self._move_to(cell)
        paint, erase = self.brush.symbol, self.draft.spec.floor
        brushes = {pygame.BUTTON_LEFT: paint, pygame.BUTTON_RIGHT: erase}
        if event.type == pygame.MOUSEBUTTONDOWN and is_inside and event.button in brushes:
            self._begin(event.button, brushes[event.button])
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._held:
            self.draft.end_stroke()
        return is_inside

    def _take_key(self, name: str, mod: int) -> bool:
        shifted, keys = mod & pygame.KMOD_SHIFT, BRUSH_KEYS[: len(self.draft.spec.brushes)]
        if shifted and name in DIRECTIONS:
            self.press(f"resize {name}")
        elif mod & COMMAND_KEYS:
            return self._run("y" if shifted and name == "z" else name)
        elif name in ERASERS:
            self.press("agents")
        elif mod & pygame.KMOD_ALT or not panels.is_free(self.app, name):
            return False
        elif name in list(keys):
            self._choose_brush(keys.index(name))
        else:
            return self._run(name)
        return True

    def _run(self, key: str) -> bool:
        for command in self.commands():
            if command.key == key:
                self.draft.end_stroke()
                self.app.speaker.play("move")
                command.act()
                return True
        return False

    def _resize(self, way: str, again_in: float) -> None:
        self.draft.resize(*DIRECTIONS[way].step)
        self._resizing, self._resize_at = way, self.app.seconds + again_in

    def _choose_brush(self, index: int) -> None:
        self.brush = self.draft.spec.brushes[index]
        self.app.speaker.play("move")

    def _turn_brush(self, steps: int) -> None:
        brushes = self.draft.spec.brushes
        self._choose_brush((brushes.index(self.brush) + steps) % len(brushes))

    def _on_board(self, cell: Cell) -> Cell:
        x, y = (min(max(n, 0), side - 1) for n, side in zip(cell, self.draft.size, strict=True))
        return x, y

    def _move_to(self, cell: Cell) -> None:
        self.cursor = self._on_board(cell)
        self.draft.drag_to(cell)

    def _begin(self, held: object, symbol: str) -> None:
        self._held = held
        try:
            self.draft.begin_stroke(symbol, self._on_board(self.cursor))
        except NeurocadeError as error:
            self.app.warn(str(error))

    def _reviewed(self, review: Review) -> None:
        self.review, self._reviewing = review, False

    def _plays(self, preface: str = "") -> bool:
        self.draft.end_stroke()
        self.review = self.draft.spec.review(self.draft.rows)
        if not self.review.plays:
            self.app.warn(preface + self.review.words)
            self.app.speaker.play("warning")
        return self.review.plays

    def _save_as(self, name: str) -> None:
        path = level_path(self.game, name)
        if not path.exists():
            self._write(path)
            return
        words = f"You already have a {self.draft.spec.noun} named '{path.stem}'."
        self.app.push(Question(self.app, words, "Replace it", partial(self._write, path)))

    def _write(self, path: Path) -> None:
        save_level(self.draft, path)
        self.app.go_home()
        self._drafts.keep(self.draft)
        self.app.tell(f"Saved. '{path.stem}' is now on the new-game screen.")

    def _draw_mirrors(self, surface: Surface) -> None:
        board, colour = self.canvas.rect, mix(FLOOR, self.app.palette.accent, 0.7)
        dash = max(4, self.canvas.tile // 2)
        for y in range(board.top, board.bottom - dash, 2 * dash) if self.draft.left_right else ():
            surface.fill(colour, (board.centerx, y, 1, dash))
        for x in range(board.left, board.right - dash, 2 * dash) if self.draft.top_bottom else ():
            surface.fill(colour, (x, board.centery, dash, 1))

    def _draw_cursor(self, surface: Surface) -> None:
        canvas, draft, cursor = self.canvas, self.draft, self._on_board(self.cursor)
        places = {canvas.place_of(cursor).center: canvas.place_of(cursor).size}
        if stamp := self.brush.stamp:
            corner = stamp_corner(stamp, draft.size, cursor)
            place = canvas.place_of(corner, size_of(stamp)).clip(canvas.rect)
            places = {place.center: place.size}
        elif self.brush.symbol not in draft.spec.actors:
            twins = map(canvas.place_of, draft.reflections(cursor))
            places |= {twin.center: twin.size for twin in twins}
        for index, (middle, (width, height)) in enumerate(places.items()):
            colour, glow = self.app.palette.accent if index else WHITE, self.app.page.px(9)
            ring = plate((width + 2, height + 2), canvas.tile // 4, colour, colour, 0.14, glow)
            put(surface, ring, center=middle)


BLANK, SOLID, RANDOM = "/blank", "/solid", "/random"  # no file has such a name


class EditorSetUp(MenuScene):
    """Offers the last draft, or a new one from a blank or a level."""

    title = "Level editor"
    column = (36, 126, 410, 420)

    def __init__(self, app: AppContext, game: str | None = None) -> None:
        super().__init__(app)
        self._drafts, self._seed = Drafts(app.warn), fresh_seed()
        self._canvas: LevelCanvas | None = None
        self._specs = editor_specs()
        self._choose_game(game or next(iter(self._specs)))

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
            resume = partial(self._open, draft)
            row = Row("Continue draft", resume, lit=True, colour=palette.person, note=note)
            rows.insert(0, row)
        return rows

    def lay_out(self) -> None:
        super().lay_out()
        self._canvas = None

    def shown(self) -> None:
        self._list_sources()
        super().shown()

    def take_level(self, path: Path) -> bool:
        try:
            self.open_level(path)
        except NeurocadeError as error:
            self.app.warn(without_folder(str(error), path))
        return True

    def open_level(self, path: Path) -> None:
        """For a file in another project's symbols, it first asks what they mean."""
        levels = ForeignLevel.all_in(path, find_game(self.game))
        with suppress(NeurocadeError):
            if (len(levels) == 1 and not levels[0].is_delimited) or self._plays(path):
                return self._start(self._read(str(path)))
        return self.app.push(SymbolMeanings(self.app, self.game, levels, self._start))

    def draw_behind(self, surface: Surface) -> None:
        page, kept = self.app.page, self._drafts.of(self.game)
        draft = kept if kept and self.focus == 0 else self._fresh
        if draft is None:
            draw_problem(surface, self, PREVIEW, self._problem)
            return
        canvas_class = draft.spec.canvas
        if not isinstance(self._canvas, canvas_class) or self._canvas.size != draft.size:
            self._canvas = canvas_class(draft.size, page.rect(*PREVIEW), self.app.palette)
        self._canvas.draw(surface, draft.rows)
        frame, sides = self._canvas.frame, "{} × {}".format(*draft.size)
        size = text(sides, page.letters(17), FAINT)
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

    def _plays(self, path: Path) -> bool:
        return self._specs[self.game].review(self._read(str(path)).rows).plays

    def _start(self, draft: Draft) -> None:
        kept = self._drafts.of(self.game)
        if kept and kept.unsaved:
            words = f"Your draft is not saved, and a new {draft.spec.noun} would take its place."
            discard = partial(self._open, draft)
            self.app.push(Question(self.app, words, "Discard the draft", discard))
        else:
            self._open(draft)

    def _open(self, draft: Draft) -> None:
        scenes, self.focus = self.app.scenes, 0
        self.app.restack(scenes[: scenes.index(self) + 1])  # an open editor puts its draft away
        self._drafts.keep(draft)
        self.game = draft.spec.game
        self.app.push(Editor(self.app, draft, self._drafts))
