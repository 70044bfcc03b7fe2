"""Q-learning with a graph network, which sees the whole board and no hand-made features."""

from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import LearnerSpec, PanelSetting, Requirement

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
    gives_q_values=True,
)
