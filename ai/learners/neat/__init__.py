"""NEAT (Stanley and Miikkulainen, 2002), through neat-python."""

from neurocade.ai.agents.networks import Genome, kind_of
from neurocade.ai.learners.spec import CHANCES, Headline, LearnerSpec, PanelSetting, Requirement

SPEC = LearnerSpec(
    name="neat",
    learner=f"{__name__}.neat:NeatLearner",
    requires=Requirement("neat", "neat-python", advice="Remove any other package named `neat`. "),
    senses=("moves", "basic", "grid", "wide_grid"),
    title="NEAT, an evolved network",
    network_noun="an evolved network",
    note="Evolution: many small networks play, and the best breed.",
    columns=("generation", "fitness", "mean_fitness", "species", "links"),
    headline=Headline("species", "Species", ".0f", "generation {generations:,}"),
    settings=(
        PanelSetting(
            "population",
            "Population",
            "How many networks play in each generation.",
            (10, 20, 50, 200, 500),
        ),
        PanelSetting(
            "species",
            "Species",
            "Families that breed apart, so that new ideas get time.",
            (1, 2, 8, 16),
        ),
        PanelSetting(
            "weight_mutation",
            "Weight mutation",
            "The chance that each weight of a child changes.",
            CHANCES,
        ),
        PanelSetting("add_link", "New links", "The chance that a child grows a link.", CHANCES),
        PanelSetting("add_node", "New nodes", "The chance that a child grows a node.", CHANCES),
    ),
    shape_settings=lambda agent: {} if isinstance(kind_of(agent.network), Genome) else None,
    former_settings={"keep_links": False},
    has_generations=True,
    takes_python=True,
    takes_neat_config=True,
    can_be_watched=True,
)
