/// @file
/// @brief Translating between the element types and strides of arrays and those of tensors.
#include "array_buffer.hpp"

#include <nanobind/ndarray.h>

#include <bit>

namespace refk::python {
namespace {

/// Reads a format of Python's `struct` module, in which a prefix may give the byte order.
DataType parse_format(std::string_view format, bool quantized) {
    using enum DataType;
    static_assert(std::endian::native == std::endian::little);
    format.remove_prefix(format.starts_with('<') || format.starts_with('=') ? 1 : 0);
    switch (format.size() == 1 ? format[0] : '\0') {
        case 'B':
            return quantized ? QASYMM8 : U8;
        case 'b':
            return quantized ? QASYMM8_SIGNED : Unknown;
        case 'h':
            return quantized ? QSYMM16 : S16;
        case 'i':
            return quantized ? Unknown : S32;
        case 'e':
            return quantized ? Unknown : F16;
        case 'f':
            return quantized ? Unknown : F32;
        default:
            return Unknown;
    }
}

nb::dlpack::dtype storage_type(DataType type) {
    using Code = nb::dlpack::dtype_code;
    const bool is_unsigned = type == DataType::U8 || type == DataType::QASYMM8;
    const Code code = is_float(type) ? Code::Float : (is_unsigned ? Code::UInt : Code::Int);
    return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * element_size(type)), 1};
}

}  // namespace

ArrayBuffer::ArrayBuffer(nb::handle array, bool writable) noexcept
    : held_(PyObject_GetBuffer(array.ptr(), &view_, writable ? PyBUF_RECORDS : PyBUF_RECORDS_RO) == 0) {
    if (!held_) {
        PyErr_Clear();
    }
}

ArrayBuffer::~ArrayBuffer() {
    if (held_) {
        PyBuffer_Release(&view_);
    }
}

std::optional<Tensor> ArrayBuffer::tensor(std::optional<Quantization> quantization, std::shared_ptr<void> owner) const {
    const DataType type = held_ ? parse_format(view_.format, quantization.has_value()) : DataType::Unknown;
    if (type == DataType::Unknown) {
        return std::nullopt;
    }
    auto misalignment = reinterpret_cast<std::intptr_t>(view_.buf);
    Strides strides(view_.ndim);
    for (int dimension = 0; dimension < view_.ndim; ++dimension) {
        misalignment |= view_.shape[dimension] > 1 ? view_.strides[dimension] : 0;
        strides[dimension] = view_.strides[dimension] / view_.itemsize;
    }
    if (view_.len > 0 && misalignment % view_.itemsize != 0) {
        return std::nullopt;
    }
    TensorInfo info(Shape(view_.shape, view_.shape + view_.ndim), std::move(strides), type,
                    quantization.value_or(Quantization{}));
    return Tensor(std::move(info), view_.len > 0 ? view_.buf : nullptr, std::move(owner));
}

nb::object to_numpy(nb::handle tensor) {
    const Tensor& source = nb::cast<const Tensor&>(tensor);
    const TensorInfo& info = source.info();
    raise_if_error(source.validate_against(info, "the tensor"));
    const std::vector<std::size_t> shape(info.shape().begin(), info.shape().end());
    return nb::cast(nb::ndarray<nb::numpy>(source.data(), shape.size(), shape.data(), tensor, info.strides().data(),
                                           storage_type(info.type())));
}

}  // namespace refk::python
