"""Deep Q-learning (Mnih et al., 2015), with its usual extensions."""

from neurocade.ai.learners.spec import TORCH, Headline, LearnerSpec, PanelSetting, hidden_layers

LEARNING_RATE = PanelSetting(
    "learning_rate",
    "Learning rate",
    "How far each update moves the weights.",
    (0.00001, 0.0001, 0.0005, 0.01, 0.05),
)
DISCOUNT = PanelSetting(
    "{role}.discount",
    "Discount",
    "What a reward is worth if it comes one move later.",
    (0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999),
)
EXPLORATION = PanelSetting(
    "{role}.exploration",
    "Exploration",
    "The share of moves that stay random in training.",
    (0, 0.001, 0.01, 0.05, 0.2, 0.5, 1),
)
HIDDEN = PanelSetting(
    "hidden",
    "Hidden layers",
    "The nodes between the senses and the answer.",
    ([], [4], [16], [16, 16], [128, 128]),
)
REPLAY = PanelSetting(
    "replay",
    "Memory",
    "How many past moves it keeps to learn from.",
    (2000, 20_000, 100_000, 1_000_000),
)

SPEC = LearnerSpec(
    name="dqn",
    learner=f"{__name__}.dqn:DqnLearner",
    requires=TORCH,
    senses=("moves", "basic", "guard"),
    title="DQN, a Q-network",
    network_noun="a Q-network",
    note="Trial and error: one network learns what each move is worth.",
    columns=("loss", "exploration"),
    headline=Headline("loss", "Loss", ".3g", "{exploration:.0%} random"),
    settings=(LEARNING_RATE, DISCOUNT, EXPLORATION, HIDDEN, REPLAY),
    shape_settings=hidden_layers,
    gives_q_values=True,
    takes_python=True,
)
