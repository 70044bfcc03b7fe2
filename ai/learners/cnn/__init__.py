"""DQN with a convolutional network, which sees the board and no hand-made features."""

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks.convolutional import FIELDS, Convolution, Convolutional
from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import TORCH, LearnerSpec, ShapeSettings, hidden_layers

_REPLAY = dqn.REPLAY._replace(values=(2000, 20_000, 200_000))  # pictures take more room


def _shape_settings(agent: TrainedAgent) -> ShapeSettings:
    if not (layers := hidden_layers(agent, Convolutional)):
        return None
    shapes = [Convolution(*row) for row in agent.network.convolutions.reshape(-1, FIELDS).tolist()]
    convolutions = [
        {"filters": width // each.side_out**2, "size": each.size, "stride": each.stride}
        for each, width in zip(shapes, layers["hidden"], strict=False)
    ]
    return {"convolutions": convolutions, "hidden": layers["hidden"][len(shapes) :]}


SPEC = LearnerSpec(
    name="cnn",
    learner=f"{__name__}.cnn:CnnLearner",
    requires=TORCH,
    senses=("grid", "wide_grid"),
    title="CNN, a convolutional network",
    network_noun="a convolutional Q-network",
    note="Trial and error, from a picture of the board and nothing else.",
    columns=dqn.SPEC.columns,
    headline=dqn.SPEC.headline,
    settings=(dqn.LEARNING_RATE, dqn.DISCOUNT, dqn.EXPLORATION, dqn.HIDDEN, _REPLAY),
    shape_settings=_shape_settings,
    gives_q_values=True,
    uses_gpu=True,
)
