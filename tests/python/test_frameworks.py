"""The hops that PyTorch, Triton and ctypes make on a caller's behalf. None of them is installed."""

import pytest

from tests.support.expectations import unmet


def hops(index, source):
    return {(index.symbol(r.target).name, r.backend, r.exact) for r in index.references_from(source) if r.reason}


def test_modules_and_functions(check):
    check(
        """
        import torch
        from torch import nn
        from torch.utils.checkpoint import checkpoint
        class Fn(torch.autograd.Function):
            @staticmethod
            def forward(ctx): ...
            @staticmethod
            def backward(ctx): ...
        class Own(Fn):
            @classmethod
            def apply(cls): ...
        class A(nn.Module):
            def forward(self): ...
        class B(nn.Linear):
            def forward(self): ...
        class Plain:
            def forward(self): ...
        run = Fn.apply
        class Net(nn.Module):
            def __init__(self, flag):
                self.one, self.either = A().to("cuda"), A() if flag else B()
                self.both = nn.Sequential(A(), B())
                self.layers = nn.ModuleList()
                self.layers.append(B())
                self.plain = Plain()
            def direct(self): self.one(); self.plain()
            def choice(self): self.either()
            def chain(self): self.both()
            def loop(self):
                for layer in self.layers: checkpoint(layer)
            def compiled(self): torch.compile(self.one)()
        def aliased(): run()
        def replaced(): Own.apply()
        """,
        """
        ref m.Net.direct -> m.A.forward
        noref m.Net.direct -> m.Plain.forward
        candidate m.Net.choice -> m.A.forward
        ref m.Net.chain -> m.A.forward
        ref m.Net.chain -> m.B.forward
        ref m.Net.loop -> m.B.forward
        ref m.Net.compiled -> m.A.forward
        ref m.aliased -> m.Fn.forward
        ref m.aliased -> m.Fn.backward
        noref m.replaced -> m.Fn.forward
        """,
    )


def test_triton_launches(check):
    index = check(
        """
        import triton
        from torch.library import wrap_triton
        @triton.jit
        def helper(x): return x
        @triton.heuristics({})
        @triton.jit(debug=True)
        def _tuned(): helper(1)
        @triton.jit
        def first(): ...
        def second(): ...
        compiled = triton.jit(second)
        def launch(grid): _tuned[grid](); wrap_triton(first)[grid](); compiled[grid]()
        def choose(grid, flag): (first if flag else _tuned)[grid]()
        """,
        "calls m.launch -> m._tuned\nlabel m.first kernel\nlabel m.second kernel\nnolabel m.helper kernel",
    )
    assert hops(index, "py:m:launch") == {(name, "Triton", True) for name in ("_tuned", "first", "second")}
    assert hops(index, "py:m:choose") == {("_tuned", "Triton", False), ("first", "Triton", False)}


def test_operators_that_python_registers(check):
    index = check(
        """
        import torch
        from torch.library import Library, custom_op, impl
        SPACE = "demo"
        lib = Library(SPACE, "DEF")
        lib.define("scale(Tensor x, float by=2) -> Tensor")
        def scale_cpu(): ...
        lib.impl("scale", scale_cpu, "CPU")
        @impl(lib, "scale", "CUDA")
        def scale_cuda(): ...
        torch.library.define(f"{SPACE}::only", "(Tensor x) -> ()")
        def only_any(): ...
        torch.library.register_kernel(torch.ops.demo.only.default, ("cpu", "mps"))(only_any)
        @custom_op("demo::crop", mutates_args=())
        def crop(x: int, size: int = 3) -> int: "Crops."
        @crop.register_kernel("cuda")
        def crop_cuda(): ...
        @crop.register_fake
        def crop_shape(): ...
        torch.library.define(input(), "(Tensor x) -> ()")
        def register(name: str, function, target: Library | None = None, key="CUDA"):
            (target or lib).define(name + infer_schema(function))
            (target or lib).impl(name, function, dispatch_key=key)
        def fused(x: int): ...
        register(name="fused", function=fused, key="XPU")
        ops = torch.ops.demo
        def use(): ops.scale(); crop(1); torch.ops.aten.absent()
        """,
        """
        brief torch.ops.demo.crop Crops.
        calls m.use -> torch.ops.demo.scale
        calls m.use -> torch.ops.demo.crop
        nosymbol torch.ops.aten.absent
        diagnostic m.py 'named at run time'
        """,
    )
    assert [index.symbol(f"op:demo::{name}").declaration.text for name in ("scale", "only", "crop")] == [
        "scale(Tensor x, float by=2) -> Tensor",
        "only(Tensor x) -> ()",
        "crop(x: int, size: int = 3) -> int",
    ]
    assert hops(index, "op:demo::fused") == {("fused", "XPU", True)}
    assert len(index.diagnostics) == 1
    assert hops(index, "op:demo::scale") == {("scale_cpu", "CPU", False), ("scale_cuda", "CUDA", False)}
    assert hops(index, "op:demo::only") == {("only_any", "CPU", True), ("only_any", "MPS", True)}
    assert hops(index, "op:demo::crop") == {
        ("crop", "", False),
        ("crop_cuda", "CUDA", False),
        ("crop_shape", "Meta", False),
    }


NATIVE = {
    "setup.py": 'CUDAExtension("pkg._C", ["ops.cpp"])',
    "ops.cpp": """
        #include <torch/library.h>
        #define LIBRARY(name, m) TORCH_LIBRARY(name, m)
        void on_cpu(); void on_gpu(); void old_cpu(); void inner(); void simple(int size);
        struct Functor { void operator()() {} };
        struct Pool : torch::autograd::Function<Pool> { static void forward() {} static void backward() {} };
        void pool() { Pool::apply(); }
        void named() { c10::Dispatcher::singleton().findSchemaOrThrow("demo::roi", ""); }
        void more(torch::Library& m) { m.impl("roi", torch::kCUDA, TORCH_FN(on_gpu)); }
        TORCH_LIBRARY_FRAGMENT(demo, m) {
          m.def(TORCH_SELECTIVE_SCHEMA("demo::roi(Tensor x, " "int size=7) -> Tensor"));
          m.def("roi.out(Tensor x, *, Tensor(a!) out) -> Tensor(a!)");
          more(m);
        }
        TORCH_LIBRARY_IMPL(demo, CPU, m) { m.impl("roi", [] { on_cpu(); }); }
        TORCH_LIBRARY_IMPL(demo, Named, m) { m.impl("roi", torch::CppFunction::makeFallthrough()); }
        LIBRARY(TORCH_EXTENSION_NAME, ops) { ops.def("simple", &simple); }
        static auto old = torch::RegisterOperators("old::a", &inner).op(
            torch::RegisterOperators::options().schema("old::b(int x) -> int")
                .kernel<decltype(old_cpu), &old_cpu>(c10::DispatchKey::CPU).kernel<Functor>(c10::DispatchKey::XLA));
    """,
    "aten/native_functions.yaml": """
        - func: gelu(Tensor self) -> Tensor
          python_module: nn
          dispatch:
            CPU, CUDA: gelu_any
        - func: norm(Tensor self, int dim) -> Tensor
          variants: function, method
        - func: broken
          dispatch: [
    """,
    "aten/norm.cpp": """
        namespace at { class Tensor; namespace native {
        void gelu_any(const Tensor& self) {}
        void norm(const Tensor& self, int dim) { at::gelu(self); }
        void norm(const Tensor& self) { self.norm(0); }
        } }
    """,
    "torch/__init__.py": "",
    "torch/_C/__init__.pyi": "class _TensorBase:\n    def norm(self): ...",
    "torch/use.py": "import torch\ndef f(): torch._C._nn.gelu(); torch.norm(); torch.ops.demo.roi.out()",
}


@pytest.fixture(scope="module")
def native(analyse):
    return analyse(NATIVE)


def test_operators_that_native_code_registers(native):
    expected = """
        binds torch.ops._C.simple -> simple
        binds torch.ops.old.a -> inner
        calls named -> torch.ops.demo.roi
        calls torch.use.f -> torch.ops.demo.roi
        ref pool -> Pool::forward
        ref pool -> Pool::backward
        ref torch.use.f -> torch.ops.aten.gelu
        calls at::native::norm@aten/norm.cpp:3 -> torch.ops.aten.gelu
        ref torch.use.f -> torch.ops.aten.norm
        binds torch._C._TensorBase.norm -> torch.ops.aten.norm
        ref torch.ops.aten.norm -> at::native::norm@aten/norm.cpp:3
        noref torch.ops.aten.norm -> at::native::norm@aten/norm.cpp:4
        diagnostic aten/native_functions.yaml 'from here on are left out'
    """
    assert unmet(native, expected) == []
    index = native.index
    assert index.symbol("op:demo::roi").declaration.text == "roi(Tensor x, int size=7) -> Tensor"
    assert index.symbol("op:_C::simple").declaration.text == "simple(int size)"
    assert [each.name for each in index.symbol("op:demo::roi").overloads] == ["roi.out"]
    assert hops(index, "op:demo::roi") == {("on_cpu", "CPU", False), ("on_gpu", "CUDA", False)}
    assert hops(index, "op:old::b") == {("old_cpu", "CPU", False), ("operator()", "XLA", False)}
    assert hops(index, "op:aten::gelu") == {("gelu_any", "CPU", True), ("gelu_any", "CUDA", True)}


def test_a_wrapper_around_a_shared_library(check):
    check(
        {
            "lib.c": "void tick(void) {}\nvoid close_all(void) {}",
            "m.py": """
                import ctypes
                class Wrapper:
                    def __init__(self, handle): self._handle = handle
                    def __getattr__(self, name): return getattr(self._handle, name)
                    def close_all(self): ...
                lib, other = Wrapper(ctypes.CDLL("a.so")), Wrapper(object())
                def f(): lib.tick(); lib.close_all()
                def g(): other.tick()
            """,
        },
        "ref m.f -> tick\nnoref m.f -> close_all\nnoref m.g -> tick",
    )


def test_a_generated_binding_that_is_present_leads_to_its_operator(analyse):
    module = """
        #include <Python.h>
        static PyObject* wrap_gelu(PyObject*, PyObject*) { return nullptr; }
        static PyMethodDef functions[] = {{"gelu", wrap_gelu, METH_VARARGS, nullptr}, {nullptr}};
        static PyModuleDef module = {PyModuleDef_HEAD_INIT, "torch._C._nn", nullptr, -1, functions};
        PyObject* make() { return PyModule_Create(&module); }
    """
    expected = "calls torch.use.f -> torch._C._nn.gelu\nbinds torch._C._nn.gelu -> torch.ops.aten.gelu"
    assert unmet(analyse(NATIVE | {"torch/csrc/nn.cpp": module}), expected) == []
