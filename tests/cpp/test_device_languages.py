"""HIP and Metal, the stand-ins for the libraries of kernels, and flags for one folder."""

from tests.support.expectations import unmet


def test_hip_kernels_and_their_launches(analyse):
    analysis = analyse({"a.hip": """
        #include <hip/hip_runtime.h>
        #include <hip/hip_fp16.h>
        __device__ float twice(float x) { return 2 * x; }
        __device__ float twice(__half x) { return 2 * __half2float(x); }
        template <class T> __global__ void scale(T* data) { data[threadIdx.x] = 0; }
        __global__ void fill(float* data) { data[hipThreadIdx_x] = twice(data[0]); }
        void by_brackets(float* data) { fill<<<1, 64>>>(data); }
        void by_macro(float* data, hipStream_t stream) {
            hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<float>), dim3(1), dim3(64), 0, stream, data);
        }
    """})  # fmt: skip
    expected = """
        label fill kernel
        ref fill -> twice@a.hip:3
        noref fill -> twice@a.hip:4
        calls by_brackets -> fill
        calls by_macro -> scale
    """
    assert unmet(analysis, expected) == []
    assert {symbol.language for symbol in analysis.index.symbols()} == {"hip"}
    assert {each.severity for each in analysis.diagnostics()} == {"note"}


def test_metal_kernels_keep_their_address_spaces(analyse):
    analysis = analyse({"a.metal": """
        #include <metal_stdlib>
        using namespace metal;
        static float gate(float x) { return precise::tanh(x); }
        static half gate(half x) { return x; }
        /// Gates one element.
        kernel void by_keyword(device float* out [[buffer(0)]], constant uint& count,
                               uint3 at [[thread_position_in_grid]]) {
            threadgroup float shared[32];
            out[at.x] = gate(shared[count]);
        }
        [[kernel]] void by_attribute(device half4* out) {}
    """})  # fmt: skip
    expected = """
        label by_keyword kernel
        label by_attribute kernel
        nolabel gate@a.metal:3 kernel
        brief by_keyword "Gates one element"
        signature by_keyword "kernel void by_keyword(device float* out [[buffer(0)]], constant uint& count"
        ref by_keyword -> gate@a.metal:3
        noref by_keyword -> gate@a.metal:4
    """
    assert unmet(analysis, expected) == []


def test_an_extension_resolves_its_overloads_without_pytorch_or_cuda(analyse):
    analysis = analyse({"a.cu": """
        #include <torch/extension.h>
        #include <c10/cuda/CUDAGuard.h>
        #include <cooperative_groups.h>
        #include <cub/block/block_reduce.cuh>
        #include <cuda_bf16.h>
        void run(float* data, long count);
        void run(nv_bfloat16* data, long count);
        void rank(unsigned);
        void rank(const char*);
        void forward(torch::Tensor x) {
            TORCH_CHECK(x.is_cuda(), "no device");
            AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "forward", [&] { run(x.data_ptr<scalar_t>(), x.numel()); });
        }
        __global__ void reduce(nv_bfloat16* data) {
            __shared__ cub::BlockReduce<float, 64>::TempStorage storage;
            rank(cooperative_groups::this_thread_block().thread_rank());
            run(data, cub::BlockReduce<float, 64>(storage).Sum(__bfloat162float(*data)));
        }
    """})  # fmt: skip
    expected = """
        ref forward -> run@a.cu:6
        noref forward -> run@a.cu:7
        ref reduce -> run@a.cu:7
        ref reduce -> rank@a.cu:8
        noref reduce -> rank@a.cu:9
    """
    assert unmet(analysis, expected) == []
    assert analysis.index.file("a.cu").unresolved == 0


def test_flags_for_one_folder(analyse):
    call = "int narrow(), wide();\nint {}() {{ return CHOSEN(); }}"
    files = {
        "cpu/a.cpp": call.format("on_cpu"),
        "cpu/avx/b.cpp": call.format("on_avx"),
        "cpu_old/c.cpp": call.format("old"),
    }
    analysis = analyse(
        files, folder_flags={"cpu/avx/": ("-DCHOSEN=wide",), "./cpu": ("-DCHOSEN=narrow",), "gone": ("-DX",)}
    )
    assert unmet(analysis, "calls on_cpu -> narrow\ncalls on_avx -> wide\nnoref old -> narrow") == []
    assert "gone:1: warning: folder_flags names this, but no documented file is in it" in map(
        str, analysis.diagnostics()
    )


def test_doctor_charges_each_unresolved_name_to_one_library(command, write_tree):
    both = "#include <fft/plan.h>\n#include <logger.h>\n"
    root = write_tree({
        "a.cpp": both + "fft::Plan* one;\nfft::Plan* two;\nvoid f() { emit_line(); }",
        "b.cpp": "#include <logger.h>\nvoid g() { emit_line(); }",
        "c.cpp": both + "fft::Plan* three;",
    })  # fmt: skip
    missing = command(root, "doctor").out.partition("Missing\n")[2].partition("\n\n")[0]
    lines = [line.strip() for line in missing.splitlines()]
    assert [line.partition(";")[0] for line in lines] == [
        "fft/plan.h: 3 unresolved names in 2 files",
        "logger.h: 2 unresolved names in 2 files",
        "5 unresolved names in all",
    ]
