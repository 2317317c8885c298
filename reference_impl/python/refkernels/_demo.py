"""The tour that ``refkernels demo`` prints."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refkernels._context import Context, opencl_device
from refkernels._native import DeviceError
from refkernels._network import SIZES, Network, random_parameters
from refkernels._operations import add, gemm
from refkernels._quantization import Quantization, quantize


def _difference(ours: NDArray[Any], theirs: NDArray[Any]) -> str:
    return f"differs from NumPy by at most {np.abs(ours - theirs).max():.1e}"


def _additions(context: Context) -> Iterator[str]:
    lhs, rhs = np.array([200, 100, 1], np.uint8), np.array([100], np.uint8)
    yield f"add {lhs} + {rhs}, wrapping: {add(lhs, rhs, context=context)}"
    yield f"add {lhs} + {rhs}, saturating: {add(lhs, rhs, overflow='saturate', context=context)}"
    first = quantize([-1.5, 0.25, 2.0], Quantization(1 / 32, 128))
    second = quantize([0.5, 0.5, 1.0], Quantization(1 / 128))
    total = add(first, second, context=context)
    yield f"add {first.dequantize()} + {second.dequantize()}, in 8 bits: {total.dequantize()}"


def _products(context: Context, generator: np.random.Generator) -> Iterator[str]:
    a, b = generator.standard_normal((2, 200, 200), np.float32)
    yield f"gemm 200x200 on the CPU: {_difference(gemm(a, b, context=context), a @ b)}"
    try:
        yield f"gemm 200x200 on {opencl_device()}: {_difference(gemm(a, b, backend='opencl'), a @ b)}"
    except DeviceError as error:
        yield f"gemm on OpenCL is skipped: {error}"


def _network(context: Context, generator: np.random.Generator) -> Iterator[str]:
    hidden_weights, hidden_bias, output_weights, output_bias = parameters = random_parameters(seed=0)
    images = generator.standard_normal((8, SIZES[0]), np.float32)
    scores = Network(*parameters, context=context).forward(images)
    expected = np.maximum(images @ hidden_weights + hidden_bias, 0) @ output_weights + output_bias
    yield f"untrained network {SIZES} on {len(images)} random inputs: {_difference(scores, expected)}"


def demo_lines(context: Context) -> Iterator[str]:
    """Run each kind of operation on seeded data, and describe the results."""
    generator = np.random.default_rng(0)
    yield f"refkernels with {context.isa}, threads: {context.threads}"
    yield from _additions(context)
    yield from _products(context, generator)
    yield from _network(context, generator)
