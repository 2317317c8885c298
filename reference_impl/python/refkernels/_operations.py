"""Addition and matrix multiplication."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from refkernels import _native
from refkernels._context import Context, native_context
from refkernels._options import Backend, GemmMethod, Overflow, parse_option
from refkernels._quantization import Quantization, QuantizedArray
from refkernels._tensors import as_destination, as_factor, as_operand


@overload
def add(
    lhs: QuantizedArray,
    rhs: QuantizedArray,
    *,
    out: NDArray[Any] | None = None,
    overflow: Overflow | None = None,
    quantization: Quantization | None = None,
    context: Context | None = None,
) -> QuantizedArray: ...
@overload
def add(
    lhs: ArrayLike,
    rhs: ArrayLike,
    *,
    out: NDArray[Any] | None = None,
    overflow: Overflow | None = None,
    context: Context | None = None,
) -> NDArray[Any]: ...
def add(
    lhs: ArrayLike | QuantizedArray,
    rhs: ArrayLike | QuantizedArray,
    *,
    out: NDArray[Any] | None = None,
    overflow: Overflow | None = None,
    quantization: Quantization | None = None,
    context: Context | None = None,
) -> NDArray[Any] | QuantizedArray:
    """Add two arrays element by element, with NumPy's broadcasting.

    Types are never converted: both operands are uint8, int16, int32, float16 or float32, or both are a
    `QuantizedArray` of one type.

    Args:
        lhs: The first operand.
        rhs: The second operand.
        out: Where to write the sum, or a quantised sum's values. It may overlap the operands.
        overflow: For integers, ``"wrap"`` (the default, as in NumPy) or ``"saturate"``. Quantised sums saturate.
        quantization: That of a quantised sum. By default, that of ``lhs``.
        context: The threads and instruction set to use.

    Returns:
        The sum, quantised if the operands are.

    Raises:
        TypeError: If the types differ or are not supported.
        ValueError: If the shapes do not broadcast, or ``out`` cannot take the sum.
    """
    # The general way below takes a few microseconds more, which is longer than many sums do.
    plain = quantization is None and overflow in (None, "wrap", "saturate") and (out is None or type(out) is np.ndarray)
    if plain and type(lhs) is np.ndarray and type(rhs) is np.ndarray:
        total = _native.try_add(native_context(context), lhs, rhs, out, overflow == "saturate")
        if total is not None:
            return total

    if isinstance(lhs, QuantizedArray) and isinstance(rhs, QuantizedArray):
        quantization = quantization or lhs.quantization
        dst = as_destination(out, quantization)
        first = as_operand(lhs.values, "lhs", dst, lhs.quantization)
        second = as_operand(rhs.values, "rhs", dst, rhs.quantization)
    elif isinstance(lhs, QuantizedArray) or isinstance(rhs, QuantizedArray) or quantization:
        raise TypeError("a quantised sum needs a QuantizedArray for both operands")
    else:
        dst = as_destination(out)
        first, second = as_operand(lhs, "lhs", dst), as_operand(rhs, "rhs", dst)
    policy = parse_option(_native.OverflowPolicy, overflow or ("saturate" if quantization else "wrap"), "overflow")
    _native.add(native_context(context), first, second, dst, policy)
    values = dst.numpy() if out is None else out
    return QuantizedArray(values, quantization) if quantization else values


def gemm(
    a: ArrayLike,
    b: ArrayLike,
    c: ArrayLike | None = None,
    *,
    alpha: float = 1.0,
    beta: float = 1.0,
    out: NDArray[Any] | None = None,
    method: GemmMethod = "auto",
    backend: Backend = "cpu",
    context: Context | None = None,
) -> NDArray[Any]:
    """Compute ``alpha * a @ b + beta * c`` in float32 or float16.

    float16 is summed in float32 and rounded once. To pack a constant ``b`` only once, use `FullyConnected`.

    Args:
        a: A vector ``(K,)``, a matrix ``(M, K)`` or a batch ``(..., M, K)``.
        b: A matrix ``(K, N)``.
        c: A bias row ``(N,)``, or anything else that broadcasts to the product.
        alpha: Scales the product.
        beta: Scales ``c``. At 0, ``c`` is not read.
        out: Where to write the result. It may overlap the operands.
        method: Which operands to repack first. It changes the speed, and on the CPU never the result.
        backend: ``"cpu"`` or ``"opencl"``.
        context: The threads, instruction set and scratch memory to use.

    Returns:
        An array with the shape of ``a``, but ``N`` in place of ``K``.

    Raises:
        TypeError: If the types differ or are not supported.
        ValueError: If the shapes do not fit, or ``out`` cannot take the result.
        DeviceError: If OpenCL has no device, or fails.
    """
    options = _native.GemmOptions(
        alpha,
        beta,
        constant_b=False,
        method=parse_option(_native.GemmMethod, method, "method"),
        backend=parse_option(_native.Backend, backend, "backend"),
    )
    dst = as_destination(out)
    addend = None if c is None else as_operand(c, "c", dst)
    _native.gemm(native_context(context), as_factor(a, "a", dst), as_factor(b, "b", dst), addend, dst, options)
    return dst.numpy() if out is None else out
