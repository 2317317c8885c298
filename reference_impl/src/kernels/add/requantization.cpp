/// @file
/// @brief The constants of a quantised addition.
#include "kernels/add/requantization.hpp"

#include <algorithm>
#include <cmath>

namespace refk {

Requantization make_requantization(const TensorInfo& lhs, const TensorInfo& rhs, const TensorInfo& dst) {
    const int to_unsigned = dst.type() == DataType::QASYMM8_SIGNED ? 128 : 0;
    const auto ratio = [&](const TensorInfo& info) { return info.quantization().scale / dst.quantization().scale; };
    const auto zero = [&](const TensorInfo& info) {
        return static_cast<float>(info.quantization().zero_point + to_unsigned);
    };
    const bool bytes = is_quantized8(dst.type());
    return {.lhs_ratio = ratio(lhs),
            .rhs_ratio = ratio(rhs),
            .lhs_zero = zero(lhs),
            .rhs_zero = zero(rhs),
            .dst_zero = zero(dst),
            .lowest = bytes ? 0.0f : -32768.0f,
            .highest = bytes ? 255.0f : 32767.0f};
}

std::optional<FixedPointRequantization> to_fixed_point(const Requantization& real) {
    // Each multiplier is off by at most 2^-(shift + 1) and meets a value of at most 255: two make 1/32 at 13 bits.
    constexpr int kMinShift = 13;
    // With more, a zero point of 255 would overflow the 32-bit sum.
    constexpr int kMaxShift = 22;
    for (int shift = kMaxShift; shift >= kMinShift; --shift) {
        const double one = std::ldexp(1.0, shift);
        const double lhs = std::round(real.lhs_ratio * one);
        const double rhs = std::round(real.rhs_ratio * one);
        if (std::max(lhs, rhs) <= INT16_MAX) {
            const double bias = (real.dst_zero + 0.5) * one - real.lhs_zero * lhs - real.rhs_zero * rhs;
            return FixedPointRequantization{static_cast<std::int16_t>(lhs), static_cast<std::int16_t>(rhs),
                                            static_cast<std::int32_t>(bias), shift};
        }
    }
    return std::nullopt;
}

}  // namespace refk
