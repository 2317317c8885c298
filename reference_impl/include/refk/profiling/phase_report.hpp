/// @file
/// @brief Where each layer's time went, reconciled with the wall clock.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace refk {

/// A part of a layer's work. The phases of one call do not overlap, except that Phase::Total spans them all.
/// @ingroup phases
enum class Phase {
    Validate,  ///< Checking the tensors.
    Prepare,   ///< Packing constant weights.
    Reshape,   ///< Rearranging the input, as im2col does.
    Compute,   ///< Producing the result.
    Total,     ///< The whole call.
};

/// The number of phases, Phase::Total included.
/// @ingroup phases
inline constexpr std::size_t kPhaseCount = static_cast<std::size_t>(Phase::Total) + 1;

/// The accumulator of one layer: its time in each phase, summed over its calls.
/// @ingroup phases
class LayerTimes {
public:
    /// Starts the layer @p name at zero.
    explicit LayerTimes(std::string name) : name_(std::move(name)) {}

    /// Adds @p elapsed to @p phase. Each addition to Phase::Total counts as a call.
    void add(Phase phase, std::chrono::nanoseconds elapsed) noexcept;

    /// The layer's name.
    const std::string& name() const noexcept { return name_; }

    /// The number of whole calls.
    std::int64_t calls() const noexcept { return calls_; }

    /// The time spent in @p phase.
    std::chrono::nanoseconds time(Phase phase) const noexcept { return times_[static_cast<std::size_t>(phase)]; }

    /// The sum of the phases without Phase::Total, which would count each of them again.
    std::chrono::nanoseconds phase_sum() const noexcept;

private:
    std::string name_;
    std::array<std::chrono::nanoseconds, kPhaseCount> times_{};
    std::int64_t calls_ = 0;
};

/// Splits a wall-clock time three ways: `wall_clock = phase_sum() + inside_layers() + outside_layers()`.
///
/// The last two are the time that no phase accounts for. If one is negative, timers overlapped, or the wall clock
/// did not span all the calls.
/// @ingroup phases
struct PhaseReport {
    std::vector<LayerTimes> layers;       ///< In the order of their first use.
    std::chrono::nanoseconds wall_clock;  ///< Measured by the caller, around all the calls.

    /// The time in all layers' phases.
    std::chrono::nanoseconds phase_sum() const noexcept;

    /// The time in all layers' whole calls.
    std::chrono::nanoseconds call_sum() const noexcept;

    /// The time inside a layer's call but in none of its phases.
    std::chrono::nanoseconds inside_layers() const noexcept { return call_sum() - phase_sum(); }

    /// The time in no layer's call.
    std::chrono::nanoseconds outside_layers() const noexcept { return wall_clock - call_sum(); }

    /// Lays out a row for each layer and then the reconciliation, in microseconds.
    std::string table() const;
};

}  // namespace refk
