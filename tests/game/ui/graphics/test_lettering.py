"""Names in other scripts than the Latin one."""

import pygame
import pytest

from neurocade.game.ui.graphics.assets import TEXT
from neurocade.game.ui.graphics.lettering import paragraph, text


def pixels(words):
    return pygame.surfarray.array_alpha(text(words, 30))


@pytest.mark.parametrize("letters", ["模型", "한글", "عب", "あア", "אב", "Жλ"])
def test_each_letter_has_a_shape_of_its_own_in_a_line_of_the_usual_height(letters):
    box = "\N{SNAKE}"
    drawn = [pixels(f"x{letter}") for letter in letters + box]
    assert len({each.tobytes() for each in drawn}) == 3
    assert {each.shape[1] for each in drawn} == {pixels("x").shape[1]}


def test_arabic_is_joined_and_its_words_run_from_right_to_left():
    assert text("ببب", 30).width < 2 * text("ب", 30).width
    last, name = pixels("سلام"), pixels("لعبة سلام")
    assert abs(name[: len(last)].astype(int) - last).mean() < 1


@pytest.mark.parametrize("words", ["模型" * 20, "The agent 한글 is not in the picker any longer"])
def test_long_text_is_wrapped_or_cut_to_its_width(words):
    wrapped = paragraph(words, 20, TEXT, 150)
    assert wrapped.width == 150 and wrapped.height >= 3 * text("x", 20).height
    assert 110 < text(words, 20, width=150).width <= 150
