"""Who races, at which game, and for how long."""

from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.agents import AgentCard, is_python
from neurocade.game.difficulty import SECOND_PERSON as PERSON
from neurocade.game.games import GAMES
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.graphics.lettering import text
from neurocade.game.ui.graphics.paint import put
from neurocade.game.ui.race.scene import Race
from neurocade.game.ui.race.track import YOU
from neurocade.game.ui.spec import game_titles, game_ui
from neurocade.game.ui.widgets.dialogs import Consent
from neurocade.game.ui.widgets.menu import MenuScene, Row, choice
from neurocade.game.ui.widgets.scene import AppContext

LANES, FEWEST = 4, 2
NOBODY = ""
LENGTHS = {30: "30 seconds", 60: "1 minute", 120: "2 minutes", 300: "5 minutes", 1800: "30 minutes"}
ABOUT = "Each has a board of its own, and all get the same seed. The highest score wins."


class RaceSetUp(MenuScene):
    title = "Race"
    column = (190, 150, 580, 420)
    game: str

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.seconds = 60
        self._choose_game(next(iter(GAMES)))

    def rows(self) -> list[Row]:
        titles = game_titles()
        settings = "The level and settings are those of the game's own screen."
        return [
            Row("Start", self._start, lit=True, colour=self.app.palette.person),
            choice("Game", titles, self.game, self._choose_game, settings),
            choice("Length", LENGTHS, self.seconds, partial(setattr, self, "seconds")),
            *map(self._lane_row, range(LANES)),
        ]

    def draw_behind(self, surface: Surface) -> None:
        put(surface, text(ABOUT, self.app.page.px(19), FAINT), center=self.app.page.at(480, 116))

    def _lane_row(self, lane: int) -> Row:
        runner = self.runners[lane]
        options = {NOBODY: "Nobody"} if lane >= FEWEST else {}
        if runner == PERSON or PERSON not in self.runners:
            options[PERSON] = YOU
        options |= {n: Path(card.python_to_confirm).name or n for n, card in self._cards.items()}
        card = self._cards.get(runner)
        note = card.strength if card else ""
        return choice(f"Lane {lane + 1}", options, runner, partial(self._seat, lane), note)

    def _seat(self, lane: int, runner: str) -> None:
        self.runners[lane] = runner

    def _choose_game(self, game: str) -> None:
        app, self.game = self.app, game
        self.runners = [PERSON, *game_ui(game).featured_agents, *[NOBODY] * LANES][:LANES]
        self._cards: dict[str, AgentCard] = {}
        app.jobs.start((self, "cards"), partial(app.registry.cards, game), self._list, app.warn)

    def _list(self, cards: list[AgentCard]) -> None:
        self._cards = {card.name: card for card in cards if not card.problem}

    def _start(self, confirmed: tuple[str, ...] = ()) -> None:
        for name in self.runners:
            if is_python(name) and name not in confirmed:
                run = partial(self._start, (*confirmed, name))
                self.app.push(Consent(self.app, name, {"Run it": run}))
                return
        runners = [None if name == PERSON else name for name in self.runners if name != NOBODY]
        self.app.push(Race(self.app, self.game, runners, self.seconds))
