"""The set-up of a game against the AI, or against a second person."""

from functools import partial
from typing import Any

from pygame import Surface

from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.difficulty import DIFFICULTIES, SECOND_PERSON, read_difficulty
from neurocade.game.games import GAMES
from neurocade.game.ui.app import App
from neurocade.game.ui.assets import TEXT
from neurocade.game.ui.games import CABINETS
from neurocade.game.ui.inputs import DIRECTIONS, action_of
from neurocade.game.ui.lettering import paragraph
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.preview import Preview
from neurocade.game.ui.rows import Row, choice
from neurocade.game.ui.scenes.picker import Picker
from neurocade.game.ui.scenes.starting import Starting

PREVIEW = (474, 116, 450, 426)
AN_AGENT = "agent"
OPPONENTS = {name: name.capitalize() for name in DIFFICULTIES}
OPPONENTS |= {AN_AGENT: "An agent", SECOND_PERSON: "A second person"}


class Versus(MenuScene):
    title = "Play against the AI"
    column = (36, 126, 420, 420)
    game: str

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.opponent = DIFFICULTIES[0]
        self.preview = Preview(self, PREVIEW)
        self._choose_game(next(iter(GAMES)))

    def rows(self) -> list[Row]:
        app, titles = self.app, {game: cabinet.title for game, cabinet in CABINETS.items()}
        rival = app.preferences.chosen_agent(self.game, RIVAL)
        choose = partial(setattr, self, "opponent")
        rows = [
            Row("Play", self._play, lit=True, colour=app.palette.person, note=self._note()),
            choice("Game", titles, self.game, self._choose_game),
            choice("Against", OPPONENTS, self.opponent, choose, self._note()),
        ]
        if self.opponent == AN_AGENT:
            picker = partial(Picker, app, self.game, seat=RIVAL)
            rows.append(Row("Agent", lambda: app.push(picker()), value=rival or "Strongest"))
        if self.opponent != SECOND_PERSON:
            rows.append(Row("Watch AI against AI", self._watch, colour=app.palette.ai))
        return rows

    def lay_out(self) -> None:
        super().lay_out()
        self.preview.lay_out()

    def draw_behind(self, surface: Surface) -> None:
        page = self.app.page
        self.preview.draw(surface)
        panel = self.draw_panel(surface, 36, 574, 888, 76)
        goal = paragraph(CABINETS[self.game].goal, page.px(19), TEXT, page.px(840))
        put(surface, goal, center=panel.center)

    def _note(self) -> str:
        if self.opponent == AN_AGENT:
            return "Any rival, your own too, with no handicap."
        if self.opponent == SECOND_PERSON:
            keys = " ".join(self.app.inputs.label(action_of(RIVAL, way)) for way in DIRECTIONS)
            side = CABINETS[self.game].side(RIVAL, self.app.palette, True).name
            return f"{side} is steered with {keys}, or a second gamepad."
        level: Any = read_difficulty(self.app.preferences.config, self.game, self.opponent)
        words = f"The agent {level.agent}, at full strength."
        if level.lapses:
            words = f"The agent {level.agent}, with {level.lapses:.0%} of its choices random."
        if self.game == "pacman":
            slowed = ", with slower ghosts" if level.ghosts == "easy" else ""
            words += f" You play board {level.board}{slowed}."
        return words

    def _choose_game(self, game: str) -> None:
        self.game = game
        self.preview.load(self.app.preferences.config, game)

    def _watch(self) -> None:
        seat: Seat = RIVAL if self.game == "snake" else PLAYER  # either snake takes a duel's agent
        self._play(self.app.preferences.chosen_agent(self.game, seat))

    def _play(self, agent: str | None = None) -> None:
        app, rival = self.app, self.opponent
        if rival == AN_AGENT:
            rival = app.preferences.chosen_agent(self.game, RIVAL)
        app.push(Starting(app, self.game, agent, rival=rival))
