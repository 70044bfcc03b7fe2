"""The screen that sets up a game against an opponent on any level. That game does not count."""

from functools import partial

from neurocade.game.controller import PLAYER, RIVAL
from neurocade.game.core.local_paths import ADDRESS
from neurocade.game.difficulty import read_difficulty
from neurocade.game.ui.play.new_game import RivalMenu
from neurocade.game.ui.play.starting import Starting
from neurocade.game.ui.system.record import Ladder
from neurocade.game.ui.versus.starting import StartingAgainst, with_consent
from neurocade.game.ui.widgets.menu import Row
from neurocade.game.ui.widgets.scene import AppContext

FREE = "It does not count, so you may rewind, restart and ask the AI for help."


class Practice(RivalMenu):
    """Offers the level and whatever settings the opponent does not decide."""

    def __init__(self, app: AppContext, ladder: Ladder, opponent: str) -> None:
        super().__init__(app, ladder.game)
        self._ladder, self._opponent = ladder, opponent
        self.title = f"Practise with {ladder.name_of(opponent)}"
        if ADDRESS.match(opponent):
            self._choose(self._mode_choice(), self._ui.address_mode)

    @property
    def goal(self) -> str:
        return self._ui.hunt_goal if self._ladder.seat == PLAYER else super().goal

    def rows(self) -> list[Row]:
        app, ladder, opponent = self.app, self._ladder, self._opponent
        decided = []
        if opponent in ladder.opponents:
            difficulty = read_difficulty(app.preferences.config, self.game, opponent, ladder.seat)
            decided = [*difficulty.course_settings(), *self.fixed_settings]
        elif ladder.seat == PLAYER:
            decided = self.fixed_settings
        play = partial(with_consent, app, opponent, self._play)
        watch = partial(with_consent, app, opponent, self._watch)
        return [
            Row("Play", play, lit=True, colour=app.palette.person, note=FREE),
            *self.setting_rows(decided),
            *[Row("Watch AI against AI", watch, colour=app.palette.ai)] * (ladder.seat == RIVAL),
        ]

    def _play(self, agent: str) -> None:
        self.app.push(StartingAgainst(self.app, self._ladder, agent))

    def _watch(self, rival: str) -> None:
        player = self.app.preferences.chosen_agent(self.game, self._spec.versus_seat())
        self.app.push(Starting(self.app, self.game, player, rival=rival))
