"""DQN with a convolutional network, which sees the board and no hand-made features."""

from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import TORCH, LearnerSpec

_REPLAY = dqn.REPLAY._replace(values=(2000, 20_000, 200_000))  # pictures take more room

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
    gives_q_values=True,
    uses_gpu=True,
)
