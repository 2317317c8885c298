from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import refkernels
from array_makers import assert_rounded_sum, generators, normal
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

METHODS = ["auto", "native", "reshaped_rhs_only", "reshaped"]
extents = st.one_of(st.integers(0, 20), st.integers(21, 300))
factors = st.sampled_from([1.0, 0.0, -0.75, 2.5])


@st.composite
def problems(draw):
    generator = draw(generators)
    m, n, k = draw(extents), draw(extents), draw(extents)
    rows = draw(st.sampled_from([(m,), (), (3, m), (2, 2, m % 7)]))
    c_shape = draw(st.sampled_from([None, (n,), (*rows, n), (*rows, 1), ()]))
    return generator, (*rows, k), (k, n), c_shape, draw(factors), draw(factors), draw(st.booleans())


def check_against_numpy(problem, dtype, **options):
    generator, a_shape, b_shape, c_shape, alpha, beta, into = problem
    a, b = normal(generator, a_shape, dtype), normal(generator, b_shape, dtype)
    c = None if c_shape is None else normal(generator, c_shape, dtype)
    addend = 0 if c is None else beta * c.astype(np.float64)
    exact = alpha * (a.astype(np.float64) @ b.astype(np.float64)) + addend
    magnitude = abs(alpha) * (np.abs(a, dtype=np.float64) @ np.abs(b, dtype=np.float64)) + np.abs(addend)
    out = normal(generator, exact.shape, dtype) if into else None
    result = refkernels.gemm(a, b, c, alpha=alpha, beta=beta, out=out, **options)
    assert result.dtype == dtype
    assert_rounded_sum(result, exact, magnitude)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@given(problem=problems())
def test_cpu_equals_numpy(context, dtype, method, problem):
    check_against_numpy(problem, dtype, method=method, context=context)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@given(problem=problems())
def test_opencl_equals_numpy(dtype, method, problem):
    check_against_numpy(problem, dtype, method=method, backend="opencl")


def test_neither_method_nor_threads_change_a_bit(context):
    generator = np.random.default_rng(0)
    a, b = generator.standard_normal((401, 523), np.float32), generator.standard_normal((523, 531), np.float32)
    single = refkernels.gemm(a, b, context=refkernels.Context(1, context.isa))
    assert_rounded_sum(single, a.astype(np.float64) @ b, np.abs(a) @ np.abs(b))
    for method in METHODS:
        assert_array_equal(refkernels.gemm(a, b, method=method, context=context), single)


@pytest.mark.parametrize(
    ("backend", "method", "kernels"),
    [
        ("cpu", "native", ["scalar_gemm_6x8"]),
        ("cpu", "reshaped_rhs_only", ["pack_b", "scalar_gemm_6x8"]),
        ("cpu", "reshaped", ["pack_b", "pack_a", "scalar_gemm_6x8"]),
        ("opencl", "native", ["opencl_gemm_native"]),
        ("opencl", "reshaped_rhs_only", ["opencl_pack_panels", "opencl_gemm_reshaped_rhs_only"]),
        ("opencl", "reshaped", ["opencl_pack_panels", "opencl_pack_panels", "opencl_gemm_reshaped"]),
    ],
)
def test_each_variant_runs_its_own_kernels(backend, method, kernels):
    square = np.ones((9, 9), np.float32)
    with refkernels.profile() as record:
        refkernels.gemm(square, square, method=method, backend=backend, context=refkernels.Context(isa="scalar"))
    assert [line.split()[1] for line in record.tree().splitlines()[1:]] == kernels


@pytest.mark.parametrize("backend", ["cpu", "opencl"])
def test_c_is_not_read_when_beta_is_zero(backend):
    ones = np.ones((3, 3), np.float32)
    assert_array_equal(refkernels.gemm(ones, ones, ones * np.nan, beta=0, backend=backend), 3)


@pytest.mark.parametrize("backend", ["cpu", "opencl"])
@pytest.mark.parametrize("target", range(3))
def test_out_may_be_any_operand(backend, target):
    operands = list(np.random.default_rng(0).integers(-3, 4, (3, 300, 300)).astype(np.float32))
    expected = operands[0] @ operands[1] + operands[2]
    assert_array_equal(refkernels.gemm(*operands, out=operands[target], backend=backend), expected)


@pytest.mark.parametrize("backend", ["cpu", "opencl"])
def test_python_threads_share_a_context(backend):
    squares = np.random.default_rng(0).integers(-3, 4, (24, 130, 130)).astype(np.float32)
    with ThreadPoolExecutor(4) as pool:
        products = list(pool.map(lambda square: refkernels.gemm(square, square, backend=backend), squares))
    assert_array_equal(products, squares @ squares)


def test_a_missing_opencl_device_is_named(run_python, monkeypatch, tmp_path):
    monkeypatch.setenv("OCL_ICD_VENDORS", str(tmp_path))
    failed = run_python("-m", "refkernels", "profile", "--backend", "opencl")
    assert failed.returncode == 1
    assert failed.stderr.startswith("refkernels: hidden: no OpenCL device: no driver is installed")
    assert "OpenCL is skipped: no OpenCL device" in run_python("-m", "refkernels", "demo").stdout


A = np.ones((2, 3), np.float32)


@pytest.mark.parametrize(
    ("operands", "options", "error", "cause"),
    [
        ((A, A), {}, ValueError, "A has 3 columns but B has 2 rows"),
        ((A, A[0]), {}, ValueError, "B must be a matrix"),
        ((A, A.T.astype(np.float16)), {}, TypeError, "not F32 and F16"),
        ((A.astype(np.float64), A.T), {}, TypeError, "a is float64"),
        ((A, A.T, A[0]), {}, ValueError, r"C has the shape \[3\]"),
        ((A, A.T), {"out": A.copy()}, ValueError, r"the destination has \[2, 3\]"),
        ((A, A.T), {"method": "fast"}, ValueError, "method must be one of auto, native"),
        ((A, A.T), {"backend": "cuda"}, ValueError, "backend must be one of cpu, opencl"),
    ],
)
def test_bad_input_names_its_cause(operands, options, error, cause):
    with pytest.raises(error, match=cause):
        refkernels.gemm(*operands, **options)
