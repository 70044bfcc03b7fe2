"""The whole window: the games' own screens, with the brain view and the training screen.

The training screens are imported when first opened, so that the menu opens fast.
"""

from neurocade.ai.screens.brain.view import BrainView, RecordingBrainView
from neurocade.game.agents import AgentCard, AgentSource
from neurocade.game.controller import Seat
from neurocade.game.core.config import Config
from neurocade.game.ui.app import App
from neurocade.game.ui.arcade import build_arcade
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.replay.viewer import Viewer
from neurocade.game.ui.system.warm_up import Compiler
from neurocade.game.ui.title import MenuEntry
from neurocade.game.ui.widgets.scene import AppContext, Scene


def _setup_scene(app: AppContext) -> Scene:
    from neurocade.ai.screens.training.setup import TrainingSetup

    return TrainingSetup(app)


def _evolution_scene(app: AppContext) -> Scene:
    from neurocade.ai.screens.training.evolution import EvolutionSetup

    return EvolutionSetup(app)


def _card_scene(app: AppContext, game: str, seat: Seat, card: AgentCard) -> Scene:
    from neurocade.ai.screens.training.card import CardScene

    return CardScene(app, game, seat, card)


def whole_arcade(config: Config, registry: AgentSource, compiler: Compiler) -> App:
    entries = [
        MenuEntry("Train an agent", _setup_scene),
        MenuEntry("Watch it evolve", _evolution_scene),
    ]
    app = build_arcade(config, registry, compiler, entries, [BrainView])
    app.extensions[Picker].append(_card_scene)
    app.extensions[Viewer].append(RecordingBrainView)
    return app
