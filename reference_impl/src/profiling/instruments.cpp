/// @file
/// @brief The wall clock and the kernel timer.
#include "refk/profiling/instruments.hpp"

#include <utility>

#include "refk/profiling/events.hpp"

namespace refk {
namespace {

thread_local KernelTimer* innermost_timer = nullptr;

}  // namespace

void WallClockTimer::start() {
    start_ = Clock::now();
}

void WallClockTimer::stop(Event& event) {
    event.start = start_;
    event.duration = Clock::now() - start_;
}

void KernelTimer::start() {
    outer_ = std::exchange(innermost_timer, this);
}

void KernelTimer::stop(Event& event) {
    innermost_timer = outer_;
    event.kernels = std::move(kernels_);
}

bool KernelTimer::is_running() noexcept {
    return innermost_timer != nullptr;
}

void KernelTimer::record(std::string_view kernel, Clock::time_point start, std::chrono::nanoseconds duration) {
    if (innermost_timer) {
        innermost_timer->kernels_.push_back({std::string(kernel), start, duration});
    }
}

}  // namespace refk
