"""A small network made of the layers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from refkernels._context import Context
from refkernels._layers import Activation, FullyConnected
from refkernels._options import Backend
from refkernels._profiling import event

SIZES = (784, 512, 10)
"""The inputs, hidden units and outputs of a classifier of 28 by 28 images into ten classes."""


def random_parameters(seed: int) -> list[NDArray[np.float32]]:
    """Draw the arguments of a `Network` of `SIZES`, scaled so that each layer keeps its input's variance."""
    inputs, hidden, outputs = SIZES
    generator = np.random.default_rng(seed)
    return [
        generator.normal(scale=np.sqrt(2 / inputs), size=(inputs, hidden)).astype(np.float32),
        generator.normal(scale=0.1, size=hidden).astype(np.float32),
        generator.normal(scale=np.sqrt(1 / hidden), size=(hidden, outputs)).astype(np.float32),
        generator.normal(scale=0.1, size=outputs).astype(np.float32),
    ]


class Network:
    """A perceptron with one hidden layer: fully connected, ReLU, fully connected.

    Args:
        hidden_weights: Of the shape ``(inputs, hidden)``.
        hidden_bias: Of the shape ``(hidden,)``.
        output_weights: Of the shape ``(hidden, outputs)``.
        output_bias: Of the shape ``(outputs,)``.
        backend: Where the two multiplications run.
        context: The resources to run with.
    """

    def __init__(
        self,
        hidden_weights: ArrayLike,
        hidden_bias: ArrayLike,
        output_weights: ArrayLike,
        output_bias: ArrayLike,
        *,
        backend: Backend = "cpu",
        context: Context | None = None,
    ) -> None:
        self._hidden = FullyConnected(hidden_weights, hidden_bias, backend=backend, name="hidden", context=context)
        self._relu = Activation("relu", context=context)
        self._output = FullyConnected(output_weights, output_bias, backend=backend, name="output", context=context)

    @staticmethod
    def random(seed: int = 0, *, backend: Backend = "cpu", context: Context | None = None) -> "Network":
        """Make an untrained float32 network of 784 inputs, 512 hidden units and 10 outputs, from ``seed``."""
        return Network(*random_parameters(seed), backend=backend, context=context)

    def forward(self, x: ArrayLike) -> NDArray[Any]:
        """Return the scores, of the shape ``(..., outputs)``, for an ``x`` of the shape ``(..., inputs)``."""
        with event("network"):
            features = self._relu.forward(self._hidden.forward(x))
            return self._output.forward(features)
