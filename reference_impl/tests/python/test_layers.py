import gc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import refkernels
from array_makers import any_bits, assert_rounded_sum, generators, normal
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal

shapes = array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=7)
any_types = st.sampled_from([np.uint8, np.int16, np.int32, np.float16, np.float32])
float_types = st.sampled_from([np.float32, np.float16])

ACTIVATIONS = {
    "relu": lambda x: np.maximum(x, 0),
    "relu6": lambda x: np.clip(x, 0, 6),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "tanh": np.tanh,
}


@pytest.mark.parametrize("function", ACTIVATIONS)
@given(generator=generators, shape=shapes, dtype=float_types)
def test_activation(function, generator, shape, dtype):
    for x in (any_bits(generator, shape, dtype), normal(generator, shape, dtype)):
        result = refkernels.Activation(function).forward(x)
        with np.errstate(all="ignore"):
            expected = ACTIVATIONS[function](x.astype(np.float64)).astype(dtype)
        assert_allclose(result, expected, rtol=4 * np.finfo(dtype).eps, atol=np.finfo(dtype).tiny, strict=True)


def test_add_layer():
    lhs, rhs = np.uint8([[200], [1]]), np.uint8([100, 2])
    assert_array_equal(refkernels.Add().forward(lhs, rhs), [[44, 202], [101, 3]])
    assert_array_equal(refkernels.Add(overflow="saturate").forward(lhs, rhs), [[255, 202], [101, 3]])


@given(generator=generators, shape=shapes, dtype=any_types)
def test_slice(generator, shape, dtype):
    x = any_bits(generator, shape, dtype)
    bounds = [sorted(generator.integers(extent + 1, size=2)) for extent in shape]
    layer = refkernels.Slice([start for start, _ in bounds], [stop - start for start, stop in bounds])
    assert_array_equal(layer.forward(x), x[tuple(slice(*pair) for pair in bounds)], strict=True)


bounds = st.none() | st.integers(-9, 9)
slices = st.builds(slice, bounds, bounds, bounds.filter(lambda step: step != 0))


@given(generator=generators, shape=shapes, dtype=any_types, parts=st.lists(slices, max_size=4))
def test_strided_slice(generator, shape, dtype, parts):
    x = any_bits(generator, shape, dtype)
    parts = tuple(parts[: x.ndim])
    assert_array_equal(refkernels.StridedSlice(parts).forward(x), x[parts], strict=True)


def test_every_short_slice_is_pythons():
    x, ends = np.arange(3, dtype=np.int32), [None, *range(-5, 6)]
    for part in (slice(start, stop, step) for start in ends for stop in ends for step in (None, -4, -2, -1, 2, 4)):
        assert refkernels.StridedSlice(part).forward(x).tolist() == x[part].tolist(), part


def convolve(x, weights, stride, padding, dilation):
    padded = np.pad(x.astype(np.float64), [(0, 0), (padding[0],) * 2, (padding[1],) * 2, (0, 0)])
    spans = [(taps - 1) * gap + 1 for taps, gap in zip(weights.shape[:2], dilation, strict=True)]
    windows = sliding_window_view(padded, spans, axis=(1, 2))
    patches = windows[:, :: stride[0], :: stride[1], :, :: dilation[0], :: dilation[1]]
    return np.einsum("nyxcij,ijcf->nyxf", patches, weights.astype(np.float64))


@pytest.mark.parametrize("method", ["auto", "direct", "gemm"])
@given(generator=generators, dtype=float_types, biased=st.booleans())
def test_convolution(context, method, generator, dtype, biased):
    def draw(low, high, count):
        return tuple(generator.integers(low, high + 1, count).tolist())

    channels, filters = draw(1, 9, 2)
    x = normal(generator, (*draw(0, 3, 1), *draw(5, 24, 2), channels), dtype)
    weights = normal(generator, (*draw(1, 3, 2), channels, filters), dtype)
    bias = normal(generator, filters, dtype) * dtype(biased)
    geometry = {"stride": draw(1, 3, 2), "padding": draw(0, 2, 2), "dilation": draw(1, 2, 2)}
    layer = refkernels.Convolution2d(weights, bias if biased else None, **geometry, method=method, context=context)
    with refkernels.profile() as record:
        result = layer.forward(x)
    magnitude = convolve(np.abs(x), np.abs(weights), **geometry) + np.abs(bias)
    assert_rounded_sum(result, convolve(x, weights, **geometry) + bias, magnitude)
    assert layer.method in (("direct", "gemm") if method == "auto" else (method,))
    assert f"\n  method: {layer.method} #{layer.guid} " in record.tree()


@pytest.mark.parametrize("backend", ["cpu", "opencl"])
def test_fully_connected_packs_its_own_copy_once_for_all_batch_sizes(backend):
    generator = np.random.default_rng(0)
    weights, bias = normal(generator, (37, 21)), normal(generator, 21)
    given_weights = weights.copy()
    layer = refkernels.FullyConnected(given_weights, bias, backend=backend, context=refkernels.Context())
    given_weights[:] = np.nan
    gc.collect()
    with refkernels.profile() as record:
        for rows in [(), (5,), (5,), (0,), (2, 33)]:
            x = normal(generator, (*rows, 37))
            assert_allclose(layer.forward(x), x @ weights + bias, atol=1e-4, strict=True)
    assert record.tree().count("pack_") == 1


def test_network_equals_numpy_from_several_threads():
    generator = np.random.default_rng(0)
    w1, b1, w2, b2 = (normal(generator, shape) / 16 for shape in [(784, 512), 512, (512, 10), 10])
    batches = [normal(generator, (rows, 784)) for rows in range(16)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(refkernels.Network(w1, b1, w2, b2).forward, batches))
    for x, scores in zip(batches, results, strict=True):
        assert_allclose(scores, np.maximum(x @ w1 + b1, 0) @ w2 + b2, atol=1e-4, strict=True)


def test_a_layer_works_again_after_bad_input():
    network, x = refkernels.Network.random(), np.ones(784, np.float32)
    scores = network.forward(x)
    with pytest.raises(ValueError, match=r"hidden: cannot multiply \[783\] by \[784, 512\]"):
        network.forward(x[1:])
    assert_array_equal(network.forward(x), scores)


IMAGE = np.ones((1, 4, 4, 2), np.float32)
FILTER = np.ones((3, 3, 2, 5), np.float32)


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: refkernels.Activation("gelu"), ValueError, "function must be one of relu"),
        (lambda: refkernels.Slice([0, 3, 0, 0], [1, 2, 1, 1]), IndexError, r"outside the shape \[1, 4, 4, 2\]"),
        (lambda: refkernels.Slice([0], [1]), ValueError, "an entry for each dimension"),
        (lambda: refkernels.StridedSlice(np.s_[::0]), ValueError, "step of dimension 0 is zero"),
        (lambda: refkernels.StridedSlice([slice(None)] * 5), ValueError, "5 slices are too many"),
        (lambda: refkernels.StridedSlice(np.s_[0, :]), TypeError, "only slice objects"),
        (lambda: refkernels.Convolution2d(FILTER[:, :, :1]), ValueError, "2 channels"),
        (lambda: refkernels.Convolution2d(FILTER.astype(np.float16)), TypeError, "the filter is F16"),
        (lambda: refkernels.Convolution2d(FILTER, np.ones(4, np.float32)), ValueError, r"the shape \[5\]"),
        (lambda: refkernels.Convolution2d(FILTER, dilation=2), ValueError, "does not fit"),
        (lambda: refkernels.Convolution2d(FILTER, stride=0), ValueError, "must be positive"),
        (lambda: refkernels.Convolution2d(FILTER, stride=(1, 1, 1)), ValueError, "one number or a pair"),
        (lambda: refkernels.Convolution2d(FILTER, padding=2**31 - 1), ValueError, r"more than 2\^48"),
    ],
)
def test_bad_input_names_its_cause(make, error, cause):
    with pytest.raises(error, match=cause):
        make().forward(IMAGE)
