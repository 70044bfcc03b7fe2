"""Q-learning with a graph network, which sees the whole board and no hand-made features."""

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import kind_of
from neurocade.ai.agents.networks.graph import Graph
from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import LearnerSpec, PanelSetting, Requirement, ShapeSettings

_ROUTES = PanelSetting(
    "{role}.routes",
    "Routes",
    "By how many different routes it looks at a nearby cell.",
    (1, 2, 3, 4, 6),
)
_FORKS = PanelSetting(
    "{role}.forks",
    "Forks",
    "At how many of the nearest forks it weighs the ways on.",
    (0, 4, 16, 64, 128),
)


def _sweep_settings(agent: TrainedAgent) -> ShapeSettings:
    if not isinstance(kind := kind_of(agent.network), Graph):
        return None
    design = kind.design
    return {
        "{role}.routes": design.routes,
        "{role}.reach": design.reach,
        "{role}.per_move": bool(design.per_move),
        "{role}.forks": design.forks,
    }


SPEC = LearnerSpec(
    name="graph",
    learner=f"{__name__}.learner:GraphLearner",
    requires=Requirement("numba", "numba"),
    senses=("board",),
    title="Graph, a graph network",
    network_noun="a graph Q-network",
    note="Trial and error, passing messages over the cells of the whole board.",
    columns=dqn.SPEC.columns,
    headline=dqn.SPEC.headline,
    settings=(dqn.LEARNING_RATE, dqn.DISCOUNT, dqn.EXPLORATION, _ROUTES, _FORKS),
    shape_settings=_sweep_settings,
    gives_q_values=True,
)
