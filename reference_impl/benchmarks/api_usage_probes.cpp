/// @file
/// @brief The timed functions, in a file of their own so that no caller can see into them.
#include "api_usage_probes.hpp"

#include "refk/profiling/api_usage.hpp"

namespace refk::probes {

std::uint64_t call(std::uint64_t value) {
    return value + 1;
}

std::uint64_t logged_call(std::uint64_t value) {
    REFK_LOG_API_USAGE("refk.probes.logged_call");
    return value + 1;
}

}  // namespace refk::probes
