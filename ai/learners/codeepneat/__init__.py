"""CoDeepNEAT (Miikkulainen et al., 2017): the shape evolves, and the weights are trained."""

from neurocade.ai.learners import dqn, neat
from neurocade.ai.learners.spec import CHANCES, TORCH, LearnerSpec, PanelSetting, hidden_layers

SPEC = LearnerSpec(
    name="codeepneat",
    learner=f"{__name__}.codeepneat:CoDeepNeatLearner",
    requires=TORCH,
    senses=neat.SPEC.senses,
    title="CoDeepNEAT, evolved layers",
    network_noun="an evolved Q-network",
    note="Evolution chooses the layers, and trial and error trains them.",
    columns=(
        *("generation", "fitness", "mean_fitness", "species", "blueprint_species"),
        *("layers", "links", "takeovers", *dqn.SPEC.columns),
    ),
    headline=neat.SPEC.headline,
    settings=(
        PanelSetting(
            "assemblies",
            "Assemblies",
            "How many networks are built and tried in each generation.",
            (4, 8, 24, 48),
        ),
        PanelSetting(
            "updates",
            "Brief training",
            "The updates that each of them gets before its trial.",
            (10, 40, 160, 500),
        ),
        PanelSetting(
            "steps",
            "Experience",
            "The moves that the champion plays in each generation.",
            (16_000, 32_000, 128_000),
        ),
        PanelSetting(
            "modules.add_node",
            "New layers",
            "The chance that a module's child grows a layer.",
            CHANCES,
        ),
        PanelSetting(
            "blueprints.add_node",
            "New modules",
            "The chance that a blueprint's child gains a module.",
            CHANCES,
        ),
    ),
    shape_settings=lambda agent: {} if hidden_layers(agent) else None,
    senses_version=1,  # its settings and its shipped agents were made for these
    has_generations=True,
    gives_q_values=True,
)
