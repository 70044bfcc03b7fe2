"""The whole window: the games' own screens, with the brain view and the training screen.

The training screens are imported when first opened, so that the menu opens fast.
"""

from functools import partial

from neurocade.ai.screens.brain.recorded import RecordingBrainView
from neurocade.ai.screens.brain.view import BrainView
from neurocade.ai.screens.review import offers
from neurocade.game.agents import AgentCard, AgentSource
from neurocade.game.controller import RIVAL, Seat
from neurocade.game.core.config import Config
from neurocade.game.ui.app import App
from neurocade.game.ui.arcade import build_arcade
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.play.debrief import Debrief
from neurocade.game.ui.replay.viewer import RecordingMenu, Viewer
from neurocade.game.ui.system.warm_up import Compiler
from neurocade.game.ui.title import MenuEntry
from neurocade.game.ui.versus.opponents import Opponents
from neurocade.game.ui.versus.starting import with_consent
from neurocade.game.ui.widgets.menu import Row
from neurocade.game.ui.widgets.scene import AppContext, Scene


def _setup_scene(app: AppContext) -> Scene:
    from neurocade.ai.screens.training.setup import TrainingSetup

    return TrainingSetup(app)


def _measuring_rows(screen: Opponents) -> list[Row]:
    """Make the button that rates the chosen opponent, if that is one of the player's own."""
    app, ladder, guest = screen.app, screen.ladder, screen.chosen

    def measure(agent: str) -> None:
        from neurocade.ai.screens.measuring import Measuring

        app.push(Measuring(app, ladder, guest, agent))

    if guest in ladder.opponents:
        return []
    label = "Measure it" if app.record.rating_of(ladder, guest) is None else "Measure it again"
    note = f"{ladder.name_of(guest)} plays test games, and gets a rating on the ladder's scale."
    return [Row(label, partial(with_consent, app, guest, measure), small=True, note=note)]


def _personal_rival_rows(screen: Opponents) -> list[Row]:
    """Make the button that trains a rival, on a ladder where the person takes the player's seat."""
    app, (game, seat) = screen.app, screen.ladder

    def train() -> None:
        from neurocade.ai.screens.training.personal_rival import train_personal_rival

        train_personal_rival(app, game)

    note = "An opponent practises against a clone of your recorded play, for about two minutes."
    return [Row("Train my rival", train, small=True, note=note)] if seat == RIVAL else []


def _card_scene(app: AppContext, game: str, seat: Seat, card: AgentCard) -> Scene:
    from neurocade.ai.screens.training.card import CardScene

    return CardScene(app, game, seat, card)


def whole_arcade(config: Config, registry: AgentSource, compiler: Compiler) -> App:
    entries = [MenuEntry("Train an agent", _setup_scene)]
    app = build_arcade(config, registry, compiler, entries, [BrainView])
    app.extensions[Picker].append(_card_scene)
    app.extensions[Viewer].append(RecordingBrainView)
    app.extensions[Opponents] += [_measuring_rows, _personal_rival_rows]
    app.extensions[Debrief].append(offers.debrief_rows)
    app.extensions[RecordingMenu].append(offers.recording_rows)
    return app
