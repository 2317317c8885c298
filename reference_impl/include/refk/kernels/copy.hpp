/// @file
/// @brief Copying between layouts.
#pragma once

#include "refk/runtime/scheduler.hpp"

namespace refk {

/// Copies the elements of @p source to @p dst, which has the same shape and type, any strides, and memory of its own.
/// @ingroup runtime
Status copy(Scheduler& scheduler, const Tensor& source, const Tensor& dst);

}  // namespace refk
