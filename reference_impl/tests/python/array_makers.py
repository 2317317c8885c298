"""Random arrays in the layouts that NumPy users really have."""

import numpy as np
from hypothesis import strategies as st

generators = st.integers(0, 2**32).map(np.random.default_rng)


def relayout(generator, array):
    """Returns an equal array that is contiguous, column-major, reversed, or every other element of a larger one."""
    kind = generator.integers(5)
    if array.ndim == 0 or kind < 2:
        return array
    if kind == 2:
        return np.asfortranarray(array)
    axis = generator.integers(array.ndim)
    if kind == 3:
        return np.flip(np.flip(array, axis).copy(), axis)
    return np.repeat(array, 2, axis)[(slice(None),) * axis + (slice(None, None, 2),)]


def any_bits(generator, shape, dtype):
    """Covers the whole type: limits, subnormals, infinities and NaNs too."""
    count = int(np.prod(shape))
    array = np.frombuffer(generator.bytes((count + 1) * np.dtype(dtype).itemsize), dtype)[:count].reshape(shape)
    return relayout(generator, array.copy())


def normal(generator, shape, dtype=np.float32):
    return relayout(generator, np.asarray(generator.standard_normal(shape), dtype))


def assert_rounded_sum(result, exact, magnitude):
    """Allows the error of float32 sums whose terms add up to `magnitude`, and one rounding to the result's type."""
    limits = np.finfo(result.dtype)
    allowed = 1e-6 * magnitude + float(limits.eps) / 2 * np.abs(exact) + float(limits.smallest_subnormal)
    assert result.shape == exact.shape
    assert np.all(np.abs(result - exact) <= allowed)
