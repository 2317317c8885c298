/// @file
/// @brief Sharing memory between NumPy arrays and tensors.
#include <nanobind/ndarray.h>

#include "bindings.hpp"
#include "refk/core/tensor.hpp"

namespace refk::python {
namespace {

using namespace nb::literals;

using AnyArray = nb::ndarray<nb::ro, nb::device::cpu>;

nb::dlpack::dtype storage_type(DataType type) {
    using Code = nb::dlpack::dtype_code;
    const bool is_unsigned = type == DataType::U8 || type == DataType::QASYMM8;
    const Code code = is_float(type) ? Code::Float : (is_unsigned ? Code::UInt : Code::Int);
    return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * element_size(type)), 1};
}

/// Makes a tensor that shares the memory of @p array and keeps it alive.
Tensor wrap_array(const AnyArray& array, DataType type, Quantization quantization) {
    if (array.dtype() != storage_type(type)) {
        raise_if_error(make_error(ErrorCode::TypeMismatch, "the array's elements are not those of ", type));
    }
    TensorInfo info(Shape(array.shape_ptr(), array.shape_ptr() + array.ndim()),
                    Strides(array.stride_ptr(), array.stride_ptr() + array.ndim()), type, quantization);
    void* data = array.size() > 0 ? const_cast<void*>(array.data()) : nullptr;
    return {std::move(info), data, std::make_shared<AnyArray>(array)};
}

Tensor allocate_tensor(const TensorInfo& info) {
    Tensor tensor(info);
    raise_if_error(tensor.allocate());
    return tensor;
}

/// Makes an array that shares the memory of a tensor and keeps it alive.
nb::ndarray<nb::numpy> to_numpy(nb::pointer_and_handle<Tensor> tensor) {
    const TensorInfo& info = tensor.p->info();
    raise_if_error(tensor.p->validate_against(info, "the tensor"));
    const std::vector<std::size_t> shape(info.shape().begin(), info.shape().end());
    return {tensor.p->data(), shape.size(), shape.data(), tensor.h, info.strides().data(), storage_type(info.type())};
}

}  // namespace

void bind_tensors(nb::module_& module) {
    nb::enum_<DataType>(module, "DataType")
        .value("U8", DataType::U8)
        .value("S16", DataType::S16)
        .value("S32", DataType::S32)
        .value("F16", DataType::F16)
        .value("F32", DataType::F32)
        .value("QASYMM8", DataType::QASYMM8)
        .value("QASYMM8_SIGNED", DataType::QASYMM8_SIGNED)
        .value("QSYMM16", DataType::QSYMM16);

    nb::class_<Quantization>(module, "Quantization")
        .def(nb::init<float, std::int32_t>(), "scale"_a = 0.0f, "zero_point"_a = 0);

    nb::class_<TensorInfo>(module, "TensorInfo").def("__eq__", &TensorInfo::operator==, nb::is_operator());

    nb::class_<Tensor>(module, "Tensor")
        .def_prop_ro("info", &Tensor::info, nb::rv_policy::copy)
        .def("overlaps", &Tensor::overlaps, "other"_a)
        .def("can_be_written_from", &Tensor::can_be_written_from, "source"_a)
        .def("numpy", &to_numpy);

    module.def("wrap", &wrap_array, "array"_a.noconvert(), "type"_a, "quantization"_a);
    module.def("allocate", &allocate_tensor, "info"_a);
    module.def(
        "unset", [](Quantization quantization) { return Tensor(TensorInfo({}, DataType::Unknown, quantization)); },
        "quantization"_a);
}

}  // namespace refk::python
