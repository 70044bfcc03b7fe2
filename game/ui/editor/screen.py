"""The editor's main screen: a draft, a brush and a cursor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.generation import Cell
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FLOOR, WHITE, mix
from neurocade.game.ui.editor.commands import commands, is_free
from neurocade.game.ui.editor.draft import Draft
from neurocade.game.ui.editor.easel import Easel
from neurocade.game.ui.editor.grid import ACTORS, HOUSE_SIZE, house_corner
from neurocade.game.ui.editor.kits import HOUSE
from neurocade.game.ui.editor.menu import EditorMenu
from neurocade.game.ui.editor.panels import BRUSH_KEYS, Panels
from neurocade.game.ui.editor.review import Review, review
from neurocade.game.ui.editor.saving import LONGEST_NAME, Drafts, fresh_name, level_path, save_level
from neurocade.game.ui.editor.trying import TryingOut
from neurocade.game.ui.inputs import DIRECTIONS, FIRST_REPEAT, NEXT_REPEAT
from neurocade.game.ui.page import backdrop
from neurocade.game.ui.paint import plate, put
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.scenes.prompt import Prompt
from neurocade.game.ui.scenes.question import Question

KEEP_SECONDS = 2  # the most work that a crash can cost
COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_GUI
ERASERS = ("delete", "backspace")


class Editor(Scene):
    home_label = "Back to the editor"
    ranks_games = False
    game: str

    def __init__(self, app: App, draft: Draft, drafts: Drafts) -> None:
        super().__init__(app)
        self.game, self.draft, self._drafts = draft.kit.game, draft, drafts
        self.brush = draft.kit.brushes[0]
        self.cursor = draft.size[0] // 2, draft.size[1] // 2
        self.pointer = (-1, -1)
        self.review: Review | None = None
        self._held: object = None  # the key or button that is making the stroke
        self._easel: Easel | None = None
        self._resizing, self._resize_at = "", 0.0  # the way that is held, and when it repeats
        self._reviewing = False
        self._kept_at = app.seconds

    @property
    def caption(self) -> str:
        return f"editing {self.draft.name or 'a new ' + self.draft.kit.noun}"

    @property
    def easel(self) -> Easel:
        if self._easel is None or self._easel.size != self.draft.size:
            area = self._panels.board_area
            self._easel = Easel(self.game, self.draft.size, area, self.app.palette)
        return self._easel

    def lay_out(self) -> None:
        self._panels = Panels(self)
        self._easel = None

    def hidden(self) -> None:
        self._resizing = ""
        self.draft.end_stroke()
        self._drafts.keep(self.draft)

    def closed(self) -> None:
        self._drafts.keep(self.draft)

    def test(self, agent: str | None = None) -> None:
        if self._plays():
            self.app.push(TryingOut(self.app, self.draft, agent))

    def test_by_ai(self) -> None:
        self.test(self.app.preferences.window.agent[self.game])

    def save(self) -> None:
        if self._plays("Your draft is kept, but it must play before it can be saved. "):
            name = self.draft.name or fresh_name(self.draft.kit)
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
        """The actions of play are borrowed, so that each gamepad button has a use."""
        kind, _, which = action.partition(" ")
        acts: dict[str, Callable[[], object]] = {
            "confirm": lambda: self._begin(action, self.brush.symbol),
            "agents": lambda: self._begin(action, self.draft.kit.floor),
            "slower": lambda: self._turn_brush(-1),
            "faster": lambda: self._turn_brush(1),
            "restart": self.draft.undo,
            "ai": self.test_by_ai,
            "back": lambda: self.app.push(EditorMenu(self)),
            "pause": lambda: self.app.push(EditorMenu(self)),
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
            work = partial(review, draft.kit, draft.rows)
            app.jobs.start((self, "review"), work, self._reviewed, app.warn)
        if app.seconds - self._kept_at > KEEP_SECONDS:
            self._kept_at = app.seconds
            self._drafts.keep(draft)

    def draw(self, surface: Surface) -> None:
        surface.blit(backdrop(self.app.page.size))
        self.easel.draw(surface, self.draft.rows, self.review)
        self._draw_mirrors(surface)
        self._draw_cursor(surface)
        self._panels.draw(surface)

    def _take_mouse(self, event: pygame.Event) -> bool:
        self.pointer, cell = event.pos, self.easel.cell_at(event.pos)
        is_inside = self.draft.contains(cell)
        if is_inside or (self.draft.painting and isinstance(self._held, int)):
            self._move_to(cell)
        brushes = {pygame.BUTTON_LEFT: self.brush.symbol, pygame.BUTTON_RIGHT: self.draft.kit.floor}
        if event.type == pygame.MOUSEBUTTONDOWN and is_inside and event.button in brushes:
            self._begin(event.button, brushes[event.button])
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._held:
            self.draft.end_stroke()
        return is_inside

    def _take_key(self, name: str, mod: int) -> bool:
        shifted, keys = mod & pygame.KMOD_SHIFT, BRUSH_KEYS[: len(self.draft.kit.brushes)]
        if shifted and name in DIRECTIONS:
            self.press(f"resize {name}")
        elif mod & COMMAND_KEYS:
            return self._run("y" if shifted and name == "z" else name)
        elif name in ERASERS:
            self.press("agents")
        elif mod & pygame.KMOD_ALT or not is_free(self.app, name):
            return False
        elif name in list(keys):
            self._choose_brush(keys.index(name))
        else:
            return self._run(name)
        return True

    def _run(self, key: str) -> bool:
        for command in commands(self):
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
        self.brush = self.draft.kit.brushes[index]
        self.app.speaker.play("move")

    def _turn_brush(self, steps: int) -> None:
        brushes = self.draft.kit.brushes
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

    def _reviewed(self, verdict: Review) -> None:
        self.review, self._reviewing = verdict, False

    def _plays(self, preface: str = "") -> bool:
        self.draft.end_stroke()
        self.review = review(self.draft.kit, self.draft.rows)
        if not self.review.plays:
            self.app.warn(preface + self.review.words)
            self.app.speaker.play("warning")
        return self.review.plays

    def _save_as(self, name: str) -> None:
        path = level_path(self.game, name)
        if not path.exists():
            self._write(path)
            return
        words = f"You already have a {self.draft.kit.noun} named '{path.stem}'."
        self.app.push(Question(self.app, words, "Replace it", partial(self._write, path)))

    def _write(self, path: Path) -> None:
        save_level(self.draft, path)
        self.app.go_home()
        self._drafts.keep(self.draft)
        self.app.tell(f"Saved. '{path.stem}' is now on the new-game screen.")

    def _draw_mirrors(self, surface: Surface) -> None:
        board, colour = self.easel.rect, mix(FLOOR, self.app.palette.accent, 0.7)
        dash = max(4, self.easel.tile // 2)
        for y in range(board.top, board.bottom - dash, 2 * dash) if self.draft.left_right else ():
            surface.fill(colour, (board.centerx, y, 1, dash))
        for x in range(board.left, board.right - dash, 2 * dash) if self.draft.top_bottom else ():
            surface.fill(colour, (x, board.centery, dash, 1))

    def _draw_cursor(self, surface: Surface) -> None:
        easel, draft, cursor = self.easel, self.draft, self._on_board(self.cursor)
        places = {easel.place_of(cursor).center: easel.place_of(cursor).size}
        if self.brush.symbol == HOUSE:
            house = easel.place_of(house_corner(draft.size, cursor), HOUSE_SIZE).clip(easel.rect)
            places = {house.center: house.size}
        elif self.brush.symbol not in ACTORS:
            twins = map(easel.place_of, draft.reflections(cursor))
            places |= {twin.center: twin.size for twin in twins}
        for index, (middle, (width, height)) in enumerate(places.items()):
            colour, glow = self.app.palette.accent if index else WHITE, self.app.page.px(9)
            ring = plate((width + 2, height + 2), easel.tile // 4, colour, colour, 0.14, glow)
            put(surface, ring, center=middle)
