/// @file
/// @brief What a profiling event can measure.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace refk {

/// The clock of every profiler.
/// @ingroup profiling_events
using Clock = std::chrono::steady_clock;

/// One timed stretch.
/// @ingroup profiling_events
struct Measurement {
    std::string name;                   ///< What was timed, such as a kernel.
    Clock::time_point start;            ///< When it began.
    std::chrono::nanoseconds duration;  ///< How long it took.
};

struct Event;

/// Measures something from the opening of an event to its closing.
/// @ingroup profiling_events
class Instrument {
public:
    /// Instruments are destroyed through this interface.
    virtual ~Instrument() = default;

    /// Begins to measure.
    virtual void start() = 0;

    /// Ends the measurement and writes it into @p event.
    virtual void stop(Event& event) = 0;
};

/// Measures how long an event lasts, into Event::duration.
/// @ingroup profiling_events
class WallClockTimer final : public Instrument {
public:
    void start() override;
    void stop(Event& event) override;

private:
    Clock::time_point start_;
};

/// Lists the kernels that run during an event, into Event::kernels.
///
/// A kernel is reported to the innermost running timer of the thread that launched it, and so is counted once.
/// @ingroup profiling_events
class KernelTimer final : public Instrument {
public:
    void start() override;
    void stop(Event& event) override;

    /// Whether a timer is running on this thread. While none is, back ends need not read the clock.
    static bool is_running() noexcept;

    /// Reports a kernel to this thread's innermost timer, if there is one.
    static void record(std::string_view kernel, Clock::time_point start, std::chrono::nanoseconds duration);

private:
    KernelTimer* outer_ = nullptr;
    std::vector<Measurement> kernels_;
};

}  // namespace refk
