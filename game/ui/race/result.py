"""How a race ended."""

from typing import TYPE_CHECKING

from pygame import Surface

from neurocade.game.ui.app import App
from neurocade.game.ui.assets import FAINT, TEXT
from neurocade.game.ui.lettering import text
from neurocade.game.ui.menu import MenuScene
from neurocade.game.ui.paint import put
from neurocade.game.ui.race.standings import draw_standings
from neurocade.game.ui.rows import Row

if TYPE_CHECKING:
    from neurocade.game.ui.race.race import Race


class RaceResult(MenuScene):
    title_y = 132
    floats = True
    column = (310, 430, 340, 180)
    hints = (("confirm", "Select"), ("restart", "Race again"), ("back", "Leave"))

    def __init__(self, app: App, race: "Race") -> None:
        super().__init__(app)
        assert race.track
        self._race, self.track = race, race.track
        self._has_set_up = app.scenes[app.scenes.index(race) - 1] is not app.home
        first = [lane for place, _, lane in self.track.standings() if place == 1]
        self.title = "You win!" if first[0].is_person else "The AI wins"
        self.verdict = f"{first[0].name} came first."
        if len(first) > 1:
            self.title = "A dead heat"
            self.verdict = f"{' and '.join(lane.name for lane in first)} share first place."
        elif not any(lane.is_person for lane in self.track.lanes):
            self.title = "Race over"

    def rows(self) -> list[Row]:
        return [
            Row("Race again", self._again, lit=True, colour=self.app.palette.person),
            *[Row("Change the runners", self._leave)] * self._has_set_up,
            Row(self.app.home.home_label, self.app.go_home),
        ]

    def press(self, action: str) -> None:
        if action == "restart":
            self._again()
        elif action == "back":
            self._leave()
        else:
            super().press(action)

    def draw_behind(self, surface: Surface) -> None:
        page, px, track = self.app.page, self.app.page.px, self.track
        self.draw_panel(surface, 110, 76, 740, 556)
        put(surface, text(self.verdict, px(21), TEXT, True, px(680)), center=page.at(480, 190))
        height = 40 * len(track.lanes)
        table = page.rect(150, 300 - height / 2, 660, height)
        draw_standings(surface, page, self.app.palette, track, table)
        put(surface, text(f"All played seed {track.seed}", px(16), FAINT), center=page.at(480, 402))

    def _again(self) -> None:
        self.app.pop()
        self._race.restart()

    def _leave(self) -> None:
        self.app.restack(self.app.scenes[:-2])
