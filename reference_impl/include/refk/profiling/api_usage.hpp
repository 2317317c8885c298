/// @file
/// @brief Logging which parts of an API a program uses.
#pragma once

#include <atomic>
#include <functional>
#include <string_view>

namespace refk {

/// Receives the name of an API. It may be called from any thread, and must not throw.
/// @ingroup api_usage
using ApiUsageHandler = std::function<void(std::string_view api)>;

/// Replaces the handler. At first there is none, and an empty @p handler brings that back.
///
/// A call site that has been reached already does not log again, so set the handler early.
/// @return The handler that was replaced.
/// @ingroup api_usage
ApiUsageHandler set_api_usage_handler(ApiUsageHandler handler);

/// Passes @p api to the handler if this call is the one that sets @p logged. The slow path of REFK_LOG_API_USAGE.
/// @ingroup api_usage
[[gnu::cold]] void log_api_usage_once(std::atomic<bool>& logged, std::string_view api);

}  // namespace refk

/// Passes @p api to the handler the first time that any thread gets here.
///
/// After that it costs one load and a branch that is always predicted, and @p api is not evaluated. No thread waits
/// for the handler of another. In a template, each instantiation is a call site of its own.
/// @ingroup api_usage
#define REFK_LOG_API_USAGE(api)                                            \
    do {                                                                   \
        static constinit ::std::atomic<bool> refk_logged{false};           \
        if (!refk_logged.load(::std::memory_order_relaxed)) [[unlikely]] { \
            ::refk::log_api_usage_once(refk_logged, (api));                \
        }                                                                  \
    } while (false)
