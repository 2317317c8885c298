/// @file
/// @brief The handler of API-usage logging.
#include "refk/profiling/api_usage.hpp"

#include <memory>
#include <mutex>
#include <utility>

namespace refk {
namespace {

// Constant-initialised, so that a constructor of a static object may log. Only the pointer is copied under the
// lock: a handler may take locks of its own, such as Python's, when it is copied or called.
constinit std::mutex handler_mutex;
constinit std::shared_ptr<const ApiUsageHandler> current_handler;

}  // namespace

ApiUsageHandler set_api_usage_handler(ApiUsageHandler handler) {
    auto other = handler ? std::make_shared<const ApiUsageHandler>(std::move(handler)) : nullptr;
    {
        const std::scoped_lock lock(handler_mutex);
        current_handler.swap(other);
    }
    return other ? *other : ApiUsageHandler();
}

void log_api_usage_once(std::atomic<bool>& logged, std::string_view api) {
    if (logged.exchange(true)) {
        return;
    }
    std::unique_lock lock(handler_mutex);
    const std::shared_ptr<const ApiUsageHandler> handler = current_handler;
    lock.unlock();
    if (handler) {
        (*handler)(api);
    }
}

}  // namespace refk
