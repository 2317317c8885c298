/// @file
/// @brief Nested profiling events, and the macros that open them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "refk/profiling/instruments.hpp"
#include "refk/profiling/unique_name.hpp"

namespace refk {

/// Identifies a workload among all those of the process. The first is 1.
/// @ingroup profiling_events
using Guid = std::uint64_t;

/// A named stretch of one thread's time, and what its instruments found.
/// @ingroup profiling_events
struct Event {
    std::string name;                                  ///< What was going on.
    std::optional<Guid> guid;                          ///< The workload, if the event belongs to one.
    std::size_t depth = 0;                             ///< How many events enclose it.
    Clock::time_point start;                           ///< When it was opened.
    std::optional<std::chrono::nanoseconds> duration;  ///< Absent without a WallClockTimer, and while it is open.
    std::vector<Measurement> kernels;                  ///< Empty without a KernelTimer.
};

/// Collects the events of one thread.
///
/// Nothing is recorded on a thread until install() is called there; until then an event costs one test of a
/// thread-local pointer.
/// @ingroup profiling_events
class Profiler {
public:
    /// Makes @p profiler, which may be null, the calling thread's.
    /// @return The one that it replaces, to be put back afterwards.
    static std::shared_ptr<Profiler> install(std::shared_ptr<Profiler> profiler) noexcept;

    /// The events in the order in which they were opened, so that each follows its parent.
    const std::vector<Event>& events() const noexcept { return events_; }

    /// Draws the events and their kernels as an indented tree, with times in microseconds.
    std::string text_tree() const;

    /// Writes the events and their kernels as JSON in the Trace Event Format, for Perfetto or `chrome://tracing`.
    std::string chrome_trace() const;

private:
    friend class ScopedEvent;

    std::vector<Event> events_;
    std::size_t depth_ = 0;
};

/// Names the Instrument classes of an event, so that they are made only if someone is profiling.
/// @ingroup profiling_events
template <typename... Instruments>
struct InstrumentSet {};

/// Keeps an event open for its own lifetime. The `REFK_PROFILE_` macros declare one.
/// @ingroup profiling_events
class ScopedEvent {
public:
    /// Opens an event in the thread's profiler, if it has one, and starts one of each of @p Instruments.
    template <typename... Instruments>
    ScopedEvent(std::string_view name, std::optional<Guid> guid, InstrumentSet<Instruments...>) {
        if (open(name, guid)) {
            (instruments_.emplace_back(std::make_unique<Instruments>())->start(), ...);
        }
    }

    /// Stops the instruments, last first, and closes the event.
    ~ScopedEvent();

    /// An event is closed once, so it cannot be copied.
    ScopedEvent(const ScopedEvent&) = delete;

    /// An event is closed once, so it cannot be assigned.
    ScopedEvent& operator=(const ScopedEvent&) = delete;

private:
    bool open(std::string_view name, std::optional<Guid> guid);

    std::shared_ptr<Profiler> profiler_;
    std::size_t index_ = 0;
    std::vector<std::unique_ptr<Instrument>> instruments_;
};

}  // namespace refk

/// Profiles the rest of the scope as an event with @p name and @p guid. Instrument classes follow as arguments.
/// @ingroup profiling_events
#define REFK_PROFILE_WITH_INSTRUMENTS(name, guid, ...) \
    const ::refk::ScopedEvent REFK_UNIQUE_NAME(refk_event_)((name), (guid), ::refk::InstrumentSet<__VA_ARGS__>{})

/// Profiles the rest of the scope as an event with @p name and @p guid, with the wall clock and the kernel timer.
/// @ingroup profiling_events
#define REFK_PROFILE_EVENT_GUID(name, guid) \
    REFK_PROFILE_WITH_INSTRUMENTS(name, guid, ::refk::WallClockTimer, ::refk::KernelTimer)

/// Profiles the rest of the scope as an event with @p name that belongs to no workload.
/// @ingroup profiling_events
#define REFK_PROFILE_EVENT(name) REFK_PROFILE_EVENT_GUID(name, ::std::nullopt)

/// Profiles the rest of a member function under the `name()` and `guid()` of its own object.
/// @ingroup profiling_events
#define REFK_PROFILE_THIS() REFK_PROFILE_EVENT_GUID(this->name(), this->guid())
