/// @file
/// @brief The workloads, for Python.
#include <nanobind/stl/array.h>

#include "bindings.hpp"
#include "refk/runtime/context.hpp"
#include "refk/workloads/activation_workload.hpp"
#include "refk/workloads/add_workload.hpp"
#include "refk/workloads/convolution_workload.hpp"
#include "refk/workloads/fully_connected_workload.hpp"
#include "refk/workloads/slice_workloads.hpp"

namespace refk::python {
namespace {

using namespace nb::literals;

/// A workload refers to its context, the first argument of its constructor.
using KeepContext = nb::keep_alive<1, 2>;

void bind_elementwise(nb::module_& module) {
    nb::class_<AddWorkload, Workload>(module, "AddWorkload")
        .def(nb::init<Context&, std::string, OverflowPolicy>(), KeepContext())
        .def("execute", &AddWorkload::execute, "inputs"_a, "output"_a, ReleaseGil());

    nb::enum_<ActivationFunction>(module, "ActivationFunction")
        .value("relu", ActivationFunction::Relu)
        .value("relu6", ActivationFunction::Relu6)
        .value("sigmoid", ActivationFunction::Sigmoid)
        .value("tanh", ActivationFunction::Tanh);
    nb::class_<ActivationWorkload, Workload>(module, "ActivationWorkload")
        .def(nb::init<Context&, std::string, ActivationFunction>(), KeepContext())
        .def("execute", &ActivationWorkload::execute, "inputs"_a, "output"_a, ReleaseGil());
}

void bind_slices(nb::module_& module) {
    nb::class_<ViewWorkload, Workload>(module, "ViewWorkload")
        .def("execute", &ViewWorkload::execute, "inputs"_a, "output"_a, ReleaseGil());
    nb::class_<SliceWorkload, ViewWorkload>(module, "SliceWorkload")
        .def(nb::init<Context&, std::string, Shape, Shape>(), KeepContext());
    nb::class_<SliceBounds>(module, "SliceBounds")
        .def(nb::init<std::optional<std::int64_t>, std::optional<std::int64_t>, std::int64_t>(), "start"_a.none(),
             "stop"_a.none(), "step"_a);
    nb::class_<StridedSliceWorkload, ViewWorkload>(module, "StridedSliceWorkload")
        .def(nb::init<Context&, std::string, std::vector<SliceBounds>>(), KeepContext());
}

void bind_weighted(nb::module_& module) {
    nb::class_<FullyConnectedWorkload, Workload>(module, "FullyConnectedWorkload")
        .def(nb::init<Context&, std::string, Tensor, std::optional<Tensor>, Backend>(), "context"_a, "name"_a,
             "weights"_a, "bias"_a.none(), "backend"_a, KeepContext())
        .def("execute", &FullyConnectedWorkload::execute, "inputs"_a, "output"_a, ReleaseGil());

    using Pair = std::array<std::int32_t, 2>;
    nb::enum_<ConvolutionMethod>(module, "ConvolutionMethod")
        .value("auto", ConvolutionMethod::Auto)
        .value("direct", ConvolutionMethod::Direct)
        .value("gemm", ConvolutionMethod::Gemm);
    nb::class_<ConvolutionOptions>(module, "ConvolutionOptions")
        .def(nb::init<Pair, Pair, Pair, ConvolutionMethod>(), "stride"_a, "padding"_a, "dilation"_a, "method"_a);
    nb::class_<Convolution2dWorkload, Workload>(module, "Convolution2dWorkload")
        .def(nb::init<Context&, std::string, Tensor, std::optional<Tensor>, ConvolutionOptions>(), "context"_a,
             "name"_a, "weights"_a, "bias"_a.none(), "options"_a, KeepContext())
        .def_prop_ro("method", &Convolution2dWorkload::method)
        .def("execute", &Convolution2dWorkload::execute, "inputs"_a, "output"_a, ReleaseGil());
}

}  // namespace

void bind_workloads(nb::module_& module) {
    nb::class_<Workload>(module, "Workload")
        .def_prop_ro("name", &Workload::name)
        .def_prop_ro("guid", &Workload::guid)
        .def_prop_ro("output_info", &Workload::output_info, nb::rv_policy::copy)
        .def("configure", &Workload::configure, "inputs"_a);
    bind_elementwise(module);
    bind_slices(module);
    bind_weighted(module);
}

}  // namespace refk::python
