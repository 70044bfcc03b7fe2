"""The learners that train through Stable-Baselines3, on our Gymnasium environments."""

from functools import partial

from neurocade.ai.agents.networks.policy import Policy
from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import (
    Headline,
    LearnerSpec,
    PanelSetting,
    Requirement,
    hidden_layers,
)

SENSES_VERSION = 1  # which the environments give
_SB3 = Requirement("stable_baselines3", "stable-baselines3", extra="sb3")
_ENTROPY = PanelSetting(
    "{role}.entropy",
    "Entropy bonus",
    "The reward for still trying more than one move.",
    (0, 0.001, 0.01, 0.05, 0.2, 1),
)
_CLIP = PanelSetting(
    "clip", "Clip", "How much a round may change the chance of a move.", (0.02, 0.05, 0.1, 0.5, 1)
)
_EXPLORATION = dqn.EXPLORATION._replace(key="exploration")

PPO = LearnerSpec(
    name="ppo",
    learner=f"{__name__}.ppo:PpoLearner",
    requires=_SB3,
    senses=("moves",),
    senses_version=SENSES_VERSION,
    takes_rivals=False,
    title="PPO, a policy network",
    network_noun="a policy network",
    note="Practice: moves that turn out well become more likely. Needs the sb3 extra.",
    columns=("loss", "entropy"),
    headline=Headline("loss", "Loss", ".3g"),
    settings=(dqn.LEARNING_RATE, dqn.DISCOUNT, dqn.HIDDEN, _ENTROPY, _CLIP),
    shape_settings=hidden_layers,
)
STARTER = LearnerSpec(
    name="starter",
    learner=f"{__name__}.starter:StarterLearner",
    requires=_SB3,
    senses=("basic",),
    senses_version=SENSES_VERSION,
    takes_rivals=False,
    title="The tutorials' DQN",
    network_noun="the tutorials' Q-network",
    note="The tutorials' DQN, on 14 yes-or-no senses. Needs the sb3 extra.",
    columns=("peak_episode_reward", *dqn.SPEC.columns),
    headline=dqn.SPEC.headline,
    settings=(dqn.LEARNING_RATE, dqn.DISCOUNT, _EXPLORATION, dqn.HIDDEN, dqn.REPLAY),
    shape_settings=partial(hidden_layers, kind=Policy),
    gives_q_values=True,
)
