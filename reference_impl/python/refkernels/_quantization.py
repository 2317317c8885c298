"""Integer arrays that stand for real numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


@dataclass(frozen=True)
class Quantization:
    """The meaning of a stored integer ``q``: the real number ``scale * (q - zero_point)``.

    Attributes:
        scale: The real distance between neighbouring integers. Kernels round it to float32.
        zero_point: The integer that stands for zero. For int16 it must be 0.

    Raises:
        ValueError: If ``scale`` is not positive and finite, or no 8-bit type holds ``zero_point``.
    """

    scale: float
    zero_point: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.scale < np.inf:
            raise ValueError(f"the scale must be positive and finite, not {self.scale}")
        if self.zero_point not in range(-128, 256):
            raise ValueError(f"the zero point must be an integer from -128 to 255, not {self.zero_point}")


@dataclass(frozen=True, eq=False)
class QuantizedArray:
    """An integer array with its quantisation.

    Attributes:
        values: uint8 (QASYMM8), int8 (QASYMM8_SIGNED) or int16 (QSYMM16).
        quantization: What the values stand for.
    """

    values: NDArray[Any]
    quantization: Quantization

    def dequantize(self) -> NDArray[np.float32]:
        """Return the real numbers that the values stand for."""
        steps = self.values.astype(np.float32) - self.quantization.zero_point
        return np.asarray(steps * self.quantization.scale, np.float32)


def quantize(real: ArrayLike, quantization: Quantization, dtype: DTypeLike = np.uint8) -> QuantizedArray:
    """Round real numbers to the nearest that ``dtype`` can store under ``quantization``.

    Args:
        real: The numbers. Those out of range take the nearest limit.
        quantization: The scale and zero point.
        dtype: uint8, int8 or int16.

    Raises:
        TypeError: For another ``dtype``.
        ValueError: If a number is NaN.
    """
    stored = np.dtype(dtype)
    if stored not in (np.uint8, np.int8, np.int16):
        raise TypeError(f"quantised values are uint8, int8 or int16, not {stored}")
    steps = np.rint(np.asarray(real, np.float64) / quantization.scale) + quantization.zero_point
    if np.isnan(steps).any():
        raise ValueError("NaN cannot be quantised")
    limits = np.iinfo(stored.name)
    return QuantizedArray(np.asarray(np.clip(steps, limits.min, limits.max), stored), quantization)
