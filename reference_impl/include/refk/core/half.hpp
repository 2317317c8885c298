/// @file
/// @brief IEEE 754 half precision on any processor.
#pragma once

#include <bit>
#include <cstdint>

namespace refk {

/// A binary16 number. It is storage only: arithmetic is done in `float`.
/// @ingroup core
struct Half {
    std::uint16_t bits;  ///< One sign bit, five exponent bits and ten fraction bits.
};

/// Widens @p value, which is always exact.
/// @ingroup core
constexpr float to_float(Half value) noexcept {
    const std::uint32_t sign = (value.bits & 0x8000u) << 16;
    const std::uint32_t magnitude = value.bits & 0x7fffu;
    if (magnitude >= 0x7c00u) {
        return std::bit_cast<float>(sign | 0x7f800000u | (magnitude << 13));
    }
    if (magnitude < 0x0400u) {
        return std::bit_cast<float>(sign | std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24f));
    }
    return std::bit_cast<float>(sign | ((magnitude << 13) + ((127u - 15u) << 23)));
}

/// Returns @p value, so that a template can widen either floating-point type.
/// @ingroup core
constexpr float to_float(float value) noexcept {
    return value;
}

/// Rounds @p value to the nearest Half, ties to even. Magnitudes from 65,520 become infinite.
/// @ingroup core
constexpr Half to_half(float value) noexcept {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = bits & 0x7fffffffu;
    std::uint32_t rounded = 0;
    if (magnitude > 0x7f800000u) {
        rounded = 0x7e00u;
    } else if (magnitude >= std::bit_cast<std::uint32_t>(65520.0f)) {
        rounded = 0x7c00u;
    } else if (magnitude < std::bit_cast<std::uint32_t>(0x1p-14f)) {
        // Floats next to 0.5 lie 2^-24 apart, as subnormal halves do, so the addition does the rounding.
        rounded = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + 0.5f) & 0x7ffu;
    } else {
        const std::uint32_t odd = (magnitude >> 13) & 1u;
        rounded = (magnitude + 0xfffu + odd - ((127u - 15u) << 23)) >> 13;
    }
    return {static_cast<std::uint16_t>(((bits >> 16) & 0x8000u) | rounded)};
}

/// Rounds @p value to @p T, which is `float` or Half.
/// @ingroup core
template <typename T>
constexpr T from_float(float value) noexcept {
    if constexpr (sizeof(T) == sizeof(Half)) {
        return to_half(value);
    } else {
        return value;
    }
}

}  // namespace refk
