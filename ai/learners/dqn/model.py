"""The Q-network in torch, and its learning target."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from neurocade.ai.agents.networks import Network, dense_network
from neurocade.game.core.records import Array

_BITS = torch.tensor([1, 2, 4, 8])


def legal_mask(bits: Tensor) -> Tensor:
    """From (...) to (..., 4)."""
    return (bits.unsqueeze(-1) & _BITS.to(bits.device)) > 0


def arrays_of(layer: nn.Linear | nn.Conv2d) -> tuple[Array, Array]:
    assert layer.bias is not None
    return layer.weight.numpy(force=True), layer.bias.numpy(force=True)


class QNetwork(nn.Module):
    """Scores each legal move from its own senses.

    With a dueling head (Wang et al., 2016) each move also votes on the value of the state.
    """

    def __init__(self, inputs: int, hidden: list[int], dueling: bool, seed: int) -> None:
        super().__init__()
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            widths = pairwise([inputs, *hidden, 2 if dueling else 1])
            self.linears = [nn.Linear(*pair) for pair in widths]
        self.layers = nn.ModuleList(self.linears)

    def heads(self, signal: Tensor) -> Tensor:
        """From (moves, senses) to each move's outputs."""
        for layer in self.linears[:-1]:
            signal = layer(signal).relu_()
        outputs: Tensor = self.linears[-1](signal)
        return outputs

    def features(self, senses: Tensor, legal: Tensor, rows: Tensor) -> Tensor:
        """What the dense layers take for each legal move. A row is position * 4 + direction."""
        return senses.flatten(0, 1).index_select(0, rows)

    def forward(self, senses: Tensor, legal: Tensor) -> Tensor:
        """From (n, 4, senses) and (n, 4) to Q-values, (n, 4), with -inf where not legal."""
        rows = legal.flatten().nonzero().squeeze(1)
        signal = self.heads(self.features(senses, legal, rows))
        heads = signal.new_zeros(legal.numel(), signal.shape[1]).index_copy(0, rows, signal)
        advantage, value = heads[:, 0].view(-1, 4), heads[:, -1].view(-1, 4)
        baseline = (value - advantage).sum(1, keepdim=True) / legal.sum(1, keepdim=True)
        return torch.masked_fill(advantage + baseline, ~legal, -torch.inf)

    def flattened(self) -> Network:
        return dense_network(list(map(arrays_of, self.linears)))

    @torch.no_grad()
    def follow(self, leader: "QNetwork", rate: float) -> None:
        for own, theirs in zip(self.parameters(), leader.parameters(), strict=True):
            own.lerp_(theirs, rate)


def learning_target(
    now: Tensor,
    later: Tensor,
    chooser: Tensor,
    moves: Tensor,
    returns: Tensor,
    discounts: Tensor,
    advantage_learning: float,
) -> Tensor:
    """`now` and `later` are the target network's Q-values, and `chooser`'s pick the later move.

    Double DQN (van Hasselt et al., 2016) lets the online network choose. Advantage learning
    (Bellemare et al., 2016) marks down a move by a share of its gap to the best.
    """
    future = later.gather(1, chooser.argmax(1, keepdim=True)).squeeze(1)
    gap = now.amax(1) - now.gather(1, moves.unsqueeze(1)).squeeze(1)
    return returns + discounts * future - advantage_learning * gap
