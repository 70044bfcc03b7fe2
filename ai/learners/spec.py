"""LearnerSpec: all that shared code may know about a learner without importing its libraries."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from neurocade.ai.agents.agent_file import TrainedAgent
from neurocade.ai.agents.networks import kind_of
from neurocade.ai.agents.networks.dense import Dense
from neurocade.game.core.config import default_config

CHANCES = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1)  # the values offered for a probability


class Requirement(NamedTuple):
    """This is the library that a learner trains with."""

    package: str  # as it is imported
    distribution: str  # as it is installed
    extra: str = ""  # of Neurocade's, if that is what installs it
    advice: str = ""  # comes before the command that installs it


TORCH = Requirement("torch", "torch")


class PanelSetting(NamedTuple):
    """This is a setting that the training screen's Advanced panel offers."""

    key: str  # dotted, within the learner's section. `{role}` stands for the role's name
    label: str
    note: str
    values: Sequence[Any]  # the default is offered too


class Headline(NamedTuple):
    """This is the column of metrics.csv that the training screen shows in a tile."""

    column: str
    label: str
    style: str  # as `format` takes it
    detail: str = ""  # a format string, given the row's columns and `generations`


ShapeSettings = dict[str, Any] | None  # by keys such as a PanelSetting has


def hidden_layers(agent: TrainedAgent, kind: type[Dense] = Dense) -> ShapeSettings:
    """Gives the `shape_settings` of a learner whose network is ReLU layers of this kind."""
    network = agent.network
    if type(kind_of(network)) is not kind or network.activations.any():
        return None
    return {"hidden": network.widths[1:-1].tolist()}


@dataclass(frozen=True, kw_only=True)
class LearnerSpec:
    """This is a learning algorithm, as the command line, the screens and a run see it."""

    name: str  # for --algo, and of its section in its folder's defaults.yaml
    learner: str  # module:class, imported only to train
    requires: Requirement
    senses: tuple[str, ...]  # that it can learn from. The first is its default
    title: str  # in the list of agents
    network_noun: str  # what its agent is, in the brain view
    note: str  # explains it on the training screen
    columns: tuple[str, ...]  # that it adds to metrics.csv
    headline: Headline
    settings: tuple[PanelSetting, ...] = ()
    # The settings that give its network an agent's shape, or None if it cannot start from that
    # agent. A learner that can implements `start_from`.
    shape_settings: Callable[[TrainedAgent], ShapeSettings] = lambda agent: None
    # The value that each newer setting had, in effect, before it existed. A run or an agent that
    # was stored without the key keeps this value, and a new run takes the default.
    former_settings: Mapping[str, Any] = field(default_factory=dict)
    senses_version: int | None = None  # if it does not learn from the newest
    has_generations: bool = False
    can_be_watched: bool = False  # it gives each `Generation`, and takes the `watching` settings
    gives_q_values: bool = False  # its network's values are expected rewards
    searches: bool = False  # its network values positions, and its agent searches with it
    takes_python: bool = False  # a user's file of senses or rewards
    takes_rivals: bool = True  # it plays its lessons, so any agent can take their other seat
    takes_neat_config: bool = False  # a file of neat-python's
    imitates: bool = False  # it learns from recordings, and not from rewards
    best_rule: str = ""  # how `best` is chosen, if its learner has an `own_validation`
    default_steps: int | None = None  # the limit of a run that is given none, in place of minutes
    uses_gpu: bool = False  # then its learner implements `move_to`

    def learns(self, role: str) -> bool:
        """Tell whether the role has a part in its section of the settings."""
        return role in default_config().tree[self.name]

    def unstored_settings(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Gives the former settings that a run or an agent has not stored, by their whole keys."""
        own = stored.get(self.name)
        return {
            f"{self.name}.{key}": value
            for key, value in self.former_settings.items()
            if isinstance(own, dict) and key not in own
        }
