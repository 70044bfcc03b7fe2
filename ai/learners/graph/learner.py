"""The graph learner: its settings, and the parts that it gives to the round loop."""

from pydantic import Field

from neurocade.ai.agents.graph.design import MAX_FORKS, MAX_ROUTES, Design, board_sizes
from neurocade.ai.learners.graph.targets import LambdaReturns
from neurocade.ai.learners.graph.updates import GraphModel
from neurocade.ai.learners.q_learning.exploration import Softmax
from neurocade.ai.learners.q_learning.rounds import QLearner, RoundRoleSettings, RoundSettings
from neurocade.ai.training.learner import LearningTask, Share

ROUND_STEPS = 5000


class GraphSettings(RoundSettings):
    """This is the `graph` section of the settings."""

    replay: int = Field(ge=ROUND_STEPS, le=50_000)  # at most 0.6 GB, on the largest level
    batch: int = Field(ge=1, le=10_000)
    steps_per_update: int = Field(ge=1, le=ROUND_STEPS)
    validate_every: int = Field(ge=1)


class GraphRoleSettings(RoundRoleSettings):
    """This is its part for one role, besides the rewards and the curriculum."""

    routes: int = Field(ge=1, le=MAX_ROUTES)
    reach: int = Field(ge=0, le=10_000)
    per_move: bool
    forks: int = Field(ge=0, le=MAX_FORKS)
    trace_decay: Share
    temperature: float = Field(ge=0, le=1000)


class GraphLearner(QLearner):
    """This is Q-learning with a graph network. It needs no torch, as its gradient is compiled."""

    round_steps = ROUND_STEPS
    sees_end_late = True

    def __init__(self, task: LearningTask) -> None:
        assert task.senses.board
        settings, role = task.settings(GraphSettings), task.role_settings(GraphRoleSettings)
        sweep = role.routes, role.reach, int(role.per_move), role.forks
        model = GraphModel(task, settings, Design(*board_sizes(task.senses.board), *sweep))
        rule = LambdaReturns(role.discount, role.trace_decay, role.advantage_learning)
        exploration = Softmax(role.temperature)
        super().__init__(task, settings, settings.validate_every, model, rule, exploration)
