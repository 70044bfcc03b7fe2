"""An agent's card: its origin, budget, results and curve, and what can be done with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from neurocade.ai.agents.registry import JOIN
from neurocade.ai.agents.user_agents import listed_name
from neurocade.ai.evaluation.episode import Episode
from neurocade.ai.screens.training.dialogs import ask_to_delete, ask_to_rename
from neurocade.ai.screens.training.dossier import Dossier, read_dossier
from neurocade.ai.screens.training.errand import Errand
from neurocade.ai.screens.training.gauges import ROLE_NAMES
from neurocade.ai.screens.training.tiles import Tile, draw_heading, draw_tiles
from neurocade.ai.screens.training.work import TEST_GAMES, TEST_OPPONENTS, evaluate
from neurocade.ai.spec import find_senses
from neurocade.game.agents import AgentCard
from neurocade.game.controller import RIVAL, Seat
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT
from neurocade.game.ui.graphics.lettering import paragraph, text
from neurocade.game.ui.graphics.paint import plate, put
from neurocade.game.ui.menus.picker import kind_of
from neurocade.game.ui.widgets.menu import ButtonBar, Row
from neurocade.game.ui.widgets.scene import AppContext


class CardScene(ButtonBar):
    game: str

    def __init__(self, app: AppContext, game: str, seat: Seat, card: AgentCard) -> None:
        super().__init__(app)
        self.game, self._seat, self.card = game, seat, card
        self.dossier: Dossier | None = None
        self.test: Errand[list[Episode]] | None = None
        self._figures: tuple[list[Episode] | None, list[Tile]] = None, []
        self._read()

    @property
    def caption(self) -> str:
        return "an agent's card"

    def rows(self) -> list[Row]:
        app, card, dossier = self.app, self.card, self.dossier
        home = dossier.home if dossier and not dossier.fixed else None
        fixed = dossier.fixed if dossier else ""
        against = f" against {TEST_OPPONENTS[self.game]}" * (self._seat == RIVAL)
        test: Callable[[], None] | None = self._evaluate
        note = f"Plays {TEST_GAMES} test games on the standard course{against}."
        if card.problem or card.is_plugin:
            test, note = None, "Measure a plug-in with the eval command." * card.is_plugin
        rename = partial(ask_to_rename, app, home, self._renamed) if home else None
        return [
            Row("Evaluate", None if self.test and self.test.running else test, note=note),
            Row("Rename", rename, note=fixed),
            Row("Delete", partial(ask_to_delete, app, home) if home else None, note=fixed),
            Row("Back", app.pop),
        ]

    def hidden(self) -> None:
        """Its file may be about to move."""
        if self.test and self.test.running:
            self.test.close()
            self.test = None

    def draw_behind(self, surface: Surface) -> None:
        page, (left, right) = self.app.page, self.span
        role = ROLE_NAMES[find_senses(self.game, seat=self._seat).role.name]
        facts = "  ·  ".join(filter(None, [role, kind_of(self.card)]))
        draw_heading(surface, page, left, right - left, self.card.name, facts)
        if not self.dossier:
            return
        half = (right - left) / 2 - 8
        self._draw_facts(surface, page.rect(left, 92, half, 372), self.dossier.facts)
        self.dossier.chart.draw(
            surface, page, self.app.palette, page.rect(right - half, 92, half, 372)
        )
        place = page.rect(left, 472, right - left, 88)
        if self.test and self.test.problem:
            words = paragraph(self.test.problem, page.px(17), self.app.palette.warning, place.width)
            put(surface, words, center=place.center)
        elif self.test:
            draw_tiles(surface, page, place, self.tiles())

    def tiles(self) -> list[Tile]:
        games = self.test.news if self.test else None
        if not (games and self.dossier):
            return [Tile("Test games", "0", "getting ready")]
        if games is not self._figures[0]:
            gauge = self.dossier.chart.gauge
            mean, interval = gauge.estimate(games)
            reach = f"95% interval: {' to '.join(map(gauge.show, interval))}" if interval else ""
            figures = sorted(map(gauge.read, games))
            low, high = map(gauge.show, (figures[0], figures[-1]))
            score = sum(game.score for game in games) / len(games)
            self._figures = (
                games,
                [
                    Tile("Test games", f"{len(games)}", f"of {TEST_GAMES}"),
                    Tile(
                        gauge.title.partition(":")[0],
                        gauge.show(mean),
                        reach,
                        self.app.palette.accent,
                    ),
                    *[Tile("Range", f"{low} to {high}", "in single games")] * (not gauge.is_share),
                    *[Tile("Pac-Man's score", f"{score:,.0f}", "on average")]
                    * (self.game == "pacman"),
                ],
            )
        return self._figures[1]

    def _draw_facts(self, surface: Surface, place: Rect, facts: dict[str, str]) -> None:
        px = self.app.page.px
        put(surface, plate(place.size, px(16), PANEL, RULE), topleft=place.topleft)
        x, y, width = place.left + px(20), place.top + px(22), place.width - px(40)
        for label, words in facts.items():
            put(surface, text(label.upper(), px(13), FAINT, True), topleft=(x, y))
            line = text(words, px(18), TEXT)
            if line.width > width:
                line = paragraph(words, px(15), TEXT, width)
            y = max(y + px(68), put(surface, line, topleft=(x, y + px(19))).bottom + px(6))

    def _read(self) -> None:
        work = partial(read_dossier, self.game, self._seat, self.card)
        self.app.jobs.start(
            (self, "dossier"), work, partial(setattr, self, "dossier"), self.app.warn
        )

    def _renamed(self, home: Path) -> None:
        senses = f"{JOIN}{self.card.python_to_confirm}" * bool(self.card.python_to_confirm)
        self.card, self.dossier = replace(self.card, name=listed_name(home) + senses), None
        self._read()

    def _evaluate(self) -> None:
        self.test = Errand(partial(evaluate, self.game, self._seat, self.card.name, TEST_GAMES))
