"""HyperNEAT (Stanley, D'Ambrosio and Gauci, 2009): NEAT evolves a CPPN that gives the weights."""

from dataclasses import replace

from neurocade.ai.learners import neat

SPEC = replace(
    neat.SPEC,
    name="hyperneat",
    learner=f"{__name__}.hyperneat:HyperNeatLearner",
    senses=("grid", "wide_grid"),
    title="HyperNEAT, painted weights",
    network_noun="painted weights",
    note="Evolution of a pattern that paints weights over the cells nearby.",
    shape_settings=lambda agent: (
        {"threshold": cppn.threshold} if (cppn := agent.info.cppn) else None
    ),
    takes_python=False,
    takes_neat_config=False,
    can_be_watched=False,
)
