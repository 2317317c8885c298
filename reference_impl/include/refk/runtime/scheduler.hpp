/// @file
/// @brief Spreading a kernel's window over threads.
#pragma once

#include <functional>

#include "refk/core/kernel.hpp"
#include "refk/runtime/thread_pool.hpp"

namespace refk {

/// Runs kernels on a ThreadPool, and reports their times to a running KernelTimer.
/// @ingroup runtime
class Scheduler {
public:
    /// Makes a scheduler with a pool of @p threads, as ThreadPool counts them.
    explicit Scheduler(int threads) : pool_(threads) {}

    /// The number of threads.
    int threads() const noexcept { return pool_.size(); }

    /// Runs the whole window of @p kernel, in parts that are never smaller than Kernel::min_workload().
    /// @return The failure of the first part that had one.
    Status run(const Kernel& kernel, const TensorPack& tensors);

    /// Runs a loop that needs no Kernel class of its own.
    /// @param name         What profiles call it.
    /// @param extents      The iteration space.
    /// @param min_workload The fewest points that are worth handing to another thread.
    /// @param body         Computes one part; it is called from several threads at once.
    Status run(std::string_view name, const Shape& extents, std::int64_t min_workload,
               const std::function<void(const Window&)>& body);

private:
    std::int64_t count_parts(const Kernel& kernel, const Window& window) const;
    Status run_parts(const Kernel& kernel, const TensorPack& tensors);

    ThreadPool pool_;
};

}  // namespace refk
