"""The ways into these screens. Each imports its scene when first used, so the menu opens fast."""

from neurocade.game.agents import AgentCard
from neurocade.game.controller import Seat
from neurocade.game.ui.title import MenuEntry
from neurocade.game.ui.widgets.scene import AppContext, Scene


def _setup(app: AppContext) -> Scene:
    from neurocade.ai.screens.training.setup import TrainingSetup

    return TrainingSetup(app)


def card_scene(app: AppContext, game: str, seat: Seat, card: AgentCard) -> Scene:
    from neurocade.ai.screens.training.card import CardScene

    return CardScene(app, game, seat, card)


TRAIN = MenuEntry("Train an agent", _setup)
