/// @file
/// @brief Copying one strided row.
#pragma once

#include <cstddef>
#include <cstdint>

namespace refk {

/// Copies @p count elements of @p size bytes (1, 2 or 4). The steps are in bytes, and may be zero or negative.
void copy_row(const std::byte* source, std::int64_t source_step, std::byte* dst, std::int64_t dst_step,
              std::int64_t count, std::int64_t size);

}  // namespace refk
