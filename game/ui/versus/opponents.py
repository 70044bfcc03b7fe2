"""Versus: the opponents' screen, from which two players and races are reached as well."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from neurocade.game.agents import needs_consent
from neurocade.game.controller import RIVAL
from neurocade.game.core.config import STORED
from neurocade.game.core.local_paths import without_password
from neurocade.game.ui.graphics.assets import FAINT
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.new_game import TwoPlayers
from neurocade.game.ui.race.scene import RaceSetUp
from neurocade.game.ui.system.record import Ladder, all_ladders
from neurocade.game.ui.versus import cards
from neurocade.game.ui.versus.practice import Practice
from neurocade.game.ui.versus.rated import is_standard
from neurocade.game.ui.versus.starting import continue_match, standing_of, start_match
from neurocade.game.ui.widgets.menu import GAP, GridScene, Row, in_lines
from neurocade.game.ui.widgets.scene import AppContext, Scene

LEFT, WHOLE, CARDS = 24, 912, 588  # in page units: the margin, and two widths
ACROSS = 4  # cards on a line
# The top, the height and the width of each line of buttons.
TABS, GUESTS = (16, 44, WHOLE), (468, 52, CARDS)
FACES = (152, 150, CARDS), (310, 150, CARDS)
MAIN, LESSER = (532, 52, WHOLE), (592, 36, WHOLE)
RATING, PROFILE = (LEFT, 74, CARDS, 68), (628, 74, 308, 446)
ADD = "Play an agent that you trained, a plug-in or, in Snake, a Battlesnake address."
PRACTISE = "Choose the level and the speed. A practice game does not count."
UNRATED = "Your settings change this game, so it does not count."


class Opponents(GridScene):
    """Shows a ladder's opponents and the player's record. An extension makes rows from it."""

    home_label = "Versus"

    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._ladders, window = all_ladders(), app.preferences.window
        usual = Ladder(window.versus_game)
        self._first_guest = 0  # of those on show, from the newest
        self._show(usual if usual in self._ladders else self._ladders[0])
        self._is_asked_for = app.preferences.config.sources.get("window.opponent", STORED) != STORED

    @property
    def caption(self) -> str:
        return self.home_label

    @property
    def chosen(self) -> str:
        """This opponent is on offer: the last one chosen here, or else the one in the settings."""
        preferences, record = self.app.preferences, self.app.record.on(self.ladder)
        known = [*self.ladder.opponents, *record.guests]
        if record.chosen in known and not self._is_asked_for:
            return record.chosen
        if not preferences.was_set("window.opponent"):
            return self.app.record.best_match(self.ladder).difficulty
        if preferences.window.opponent in known:
            return preferences.window.opponent
        game, seat = self.ladder
        agent = preferences.chosen_agent(game, seat) or self.app.registry.default_agent(game, seat)
        return without_password(agent)

    def lines(self) -> list[list[Row]]:
        faces = [self._card(name) for name in self.ladder.opponents]
        lines = [self._tabs(), *in_lines(faces, ACROSS), self._guest_rows()]
        return [*lines, self._main_rows(), self._lesser_rows()]

    def places(self, count: int) -> list[Rect]:
        places = []
        for shape, line in zip((TABS, *FACES, GUESTS, MAIN, LESSER), self.lines(), strict=True):
            top, height, width = shape
            step = (width + GAP) / (max(ACROSS, len(line)) if width == CARDS else len(line))
            lefts = (LEFT + step * number for number in range(len(line)))
            places += [self.app.page.rect(left, top, step - GAP, height) for left in lefts]
        return places

    def shown(self) -> None:
        self.app.record.file.refresh()
        self._focus_on_play()
        super().shown()

    def take_agent(self, path: Path) -> bool:
        if self.app.scene is not self:
            return False
        self._invite(str(path))
        return True

    def draw_behind(self, surface: Surface) -> None:
        pen, shown = self.pen(surface), self._opponent_at(self.focus) or self.chosen
        cards.draw_rating(pen.part(*RATING), self.app, self.ladder)
        cards.draw_profile(pen.part(*PROFILE), self.app, self.ladder, shown)
        if not self.app.record.on(self.ladder).guests:
            pen.write(
                "Your own agents and plug-ins can play here too.",
                16,
                FAINT,
                width=420,
                midleft=(184, 494),
            )

    def draw_entry(self, surface: Surface, place: Rect, index: int, row: Row) -> None:
        if opponent := self._opponent_at(index):
            state = opponent == self.chosen, index == self.focus
            cards.draw_card(self.pen(surface, place), self.app, self.ladder, opponent, *state)
        else:
            super().draw_entry(surface, place, index, row)

    @property
    def _guests(self) -> list[str]:
        """These are on show. There is room for three, or for two and the way to the others."""
        guests = list(reversed(self.app.record.on(self.ladder).guests))
        if len(guests) < ACROSS:
            return guests
        return [guests[(self._first_guest + step) % len(guests)] for step in range(ACROSS - 2)]

    def _opponent_at(self, index: int) -> str:
        opponents, number = [*self.ladder.opponents, *self._guests], index - len(self._tabs())
        return opponents[number] if 0 <= number < len(opponents) else ""

    def _tabs(self) -> list[Row]:
        ladders = [
            Row(each.title, partial(self._turn_to, each), lit=each == self.ladder)
            for each in self._ladders
        ]
        others = [Row(menu.title, partial(self._open, menu)) for menu in (TwoPlayers, RaceSetUp)]
        return [*ladders, *others]

    def _card(self, opponent: str) -> Row:
        return Row(self.ladder.name_of(opponent), partial(self._choose, opponent))

    def _guest_rows(self) -> list[Row]:
        rows = [self._card(guest) for guest in self._guests]
        if hidden := len(self.app.record.on(self.ladder).guests) - len(rows):
            turn = partial(setattr, self, "_first_guest", self._first_guest + len(rows))
            rows.append(Row(f"{hidden} more", turn, small=True))
        return [*rows, Row("Add your own", self._pick, small=True, note=ADD)]

    def _main_rows(self) -> list[Row]:
        app, ladder, chosen = self.app, self.ladder, self.chosen
        record, suited = app.record.on(ladder), app.record.best_match(ladder)
        rows, colour = [], app.palette.person
        if record.match:
            note = f"Your match against {standing_of(ladder, record.match)}, still counts."
            resume = partial(continue_match, app, ladder)
            rows.append(Row("Continue", resume, lit=True, colour=colour, note=note))
        play, note = partial(start_match, app, ladder, chosen), self._stakes(chosen)
        rows.append(
            Row(f"Play {ladder.name_of(chosen)}", play, lit=not rows, colour=colour, note=note)
        )
        note = f"{suited.name} is the opponent that you should beat about half the time."
        return [*rows, Row("Match me", partial(self._choose, suited.difficulty), note=note)]

    def _lesser_rows(self) -> list[Row]:
        app, ladder, chosen = self.app, self.ladder, self.chosen
        practise = partial(self._open, lambda app: Practice(app, ladder, chosen))
        rows = [Row("Practise", practise, small=True, note=PRACTISE)]
        rows += [row for extend in app.extensions[Opponents] for row in extend(self)]
        if chosen in app.record.on(ladder).guests:
            remove = partial(app.record.remove_guest, ladder, chosen)
            note = f"Take {ladder.name_of(chosen)} off this screen. Its file stays."
            rows.append(Row("Remove", remove, small=True, note=note))
        return rows

    def _stakes(self, opponent: str) -> str:
        app, ladder = self.app, self.ladder
        if opponent not in self._standard:
            self._standard[opponent] = is_standard(app.preferences.given, ladder, opponent)
        if not self._standard[opponent]:
            return UNRATED
        if (rating := app.record.rating_of(ladder, opponent)) is None:
            return "The result is counted, but your rating stays as it is."
        gain, loss = (app.record.on(ladder).change(rating, has_won) for has_won in (True, False))
        return f"A win adds {gain} to your rating, and a loss takes {-loss}."

    def _open(self, scene: Callable[[AppContext], Scene]) -> None:
        self.app.push(scene(self.app))

    def _show(self, ladder: Ladder) -> None:
        self.ladder, self.game = ladder, ladder.game
        self._standard: dict[str, bool] = {}  # by opponent, as that is slow to tell in each frame

    def _turn_to(self, ladder: Ladder) -> None:
        self._show(ladder)
        if ladder.seat == RIVAL:
            self.app.preferences.choose("window.versus_game", ladder.game)

    def _choose(self, opponent: str) -> None:
        self._is_asked_for = False
        self.app.record.choose(self.ladder, opponent)
        self._focus_on_play()
        self.focus += bool(self.app.record.on(self.ladder).match)

    def _focus_on_play(self) -> None:
        self.focus = sum(map(len, self.lines()[:-2]))

    def _pick(self) -> None:
        game, seat = self.ladder
        self.app.push(Picker(self.app, game, self._invite, seat, is_guest=True))

    def _invite(self, agent: str) -> None:
        """Add an agent that the player has just named or confirmed, if it loads."""
        app, ladder = self.app, self.ladder

        def check() -> str:
            name = agent or app.registry.default_agent(*ladder)
            app.registry.load(ladder.game, name, ladder.seat).close()
            return name

        def add(name: str) -> None:
            stored = without_password(name)
            if needs_consent(name):
                app.record.confirmed[stored] = name
            self._show(ladder)
            self._first_guest = 0
            self._choose(stored)

        app.jobs.start((self, "guest"), check, add, app.warn)
