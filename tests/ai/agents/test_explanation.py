"""Hand-built networks, whose reasons can be worked out on paper."""

import numpy as np
import pytest

from neurocade.ai.agents.networks import Genome, dense_network
from neurocade.ai.agents.networks.genome import MAX, MIN, PRODUCT, RELU
from neurocade.game.core.directions import Direction
from tests.ai.agents.examples import choice_of, linear

UP, LEFT, DOWN, RIGHT = Direction


def one_node(aggregation, sources, weights):
    return Genome.build(
        weights=weights,
        biases=[0],
        sources=sources,
        link_ends=[len(sources)],
        activations=[0],
        aggregations=[aggregation],
    )


def test_a_huge_sense_that_is_the_same_for_both_moves_is_no_reason():
    choice = choice_of(linear(100, 1), up=[1, 0.25], left=[1, 1])
    assert (choice.best, choice.runner_up) == (LEFT, UP)
    assert choice.values == {UP: 100.25, LEFT: 101}
    assert choice.reasons == [(1, 0.75)]


def test_the_weightiest_come_first_with_their_signs():
    choice = choice_of(linear(1, -4, 2, -3, 0.5), down=[1, 0, 1, 1, 1], right=[0, 1, 0, 0, 0])
    assert choice.reasons == [(1, 4), (3, -3), (2, 2), (0, 1), (4, 0.5)]


def test_the_choice_is_explained_against_the_runner_up_and_not_the_worst():
    choice = choice_of(linear(-50, 1), up=[1, 0], left=[0, 0], right=[0, 1])
    assert (choice.best, choice.runner_up, choice.reasons) == (RIGHT, LEFT, [(1, 1)])


@pytest.mark.parametrize(("gate", "reasons"), [(0.5, [(0, 1)]), (0, [])])
def test_in_a_product_a_sense_counts_as_far_as_its_partner_lets_it(gate, reasons):
    network = one_node(PRODUCT, [0, 1], [2, 1])
    assert choice_of(network, up=[1, gate, 1], left=[0, gate, 0]).reasons == reasons


@pytest.mark.parametrize(("aggregation", "reason"), [(MAX, (1, 0.25)), (MIN, (0, 0.5))])
def test_only_the_input_that_a_max_or_min_passes_on_counts(aggregation, reason):
    network = one_node(aggregation, [0, 1], [1, 1])
    assert choice_of(network, up=[0, 0.75], left=[0.5, 1]).reasons == [reason]


def test_a_dueling_head_s_state_value_is_no_reason():
    network = dense_network([(np.array([[1, 0], [0, 30]]), np.zeros(2))])
    assert choice_of(network, up=[1, 0], down=[0, 1]).reasons == [(0, 1)]


def test_signals_are_those_of_the_chosen_move_in_either_kind_of_network():
    layers = [(np.array([[2, 0], [0, -1]]), np.zeros(2)), (np.array([[1, 1]]), np.array([-5]))]
    genome = Genome.build(
        weights=[2, -1, 1, 1],
        biases=[0, 0, -5],
        sources=[0, 1, 2, 3],
        link_ends=[1, 2, 4],
        activations=[RELU, RELU, 0],
        aggregations=[0, 0, 0],
    )
    for network in (dense_network(layers), genome):
        choice = choice_of(network, up=[1, 0.5], right=[0.25, 1])
        assert choice.signals.tolist() == [1, 0.5, 2, 0, -3]


def test_an_only_move_has_no_runner_up():
    choice = choice_of(linear(1), down=[1])
    assert (choice.best, choice.runner_up, choice.reasons) == (DOWN, None, [])
