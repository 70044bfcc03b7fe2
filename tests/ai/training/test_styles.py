"""The training styles set the rewards that each lesson really pays."""

from statistics import fmean

import pytest

from neurocade.ai.learners.registry import algorithms_for
from neurocade.ai.spec import find_role
from neurocade.ai.training.curriculum import read_lessons
from neurocade.ai.training.styles import read_styles
from neurocade.game.core.config import load_config

PRIZES = ("ghost", "fruit", "points")


def paid_in_lessons(algorithm, style, *changes):
    config, role = load_config(None, changes), find_role("pacman")
    if style:
        styled = read_styles(config, role)[style].changes(config, algorithm, role)
        config = config.updated(styled, "a style")
    lessons = read_lessons(config, role, f"{algorithm}.pacman.curriculum")
    return [config.value(f"{algorithm}.pacman.rewards") | lesson.rewards for lesson in lessons]


@pytest.mark.parametrize("algorithm", algorithms_for("pacman"))
def test_in_every_lesson_hungry_pays_more_for_each_prize_and_careful_nothing(algorithm):
    paid = (paid_in_lessons(algorithm, style) for style in ("", "hungry", "careful"))
    for standard, hungry, careful in zip(*paid, strict=True):
        assert all(hungry[term] > standard[term] and careful[term] == 0 for term in PRIZES)
        for term in standard.keys() - set(PRIZES):
            assert hungry[term] == careful[term] == standard[term]


def test_a_style_overrides_a_lessons_own_prizes_and_leaves_its_other_rewards():
    own = "neat.pacman.curriculum=[{rewards: {fruit: 9, death: -7}}]"
    (paid,) = paid_in_lessons("neat", "careful", own)
    assert (paid["fruit"], paid["death"]) == (0, -7)


def test_moving_a_dots_pay_to_late_dot_does_not_change_a_style():
    late_share = fmean(20 / (20 + left) for left in range(244))  # the classic maze's dots
    fruit = []
    for dot, late_dot in ((0.1, 0), (0.1 - 0.3 * late_share, 0.3)):
        rewards = f"dqn.pacman.rewards={{dot: {dot}, late_dot: {late_dot}}}"
        fruit.append(paid_in_lessons("dqn", "hungry", rewards)[0]["fruit"])
    assert fruit == pytest.approx([7, 7], rel=0.02)


def test_a_weight_in_quotes_is_a_number():
    assert paid_in_lessons("neat", "hungry", "neat.pacman.rewards.dot='0.1'")[0]["fruit"] == 7
