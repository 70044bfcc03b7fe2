"""The whole window: the games' own screens, with the brain view and the training screen."""

from neurocade.ai.screens.brain.view import BrainView, RecordingBrainView
from neurocade.ai.screens.training.entry_points import TRAIN, card_scene
from neurocade.game.agents import AgentSource
from neurocade.game.core.config import Config
from neurocade.game.ui.app import App
from neurocade.game.ui.arcade import build_arcade
from neurocade.game.ui.menus.picker import Picker
from neurocade.game.ui.replay.viewer import Viewer
from neurocade.game.ui.system.warm_up import Compiler


def whole_arcade(config: Config, registry: AgentSource, compiler: Compiler) -> App:
    app = build_arcade(config, registry, compiler, [TRAIN], [BrainView])
    app.extensions[Picker].append(card_scene)
    app.extensions[Viewer].append(RecordingBrainView)
    return app
