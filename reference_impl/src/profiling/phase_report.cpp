/// @file
/// @brief Summing and printing phase times.
#include "refk/profiling/phase_report.hpp"

#include <numeric>

#include "profiling/text_columns.hpp"

namespace refk {

using std::chrono::nanoseconds;

namespace {

constexpr std::size_t kColumnWidth = 12;

std::string layer_row(const LayerTimes& layer, std::size_t name_width) {
    std::string row = align_left(layer.name(), name_width) + align_right(std::to_string(layer.calls()), kColumnWidth);
    for (const nanoseconds time : {layer.time(Phase::Validate), layer.time(Phase::Prepare), layer.time(Phase::Reshape),
                                   layer.time(Phase::Compute), layer.phase_sum(), layer.time(Phase::Total),
                                   layer.time(Phase::Total) - layer.phase_sum()}) {
        row += align_right(microseconds(time), kColumnWidth);
    }
    return row + '\n';
}

std::string share_row(const std::string& label, nanoseconds time, nanoseconds whole) {
    std::string row = align_left(label, 28) + align_right(microseconds(time), kColumnWidth) + " us";
    if (whole.count() > 0) {
        row += align_right(std::to_string((time * 100 + whole / 2) / whole), 5) + "%";
    }
    return row + '\n';
}

}  // namespace

void LayerTimes::add(Phase phase, nanoseconds elapsed) noexcept {
    times_[static_cast<std::size_t>(phase)] += elapsed;
    calls_ += phase == Phase::Total ? 1 : 0;
}

nanoseconds LayerTimes::phase_sum() const noexcept {
    return std::accumulate(times_.begin(), times_.end(), nanoseconds{}) - time(Phase::Total);
}

nanoseconds PhaseReport::phase_sum() const noexcept {
    return std::accumulate(layers.begin(), layers.end(), nanoseconds{},
                           [](nanoseconds sum, const LayerTimes& layer) { return sum + layer.phase_sum(); });
}

nanoseconds PhaseReport::call_sum() const noexcept {
    return std::accumulate(layers.begin(), layers.end(), nanoseconds{},
                           [](nanoseconds sum, const LayerTimes& layer) { return sum + layer.time(Phase::Total); });
}

std::string PhaseReport::table() const {
    const std::string corner = "layer (us)";
    std::size_t name_width = corner.size();
    for (const LayerTimes& layer : layers) {
        name_width = std::max(name_width, layer.name().size());
    }
    std::string text = align_left(corner, name_width);
    for (const char* heading :
         {"calls", "validate", "prepare", "reshape", "compute", "phases", "total", "unaccounted"}) {
        text += align_right(heading, kColumnWidth);
    }
    text += '\n';
    for (const LayerTimes& layer : layers) {
        text += layer_row(layer, name_width);
    }
    return text + '\n' + share_row("phases", phase_sum(), wall_clock) +
           share_row("unaccounted, inside layers", inside_layers(), wall_clock) +
           share_row("unaccounted, outside layers", outside_layers(), wall_clock) +
           share_row("wall clock", wall_clock, wall_clock);
}

}  // namespace refk
