"""Temporal-difference learning of a position's value by self-play (Sutton, 1988; Tesauro, 1995)."""

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.value_search import search_of
from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import TORCH, Headline, LearnerSpec, PanelSetting, ShapeSettings

NODES = PanelSetting(
    "nodes",
    "Search",
    "The positions that it looks at for each move in training.",
    (0, 30, 100, 300, 1000),
)
TRACE = PanelSetting(
    "trace",
    "Lambda",
    "At 0 it learns from its next search, and at 1 from how the game ends.",
    (0, 0.5, 0.8, 0.9, 0.99, 1),
)
REUSE = PanelSetting("reuse", "Reuse", "How often it learns from each position.", (1, 3, 12, 30))
EXPLORATION = dqn.EXPLORATION._replace(key="exploration")


def _shape_settings(agent: TrainedAgent) -> ShapeSettings:
    """The search fixes the network's shape, so no setting can."""
    return {} if agent.senses.search and search_of(agent.senses).fits(agent.network) else None


SPEC = LearnerSpec(
    name="td",
    learner=f"{__name__}.td:TdLearner",
    requires=TORCH,
    senses=("position",),
    title="TD, a value for a search",
    network_noun="a search with a learned value",
    note="Self-play: it learns who is winning in any position, and searches ahead with that.",
    columns=("loss",),
    headline=Headline("loss", "Loss", ".3f"),
    settings=(dqn.LEARNING_RATE, NODES, TRACE, EXPLORATION, REUSE),
    shape_settings=_shape_settings,
    searches=True,
    takes_rivals=False,
    best_rule="the latest, as any search soon wins nearly all the games of validation",
)
