import pytest

from neurocade.game.core.text import quoted


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\Zoë\best.safetensors", r"C:\Zoë\best.safetensors"),
        (r"C:\Tom&Jerry", r'"C:\Tom&Jerry"'),
        ("C:\\my runs\\", r'"C:\my runs\\"'),
        ('snake.level="a"', '"snake.level=""a"""'),
        ("", '""'),
    ],
)
def test_a_word_for_the_windows_shell(word, typed):
    assert quoted(["play", word], "win32") == f"play {typed}"
