"""The chains from a function to its kernels: on the pages, and in the terminal."""

import html
import re
from pathlib import Path

import pytest

import docgen
from docgen.query.refs import kernel_chains
from tests.support.expectations import export_json
from tests.support.links import broken_links

LIBRARY = {
    "include/ops.h": """
        struct Op { virtual void run() = 0; };
        struct Add : Op { void run() override; };
        struct Mul : Op { void run() override; };
        struct Div : Op { void run() override; };
        struct Nop : Op { void run() override {} };
        void schedule(Op& op);
        void add(), mul(), nop(), by_hand();
    """,
    "src/ops.cu": """
        #include "ops.h"
        /** Adds two vectors. */
        __global__ void add_kernel() {}
        __global__ void mul_kernel() {}
        void Add::run() { auto kernel = add_kernel; kernel<<<1, 1>>>(); }
        void Mul::run() { mul_kernel<<<1, 1>>>(); }
        void Div::run() { add_kernel<<<1, 1>>>(); }
        void schedule(Op& op) { op.run(); }
        static void prepared(Add& op) { schedule(op); }
        void add() { Add op; prepared(op); }
        void mul() { Mul op; schedule(op); }
        void nop() { Nop op; schedule(op); }
    """,
    "src/module.cpp": """
        #include <pybind11/pybind11.h>
        #include "ops.h"
        PYBIND11_MODULE(_core, m) { m.def("add", &add); }
    """,
    "net.py": "import _core\n\n\ndef forward():\n    _helper()\n\n\ndef _helper():\n    _core.add()\n",
}


@pytest.fixture(scope="module")
def export(analyse, tmp_path_factory):
    path = tmp_path_factory.mktemp("paths") / "index.json"
    path.write_bytes(export_json(analyse(LIBRARY)))
    return path


@pytest.fixture
def exported(analyse, tmp_path):
    """Takes what `analyse` takes, and gives the index that a user would load."""

    def load(files, **settings):
        (tmp_path / "index.json").write_bytes(export_json(analyse(files, **settings)))
        return docgen.load(tmp_path / "index.json")

    return load


def test_a_virtual_call_leads_to_the_override_that_the_data_takes(export):
    index = docgen.load(export)
    reached = {
        name: [steps[-1].name for steps in kernel_chains(index, index.lookup(name))]
        for name in ("::add", "mul", "nop", "schedule")
    }
    assert reached == {"::add": ["add_kernel"], "mul": ["mul_kernel"], "nop": [], "schedule": []}
    names = [symbol.qualified_name for symbol in index.path(index.lookup("::add"), index.lookup("add_kernel"))]
    assert names == ["add", "prepared", "schedule", "Op::run", "Add::run", "add_kernel"]
    assert index.path(index.lookup("schedule"), index.lookup("mul_kernel"))


def test_refs_prints_the_chain_with_its_reasons_from_both_ends(export, command):
    down, up = (
        command(export.parent, "refs", name, "--kernels", "--export", export).out for name in ("forward", "add_kernel")
    )
    assert down.splitlines()[:2] == ["CUDA", "  net.forward  net.py:4"]
    assert down.splitlines()[-1].strip() == "-> add_kernel  src/ops.cu:5  (launch through kernel, on CUDA, possible)"
    assert "\n  net.forward " in up
    assert "\n  net._helper " not in up


def test_pages_name_the_kernels_of_a_function_and_the_callers_of_a_kernel(build):
    site = build(LIBRARY)

    def text(pattern):
        (page,) = site.glob(pattern)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.read_text().replace("<wbr>", ""))).split())

    module = text("api/modules/net.html")
    assert "Reaches CUDA kernels 1 add_kernel() 8 steps" in module
    assert "Add::run() overrides it add_kernel() launch through kernel · ops.cu:5" in module
    assert "mul_kernel" not in module
    assert re.search(r"Reached from Python \d .*net\.forward\(\) 8 steps", text("api/files/src/ops.cu.html"))
    assert "CUDA (2) kernel add_kernel Adds two vectors. kernel mul_kernel" in text("api/kernels.html")
    assert broken_links(site) == []


def test_the_reference_library_names_its_own_kernels(exported):
    library = Path(__file__).parents[2] / "reference_impl"
    index = exported(library, sources=("bindings", "include", "python", "src"))
    add, gemm = (
        {steps[-1].name for steps in kernel_chains(index, index.lookup(f"refkernels.{name}"))}
        for name in ("add", "gemm")
    )
    assert {"refk::avx2::add_f32", "refk::neon::add_f32", "refk::scalar::add_f32"} <= add
    assert {"refk::avx2::gemm_tile", "refk::neon::gemm_tile", "gemm_native", "gemm_reshaped", "pack_panels"} <= gemm
    assert not add & gemm


def test_no_chain_leads_through_an_observer_a_dispatcher_or_a_long_way_round(exported):
    steps = "".join(f"void step{number}() {{ step{number - 1}(); }}\n" for number in range(1, 22))
    source = f"""
        #include <torch/library.h>
        __global__ void step0() {{}}
        __global__ void own_kernel() {{}}
        {steps.replace("step0()", "step0<<<1, 1>>>()")}
        void on_gpu() {{ own_kernel<<<1, 1>>>(); }}
        void traced() {{ step1(); }}
        TORCH_LIBRARY_IMPL(demo, CUDA, m) {{ m.impl("add", on_gpu); }}
        TORCH_LIBRARY_IMPL(demo, Tracer, m) {{ m.impl("add", traced); }}
        namespace c10 {{ struct KernelFunction {{ void (*boxed)(); void call() {{ boxed(); }} }}; }}
        c10::KernelFunction any = {{step1}};
    """
    index = exported({"a.cu": source})
    names = ("torch.ops.demo.add", "KernelFunction::call", "step20", "step21")
    reached = [[chain[-1].name for chain in kernel_chains(index, index.lookup(name))] for name in names]
    assert reached == [["own_kernel"], [], ["step0"], []]
    assert len(index.path(index.lookup("step21"), index.lookup("step0"))) == 22


OPERATORS = """
    struct Kernel { virtual void run() = 0; };
    void schedule(Kernel* kernel) { kernel->run(); }
    struct Operator {
      virtual void run() { schedule(kernel); }
      Kernel* kernel;
    };
    struct Transpose : Operator { void configure() { kernel = new TransposeKernel; } };
    struct Relu : Operator {
      void configure() { kernel = new ReluKernel; }
      void run() override { schedule(kernel); }
    };
    struct Gemm : Operator {
      void configure() { transpose.configure(); relu.configure(); multiply = new MultiplyKernel; }
      void prepare() { transpose.run(); }
      void run() override { schedule(multiply); relu.run(); }
      Transpose transpose;
      Relu relu;
      MultiplyKernel* multiply;
    };
    struct Conv : Operator {
      void configure() { inner = new Gemm; }
      void run() override { inner->run(); }
      Operator* inner;
    };
    struct Holder {
      explicit Holder(Kernel* given) : kept(given) {}
      void go() { schedule(kept); }
      Kernel* kept;
    };
    struct Net {
      Net() : holder(new OtherKernel) {}
      void forward() { holder.go(); }
      Holder holder;
    };
"""


def test_a_method_reaches_only_the_objects_of_the_fields_that_it_uses(exported):
    kernels = "".join(
        f"__global__ void {name.lower()}_kernel() {{}}\n"
        f"struct {name}Kernel : Kernel {{ void run() override {{ {name.lower()}_kernel<<<1, 1>>>(); }} }};\n"
        for name in ("Transpose", "Relu", "Multiply", "Other")
    )
    source = OPERATORS.replace("    void schedule", f"{kernels}void schedule", 1)
    index = exported({"a.cu": source})

    def chains(name):
        found = kernel_chains(index, index.lookup(name))
        return {steps[-1].name: " ".join(step.name for step in steps[1:-4]) for steps in found}

    assert chains("Gemm::prepare") == {"transpose_kernel": "Operator::run"}
    assert chains("Gemm::run") == {"multiply_kernel": "", "relu_kernel": "Relu::run"}
    assert chains("Conv::run") == {
        "multiply_kernel": "Operator::run Gemm::run",
        "relu_kernel": "Operator::run Gemm::run Relu::run",
    }
    assert chains("Net::forward") == {"other_kernel": "Holder::go"}


def test_a_chain_keeps_to_its_device_and_to_the_usual_overload(exported):
    table = """
        - func: scale.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)
          dispatch:
            CPU: a_scale_out
        - func: scale(Tensor self) -> Tensor
          dispatch:
            CPU: scale_cpu
        - func: shift(Tensor self) -> Tensor
          dispatch:
            CPU, CUDA: shift
        - func: packed(Tensor self) -> Tensor
    """
    source = """
        #include <ATen/native/DispatchStub.h>
        __global__ void any_kernel() {}
        void xnn_run_operator() { any_kernel<<<1, 1>>>(); }
        namespace at::native {
        __global__ void gpu_kernel() {}
        void on_gpu() { gpu_kernel<<<1, 1>>>(); }
        void cpu_kernel() {}
        DECLARE_DISPATCH(void (*)(), stub);
        REGISTER_CUDA_DISPATCH(stub, &on_gpu);
        REGISTER_ARCH_DISPATCH(stub, DEFAULT, &cpu_kernel);
        void a_scale_out(int device, int out) { stub(device); }
        void scale_cpu(int device) { a_scale_out(device, 0); }
        void shift(int device) { stub(device); }
        void packed(int device) { xnn_run_operator(); }
        }
    """
    index = exported({"a.cu": source, "native_functions.yaml": table})
    scale, shift, packed = (
        [[step.name.removeprefix("at::native::") for step in steps[1:]] for steps in kernel_chains(index, operator)]
        for operator in map(index.lookup, ("torch.ops.aten.scale", "torch.ops.aten.shift", "torch.ops.aten.packed"))
    )
    assert scale == [["scale_cpu", "a_scale_out", "cpu_kernel"]]
    assert shift == [["shift", "cpu_kernel"], ["shift", "on_gpu", "gpu_kernel"]]
    assert packed == []


def test_a_call_of_an_operator_takes_the_overloads_that_its_arguments_fit(exported):
    table = """
        - func: least(Tensor self, *, int seed=0) -> Tensor
          dispatch:
            CUDA: least_of_all
        - func: least.dim(Tensor self, int dim, int axis, bool keep=False) -> Tensor
          dispatch:
            CUDA: least_along
        - func: least.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)
          dispatch:
            CUDA: least_into
    """
    source = """
        #include <torch/library.h>
        __global__ void all_kernel() {}
        __global__ void along_kernel() {}
        namespace at::native {
        void least_into(int out, int self) { all_kernel<<<1, 1>>>(); }
        void least_of_all(int self, int seed) { at::least_out(0, self); }
        void least_along(int self, int dim, int axis, bool keep) { along_kernel<<<1, 1>>>(); }
        }
        void recorded(int out, int self) { at::native::least_into(out, self); }
        TORCH_LIBRARY_IMPL(aten, Autograd, m) { m.impl("least.out", recorded); }
        void one(int x) { at::least(x); }
        void three(int x) { at::least(x, f(1, 2), 0); }
    """
    index = exported({"a.cu": source, "native_functions.yaml": table})
    one, three, operator = map(index.lookup, ("one", "three", "torch.ops.aten.least"))
    reached = [[steps[-1].name for steps in kernel_chains(index, each)] for each in (one, three, operator)]
    assert reached == [["all_kernel"], ["along_kernel"], ["along_kernel", "all_kernel"]]
    by_out = [step.name.split("::")[-1] for step in kernel_chains(index, operator)[1][1:3]]
    assert by_out == ["least_of_all", "least_into"]
    assert {use.source for use in index.references_to(operator)} > {one.id, three.id}
