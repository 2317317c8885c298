/// @file
/// @brief The context, addition and GEMM, for Python.
#include "array_buffer.hpp"
#include "refk/gemm/gemm.hpp"
#include "refk/kernels/add_kernel.hpp"
#include "refk/runtime/context.hpp"

namespace refk::python {
namespace {

using namespace nb::literals;

/// Adds arrays that need no preparation, without a Python object for each tensor.
/// @return The sum, or `None` if an array has to be copied or refused, which the caller then sees to.
nb::object try_add(Context& context, nb::handle lhs, nb::handle rhs, nb::handle out, bool saturate) {
    const ArrayBuffer lhs_buffer(lhs, false), rhs_buffer(rhs, false);
    std::optional<ArrayBuffer> out_buffer;
    if (!out.is_none()) {
        out_buffer.emplace(out, true);
    }
    const std::optional<Tensor> first = lhs_buffer.tensor(), second = rhs_buffer.tensor();
    std::optional<Tensor> dst = out_buffer ? out_buffer->tensor() : Tensor();
    if (!first || !second || !dst || !dst->can_be_written_from(*first) || !dst->can_be_written_from(*second)) {
        return nb::none();
    }
    raise_if_error([&] {
        const nb::gil_scoped_release released;
        return add(context, *first, *second, *dst, saturate ? OverflowPolicy::Saturate : OverflowPolicy::Wrap);
    }());
    return out_buffer ? nb::borrow(out) : to_numpy(nb::cast(std::move(*dst)));
}

std::string opencl_device() {
    std::string name;
    raise_if_error(opencl_device_name(name));
    return name;
}

}  // namespace

void bind_operations(nb::module_& module) {
    nb::enum_<Isa>(module, "Isa")
        .value("scalar", Isa::Scalar)
        .value("neon", Isa::Neon)
        .value("avx2", Isa::Avx2)
        .value("avx512", Isa::Avx512);
    module.def("available_isas", &available_isas);

    nb::class_<Context>(module, "Context")
        .def(nb::init<int, Isa>(), "threads"_a, "max_isa"_a)
        .def_prop_ro("threads", [](Context& context) { return context.scheduler().threads(); });

    nb::enum_<OverflowPolicy>(module, "OverflowPolicy")
        .value("wrap", OverflowPolicy::Wrap)
        .value("saturate", OverflowPolicy::Saturate);
    module.def("add", &refk::add, "context"_a, "lhs"_a, "rhs"_a, "dst"_a, "policy"_a, ReleaseGil());
    module.def("try_add", &try_add, "context"_a, "lhs"_a, "rhs"_a, "out"_a.none(), "saturate"_a);

    nb::enum_<GemmMethod>(module, "GemmMethod")
        .value("auto", GemmMethod::Auto)
        .value("native", GemmMethod::Native)
        .value("reshaped_rhs_only", GemmMethod::ReshapedRhsOnly)
        .value("reshaped", GemmMethod::Reshaped);
    nb::enum_<Backend>(module, "Backend").value("cpu", Backend::Cpu).value("opencl", Backend::OpenCl);
    nb::class_<GemmOptions>(module, "GemmOptions")
        .def(nb::init<float, float, bool, GemmMethod, Backend>(), "alpha"_a, "beta"_a, "constant_b"_a, "method"_a,
             "backend"_a);
    module.def("gemm", &refk::gemm, "context"_a, "a"_a, "b"_a, "c"_a.none(), "dst"_a, "options"_a, ReleaseGil());
    module.def("opencl_device", &opencl_device);
}

}  // namespace refk::python
