/// @file
/// @brief Element types and quantisation.
#pragma once

#include <cstdint>
#include <string_view>

namespace refk {

/// The type of a tensor's elements.
/// @ingroup core
enum class DataType {
    Unknown,         ///< Not set yet. `configure()` fills in a destination of this type.
    U8,              ///< Unsigned 8-bit integer.
    S16,             ///< Signed 16-bit integer.
    S32,             ///< Signed 32-bit integer.
    F16,             ///< Half precision, stored as Half.
    F32,             ///< Single precision.
    QASYMM8,         ///< Unsigned 8 bits with a scale and a zero point.
    QASYMM8_SIGNED,  ///< Signed 8 bits with a scale and a zero point.
    QSYMM16,         ///< Signed 16 bits with a scale; the zero point is 0.
};

/// The meaning of a quantised element `q`: the real number `scale * (q - zero_point)`.
/// @ingroup core
struct Quantization {
    float scale = 0.0f;           ///< The real distance between neighbouring values; 0 if nothing is quantised.
    std::int32_t zero_point = 0;  ///< The stored value that stands for zero.

    /// Compares both members.
    bool operator==(const Quantization&) const = default;
};

/// Whether @p type is F16 or F32.
/// @ingroup core
constexpr bool is_float(DataType type) noexcept {
    return type == DataType::F16 || type == DataType::F32;
}

/// Whether @p type is one of the two 8-bit quantised types.
/// @ingroup core
constexpr bool is_quantized8(DataType type) noexcept {
    return type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED;
}

/// Whether elements of @p type need a Quantization to mean anything.
/// @ingroup core
constexpr bool is_quantized(DataType type) noexcept {
    return is_quantized8(type) || type == DataType::QSYMM16;
}

/// The bytes that one element of @p type takes; 0 for DataType::Unknown.
/// @ingroup core
std::int64_t element_size(DataType type) noexcept;

/// The enumerator's name, such as `"F32"`.
/// @ingroup core
std::string_view to_string(DataType type) noexcept;

}  // namespace refk
