/// @file
/// @brief The per-layer phase profiler, which exists only if `REFK_PHASE_PROFILING` is defined.
#pragma once

#include <memory>
#include <string_view>

#include "refk/profiling/instruments.hpp"
#include "refk/profiling/phase_report.hpp"
#include "refk/profiling/unique_name.hpp"

#ifdef REFK_PHASE_PROFILING

namespace refk {

/// Holds the accumulator of each layer that one thread runs, in the order of first use.
/// @ingroup phases
class PhaseRegistry {
public:
    /// Whether the phase profiler is compiled in: it is.
    static constexpr bool kEnabled = true;

    /// Makes @p registry, which may be null, the one that the calling thread's timers add to.
    /// @return The one that it replaces, to be put back afterwards.
    static std::shared_ptr<PhaseRegistry> install(std::shared_ptr<PhaseRegistry> registry) noexcept;

    /// Reconciles the times so far with @p wall_clock, which the caller measured around the layers' calls.
    PhaseReport report(std::chrono::nanoseconds wall_clock) const { return {layers_, wall_clock}; }

private:
    friend class ScopedPhaseTimer;

    std::size_t find_or_add(std::string_view layer);

    std::vector<LayerTimes> layers_;
};

/// Adds its own lifetime to one phase of one layer. REFK_TIME_PHASE declares one.
/// @ingroup phases
class ScopedPhaseTimer {
public:
    /// Starts timing, if the thread has a registry. Layers that share a name share an accumulator.
    ScopedPhaseTimer(std::string_view layer, Phase phase);

    /// Adds the elapsed time to the layer's accumulator.
    ~ScopedPhaseTimer();

    /// A copy would count the time twice.
    ScopedPhaseTimer(const ScopedPhaseTimer&) = delete;

    /// A timer keeps its layer and phase.
    ScopedPhaseTimer& operator=(const ScopedPhaseTimer&) = delete;

private:
    std::shared_ptr<PhaseRegistry> registry_;
    std::size_t layer_ = 0;
    Phase phase_;
    Clock::time_point start_;
};

}  // namespace refk

/// Adds the time until the end of the scope to a phase of a layer.
/// @param layer The layer's name.
/// @param phase The bare name of a refk::Phase.
/// @ingroup phases
#define REFK_TIME_PHASE(layer, phase) \
    const ::refk::ScopedPhaseTimer REFK_UNIQUE_NAME(refk_phase_)((layer), ::refk::Phase::phase)

#else

namespace refk {

/// Stands in for the registry, so that code which reports needs no conditions of its own.
/// @ingroup phases
class PhaseRegistry {
public:
    /// Whether the phase profiler is compiled in: it is not.
    static constexpr bool kEnabled = false;

    /// Does nothing, and returns null.
    static std::shared_ptr<PhaseRegistry> install(const std::shared_ptr<PhaseRegistry>&) noexcept { return nullptr; }

    /// Gives a report without layers, in which all of @p wall_clock is unaccounted for.
    PhaseReport report(std::chrono::nanoseconds wall_clock) const { return {{}, wall_clock}; }
};

/// Stands in for the timer, and does nothing.
/// @ingroup phases
class ScopedPhaseTimer {
public:
    /// Ignores the layer and the phase.
    constexpr ScopedPhaseTimer(std::string_view, Phase) noexcept {}
};

}  // namespace refk

/// Leaves no code, and evaluates neither argument.
/// @ingroup phases
#define REFK_TIME_PHASE(layer, phase) static_cast<void>(0)

#endif
