"""Behavioural cloning (Pomerleau, 1991): a network learns to make the moves of recorded games."""

from neurocade.ai.learners import dqn
from neurocade.ai.learners.spec import TORCH, Headline, LearnerSpec, hidden_layers

SPEC = LearnerSpec(
    name="clone",
    learner=f"{__name__}.clone:CloneLearner",
    requires=TORCH,
    senses=("moves", "basic"),
    title="A clone, taught by recordings",
    network_noun="a clone of recorded play",
    note="Imitation: it learns to make the moves of recorded games.",
    columns=("loss", "agreement", "training_agreement", "straight_on"),
    headline=Headline("training_agreement", "Seen games", ".1%", "that it trains on"),
    settings=(dqn.LEARNING_RATE, dqn.HIDDEN),
    shape_settings=hidden_layers,
    imitates=True,
    takes_rivals=False,
    best_rule="the lowest loss on recorded moves that were set aside from training",
    default_steps=2_000_000,
)
