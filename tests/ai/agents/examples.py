"""Small networks for tests."""

from itertools import pairwise

import numpy as np
import torch
from torch import nn

from neurocade.ai.agents.explanation import explain
from neurocade.ai.agents.networks import (
    convolutional_network,
    dense_network,
    workspace,
)
from neurocade.ai.agents.networks.policy import Policy
from neurocade.game.core.directions import Direction


def choice_of(network, **rows):
    senses = np.zeros((4, len(next(iter(rows.values())))), np.float32)
    for name, row in rows.items():
        senses[Direction[name.upper()]] = row
    legal = sum(1 << Direction[name.upper()] for name in rows)
    return explain(network, senses, legal, workspace())


def linear(*weights):
    return dense_network([(np.array([weights]), np.zeros(1))])


def pair(layer):
    return layer.weight.numpy(force=True), layer.bias.numpy(force=True)


def policy(inputs, actions, activation="tanh"):
    torch.manual_seed(0)
    first, second, last = (nn.Linear(*ends) for ends in pairwise([inputs, 16, 8, actions]))
    for layer in (first, second, last):
        nn.init.normal_(layer.weight)
    between = nn.Tanh() if activation == "tanh" else nn.ReLU()
    model = nn.Sequential(first, between, second, between, last)
    return model, Policy.from_layers([pair(first), pair(second), pair(last)], activation)


def convolutional(planes):
    torch.manual_seed(0)
    first, second, last = nn.Conv2d(planes, 6, 3, 2), nn.Conv2d(6, 5, 2), nn.Linear(80, 1)

    def model(rows):
        pictures = torch.from_numpy(rows).view(-1, 11, 11, planes).permute(0, 3, 1, 2)
        return last(second(first(pictures).relu()).relu().permute(0, 2, 3, 1).flatten(1))[:, 0]

    return model, convolutional_network(11, [(*pair(first), 2), (*pair(second), 1)], [pair(last)])
