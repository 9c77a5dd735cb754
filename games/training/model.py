"""Run the networks on torch, and optimise them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from games.bots.architecture import Architecture, Blocks
from games.bots.fast.features import ONE
from games.bots.fast.jit import Bytes, Floats, Ints
from games.bots.weights import Sizes, layers

_OUTPUTS = (".query", ".leanings", ".out")
# Each optimiser has two groups. The rollout policy's learns faster, as its targets have no noise.
LEARNING_RATE_SCALES = (1, 10)


class Model(Blocks[Tensor], Architecture[Tensor, Tensor]):
    """The model keeps its weights in float32, and computes in `dtype`."""

    def __init__(self, sizes: Sizes, device: torch.device, dtype: torch.dtype) -> None:
        self.sizes, self.device, self.dtype = sizes, device, dtype
        self.layers = {
            name: nn.Linear(*shape, device=device) for name, shape in layers(sizes).items()
        }
        self.weights = {
            f"{name}.{part}": weight
            for name, layer in self.layers.items()
            for part, weight in layer.named_parameters()
        }

    def linear(self, layer: str, inputs: Tensor) -> Tensor:
        weight, bias = self.layers[layer].weight, self.layers[layer].bias
        return nn.functional.linear(inputs, weight.to(self.dtype), bias.to(self.dtype))

    def relu(self, inputs: Tensor) -> Tensor:
        return inputs.relu_()

    def take(self, inputs: Tensor, rows: Tensor) -> Tensor:
        return inputs.index_select(0, rows)

    def rank(self, name: str, seats: Tensor, options: Tensor, counts: Ints) -> Tensor:
        return self.ranker(
            name, seats, options, self.indices(np.arange(len(counts)).repeat(counts))
        )

    def inputs(self, features: Bytes) -> Tensor:
        return torch.from_numpy(features).to(self.device).to(self.dtype).mul_(1 / ONE)

    def indices(self, values: Ints) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    def floats(self, values: Floats) -> Tensor:
        return torch.from_numpy(values).to(self.device, torch.float32)

    def adopt(self, arrays: dict[str, Floats]) -> None:
        """Take over trained weights, as `Network` holds them."""
        for name, array in arrays.items():
            self.weights[name].data.copy_(self.floats(array).t())

    def optimisers(self) -> list[torch.optim.Optimizer]:
        """Return Muon for the hidden layers' matrices, and AdamW for all other weights."""
        hidden = {f"{name}.weight" for name in self.layers if not name.endswith(_OUTPUTS)}
        rest = self._groups(self.weights.keys() - hidden)
        return [
            Muon(self._groups(hidden), self.dtype),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]

    def _groups(self, names: set[str]) -> list[dict[str, Any]]:
        rollout = {name for name in names if name.startswith("mimic.")}
        groups = names - rollout, rollout
        return [{"params": [self.weights[name] for name in sorted(group)]} for group in groups]


class ModelCritic(NamedTuple):
    """This is a model's critic, taking and giving NumPy arrays as the search expects."""

    model: Model

    def evaluate(self, tables: Bytes) -> tuple[Floats, Floats]:
        logits, stakes = self.model.evaluate(self.model.inputs(tables))
        return to_numpy(logits), to_numpy(stakes)


def to_numpy(tensor: Tensor) -> Floats:
    return tensor.detach().float().cpu().numpy()


def to_arrays(weights: Mapping[str, Tensor]) -> dict[str, Floats]:
    """Return the weights as `Network` holds them."""
    return {name: to_numpy(weight.t()).copy() for name, weight in weights.items()}


class Muon(torch.optim.Optimizer):
    """Muon steps along the momentum, made orthogonal by Newton-Schulz iterations.

    torch's own is several times slower on CPUs, where it would take most of a run's time.
    """

    MOMENTUM, DECAY = 0.9, 0.02

    def __init__(self, groups: list[dict[str, Any]], dtype: torch.dtype) -> None:
        super().__init__(groups, {"lr": 0.0})
        self.dtype = dtype

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 1 - self.MOMENTUM)
                update = self._orthogonal(weight.grad.lerp(momentum, self.MOMENTUM))
                weight.mul_(1 - group["lr"] * self.DECAY)
                # Scaled to the size of an Adam step, so that both share a learning rate.
                weight.sub_(update, alpha=group["lr"] * 0.2 * max(weight.shape) ** 0.5)

    def _orthogonal(self, matrix: Tensor) -> Tensor:
        if matrix.shape[0] > matrix.shape[1]:
            return self._orthogonal(matrix.T).T
        x: Tensor = (matrix / (matrix.norm() + 1e-7)).to(self.dtype)
        for _ in range(4):
            gram = x @ x.T
            factor = (gram @ gram).mul_(2.0315).sub_(gram, alpha=4.775)
            factor.diagonal().add_(3.4445)
            x = factor @ x
        return x.float()
