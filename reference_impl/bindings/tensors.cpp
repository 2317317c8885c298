/// @file
/// @brief Tensors, for Python.
#include "array_buffer.hpp"

namespace refk::python {
namespace {

using namespace nb::literals;

/// Makes a tensor that shares the memory of @p array and keeps it alive, if ArrayBuffer::tensor() can.
std::optional<Tensor> wrap_array(nb::handle array, std::optional<Quantization> quantization) {
    const std::shared_ptr<ArrayBuffer> buffer(new ArrayBuffer(array, false), [](ArrayBuffer* released) {
        const nb::gil_scoped_acquire gil;
        delete released;
    });
    return buffer->tensor(quantization, buffer);
}

Tensor allocate_tensor(const TensorInfo& info) {
    Tensor tensor(info);
    raise_if_error(tensor.allocate());
    return tensor;
}

/// Makes a destination for an operation to describe and allocate.
Tensor unset_tensor(std::optional<Quantization> quantization) {
    return Tensor(TensorInfo({}, DataType::Unknown, quantization.value_or(Quantization{})));
}

}  // namespace

void bind_tensors(nb::module_& module) {
    nb::class_<Quantization>(module, "Quantization").def(nb::init<float, std::int32_t>(), "scale"_a, "zero_point"_a);

    nb::class_<TensorInfo>(module, "TensorInfo").def("__eq__", &TensorInfo::operator==, nb::is_operator());

    nb::class_<Tensor>(module, "Tensor")
        .def_prop_ro("info", &Tensor::info, nb::rv_policy::copy)
        .def("overlaps", &Tensor::overlaps, "other"_a)
        .def("can_be_written_from", &Tensor::can_be_written_from, "source"_a)
        .def("numpy", &to_numpy);

    module.def("wrap", &wrap_array, "array"_a, "quantization"_a.none());
    module.def("allocate", &allocate_tensor, "info"_a);
    module.def("unset", &unset_tensor, "quantization"_a.none());
}

}  // namespace refk::python
