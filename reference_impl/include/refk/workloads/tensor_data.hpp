/// @file
/// @brief Moving typed data into and out of tensors.
#pragma once

#include <algorithm>
#include <concepts>
#include <span>

#include "refk/core/half.hpp"
#include "refk/core/tensor.hpp"

namespace refk {

/// A C++ type that some DataType is stored as.
/// @ingroup workloads
template <typename T>
concept Element = std::same_as<T, std::uint8_t> || std::same_as<T, std::int8_t> || std::same_as<T, std::int16_t> ||
                  std::same_as<T, std::int32_t> || std::same_as<T, Half> || std::same_as<T, float>;

/// Whether elements of @p type are stored as @p T.
/// @ingroup workloads
template <Element T>
constexpr bool is_stored_as(DataType type) noexcept {
    using enum DataType;
    return (std::same_as<T, std::uint8_t> && (type == U8 || type == QASYMM8)) ||
           (std::same_as<T, std::int8_t> && type == QASYMM8_SIGNED) ||
           (std::same_as<T, std::int16_t> && (type == S16 || type == QSYMM16)) ||
           (std::same_as<T, std::int32_t> && type == S32) || (std::same_as<T, Half> && type == F16) ||
           (std::same_as<T, float> && type == F32);
}

/// Gives typed access to a contiguous tensor, such as a workload's output.
/// @param[in]  tensor   Its type must be stored as @p T.
/// @param[out] elements All its elements in row-major order, valid as long as its memory.
/// @ingroup workloads
template <Element T>
Status access_elements(const Tensor& tensor, std::span<T>& elements) {
    const TensorInfo& info = tensor.info();
    REFK_RETURN_IF_ERROR(info.validate("the tensor"));
    REFK_RETURN_IF_ERROR(tensor.validate_against(info, "the tensor"));
    REFK_REQUIRE(is_stored_as<T>(info.type()), TypeMismatch, info.type(), " is not stored as the type asked for");
    REFK_REQUIRE(info.is_contiguous(), ShapeMismatch, info, " is not contiguous");
    elements = {reinterpret_cast<T*>(tensor.data()), static_cast<std::size_t>(info.element_count())};
    return {};
}

/// Makes a tensor that owns a copy of constant data, such as a layer's weights.
/// @param[in]  values   As many as @p info describes, in row-major order.
/// @param[in]  info     A contiguous layout whose type is stored as @p T.
/// @param[out] constant The new tensor; unchanged on failure.
/// @ingroup workloads
template <Element T>
Status copy_constant(std::span<const T> values, const TensorInfo& info, Tensor& constant) {
    Tensor tensor(info);
    REFK_RETURN_IF_ERROR(tensor.allocate());
    std::span<T> elements;
    REFK_RETURN_IF_ERROR(access_elements(tensor, elements));
    REFK_REQUIRE(values.size() == elements.size(), ShapeMismatch, "the shape ", to_string(info.shape()), " takes ",
                 elements.size(), " values, not ", values.size());
    std::copy(values.begin(), values.end(), elements.begin());
    constant = std::move(tensor);
    return {};
}

}  // namespace refk
