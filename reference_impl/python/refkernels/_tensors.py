"""Presenting NumPy arrays to C++ as tensors."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from refkernels import _native
from refkernels._quantization import Quantization


def _native_quantization(quantization: Quantization | None) -> _native.Quantization | None:
    if quantization is None:
        return None
    return _native.Quantization(float(quantization.scale), int(quantization.zero_point))


def as_tensor(operand: ArrayLike, role: str, quantization: Quantization | None = None) -> _native.Tensor:
    """Wrap an operand. It is copied only if it is misaligned or byte-swapped, which C++ cannot read.

    Args:
        operand: An array, or anything that NumPy makes one of.
        role: What to call it in a message.
        quantization: What its values stand for, if it is quantised.
    """
    array = np.asarray(operand)
    if not (array.flags.aligned and array.dtype.isnative):
        array = array.astype(array.dtype.newbyteorder("="))
    tensor = _native.wrap(array, _native_quantization(quantization))
    if tensor is None:
        supported = "uint8, int8, int16" if quantization else "uint8, int16, int32, float16, float32"
        raise TypeError(f"{role} is {array.dtype}, which is not one of {supported}")
    return tensor


def as_constant(operand: ArrayLike, role: str) -> _native.Tensor:
    """Wrap a contiguous copy of an operand, which its owner is then free to change."""
    return as_tensor(np.array(operand, order="C"), role)


def as_destination(out: NDArray[Any] | None, quantization: Quantization | None = None) -> _native.Tensor:
    """Wrap ``out`` for writing or, without it, make a tensor that the operation will allocate."""
    if out is None:
        return _native.unset(_native_quantization(quantization))
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if not (out.flags.aligned and out.dtype.isnative):
        raise ValueError("out must be aligned and in this machine's byte order")
    return as_tensor(out, "out", quantization)


def as_operand(
    operand: ArrayLike, role: str, dst: _native.Tensor, quantization: Quantization | None = None
) -> _native.Tensor:
    """Wrap an operand that is read element by element, or a copy if writing ``dst`` would spoil it on the way."""
    tensor = as_tensor(operand, role, quantization)
    return tensor if dst.can_be_written_from(tensor) else as_tensor(np.array(operand), role, quantization)


def as_factor(operand: ArrayLike, role: str, dst: _native.Tensor) -> _native.Tensor:
    """Wrap an operand that is read many times over, or a copy if it shares any memory with ``dst``."""
    tensor = as_tensor(operand, role)
    return as_constant(operand, role) if dst.overlaps(tensor) else tensor
