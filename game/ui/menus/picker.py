"""The list from which the user chooses an agent."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.agents import AgentCard, is_python
from neurocade.game.controller import PLAYER, Seat
from neurocade.game.ui.graphics.emblems import emblem
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.dialogs import Consent
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

DEFAULT_LABEL = "Strongest learned"
NOTE = "Agents that you train appear here. You can also drop one on the window."


def kind_of(card: AgentCard) -> str:
    algorithm = card.algorithm_title or card.algorithm
    return f"{algorithm}  ·  searches ahead" if card.searches else algorithm


def _leads(card: AgentCard, names: set[str], featured: Sequence[str]) -> bool:
    if card.shipped:
        return card.name.rpartition("-")[2] in featured and not card.name.startswith("untrained-")
    run, _, part = card.name.rpartition("/")
    return not (part == "final" and run in names)


class Picker(MenuScene):
    """Lists a seat's agents: the strongest, the featured and the user's own, then the rest, folded.

    Its extension makes the scene for an agent's card, from (app, game, seat, card).
    """

    title = "Choose an agent"
    column = (130, 120, 700, 500)
    row_height = 62

    def __init__(
        self,
        app: AppContext,
        game: str,
        chosen: Callable[[str], None] | None = None,
        seat: Seat = PLAYER,
        in_use: str | None = None,
    ) -> None:
        """`chosen` is given the name ("" for the default) after the picker has closed.

        `in_use` is marked as chosen, if a game has another agent than the stored choice.
        """
        super().__init__(app)
        self.game, self._chosen, self._seat, self._in_use = game, chosen, seat, in_use
        self._default: AgentCard | None = None
        self._leading: list[AgentCard] = []
        self._rest: list[AgentCard] = []
        self._unfolded = False
        self._card_scene = next(iter(app.extensions[Picker]), None)
        if self._card_scene:
            self.hints = (("confirm", "Choose"), ("right", "Card"), ("back", "Back"))

    @property
    def _current(self) -> str:
        stored = self.app.preferences.chosen_agent(self.game, self._seat)
        return stored if self._in_use is None else self._in_use

    def rows(self) -> list[Row]:
        best = self._default
        facts = [best.name, kind_of(best), best.strength] if best else []
        rows = [self._row("", DEFAULT_LABEL, "  ·  ".join(filter(None, facts)), best)]
        rows += map(self._card_row, self._leading)
        if self._rest:
            fold = partial(setattr, self, "_unfolded", not self._unfolded)
            names = ", ".join(card.name for card in self._rest[:12])
            value = "Hide" if self._unfolded else f"Show {len(self._rest)}"
            rows.append(Row("More agents", fold, value=value, detail=names, note=NOTE))
        return rows + [self._card_row(card) for card in self._rest if self._unfolded]

    def shown(self) -> None:
        """Also after a card, where an agent may have been renamed or deleted."""
        super().shown()
        self.app.jobs.start((self, "cards"), self._read, self._list, self.app.warn)

    def press(self, action: str) -> None:
        if action == "right" and self._card_scene and (card := self._focused_card()):
            self.app.speaker.play("choose")
            self.app.push(self._card_scene(self.app, self.game, self._seat, card))
        else:
            super().press("back" if action == "agents" else action)

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        if self._card_scene and self._focused_card():
            px = self.app.page.px
            row = self.buttons[self.focus - self._first].rect
            at = int(row.right) - px(230), int(row.top) + px(20)
            self.draw_hint(surface, ("right", "Card"), at)

    def _cards_by_row(self) -> list[AgentCard | None]:
        return [self._default, *self._leading, None, *self._rest]

    def _focused_card(self) -> AgentCard | None:
        return self._cards_by_row()[self.focus]

    def _read(self) -> tuple[list[AgentCard], str]:
        registry = self.app.registry
        return registry.cards(self.game, self._seat), registry.default_agent(self.game, self._seat)

    def _list(self, found: tuple[list[AgentCard], str]) -> None:
        cards, default = found
        names, is_first = {card.name for card in cards}, self._default is None
        self._default = next((card for card in cards if card.name == default), None)
        featured = game_ui(self.game).featured_agents
        strongest = [card for card in cards[:1] if card is not self._default]
        self._leading = list(
            dict.fromkeys([*strongest, *(card for card in cards if _leads(card, names, featured))])
        )
        leading = set(self._leading)
        self._rest = [card for card in cards if card not in leading]
        for index, card in enumerate(self._cards_by_row()):
            if is_first and index and card and card.name == self._current:
                self.focus, self._unfolded = index, card in self._rest
        self._arrange()

    def _card_row(self, card: AgentCard) -> Row:
        if card.problem:
            tell, warning = partial(self.app.warn, card.problem), self.app.palette.warning
            return Row(card.name, tell, value="Cannot play", detail=card.problem, colour=warning)
        detail = f"{kind_of(card)}  ·  {card.strength or 'not measured'}"
        file = card.python_to_confirm
        label = card.name.removesuffix(file) + Path(file).name
        return self._row(card.name, label, detail, card, "" if card.shipped else "Yours")

    def _row(
        self, name: str, label: str, detail: str, card: AgentCard | None, tag: str = ""
    ) -> Row:
        ai = self.app.palette.ai
        value, colour = ("Chosen", ai) if name == self._current else (tag, None)
        note, choose = card.style if card and card.style else NOTE, partial(self._choose, name)
        icon = partial(emblem, card.name, colour=ai) if card else None
        return Row(label, choose, value=value, detail=detail, note=note, colour=colour, icon=icon)

    def _choose(self, name: str, confirmed: bool = False) -> None:
        if is_python(name) and not confirmed:
            self.app.push(Consent(self.app, name, {"Run it": partial(self._choose, name, True)}))
            return
        self.app.preferences.choose_agent(self.game, self._seat, name)
        self.app.pop()
        if self._chosen:
            self._chosen(name)
