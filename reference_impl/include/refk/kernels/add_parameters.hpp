/// @file
/// @brief What the addition kernel hands to its micro-kernels.
#pragma once

#include <cstddef>
#include <cstdint>

namespace refk {

/// What becomes of an integer result that its type cannot hold.
/// @ingroup addition
enum class OverflowPolicy {
    Wrap,      ///< Keep the low bits, as NumPy does.
    Saturate,  ///< Take the nearest value that fits.
};

/// A contiguous run of elements in each of the three tensors.
/// @ingroup addition
struct AddRow {
    const std::byte* lhs;  ///< The first operand.
    const std::byte* rhs;  ///< The second operand.
    std::byte* dst;        ///< The result; it may equal an operand.
    std::size_t bytes;     ///< The length of each run.
};

/// A quantised sum in floating point: `(lhs - lhs_zero) * lhs_ratio + (rhs - rhs_zero) * rhs_ratio + dst_zero`.
/// @ingroup addition
struct Requantization {
    float lhs_ratio;  ///< The first operand's scale over the destination's.
    float rhs_ratio;  ///< The second operand's scale over the destination's.
    float lhs_zero;   ///< The first operand's zero point.
    float rhs_zero;   ///< The second operand's zero point.
    float dst_zero;   ///< The destination's zero point.
    float lowest;     ///< The smallest result that can be stored.
    float highest;    ///< The largest result that can be stored.
};

/// A quantised 8-bit sum in integers: `(lhs * lhs_multiplier + rhs * rhs_multiplier + bias) >> shift`.
///
/// The multipliers have 16 bits, so that one instruction multiplies both operands and adds the products.
/// @ingroup addition
struct FixedPointRequantization {
    std::int16_t lhs_multiplier;  ///< Requantization::lhs_ratio in fixed point.
    std::int16_t rhs_multiplier;  ///< Requantization::rhs_ratio in fixed point.
    std::int32_t bias;            ///< All three zero points, and half a step for rounding.
    std::int32_t shift;           ///< The number of fraction bits.
};

/// The constants of one configured addition.
/// @ingroup addition
struct AddParameters {
    bool saturate;                         ///< Whether integer sums saturate.
    Requantization floating;               ///< For the quantised micro-kernels that work in floating point.
    FixedPointRequantization fixed_point;  ///< For those that work in integers.

    /// 0x80 for QASYMM8_SIGNED, otherwise 0.
    ///
    /// Flipping the top bit adds 128 to a signed byte. With the zero points moved to match, the unsigned
    /// micro-kernels serve both 8-bit types.
    std::uint8_t sign_flip;
};

/// An addition micro-kernel. It sees only contiguous rows: AddKernel deals with strides and broadcasting.
/// @ingroup addition
using AddFunction = void (*)(const AddRow& row, const AddParameters& parameters);

}  // namespace refk
