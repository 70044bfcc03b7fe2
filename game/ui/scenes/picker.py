"""Every agent that fits a game, with its algorithm and measured strength."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.controller import PLAYER, Seat
from game.shelf import AgentCard, is_python
from game.ui.app import App
from game.ui.menu import MenuScene
from game.ui.rows import Row
from game.ui.scenes.consent import Consent

ALGORITHMS = {"neat": "NEAT, an evolved network", "dqn": "DQN, a Q-network", "chance": "Chance"}


class Picker(MenuScene):
    title = "Choose an agent"
    column = (130, 120, 700, 500)
    row_height = 62
    game: str

    def __init__(
        self, app: App, game: str, chosen: Callable[[str], None] | None = None, seat: Seat = PLAYER
    ) -> None:
        """`chosen` is given the name ("" for the strongest) after the picker has closed."""
        super().__init__(app)
        self.game, self._chosen, self._seat = game, chosen, seat
        self._cards: list[AgentCard] = []
        app.jobs.start((self, "cards"), partial(app.shelf.cards, game, seat), self._list, app.warn)

    def rows(self) -> list[Row]:
        strongest = self._row("", "Strongest", "Whichever shipped agent measures best")
        return [strongest, *map(self._card_row, self._cards)]

    def press(self, action: str) -> None:
        super().press("back" if action == "agents" else action)

    def _list(self, cards: list[AgentCard]) -> None:
        self._cards, names = cards, ["", *(card.name for card in cards)]
        current = self.app.preferences.chosen_agent(self.game, self._seat)
        self.focus = names.index(current) if current in names else 0

    def _card_row(self, card: AgentCard) -> Row:
        if card.problem:
            tell, warning = partial(self.app.warn, card.problem), self.app.palette.warning
            return Row(card.name, tell, value="Cannot play", detail=card.problem, colour=warning)
        facts = [
            ALGORITHMS.get(card.algorithm, card.algorithm),
            "searches ahead" if card.searches else "",
            card.strength or "not measured",
        ]
        detail = "  ·  ".join(filter(None, facts))
        return self._row(
            card.name,
            Path(card.python_to_confirm).name or card.name,
            detail,
            "" if card.shipped else "Yours",
        )

    def _row(self, name: str, label: str, detail: str, tag: str = "") -> Row:
        current = name == self.app.preferences.chosen_agent(self.game, self._seat)
        return Row(
            label,
            partial(self._choose, name),
            value="Chosen" if current else tag,
            detail=detail,
            note="Agents that you train appear here. You can also drop one on the window.",
            colour=self.app.palette.ai if current else None,
        )

    def _choose(self, name: str, confirmed: bool = False) -> None:
        if is_python(name) and not confirmed:
            self.app.push(Consent(self.app, name, {"Run it": partial(self._choose, name, True)}))
            return
        self.app.preferences.choose_agent(self.game, self._seat, name)
        self.app.pop()
        if self._chosen:
            self._chosen(name)
