"""The settings and rewards that the Advanced panel offers, and the values that each can take."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from neurocade.game.core.config import Config, default_config

MAIN = 5
_SIZES = [round(step * 10.0**power, 3) for power in range(-3, 2) for step in (1, 2, 5)] + [100]
REWARD_VALUES = (*(-size for size in reversed(_SIZES)), 0, *_SIZES)
CHANCES = (0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1)


class Knob(NamedTuple):
    key: str  # dotted; ROLE stands for the role
    label: str
    note: str
    values: Sequence[Any]  # in order; the default joins them


_MAIN_SETTINGS: dict[str, tuple[Knob, ...]] = {
    "neat": (
        Knob(
            "neat.population",
            "Population",
            "How many networks play in each generation.",
            (10, 20, 50, 200, 500),
        ),
        Knob(
            "neat.species",
            "Species",
            "Families that breed apart, so that new ideas get time.",
            (1, 2, 8, 16),
        ),
        Knob(
            "neat.weight_mutation",
            "Weight mutation",
            "The chance that each weight of a child changes.",
            CHANCES,
        ),
        Knob("neat.add_link", "New links", "The chance that a child grows a link.", CHANCES),
        Knob("neat.add_node", "New nodes", "The chance that a child grows a node.", CHANCES),
    ),
    "dqn": (
        Knob(
            "dqn.learning_rate",
            "Learning rate",
            "How far each update moves the weights.",
            (0.00001, 0.0001, 0.0005, 0.01, 0.05),
        ),
        Knob(
            "dqn.ROLE.discount",
            "Discount",
            "What a reward is worth if it comes one move later.",
            (0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999),
        ),
        Knob(
            "dqn.ROLE.exploration",
            "Exploration",
            "The share of moves that stay random in training.",
            (0, 0.001, 0.01, 0.05, 0.2, 0.5, 1),
        ),
        Knob(
            "dqn.hidden",
            "Hidden layers",
            "The nodes between the senses and the answer.",
            ([], [4], [16], [16, 16], [128, 128]),
        ),
        Knob(
            "dqn.replay",
            "Memory",
            "How many past moves it keeps to learn from.",
            (2000, 20_000, 100_000, 1_000_000),
        ),
    ),
}
_MAIN_SETTINGS["hyperneat"] = tuple(
    knob._replace(key=f"hyper{knob.key}") for knob in _MAIN_SETTINGS["neat"]
)
_MAIN_SETTINGS["codeepneat"] = (
    Knob(
        "codeepneat.assemblies",
        "Assemblies",
        "How many networks are built and tried in each generation.",
        (4, 8, 24, 48),
    ),
    Knob(
        "codeepneat.updates",
        "Brief training",
        "The updates that each of them gets before its trial.",
        (10, 40, 160, 500),
    ),
    Knob(
        "codeepneat.steps",
        "Experience",
        "The moves that the champion plays in each generation.",
        (16_000, 32_000, 128_000),
    ),
    Knob(
        "codeepneat.modules.add_node",
        "New layers",
        "The chance that a module's child grows a layer.",
        CHANCES,
    ),
    Knob(
        "codeepneat.blueprints.add_node",
        "New modules",
        "The chance that a blueprint's child gains a module.",
        CHANCES,
    ),
)
_MAIN_SETTINGS["cnn"] = (
    *(knob._replace(key=knob.key.replace("dqn", "cnn")) for knob in _MAIN_SETTINGS["dqn"][:-1]),
    _MAIN_SETTINGS["dqn"][-1]._replace(key="cnn.replay", values=(2000, 20_000, 200_000)),
)
_MAIN_SETTINGS["ppo"] = (
    *(
        knob._replace(key=knob.key.replace("dqn", "ppo"))
        for knob in _MAIN_SETTINGS["dqn"]
        if knob.label not in ("Exploration", "Memory")
    ),
    Knob(
        "ppo.ROLE.entropy",
        "Entropy bonus",
        "The reward for still trying more than one move.",
        (0, 0.001, 0.01, 0.05, 0.2, 1),
    ),
    Knob(
        "ppo.clip",
        "Clip",
        "How much a round may change the chance of a move.",
        (0.02, 0.05, 0.1, 0.5, 1),
    ),
)
_MAIN_SETTINGS["starter"] = tuple(
    knob._replace(key=knob.key.replace("dqn", "starter").replace("ROLE.expl", "expl"))
    for knob in _MAIN_SETTINGS["dqn"]
)
_REWARD_NOTES = {
    "dot": "each dot that Pac-Man eats",
    "energizer": "each energizer that Pac-Man eats",
    "ghost": "each blue ghost that Pac-Man eats",
    "fruit": "each fruit eaten",
    "board": "each board that Pac-Man clears",
    "catch": "catching Pac-Man",
    "death": "dying",
    "stall": "going round in circles until the game is stopped",
    "step": "every move",
    "food": "each apple eaten",
    "rival_food": "each apple that the rival eats",
    "closer": "a move towards the apple, and taken for one away",
    "revisit": "entering a cell again with no apple since",
    "cramped": "having fewer than 10 cells within reach",
    "win": "winning",
    "loss": "losing",
    "draw": "a draw",
}


def setting(config: Config, key: str) -> Any:
    value: Any = config.tree
    for part in key.split("."):
        value = value[part]
    return value


def words_for(name: str) -> str:
    return name.replace("_", " ").capitalize()


def main_settings(algorithm: str, role: str) -> list[Knob]:
    """An algorithm that is not listed above offers the first numbers of its section."""
    if algorithm in _MAIN_SETTINGS:
        knobs = _MAIN_SETTINGS[algorithm]
        return [knob._replace(key=knob.key.replace("ROLE", role)) for knob in knobs]
    section = default_config().tree.get(algorithm, {})
    return [
        Knob(
            f"{algorithm}.{name}",
            words_for(name),
            f"config.yaml explains {algorithm}.{name}.",
            [type(value)(value * factor) or value for factor in (0.25, 0.5, 2, 4)],
        )
        for name, value in section.items()
        if type(value) in (int, float)
    ][:MAIN]


def rewards(algorithm: str, role: str) -> list[Knob]:
    return [
        Knob(
            f"{algorithm}.{role}.rewards.{term}",
            words_for(term),
            f"Given for {_REWARD_NOTES.get(term, term)}. Below 0, it is a penalty.",
            REWARD_VALUES,
        )
        for term in default_config().tree.get(algorithm, {}).get(role, {}).get("rewards", ())
    ]


def turned(knob: Knob, value: Any, step: int) -> Any:
    """The next value up or down. It stops at either end."""
    values = [*knob.values, setting(default_config(), knob.key)]
    if step > 0:
        return min((each for each in values if each > value), default=value)
    return max((each for each in values if each < value), default=value)


def shown(value: Any) -> str:
    if isinstance(value, list):
        return " + ".join(map(str, value)) or "None"
    return f"{value:,.6f}".rstrip("0").rstrip(".") if isinstance(value, float | int) else str(value)
