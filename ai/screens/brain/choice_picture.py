"""A network's values for the moves, and the senses that decided between the best two."""

from functools import cache

from neurocade.ai.agents.explanation import Choice
from neurocade.ai.screens.brain.sheet import WIDTH, Sheet, figure
from neurocade.ai.screens.brain.thought import Mind
from neurocade.ai.spec import Senses
from neurocade.game.core.directions import DIRECTIONS
from neurocade.game.ui.graphics.assets import FAINT, PANEL, RULE, TEXT, WHITE, definitions, mix

MOVE_ROW, REASON_ROW = 19, 35


@cache
def sense_words(senses: Senses) -> list[str]:
    words = definitions("senses")[senses.glossary]
    if senses.grid:
        return [f"{words[place.plane]} {place.bearing}" for place in senses.grid.places]
    return [words.get(label, label.replace("_", " ")) for label in senses.labels]


def verdicts(choice: Choice) -> list[str]:
    """Each reason is told of the move for which its sense reads higher."""
    told = []
    for sense, weight in choice.reasons:
        assert choice.runner_up is not None
        of_best = choice.senses[choice.best, sense] > choice.senses[choice.runner_up, sense]
        move = choice.best if of_best else choice.runner_up
        told.append(f"{'For' if of_best == (weight > 0) else 'Against'} {move.name.lower()}:")
    return told


def draw_values(sheet: Sheet, mind: Mind, choice: Choice, top: float) -> None:
    is_q = mind.card.algorithm in ("dqn", "cnn", "codeepneat", "starter")
    sheet.heading("Q-value: the reward it expects" if is_q else "Its score for each move", top)
    low, high = mind.scale
    for way in DIRECTIONS:
        y, chosen, legal = top + 21 + MOVE_ROW * way, way == choice.best, way in choice.values
        colour = WHITE if chosen else FAINT if legal else RULE
        sheet.arrow(way, 14, colour, 8, y)
        sheet.write(way.name.title(), 14, colour, chosen, midleft=(22, y))
        if legal:
            share = max(0, (choice.values[way] - low) / (high - low or 1))
            light = sheet.palette.ai if chosen else mix(PANEL, sheet.palette.ai, 0.42)
            place = sheet.rect(72, y - 5.5, WIDTH - 128, 11)
            sheet.bar(place, share, light)
            sheet.write(figure(choice.values[way]), 14, colour, chosen, midright=(WIDTH, y))


def draw_reasons(sheet: Sheet, words: list[str], choice: Choice, top: float) -> None:
    best, other = choice.best, choice.runner_up
    if other is None:
        sheet.heading(f"Why {best.name}", top)
        sheet.say("It is the only way.", top + 44)
        return
    sheet.heading(f"Why {best.name}, and not {other.name}", top)
    if not choice.reasons:
        tied = choice.values[best] == choice.values[other]
        tie = "A tie. It takes the first of up, left, down and right."
        sheet.say(tie if tied else "No one sense makes the difference.", top + 44)
    for row, ((sense, weight), verdict) in enumerate(
        zip(choice.reasons, verdicts(choice), strict=True)
    ):
        y, colour = top + 22 + REASON_ROW * row, sheet.palette.gold if weight > 0 else FAINT
        end = sheet.write(verdict, 15, colour, True, midleft=(0, y)) + 5
        sheet.write(words[sense], 15, TEXT, width=WIDTH - end, midleft=(end, y))
        share = abs(weight / choice.reasons[0].weight)
        sheet.bar(sheet.rect(0, y + 13, WIDTH - 116, 5), share, colour)
        for x, way in ((WIDTH - 98, best), (WIDTH - 42, other)):
            sheet.arrow(way, 10, FAINT, x, y + 16)
            sheet.write(figure(choice.senses[way, sense]), 12, FAINT, midleft=(x + 9, y + 16))
