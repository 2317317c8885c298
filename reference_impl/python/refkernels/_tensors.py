"""Presenting NumPy arrays to C++ as tensors."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from refkernels import _native
from refkernels._quantization import Quantization

_PLAIN_TYPES: dict[np.dtype[Any], _native.DataType] = {
    np.dtype(np.uint8): _native.DataType.U8,
    np.dtype(np.int16): _native.DataType.S16,
    np.dtype(np.int32): _native.DataType.S32,
    np.dtype(np.float16): _native.DataType.F16,
    np.dtype(np.float32): _native.DataType.F32,
}
_QUANTIZED_TYPES: dict[np.dtype[Any], _native.DataType] = {
    np.dtype(np.uint8): _native.DataType.QASYMM8,
    np.dtype(np.int8): _native.DataType.QASYMM8_SIGNED,
    np.dtype(np.int16): _native.DataType.QSYMM16,
}
_UNQUANTIZED = _native.Quantization()


def _native_quantization(quantization: Quantization | None) -> _native.Quantization:
    if quantization is None:
        return _UNQUANTIZED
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
    types = _PLAIN_TYPES if quantization is None else _QUANTIZED_TYPES
    data_type = types.get(array.dtype)
    if data_type is None:
        raise TypeError(f"{role} is {array.dtype}, which is not one of {', '.join(map(str, types))}")
    return _native.wrap(array, data_type, _native_quantization(quantization))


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
