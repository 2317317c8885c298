"""Kernels and registry entries that are found by their names, and the hops that a project states."""

import pytest

from docgen.config import Registry, StatedHop
from docgen.model.diagnostics import InputError
from docgen.project.mkdocs_file import parse_settings

KERNELS = "".join(
    f"__kernel void {name}(__global float* out) {{}}\n"
    for name in ("pool_max", "pool_avg", "pool_avg_q8", "pool_sum", "copy", "fill", "scale_2", "scale_4", "sort")
)


def test_a_name_leads_from_the_function_that_spells_it(hops):
    host = """
        #include <CL/cl.h>
        #include <cstdio>
        #include <sstream>
        #include <string>
        struct Handle {
            Handle(cl_program program, std::string name) : name_(std::move(name)) {
                clCreateKernel(program, name_.c_str(), 0);
            }
            std::string name_;
        };
        cl_program program;
        void create(const std::string& name) { Handle handle(program, name); }
        void create_pool(const std::string& kind) { create("pool_" + kind); }
        const char* chosen(bool zero) { if (zero) return "fill"; return "copy"; }

        void built(bool average, bool quantised) {
            std::string name("pool_");
            name += average ? "avg" : "max";
            if (quantised) name.append("_q8");
            create(name);
        }
        void replaced() { std::string name = "copy"; name = "fill"; create(name); name = "sort"; }
        void by_argument() { create_pool("sum"); }
        void by_result() { create(chosen(true)); }
        void by_stream(int size) { std::ostringstream name; name << "scale_" << size; create(name.str()); }
        void by_format(int size) { char name[9]; snprintf(name, 9, "scale_%d", size); create(name); }
        void unknown(const char* name) { std::puts("sort"); create(name); }
    """
    assert hops({"host.cpp": host, "k.cl": KERNELS}) == {
        "built": "pool_avg pool_avg_q8 pool_max",
        "replaced": "fill",
        "by_argument": "pool_sum",
        "by_result": "copy fill",
        "by_stream": "scale_2 scale_4",
        "by_format": "scale_2 scale_4",
    }


def test_a_metal_kernel_is_found_by_its_host_name(hops):
    shaders = """
        #include <metal_stdlib>
        template <class T> [[kernel]] void negate(device T* out) {}
        kernel void other(device float* out) {}
        #define INSTANTIATE(suffix, T) template [[host_name("neg_" #suffix)]] [[kernel]] void negate<T>(device T*);
        INSTANTIATE(f32, float)
    """
    host = 'void run(Library* library) { library->newFunction(NS::String::string("neg_f32", 4)); }'
    assert hops({"a.metal": shaders, "host.cpp": "#include <Metal/Metal.hpp>\n" + host}) == {"run": "negate"}


def test_a_dispatch_stub_leads_to_the_backend_that_is_asked_for(analyse):
    head = "#include <ATen/native/DispatchStub.h>\n"
    index = analyse({
        "ops.cpp": head + "void on_cpu() { relu_stub(kCPU, 1); }\nvoid anywhere(int on) { relu_stub(on, 1); }",
        "cpu.cpp": head + "static void relu(int) {}\nstatic void tanh_(int) {}\nREGISTER_DISPATCH(relu_stub, &relu);\n"
                   "#define BOTH(op) REGISTER_DISPATCH(op##stub, &op)\nBOTH(tanh_);\n"
                   "void use() { tanh_stub(kCPU, 1); }",
        "gpu.cu": head + "static void relu(int) {}\nREGISTER_DISPATCH(relu_stub, &relu);",
    }).index  # fmt: skip
    found = {
        (index.symbol(use.source).name, index.symbol(use.target).locations[0].file, use.backend, use.exact)
        for use in index.references()
        if use.reason
    }
    assert found == {
        ("on_cpu", "cpu.cpp", "CPU", True),
        ("anywhere", "cpu.cpp", "CPU", False),
        ("anywhere", "gpu.cu", "CUDA", False),
        ("use", "cpu.cpp", "CPU", True),
    }


REGISTRY = """
    typedef void (*Op)();
    int enter(const char*, Op);
    Op find_op(int version, const char* name);
    #define REGISTER_OP(name, op) static int op##_entered = enter(name, op)
    void add(), mul();
    REGISTER_OP("add", add);
    REGISTER_OP("mul", mul);
    void sum() { find_op(1, "add")(); }
    void any(const char* name) { find_op(1, name)(); }
"""


def test_a_registry_stated_in_the_settings_or_in_a_comment(hops):
    registry = Registry(register="REGISTER_OP(key, function)", lookup="find_op(_, key)")
    comment = "// docgen: registry REGISTER_OP(key, function) find_op(_, key)\r\n"
    assert hops({"a.cpp": REGISTRY}) == {}
    assert hops({"a.cpp": REGISTRY}, registries=(registry,)) == {"sum": "add", "any": "add mul"}
    assert hops({"a.cpp": REGISTRY, "b.h": comment}) == {"sum": "add", "any": "add mul"}


def test_a_hop_stated_in_the_settings_or_in_a_comment(analyse):
    files = {
        "k.cl": KERNELS,
        "a.cpp": "namespace a { void twin(); }\nnamespace b { void twin(); }\n"
        "void jit() {\n/* docgen:\u00a0calls copy, fill\u00a0on GPU */\n}",
        "m.py": "def run():\n    pass  # docgen: calls jit\n\n\ndef other():\n    pass  # docgen: calls twin\n",
    }
    analysis = analyse(files, hops=(StatedHop(source="m.other", target="sort", reason="a graph runs it"),))
    index = analysis.index
    assert {
        (index.symbol(use.source).name, index.symbol(use.target).name, use.reason, use.backend)
        for use in index.references()
    } == {
        ("jit", "copy", "stated in a comment", "GPU"),
        ("jit", "fill", "stated in a comment", "GPU"),
        ("run", "jit", "stated in a comment", ""),
        ("other", "sort", "a graph runs it", ""),
    }
    assert [str(each) for each in analysis.diagnostics()] == [
        "m.py:6: warning: a stated hop is left out: twin could mean a::twin or b::twin"
    ]


def test_a_registry_without_its_roles_is_refused():
    with pytest.raises(InputError, match=r"`REGISTER\(a, b\)` is not of the form REGISTER\(key, function\)"):
        parse_settings({"registries": [{"register": "REGISTER(a, b)"}]})


def test_a_name_belongs_to_the_function_that_spells_more_of_it(analyse):
    host = """
        #include <string>
        void clCreateKernel(int, std::string);
        void plain(std::string layout) { clCreateKernel(0, "pool_" + layout); }
        void largest(std::string layout) { clCreateKernel(0, "pool_max_" + layout); }
    """
    kernels = "".join(f"__kernel void pool_{name}() {{}}\n" for name in ("rows", "max_rows", "by_columns"))
    index = analyse({"host.cpp": host, "k.cl": kernels}).index
    hops = {(index.symbol(use.source).name, index.symbol(use.target).name) for use in index.references() if use.reason}
    assert hops == {("plain", "pool_rows"), ("plain", "pool_by_columns"), ("largest", "pool_max_rows")}
