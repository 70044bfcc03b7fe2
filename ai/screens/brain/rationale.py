"""The words in which the panel tells why a network made its move."""

from typing import NamedTuple

from neurocade.ai.agents.explanation import Choice, Reason
from neurocade.ai.spec import Senses
from neurocade.game.agents import Explanation
from neurocade.game.core.definitions import definitions
from neurocade.game.core.directions import Direction

SHOWN_REASONS = 3


class ShownReason(NamedTuple):
    """A reason as the panel lists it."""

    reason: Reason
    label: str  # such as "For left:"
    readings: list[tuple[Direction, float]]


class Rationale(NamedTuple):
    """A heading that names the move made, and under it either reasons or a remark."""

    heading: str
    reasons: list[ShownReason]
    remark: str = ""


def label_of(choice: Choice, reason: Reason) -> str:
    """Head a reason, as in "For left:". It names the move whose sense reads higher."""
    assert choice.runner_up is not None
    of_best = choice.is_higher_for_best(reason)
    move = choice.best if of_best else choice.runner_up
    side = "For" if of_best == (reason.weight > 0) else "Against"
    return f"{side} {move.name.lower()}:"


def shown_reasons(choice: Choice, senses: Senses) -> list[ShownReason]:
    """Choose the weightiest reasons, led by one that supports the move. Without such, none.

    A reason is left out if it counts a good thing against a move, or a bad thing for it.
    """
    leanings, plain = definitions("leanings").get(senses.glossary, {}), []
    for place, reason in enumerate(choice.reasons):
        label = label_of(choice, reason)
        odd_senses = leanings.get("bad" if label.startswith("For") else "good", ())
        if senses.labels[reason.sense] not in odd_senses:
            plain.append(ShownReason(reason, label, choice.readings(place)))
    support = next((each for each in plain if each.reason.weight > 0), None)
    if support is None:
        return []
    return [support, *(each for each in plain if each is not support)][:SHOWN_REASONS]


def overruling(explanation: Explanation) -> str:
    """Say what decided a move in place of the agent's values, or return ""."""
    choice, cause = explanation.choice, explanation.overruled
    if not choice or choice.best == explanation.move:
        return cause
    best = choice.best.name.lower()
    if not cause and explanation.lines:
        own = [line for line in explanation.lines if line.move == choice.best]
        ending = "end badly" if any(line.ends_badly for line in own) else "gain less"
        cause = f"It thought ahead, and saw {best} {ending}."
    return f"{cause} By itself, the network would go {best}.".strip()


def rationale_of(explanation: Explanation) -> Rationale:
    """The explanation must have a network's choice."""
    choice, move = explanation.choice, explanation.move
    heading = "Why it carries on" if move is None else f"Why {move.name}"
    if cause := overruling(explanation):
        return Rationale(heading, [], cause)
    if (other := choice.runner_up) is None:
        return Rationale(heading, [], "It is the only way.")
    heading += f", and not {other.name}"
    if reasons := shown_reasons(choice, explanation.chooser.senses):
        return Rationale(heading, reasons)
    if choice.values[choice.best] == choice.values[other]:
        return Rationale(heading, [], "A tie. It takes the first of up, left, down and right.")
    return Rationale(heading, [], "No one sense plainly makes the difference.")
