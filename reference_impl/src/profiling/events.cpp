/// @file
/// @brief Opening and closing events.
#include "refk/profiling/events.hpp"

#include <utility>

namespace refk {
namespace {

thread_local std::shared_ptr<Profiler> thread_profiler;

}  // namespace

std::shared_ptr<Profiler> Profiler::install(std::shared_ptr<Profiler> profiler) noexcept {
    return std::exchange(thread_profiler, std::move(profiler));
}

bool ScopedEvent::open(std::string_view name, std::optional<Guid> guid) {
    if (!thread_profiler) {
        return false;
    }
    profiler_ = thread_profiler;
    index_ = profiler_->events_.size();
    profiler_->events_.push_back({std::string(name), guid, profiler_->depth_++, Clock::now(), std::nullopt, {}});
    return true;
}

ScopedEvent::~ScopedEvent() {
    if (!profiler_) {
        return;
    }
    for (auto instrument = instruments_.rbegin(); instrument != instruments_.rend(); ++instrument) {
        (*instrument)->stop(profiler_->events_[index_]);
    }
    --profiler_->depth_;
}

}  // namespace refk
