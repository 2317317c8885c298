import gc
import os
import sys
import threading
import tracemalloc
import weakref

import numpy as np
import pytest
import refkernels
from array_makers import any_bits, generators
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes
from numpy.testing import assert_array_equal
from refkernels import Quantization, QuantizedArray

shape_pairs = st.one_of(
    mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=7, max_dims=4).map(lambda s: s.input_shapes),
    st.integers(1, 5000).map(lambda length: ((length,), (length,))),
    st.integers(1, 3000).map(lambda length: ((3, length), (3, 1))),
)


def expected_sum(lhs, rhs, overflow):
    if overflow == "saturate" and lhs.dtype.kind in "iu":
        limits = np.iinfo(lhs.dtype)
        return np.clip(lhs.astype(np.int64) + rhs, limits.min, limits.max).astype(lhs.dtype)
    with np.errstate(all="ignore"):
        return lhs + rhs


@pytest.mark.parametrize("overflow", ["wrap", "saturate"])
@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.float16, np.float32])
@given(generator=generators, shapes=shape_pairs, into=st.booleans())
def test_equals_numpy(context, dtype, overflow, generator, shapes, into):
    lhs, rhs = (any_bits(generator, shape, dtype) for shape in shapes)
    expected = expected_sum(lhs, rhs, overflow)
    out = any_bits(generator, expected.shape, dtype) if into else None
    result = refkernels.add(lhs, rhs, out=out, overflow=overflow, context=context)
    assert_array_equal(result, expected, strict=True)
    assert result is out or not into


@pytest.mark.parametrize("ratios", [(0.01, 3.9), (4.1, 20)], ids=["small_ratio", "large_ratio"])
@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int16])
@given(generator=generators, shapes=shape_pairs)
def test_quantised_sum_is_the_rounded_real_sum(context, dtype, ratios, generator, shapes):
    limits = np.iinfo(dtype)

    def quantization(scale):
        zero_point = 0 if dtype == np.int16 else int(generator.integers(limits.min, limits.max + 1))
        return Quantization(float(np.float32(scale)), zero_point)

    def steps(array):
        zeroed = array.values.astype(np.float64) - array.quantization.zero_point
        return zeroed * array.quantization.scale / target.scale

    target = quantization(0.037)
    lhs, rhs = (
        QuantizedArray(any_bits(generator, shape, dtype), quantization(target.scale * generator.uniform(*ratios)))
        for shape in shapes
    )
    with refkernels.profile() as record:
        result = refkernels.add(lhs, rhs, quantization=target, context=context)

    fixed_point = dtype != np.int16 and ratios[0] < 4
    name = "qsymm16" if dtype == np.int16 else "q8_fixed_point" if fixed_point else "q8"
    assert f"kernel {context.isa}_add_{name} " in record.tree()
    assert (result.quantization, result.values.dtype) == (target, dtype)
    exact = np.clip(steps(lhs) + steps(rhs) + target.zero_point, limits.min, limits.max)
    slack = 1 / 32 if fixed_point else 3e-7 * (np.abs(steps(lhs)) + np.abs(steps(rhs)) + 255)
    assert np.all(np.abs(result.values - exact) <= 0.5 + slack)


def test_quantize_rounds_and_saturates():
    quantized = refkernels.quantize([-100, 0.26, 100], Quantization(0.5, -3), np.int8)
    assert_array_equal(quantized.values, np.int8([-128, -2, 127]), strict=True)
    assert_array_equal(quantized.dequantize(), np.float32([-62.5, 0.5, 65]), strict=True)


@pytest.mark.parametrize("shapes", [((1_000_003,), (1_000_003,)), ((701, 503), (503,)), ((2, 300_001), (2, 1))])
@pytest.mark.parametrize("threads", [1, 3])
def test_long_sums(context, threads, shapes):
    generator = np.random.default_rng(0)
    lhs, rhs = (generator.standard_normal(shape, np.float32) for shape in shapes)
    assert_array_equal(refkernels.add(lhs, rhs, context=refkernels.Context(threads, context.isa)), lhs + rhs)


@pytest.mark.parametrize(
    ("lhs", "rhs", "out"),
    [np.s_[:, :, :], np.s_[:-1, 1:, 1:], np.s_[:, ::-1, :], np.s_[:, :1, :], np.s_[::2, 1::2, ::2]],
)
def test_out_may_overlap_the_operands(lhs, rhs, out):
    ours, theirs = np.arange(1, 501, dtype=np.int32), np.arange(1, 501, dtype=np.int32)
    refkernels.add(ours[lhs], ours[rhs], out=ours[out])
    np.add(theirs[lhs], theirs[rhs], out=theirs[out])
    assert_array_equal(ours, theirs)


def test_read_only_misaligned_and_byte_swapped_operands():
    values = np.arange(9, dtype=np.float32)
    records = np.zeros(9, [("tag", np.uint8), ("value", np.float32)])
    records["value"] = values
    misaligned = np.frombuffer(b"\0" + values.tobytes(), np.float32, offset=1)
    for operand in (np.broadcast_to(values, (2, 9)), records["value"], misaligned, values.astype(">f4")):
        assert_array_equal(refkernels.add(operand, values), operand + values)
    for part in (np.s_[:1], np.s_[:0]):
        assert_array_equal(refkernels.add(records["value"][part], misaligned[part]), 2 * values[part])


def test_a_strided_operand_is_not_copied():
    operand = np.ones((1000, 2000), np.float32)[::-1, ::2]
    out = np.empty((1000, 1000), np.float32)
    tracemalloc.start()
    refkernels.add(operand, operand.T, out=out)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < out.nbytes / 100


def test_operands_are_let_go_and_the_result_keeps_its_memory():
    operand = np.ones(1000, np.float32)
    watcher = weakref.ref(operand)
    result = refkernels.add(operand, operand)
    del operand
    gc.collect()
    refkernels.add(np.zeros(1000, np.float32), np.float32(7))
    assert watcher() is None
    assert result.flags.writeable
    assert_array_equal(result, 2)


@pytest.mark.parametrize("operation", [refkernels.add, refkernels.gemm])
def test_other_threads_run_during_a_kernel(operation):
    operand = np.ones((400, 400), np.float32)
    context = refkernels.Context(threads=1)
    gate, ran = threading.Event(), []
    other = threading.Thread(target=lambda: (gate.wait(), ran.append(True)))
    interval = sys.getswitchinterval()
    # With no forced switches, the other thread runs only if the GIL is given up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.set()
        for _ in range(20_000):
            operation(operand, operand, context=context)
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_forked_child_can_use_and_drop_its_parents_context(run_python):
    script = """if True:
        import os, signal, numpy, refkernels
        context, ones = refkernels.Context(threads=3), numpy.ones(1_000_000, "f4")
        refkernels.add(ones, ones, context=context)
        if os.fork() == 0:
            signal.alarm(60)
            print(int(refkernels.add(ones, ones, context=context).sum()))
            del context
        else:
            print(os.wait()[1])
    """
    assert run_python("-c", script).stdout.split() == ["2000000", "0"]


FLOATS = np.ones((2, 3), np.float32)
BYTES = QuantizedArray(np.ones(3, np.uint8), Quantization(1.0))


@pytest.mark.parametrize(
    ("lhs", "rhs", "options", "error", "cause"),
    [
        (FLOATS, FLOATS.astype(np.int32), {}, TypeError, "cannot add F32 and S32"),
        (FLOATS, [1.0], {}, TypeError, "rhs is float64, which is not one of uint8"),
        (None, FLOATS, {}, TypeError, "lhs is object"),
        (FLOATS, FLOATS.T, {}, ValueError, r"\[2, 3\] and \[3, 2\] do not broadcast"),
        (FLOATS, FLOATS, {"out": FLOATS[0].copy()}, ValueError, r"the destination has \[3\]"),
        (FLOATS, FLOATS, {"out": FLOATS.astype(np.float16)}, TypeError, "the destination is F16"),
        (FLOATS, FLOATS, {"out": np.broadcast_to(FLOATS, (2, 3))}, ValueError, "read-only"),
        (FLOATS, FLOATS, {"out": FLOATS.astype(">f4")}, ValueError, "byte order"),
        (FLOATS, FLOATS, {"out": []}, TypeError, "must be a NumPy array"),
        (FLOATS, FLOATS, {"overflow": "clip"}, ValueError, "one of wrap, saturate, not 'clip'"),
        (FLOATS, FLOATS, {"quantization": Quantization(1.0)}, TypeError, "QuantizedArray for both"),
        (BYTES, FLOATS, {}, TypeError, "QuantizedArray for both"),
        (BYTES, BYTES, {"overflow": "wrap"}, ValueError, "cannot wrap"),
        (BYTES, BYTES, {"quantization": Quantization(1.0, -1)}, ValueError, "zero point from 0 to 255"),
        (BYTES, BYTES, {"quantization": Quantization(1e-35)}, ValueError, "times the destination's"),
        (np.broadcast_to(np.float32(1), 2**47), np.float32(1), {}, MemoryError, "cannot allocate"),
    ],
)
def test_bad_input_names_its_cause(lhs, rhs, options, error, cause):
    with pytest.raises(error, match=cause):
        refkernels.add(lhs, rhs, **options)


def test_context_checks_its_arguments():
    assert refkernels.Context().threads == len(os.sched_getaffinity(0))
    with pytest.raises(ValueError, match="from 1 to 1024, not 0"):
        refkernels.Context(threads=0)
    with pytest.raises(ValueError, match="but not 'sve'"):
        refkernels.Context(isa="sve")
