"""The list of learners. Reading it imports no learning library."""

from neurocade.ai.learners import clone, cnn, codeepneat, dqn, graph, hyperneat, neat, sb3
from neurocade.ai.learners.spec import LearnerSpec
from neurocade.game.core.errors import NeurocadeError

_SPECS = (  # in the order in which they are offered
    neat.SPEC,
    dqn.SPEC,
    cnn.SPEC,
    graph.SPEC,
    sb3.PPO,
    sb3.STARTER,
    hyperneat.SPEC,
    codeepneat.SPEC,
    clone.SPEC,
)
LEARNERS = {spec.name: spec for spec in _SPECS}


def learner_spec(algorithm: str) -> LearnerSpec:
    if algorithm not in LEARNERS:
        raise NeurocadeError(f"No algorithm is named '{algorithm}'. Try: {', '.join(LEARNERS)}.")
    return LEARNERS[algorithm]


def algorithms_for(role: str) -> list[str]:
    """The names of those that learn the role of this name by playing it."""
    return [name for name, spec in LEARNERS.items() if spec.learns(role) and not spec.imitates]
