/// @file
/// @brief The phase registry and its timer. Without `REFK_PHASE_PROFILING` this file is empty.
#include "refk/profiling/phase_profiler.hpp"

#ifdef REFK_PHASE_PROFILING
#include <algorithm>
#include <utility>

namespace refk {
namespace {

thread_local std::shared_ptr<PhaseRegistry> thread_registry;

}  // namespace

std::shared_ptr<PhaseRegistry> PhaseRegistry::install(std::shared_ptr<PhaseRegistry> registry) noexcept {
    return std::exchange(thread_registry, std::move(registry));
}

std::size_t PhaseRegistry::find_or_add(std::string_view layer) {
    const std::size_t index = std::ranges::find(layers_, layer, &LayerTimes::name) - layers_.begin();
    if (index == layers_.size()) {
        layers_.emplace_back(std::string(layer));
    }
    return index;
}

ScopedPhaseTimer::ScopedPhaseTimer(std::string_view layer, Phase phase) : registry_(thread_registry), phase_(phase) {
    if (registry_) {
        layer_ = registry_->find_or_add(layer);
        start_ = Clock::now();
    }
}

ScopedPhaseTimer::~ScopedPhaseTimer() {
    if (registry_) {
        registry_->layers_[layer_].add(phase_, Clock::now() - start_);
    }
}

}  // namespace refk
#endif
