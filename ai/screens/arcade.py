"""The whole window: the games' own screens, with the brain view and the training screen."""

from ai.screens.brain.hindsight import Hindsight
from ai.screens.brain.view import BrainView
from ai.screens.training.doors import TRAIN, card_scene
from game.config import Config
from game.shelf import Shelf
from game.ui.app import App
from game.ui.arcade import build_arcade
from game.ui.rehearsal import Compiler


def whole_arcade(config: Config, shelf: Shelf, compiler: Compiler) -> App:
    app = build_arcade(config, shelf, compiler, [TRAIN], [BrainView])
    app.card_scene, app.sidebar = card_scene, Hindsight
    return app
