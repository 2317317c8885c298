/// @file
/// @brief Two functions that differ only in logging their use, so that the cost of logging can be timed.
#pragma once

#include <cstdint>

/// Code that exists to be timed.
namespace refk::probes {

/// Returns @p value plus one.
///
/// It is never inlined, so that there is a call to time. It starts on a cache line, since a function that straddles
/// two is slower by more than logging costs.
/// @ingroup api_usage
[[gnu::noinline, gnu::aligned(64)]] std::uint64_t call(std::uint64_t value);

/// Does what call() does, after a REFK_LOG_API_USAGE.
/// @ingroup api_usage
[[gnu::noinline, gnu::aligned(64)]] std::uint64_t logged_call(std::uint64_t value);

}  // namespace refk::probes
