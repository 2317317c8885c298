/// @file
/// @brief Turning three quantisations into the constants of a quantised addition.
#pragma once

#include <optional>

#include "refk/core/tensor_info.hpp"
#include "refk/kernels/add_parameters.hpp"

namespace refk {

/// Works out the floating-point constants. QASYMM8_SIGNED is moved into the unsigned range.
Requantization make_requantization(const TensorInfo& lhs, const TensorInfo& rhs, const TensorInfo& dst);

/// Converts the constants of an 8-bit addition to fixed point, if that moves no sum by more than 1/32 of a step.
///
/// That is so if each operand's scale is less than four times the destination's.
std::optional<FixedPointRequantization> to_fixed_point(const Requantization& real);

}  // namespace refk
