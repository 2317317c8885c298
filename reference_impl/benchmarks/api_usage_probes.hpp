/// @file
/// @brief Two functions that differ only in logging their use, so that the cost of logging can be timed.
#pragma once

#include <cstdint>

/// Code that exists to be timed.
namespace refk::probes {

/// Returns @p value plus one. It is never inlined, so that there is a call to time.
/// @ingroup api_usage
[[gnu::noinline]] std::uint64_t call(std::uint64_t value);

/// Does what call() does, after a REFK_LOG_API_USAGE.
/// @ingroup api_usage
[[gnu::noinline]] std::uint64_t logged_call(std::uint64_t value);

}  // namespace refk::probes
