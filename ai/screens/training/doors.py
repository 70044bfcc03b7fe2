"""The ways into these screens. Each imports its own when first used, so that the menu is quick."""

from neurocade.game.agents import AgentCard
from neurocade.game.controller import Seat
from neurocade.game.ui.title import MenuEntry
from neurocade.game.ui.widgets.scene import AppContext, Scene


def _setup(app: AppContext) -> Scene:
    from neurocade.ai.screens.training.setup import Setup

    return Setup(app)


def card_scene(app: AppContext, game: str, seat: Seat, card: AgentCard) -> Scene:
    from neurocade.ai.screens.training.card import CardScene

    return CardScene(app, game, seat, card)


TRAIN = MenuEntry("Train an agent", _setup)
