"""The list from which the user chooses an agent."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Surface

from neurocade.game.agents import AgentCard, needs_consent
from neurocade.game.controller import PLAYER, RIVAL, Seat
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.local_paths import ADDRESS
from neurocade.game.ui.graphics.emblems import emblem
from neurocade.game.ui.menus.files import FileList
from neurocade.game.ui.spec import game_ui
from neurocade.game.ui.widgets.dialogs import LETTERS, Consent, Prompt
from neurocade.game.ui.widgets.menu import MenuScene, Row
from neurocade.game.ui.widgets.scene import AppContext

DEFAULT_LABEL = "Strongest learned"
NOTE = "Agents that you train appear here. You can also drop one on the window."
MORE, SNAPSHOTS = "More agents", "Snapshots of your runs"  # these rows unfold the others
FILE_SUFFIXES = (".safetensors", ".onnx", ".py")
USUAL_ADDRESS, LONGEST_ADDRESS = "http://localhost:8000", 200


def kind_of(card: AgentCard) -> str:
    algorithm = card.algorithm_title or card.algorithm
    return f"{algorithm}  ·  searches ahead" if card.searches else algorithm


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
        is_guest: bool = False,
    ) -> None:
        """`chosen` is given the name ("" for the default) after the picker has closed.

        `in_use` is marked as chosen, if a game has another agent than the stored choice. A guest
        is an opponent for the ladder's screen, and leaves the stored choice as it is.
        """
        super().__init__(app)
        self.game, self._chosen, self._seat, self._in_use = game, chosen, seat, in_use
        self._is_guest, self._default = is_guest, ""
        self._leading: list[AgentCard] = []
        self._folds: dict[str, list[AgentCard]] = {}
        self._unfolded: set[str] = set()
        self._card_scene = next(iter(app.extensions[Picker]), None)
        if self._card_scene:
            self.hints = (("confirm", "Choose"), ("right", "Card"), ("back", "Back"))

    @property
    def _current(self) -> str:
        if self._is_guest:
            return ""
        stored = self.app.preferences.chosen_agent(self.game, self._seat)
        return (stored if self._in_use is None else self._in_use) or self._default

    def rows(self) -> list[Row]:
        return [each if isinstance(each, Row) else self._card_row(each) for each in self._entries()]

    def shown(self) -> None:
        """The list is read again after a card, where an agent may have been renamed or deleted."""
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
        if self._card_scene and self.buttons and self._focused_card():
            px = self.app.page.px
            row = self.buttons[self.focus - self._first]
            at = int(row.right) - px(330), int(row.top) + px(20)
            self.draw_hint(surface, ("right", "Card"), at)

    def _entries(self) -> list[AgentCard | Row]:
        if not self._default:  # the list is still being read
            return [Row(DEFAULT_LABEL, partial(self._choose, ""))]
        entries: list[AgentCard | Row] = [*self._leading]
        browse = partial(FileList, self.app, FILE_SUFFIXES, self._choose)
        detail = "A trained agent, an ONNX model or a plug-in"
        entries.append(Row("Open a file…", lambda: self.app.push(browse()), detail=detail))
        if self._seat == RIVAL and (title := game_ui(self.game).address_title):
            detail = "A server that plays, on this computer or another"
            entries.append(Row(f"{title}…", partial(self._ask_for_address, title), detail=detail))
        for label, cards in self._folds.items():
            if cards:
                entries += [self._fold_row(label), *(cards if label in self._unfolded else [])]
        return entries

    def _focused_card(self) -> AgentCard | None:
        entry = self._entries()[self.focus]
        return None if isinstance(entry, Row) else entry

    def _read(self) -> tuple[list[AgentCard], str]:
        registry = self.app.registry
        return registry.cards(self.game, self._seat), registry.default_agent(self.game, self._seat)

    def _list(self, found: tuple[list[AgentCard], str]) -> None:
        is_first, (cards, self._default) = not self._default, found
        names, featured = {card.name for card in cards}, game_ui(self.game).featured_agents
        self._leading, self._folds = [], {MORE: [], SNAPSHOTS: []}
        for card in sorted(cards, key=lambda card: card.name != self._default):
            is_prominent = card.name in (self._default, cards[0].name)
            if card.name.rpartition("/")[0] in names:
                self._folds[SNAPSHOTS].append(card)
            elif is_prominent or not card.shipped or card.name.rpartition("-")[2] in featured:
                self._leading.append(card)
            else:
                self._folds[MORE].append(card)
        current = next((card for card in cards if card.name == self._current), None)
        if is_first and current:
            self._unfolded = {label for label, fold in self._folds.items() if current in fold}
            self.focus = self._entries().index(current)
        self._arrange()

    def _fold_row(self, label: str) -> Row:
        cards = self._folds[label]
        toggle = partial(self._unfolded.symmetric_difference_update, [label])
        value = "Hide" if label in self._unfolded else f"Show {len(cards)}"
        names = ", ".join(card.name for card in cards[:12])
        return Row(label, toggle, value=value, detail=names, note=NOTE)

    def _card_row(self, card: AgentCard) -> Row:
        if card.problem:
            tell, warning = partial(self.app.warn, card.problem), self.app.palette.warning
            return Row(card.name, tell, value="Cannot play", detail=card.problem, colour=warning)
        ai, file = self.app.palette.ai, card.python_to_confirm
        is_default = card.name == self._default
        # A rival's strength is told by another agent's results, which mean little to a player.
        about = card.style if self._seat == RIVAL else card.strength or "not measured"
        tag = DEFAULT_LABEL if is_default else "" if card.shipped else "Yours"
        value, colour = ("Chosen", ai) if card.name == self._current else (tag, None)
        return Row(
            card.name.removesuffix(file) + Path(file).name,
            partial(self._choose, "" if is_default else card.name),
            value=value,
            detail="  ·  ".join(filter(None, [kind_of(card), about])),
            note=card.style if card.style and self._seat == PLAYER else NOTE,
            colour=colour,
            icon=partial(emblem, card.name, colour=ai),
        )

    def _ask_for_address(self, title: str) -> None:
        def accept(typed: str) -> None:
            if not ADDRESS.match(address := typed.strip()):
                raise NeurocadeError(
                    f"An address begins with http:// or https://, as {USUAL_ADDRESS} does."
                )
            self.app.pop()
            self._choose(address, confirmed=True)

        alphabet = LETTERS + ".:/"
        self.app.push(Prompt(self.app, title, USUAL_ADDRESS, LONGEST_ADDRESS, accept, alphabet))

    def _choose(self, name: str, confirmed: bool = False) -> None:
        if needs_consent(name) and not confirmed:
            self.app.push(Consent(self.app, name, {"Run it": partial(self._choose, name, True)}))
            return
        if not self._is_guest:
            self.app.preferences.choose_agent(self.game, self._seat, name)
        self.app.pop()
        if self._chosen:
            self._chosen(name)
