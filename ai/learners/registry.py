"""The list of learners. Reading it imports no learning library."""

import json

from neurocade.ai.agents.agent_file import AgentInfo
from neurocade.ai.learners import clone, cnn, codeepneat, dqn, graph, hyperneat, neat, sb3, td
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
    td.SPEC,
    clone.SPEC,
)
LEARNERS = {spec.name: spec for spec in _SPECS}


def learner_spec(algorithm: str) -> LearnerSpec:
    if algorithm not in LEARNERS:
        raise NeurocadeError(f"No algorithm is named '{algorithm}'. Try: {', '.join(LEARNERS)}.")
    return LEARNERS[algorithm]


def algorithms_for(role: str) -> list[str]:
    """Names the learners that learn this role by playing it."""
    return [name for name, spec in LEARNERS.items() if spec.learns(role) and not spec.imitates]


def training_command(info: AgentInfo) -> str:
    """Gives the command that trains an agent again, with any setting newer than its file."""
    spec = LEARNERS.get(info.algorithm)
    unstored = spec.unstored_settings(info.settings) if spec else {}
    flags = [f"--set {key}={json.dumps(value)}" for key, value in unstored.items()]
    return " ".join([info.command, *flags])
