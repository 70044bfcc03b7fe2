"""The ways into these screens. Each imports its own when first used, so that the menu is quick."""

from neurocade.game.agents import AgentCard
from neurocade.game.controller import Seat
from neurocade.game.ui.app import App
from neurocade.game.ui.scene import Scene
from neurocade.game.ui.scenes.title import MenuEntry


def _setup(app: App) -> Scene:
    from neurocade.ai.screens.training.setup import Setup

    return Setup(app)


def card_scene(app: App, game: str, seat: Seat, card: AgentCard) -> Scene:
    from neurocade.ai.screens.training.card import CardScene

    return CardScene(app, game, seat, card)


TRAIN = MenuEntry("Train an agent", _setup)
