/// @file
/// @brief The resources that operations share.
#pragma once

#include "refk/core/isa.hpp"
#include "refk/runtime/memory_manager.hpp"
#include "refk/runtime/scheduler.hpp"
#include "refk/runtime/weights_manager.hpp"

namespace refk {

/// Threads, scratch memory and packed weights, and the limit on instruction sets.
///
/// The library has no global settings: every operation is given a context, which must outlive it.
/// Several threads may use one context at once.
/// @ingroup runtime
class Context {
public:
    /// Makes a context and starts its threads.
    /// @param threads How many threads an operation may use; 0 for one on each core.
    /// @param max_isa Micro-kernels that need more than this are not chosen.
    explicit Context(int threads = 0, Isa max_isa = best_isa()) : max_isa_(max_isa), scheduler_(threads) {}

    /// The most that a micro-kernel may need.
    Isa max_isa() const noexcept { return max_isa_; }

    /// Runs kernels on the context's threads.
    Scheduler& scheduler() noexcept { return scheduler_; }

    /// Lends scratch buffers.
    MemoryManager& memory() noexcept { return memory_; }

    /// Shares packed weights.
    WeightsManager& weights() noexcept { return weights_; }

private:
    Isa max_isa_;
    Scheduler scheduler_;
    MemoryManager memory_;
    WeightsManager weights_;
};

}  // namespace refk
