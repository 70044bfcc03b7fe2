"""The weights of a reward's terms, from a preset in config.yaml or from the user's own dict."""

from collections.abc import Mapping
from difflib import get_close_matches
from numbers import Real

from neurocade.ai.environments import pacman_steps, snake_steps
from neurocade.game.core.config import MAX_NUMBER, Config
from neurocade.game.core.errors import NeurocadeError

TERMS: dict[str, tuple[str, ...]] = {  # by role
    "pacman": pacman_steps.Terms._fields,
    "snake": snake_steps.Terms._fields,
    "duel": snake_steps.DuelTerms._fields,
}


def weights_for(config: Config, role: str, rewards: str | Mapping[str, float]) -> dict[str, float]:
    """Every term of the role, in order. Those that are not named weigh nothing."""
    presets, terms = config.tree["reward_presets"][role], TERMS[role]
    if isinstance(rewards, str) and rewards in presets:
        rewards = presets[rewards]
    if not isinstance(rewards, Mapping):
        cure = f"Try {', '.join(presets)}, or a dict such as {{'{terms[0]}': 1}}."
        raise NeurocadeError(f"rewards: {role} has no preset named {rewards!r}. {cure}")
    for term, weight in rewards.items():
        if term not in terms:
            close = ", ".join(get_close_matches(str(term), terms, 1) or terms)
            raise NeurocadeError(f"rewards: {role} has no term named {term!r}. Try: {close}.")
        if not isinstance(weight, Real) or not abs(weight) <= MAX_NUMBER:
            cure = f"Use a finite number, up to {MAX_NUMBER:,}."
            raise NeurocadeError(f"rewards: '{term}' cannot weigh {weight!r:.40}. {cure}")
    return {term: float(rewards.get(term, 0)) for term in terms}
