/// @file
/// @brief Rounding counts up to whole blocks.
#pragma once

#include <cstdint>

namespace refk {

/// How many blocks of @p size it takes to hold @p count.
constexpr std::int64_t ceil_div(std::int64_t count, std::int64_t size) {
    return (count + size - 1) / size;
}

/// The first multiple of @p size that is not below @p count.
constexpr std::int64_t round_up(std::int64_t count, std::int64_t size) {
    return ceil_div(count, size) * size;
}

}  // namespace refk
